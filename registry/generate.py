"""Writes the generated C files: `generate.py OUTPUT...`, each from the template of its name."""

import hashlib
import sys
from pathlib import Path

import jinja2

import d3d_model
import gl_model
import vulkan_model

FOLDER = Path(__file__).parent


def main(outputs: list[Path]) -> None:
    model = gl_model.Model(FOLDER / "khronos")
    vulkan = vulkan_model.Model(FOLDER / "khronos")
    d3d = d3d_model.Model(FOLDER)
    commands = model.commands
    thunks = {command.shape: command for command in reversed(commands)}
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(FOLDER / "templates"),
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
    )
    encoded = (commands, vulkan.commands, vulkan.shapes, d3d.methods, d3d.shapes)
    values = {
        "model": model,
        "vulkan": vulkan,
        "d3d": d3d,
        "commands": commands,
        "exported": [command for command in commands if "PSEUDO" not in command.flags],
        "thunks": thunks,
        "build": hashlib.sha256(repr(encoded).encode()).hexdigest()[:16],
    }
    for output in outputs:
        text = environment.get_template(output.name + ".jinja").render(values) + "\n"
        # A file that is left alone is not compiled again.
        if not output.exists() or output.read_text() != text:
            output.write_text(text)


if __name__ == "__main__":
    main([Path(argument) for argument in sys.argv[1:]])
