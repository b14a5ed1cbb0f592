"""One address cannot take what belongs to all."""

from contextlib import ExitStack

import pytest

from lampwright.api import rate_limit
from lampwright.api.children import Children
from lampwright.api.rate_limit import Counters
from tests.support.banks import TINY
from tests.support.people import Person

ELSEWHERE = "192.0.2.7"


def test_an_address_stores_only_its_share_of_solves_in_a_day(client_with):
    client = client_with(rate_limit="100/minute", max_solves=9)
    nobody = Person(client)

    def statuses(attempts, time_ms=30_000):
        return [nobody.solve(TINY, time_ms, attempt).status_code for attempt in attempts]

    assert statuses("aaab") == [201, 200, 200, 201] and statuses("a", 9000) == [409]
    assert statuses("cd") == [201, 429]
    assert int(nobody.solve(TINY).headers["Retry-After"]) > 80_000
    client.environ_base["REMOTE_ADDR"] = ELSEWHERE
    assert statuses("d") == [201]


def test_an_address_adds_only_its_share_of_progress_in_a_day(client_with, monkeypatch):
    monkeypatch.setattr(rate_limit, "PROGRESS_BYTES_A_DAY", 2500)
    client = client_with(rate_limit="100/minute")
    ada, bob = Person(client, "Ada"), Person(client, "Bob")

    def put(player, version, text):
        return player.send("PUT", "/v1/me/progress", version=version, progress={"": text})

    assert [put(ada, n, letter * 1500).status_code for n, letter in enumerate("abc")] == [200] * 3
    assert put(bob, 7, "x" * 900).status_code == 409
    assert "bytes of progress" in put(bob, 0, "x" * 1500).json["detail"]
    assert put(bob, 0, "x" * 900).status_code == 200
    client.environ_base["REMOTE_ADDR"] = ELSEWHERE
    assert put(bob, 1, "x" * 1500).status_code == 200


def test_a_players_long_reads_are_limited(client_with):
    ada = Person(client_with(rate_limit="1/hour"), "Ada")
    ada.solve(TINY)
    group = ada.start_group()
    table = f"{group}/table?puzzle={TINY.board.id}"
    for path in "/v1/me/progress", "/v1/me/solves", table, f"{group}/week":
        assert [ada.send("GET", path).status_code for _ in "12"] == [200, 429]


def test_a_refused_order_is_not_charged(client_with):
    client = client_with(rate_limit="5/hour")

    def order(count, padding=0):
        body = f'{{"game": "lightsout", "count": {count}}}' + " " * padding
        return client.post("/v1/generate", data=body).status_code

    assert [order(count) for count in (3, *[3] * 8, 1)] == [200, *[429] * 8, 200]
    assert [order(3, padding=5000) for _ in "123"] + [order(1)] == [429] * 4


def test_a_retry_or_a_bad_name_makes_no_player_and_costs_none(client_with):
    client = client_with(rate_limit="100/minute", player_rate_limit="2/day")
    ada = {"name": "Ada", "token": "lwp_" + "a" * 43}
    bodies = ada, ada, {"name": "\u200b"}, {"name": "Bob"}, {"name": "Cy"}
    replies = [client.post("/v1/players", json=body) for body in bodies]
    assert [reply.status_code for reply in replies] == [201, 200, 422, 201, 429]


def test_an_address_that_holds_all_the_places_it_can_leaves_one_for_others(client):
    app = client.application
    pool = app.extensions["lampwright"].guest_children = Children(60, queue_seconds=0.1)

    def hint(address):
        body = {"puzzle": "3x2:a3cB"}
        return client.post("/v1/hint", json=body, environ_base={"REMOTE_ADDR": address})

    with ExitStack() as held:
        for address in "2001:db8::1", "2001:db8::2":
            with app.test_request_context(environ_base={"REMOTE_ADDR": address}):
                held.enter_context(pool._place())
        refusal = hint("2001:db8::3")
        assert refusal.status_code == 503 and "your address" in refusal.json["detail"]
        assert hint(ELSEWHERE).status_code == 200
    assert hint("2001:db8::3").status_code == 200


@pytest.mark.parametrize(
    ("peer", "is_trusted"),
    [("127.0.0.1", True), ("::1", True), ("::ffff:127.0.0.1", True), (ELSEWHERE, False)],
)
def test_only_a_proxy_on_this_machine_is_trusted_unasked(client_with, caplog, peer, is_trusted):
    client = client_with(rate_limit="1/hour")
    client.environ_base["REMOTE_ADDR"] = peer
    chains = ("192.0.2.1", "192.0.2.2", "192.0.2.3, 192.0.2.1")
    replies = [client.post("/v1/solve", headers={"X-Forwarded-For": chain}) for chain in chains]
    assert [reply.status_code for reply in replies] == [422, 422 if is_trusted else 429, 429]
    assert caplog.text.count("LAMPWRIGHT_TRUSTED_PROXIES") == (not is_trusted)


def test_counters_in_one_folder_are_shared_and_expire(tmp_path):
    one, other = Counters(tmp_path), Counters(tmp_path)
    assert [one.add("a", 2, 60), other.add("a", 3, 9000), one.add("b", 1, 0)] == [2, 5, 1]
    assert 0 < other.seconds_left("a") <= 60 and other.add("b", 1, 60) == 1


def test_without_its_folder_a_worker_counts_alone(tmp_path, caplog):
    counters = Counters(tmp_path / "gone")
    assert [counters.add("a", 1, 60) for _ in "12"] == [1, 2]
    assert caplog.text.count("The scratch folder failed") == 1
