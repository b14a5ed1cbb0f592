"""Proxies, Redis and the settings that a host gives."""

import re
import socket
from pathlib import Path

import pytest

from lampwright.settings import PREFIX, Settings, notices, read_settings
from lampwright_solver.values import PuzzleError


@pytest.mark.parametrize(
    "forms",
    [
        ("192.0.2.1:50001", "192.0.2.1:50002", "192.0.2.1", "[::ffff:192.0.2.1]:9"),
        ("[2001:db8::1]:50001", "[2001:db8::1]:50002", "[2001:db8::1]", "2001:db8::1"),
    ],
)
def test_a_forwarded_address_is_one_client_whatever_its_port(client_with, forms):
    client = client_with(rate_limit="1/hour", trusted_proxies=1)
    addresses = (*forms, "192.0.2.2:50001")
    replies = [client.get("/v1/akari/next", headers={"X-Forwarded-For": a}) for a in addresses]
    assert [reply.status_code for reply in replies] == [200, 429, 429, 429, 200]


@pytest.mark.parametrize(
    ("proxies", "header", "scheme"),
    [
        (0, "https", "http"),
        (1, "https", "https"),
        (2, "https", "https"),
        (2, "https,http", "https"),
    ],
)
def test_a_redirect_keeps_a_trusted_proxys_https(client_with, proxies, header, scheme):
    reply = client_with(trusted_proxies=proxies).get(
        "", base_url="http://example.org/games", headers={"X-Forwarded-Proto": header}
    )
    assert reply.location == f"{scheme}://example.org/games/"


@pytest.mark.parametrize("option", ["pool=5", "socket_timeout=soon", "protocol=9"])
def test_a_bad_redis_option_stops_the_start_and_shows_no_password(monkeypatch, option):
    monkeypatch.setenv("LAMPWRIGHT_REDIS_URL", f"redis://:secret@127.0.0.1:1/0?db=1&{option}")
    with pytest.raises(PuzzleError, match=f"REDIS_URL.*'{option.split('=')[0]}'") as refusal:
        read_settings()
    assert "secret" not in str(refusal.value)


@pytest.mark.parametrize("option", ["socket_connect_timeout=-1", "encoding=x"])
def test_a_redis_option_that_fails_only_in_use_leaves_the_worker_counting(client_with, option):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        url = f"redis://127.0.0.1:{silent.getsockname()[1]}/0?{option}"
        client = client_with(rate_limit="1/hour", redis_url=url)
        assert [client.get("/v1/akari/next").status_code for _ in range(2)] == [200, 429]


@pytest.mark.usefixtures("clock")
def test_a_first_day_in_the_future_is_pointed_out():
    assert notices(Settings(first_day="2030-03-10")) == []
    assert "no daily until 2030-03-11" in notices(Settings(first_day="2030-03-11"))[0]


def test_behind_a_proxy_an_idle_connection_outlasts_a_load_balancers_minute():
    assert Settings().idle_seconds == 5 and Settings(trusted_proxies=1).idle_seconds > 60
    assert Settings(trusted_proxies=1, keep_alive=7).idle_seconds == 7


def test_compose_passes_every_setting_on():
    text = (Path(__file__).parents[2] / "compose.yaml").read_text()
    passed = {name.lower() for name in re.findall(rf"(?m)^ +{PREFIX}(\w+):$", text)}
    assert passed == set(Settings.model_fields) - {"database_url", "data_folder"}
