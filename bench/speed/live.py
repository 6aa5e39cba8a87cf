"""What a program loses under `run`: of its frame rate while a page watches, and on each call."""

import json
import math
import re
import tempfile
import time
import urllib.request
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from typing import IO, TypeVar

from .. import paths
from ..process import Command, Environment, Failure, attempt, contents, run, started
from ..table import Cell, print_table, progress
from . import calls
from .target import Figure, Target, percent_text
from .tools import ALONE, DRAWSCOPE

Value = TypeVar("Value")

PROGRAMS: dict[str, Command] = {
    "glxgears": ["glxgears", "-geometry", "1280x720"],
    "vkcube": ["vkcube", "--width", "1280", "--height", "720", "--present_mode", "0"],
}
WATCHED = "a page"
# The flags of `run`.
WAYS: dict[str, list[str] | None] = {
    ALONE: None,
    WATCHED: [],
    "a page, the HUD and two counters": ["--hud", "--counters", "VerticesIn,SamplesPassed"],
}
ROUNDS = 15
WARM_FRAMES = 10
# The page's own pace. The first polls of a run are not timed.
POLL_SECONDS = 0.25
WARM_POLLS, TIMED_POLLS = 1, 5
DEADLINE = 60
DIRECTLY = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def wait_for(what: str, look: Callable[[], Value | None]) -> Value:
    deadline = time.monotonic() + DEADLINE
    while not (found := look()):
        if time.monotonic() > deadline:
            raise Failure(f"{what} did not come in {DEADLINE} s")
        time.sleep(0.02)
    return found


class Page:
    """Asks what the live view asks, as often."""

    def __init__(self, output: IO[bytes]) -> None:
        found = wait_for("the address", lambda: re.search(r"(http://\S+)\n", contents(output)))
        self.address = found[1]
        self.polls = self.frame = self.serial = 0

    def ask(self, question: str) -> bytes:
        try:
            with DIRECTLY.open(f"{self.address}api/live/{question}", timeout=DEADLINE) as response:
                return bytes(response.read())
        except OSError as error:
            raise Failure(f"{question}: {error}") from error

    def poll(self) -> None:
        if self.polls % 2 == 0:
            self.ask("status")
        self.polls += 1
        self.frame = json.loads(self.ask(f"frames?since={self.frame}&limit=600"))["frame"]
        if serial := re.search(rb'"serial": ?(\d+)', self.ask(f"preview?since={self.serial}")):
            self.serial = int(serial[1])


@contextmanager
def running(
    program: Command, flags: list[str] | None, environment: Environment | None = None
) -> Iterator[IO[bytes]]:
    """Gives its output and errors, with the tool's. With no `flags` it runs alone."""
    tool: Command = [] if flags is None else [paths.DRAWSCOPE, "run", "--no-browser", *flags, "--"]
    with tempfile.TemporaryFile() as output:
        with started([*tool, *program], output, output, environment):
            yield output


def frame_starts(output: IO[bytes]) -> list[float]:
    return [float(text) for text in re.findall(r"frame begins: (\S+)\n", contents(output))]


def frame_rate(program: Command, flags: list[str] | None) -> float:
    environment = {"vblank_mode": "0", **paths.preloading("frame_clock")}
    with running(program, flags, environment) as output:
        wait_for(f"frame {WARM_FRAMES}", lambda: len(frame_starts(output)) > WARM_FRAMES)
        page = None if flags is None else Page(output)
        polled_at = []
        for _ in range(WARM_POLLS + TIMED_POLLS):
            polled_at.append(time.monotonic())
            if page:
                page.poll()
            time.sleep(max(0, polled_at[-1] + POLL_SECONDS - time.monotonic()))
        timed = [start for start in frame_starts(output) if start >= polled_at[WARM_POLLS]]
    if len(timed) < 2 or (page and not page.serial):
        raise Failure("the program gave no frames, or the page no preview")
    return (len(timed) - 1) / (timed[-1] - timed[0])


def frame_rates(program: Command) -> dict[str, list[float]]:
    """Each run is a new process, since two of them differ by more than one does over time. The
    order is reversed in every other round, so that a drift favours no way."""
    rates: dict[str, list[float]] = {way: [] for way in WAYS}
    for number in range(ROUNDS):
        for way in list(WAYS)[:: -1 if number % 2 else 1]:
            rates[way].append(frame_rate(program, WAYS[way]))
    return rates


def interval_of_median(values: list[float]) -> str:
    """At 95%, by ranks, whatever the noise's distribution."""
    outside = max(0, int((len(values) - 1.96 * math.sqrt(len(values))) / 2))
    ranked = sorted(values)
    return f"{percent_text(ranked[outside])} to {percent_text(ranked[-1 - outside])}"


def loss_to_page(name: str) -> Figure:
    progress(f"Running {name} alone and watched...")
    rates = attempt(lambda: frame_rates(PROGRAMS[name]))
    if isinstance(rates, Failure):
        return rates
    losses = {way: [1 - a / b for a, b in zip(rates[way], rates[ALONE])] for way in WAYS}
    rows: list[list[Cell]] = []
    for way, lost in losses.items():
        figures = [] if way == ALONE else [percent_text(median(lost)), interval_of_median(lost)]
        rows.append([way, f"{median(rates[way]):.1f}", *figures])
    title = f"{name} at 1280x720; median of {ROUNDS} rounds"
    print_table(title, ["", "frames a second", "lost", "95% interval"], rows)
    return median(losses[WATCHED])


def call_loop_output(tool: str) -> str:
    program: Command = [paths.NATIVE / "call_loop", "textures", str(calls.FRAMES)]
    if tool == ALONE:
        return run(program).checked().output
    with running(program, []) as output:
        wait_for("the program's end", lambda: "The page stays" in contents(output))
        return contents(output)


def measure(_folder: Path) -> list[Target]:
    targets = [
        Target(f"{name}: frame rate lost to a page", loss_to_page(name), 0.03, percent_text)
        for name in PROGRAMS
    ]
    progress("Timing calls under `run`...")
    what = "5,000 empty draws a frame, which `run` counts"
    call = calls.compare(what, [ALONE, DRAWSCOPE], call_loop_output)
    return [*targets, Target("GL under `run`: cost of a call, over alone", call, 1.15)]
