"""How a Vulkan program is run under each tool."""

import os
import re
from pathlib import Path

from .. import drawscope, paths
from ..process import Command, Failure, Result, run
from . import tools
from .tools import ALONE, DRAWSCOPE, GFXRECONSTRUCT, RENDERDOC

TOOLS = [ALONE, DRAWSCOPE, RENDERDOC, GFXRECONSTRUCT]
LAYERS = {
    DRAWSCOPE: "libdrawscope-layer",
    RENDERDOC: "librenderdoc",
    GFXRECONSTRUCT: "libVkLayer_gfxreconstruct",
}
EXTENSIONS = {DRAWSCOPE: drawscope.EXTENSION, RENDERDOC: ".rdc", GFXRECONSTRUCT: ".gfxr"}
NEVER = 100_000_000

# With no display our programs draw offscreen, and a wait for a fence ends each frame.
OFFSCREEN = not os.environ.get("DISPLAY")
API = "Vulkan, offscreen" if OFFSCREEN else "Vulkan"


def native(name: str, *arguments: str | int) -> Command:
    offscreen = ["--offscreen"] if OFFSCREEN else []
    return [paths.NATIVE / f"vulkan_{name}", *map(str, arguments), *offscreen]


def capture_command(tool: str, program: Command, frame: int, file: Path) -> Command:
    """The program runs on to its own end."""
    if tool == DRAWSCOPE:
        options = ["--frame-end", "wait"] if OFFSCREEN else []
        return drawscope.capture_command(program, frame, file, keep_running=True, options=options)
    if tool == RENDERDOC:
        return [*tools.RENDERDOC_DRIVER, "capture", str(frame), file, *program]
    return [
        "env",
        "VK_INSTANCE_LAYERS=VK_LAYER_LUNARG_gfxreconstruct",
        f"GFXRECON_CAPTURE_FRAMES={frame}",
        f"GFXRECON_CAPTURE_FILE={file}",
        "GFXRECON_CAPTURE_FILE_TIMESTAMP=false",
        *program,
    ]


def capture(
    tool: str, program: Command, frame: int, folder: Path, deadline: float = 600
) -> tuple[Path, Result]:
    if OFFSCREEN and tool != DRAWSCOPE:
        raise Failure(f"{tool} counts only presents, and there is no display")
    file = folder / f"{tool.lower()}{EXTENSIONS[tool]}"
    file.unlink(missing_ok=True)
    result = run(capture_command(tool, program, frame, file), deadline=deadline).checked()
    # GFXReconstruct adds the frame's number to the name.
    for numbered in folder.glob(f"{file.stem}_frame*{file.suffix}"):
        numbered.rename(file)
    return file, result


def require_layer(tool: str, output: str) -> None:
    """Our programs print the library that their submits go to first."""
    found = re.search(r"submits go to: (.+)", output)
    if not found:
        raise Failure(f"the program opened no device under {tool}")
    library = Path(found[1]).name
    if tool != next((name for name, layer in LAYERS.items() if layer in library), ALONE):
        raise Failure(f"{tool}: submits went to {library}")


def output_while_waiting(tool: str, program: Command, folder: Path) -> str:
    """Runs one of our programs to its end, while the tool waits for a frame that never comes."""
    command = program
    if tool == RENDERDOC:
        command = tools.renderdoc_waiting_command(program)
    elif tool != ALONE:
        command = capture_command(tool, program, NEVER, folder / "never")
    result = run(command, deadline=1200)
    if tool != DRAWSCOPE:
        result.checked()
    elif not re.search(r"exited with status 0 after [1-9][\d,]* frames", result.errors):
        raise Failure(result.ending())
    require_layer(tool, result.output)
    return result.output
