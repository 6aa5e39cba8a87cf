"""Whether a Direct3D capture's cost follows what the frame changes, or what the program holds."""

import re
from pathlib import Path
from statistics import median

from .. import drawscope
from ..process import Failure, attempt, run
from ..table import print_table, progress, size_text, time_text
from .d3d_tools import API, native, own_wine
from .target import Target, cell, percent_text, ratio

FIRST, LAST = 3, 6
RINGS = [1, 16]
TEXTURES = 512
MEBIBYTE = 1 << 20


def record(mode: str, mebibytes: int, folder: Path) -> dict[int, tuple[float, int]]:
    """Each frame's CPU seconds, and the peak of memory by its end."""
    file = folder / f"{mode}{drawscope.EXTENSION}"
    options = ["--frames", str(LAST - FIRST + 1)]
    program = native("holdings", mode, mebibytes, LAST)
    result = run(drawscope.capture_command(program, FIRST, file, True, options))
    rows = re.findall(r"frame (\d+): (\S+) (\d+)", result.output)
    if result.status or len(rows) != LAST:
        raise Failure(result.ending())
    drawscope.require_exact(file)
    return {int(frame): (float(seconds), int(peak)) for frame, seconds, peak in rows}


def ring_seconds(mebibytes: int, folder: Path) -> float:
    """Of the frames that come well after the ring was saved."""
    frames = record("ring", mebibytes, folder)
    return median(frames[frame][0] for frame in range(FIRST + 1, LAST + 1))


def memory_growth(folder: Path) -> float:
    """The frame before the capture ends with a wait, and the device is saved at that call."""
    frames = record("textures", TEXTURES, folder)
    return frames[LAST][1] - frames[FIRST - 2][1]


def measure(folder: Path) -> list[Target]:
    progress("Capturing Direct3D programs that hold much...")
    with own_wine():
        small, large = (attempt(lambda: ring_seconds(size, folder)) for size in RINGS)
        growth = attempt(lambda: memory_growth(folder))
    print_table(
        f"{API}: during a capture",
        ["what", "cost"],
        [
            [f"a frame of 10,000 maps of a ring of {RINGS[0]} MiB", cell(small, time_text)],
            [f"a frame of 10,000 maps of a ring of {RINGS[1]} MiB", cell(large, time_text)],
            [f"more memory, to save {TEXTURES} MiB of textures", cell(growth, size_text)],
        ],
    )
    return [
        Target(f"{API}: captured maps, ring of 16 MiB over 1 MiB", ratio(large, small), 2),
        Target(
            f"{API}: memory to save textures, of their size",
            ratio(growth, TEXTURES * MEBIBYTE), 0.15, percent_text,
        ),
    ]
