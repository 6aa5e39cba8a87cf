"""Writes a C header with one string for each shader: sky.frag becomes sky_frag.

Usage: embed_shaders.py HEADER SHADER...
"""

import json
import sys
from pathlib import Path


def definition(shader: Path) -> str:
    # For ASCII text, JSON's string syntax is also C's.
    lines = [json.dumps(line) for line in shader.read_text("ascii").splitlines(keepends=True)]
    name = shader.name.replace(".", "_")
    return "\n    ".join([f"static const char {name}[] =", *lines]) + ";\n"


if __name__ == "__main__":
    header, *shaders = map(Path, sys.argv[1:])
    header.write_text("\n".join(map(definition, shaders)))
