"""Our replacement for aocd's HTTP client, through which every request to the site passes."""

import copy
import logging
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

import urllib3

from aoc.basics import writing
from aoc.basics.errors import SetupError
from aoc.site import environment
from aoc.site.contact import user_agent
from aoc.site.exchange import Exchange, Response

Check = Callable[[Response], None]

BURST = 4
LONGEST_QUEUE = 200


class Transport(urllib3.PoolManager):
    """Sends each request with the throttle and a deadline, and checks the reply.

    It never retries a request or follows a redirect.
    """

    def __init__(self, check: Check, on_send: Callable[[], None]) -> None:
        super().__init__(headers={"User-Agent": user_agent()})
        self._check = check
        self._on_send = on_send

    def urlopen(  # type: ignore[override]
        self, method: str, url: str, redirect: bool = True, **options: Any
    ) -> Response:
        if not url.startswith(environment.SITE + "/"):
            raise SetupError("aocd asked for another site.", "Install advent-of-code-data 2.2.")
        exchange = Exchange(
            (environment.stand_in() or environment.SITE) + url.removeprefix(environment.SITE)
        )
        time.sleep(take_turn())
        self._on_send()
        response = exchange.make(method, options.get("headers"), options.get("body"))
        self._check(response)
        return response


def guarded(check: Check, on_send: Callable[[], None] = lambda: None) -> Any:
    """A copy of aocd's HTTP client that sends through `Transport`.

    `check` sees each reply before aocd can act on it.
    """
    with quiet_aocd():
        from aocd.utils import http

    # This is a copy, because a program that uses our API may also use aocd directly.
    ours: Any = copy.copy(http)
    ours._limiter = lambda: None  # aocd's own throttle counts only this process's requests.
    ours.req_count = dict(http.req_count)
    ours.pool_manager = Transport(check, on_send)
    return ours


def ask_for_owner(token: str, check: Check) -> str:
    ours = guarded(check)
    from aocd import utils

    theirs, utils.http = utils.http, ours
    try:
        with quiet_aocd():
            return utils.get_owner(token)
    finally:
        utils.http = theirs


@contextmanager
def quiet_aocd() -> Iterator[None]:
    """Import aocd, and silence its log while the block runs. The log can hold whole tokens."""
    logger = logging.getLogger("aocd")
    before = logger.propagate, logger.handlers
    logger.propagate, logger.handlers = False, [logging.NullHandler()]
    try:
        if "aocd.utils" not in sys.modules:
            _import_aocd()
        yield
    finally:
        logger.propagate, logger.handlers = before


def _import_aocd() -> None:
    # Importing aocd fails if a variable names a proxy that urllib3 cannot use, such as a SOCKS
    # proxy.
    names = ("http_proxy", "https_proxy")
    hidden = {name: os.environ.pop(name) for name in names if name in os.environ}
    try:
        from aocd.utils import HttpClient, http
    finally:
        os.environ.update(hidden)
    with suppress(urllib3.exceptions.HTTPError):
        http.pool_manager = HttpClient().pool_manager


def take_turn() -> float:
    """Book a time for the next request, and return the seconds to wait for that time.

    Across all processes, this allows a burst of four requests, and then one every three seconds.
    """
    interval = environment.request_interval()
    path = environment.shared_folder() / "throttle"
    with writing.locked(path.with_suffix(".lock"), "another command to book its request"):
        now = time.time()
        # The file holds the time by which all requests so far would have been made, at one per
        # interval.
        booked_until = now
        with suppress(OSError, ValueError):
            stored = float(path.read_bytes())
            # A time that is further ahead than this means that the clock has been set back.
            if now < stored < now + LONGEST_QUEUE * interval:
                booked_until = stored
        writing.replace(path, repr(booked_until + interval), durable=False)
    return max(0.0, booked_until - (BURST - 1) * interval - now)
