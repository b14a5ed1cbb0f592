"""Opens the server's port."""

import errno
import socket
import time
from typing import Any

from lampwright import system
from lampwright_solver.values import PuzzleError

PORT_WAIT_SECONDS = 2
"""The workers of a server that has just been killed hold its port a moment longer."""
STALLED_CLIENT_SECONDS = 30


def listen(host: str, port: int) -> socket.socket:
    deadline = time.monotonic() + PORT_WAIT_SECONDS
    while True:
        try:
            return _open(host, port)
        except (OSError, UnicodeError) as error:
            if getattr(error, "errno", None) != errno.EADDRINUSE or time.monotonic() > deadline:
                cause = str(getattr(error, "strerror", error)).partition(" (while")[0]
                raise PuzzleError(
                    f"cannot listen on {host} port {port}: {cause}; choose another --host or --port"
                ) from error
        time.sleep(0.05)


def _open(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    address: Any = socket.getaddrinfo(host or None, port, family, flags=socket.AI_PASSIVE)[0][4]
    ipv4_too = address[0] == "::" and socket.has_dualstack_ipv6()
    listener = socket.create_server(address, family=family, backlog=2048, dualstack_ipv6=ipv4_too)
    system.drop_stalled_clients(listener, STALLED_CLIENT_SECONDS)
    return listener
