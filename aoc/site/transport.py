"""The seam: all of aocd's traffic passes through one object, and this is our replacement for it."""

import logging
import os
import time
from collections.abc import Callable
from typing import Any

import urllib3

from aoc.site import settings, throttle
from aoc.site.contact import user_agent
from aoc.site.exchange import Exchange, Response
from aoc.values.errors import SetupError

Check = Callable[[Response], None]


class Transport(urllib3.PoolManager):
    """Adds the throttle and a deadline, never retries or redirects, and checks every reply."""

    def __init__(self, check: Check, on_send: Callable[[], None]) -> None:
        super().__init__(headers={"User-Agent": user_agent()})
        self._check = check
        self._on_send = on_send

    def urlopen(  # type: ignore[override]
        self, method: str, url: str, redirect: bool = True, **options: Any
    ) -> Response:
        if not url.startswith(settings.SITE + "/"):
            raise SetupError("aocd asked for another site.", "Install advent-of-code-data 2.2.")
        exchange = Exchange(
            (settings.stand_in() or settings.SITE) + url.removeprefix(settings.SITE)
        )
        time.sleep(throttle.take_turn())
        self._on_send()
        response = exchange.make(method, options.get("headers"), options.get("body"))
        self._check(response)
        return response


def guarded(check: Check, on_send: Callable[[], None] = lambda: None) -> Any:
    """aocd's HTTP client. `check` sees each reply before aocd can act on it."""
    import_aocd()
    from aocd.utils import http

    http._limiter = lambda: None  # type: ignore[method-assign]  # It knows only this process.
    http.pool_manager = Transport(check, on_send)
    return http


def import_aocd() -> None:
    logger = logging.getLogger("aocd")  # It logs whole tokens.
    logger.propagate, logger.handlers = False, [logging.NullHandler()]
    # On import it fails on a proxy that urllib3 cannot use, such as a SOCKS one.
    names = ("http_proxy", "https_proxy")
    hidden = {name: os.environ.pop(name) for name in names if name in os.environ}
    try:
        import aocd  # noqa: F401
    finally:
        os.environ.update(hidden)
