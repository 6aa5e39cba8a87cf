"""One frame of vkcube: its file, and opening it."""

from pathlib import Path

from .. import drawscope
from ..process import Failure, attempt
from ..table import print_table, progress, size_text, time_text
from . import tools, vulkan_tools
from .frame import AFFECTED, FRAME, opening_seconds
from .target import Figure, Target, cell, ratio, ratio_text
from .tools import DRAWSCOPE, RENDERDOC

PROGRAM = ["vkcube", "--c", str(AFFECTED[-1] + 3)]
COMPARED = [DRAWSCOPE, RENDERDOC]


def record(tool: str, folder: Path) -> Path:
    progress(f"Running vkcube to frame {FRAME}: {tool}...")
    file, _ = vulkan_tools.capture(tool, PROGRAM, FRAME, folder)
    if tool == DRAWSCOPE:
        drawscope.require_exact(file)
    return file


def measure(folder: Path) -> list[Target]:
    files = {tool: attempt(lambda: record(tool, folder)) for tool in COMPARED}
    sizes: dict[str, Figure] = {
        tool: file if isinstance(file, Failure) else tools.file_size(file)
        for tool, file in files.items()
    }
    opening = opening_seconds(files)
    failure = opening[RENDERDOC]
    if isinstance(failure, Failure) and not isinstance(files[RENDERDOC], Failure):
        opening[RENDERDOC] = Failure(f"RenderDoc's replay gave no image: {failure}")
    quantities = [
        ("file size", sizes, size_text),
        ("open and first image", opening, time_text),
    ]
    rows = [
        [
            what,
            *(cell(of[tool], text) for tool in COMPARED),
            cell(ratio(of[DRAWSCOPE], of[RENDERDOC]), ratio_text),
        ]
        for what, of, text in quantities
    ]
    print_table(f"vkcube, frame {FRAME}", ["", *COMPARED, "over RenderDoc"], rows)
    return []
