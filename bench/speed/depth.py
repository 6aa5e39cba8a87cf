"""Whether a late frame costs more to store and to open than an early one."""

from pathlib import Path
from statistics import median

from .. import drawscope, paths
from ..process import Command, Failure, attempt, run
from ..table import Cell, print_table, progress, size_text, time_text
from . import tools
from .target import Figure, Target, cell, ratio, ratio_text
from .tools import APITRACE, DRAWSCOPE

FRAMES = EARLY, LATE = 10, 10_000
# What counts as the same: larger names take a few more bytes, and timings are noisy.
SAME_SIZE, SAME_TIME = 1.05, 1.2

# For each of FRAMES, the file's size and the seconds to an image.
Costs = tuple[list[float], list[float]]


def program(frame: int) -> Command:
    return [paths.NATIVE / "object_churn", str(frame)]


def drawscope_costs(folder: Path) -> Costs:
    captures = [folder / f"frame-{frame}{drawscope.EXTENSION}" for frame in FRAMES]
    for frame, capture in zip(FRAMES, captures):
        run(drawscope.capture_command(program(frame), frame, capture)).checked()
        drawscope.require_exact(capture)
    rounds = [[tools.drawscope_image_seconds(capture) for capture in captures] for _ in range(15)]
    return list(map(tools.file_size, captures)), list(map(median, zip(*rounds)))


def apitrace_costs(folder: Path) -> Costs:
    traces = [folder / f"frame-{frame}.trace" for frame in FRAMES]
    for frame, trace in zip(FRAMES, traces):
        run(tools.apitrace_command(program(frame), trace)).checked()
    rounds = [list(map(tools.apitrace_image_seconds, traces, FRAMES)) for _ in range(3)]
    return list(map(tools.file_size, traces)), list(map(median, zip(*rounds)))


def measure(folder: Path) -> list[Target]:
    progress(f"Capturing frames {EARLY} and {LATE:,}...")
    quantities = [("file size", size_text, SAME_SIZE), ("open and image", time_text, SAME_TIME)]
    rows: list[list[Cell]] = []
    targets = []
    for tool, costs_of in [(DRAWSCOPE, drawscope_costs), (APITRACE, apitrace_costs)]:
        costs = attempt(lambda: costs_of(folder))
        for index, (what, text, limit) in enumerate(quantities):
            pair: list[Figure] = [costs] * 2 if isinstance(costs, Failure) else [*costs[index]]
            growth = ratio(pair[1], pair[0])
            rows.append([tool, what, *(cell(one, text) for one in pair), cell(growth, ratio_text)])
            if tool == DRAWSCOPE:
                targets.append(Target(f"{what}, frame {LATE:,} over frame {EARLY}", growth, limit))
    headings = ["", "", f"frame {EARLY}", f"frame {LATE:,}", "late over early"]
    print_table("An early frame and a late one", headings, rows)
    return targets
