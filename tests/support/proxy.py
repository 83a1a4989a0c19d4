"""An HTTP proxy on loopback, which tunnels to one stand-in and to nothing else."""

import select
import socket
import threading
from base64 import b64encode
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Proxy:
    """`login` is the `name:password` that it asks for. A `refusal` is a status, or "hang"."""

    def __init__(self, site):
        self.site = site
        self.login = None
        self.refusal = None
        self.requests = []
        self.server = ThreadingHTTPServer(("127.0.0.1", 0), Tunnel)
        self.server.proxy = self
        self.address = f"127.0.0.1:{self.server.server_port}"
        threading.Thread(target=self.server.serve_forever, args=(0.01,), daemon=True).start()

    def close(self):
        self.server.shutdown()
        self.server.server_close()


class Tunnel(BaseHTTPRequestHandler):
    def do_CONNECT(self):
        proxy = self.server.proxy
        proxy.requests.append(dict(self.headers))
        target = proxy.site.server.server_address
        login = proxy.login and f"Basic {b64encode(proxy.login.encode()).decode()}"
        if self.path != "{}:{}".format(*target):
            self.send_error(403)
        elif self.headers["Proxy-Authorization"] != login:
            self.send_error(407)
        elif proxy.refusal == "hang":
            proxy.site.released.wait()
        elif proxy.refusal:
            self.send_error(proxy.refusal)
        else:
            with socket.create_connection(target) as upstream, suppress(ConnectionError):
                self.send_response(200)
                self.end_headers()
                relay(self.connection, upstream)

    def log_message(self, *_):
        pass


def relay(one, other):
    while True:
        for source in select.select([one, other], [], [])[0]:
            if not (data := source.recv(2**16)):
                return
            (other if source is one else one).sendall(data)
