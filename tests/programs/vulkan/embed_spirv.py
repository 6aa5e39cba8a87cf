"""Writes the table that harness/shader.h declares: sky.frag.spv becomes the row "sky.frag".

Usage: embed_spirv.py SOURCE SPIRV...
"""

import sys
from array import array
from pathlib import Path


def row(module: Path) -> str:
    code = module.read_bytes()
    words = ", ".join(map(hex, array("I", code)))
    return f'    {{"{module.stem}", {len(code)}, (const uint32_t[]){{{words}}}}},'


if __name__ == "__main__":
    source, *modules = map(Path, sys.argv[1:])
    lines = ['#include "shader.h"', "const struct shader shaders[] = {", *map(row, modules)]
    source.write_text("\n".join([*lines, "    {0},", "};", ""]))
