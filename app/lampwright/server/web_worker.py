"""gunicorn's gevent worker, made fair to all clients and firm with slow ones."""

import os
import pickle
from collections.abc import Callable, Iterable
from multiprocessing.connection import Connection
from typing import IO, Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import gevent
from gevent.socket import socket
from gevent.util import wrap_errors
from gunicorn import util
from gunicorn.http.errors import ParseException
from gunicorn.workers.ggevent import GeventWorker

from lampwright import system
from lampwright.api.bodies import MAX_SECONDS
from lampwright.server.problem import CONTENT_TYPE, problem


class WebWorker(GeventWorker):  # type: ignore[misc]
    wsgi: WSGIApplication

    def init_process(self) -> None:
        system.end_with_parent(self.ppid)  # An orphan would keep the port from the next server.
        util.write_error = _write_problem
        # gevent leaves these blocking, so a slow or killed child would hold up every request.
        Connection.send, Connection.recv = _send, _receive  # type: ignore[method-assign, assignment]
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
            with gevent.Timeout(MAX_SECONDS, TimeoutError):
                return self._body.read(size)
        except ParseException as error:
            raise OSError(str(error)) from error


class _TakingTurns(socket):
    """A client that always has more to send would otherwise keep the worker to itself."""

    def recv(self, *arguments: Any) -> bytes:
        gevent.sleep(0)
        return super().recv(*arguments)


def _send(pipe: Connection, message: object) -> None:
    _on_thread(pipe.send_bytes, pickle.dumps(message))


def _receive(pipe: Connection) -> Any:
    return pickle.loads(_on_thread(pipe.recv_bytes))


def _on_thread(function: Callable[..., Any], *arguments: bytes) -> Any:
    """An error comes back as a value, since gevent would print one that its thread raises."""
    result = gevent.get_hub().threadpool.apply(wrap_errors((Exception,), function), arguments)
    if isinstance(result, Exception):
        raise result
    return result


def _write_problem(client: socket, status: int, title: str, detail: str) -> None:
    """Takes the place of gunicorn's error page, which is HTML."""
    if status == 500 and "SCRIPT_NAME" in detail:  # The path lies outside the service's prefix.
        status, title = 404, "Not Found"
    body = problem(status, title, detail)
    head = (
        f"HTTP/1.1 {status} {title}\r\nConnection: close\r\n"
        f"Content-Type: {CONTENT_TYPE}\r\nContent-Length: {len(body)}\r\n\r\n"
    )
    util.write_nonblock(client, head.encode() + body)
