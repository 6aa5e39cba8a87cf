"""One capture kept open, through `drawscope batch`."""

import json
import os
import shlex
import signal
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from . import paths
from .process import Failure


class Batch:
    """Its replay has a watchdog of its own, so an answer always comes."""

    def __init__(self, process: "subprocess.Popen[str]") -> None:
        self.process = process

    def exchange(self, *words: str | int | Path) -> tuple[Any, float]:
        """The answer, which may be an error, and the seconds until all of it had come."""
        assert self.process.stdin and self.process.stdout
        start = time.monotonic()
        with suppress(BrokenPipeError):
            os.write(self.process.stdin.fileno(), f"{shlex.join(map(str, words))}\n".encode())
        line = self.process.stdout.readline()
        seconds = time.monotonic() - start
        if not line:
            raise Failure(f"batch ended with status {self.process.wait()}")
        return json.loads(line), seconds

    def reply(self, *words: str | int | Path) -> Any:
        return self.exchange(*words)[0]

    def timed(self, *words: str | int | Path) -> tuple[Any, float]:
        answer, seconds = self.exchange(*words)
        if "error" in answer:
            raise Failure(f"{words[0]}: {answer['error']['message']}")
        return answer, seconds

    def ask(self, *words: str | int | Path) -> Any:
        return self.timed(*words)[0]

    def seconds(self, *words: str | int | Path) -> float:
        return self.timed(*words)[1]

    def draws(self) -> list[int]:
        return [event["id"] for event in self.ask("events")["events"] if event["kind"] == "draw"]


@contextmanager
def opened(capture: Path) -> Iterator[Batch]:
    with subprocess.Popen(
        [paths.DRAWSCOPE, "batch", capture],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as process:
        try:
            yield Batch(process)
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
