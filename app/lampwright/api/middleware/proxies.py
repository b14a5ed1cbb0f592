"""The client's address and scheme, as the operator's own proxies report them."""

import re
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

# 192.0.2.1:50000, [2001:db8::1]:50000 or [2001:db8::1]. A bare IPv6 address does not match.
_WITH_PORT = re.compile(r"(?:([^:\[\]]+)|\[(.+)\])(?::\d+)?")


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
