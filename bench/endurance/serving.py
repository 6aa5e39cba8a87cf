"""A Drawscope that runs beside the harness, and its HTTP API."""

import http.client
import json
import random
import re
import signal
import subprocess
import tempfile
import time
import urllib.parse
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from .. import paths
from ..process import Command, Environment, Failure, Result, contents, started, wait
from . import family
from .trial import PIXEL, require

Question = tuple[str, dict[str, str | int]]


class Unreachable(Failure):
    """The server has gone, or has hung up."""


class Refusal(Failure):
    def __init__(self, request: str, error: Any) -> None:
        super().__init__(f"{request}: {error['code']}: {error['message']}")
        self.code = error["code"]


@dataclass
class Tool:
    process: "subprocess.Popen[bytes]"
    output: IO[bytes]
    errors: IO[bytes]

    def result(self) -> Result:
        start = time.monotonic()
        status = wait(self.process, family.PATIENCE)
        seconds = time.monotonic() - start
        result = Result(status, contents(self.output), contents(self.errors), seconds)
        require(status is not None, f"it hangs: {result.ending()}")
        return result

    def stop(self) -> None:
        family.send(self.process.pid, signal.SIGTERM)
        self.result().checked()

    def address(self) -> re.Match[str]:
        def find() -> re.Match[str] | None:
            return re.search(r"http://(127\.0\.0\.1):(\d+)(/\w+/)\n", contents(self.errors))

        family.comes_about(lambda: find() or not family.status(self.process.pid).get("VmRSS"))
        if found := find():
            return found
        raise Unreachable(f"it does not serve: {contents(self.errors)}")

    def fetch(
        self, path: str, method: str = "GET", body: bytes | None = None, **words: Any
    ) -> bytes:
        host, port, token = self.address().groups()
        request = f"{path}?{urllib.parse.urlencode(words)}"
        try:
            connection = http.client.HTTPConnection(host, int(port), family.PATIENCE)
            with closing(connection):
                connection.request(method, f"{token}api/{request}", body)
                response = connection.getresponse()
                answer = response.read()
        except TimeoutError:
            raise Failure(f"{request} hangs") from None
        except (OSError, http.client.HTTPException) as error:
            raise Unreachable(f"{request}: {error}") from None
        if response.status != 200:
            raise Refusal(request, json.loads(answer)["error"])
        return answer

    def ask(self, path: str, method: str = "GET", body: bytes | None = None, **words: Any) -> Any:
        return json.loads(self.fetch(path, method, body, **words))

    def pose(self, capture: int, question: Question) -> None:
        name, words = question
        self.fetch(f"captures/{capture}/{name}", "GET", None, **words)

    def live(self, command: str, **words: Any) -> Any:
        return self.ask(f"live/{command}", "POST", None, **words)

    def await_frames(self, frame: int = 3) -> int:
        """Returns the id of the program's process, once it has reached that frame."""

        def presenters() -> list[int]:
            status = self.live("status")
            require(not status["ended"], f"the program has ended: {contents(self.errors)}")
            return [each["pid"] for each in status["processes"] if each["frame"] >= frame]

        require(family.comes_about(presenters), f"the program does not reach frame {frame}")
        return presenters()[0]

    def require_exact(self, capture: int) -> None:
        verdict = self.ask(f"captures/{capture}/verify")
        require(verdict["grade"] == "exact", f"capture {capture} is {verdict['grade']}")


@contextmanager
def running(
    words: Command, environment: Environment | None = None, drawscope: Path = paths.DRAWSCOPE
) -> Iterator[Tool]:
    """Its process group is ended on the way out, so look for strays inside the block."""
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        with started([drawscope, *words], output, errors, environment) as process:
            yield Tool(process, output, errors)


def quick_questions(chance: random.Random, draw: int) -> list[Question]:
    """One of each kind that the page asks as its user moves about."""
    event = chance.randint(1, draw)
    # The tool remembers answers, up to a limit. With few places, it soon has them all.
    pixel = f"{chance.randrange(0, 128, 32)},{chance.randrange(0, 128, 32)}"
    overlay = chance.choice(["wireframe", "highlight", "overdraw"])
    return [
        ("info", {}),
        ("events", {"binary": ""}),
        ("trace", {"from": event, "count": 50}),
        ("resources", {}),
        ("state", {"event": event}),
        ("image", {"event": draw, "binary": ""}),
        ("image", {"event": draw, "overlay": overlay, "output": "image.png"}),
        ("image", {"edit": f"skip@{draw}", "binary": ""}),
        ("mesh", {"event": draw}),
        ("history", {"pixel": pixel}),
        ("why", {"event": draw}),
        ("debug", {"event": draw, "pixel": PIXEL}),
    ]


def lengthy_questions() -> list[Question]:
    return [("verify", {}), ("profile", {}), ("messages", {}), ("diff", {"baseline": 1})]
