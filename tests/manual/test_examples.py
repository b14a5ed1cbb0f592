"""The README's and the manual's examples, run as they are printed."""

import doctest
import gzip
import json
import os
import re
import shutil
import socket
import subprocess
import sys
from datetime import UTC, datetime
from pathlib import Path

import pytest

import lampwright_solver
from tests.support.processes import environment
from tests.support.server import running_server

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
needs_curl_and_jq = pytest.mark.skipif(
    not all(map(shutil.which, ["curl", "jq"])), reason="needs curl and jq"
)


def run_script(script, folder, **settings):
    env = environment(**{"database_url": f"sqlite:///{folder}/examples.db"} | settings)
    env |= {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{env['PATH']}", "no_proxy": "*"}
    command = ["bash", "-eo", "pipefail", "-c", script]
    result = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return result.stdout


def run_shell_examples(page, folder, url="", before="", **settings):
    """Runs the `sh` blocks, but not `make`, whose targets `.ci/run` tries.

    To save time, a count of 100 or more is cut to a twentieth. The year 2031 stands for the future.
    """
    blocks = re.findall(r"^```sh\n(.*?)^```", (ROOT / page).read_text(), re.M | re.S)
    script = re.sub(r"(?m)^make .*", "", "".join(blocks)).replace("http://localhost:8000", url)
    script = re.sub(r"-n (\d{3,})", lambda count: f"-n {int(count[1]) // 20}", script)
    script = script.replace("2031-", f"{datetime.now(UTC).year + 2}-")
    return run_script(f"{before}\n{script}", folder, **settings)


def run_python_examples(page):
    failed, tried = doctest.testfile(str(ROOT / page), module_relative=False, encoding="utf-8")
    assert tried and not failed


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A server and its bank, as arguments for `run_shell_examples`."""
    folder = tmp_path_factory.mktemp("site")
    database_url = f"sqlite:///{folder}/examples.db"
    with running_server(folder, "--no-generator", database_url=database_url) as server:
        yield {"url": server.url, "database_url": database_url}


def is_pdf(path):
    return path.read_bytes().startswith(b"%PDF")


def test_the_readmes_commands(tmp_path):
    output = run_shell_examples("README.md", tmp_path)
    assert "Steps:" in output and output.count(": unique") == 6
    assert is_pdf(tmp_path / "book.pdf")


@needs_curl_and_jq
def test_the_app_developers_page(tmp_path, site):
    output = run_shell_examples("docs/http-api.md", tmp_path, **site)
    assert '"nudge": "Look' in output and '"best_ms":83000' in output and '"first":true' in output
    assert '"name":"Ada","time_ms":83000' in output
    pack = json.loads((tmp_path / "offline.json").read_text())["puzzles"]
    assert len(pack) == 5 and all(puzzle["stars"] == 2 and puzzle["steps"] for puzzle in pack)
    assert "full_number\nfinished_number\none_source\n" in output


@needs_curl_and_jq
def test_the_editors_page(tmp_path, site):
    output = run_shell_examples("docs/series.md", tmp_path, **site)
    assert lampwright_solver.solve((tmp_path / "draft.txt").read_text()).status == "multiple"
    assert ": unique" in output and "Harbour Lights" in output and "With love" in output
    assert is_pdf(tmp_path / "sheets.pdf") and "<svg" in (tmp_path / "board.svg").read_text()


def test_the_publishers_page(tmp_path):
    run_shell_examples("docs/books.md", tmp_path)
    books = ["trial", "book", "cover", "book2", "cover2", "large", "german"]
    assert all(is_pdf(tmp_path / f"{name}.pdf") for name in books)


def test_the_researchers_page(tmp_path, monkeypatch):
    run_shell_examples("docs/datasets.md", tmp_path)
    monkeypatch.chdir(tmp_path)
    run_python_examples("docs/datasets.md")
    scored = run_script("lampwright score replies.json --json", tmp_path)
    assert json.loads(scored)["wrong"] == len(json.loads(Path("replies.json").read_text()))
    assert len(list(tmp_path.glob("proofs/*.drup"))) == 5
    assert gzip.decompress((tmp_path / "many.jsonl.gz").read_bytes()).count(b"\n") == 100


@needs_curl_and_jq
def test_the_operators_page(tmp_path):
    """The page starts its own server, which is stopped when the shell ends."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    before = f"export PORT={port}; trap 'kill $(jobs -p); wait' EXIT"
    url = f"http://127.0.0.1:{port}"
    output = run_shell_examples("docs/deployment.md", tmp_path, url, before, stock=1)
    assert '"number":1' in output and "lampwright_stock{" in output
    assert (tmp_path / "site.db").exists() and (tmp_path / "restored.db").exists()


def test_the_players_page_names_controls_as_the_player_does():
    words = (ROOT / "app/lampwright/player/languages/en.js").read_text()
    named = re.findall(r"\*\*([^*.]+)\*\*", (ROOT / "docs/playing.md").read_text())
    assert named and [name for name in named if f'"{name}"' not in words] == []


@pytest.mark.parametrize(
    ("page", "printed"),
    [("commands", "https://puzz.link/p?akari/3/3/"), ("formats", ": unique"), ("making", "14×14")],
)
def test_the_reference_pages_commands(tmp_path, page, printed):
    assert printed in run_shell_examples(f"docs/{page}.md", tmp_path)


@pytest.mark.parametrize("page", ["README.md", "docs/python-api.md"])
def test_the_python_examples(page):
    run_python_examples(page)


def test_the_python_page_lists_exactly_the_public_names():
    text = (ROOT / "docs/python-api.md").read_text()
    listed = {*re.findall(r"(?m)^\| `(\w+)", text), *re.findall(r"raises `(\w+Error)`", text)}
    assert listed == set(lampwright_solver.__all__)


def anchors(page):
    """As GitHub makes them of the headings: in lower case, and without punctuation."""
    headings = re.findall(r"(?m)^#+ (.+)", page.read_text())
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)(?:#([^)]+))?\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            assert anchor in anchors(target), f"{path}#{anchor}"


def test_the_readme_leads_to_every_page():
    readme = (ROOT / "README.md").read_text()
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []
