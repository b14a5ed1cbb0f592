"""The README's and the manual's examples, run as they are printed."""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import lampwright_solver
from tests.support.processes import environment
from tests.support.server import running_server

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def run_shell_examples(page, folder, url="", before=""):
    """`make` is left out: `.ci/run` tries its targets."""
    blocks = re.findall(r"^```sh\n(.*?)^```", (ROOT / page).read_text(), re.M | re.S)
    script = re.sub(r"(?m)^make .*", "", "".join(blocks)).replace("http://localhost:8000", url)
    env = environment(database_url=f"sqlite:///{folder}/examples.db")
    env |= {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{env['PATH']}", "no_proxy": "*"}
    command = ["bash", "-eo", "pipefail", "-c", f"{before}\n{script}"]
    result = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return result.stdout


@pytest.mark.skipif(not shutil.which("curl"), reason="curl is not installed")
def test_the_readmes_commands(tmp_path):
    with running_server(tmp_path) as server:
        output = run_shell_examples("README.md", tmp_path, server.url)
    assert '"number":1' in output and "Steps:" in output and output.count(": unique") == 301
    assert (tmp_path / "book.pdf").read_bytes().startswith(b"%PDF")


@pytest.mark.skipif(not all(map(shutil.which, ["curl", "jq"])), reason="needs curl and jq")
def test_the_api_pages_requests(tmp_path):
    with running_server(tmp_path, database_url=f"sqlite:///{tmp_path}/examples.db") as server:
        output = run_shell_examples("docs/http-api.md", tmp_path, server.url)
    assert '"best_ms":95000' in output and '"technique"' in output and '"unique"' in output


@pytest.mark.skipif(not all(map(shutil.which, ["curl", "jq"])), reason="needs curl and jq")
def test_the_players_pages_requests(tmp_path):
    with running_server(tmp_path) as server:
        output = run_shell_examples("docs/players.md", tmp_path, server.url)
    assert '"first":true' in output and '"name":"Ada","time_ms":95000' in output


@pytest.mark.parametrize(
    ("page", "made"),
    [
        ("books", "lights.pdf"),
        ("formats", "pictures"),
        ("series", "gazette.toml"),
        ("bank", "backup.db"),
    ],
)
def test_other_pages_commands(tmp_path, page, made):
    before = "lampwright generate -n 3 -o puzzles.csv; lampwright bank fill --game lightsout -n 40"
    run_shell_examples(f"docs/{page}.md", tmp_path, before=before)
    assert (tmp_path / made).exists()


@pytest.mark.parametrize("page", ["README.md", "docs/python-api.md"])
def test_the_python_examples(page):
    failed, tried = doctest.testfile(str(ROOT / page), module_relative=False, encoding="utf-8")
    assert tried and not failed


def test_the_python_page_lists_exactly_the_public_names():
    text = (ROOT / "docs/python-api.md").read_text()
    listed = {*re.findall(r"(?m)^\| `(\w+)", text), *re.findall(r"raises `(\w+Error)`", text)}
    assert listed == set(lampwright_solver.__all__)


def anchors(page):
    """As GitHub makes them of the headings: in lower case, and without punctuation."""
    headings = re.findall(r"(?m)^#+ (.+)", page.read_text())
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)(?:#([^)]+))?\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            assert anchor in anchors(target), f"{path}#{anchor}"
