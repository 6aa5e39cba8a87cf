"""What `trace` says about Vulkan's calls."""

import pytest

from checks import MID_RUN
from workspace import vulkan_scene

PUSH, POP = "vkCmdBeginDebugUtilsLabelEXT", "vkCmdEndDebugUtilsLabelEXT"
STRIPE = ["vkCmdPushConstants", "vkCmdSetViewport", "vkCmdDraw"]
CLEAR = "vkCmdClearAttachments"
INSIDE_THE_PASS = [
    CLEAR,
    *[PUSH, PUSH, *STRIPE * 4, POP, PUSH, *STRIPE, POP, POP],
    *[PUSH, CLEAR, *STRIPE * 2, POP],
]


def capture_of(workspace, name, frame=MID_RUN):
    return workspace.capture(vulkan_scene(name, "--no-read-back"), "--frame", frame)


def arguments(capture, name):
    return [call["args"] for call in capture.calls(name)]


@pytest.mark.parametrize("frame", [1, MID_RUN])
@pytest.mark.parametrize("name", ["stripes", "stripes_dynamic", "stripes_secondary"])
def test_commands_are_in_the_order_in_which_they_run(workspace, name, frame):
    """The secondaries are recorded last first."""
    calls = capture_of(workspace, name, frame).calls()
    assert [call["name"] for call in calls if call["name"] in INSIDE_THE_PASS] == INSIDE_THE_PASS
    viewports = [call["args"] for call in calls if call["name"] == "vkCmdSetViewport"]
    assert [each["pViewports"][0]["x"] for each in viewports] == list(range(0, 7 * 16, 16))


def test_commands_recorded_long_before_are_events(workspace):
    capture = capture_of(workspace, "recorded_once")
    assert len(capture.events("draw")) == 3


def test_structures_enums_and_masks_are_decoded(workspace):
    capture = capture_of(workspace, "stripes")
    assert arguments(capture, CLEAR)[1]["pRects"] == [
        {
            "rect": {"offset": {"x": 0, "y": 120}, "extent": {"width": 128, "height": 8}},
            "baseArrayLayer": 0,
            "layerCount": 1,
        }
    ]
    aspects = [each["aspectMask"] for each in arguments(capture, CLEAR)[0]["pAttachments"]]
    assert aspects == ["VK_IMAGE_ASPECT_COLOR_BIT", "VK_IMAGE_ASPECT_DEPTH_BIT"]
    [begin] = arguments(capture, "vkCmdBeginRenderPass")
    assert begin["contents"] == "VK_SUBPASS_CONTENTS_INLINE"
    labels = [each["pLabelInfo"]["pLabelName"] for each in arguments(capture, PUSH)]
    assert labels == ["Scene", "Opaque", "Slow", "Overlay"]
    assert len(capture.query("trace", "--grep", "Opaque")["calls"]) == 1


def test_a_chain_is_a_list_of_named_structures(workspace):
    submit = arguments(capture_of(workspace, "timeline_other_thread"), "vkQueueSubmit")[0]
    [values] = submit["pSubmits"][0]["pNext"]
    assert values["sType"] == "VkTimelineSemaphoreSubmitInfo"
    assert values["pWaitSemaphoreValues"][:2] == [1000 + MID_RUN, 1000 + MID_RUN - 1]


def test_a_wait_and_the_signal_that_ends_it_have_their_own_threads(workspace):
    capture = capture_of(workspace, "timeline_other_thread")
    [wait], [signal] = capture.calls("vkWaitSemaphores"), capture.calls("vkSignalSemaphore")
    assert wait["thread"] != signal["thread"]


@pytest.mark.parametrize("frame", [1, MID_RUN, MID_RUN + 1])
def test_indirect_draws_in_secondaries_show_their_real_arguments(workspace, frame):
    """The host writes one draw's, and a dispatch in the same submit writes the others'."""
    capture = capture_of(workspace, "indirect_secondary", frame)
    shown = [
        f"frame {frame}: {call['name']} {' '.join(map(str, draw.values()))}"
        for call in capture.calls()
        for draw in call["args"].get("draws", call["args"].get("indexedDraws", []))
    ]
    lines = capture.run.stdout.splitlines()
    assert shown == [line for line in lines if line.startswith(f"frame {frame}: vkCmd")]
    assert len(shown) >= 3


def test_an_indirect_dispatch_shows_its_real_groups(workspace):
    [dispatch] = arguments(capture_of(workspace, "indirect_secondary"), "vkCmdDispatchIndirect")
    assert dispatch["groups"] == [{"x": 1, "y": 1, "z": 1}]
