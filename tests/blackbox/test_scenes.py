"""Every scene of tests/programs/scenes, in every API that it supports."""

import subprocess

import pytest

from checks import MID_RUN, assert_exact, assert_faithful, assert_same_picture
from workspace import TIMEOUT, scene

LISTING = subprocess.check_output(scene("--list"), text=True, timeout=TIMEOUT)


@pytest.fixture(scope="module", params=LISTING.splitlines(), ids=lambda row: row.replace(" ", "-"))
def program(request):
    name, api = request.param.split()
    return scene(name, "--api", api)


@pytest.fixture(scope="module")
def alone(module_workspace, program):
    return module_workspace.run_program(program).require_status(0)


def test_scene_is_a_fair_test(alone):
    """It makes no GL error, and a capture of a neighbouring frame could not pass for its own."""
    errors = {line.split()[-1] for line in alone.stdout.splitlines() if ": error " in line}
    assert errors == {"0"}
    for frame, neighbour in [(1, 2), (MID_RUN, MID_RUN - 1), (MID_RUN, MID_RUN + 1)]:
        assert alone.frame(frame).tobytes() != alone.frame(neighbour).tobytes()


@pytest.mark.parametrize("frame", [1, MID_RUN])
def test_capture_is_faithful(workspace, program, alone, frame):
    assert_faithful(workspace, program, frame, alone)


def test_capture_does_not_rely_on_the_programs_read_back(workspace, program, alone):
    capture = workspace.capture([*program, "--no-read-back"], "--frame", MID_RUN)
    assert_same_picture(capture.image("--stored"), alone.frame(MID_RUN), "the stored image")
    assert_exact(capture)
