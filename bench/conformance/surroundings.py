"""A scratch home for a real program, with no sound and no settings of the user's."""

import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from ..process import Environment, Failure, contents, started
from .program_list import SCENES, Program

SOCKET = "wayland-bench"


@contextmanager
def compositor(home: Path, environment: Environment) -> Iterator[None]:
    command = ["weston", "--backend=headless-backend.so", "--no-config", f"--socket={SOCKET}"]
    with tempfile.TemporaryFile() as log, started(command, log, log, environment) as weston:
        deadline = time.monotonic() + 30
        while not (home / SOCKET).exists():
            if weston.poll() is not None or time.monotonic() > deadline:
                raise Failure(f"Weston did not start: {contents(log)[-200:]}")
            time.sleep(0.05)
        yield


@contextmanager
def surroundings(program: Program) -> Iterator[tuple[Environment, Path]]:
    """The environment and the folder to run the program in."""
    with ExitStack() as stack:
        home = Path(stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
        shutil.copytree(SCENES, home, dirs_exist_ok=True)
        home.chmod(0o700)
        folders = ["HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"]
        environment = {
            **dict.fromkeys(folders, str(home)),
            "SDL_AUDIODRIVER": "dummy",
            "ALSOFT_DRIVERS": "null",
            "DBUS_SESSION_BUS_ADDRESS": "disabled:",
            **program.environment,
        }
        if program.on_wayland:
            stack.enter_context(compositor(home, environment))
            environment["WAYLAND_DISPLAY"] = SOCKET
        yield environment, home
