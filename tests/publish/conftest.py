import pytest


@pytest.fixture(autouse=True)
def _in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LAMPWRIGHT_DATABASE_URL", f"sqlite:///{tmp_path}/bank.db")
