"""Resident memory while a tool waits through a long run that creates and deletes objects."""

import re
from dataclasses import dataclass
from pathlib import Path

from .. import paths
from ..process import Command, Failure, attempt
from ..table import Cell, print_table, progress, size_text
from .target import Figure, Target
from .tools import ALONE, DRAWSCOPE, TOOLS, output_while_waiting

# By the first of these the driver's pools and caches have filled.
EARLY, LATE = 10_000, 100_000
# What counts as flat. A leak of one smallest heap block a frame would be nearly three times this.
FLAT_BYTES = 1e6


@dataclass(frozen=True)
class Resident:
    program: tuple[int, int]
    tool: tuple[int, int]

    def growth(self) -> int:
        return self.program[1] - self.program[0] + self.tool[1] - self.tool[0]


def resident(tool: str, folder: Path) -> Resident:
    progress(f"Running {LATE:,} frames: {tool}...")
    last_frame = LATE + 10
    program: Command = [paths.NATIVE / "object_churn", str(last_frame)]
    output = output_while_waiting(tool, program, last_frame, folder)
    reports = {
        int(frame): (int(own), 0 if tool == ALONE else int(parent))
        for frame, own, parent in re.findall(r"resident: (\d+) (\d+) (\d+)", output)
    }
    if LATE not in reports:
        raise Failure(f"the program did not reach frame {LATE:,}")
    early, late = reports[EARLY], reports[LATE]
    return Resident(program=(early[0], late[0]), tool=(early[1], late[1]))


def row(tool: str, result: Resident | Failure) -> list[Cell]:
    if isinstance(result, Failure):
        return [tool, result]
    program, own = (" to ".join(map(size_text, pair)) for pair in (result.program, result.tool))
    return [tool, program, "" if tool == ALONE else own, size_text(result.growth())]


def growth_beyond(ours: Resident | Failure, alone: Resident | Failure) -> Figure:
    if isinstance(ours, Failure):
        return ours
    return alone if isinstance(alone, Failure) else ours.growth() - alone.growth()


def measure(folder: Path) -> list[Target]:
    results = {tool: attempt(lambda: resident(tool, folder)) for tool in TOOLS}
    print_table(
        f"Resident memory from frame {EARLY:,} to {LATE:,}; each creates and deletes objects",
        ["", "the program", "the tool's own process", "growth of both"],
        [row(tool, result) for tool, result in results.items()],
    )
    growth = growth_beyond(results[DRAWSCOPE], results[ALONE])
    return [Target("memory growth beyond the program's own", growth, FLAT_BYTES, size_text)]
