"""One path, from opening the page to a recorded solve, in Debian's Firefox and WebKitGTK.

Playwright drives only its own builds of these, so each is driven through the protocol that it
ships with: Marionette and WebDriver, which have the same commands.
"""

import json
import os
import shutil
import socket
from contextlib import contextmanager, suppress
from subprocess import DEVNULL, PIPE

import psutil
import pytest
import requests

from tests.browser.player import TODAY
from tests.support.processes import PATIENCE, eventually

CENTRE = """const [selector, text] = arguments;
    const found = [...document.querySelectorAll(selector)]
        .find((each) => each.textContent.includes(text) && each.ariaDisabled !== "true");
    found?.scrollIntoView({block: "nearest"});
    const box = found?.getBoundingClientRect();
    return box?.width ? [box.x + box.width / 2, box.y + box.height / 2].map(Math.round) : null;"""


@contextmanager
def started(*command, **options):
    if not shutil.which(command[0]):
        pytest.skip(f"{command[0]} is not on PATH")
    with psutil.Popen(command, **{"stdout": DEVNULL, "stderr": DEVNULL} | options) as process:
        try:
            yield process
        finally:
            for each in process.children(recursive=True):
                with suppress(psutil.NoSuchProcess):
                    each.kill()
            process.terminate()


@contextmanager
def firefox(folder):
    """Gives a function that sends a command."""
    names = {"url": "Navigate", "execute/sync": "ExecuteScript", "actions": "PerformActions"}
    port_file = folder / "MarionetteActivePort"
    command = ["firefox-esr", "--headless", "--marionette", "--no-remote", "--profile", folder]
    # Firefox's own traffic goes to a proxy that never listens. Loopback bypasses a proxy.
    with socket.socket() as nowhere:
        nowhere.bind(("127.0.0.1", 0))
        settings = {"marionette.port": 0, "network.proxy.type": 1, "network.dns.disabled": True}
        settings |= {"network.proxy.failover_direct": False, "network.proxy.allow_bypass": False}
        for scheme in ("http", "ssl"):
            settings[f"network.proxy.{scheme}"] = "127.0.0.1"
            settings[f"network.proxy.{scheme}_port"] = nowhere.getsockname()[1]
        lines = (f'user_pref("{name}", {json.dumps(value)});\n' for name, value in settings.items())
        (folder / "user.js").write_text("".join(lines))
        with started(*command, env=os.environ | {"HOME": str(folder)}):
            port = int(eventually(lambda: port_file.exists() and port_file.read_text()))
            with socket.create_connection(("127.0.0.1", port), PATIENCE) as connection:
                stream = connection.makefile("rb")

                def receive():
                    length = b"".join(iter(lambda: stream.read(1) or b":", b":"))
                    return json.loads(stream.read(int(length)))

                def send(name, **body):
                    message = json.dumps([0, 1, f"WebDriver:{names.get(name, name)}", body])
                    connection.sendall(f"{len(message)}:{message}".encode())
                    _, _, error, result = receive()
                    assert error is None
                    return result.get("value")

                receive()
                send("NewSession")
                yield send


@contextmanager
def webkit(folder):
    """Gives a function that sends a command."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]

    def post(path, body):
        reply = requests.post(f"http://127.0.0.1:{port}/{path}", json=body, timeout=PATIENCE)
        assert reply.ok, reply.text
        return reply.json()["value"]

    def is_listening():
        with socket.socket() as client:
            return client.connect_ex(("127.0.0.1", port)) == 0

    with started("Xvfb", "-displayfd", "1", "-nolisten", "tcp", stdout=PIPE) as screen:
        display = f":{int(screen.stdout.readline())}"
        env = {"DISPLAY": display, "HOME": str(folder), "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        with started("WebKitWebDriver", f"--port={port}", env=os.environ | env):
            eventually(is_listening)
            session = post("session", {"capabilities": {}})["sessionId"]
            yield lambda name, **body: post(f"session/{session}/{name}", body)


@pytest.mark.parametrize("engine", [firefox, webkit])
def test_a_daily_is_opened_hinted_solved_and_recorded(server, tmp_path, engine):
    query = f"level=easy&date={TODAY}"
    path = "/v1/puzzles/" + server.get(f"/v1/akari/daily?{query}").json()["id"]
    solves = server.get(f"{path}/stats").json()["solves"]

    def find(selector, text=""):
        return eventually(lambda: send("execute/sync", script=CENTRE, args=[selector, text]))

    def click(selector, text=""):
        x, y = find(selector, text)
        moves = [{"type": "pointerMove", "x": x, "y": y}]
        moves += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        # The pause keeps two clicks in one place from being a double click.
        moves += [{"type": "pause", "duration": 600 if text else 30}]
        send("actions", actions=[{"type": "pointer", "id": "mouse", "actions": moves}])

    with engine(tmp_path) as send:
        send("url", url=f"{server.url}/akari?{query}")
        for label in ("Just play", "Hint", "Show why"):
            click("button", label)
        find("[data-label=A]")
        for row, column in server.get(f"{path}/solution").json()["solution"]:
            click(f"[aria-label^='Row {row + 1}, column {column + 1}:']")
        find("h2", "Solved in")
        eventually(lambda: server.get(f"{path}/stats").json()["solves"] == solves + 1)
