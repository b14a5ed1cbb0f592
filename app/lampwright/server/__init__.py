"""`lampwright serve`: the web server, and the generator beside it.

The server is gunicorn with gevent workers (master.py, web_worker.py). Windows cannot fork, and
has waitress with threads instead (threaded.py).
"""

import logging
import multiprocessing
import os
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from lampwright import logs, system
from lampwright.bank import Bank
from lampwright.server.generator import Generator
from lampwright.server.listening import listen
from lampwright.settings import Settings, notices

log = logging.getLogger(__name__)


def serve(settings: Settings, host: str, port: int, workers: int, *, generator: bool) -> None:
    logs.configure(settings)
    for notice in notices(settings):
        log.warning("%s", notice)
    listener = listen(host, port)
    if system.CAN_FORK:
        from lampwright.server.master import run

        system.prepare_to_fork()
        # psycopg cooperates with gevent only if each worker is the first to import it.
        context = multiprocessing.get_context(system.START_METHOD)
        with ProcessPoolExecutor(1, context, system.end_with_parent, (os.getpid(),)) as process:
            database = process.submit(_migrate, settings).result()
    else:
        from lampwright.server.threaded import run

        database = _migrate(settings)
    address = f"[{host}]" if ":" in host else host
    url = f"http://{address}:{listener.getsockname()[1]}{os.environ.get('SCRIPT_NAME', '')}"
    announce = partial(log.info, "Serving %s at %s", database, url)
    run(settings, listener, workers, Generator(wanted=generator), announce)


def _migrate(settings: Settings) -> str:
    logs.configure(settings)  # A spawned process starts without.
    with Bank(settings) as bank:
        bank.migrate()
        return str(bank.database)
