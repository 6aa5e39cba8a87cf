"""Captures of shaders that the tests of the shader debugger write themselves."""

import dataclasses
import json
import pathlib
import shlex

from bytecode import write_bytecode
from workspace import PROGRAMS, Capture, windows_program

SOURCES = pathlib.Path(__file__).parents[1] / "programs/stepping"
BODIES = (SOURCES / "bodies.comp").read_text()
PLAIN_VERTEX = "attribute vec2 corner;\nvoid main() { gl_Position = vec4(corner, 0, 1); }\n"
COMPUTE_HEAD = (
    "#version 430\nlayout(local_size_x = 4) in; "
    "layout(std430, binding = 0) buffer Results { float results[]; };\n"
)


def line_of(text, piece):
    (number,) = [number for number, line in enumerate(text.split("\n"), 1) if piece in line]
    return number


@dataclasses.dataclass
class Shaded:
    """A capture, with the options that choose an invocation of its first draw or dispatch."""

    capture: Capture
    events: list
    where: list
    source: list = ()

    def options(self):
        return ["--event", self.events[0], *self.where, *self.source]

    def open(self):
        return dataclasses.replace(self, capture=self.capture.open())

    def at(self, *where):
        return dataclasses.replace(self, where=list(where))

    def debug(self, *flags, breaks=(), watches=(), **options):
        lists = [f"--break={each}" for each in breaks] + [f"--watch={each}" for each in watches]
        return self.capture.query("debug", *self.options(), *flags, *lists, **options)

    def error(self, *flags, status=3, **options):
        return self.debug(*flags, status=status, **options)["error"]

    def batch(self, *commands):
        """The answers to several commands on one open capture."""
        lines = [shlex.join(map(str, [name, *self.options(), *rest])) for name, *rest in commands]
        text = self.capture.text("batch", text_in="\n".join(lines))
        return [json.loads(line) for line in text.splitlines()]

    def results(self):
        """What the program itself read back."""
        return [float(word) for word in self.capture.run.stdout.split()]


def capture_files(workspace, api, paths):
    program = {
        "vulkan": [PROGRAMS / "stepping/stepping_vulkan"],
        "d3d11": windows_program("d3d/windowless/stepping.exe"),
    }.get(api, [PROGRAMS / "stepping/stepping_gl"])
    capture = workspace.capture([*program, api, *paths], name=paths[0].parent / "frame.dscap")
    actions = [event for event in capture.events() if event["kind"] in ("draw", "dispatch")]
    is_compute = actions[0]["kind"] == "dispatch"
    where = ["--group", "1,0,0", "--thread", "1,0,0"] if is_compute else ["--pixel", "2,12"]
    return Shaded(capture, [event["id"] for event in actions], where)


def capture_shaders(workspace, api, shaders, debug_flags=("-g",)):
    """`shaders` has each file's text by its name. Vulkan takes the first, compiled."""
    folder = workspace.new_folder()
    for name, text in shaders.items():
        (folder / name).write_bytes(text.encode())
    paths = [folder / name for name in shaders]
    if api == "vulkan":
        command = ["glslangValidator", "-V", *debug_flags, paths[0], "-o", folder / "shader.spv"]
        workspace.run(command).require_status(0)
        paths = [folder / "shader.spv"]
    return capture_files(workspace, api, paths)


def capture_compute(workspace, api, text, **options):
    return capture_shaders(workspace, api, {"bodies.comp": text}, **options)


def capture_bodies(workspace, api, has_barrier=True, **options):
    """Direct3D runs bytecode, and is given the HLSL of it."""

    def source(suffix, barrier):
        text = (SOURCES / f"bodies.{suffix}").read_text()
        return text if has_barrier else text.replace(barrier, "")

    if api != "d3d11":
        return capture_compute(workspace, api, source("comp", "barrier();"), **options)
    hlsl = workspace.new_folder() / "bodies.hlsl"
    hlsl.write_text(source("hlsl", "GroupMemoryBarrierWithGroupSync();"))
    code = write_bytecode(hlsl.with_suffix(".cso"), source("dxasm", "sync_g_t"))
    return dataclasses.replace(capture_files(workspace, api, [code]), source=["--hlsl", hlsl])


def capture_fragment(workspace, text, api="opengl"):
    return capture_shaders(workspace, api, {"a.vert": PLAIN_VERTEX, "a.frag": text})
