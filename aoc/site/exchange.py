"""Making one request within a deadline, and knowing after a failure whether it was sent."""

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
    """The site's reply. This is also handed to aocd, which reads only `status` and `data`."""

    status: int
    headers: Mapping[str, str]
    data: bytes
    has_length: bool
    """Whether the reply had a Content-Length or came in chunks.

    Such a reply is known to be whole.
    """


class Exchange:
    """One request, which can tell after a failure whether any of it left this machine.

    An exception's type does not tell: urllib3 raises `ProxyError` both before and after sending. So
    there is a lock, called the ticket, that can be taken only once. The connection takes the ticket
    just before it sends the first byte. The caller tries to take the ticket when it gives up. If
    the caller gets the ticket, the request was not sent and never will be.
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

        # The request runs in a thread, because a socket's timeout covers neither a reply that
        # arrives very slowly nor a name lookup that hangs.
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
        # Another exception's message could quote the request, which holds the token.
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
    class TicketedConnection(connection_class):  # type: ignore[misc]
        def request(self, *arguments: Any, **options: Any) -> None:
            if self.is_closed:
                # Plain HTTP connects only as it sends. A failure to connect must come before the
                # ticket is taken.
                self.connect()
            if not ticket.acquire(blocking=False):
                raise TimeoutError
            super().request(*arguments, **options)

    return TicketedConnection


def _route_to(url: Url) -> urllib3.PoolManager:
    # aocd uses `http_proxy` for the site too, so some of its users have set only that.
    proxies = getproxies() if url.scheme == "https" else {}
    named = proxies.get("https") or proxies.get("http")
    direct = urllib3.PoolManager(ssl_context=_trust() if url.scheme == "https" else None)
    if not named or proxy_bypass(url.netloc or ""):
        return direct
    try:
        proxy = parse_url(named if "://" in named else f"http://{named}")
        if environment.stand_in() and not environment.is_loopback((proxy.host or "").strip("[]")):
            # A remote proxy would take the stand-in's address to mean the proxy's own machine.
            return direct
        if proxy.host:
            return urllib3.ProxyManager(
                proxy._replace(auth=None).url,
                proxy_headers=_login(proxy),
                proxy_ssl_context=_trust(),
                ssl_context=_trust(),
            )
    except exceptions.HTTPError:
        pass
    variable = "https_proxy" if "https" in proxies else "http_proxy"
    raise SetupError(
        f"{variable} is not an HTTP proxy.",
        "Correct it, or list the site in no_proxy.",
    )


def _trust() -> ssl.SSLContext | None:
    """A context that trusts the system's certificates. python.org's Python for macOS has none of
    its own.

    If SSL_CERT_FILE or SSL_CERT_DIR is set, this returns None, because only OpenSSL's default
    context obeys them.
    """
    if os.environ.get("SSL_CERT_FILE") or os.environ.get("SSL_CERT_DIR"):
        return None
    import truststore

    return truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


def _login(proxy: Url) -> dict[str, str]:
    """The header that logs in to a proxy.

    urllib3's own helper does not decode `%40`, and takes only Latin-1.
    """
    if not proxy.auth:
        return {}
    name, _, password = proxy.auth.partition(":")
    credentials = b64encode(unquote_to_bytes(f"{name}:{password}")).decode()
    return {"Proxy-Authorization": f"Basic {credentials}"}
