"""Unusual things that a program may do: tests/programs/vulkan/chores.c does each alone."""

import re
import struct

import pytest

from checks import MID_RUN, assert_exact, assert_faithful
from workspace import DRAWSCOPE, PROGRAMS, Capture, vulkan_scene

BYTES = 1024


def run_chore(workspace, name, *flags):
    program = [PROGRAMS / "vulkan/vulkan_chores", name]
    command = [DRAWSCOPE, "capture", "--keep-running", *flags, "-o", "run.dsc", "--", *program]
    return workspace.run(command)


def capture_chore(workspace, name, *flags, status=0):
    run = run_chore(workspace, name, *flags).require_status(status)
    return Capture(workspace, workspace.folder / "run.dsc", run)


def test_dedicated_allocations_do_not_leak_while_idle(workspace):
    """It makes and frees 100,000, so a leak of 50 bytes each would show."""
    run = run_chore(workspace, "dedicate", "--frame-end", "wait", "--frame", 2)
    assert int(re.search(r"grew by (\d+) KiB", run.stdout)[1]) < 4096


def test_what_is_written_to_an_image_is_read_from_its_alias(workspace):
    workspace.validate()
    capture = capture_chore(workspace, "alias_images")
    assert capture.buffer("--resource", "out") == b"\xff\0\0\xff" * (BYTES // 4)
    assert_exact(capture)


def test_a_linear_image_does_not_change_what_its_buffer_held_earlier(workspace):
    workspace.validate()
    capture = capture_chore(workspace, "alias_buffer", "--frame-end", "wait", "--frame", 2)
    assert capture.buffer("--resource", "early") == b"\x11" * BYTES
    assert capture.buffer("--resource", "late") == b"\x22" * BYTES
    assert_exact(capture)


@pytest.mark.parametrize(
    "name", ["use_device_group", "write_part_of_image", "view_transient_image"]
)
def test_a_chore_replays_exactly_and_makes_no_mistake(workspace, name):
    workspace.validate()
    assert_exact(capture_chore(workspace, name))


def test_a_little_that_is_written_to_a_large_map_is_all_that_is_compared(workspace):
    capture = capture_chore(workspace, "write_part_of_buffer")
    colors = struct.unpack_from("<16f", capture.buffer("--resource", "large"))
    assert colors == (1,) * 4 + (2,) * 4 + (3,) * 4 + (0,) * 4
    verdict = capture.query("verify")
    assert (verdict["grade"], len(verdict["comparisons"])) == ("exact", 3)
    assert max(each["elements"] for each in verdict["comparisons"]) <= BYTES


def test_polling_a_timeline_ends_a_frame(workspace):
    capture = capture_chore(workspace, "poll_timeline", "--frame-end", "wait", "--frame", 3)
    assert len(capture.events("clear")) == 1
    assert capture.buffer("--resource", "out") == struct.pack("<I", 3) * (BYTES // 4)


def test_an_event_that_is_set_after_the_submit_does_not_hang_the_program(workspace):
    capture = capture_chore(workspace, "set_event_late")
    assert "filled with 7" in capture.run.stdout
    assert capture.query("verify", status=1)["grade"] == "incomplete"
    assert "waiting for an event" in capture.text("info")


def test_a_pass_leaves_alone_the_layers_that_its_framebuffer_lacks(workspace):
    """The validation layer takes the whole view to change layout, even with the program alone."""
    assert_faithful(workspace, vulkan_scene("fewer_layers"), MID_RUN)
