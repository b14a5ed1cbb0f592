"""The client's address and scheme, as the operator's own proxies report them."""

import logging
import re
from collections.abc import Iterable
from functools import cache
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from lampwright.api.counters import Counters

# 192.0.2.1:50000, [2001:db8::1]:50000 or [2001:db8::1]. A bare IPv6 address does not match.
_WITH_PORT = re.compile(r"(?:([^:\[\]]+)|\[(.+)\])(?::\d+)?")
_LOOPBACK = re.compile(r"(::ffff:)?127\.[\d.]+|::1")
_YEAR_SECONDS = 365 * 86_400

log = logging.getLogger(__name__)


def trusting_loopback(app: WSGIApplication, counters: Counters) -> WSGIApplication:
    """Trusts one proxy, if it is on this machine. Any other peer could be a client that lies."""
    behind_proxy = trusting(1, app)

    @cache
    def warn_once() -> None:
        if counters.add("untrusted proxy", 1, _YEAR_SECONDS) == 1:
            log.warning(
                "X-Forwarded-For came from another machine, and is ignored. If that is your proxy, "
                "set LAMPWRIGHT_TRUSTED_PROXIES, or all visitors share one rate limit"
            )

    def by_peer(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if _LOOPBACK.fullmatch(environ.get("REMOTE_ADDR", "")):
            return behind_proxy(environ, start_response)
        if "HTTP_X_FORWARDED_FOR" in environ:
            warn_once()
        return app(environ, start_response)

    return by_peer


def trusting(proxies: int, app: WSGIApplication) -> WSGIApplication:
    """Each proxy appends an entry, so any before the last `proxies` are the client's own claims."""

    def forwarded(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        addresses = _entries(environ.get("HTTP_X_FORWARDED_FOR", ""))
        if len(addresses) >= proxies:
            environ["REMOTE_ADDR"] = _without_port(addresses[-proxies])
        # Most proxies pass this header on without appending, so it may have fewer entries.
        schemes = _entries(environ.get("HTTP_X_FORWARDED_PROTO", "").lower())[-proxies:]
        if schemes[:1] == ["https"]:
            environ["wsgi.url_scheme"] = "https"
        return app(environ, start_response)

    return forwarded


def _entries(header: str) -> list[str]:
    return [entry for part in header.split(",") if (entry := part.strip(' \t"'))]


def _without_port(address: str) -> str:
    match = _WITH_PORT.fullmatch(address)
    return (match[1] or match[2]) if match else address
