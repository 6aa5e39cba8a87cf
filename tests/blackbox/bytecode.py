"""Direct3D's shaders, which tests write as text."""

import pathlib
import sys

sys.path.append(str(pathlib.Path(__file__).parents[2] / "windows/assembler"))

import assemble  # noqa: E402


def write_bytecode(path, text):
    """The text begins with its profile, such as ps_4_0. Returns the path."""
    path.write_text(f"shader: {text.lstrip()}")
    path.write_bytes(assemble.assemble(path)["shader"])
    return path
