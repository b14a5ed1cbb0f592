"""A site with its own sign-in, which hands its user's token to the embed."""

from functools import partial

import pytest

from tests.browser.people import held, new_player, signed_in
from tests.browser.player import Player, small_server
from tests.browser.test_embed import other_site  # noqa: F401
from tests.support.server import run

HOST = """<!doctype html><link rel="icon" href="data:,">
<script>
  const heard = [];
  addEventListener("message", ({ source, origin, data }) => {
    heard.push(data);
    if (origin === "SITE" && data.type === "ready")
      source.postMessage({ type: "token", token: localStorage.token }, origin);
  });
</script>
<iframe src="SITE/lightsout?embed=1&level=easy&player=1" width="400" height="700"></iframe>"""


@pytest.fixture
def host(other_site, tmp_path):  # noqa: F811
    """Opens the other site in a profile, with a token signed in there."""

    def open_as(profile, token, origin=other_site):
        (tmp_path / "index.html").write_text(HOST.replace("SITE", profile.url))
        page = profile.context.new_page()
        page.add_init_script(f"if (self === top) localStorage.token = '{token}'")
        page.goto(origin)
        return Player(profile, page, page.frames[1]).ready()

    return open_as


def refusals(embed):
    return embed.page.evaluate("heard.flatMap(({ reason }) => reason ?? [])")


def test_a_sites_user_has_their_solves_on_every_device(browsing, host, server, database, tmp_path):
    key = run(tmp_path, "key", "create", "host", "--sign-in", DATABASE_URL=database).stdout.strip()

    def sign_in():
        user = {"external_id": "user-17", "name": "Ada"}
        headers = {"Authorization": f"Bearer {key}"}
        return server.post("/v1/editor/players", user, headers=headers).json()["token"]

    profile, token, addresses = browsing(), sign_in(), []
    profile.context.on("request", lambda request: addresses.append(request.url))
    embed = host(profile, token)
    embed.follow(embed.link("Medium"))
    embed.shows("under the name Ada")
    embed.square(0, 0).hover()
    embed.solve()
    embed.until(lambda: held(server, token)["progress"]["dailies"])
    embed.until(lambda: held(server, token)["solves"])
    assert token not in str([addresses, embed.storage(), embed.page.evaluate("heard")])

    elsewhere = host(browsing(), sign_in())
    elsewhere.follow(elsewhere.link("Medium")).shows("Solved in 0:30")


def test_a_host_gets_nothing_that_the_browser_played_elsewhere(browsing, host, server):
    ada, hosts_own = new_player(server, "Ada"), new_player(server, "Host")
    profile = browsing(storage=signed_in(ada, records={"akari/easy": {"solved": 3}}))
    embed = host(profile, hosts_own["token"])
    embed.shows("under the name Host")
    assert embed.saved("player")["name"] == "Ada", "the two sites share a storage here"
    assert held(server, hosts_own["token"])["progress"]["counts"] == {}
    profile.open("/").shows("under the name Ada")


def test_only_an_origin_that_may_use_the_api_may_hand_a_token_and_it_must_work(
    browsing,
    host,
    other_site,  # noqa: F811
    tmp_path,
):
    with small_server(tmp_path, CORS_ORIGINS=other_site) as server:
        token, profile = new_player(server, "Ada")["token"], browsing(server.url)
        host(profile, token).shows("under the name Ada")
        profile.failures_expected = True
        for handed, origin, reason in (
            ("lwp_" + "a" * 43, other_site, "token"),
            ("not a token", other_site, "token"),
            (token, other_site.replace("127.0.0.1", "localhost"), "origin"),
        ):
            embed = host(profile, handed, origin)
            embed.shows("The server gets an anonymous time")
            embed.until(partial(refusals, embed))
            assert refusals(embed) == [reason]
        profile.context.close()


def test_play_begins_even_if_the_host_never_answers(browsing):
    browsing(now=None).open("/lightsout?embed=1&player=1").shows("gets an anonymous time")
