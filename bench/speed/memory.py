"""Resident memory while a tool waits through a long run that creates and deletes objects."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from .. import paths
from ..process import Command, Failure, attempt
from ..table import Cell, print_table, progress, size_text
from .target import Figure, Target
from .tools import ALONE, DRAWSCOPE, GFXRECONSTRUCT, TOOLS, output_while_waiting

# By the first of these the driver's pools and caches have filled.
EARLY, LATE = 10_000, 100_000
# What counts as flat. A leak of one smallest heap block a frame would be nearly three times this.
FLAT_BYTES = 1e6
# The program's parent is then the benchmark itself.
WITHOUT_A_PROCESS = [ALONE, GFXRECONSTRUCT]


@dataclass(frozen=True)
class Resident:
    program: tuple[int, int]
    tool: tuple[int, int]

    def growth(self) -> int:
        return self.program[1] - self.program[0] + self.tool[1] - self.tool[0]


def resident(tool: str, output: str, frames: tuple[int, int]) -> Resident:
    reports = {
        int(frame): (int(own), 0 if tool in WITHOUT_A_PROCESS else int(parent))
        for frame, own, parent in re.findall(r"resident: (\d+) (\d+) (\d+)", output)
    }
    if frames[1] not in reports:
        raise Failure(f"the program did not reach frame {frames[1]:,}")
    early, late = (reports[frame] for frame in frames)
    return Resident(program=(early[0], late[0]), tool=(early[1], late[1]))


def row(tool: str, result: Resident | Failure) -> list[Cell]:
    if isinstance(result, Failure):
        return [tool, result]
    program, own = (" to ".join(map(size_text, pair)) for pair in (result.program, result.tool))
    return [tool, program, "" if tool in WITHOUT_A_PROCESS else own, size_text(result.growth())]


def growth_beyond(ours: Resident | Failure, alone: Resident | Failure) -> Figure:
    if isinstance(ours, Failure):
        return ours
    return alone if isinstance(alone, Failure) else ours.growth() - alone.growth()


def compare(
    api: str, frames: tuple[int, int], tools: list[str], output_under: Callable[[str], str]
) -> Figure:
    """Returns Drawscope's growth beyond the program's own."""
    early, late = frames
    results = {}
    for tool in tools:
        progress(f"Running {late:,} frames: {tool}...")
        results[tool] = attempt(lambda: resident(tool, output_under(tool), frames))
    print_table(
        f"{api}: resident memory from frame {early:,} to {late:,}; each makes and deletes objects",
        ["", "the program", "the tool's own process", "growth of both"],
        [row(tool, result) for tool, result in results.items()],
    )
    return growth_beyond(results[DRAWSCOPE], results[ALONE])


def measure(folder: Path) -> list[Target]:
    last = LATE + 10
    program: Command = [paths.NATIVE / "object_churn", str(last)]

    def output_under(tool: str) -> str:
        return output_while_waiting(tool, program, last, folder)

    growth = compare("OpenGL", (EARLY, LATE), TOOLS, output_under)
    return [Target("memory growth beyond the program's own", growth, FLAT_BYTES, size_text)]
