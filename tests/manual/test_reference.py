import json
import re
from pathlib import Path
from urllib.parse import urljoin

import pytest

from lampwright.api import create_app
from lampwright.settings import PREFIX, Settings
from lampwright_solver.akari.reasoning.analysis import GRADES
from tests.support.databases import sqlite_url

DOCS = Path(__file__).parents[2] / "docs"


@pytest.fixture
def reader(tmp_path):
    return create_app(Settings(database_url=sqlite_url(tmp_path))).test_client()


def test_the_committed_document_is_the_one_that_is_served(reader):
    assert reader.get("/openapi.json").json == json.loads((DOCS / "openapi.json").read_text()), (
        "If the change is meant: curl localhost:8000/openapi.json "
        "| python -m json.tool --indent 2 > docs/openapi.json"
    )


def test_each_model_has_one_schema_and_known_values_stay_open(reader):
    schemas = reader.get("/openapi.json").json["components"]["schemas"]
    assert [name for name, schema in schemas.items() if schema.get("title", name) != name] == []
    technique = schemas["Hint"]["properties"]["technique"]
    grade, _null = schemas["Puzzle"]["properties"]["grade"]["anyOf"]
    assert {"diagonal_pair", "chase", "solved"} < set(technique["examples"])
    assert grade["examples"] == list(GRADES)
    assert "enum" not in technique | grade


def test_no_two_models_share_a_name():
    """The document would keep one schema for both."""
    sources = (DOCS.parent / "app" / "lampwright" / "api").rglob("*.py")
    names = [
        name for path in sources for name in re.findall(r"(?m)^class ([A-Z]\w*)", path.read_text())
    ]
    assert [name for name in names if names.count(name) > 1] == []


def test_the_docs_page_needs_no_other_host(reader):
    links = re.findall(r'(?:src|href)="([^"]+)"', reader.get("/docs").text)
    assert links
    for link in links:
        assert "//" not in link
        with reader.get(urljoin("/docs", link)) as response:
            assert response.status_code == 200


def test_the_manual_names_every_route_and_setting(reader):
    pages = ["http-api.md", "series.md", "deployment.md"]
    manual = "".join((DOCS / page).read_text() for page in pages)
    assert [path for path in reader.get("/openapi.json").json["paths"] if path not in manual] == []
    documented = set(re.findall(rf"\| `{PREFIX}(\w+)`", (DOCS / "deployment.md").read_text()))
    assert documented == {name.upper() for name in Settings.model_fields}
