"""Reading LAMPWRIGHT_DATABASE_URL."""

import re
from pathlib import Path

from sqlalchemy import URL, exc, make_url

from lampwright.bank.errors import BankError

_POSTGRES_SCHEMES = ("postgres", "postgresql", "postgresql+psycopg")
_POSTGRES_DEFAULTS = {"connect_timeout": "3", "tcp_user_timeout": "10000", "keepalives_idle": "10"}
_SEVERAL_HOSTS = re.compile(r"(postgres[^:]*://(?:[^@]*@)?)([^@/?]*,[^@/?]*)((?:[/?].*)?)")
_HOST = re.compile(r"(?:\[([\w:.]+)\]|([\w.-]+))(?::([0-9]{1,5}))?")
_NOT_A_URL = (
    "LAMPWRIGHT_DATABASE_URL must look like sqlite:////path/to/bank.db "
    "or postgresql://USER:PASSWORD@HOST/NAME, with any @ in the password written as %40"
)


def parse_url(text: str) -> URL:
    try:
        url = _with_hosts_in_query(text.strip())
    except (exc.ArgumentError, ValueError):
        raise BankError(_NOT_A_URL) from None
    if url.drivername == "sqlite" and url.database not in (None, "", ":memory:") and not url.host:
        return URL.create("sqlite", database=str(Path(url.database or "").expanduser().absolute()))
    # A stray @ would leave the end of the password in the host, and so in messages.
    if url.drivername in _POSTGRES_SCHEMES and "@" not in f"{url.host}{url.database}":
        # Without an encoding, a SQL_ASCII database gives bytes for text.
        query = {**_POSTGRES_DEFAULTS, **url.query, "client_encoding": "utf8"}
        return url.set(drivername="postgresql+psycopg", query=query)
    raise BankError(_NOT_A_URL)


def describe(url: URL) -> str:
    """A PostgreSQL URL without the password, which its query may hold too."""
    hosts = {name: url.query[name] for name in ("host", "port") if name in url.query}
    shown = str(url.set(drivername="postgresql", query=hosts))
    return shown.replace("%2C", ",")


def _with_hosts_in_query(text: str) -> URL:
    """libpq writes several hosts as `a:1,b:2`, and SQLAlchemy as `?host=a,b&port=1,2`."""
    several = _SEVERAL_HOSTS.fullmatch(text)
    if not several:
        return make_url(text)
    hosts, ports = [], []
    for address in several[2].split(","):
        if not (match := _HOST.fullmatch(address)):
            raise ValueError("not a host")
        hosts.append(match[1] or match[2])
        ports.append(match[3] or "5432")
    query = {"host": ",".join(hosts), "port": ",".join(ports)}
    return make_url(several[1] + several[3]).update_query_dict(query)
