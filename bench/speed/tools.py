"""How a program is started under each tool, and how each tool is asked for an image."""

import re
import sys
from pathlib import Path

from .. import drawscope, paths
from ..process import Command, Failure, run

ALONE = "alone"
DRAWSCOPE = "Drawscope"
RENDERDOC = "RenderDoc"
APITRACE = "apitrace"
GFXRECONSTRUCT = "GFXReconstruct"
TOOLS = [ALONE, DRAWSCOPE, RENDERDOC, APITRACE]

RENDERDOC_DRIVER: Command = [sys.executable, paths.SOURCE / "speed/renderdoc_driver.py"]


def apitrace_command(program: Command, trace: Path, api: str = "gl") -> Command:
    return ["apitrace", "trace", "--api", api, "-o", trace, *program]


def renderdoc_waiting_command(program: Command) -> Command:
    return ["renderdoccmd", "capture", "--wait-for-exit", *program]


def output_while_waiting(tool: str, program: Command, last_frame: int, folder: Path) -> str:
    """Runs a program to its end under a tool. Drawscope captures the last frame, to prove that it
    was hooked all along. apitrace cannot wait: it records everything."""
    capture = folder / "capture"
    commands: dict[str, Command] = {
        ALONE: program,
        DRAWSCOPE: drawscope.capture_command(program, last_frame, capture, keep_running=True),
        RENDERDOC: renderdoc_waiting_command(program),
        APITRACE: apitrace_command(program, capture),
    }
    try:
        return run(commands[tool], deadline=1200).checked().output
    finally:
        capture.unlink(missing_ok=True)


def file_size(path: Path) -> int:
    if not path.exists():
        raise Failure(f"{path.name} was not written")
    return path.stat().st_size


def drawscope_image_seconds(capture: Path) -> float:
    image = capture.with_suffix(".png")
    return run([paths.DRAWSCOPE, "image", capture, "-o", image]).checked().seconds


def renderdoc_image_seconds(capture: Path) -> float:
    """By the driver script's own clock, so that RenderDoc is not charged for Python's start."""
    image = capture.with_suffix(".png")
    return float(run([*RENDERDOC_DRIVER, "image", capture, image]).checked().output.split()[-1])


def apitrace_image_seconds(trace: Path, frame: int) -> float:
    """Finding the frame's swap in the trace is not counted."""
    listing = run(["apitrace", "dump", "--grep=SwapBuffers$", trace]).checked().output
    swaps = re.findall(r"^(\d+) \w+SwapBuffers\(", listing, re.MULTILINE)
    if len(swaps) < frame:
        raise Failure(f"the trace has only {len(swaps)} frames")
    prefix = trace.with_name(f"{trace.stem}-call-")
    result = run(["apitrace", "dump-images", f"--calls={swaps[frame - 1]}", "-o", prefix, trace])
    result.checked()
    if not list(trace.parent.glob(f"{prefix.name}*.png")):
        raise Failure(f"apitrace wrote no image: {result.ending()}")
    return result.seconds
