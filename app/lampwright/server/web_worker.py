"""gunicorn's gevent worker, made fair to all clients and firm with slow ones."""

import os
import pickle
from collections.abc import Callable, Iterable
from multiprocessing.connection import Connection
from typing import IO, Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import gevent.os
from gevent.socket import socket
from gevent.util import wrap_errors
from gunicorn import util
from gunicorn.http.errors import ParseException
from gunicorn.workers.ggevent import GeventWorker

from lampwright import system
from lampwright.api.problems import problem
from lampwright.api.routing import MAX_BODY_SECONDS


class WebWorker(GeventWorker):  # type: ignore[misc]
    wsgi: WSGIApplication

    def init_process(self) -> None:
        system.end_with_parent(self.ppid)  # An orphan would keep the port from the next server.
        util.write_error = _write_problem
        make_pipes_cooperative()
        super().init_process()

    def load_wsgi(self) -> None:
        super().load_wsgi()
        app = self.wsgi

        def with_timed_body(environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
            environ["wsgi.input"] = _TimedBody(environ["wsgi.input"])
            return app(environ, start)

        self.wsgi = with_timed_body

    def handle(self, listener: socket, client: socket, address: object) -> None:
        super().handle(listener, _TakingTurns(client.family, fileno=client.detach()), address)

    def handle_quit(self, *_: object) -> None:
        """Ends at once. gunicorn's own way fails when the terminal and the master both ask."""
        os._exit(0)


class _TimedBody:
    """A request's body. Reading raises TimeoutError if it is late, and OSError if it is broken."""

    def __init__(self, body: IO[bytes]) -> None:
        self._body = body

    def read(self, size: int = -1) -> bytes:
        try:
            with gevent.Timeout(MAX_BODY_SECONDS, TimeoutError):
                return self._body.read(size)
        except ParseException as error:
            raise OSError(str(error)) from error


class _TakingTurns(socket):
    """A client that always has more to send would otherwise keep the worker to itself."""

    def recv(self, *arguments: Any) -> bytes:
        gevent.sleep(0)
        return super().recv(*arguments)


def make_pipes_cooperative() -> None:
    """gevent does not patch the pipes of `multiprocessing`.

    A slow child would then hold up every request, and closing a pipe that another greenlet polls
    would abort the process.
    """
    pipes: Any = Connection
    pipes.send = lambda pipe, message: _on_thread(pipes.send_bytes, pipe, pickle.dumps(message))
    pipes.recv = lambda pipe: pickle.loads(_on_thread(pipes.recv_bytes, pipe))
    pipes._close = lambda pipe: gevent.os.close(pipe._handle)


def _on_thread(method: Callable[..., Any], pipe: Connection, *arguments: bytes) -> Any:
    """The thread has its own descriptor, since the pipe's may be closed and reused meanwhile."""
    # An error comes back as a value, since gevent would print one that its thread raises.
    call = wrap_errors((Exception,), method)
    with Connection(os.dup(pipe.fileno())) as duplicate:
        result = gevent.get_hub().threadpool.apply(call, (duplicate, *arguments))
    if isinstance(result, Exception):
        raise result
    return result


def _write_problem(client: socket, status: int, title: str, detail: str) -> None:
    """Takes the place of gunicorn's error page, which is HTML."""
    is_outside_prefix = status == 500 and "SCRIPT_NAME" in detail
    reply = problem(404 if is_outside_prefix else status, detail or title)
    head = f"HTTP/1.1 {reply.status}\r\nConnection: close\r\n{reply.headers}"
    util.write_nonblock(client, head.encode() + reply.data)
