"""Captures of tests/programs/shading, which runs the shaders that a test gives it."""

import dataclasses
import subprocess

import numpy

from bytecode import write_bytecode
from workspace import DRAWSCOPE, PROGRAMS, TIMEOUT, Capture, windows_program

SIDE = 128
LEVELS = 5

# Each is one line, which goes before a shader's own, so its line N is line N of what was given.
VERSIONS = {"opengl": "#version 450", "gles": "#version 320 es", "vulkan": "#version 450"}
PRECISION = "precision highp float; precision highp int; precision highp image2D; "
WORDS = {
    "TINT": ("uniform vec4 tint;", "layout(push_constant) uniform Push { vec4 tint; };"),
    "VERTEX_ID": ("gl_VertexID", "gl_VertexIndex"),
    "INSTANCE_ID": ("gl_InstanceID", "gl_InstanceIndex"),
}


@dataclasses.dataclass
class Shader:
    """A text that starts with a line break gets the API's #version there, and WORDS for its own."""

    stage: str
    text: str
    bytecode: str = ""  # its twin for Direct3D, as text
    is_stripped: bool = False
    is_binary: bool = False  # in GL too

    def source(self, api):
        if not self.text.startswith("\n"):
            return self.text
        text = self.text[1:]
        for word, forms in WORDS.items():
            text = text.replace(word, forms[api == "vulkan"])
        return f"{VERSIONS[api]}\n{PRECISION if api == 'gles' else ''}{text}"

    def line_of(self, words):
        (number,) = [n for n, line in enumerate(self.text.splitlines(), 1) if words in line]
        return number

    def write(self, api, path):
        if api == "d3d11":
            return write_bytecode(path, self.bytecode)
        path.write_text(self.source(api))
        if api != "vulkan" and not self.is_binary:
            return path
        binary = path.with_suffix(".spv")
        flags = ["--quiet", "-V" if api == "vulkan" else "-G", "-g0" if self.is_stripped else "-g"]
        command = ["glslangValidator", *flags, "-o", binary, path]
        subprocess.run(command, check=True, timeout=TIMEOUT)
        return binary


def named(values, name):
    """Of a shader's outputs. Direct3D's go by their registers."""
    registers = {"color": "o0", "gl_Position": "o0", "shown": "o1", "numbers": "o2"}
    return values[name if name in values else registers[name]]


def texture_level(level):
    """Rows from v = 0, of RGBA bytes: red rises with u, green with v, and blue with the level."""
    side = 16 >> level
    v, u = (numpy.mgrid[:side, :side] + 0.5) / side
    channels = [u * 255, v * 255, numpy.full_like(u, 60 * level), numpy.full_like(u, 255)]
    return numpy.stack(channels, axis=-1).round().astype(numpy.uint8)


def capture(
    workspace, api, steps, vertices=(0,) * 8, uniforms=(0,) * 4, storage=bytes(4096), samples=1
):
    """`steps` are shaders, and words as tests/programs/shading/steps.h has them."""
    folder = workspace.folder
    (folder / "vertices").write_bytes(numpy.array(vertices, numpy.float32).tobytes())
    (folder / "uniforms").write_bytes(numpy.array(uniforms, numpy.float32).tobytes())
    (folder / "storage").write_bytes(storage)
    (folder / "texels").write_bytes(b"".join(texture_level(n).tobytes() for n in range(LEVELS)))
    output = workspace.new_folder()
    words = [
        (
            f"{step.stage}={step.write(api, output / f'shader{number}.{step.stage}')}"
            if isinstance(step, Shader)
            else step
        )
        for number, step in enumerate(steps)
    ]
    program = {
        "vulkan": [PROGRAMS / "shading/shade_vulkan"],
        "d3d11": windows_program("d3d/windowless/shading.exe"),
    }.get(api, [PROGRAMS / "shading/shade_gl"])
    path = output / "shaded.dsc"
    command = [DRAWSCOPE, "capture", "--keep-running", "-o", path, "--", *program, api, samples]
    return Capture(workspace, path, workspace.run([*command, *words]).require_status(0))
