"""The page in Chromium: a frame of 1,000,000 calls, and scrubbing."""

import json
import shutil
from functools import partial
from pathlib import Path

from .. import paths
from ..conformance.program_list import Program
from ..conformance.programs import capture_program
from ..process import Failure, attempt, run
from ..table import print_table, progress, time_text
from .debugger import comparison, record
from .frame import opening_seconds
from .profile import GODOT, GODOT_FRAME
from .target import Figure, Target, cell, ratio
from .tools import RENDERDOC

DRIVER = paths.SOURCE.parent / "web/bench/page.mjs"
# Three calls each time round, of which one is a draw.
MILLION = Program("million", "", f"'{paths.NATIVE / 'call_loop'}' textures 3 333333")
# A frame of the browser's that comes half as late again is one that was dropped.
SMOOTH = 1.5
JUMP_SECONDS = 0.1
# The request that is under way when the hand stops, the one for where it stopped, and painting.
REPLAYS_OF_LAG = 3

Figures = dict[str, float] | Failure


def drive(task: str, capture: Path) -> dict[str, float]:
    browser = shutil.which("chromium") or "chromium"
    result = run(["node", DRIVER, task, browser, paths.DRAWSCOPE, capture]).checked()
    return {name: float(value) for name, value in json.loads(result.output).items()}


def pick(figures: Figures, name: str) -> Figure:
    return figures if isinstance(figures, Failure) else figures[name]


def measure_million(folder: Path) -> list[Target]:
    files = attempt(lambda: record(MILLION, 2, folder))
    progress("Opening and scrolling 1,000,000 calls...")
    figures: Figures
    theirs: Path | Failure
    if isinstance(files, Failure):
        figures = theirs = files
    else:
        figures, theirs = attempt(partial(drive, "scroll", files[0])), files[1]
    peer = opening_seconds({RENDERDOC: theirs})[RENDERDOC]
    still = pick(figures, "still")
    rows = [
        comparison("start to events and image, against RenderDoc", pick(figures, "open"), peer),
        comparison("a frame as events scroll, against none", pick(figures, "events"), still),
        comparison("a frame as calls scroll, against none", pick(figures, "calls"), still),
        ["a jump in the trace, until it shows calls", cell(pick(figures, "jump"), time_text)],
    ]
    print_table("The page on 1,000,000 calls", ["", "the page", "against", "ratio"], rows)
    return [
        Target("1,000,000 calls: opening, over RenderDoc's", ratio(pick(figures, "open"), peer), 1),
        *(
            Target(f"scrolling its {name}, over still", ratio(pick(figures, name), still), SMOOTH)
            for name in ["events", "calls"]
        ),
        Target("a jump in its trace", pick(figures, "jump"), JUMP_SECONDS, time_text),
    ]


def measure_scrub(folder: Path) -> Target:
    def scrub() -> dict[str, float]:
        capture = folder / "godot.dscap"
        capture_program(GODOT, GODOT_FRAME, capture)
        return drive("scrub", capture)

    progress("Scrubbing a Godot scene...")
    figures = attempt(scrub)
    counts = [cell(pick(figures, name), "{:.0f}".format) for name in ["moves", "requests"]]
    times = [cell(pick(figures, name), time_text) for name in ["replay", "lag"]]
    headings = ["moves", "images asked for", "one image", "from the last move to its image"]
    print_table("A drag back through a Godot scene", headings, [[*counts, *times]])
    lag = ratio(pick(figures, "lag"), pick(figures, "replay"))
    return Target("the image's lag behind the hand, over one image", lag, REPLAYS_OF_LAG)


def measure(folder: Path) -> list[Target]:
    return [*measure_million(folder), measure_scrub(folder)]
