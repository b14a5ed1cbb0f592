import pytest

from tests.formats.conftest import run  # noqa: F401


@pytest.fixture
def load_dataset(tmp_path, monkeypatch):
    """The real library, offline and with a cache of its own."""
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")  # It is read once, on import.
    import datasets

    assert datasets.config.HF_HUB_OFFLINE
    monkeypatch.setattr(datasets.config, "HF_DATASETS_CACHE", tmp_path / "cache")
    return datasets.load_dataset
