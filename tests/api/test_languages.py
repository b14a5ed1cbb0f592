"""Routes give English unless `?language=` asks for another."""

from io import BytesIO

import feedparser
import pytest
from pypdf import PdfReader

SMALL, SERIES = "3x2:a3cB", "/v1/series/akari-easy"


@pytest.mark.parametrize(
    ("query", "bulb"), [("", "bulb"), ("?language=de", "Lampe"), ("?language=ja", "照明")]
)
def test_steps_hints_and_violations(client, query, bulb):
    puzzle = f"/v1/puzzles/{client.get('/v1/akari/daily?level=easy').json['id']}"
    order = {"level": "easy", "steps": True}
    for step in (
        client.get(f"{puzzle}/solution{query}").json["steps"][0],
        client.post(f"{puzzle}/hint{query}", json={}).json,
        client.post(f"/v1/hint{query}", json={"puzzle": SMALL}).json,
        client.post(f"/v1/generate{query}", json=order).json["puzzles"][0]["steps"][0],
    ):
        assert bulb in step["text"] and bulb in step["labelled_text"]
        assert "square" in step["messages"][0]["arguments"]["clue"]
        assert step["nudge_message"]["key"].startswith("nudge.")
    twice = {"attempt": "a", "answer": [[0, 0], [0, 0]], "time_ms": 9000}
    refusal = client.post(f"{puzzle}/solves{query}", json=twice).json
    assert bulb in refusal["violations"][0]["text"] and "is listed 2 times" in refusal["detail"]


def test_feeds_sheets_and_previews(client):
    daily = client.get(f"{SERIES}/daily").json
    feed = feedparser.parse(client.get(f"{SERIES}/feed.xml?language=ja").data)
    assert (feed.bozo, feed.feed.language) == (False, "ja")
    assert feed.feed.id != feedparser.parse(client.get(f"{SERIES}/feed.xml").data).feed.id
    assert feed.entries[0].title.endswith(f"第{daily['number']}問")
    assert feed.entries[0].summary.startswith("美術館、")
    (page,) = PdfReader(BytesIO(client.get(f"{SERIES}/daily.pdf?language=de").data)).pages
    assert "Spielregeln" in page.extract_text()
    preview = f"/v1/puzzles/{daily['id']}/preview.png"
    assert client.get(preview).data != client.get(f"{preview}?language=ja").data


def test_another_language_is_refused(client):
    response = client.post("/v1/hint?language=fr", json={"puzzle": SMALL})
    assert response.status_code == 422
    assert response.json["detail"] == "language: 'fr' is not a language; choose from en, de, ja"


@pytest.mark.parametrize("locale", ["de-DE", "de_AT", "DE"])
def test_a_devices_locale_names_its_language(client, locale):
    assert (
        "Lampe" in client.post(f"/v1/hint?language={locale}", json={"puzzle": SMALL}).json["text"]
    )
