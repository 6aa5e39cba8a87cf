"""Writes the man pages and the completions of bash and zsh, from `drawscope --help --json`.

Usage: write_pages.py DRAWSCOPE PAGES_FOLDER BASH_FILE ZSH_FILE
"""

import json
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

import jinja2


def literal(text: str) -> str:
    """Roff that shows the text so that it can be pasted into a shell."""
    names = {"\\": r"\e", "-": r"\-", "'": r"\(aq", '"': r"\(dq", "`": r"\(ga", "^": r"\(ha"}
    return r"\&" + "".join(names.get(character, character) for character in text)


def prose(text: str) -> str:
    """Likewise, with `commands` in bold."""
    return re.sub(r"\\\(ga(.*?)\\\(ga", r"\\fB\1\\fR", literal(text))


def paragraphs(lines: list[str]) -> str:
    """Indented lines are a table, and keep their places."""
    roff = []
    for before, line in zip(["", *lines], [*lines, ""]):
        if line.startswith(" ") != before.startswith(" "):
            roff.append(".nf" if line.startswith(" ") else ".fi")
        roff.append(prose(line) if line else ".PP")
    return "\n".join(roff[:-1])


def zsh_specification(option: dict[str, Any]) -> str:
    """The words that describe an option to `_arguments`."""
    forms = [f"--{option['name']}=" if option["value"] else f"--{option['name']}"]
    if option["letter"]:
        forms.append(f"-{option['letter']}+" if option["value"] else f"-{option['letter']}")
    others = " ".join(form.rstrip("=+") for form in forms)
    rest = "[" + re.sub(r"([\[\]\\])", r"\\\1", option["help"]) + "]"
    if option["value"]:
        choices = f"({' '.join(option['choices'])})" if option["choices"] else " "
        rest += ":" + option["value"].replace(":", r"\:") + ":"
        rest += "_files" if option["path"] else choices
    start = "*" if option["repeats"] else f"({others})"
    return " ".join(shlex.quote(start + form + rest) for form in forms)


def bash_pattern(option: dict[str, Any]) -> str:
    return f"--{option['name']}" + (f" | -{option['letter']}" if option["letter"] else "")


def main(tool: Path, pages: Path, bash: Path, zsh: Path) -> None:
    table = json.loads(subprocess.check_output([tool.absolute(), "--help", "--json"]))
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    templates.filters.update(
        literal=literal,
        prose=prose,
        paragraphs=paragraphs,
        quote=shlex.quote,
        zsh_specification=zsh_specification,
        bash_pattern=bash_pattern,
    )
    options = {each["name"]: each for command in table["commands"] for each in command["options"]}

    def write(path: Path, template: str, **values: Any) -> None:
        text = templates.get_template(template + ".jinja").render(table, **values)
        path.write_text(text, "utf-8")

    # A command that is gone must lose its page.
    shutil.rmtree(pages, ignore_errors=True)
    pages.mkdir()
    for name in "drawscope.1", "drawscope-example.1":
        write(pages / name, name)
    for command in table["commands"]:
        write(pages / f"drawscope-{command['name']}.1", "command.1", command=command)
    write(bash, "bash", options=options.values())
    write(zsh, "zsh")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
