"""A `drawscope open` that is running, and requests to it."""

import contextlib
import dataclasses
import http.client
import json
import os
import pathlib
import re
import socket
import subprocess
import time
import urllib.parse

import numpy

from workspace import DRAWSCOPE, TIMEOUT, read_line


@dataclasses.dataclass
class Answer:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    def json(self):
        return json.loads(self.body)

    def error(self):
        return self.status, self.json()["error"]["code"]

    def binary(self):
        assert self.status == 200, self.body
        end = 4 + int.from_bytes(self.body[:4], "little")
        assert end % 8 == 0
        return json.loads(self.body[4:end]), self.body[end:]

    def colors(self):
        about, data = self.binary()
        shape = about["pixels"]["height"], about["pixels"]["width"], 4
        return numpy.frombuffer(data, numpy.uint8).reshape(shape)[..., :3]


@dataclasses.dataclass
class Server:
    process: subprocess.Popen
    port: int
    token: str

    def request(self, target, method="GET", body=None, headers=None):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=TIMEOUT)
        with contextlib.closing(connection):
            connection.request(method, target, body, headers or {})
            response = connection.getresponse()
            return Answer(response.status, response.headers, response.read())

    def target(self, path, **words):
        return f"/{self.token}/api/{path}?{urllib.parse.urlencode(words, doseq=True)}"

    def api(self, path, method="GET", body=None, headers=None, **words):
        return self.request(self.target(path, **words), method, body, headers)

    def connect(self, text):
        """Sends some of a request, and leaves the connection open."""
        connection = socket.create_connection(("127.0.0.1", self.port), TIMEOUT)
        connection.sendall(text.encode())
        return connection

    def workers(self):
        """The threads' own lists miss a child while its thread ends and hands it on."""
        children = []
        for name in filter(str.isdigit, os.listdir("/proc")):
            with contextlib.suppress(OSError):
                fields = pathlib.Path(f"/proc/{name}/stat").read_bytes().rpartition(b")")[2].split()
                if int(fields[1]) == self.process.pid:
                    children.append(int(name))
        return children


def wait_for(condition):
    deadline = time.monotonic() + TIMEOUT
    while not condition():
        assert time.monotonic() < deadline, "it never came about"
        time.sleep(0.02)


@contextlib.contextmanager
def serve(workspace, *arguments, environment=None):
    variables = {"DISPLAY": None, **(environment or {})}
    with workspace.start([DRAWSCOPE, "open", *arguments], environment=variables) as process:
        line = read_line(process.stderr.fileno())
        port, token = re.search(r"http://127.0.0.1:(\d+)/(\w+)/", line).groups()
        yield Server(process, int(port), token)
