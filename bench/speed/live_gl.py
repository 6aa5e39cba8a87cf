"""What live control costs a GL program: counting its actions, previews, the HUD and counters."""

import json
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median, quantiles
from typing import IO, Any

from .. import paths
from ..process import Command, Failure, attempt, contents, run, started
from ..table import Cell, print_table, progress
from . import calls
from .target import Figure, Target, percent_text
from .tools import ALONE, DRAWSCOPE

GEARS = ["glxgears", "-geometry", "1280x720"]
ROUNDS = 9
SECONDS = 2.0
PATIENCE_SECONDS = 120
WATCHED = "previews, as with a page open"
# The commands that switch each on and off. Previews go on for 3 s after a request, and then stop.
WAYS: dict[str, tuple[list[str], list[str]]] = {
    WATCHED: (["preview", "-o", "FOLDER/preview.png"], []),
    "the HUD": (["hud", "on"], ["hud", "off"]),
    "two counts": (["counters", "VerticesIn,SamplesPassed"], ["counters", "none"]),
}


def ask(pid: int, *words: str | Path) -> Any:
    return json.loads(run([paths.DRAWSCOPE, "live", str(pid), *words, "--json"]).checked().output)


def wait_until(is_so: Callable[[], object]) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while isinstance(found := attempt(is_so), Failure) or not found:
        if time.monotonic() > deadline:
            raise Failure("the program did not get that far in time")
        time.sleep(0.25)


@contextmanager
def running(program: Command) -> Iterator[tuple[int, IO[bytes]]]:
    command: Command = [paths.DRAWSCOPE, "run", "--no-browser", "--", *program]
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        with started(command, output, errors, {"vblank_mode": "0"}) as tool:
            try:
                yield tool.pid, output
            finally:
                tool.terminate()
                tool.wait(PATIENCE_SECONDS)


def call_loop_output(tool: str) -> str:
    program: Command = [paths.NATIVE / "call_loop", "textures", str(calls.FRAMES)]
    if tool == ALONE:
        return run(program).checked().output
    with running(program) as (pid, output):
        wait_until(lambda: ask(pid, "status")["ended"])
        return contents(output)


def progress_of(pid: int) -> tuple[int, int]:
    """Frames, and nanoseconds of CPU time in all the program's threads."""
    process = ask(pid, "status")["processes"][0]
    threads = Path(f"/proc/{process['pid']}/task").glob("*/schedstat")
    return process["frame"], sum(int(path.read_text().split()[0]) for path in threads)


def time_a_frame(pid: int) -> float:
    frames, spent = progress_of(pid)
    time.sleep(SECONDS)
    later_frames, later_spent = progress_of(pid)
    return (later_spent - spent) / max(later_frames - frames, 1)


def additions(folder: Path) -> dict[str, list[float]]:
    """Each way is compared with the seconds just before it, in the one process."""
    added: dict[str, list[float]] = {way: [] for way in WAYS}
    with running(GEARS) as (pid, _):
        wait_until(lambda: progress_of(pid)[0] > 100 if ask(pid, "status")["processes"] else None)
        for way, (on, off) in WAYS.items():
            for _ in range(ROUNDS):
                plain = time_a_frame(pid)
                ask(pid, *(word.replace("FOLDER", str(folder)) for word in on))
                added[way].append(time_a_frame(pid) / plain - 1)
                if off:
                    ask(pid, *off)
                else:
                    time.sleep(SECONDS)
    return added


def measure(folder: Path) -> list[Target]:
    progress("Timing calls under `run`...")
    what = "5,000 empty draws a frame, which `run` counts"
    call = calls.compare(what, [ALONE, DRAWSCOPE], call_loop_output)

    progress("Timing previews, the HUD and counters...")
    added = attempt(lambda: additions(folder))
    if not isinstance(added, Failure):
        rows: list[list[Cell]] = []
        for way, shares in added.items():
            low, middle, high = map(percent_text, quantiles(shares, n=4))
            rows.append([way, middle, f"{low} to {high}"])
        title = f"CPU time of a frame of glxgears at 1280x720 under `run`; {ROUNDS} rounds"
        print_table(title, ["with", "added", "middle half of rounds"], rows)
    previews: Figure = added if isinstance(added, Failure) else median(added[WATCHED])
    return [
        Target("GL under `run`: cost of a call, over alone", call, 1.15),
        Target("GL under `run`: time that previews add", previews, 0.03, percent_text),
    ]
