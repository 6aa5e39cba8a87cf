"""The scenes of native/loads, each bound by one thing, and their captures."""

from contextlib import nullcontext
from pathlib import Path

from .. import drawscope, paths
from ..process import Command, run
from . import d3d_tools, vulkan_tools
from .tools import DRAWSCOPE

OPENGL = "OpenGL"
VULKAN = "Vulkan"
DIRECT3D = d3d_tools.API
APIS = [OPENGL, VULKAN]
# Each of these is one action, and `mixed` has them all.
ONE_ACTION = ["vertex", "fragment", "texture", "fill", "compute"]
# By then every shader is compiled and every texture uploaded.
FRAME = 5


def program(api: str, scene: str) -> Command:
    frames = FRAME + 2
    if api == VULKAN:
        return vulkan_tools.native("loads", scene, frames)
    if api == DIRECT3D:
        return d3d_tools.native("loads", scene, frames)
    return [paths.NATIVE / "loads", scene, str(frames)]


def capture(api: str, scene: str, folder: Path) -> Path:
    file = folder / f"{api.lower()}-{scene}{drawscope.EXTENSION}"
    if api == VULKAN:
        command = vulkan_tools.capture_command(DRAWSCOPE, program(api, scene), FRAME, file)
    else:
        command = drawscope.capture_command(program(api, scene), FRAME, file)
    with d3d_tools.own_wine() if api == DIRECT3D else nullcontext():
        run(command).checked()
    drawscope.require_exact(file)
    return file
