"""The CPU time and the memory that a command takes, with the processes that it starts."""

import os
import re
import resource
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from ..process import Command, Result, contents, started, wait

INTERVAL = 0.005
# An answer that is longer is not read.
OUTPUT_LIMIT = 16 << 20


@dataclass(frozen=True)
class Cost:
    seconds: float
    memory: float


def note_peaks(process: int, peaks: dict[int, int]) -> None:
    """The kernel keeps each one's peak, so only what it gains in its last moment is missed."""
    folder = Path(f"/proc/{process}")
    with suppress(OSError):
        for size in re.findall(r"VmHWM:\s*(\d+) kB", (folder / "status").read_text()):
            peaks[process] = 1024 * int(size)
        for thread in os.listdir(folder / "task"):
            for child in (folder / "task" / thread / "children").read_text().split():
                note_peaks(int(child), peaks)


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run(command: Command, deadline: float = 600) -> tuple[Result, float, list[int]]:
    """Also gives the CPU seconds of all, and the peak of each, the command's own first."""
    peaks: dict[int, int] = {}
    before, start = children_seconds(), time.monotonic()
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        with started(command, output, errors) as process:
            while (status := wait(process, INTERVAL)) is None:
                note_peaks(process.pid, peaks)
                if time.monotonic() - start > deadline:
                    break
        text = contents(output) if os.fstat(output.fileno()).st_size <= OUTPUT_LIMIT else ""
        result = Result(status, text, contents(errors), time.monotonic() - start)
    return result, children_seconds() - before, list(peaks.values()) or [0]
