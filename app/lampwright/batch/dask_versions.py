"""Finds where a cluster's Dask differs from ours.

Near versions often work together, so a difference is not refused. When they do not, the
scheduler just drops the connection, and by then it is too late to ask.
"""

import asyncio
from contextlib import suppress
from importlib.metadata import version
from typing import Any

_ASK_SECONDS = 5


def mismatch(address: str) -> str:
    """A sentence on the versions that differ. It is empty if none is known to."""
    found: dict[str, Any] = {}
    with suppress(Exception):  # What was learnt before the failure still counts.
        asyncio.run(asyncio.wait_for(_ask(address, found), _ASK_SECONDS))
    ours = version("distributed")
    for who, versions in found.items():
        if (theirs := versions["packages"]["distributed"]) != ours:
            return (
                f"{who} has Dask {theirs}, and this machine has {ours}; "
                "install the same version everywhere"
            )
    return ""


async def _ask(address: str, found: dict[str, Any]) -> None:
    """Without a `Client`, which may itself fail to start on a scheduler of another version."""
    import distributed

    dask: Any = distributed
    security = dask.Security().get_connection_args("client")
    async with dask.rpc(address, connection_args=security) as scheduler:
        found["the scheduler"] = await scheduler.versions()
        workers = await scheduler.broadcast(msg={"op": "versions"}, on_error="ignore")
        found |= {f"the worker at {name}": versions for name, versions in workers.items()}
