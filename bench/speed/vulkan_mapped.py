"""Whether a capture's time and size follow what the frame uses, or what the program has mapped."""

from pathlib import Path
from statistics import median

from .. import drawscope
from ..process import Failure, attempt
from ..table import Cell, print_table, progress, size_text, time_text
from . import tools, vulkan_tools
from .frame import AFFECTED, FRAME, Recording, frame_seconds
from .target import Figure, Target, cell, ratio, ratio_text
from .tools import DRAWSCOPE, GFXRECONSTRUCT, RENDERDOC

WAYS = {
    "range": "a descriptor's range",
    "allocation": "a small buffer",
    "vertices": "vertices and indices",
}
MEBIBYTES = {"1 MiB": 1, "1 GiB": 1024}
QUANTITIES = {"time": time_text, "file": size_text}
# The peers have no target, and can take most of a minute.
ROUNDS = {DRAWSCOPE: 7, RENDERDOC: 1, GFXRECONSTRUCT: 1}
DEADLINE = 60
LIMIT = 2


def record(tool: str, way: str, mebibytes: int, folder: Path) -> dict[str, float]:
    program = vulkan_tools.native("mapped_memory", way, mebibytes, AFFECTED[-1] + 3)
    try:
        file, result = vulkan_tools.capture(tool, program, FRAME, folder, DEADLINE)
        vulkan_tools.require_layer(tool, result.output)
        recording = Recording(file, tools.file_size(file), frame_seconds(result.errors))
        if tool == DRAWSCOPE:
            drawscope.require_exact(file)
        return {"time": recording.captured_seconds(), "file": recording.size}
    finally:
        # A file, whole or not, can hold the full gibibyte.
        for left in folder.iterdir():
            left.unlink()


def medians(tool: str, way: str, mebibytes: int, folder: Path) -> dict[str, Figure]:
    runs = attempt(lambda: [record(tool, way, mebibytes, folder) for _ in range(ROUNDS[tool])])
    if isinstance(runs, Failure):
        return dict.fromkeys(QUANTITIES, runs)
    return {what: median(each[what] for each in runs) for what in QUANTITIES}


def measure(folder: Path) -> list[Target]:
    rows: list[list[Cell]] = []
    targets = []
    for way, used_as in WAYS.items():
        for tool in ROUNDS:
            progress(f"Capturing mapped memory, used as {used_as}: {tool}...")
            small, large = (medians(tool, way, size, folder) for size in MEBIBYTES.values())
            row: list[Cell] = [used_as, tool]
            for what, text in QUANTITIES.items():
                growth = ratio(large[what], small[what])
                row += [cell(small[what], text), cell(large[what], text), cell(growth, ratio_text)]
                if tool == DRAWSCOPE:
                    name = f"Vulkan: {what}, 1 GiB mapped over 1 MiB, {used_as}"
                    targets.append(Target(name, growth, LIMIT))
            rows.append(row)
    headings = [f"{what}, {column}" for what in QUANTITIES for column in [*MEBIBYTES, "ratio"]]
    title = f"{vulkan_tools.API}: capturing frame {FRAME}, which uses 64 KiB of what is mapped"
    print_table(title, ["used as", "", *headings], rows)
    return targets
