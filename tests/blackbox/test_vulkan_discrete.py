"""Capture on a device with three queue families and several types of memory, which odd_device poses
as. It lies below the validation layer, and ends a program that touches an image out of turn."""

import pytest

from checks import MID_RUN, assert_exact, assert_faithful, assert_same_picture
from workspace import PROGRAMS, VALIDATION, vulkan_scene

# Some loaders order layers as they find them, and others as they are named.
DISCRETE = {
    "VK_LAYER_PATH": f"/usr/share/vulkan/explicit_layer.d:{PROGRAMS / 'vulkan/odd_device'}",
    "VK_INSTANCE_LAYERS": f"{VALIDATION['VK_INSTANCE_LAYERS']}:VK_LAYER_TEST_odd_device",
    "ODD_DISCRETE": "1",
}
PLAIN = {"VK_LAYER_PATH": None, **VALIDATION}


@pytest.fixture
def workspace(workspace):
    workspace.validate()
    workspace.environment.update(DISCRETE)
    return workspace


@pytest.mark.parametrize(
    "name, frame",
    [
        ("cached_memory", MID_RUN),
        ("depth_and_stencil_handed_over", MID_RUN),
        ("depth_concurrent", MID_RUN),
        ("depth_handed_over", MID_RUN),
        ("dormant_alias", MID_RUN),
        ("linear_image", MID_RUN),
        ("released_storage", 1),
        ("two_queues", MID_RUN),
        ("upload_queue", MID_RUN),
        ("upload_queue_by_level", MID_RUN),
    ],
)
def test_capture_is_faithful_and_replays_on_one_queue_too(workspace, name, frame):
    capture = assert_faithful(workspace, vulkan_scene(name), frame)
    assert capture.query("verify", environment=PLAIN)["grade"] == "exact"


def test_a_queue_may_be_blocked_while_another_presents(workspace):
    """It cannot run alone, where the blocked batch would hold up the one real queue."""
    program = vulkan_scene("timeline_across_present")
    early = workspace.capture(program, "--frame", 1, name="early.dsc")
    capture = workspace.capture(program, "--frame", MID_RUN)
    assert capture.run.stdout == early.run.stdout
    assert_same_picture(capture.image(), early.run.frame(MID_RUN))
    assert_exact(capture)
