"""Display servers and scratch folders. Each pytest worker has its own."""

import contextlib
import os
import pathlib
import signal
import tempfile
import time

import pytest

pytest.register_assert_rewrite("checks", "gltf", "workspace")

from screen import own_display, server  # noqa: E402
from wine import Wine  # noqa: E402
from workspace import LAVAPIPE, TIMEOUT, Workspace  # noqa: E402

# A shell that runs the suite in the background leaves SIGINT ignored, and so would each command.
signal.signal(signal.SIGINT, signal.default_int_handler)


@contextlib.contextmanager
def scratch_folder():
    # Not pytest's tmp_path, which can be too long for the path of a socket.
    with tempfile.TemporaryDirectory(prefix="drawscope-test-") as name:
        yield pathlib.Path(name)


@pytest.fixture(scope="session")
def x11_display():
    with own_display() as display:
        yield display


@pytest.fixture(scope="session")
def wayland_environment():
    with scratch_folder() as folder:
        variables = {"XDG_RUNTIME_DIR": str(folder)}
        command = ["weston", "--backend=headless-backend.so", "--socket=display", "--no-config"]
        with server(command, env={**os.environ, **variables}) as weston:
            deadline = time.monotonic() + TIMEOUT
            while not (folder / "display").exists():
                assert weston.poll() is None and time.monotonic() < deadline, "Weston did not start"
                time.sleep(0.02)
            yield {**variables, "WAYLAND_DISPLAY": "display", "DISPLAY": None}


@pytest.fixture(scope="session")
def environment(x11_display):
    with scratch_folder() as home:
        yield {
            **os.environ,
            **LAVAPIPE,
            "DISPLAY": x11_display,
            # Each replay of Direct3D would otherwise start an X server.
            "DRAWSCOPE_WINE_DISPLAY": x11_display,
            "WAYLAND_DISPLAY": None,
            "HOME": str(home),
            "XDG_RUNTIME_DIR": str(home),
            "XDG_CACHE_HOME": None,
            # The scenes are written for what llvmpipe offers, whatever else the machine has.
            "LIBGL_ALWAYS_SOFTWARE": "1",
            "GALLIUM_DRIVER": "llvmpipe",
            # The cache saves most of the time, and Mesa offers no program binaries without it.
            "MESA_SHADER_CACHE_DIR": os.environ.get("DRAWSCOPE_TEST_SHADER_CACHE", str(home)),
            "MESA_SHADER_CACHE_DISABLE": None,
        }


@pytest.fixture(scope="session")
def wine(environment):
    with scratch_folder() as folder, contextlib.closing(Wine(folder, environment)) as made:
        yield made


@pytest.fixture
def workspace(environment, wine):
    with scratch_folder() as root, contextlib.closing(Workspace(root, environment, wine)) as made:
        yield made


@pytest.fixture(scope="module")
def module_workspace(environment, wine):
    """For a capture that several tests read and none changes."""
    with scratch_folder() as root, contextlib.closing(Workspace(root, environment, wine)) as made:
        yield made
