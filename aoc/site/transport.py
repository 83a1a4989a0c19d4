"""The seam: all of aocd's traffic passes through one object, and this is our replacement for it."""

import io
import logging
import os
import queue
import threading
import time
from collections.abc import Callable
from typing import Any
from urllib.parse import urlsplit

import urllib3
from urllib3 import exceptions

from aoc.site import settings, throttle
from aoc.site.errors import NotSentError, OutageError
from aoc.values.errors import SetupError
from aoc.values.version import __version__

MAX_REPLY_BYTES = 32 * 2**20
BEFORE_ANY_BYTE_IS_SENT = (exceptions.ConnectTimeoutError, exceptions.ProxyError)

Check = Callable[[urllib3.BaseHTTPResponse], None]


class Transport(urllib3.PoolManager):
    """Adds the throttle and a deadline, never retries or redirects, and checks every reply."""

    def __init__(self, aocd_agent: str, check: Check, on_send: Callable[[], None]) -> None:
        super().__init__(headers={"User-Agent": f"aoc-workbench/{__version__} via {aocd_agent}"})
        self._check = check
        self._on_send = on_send

    def urlopen(  # type: ignore[override]
        self, method: str, url: str, redirect: bool = True, **options: Any
    ) -> urllib3.BaseHTTPResponse:
        if not url.startswith(settings.SITE + "/"):
            raise SetupError("aocd asked for another site.", "Install advent-of-code-data 2.2.")
        url = (settings.stand_in() or settings.SITE) + url.removeprefix(settings.SITE)
        route = _route(url)
        time.sleep(throttle.take_turn())
        self._on_send()
        response = _before_deadline(
            lambda: _exchange(route, method, url, options.get("headers"), options.get("body"))
        )
        self._check(response)
        return response


def guarded(check: Check, on_send: Callable[[], None] = lambda: None) -> Any:
    """aocd's HTTP client. `check` sees each reply before aocd can act on it."""
    import_aocd()
    from aocd.utils import USER_AGENT, http

    http._limiter = lambda: None  # type: ignore[method-assign]  # It knows only this process.
    http.pool_manager = Transport(USER_AGENT, check, on_send)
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


def _route(url: str) -> urllib3.PoolManager:
    from urllib.request import getproxies, proxy_bypass

    proxy = None if settings.stand_in() else getproxies().get("https")
    if not proxy or proxy_bypass(urlsplit(url).netloc):
        return urllib3.PoolManager()
    try:
        address = urllib3.util.parse_url(proxy if "://" in proxy else f"http://{proxy}")
        login = urllib3.make_headers(proxy_basic_auth=address.auth)
        return urllib3.ProxyManager(address.url, proxy_headers=login)
    except exceptions.HTTPError:
        raise SetupError(
            "https_proxy is not an HTTP proxy.", "Correct it, or list the site in no_proxy."
        ) from None


def _exchange(
    route: urllib3.PoolManager, method: str, url: str, headers: Any, body: Any
) -> urllib3.BaseHTTPResponse:
    seconds = settings.request_deadline()
    try:
        response = route.urlopen(
            method,
            url,
            headers=headers,
            body=body,
            redirect=False,
            retries=False,
            timeout=urllib3.Timeout(connect=seconds / 2, read=2 * seconds),
            preload_content=False,
        )
        data = b""
        for chunk in response.stream(2**20):
            data += chunk
            if len(data) > MAX_REPLY_BYTES:
                raise OutageError("The site's reply is far too long.")
    except BEFORE_ANY_BYTE_IS_SENT:
        raise NotSentError(
            "The site cannot be reached.", "Check your connection, and try again."
        ) from None
    except exceptions.SSLError:
        raise OutageError(
            "The secure connection to the site failed.", "Check your proxy and certificates."
        ) from None
    except (exceptions.HTTPError, OSError):  # Their messages can quote the request.
        raise OutageError("The connection broke before the site's reply was whole.") from None
    finally:
        route.clear()
    kept = {name: response.headers.get(name, "") for name in ("Content-Type", "Date")}
    return urllib3.HTTPResponse(io.BytesIO(data), headers=kept, status=response.status)


def _before_deadline(exchange: Callable[[], urllib3.BaseHTTPResponse]) -> urllib3.BaseHTTPResponse:
    """A socket's timeout does not cover a reply that drips, or a name lookup that hangs."""
    outcomes: queue.SimpleQueue[urllib3.BaseHTTPResponse | Exception] = queue.SimpleQueue()

    def attempt() -> None:
        try:
            outcomes.put(exchange())
        except Exception as error:
            outcomes.put(error)

    threading.Thread(target=attempt, daemon=True).start()
    seconds = settings.request_deadline()
    try:
        outcome = outcomes.get(timeout=seconds)
    except queue.Empty:
        raise OutageError(f"The site did not reply within {seconds:g} s.") from None
    if isinstance(outcome, Exception):
        raise outcome
    return outcome
