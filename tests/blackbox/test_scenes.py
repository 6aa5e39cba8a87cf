"""Every scene of tests/programs, in every API that it supports. Vulkan is validated throughout.
Wine is dear to start, so for Direct3D one scene, `tour`, has all that the hooks must keep."""

import os
import subprocess

import pytest

from checks import MID_RUN, assert_exact, assert_faithful, assert_same_picture
from workspace import LAVAPIPE, TIMEOUT, VALIDATION, VALIDATION_MESSAGE
from workspace import is_direct3d, scene_in, variables_of

DRAWS_AFTER_THE_WINDOWS = {"conditional_rendering": 2}
# Page faults are much of a short run, and with huge pages a driver's start has a third fewer.
HUGE_PAGES = {"GLIBC_TUNABLES": "glibc.malloc.hugetlb=1:glibc.malloc.top_pad=8000000"}
TOURS = ["tour-d3d11", "tour-d3d11_10_0", "tour-d3d10"]


def listing(api):
    variables = variables_of(os.environ, LAVAPIPE)
    text = subprocess.check_output(
        scene_in(api, "--list"), text=True, env=variables, timeout=TIMEOUT
    )
    return [row.replace(" ", "-") for row in text.splitlines()]


@pytest.fixture(scope="module", params=listing("opengl") + listing("vulkan") + TOURS)
def name_and_api(request):
    return request.param.split("-")


@pytest.fixture(scope="module")
def program(name_and_api):
    name, api = name_and_api
    return scene_in(api, name)


@pytest.fixture(scope="module")
def tuning(name_and_api):
    """Not for Wine: a larger heap is likelier to lie on an address that it must have."""
    return {} if is_direct3d(name_and_api[1]) else HUGE_PAGES


@pytest.fixture(scope="module")
def alone(module_workspace, program, tuning):
    variables = {**VALIDATION, **tuning}
    return module_workspace.run_program(program, environment=variables).require_status(0)


@pytest.fixture
def workspace(workspace, name_and_api, tuning):
    workspace.environment.update(tuning)
    if name_and_api[1] == "vulkan":
        workspace.validate()
    return workspace


def test_scene_is_a_fair_test(alone):
    """It makes no error, and a capture of a neighbouring frame could not pass for its own."""
    errors = {line.split()[-1] for line in alone.stdout.splitlines() if ": error " in line}
    assert errors == {"0"}
    assert not VALIDATION_MESSAGE.search(alone.stdout)
    for frame, neighbour in [(1, 2), (MID_RUN, MID_RUN - 1), (MID_RUN, MID_RUN + 1)]:
        assert alone.frame(frame).tobytes() != alone.frame(neighbour).tobytes()


def assert_shown_in_mid_pass(capture, name, picture):
    """A Vulkan scene's last draw to the window completes the picture, with its pass still open."""
    draws = [draw["id"] for draw in capture.events("draw")]
    last = draws[-1 - DRAWS_AFTER_THE_WINDOWS.get(name, 0)]
    image = capture.image("--event", last)
    if name == "multisample_resolved":
        # The driver has yet to resolve it, and may round the samples' mean the other way.
        assert abs(image.astype(int) - picture).max() <= 1
    else:
        assert_same_picture(image, picture, "the last draw's image")
    if draws[0] != last:
        capture.image("--event", draws[0])


@pytest.mark.parametrize("frame", [1, MID_RUN])
def test_capture_is_faithful(workspace, name_and_api, program, alone, frame):
    name, api = name_and_api
    capture = assert_faithful(workspace, program, frame, alone)
    if (api, frame) == ("vulkan", MID_RUN):
        assert_shown_in_mid_pass(capture, name, alone.frame(frame))


def test_capture_does_not_rely_on_the_programs_read_back(workspace, program, alone):
    capture = workspace.capture([*program, "--no-read-back"], "--frame", MID_RUN).open()
    assert_same_picture(capture.image("--stored"), alone.frame(MID_RUN), "the stored image")
    assert_exact(capture)
