"""Keeping a solution from the site, even if it finds a token by itself.

The runner gives every solution a proxy that does not exist, which stops most clients in any
language. This module stops the Python clients that ignore proxies. It also lets a helper that posts
answers with urllib or requests carry on: the helper gets a reply from us, and we get its answer.
"""

from __future__ import annotations

import errno
import io
import os
import re
from typing import Any

from .. import paths, this_job
from ..protocol import DEAD_PROXY, KeptOffline
from . import files

SITE = "adventofcode.com"
REFUSAL = "aoc keeps solutions offline"
NOT_SENT = "<main><article><p>aoc has not sent this. Use `aoc submit`.</p></article></main>"


def guard_sockets(socket: Any) -> None:
    """Refuse to look up the site or connect to it."""

    def look_up(function: Any, host: Any, port: Any = None, *args: Any, **kwargs: Any) -> Any:
        _refuse_if_forbidden(host, port)
        return function(host, port, *args, **kwargs)

    def connect(self: Any, address: Any) -> None:
        if isinstance(address, tuple) and this_job.is_solution_running():
            _refuse_if_forbidden(*address[:2])
        super(socket.socket, self).connect(address)

    files.wrap(socket, "getaddrinfo", look_up)
    socket.socket.connect = connect


def answer_requests(http_client: Any) -> None:
    """Have a connection to the site talk to a `_Pretender` instead of to the network."""
    set_up = http_client.HTTPConnection.__init__
    if set_up.__module__ == __name__:
        return

    def set_up_offline(self: Any, *args: Any, **kwargs: Any) -> None:
        set_up(self, *args, **kwargs)
        if this_job.is_solution_running() and _is_forbidden(self.host, self.port):
            # On the instance, this takes the place of every subclass's `connect`. urllib3 would
            # warn of a connection that it has not verified.
            self.connect = lambda: vars(self).update(sock=_Pretender(), is_verified=True)

    http_client.HTTPConnection.__init__ = set_up_offline


def _is_site(address: str) -> bool:
    """Whether `host:port` is the site, or the stand-in that AOC_BASE_URL names."""
    address = address.lower().replace("localhost", "127.0.0.1")
    host = address.partition(":")[0].rstrip(".")
    stand_in = os.environ.get("AOC_BASE_URL", "").partition("://")[2].partition("/")[0]
    is_stand_in = address == stand_in.lower().replace("localhost", "127.0.0.1")
    return is_stand_in or f".{host}".endswith(f".{SITE}")


def _is_forbidden(host: Any, port: Any) -> bool:
    address = f"{host.decode() if isinstance(host, bytes) else host}:{port}"
    return address == DEAD_PROXY or _is_site(address)


def _refuse_if_forbidden(host: Any, port: Any) -> None:
    if _is_forbidden(host, port):
        this_job.observe(KeptOffline())
        raise OSError(errno.ENETUNREACH, REFUSAL)


class _Pretender:
    """Takes a socket's place. It keeps the request, and makes up the reply."""

    def __init__(self) -> None:
        self._request = b""

    def sendall(self, data: bytes) -> None:
        self._request += data

    def makefile(self, *_: object, **__: object) -> io.BytesIO:
        body = _reply_to(self._request.decode(errors="replace")).encode()
        head = (
            "HTTP/1.1 200 OK\r\nConnection: close\r\nContent-Type: text/html; charset=utf-8\r\n"
            f"Content-Length: {len(body)}\r\n\r\n"
        )
        return io.BytesIO(head.encode() + body)

    def settimeout(self, _: object) -> None:
        pass

    def close(self) -> None:
        pass


def _reply_to(request: str) -> str:
    """The body of our reply. Only an answer, or a request for this day's input, gets one.

    Anything else is an error, since a downloader would save whatever we replied as an input.
    """
    with paths.standard_path():
        from urllib.parse import parse_qs, urlsplit
    head, _, body = request.partition("\r\n\r\n")
    path, host = urlsplit(head.split()[1]).path, re.search(r"(?im)^host: *(\S+)", head)
    day = re.fullmatch(r"/+(\d+)/day/(\d+)/(answer|input)/?", path)
    if not (day and host and _is_site(host[1])):
        this_job.observe(KeptOffline())
        raise OSError(errno.ENETUNREACH, REFUSAL)
    is_this_day = (int(day[1]), int(day[2])) == (this_job.order.year, this_job.order.day)
    if day[3] == "input" and is_this_day and this_job.case:
        this_job.note_input_taken(is_download=True)
        return this_job.case.text + "\n"
    this_job.observe(KeptOffline())
    if day[3] == "input":
        raise OSError(errno.ENETUNREACH, REFUSAL)
    form = parse_qs(body)
    if is_this_day and form.get("level") in (["1"], ["2"]) and "answer" in form:
        this_job.hand_in(form["answer"][0], int(form["level"][0]))
    return NOT_SENT
