"""Resident memory while a tool waits through a long run that makes and destroys Vulkan objects."""

from pathlib import Path

from ..table import size_text
from . import memory
from .target import Target
from .vulkan_tools import API, TOOLS, native, output_while_waiting

FRAMES = EARLY, LATE = 1_000, 20_000
# What counts as flat. A leak of one smallest heap block a frame would be twice this.
FLAT_BYTES = 3e5


def measure(folder: Path) -> list[Target]:
    program = native("object_churn", LATE)
    growth = memory.compare(
        API, FRAMES, TOOLS, lambda tool: output_while_waiting(tool, program, folder)
    )
    return [Target("Vulkan: memory growth beyond the program's own", growth, FLAT_BYTES, size_text)]
