"""One frame of a real program: its file, the pause that capturing it causes, and opening it."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from statistics import median

from .. import drawscope, paths
from ..process import Command, Failure, attempt, run
from ..table import print_table, progress, size_text, time_text
from . import tools
from .target import Figure, Target, cell, ratio
from .tools import APITRACE, DRAWSCOPE, RENDERDOC

PROGRAM = ["glmark2-es2", "-b", "refract:duration=1000"]
FRAME = 300
# A tool begins its work in the swap before the frame, and may finish after it.
AFFECTED = range(FRAME - 1, FRAME + 2)
OPENINGS = 7


@dataclass(frozen=True)
class Recording:
    file: Path
    size: int
    frame_seconds: list[float]

    def usual_seconds(self) -> float:
        return median(self.frame_seconds[AFFECTED[0] - 21:AFFECTED[0] - 1])

    def captured_seconds(self) -> float:
        """A usual frame, plus all the extra time in the frames that capturing affects."""
        extra = sum(self.frame_seconds[frame - 1] - self.usual_seconds() for frame in AFFECTED)
        return self.usual_seconds() + extra


def frame_seconds(errors: str) -> list[float]:
    starts = [float(text) for text in re.findall(r"frame begins: (\S+)", errors)]
    if len(starts) <= AFFECTED[-1]:
        raise Failure(f"only {len(starts)} frames were timed")
    return [end - start for start, end in pairwise(starts)]


def record(tool: str, folder: Path) -> Recording:
    progress(f"Running glmark2 to frame {FRAME}: {tool}...")
    if tool == DRAWSCOPE:
        file = folder / f"drawscope{drawscope.EXTENSION}"
        command: Command = drawscope.capture_command(PROGRAM, FRAME, file, keep_running=True)
    elif tool == RENDERDOC:
        file = folder / "renderdoc.rdc"
        command = [*tools.RENDERDOC_DRIVER, "capture", str(FRAME), file, *PROGRAM]
    else:
        file = folder / "apitrace.trace"
        command = tools.apitrace_command(PROGRAM, file, "egl")

    clock = {**paths.preloading("frame_clock"), "BENCH_LAST_FRAME": str(AFFECTED[-1] + 3)}
    errors = run(command, clock).checked().errors
    seconds = frame_seconds(errors)
    if tool == DRAWSCOPE:
        drawscope.require_exact(file)
    return Recording(file, tools.file_size(file), seconds)


def opening_seconds(files: Mapping[str, Path | Failure]) -> dict[str, Figure]:
    """The tools take turns. apitrace replays every frame, so once is enough for it."""
    openers: dict[str, Callable[[Path], float]] = {
        DRAWSCOPE: tools.drawscope_image_seconds,
        RENDERDOC: tools.renderdoc_image_seconds,
        APITRACE: lambda trace: tools.apitrace_image_seconds(trace, FRAME),
    }
    seconds: dict[str, list[float]] = {tool: [] for tool in openers}
    failures: dict[str, Figure] = {}
    for tool in [DRAWSCOPE, RENDERDOC] * OPENINGS + [APITRACE]:
        file = files.get(tool)
        try:
            if isinstance(file, Failure):
                raise file
            if file and tool not in failures:
                seconds[tool].append(openers[tool](file))
        except Failure as failure:
            failures[tool] = failure
    return {tool: median(times) for tool, times in seconds.items() if times} | failures


def measure(folder: Path) -> list[Target]:
    compared = [DRAWSCOPE, RENDERDOC, APITRACE]
    recordings = {tool: attempt(lambda: record(tool, folder)) for tool in compared}

    def each(figure: Callable[[Recording], float]) -> dict[str, Figure]:
        return {
            tool: recording if isinstance(recording, Failure) else figure(recording)
            for tool, recording in recordings.items()
        }

    progress("Opening the captures...")
    files: dict[str, Path | Failure] = {
        tool: recording if isinstance(recording, Failure) else recording.file
        for tool, recording in recordings.items()
    }
    quantities = [
        ("file size", each(lambda recording: recording.size), size_text, 1),
        ("a frame's time before the capture", each(Recording.usual_seconds), time_text, None),
        ("the captured frame's time", each(Recording.captured_seconds), time_text, 1),
        ("open and first image", opening_seconds(files), time_text, 0.5),
    ]
    rows = [
        [what, *(cell(figures[tool], text) for tool in compared)]
        for what, figures, text, _ in quantities
    ]
    print_table(f"glmark2-es2 -b refract, frame {FRAME}", ["", *compared], rows)
    return [
        Target(f"glmark2: {what}, over RenderDoc's", ratio(of[DRAWSCOPE], of[RENDERDOC]), limit)
        for what, of, _, limit in quantities
        if limit is not None
    ]
