"""A replay worker that dies or gets stuck, as a driver can make it."""

import os
import signal
import time
from pathlib import Path

import pytest

from checks import assert_exact, error_of
from workspace import DRAWSCOPE, TIMEOUT, Result, scene_in

LIBRARIES = {"opengl": "libEGL", "vulkan": "libvulkan_lvp", "d3d11": "replay-wine"}


def worker_of(tool, api):
    """Waits until the worker has loaded its driver."""
    deadline = time.monotonic() + TIMEOUT
    while time.monotonic() < deadline:
        for child in Path(f"/proc/{tool.pid}/task/{tool.pid}/children").read_text().split():
            if LIBRARIES[api] in Path(f"/proc/{child}/maps").read_text():
                return int(child)
        time.sleep(0.01)
    raise AssertionError("no worker was started")


@pytest.mark.parametrize(
    "api, fault, code",
    [
        *[(api, signal.SIGSEGV, "replay_crashed") for api in LIBRARIES],
        # Wine is given a minute to start, so test_d3d_wine.py makes its hang in a draw.
        *[(api, signal.SIGSTOP, "replay_hung") for api in ["opengl", "vulkan"]],
    ],
)
def test_a_failed_worker_is_reported_and_leaves_nothing_behind(workspace, api, fault, code):
    capture = workspace.capture(scene_in(api, "stripes", "--frames", 1))
    files = workspace.files_left()
    flags = ["--json", "--repeats", 1000, "--csv", "times.csv"]
    # On a busy machine a short limit could pass before the crash.
    flags += ["--timeout", 2] if code == "replay_hung" else []
    with workspace.start([DRAWSCOPE, "profile", capture.path, *flags]) as tool:
        worker = worker_of(tool, api)
        os.kill(worker, fault)
        stdout, stderr = tool.communicate(timeout=TIMEOUT)
        assert not Path(f"/proc/{worker}").exists()
    assert error_of(Result(tool.returncode, stdout.decode(), stderr.decode()))["code"] == code
    assert workspace.files_left() == files
    assert_exact(capture)
