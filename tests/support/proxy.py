"""A bad network on loopback, to put between a browser and the site."""

import re
import select
import socket
import socketserver
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from math import inf

BAD_GATEWAY = b"HTTP/1.1 502 Bad Gateway\r\nConnection: close\r\n\r\n<h1>Bad gateway"
TICK = 0.02


@dataclass
class Fault:
    """Lasts until `end()`, the end of its `with` block, or it has struck `times`."""

    kind: str
    pattern: str
    after: bool
    times: float
    struck: int = 0
    ended: threading.Event = field(default_factory=threading.Event)

    def strikes(self, request):
        active = not self.ended.is_set() and self.struck < self.times
        return active and re.search(self.pattern, request)

    def end(self):
        self.ended.set()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.end()


class Proxy(socketserver.ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 64

    def __init__(self, site):
        super().__init__(("127.0.0.1", 0), _Connection)
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        self.site = site
        self.latency = 0  # seconds added to each request
        self.requests = []  # such as "POST /g/…/pick", as they come
        self.streams = []  # those of them that are open event streams
        self.faults = []

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[TICK], daemon=True).start()
        return self

    def __exit__(self, *_):
        for fault in self.faults:
            fault.end()
        self.shutdown()
        self.server_close()

    def fault(self, kind, pattern="", *, after=False, times=inf):
        """Spoils the requests that match, before the site has seen them or `after` it answers.

        drop   closes the connection
        502    answers as a gateway does when the site is down
        cut    says nothing, and a connection that has lost bytes to it never speaks again
        hold   keeps the bytes back until the fault ends, as a buffering proxy does

        Without `times`, it also spoils the streams that are already open.
        """
        self.faults.append(Fault(kind, pattern, after, times))
        return self.faults[-1]


class _Connection(socketserver.StreamRequestHandler):
    disable_nagle_algorithm = True

    def handle(self):
        with suppress(OSError):
            while head := b"".join(iter(lambda: self.rfile.readline().lstrip(b"\r\n"), b"")):
                self.exchange(head)

    def exchange(self, head):
        length = re.search(rb"(?im)^content-length: (\d+)", head)
        body = self.rfile.read(int(length[1])) if length else b""
        self.line = head.decode().partition(" HTTP/")[0]
        self.server.requests.append(self.line)
        time.sleep(self.server.latency)
        self.suffer(after=False)
        with socket.create_connection(("127.0.0.1", self.server.site.port)) as site:
            site.sendall(head.replace(b"keep-alive", b"close") + b"\r\n" + body)
            start = site.recv(65536)
            self.suffer(after=True)
            self.wfile.write(start.replace(b"Connection: close", b"Connection: keep-alive", 1))
            if b"text/event-stream" in start:
                self.relay_stream(site)
            while data := site.recv(65536):
                self.wfile.write(data)

    def relay_stream(self, site):
        self.server.streams.append(self.line)
        try:
            while True:
                ready = select.select([site, self.connection], [], [], TICK)[0]
                for fault in self.server.faults:
                    lasting = fault.times == inf and fault.strikes(self.line)
                    if lasting and fault.kind in ("drop", "502"):
                        raise ConnectionAbortedError
                    if lasting and site in ready:
                        self.apply(fault)
                if self.connection in ready:
                    raise ConnectionResetError
                if site in ready:
                    if not (data := site.recv(65536)):
                        return
                    self.wfile.write(data)
        finally:
            self.server.streams.remove(self.line)

    def suffer(self, after):
        for fault in self.server.faults:
            if fault.after == after and fault.strikes(self.line):
                self.apply(fault)

    def apply(self, fault):
        fault.struck += 1
        if fault.kind == "hold":
            fault.ended.wait()
            return
        if fault.kind == "502":
            self.wfile.write(BAD_GATEWAY)
        elif fault.kind == "cut":
            self.rfile.read()
        raise ConnectionAbortedError
