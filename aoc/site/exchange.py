"""One request and its reply, within a deadline, and knowing whether the request went out."""

import os
import queue
import ssl
import threading
from base64 import b64encode
from collections.abc import Mapping
from typing import Any, NamedTuple
from urllib.parse import unquote_to_bytes
from urllib.request import getproxies, proxy_bypass

import urllib3
from urllib3 import exceptions
from urllib3.util import Url, parse_url

from aoc.basics.errors import CutOffError, NotSentError, OutageError, SetupError
from aoc.site import environment

MAX_REPLY_BYTES = 32 * 2**20


class Response(NamedTuple):
    """aocd reads only `status` and `data`."""

    status: int
    headers: Mapping[str, str]
    data: bytes
    has_length: bool
    """Whether the reply said where it ends, by a length or by chunks. If so, it is whole."""


class Exchange:
    """An exception's type does not tell whether a request went out: urllib3 raises `ProxyError`
    both before and after. So there is one ticket, which the connection takes before the request's
    first byte. Whoever gives up tries to take it too: if that works, nothing is ever sent.
    """

    def __init__(self, url: str) -> None:
        self._url = parse_url(url)
        self._route = _route_to(self._url)
        self._seconds = environment.request_deadline()
        self._ticket = threading.Lock()

    def make(self, method: str, headers: Any, body: Any) -> Response:
        outcomes: queue.SimpleQueue[Response | Exception] = queue.SimpleQueue()

        def attempt() -> None:
            try:
                outcomes.put(self._send_and_read(method, headers, body))
            except Exception as error:
                outcomes.put(error)
            finally:
                self._route.clear()

        # A socket's timeout does not cover a reply that drips, or a name lookup that hangs.
        try:
            threading.Thread(target=attempt, daemon=True).start()
            outcome = outcomes.get(timeout=self._seconds)
        except queue.Empty:
            outcome = OutageError(f"The site did not reply within {self._seconds:g} s.")
        finally:
            is_unsent = self._ticket.acquire(blocking=False)
        if isinstance(outcome, Response):
            return outcome
        if is_unsent:
            raise self._why_unsent(outcome)
        # Any other message could quote the request, and so the token.
        raise outcome if isinstance(outcome, OutageError) else CutOffError()

    def _send_and_read(self, method: str, headers: Any, body: Any) -> Response:
        pool = self._route.connection_from_url(self._url.url)
        pool.ConnectionCls = _needing_ticket(pool.ConnectionCls, self._ticket)
        response = pool.urlopen(
            method,
            self._url.request_uri,
            headers=headers,
            body=body,
            redirect=False,
            retries=False,
            timeout=urllib3.Timeout(connect=self._seconds / 2, read=2 * self._seconds),
            preload_content=False,
        )
        has_length = response.chunked or response.length_remaining is not None
        data = b""
        for chunk in response.stream(2**20):
            data += chunk
            if len(data) > MAX_REPLY_BYTES:
                raise OutageError("The site's reply is far too long.")
        return Response(response.status, response.headers, data, has_length)

    def _why_unsent(self, error: Exception) -> NotSentError:
        reason = error.original_error if isinstance(error, exceptions.ProxyError) else error
        if isinstance(reason, exceptions.SSLError):
            return NotSentError(
                "A secure connection to the site could not be made.",
                "Check your proxy and certificates. SSL_CERT_FILE names others to trust.",
            )
        if not self._route.proxy:
            return NotSentError(
                "The site cannot be reached.", "Check your connection, and try again."
            )
        if "failed: 407" in str(reason):
            return NotSentError(
                "The proxy did not accept your name and password.",
                "Give them in https_proxy, as http://NAME:PASSWORD@HOST:PORT.",
            )
        return NotSentError(
            "The site cannot be reached through the proxy.",
            "Check https_proxy, or list the site in no_proxy.",
        )


def _needing_ticket(connection_class: Any, ticket: threading.Lock) -> Any:
    class Connection(connection_class):  # type: ignore[misc]
        def request(self, *arguments: Any, **options: Any) -> None:
            if self.is_closed:
                self.connect()  # Plain HTTP would leave this until the first byte.
            if not ticket.acquire(blocking=False):
                raise TimeoutError
            super().request(*arguments, **options)

    return Connection


def _route_to(url: Url) -> urllib3.PoolManager:
    named = getproxies().get("https") if url.scheme == "https" else None
    direct = urllib3.PoolManager(ssl_context=_trust() if url.scheme == "https" else None)
    if not named or proxy_bypass(url.netloc or ""):
        return direct
    try:
        proxy = parse_url(named if "://" in named else f"http://{named}")
        if environment.stand_in() and not environment.is_loopback((proxy.host or "").strip("[]")):
            return direct  # To a proxy elsewhere, loopback is another machine.
        if proxy.host:
            return urllib3.ProxyManager(
                proxy._replace(auth=None).url,
                proxy_headers=_login(proxy),
                proxy_ssl_context=_trust(),
                ssl_context=_trust(),
            )
    except exceptions.HTTPError:
        pass
    raise SetupError(
        "https_proxy is not an HTTP proxy.", "Correct it, or list the site in no_proxy."
    )


def _trust() -> ssl.SSLContext | None:
    """The system's certificates, since python.org's Python for macOS has none of its own.

    None leaves it to OpenSSL, which alone heeds the variables.
    """
    if os.environ.get("SSL_CERT_FILE") or os.environ.get("SSL_CERT_DIR"):
        return None
    import truststore

    return truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


def _login(proxy: Url) -> dict[str, str]:
    """urllib3's own helper leaves `%40` as it is, and takes only Latin-1."""
    if not proxy.auth:
        return {}
    name, _, password = proxy.auth.partition(":")
    credentials = b64encode(unquote_to_bytes(f"{name}:{password}")).decode()
    return {"Proxy-Authorization": f"Basic {credentials}"}
