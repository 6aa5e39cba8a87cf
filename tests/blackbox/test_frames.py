"""Choosing which frames to capture."""

import time

import pytest

from checks import assert_exact, assert_same_picture, assert_undisturbed
from workspace import DRAWSCOPE, Capture, scene, scene_in

SPANNING_FRAMES = {
    "opengl": ["resized_window", "mapped_across_swap", "threads_with_fences"],
    "vulkan": [
        "swapchain_every_other_frame",
        "reused_handles",
        "recorded_once",
        "gpu_write_restored",
        "fence_across_frames",
        "timeline_late_write",
    ],
    "d3d11": [],
}


@pytest.fixture(params=["opengl", "vulkan", "d3d11"])
def api(request):
    return request.param


@pytest.fixture
def accumulating(api):
    """No two of its frames look alike, and each depends on all before it."""
    return scene_in(api, "accumulating_compute")


def test_the_default_is_the_first_frame(workspace, accumulating):
    capture = workspace.capture(accumulating)
    assert_same_picture(capture.image(), capture.run.frame(1))


@pytest.mark.parametrize(
    "api, name, firsts",
    [
        *[
            (api, name, [1, 3])
            for api, names in SPANNING_FRAMES.items()
            for name in ["accumulating_compute", *names]
        ],
        ("d3d11", "flipped", [4]),
        ("d3d10", "multisampled_window", [3]),
        ("d3d10_1", "tour", [3]),
    ],
)
def test_several_frames_in_one_capture(workspace, api, name, firsts):
    alone = workspace.run_program(scene_in(api, name)).require_status(0)
    for first in firsts:
        capture = workspace.capture(scene_in(api, name), "--frame", first, "--frames", 3).open()
        assert_has_three_frames(capture, alone, first)


def assert_has_three_frames(capture, alone, first):
    assert_undisturbed(capture.run, alone)
    assert capture.query("info")["frames"] == 3
    assert_exact(capture)

    presents = capture.events("present")
    for frame, present in zip(range(first, first + 3), presents, strict=True):
        image = capture.image("--event", present["id"])
        assert_same_picture(image, alone.frame(frame), f"frame {frame}")
    assert_same_picture(capture.image(), alone.frame(first + 2))


def test_after_a_delay(workspace, accumulating):
    """The program goes on until it is ended, so the frame cannot come too late."""
    program = [*accumulating, "--frames", 10**6, "--sleep-milliseconds", 50]
    began = time.monotonic()
    run = workspace.run_program([DRAWSCOPE, "capture", "--after", 0.5, "-o", "a", "--", *program])
    assert time.monotonic() - began >= 0.5
    capture = Capture(workspace, workspace.folder / "a", run.require_status(0)).open()
    assert_exact(capture)
    frame = capture.query("info")["first_frame"]
    assert frame > 1
    assert_same_picture(capture.image(), run.frame(frame))


@pytest.mark.parametrize("ending", [[], ["--quick-exit"]], ids=["exit", "_exit"])
def test_a_program_that_never_presents_is_captured_whole(workspace, api, accumulating, ending):
    unseen = {
        "opengl": ["--platform", "egl-pbuffer", "--no-swap"],
        "vulkan": ["--platform", "offscreen"],
        "d3d11": ["--no-swap"],
    }
    capture = workspace.capture([*accumulating, *unseen[api], "--frames", 3, *ending]).open()
    actions = capture.query("info")["actions"]
    assert (actions["dispatch"], actions["draw"], actions["present"]) == (6, 3, 0)
    assert_exact(capture)
    last_draw = capture.events("draw")[-1]["id"]
    assert_same_picture(capture.image("--event", last_draw), capture.run.frame(3))


@pytest.mark.parametrize(
    "api, name",
    [("opengl", "formats_integer"), ("vulkan", "texture_formats"), ("d3d11", "labels")],
)
def test_a_late_frame_makes_no_larger_a_file(workspace, api, name):
    def capture_frame(frame):
        program = scene_in(api, name, "--no-read-back", "--frames", frame)
        return workspace.capture(program, "--frame", frame, name=f"{frame}.dsc")

    early, late = capture_frame(10), capture_frame(2000)
    assert late.path.stat().st_size == pytest.approx(early.path.stat().st_size, rel=0.02)
    assert late.query("info")["calls"] == early.query("info")["calls"]
    assert_exact(late)


def test_a_resize_that_the_driver_has_not_noticed_costs_the_program_nothing(workspace):
    program = scene("resized_unnoticed")
    alone = workspace.run_program(program).require_status(0)
    capture = workspace.capture(program, "--frames", 2)
    assert_undisturbed(capture.run, alone)
    assert_exact(capture)
    # The program reads a window of the new size, and gets the corner that the driver's buffer has.
    stored = capture.image("--stored", "--event", capture.events("present")[0]["id"])
    height, width = map(min, stored.shape[:2], alone.frame(1).shape[:2])
    assert_same_picture(stored[-height:, :width], alone.frame(1)[-height:, :width])
