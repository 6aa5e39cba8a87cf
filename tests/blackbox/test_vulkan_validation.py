"""That a silent validation layer means something, and the queries that test_scenes.py leaves."""

import re

import pytest

from checks import MID_RUN, assert_faithful
from workspace import VALIDATION, VALIDATION_MESSAGE, vulkan_scene


def rules_broken(text):
    return {re.search(r"\[ (\S+) \]", found[0])[1] for found in VALIDATION_MESSAGE.finditer(text)}


def test_a_programs_own_mistake_is_seen_in_capture_and_in_replay_and_no_other(workspace):
    wide_lines = {"VUID-vkCmdSetLineWidth-lineWidth-00788"}
    program = vulkan_scene("invalid_line_width")
    capture = workspace.capture(program, "--frame", MID_RUN, environment=VALIDATION)
    assert rules_broken(capture.run.stdout) == wide_lines

    replay = workspace.drawscope("verify", "--json", capture.path, environment=VALIDATION)
    assert rules_broken(replay.stderr) == wide_lines
    assert replay.json()["grade"] == "exact"

    workspace.validate()
    with pytest.raises(AssertionError, match="lineWidth"):
        capture.image()


@pytest.mark.parametrize(
    "name",
    [
        "conditional_rendering",
        "deferred_subpasses",
        "indirect_secondary",
        "multisample_kept",
        "multiview",
        "push_descriptors",
        "suspended_rendering",
        "transform_feedback",
    ],
)
def test_profiling_times_each_draw_and_makes_no_mistake(workspace, name):
    capture = workspace.capture(vulkan_scene(name), "--frame", MID_RUN)
    workspace.validate()
    timed = capture.query("profile", "--repeats", 2)["events"]
    draws = [event["id"] for event in timed if event["kind"] == "draw"]
    assert draws == [event["id"] for event in capture.events("draw")]


@pytest.mark.parametrize("frame", [1, MID_RUN])
def test_a_pointer_that_only_the_validation_layer_follows_is_ignored(workspace, frame):
    assert_faithful(workspace, vulkan_scene("ignored_multisample_state"), frame)
