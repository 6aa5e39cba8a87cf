"""What a program loses of its frame rate while a page watches it."""

import json
import re
import tempfile
import threading
import time
import urllib.error
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from typing import IO

from .. import paths
from ..process import Command, Failure, attempt, contents, started
from ..table import Cell, print_table, progress
from .target import Figure, Target, percent_text

ROUNDS = 5
POLL_SECONDS = 0.25
DEADLINE = 60
# glxgears reports its rate every 5 s. vkcube does not, so it is timed for two lengths of run.
GEARS: Command = ["glxgears", "-geometry", "1280x720"]
CUBE: Command = ["vkcube", "--width", "1280", "--height", "720", "--present_mode", "0", "--c"]
CUBE_FRAMES = (100, 1100)
DIRECTLY = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def await_match(stream: IO[bytes], pattern: str) -> str:
    deadline = time.monotonic() + DEADLINE
    while not (found := re.search(pattern, contents(stream), re.DOTALL)):
        if time.monotonic() > deadline:
            raise Failure(f"nothing like '{pattern}' came in {DEADLINE} s")
        time.sleep(0.01)
    return found[1]


def poll(address: str, stop: threading.Event) -> None:
    frame = 0
    while not stop.wait(POLL_SECONDS):
        for question in ["status", "preview", f"frames?since={frame}"]:
            try:
                with DIRECTLY.open(f"{address}api/live/{question}", timeout=DEADLINE) as response:
                    body = response.read()
            except urllib.error.HTTPError:
                break  # The program has no context yet.
        else:
            frame = json.loads(body)["frame"]


@contextmanager
def running(program: Command, is_watched: bool) -> Iterator[IO[bytes]]:
    """Gives the program's output, which ends in "done" once it has ended well."""
    command: Command = ["sh", "-c", '"$@" && echo done', "sh", *program]
    if is_watched:
        command = [paths.DRAWSCOPE, "run", "--no-browser", "--", *command]
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        with started(command, output, errors, {"vblank_mode": "0"}):
            if not is_watched:
                yield output
                return
            stop = threading.Event()
            address = await_match(errors, r"(http://\S+)\n")
            page = threading.Thread(target=poll, args=(address, stop))
            page.start()
            try:
                yield output
            finally:
                stop.set()
                page.join()


def gears_rate(is_watched: bool) -> float:
    with running(GEARS, is_watched) as output:
        # The first report includes the start.
        return float(await_match(output, r"FPS.*= +(\S+) FPS"))


def cube_rate(is_watched: bool) -> float:
    def seconds(frames: int) -> float:
        start = time.monotonic()
        with running([*CUBE, str(frames)], is_watched) as output:
            await_match(output, "(done)")
            return time.monotonic() - start

    few, many = CUBE_FRAMES
    return (many - few) / (seconds(many) - seconds(few))


def measure(_folder: Path) -> list[Target]:
    rows: list[list[Cell]] = []
    targets = []
    for name, rate in {"glxgears": gears_rate, "vkcube": cube_rate}.items():
        progress(f"Running {name} alone and watched...")
        pairs = attempt(lambda: [(rate(False), rate(True)) for _ in range(ROUNDS)])
        lost: Figure
        if isinstance(pairs, Failure):
            lost = pairs
            rows.append([name, pairs])
        else:
            lost = median(1 - watched / alone for alone, watched in pairs)
            rates = [f"{median(each):.1f}" for each in zip(*pairs)]
            rows.append([name, *rates, percent_text(lost)])
        targets.append(Target(f"{name}: frame rate lost to a page", lost, 0.03, percent_text))
    print_table(
        f"Frames a second at 1280x720, with status, frames and preview polled; {ROUNDS} rounds",
        ["", "alone", "watched", "lost"],
        rows,
    )
    return targets
