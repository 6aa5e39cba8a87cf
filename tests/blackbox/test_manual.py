"""The installed man pages and completions, as man, bash and zsh read them."""

import json
import os
import pathlib
import re
import select
import shlex
import subprocess

import pytest

from workspace import DRAWSCOPE, TIMEOUT, variables_of

SHARE = DRAWSCOPE.parents[1] / "share"
SOURCE = pathlib.Path(__file__).parents[2]


@pytest.fixture(scope="module")
def table(module_workspace):
    return module_workspace.drawscope("--help", "--json").require_status(0).json()


def test_each_command_has_a_page_and_an_example_that_it_accepts(table):
    pages = {path.stem for path in (SHARE / "man/man1").iterdir()}
    assert pages == {"drawscope", "drawscope-example"} | {
        f"drawscope-{command['name']}" for command in table["commands"]
    }
    for command in table["commands"]:
        uses = re.findall(f"drawscope {command['name']}.*", "\n".join(command["examples"]))
        known = {f"--{option['name']}" for option in command["options"]}
        assert uses and set(re.findall(r"--[a-z-]+", " ".join(uses))) <= known


@pytest.mark.parametrize("name", ["live", "verify", "values"])
def test_a_page_says_all_that_the_help_does(workspace, name):
    variables = {"MANPATH": str(SHARE / "man"), "MANWIDTH": "200", "LC_ALL": "C.UTF-8"}
    page = workspace.run(["man", "--warnings=w", "drawscope", name], environment=variables)
    assert (page.status, page.stderr) == (0, "")
    shown = " ".join(page.stdout.split())
    told = workspace.drawscope(name, "--help", environment={"COLUMNS": "100"}).stdout
    for line in told.replace("`", "").splitlines():
        if line not in ("Usage", "Commands", "Options", "Examples"):
            assert " ".join(line.split()) in shown


# What is typed, and the arguments that the shell has made of it.
COMPLETIONS = {
    "hist\t": ["history"],
    "help prof\t": ["help", "profile"],
    "info Mes\t\t": ["info", "Mes images/été.dscap"],
    "image a --ove\twire\t": ["image", "a", "--overlay", "wireframe"],
    "image --aspect=ste\t": ["image", "--aspect", "stencil"],
    "info --ove\t": ["info", "--ove"],
    "profile --set not\t": ["profile", "--set", "notes.txt"],
    "image --event not\t": ["image", "--event", "not"],
    "live 12 res\t": ["live", "12", "resume"],
    "live --mode rep\t 12 pau\t": ["live", "--mode", "replay", "12", "pause"],
    "capture -o not\t -- drawscope-ex\t": ["capture", "-o", "notes.txt", "--", "drawscope-example"],
    "run drawscope-ex\t --no-br\t": ["run", "drawscope-example", "--no-br"],
}

SHELLS = {
    "bash": (
        ["bash", "--norc", "-i"],
        "BASH_COMPLETION_COMPAT_DIR=/nonexistent; . /usr/share/bash-completion/bash_completion",
    ),
    "zsh": (
        ["zsh", "-f", "-i"],
        f"fpath=({shlex.quote(str(SHARE))}/zsh/site-functions $fpath);"
        " autoload compinit; compinit -u -D",
    ),
}


def read_until(terminal, mark):
    text = b""
    while mark not in text:
        assert select.select([terminal], [], [], TIMEOUT)[0], text
        text += os.read(terminal, 4096)


@pytest.mark.parametrize("shell", SHELLS)
def test_the_tab_key_completes(workspace, shell):
    (workspace.folder / "Mes images").mkdir()
    for name in "Mes images/été.dscap", "Mes images/été.png", "notes.txt":
        (workspace.folder / name).touch()
    command, preparation = SHELLS[shell]
    variables = {
        "PATH": f"{DRAWSCOPE.parent}:/usr/bin:/bin",
        "XDG_DATA_DIRS": str(SHARE),
        "LC_ALL": "C.UTF-8",
        "TERM": "vt100",
        "INPUTRC": "/dev/null",
        "HISTFILE": "/dev/null",
    }
    lines = [
        # The function takes the tool's place, and only notes its arguments.
        "drawscope() { printf '%s|' \"$@\" >>heard; echo >>heard; }; " + preparation,
        *(f"drawscope {typed}" for typed in COMPLETIONS),
    ]
    terminal, theirs = os.openpty()
    with subprocess.Popen(
        ["setsid", "--ctty", *command],
        cwd=workspace.folder,
        env=variables_of(workspace.environment, variables),
        stdin=theirs,
        stdout=theirs,
        stderr=theirs,
    ) as process:
        try:
            for line in lines:
                os.write(terminal, f"{line}\necho do''ne\n".encode())
                read_until(terminal, b"done\r\n")
        finally:
            process.kill()
            os.close(terminal)
            os.close(theirs)
    # zsh puts "=" between an option and its value, and bash a space.
    heard = (workspace.folder / "heard").read_text("utf-8").replace("=", "|").splitlines()
    assert [line.split("|")[:-1] for line in heard] == list(COMPLETIONS.values())


def test_the_debian_files_agree_with_the_rest(table):
    debian = SOURCE / "debian"
    assert (debian / "changelog").read_text().startswith(f"drawscope ({table['version']})")

    locked = json.loads((SOURCE / "web/package-lock.json").read_text())["packages"]
    bundled = {
        path.removeprefix("node_modules/")
        for path, package in locked.items()
        if path and not package.get("dev") and "esbuild" not in path
    }
    assert bundled - set((debian / "copyright").read_text("utf-8").split()) == set()

    group = re.search(r"^\[build\]\n(.*?)\n\n", (SOURCE / "packages.txt").read_text(), re.M | re.S)
    libraries = {name for name in group[1].split() if name.endswith("-dev")} - {"libc6-dev"}
    assert libraries - set(re.split(r"[\s,]+", (debian / "control").read_text())) == set()
