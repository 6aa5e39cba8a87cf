"""Memory that is too large to keep whole, or that only an address leads to."""

import struct

import pytest

from checks import MID_RUN, assert_exact, assert_faithful
from workspace import vulkan_scene

MIB = 1 << 20
PALETTE_BYTES = 64


@pytest.mark.parametrize("frame", [1, MID_RUN])
def test_a_capture_keeps_only_what_the_frame_uses_of_a_large_map(workspace, frame):
    """The map holds 4 MiB of noise."""
    capture = assert_faithful(workspace, vulkan_scene("mapped_1_gib"), frame)
    assert capture.path.stat().st_size < MIB / 8
    assert capture.resources()["large"]["bytes"] == 1024 * MIB


def test_a_capture_keeps_only_the_vertices_that_are_drawn(workspace):
    """The pool holds 16 MiB of noise."""
    capture = assert_faithful(workspace, vulkan_scene("pooled_meshes"), MID_RUN)
    assert capture.path.stat().st_size < MIB / 8


def test_a_command_buffer_of_many_draws_is_kept_whole(workspace):
    capture = workspace.capture(vulkan_scene("many_draws", "--frames", 3), "--frame", 3)
    assert capture.query("info")["actions"]["draw"] == 20_000
    assert_exact(capture)


def test_buffer_says_how_much_of_a_large_map_was_not_kept(workspace):
    capture = workspace.capture(vulkan_scene("mapped_64_mib"), "--frame", MID_RUN)
    answer = capture.query("buffer", "--resource", "large")
    assert answer["bytes"] == 64 * MIB
    assert "not kept" in capture.text("buffer", "--resource", "large")
    assert 63 * MIB < answer["unknown_bytes"] <= 64 * MIB - PALETTE_BYTES

    [line] = [line for line in capture.run.stdout.splitlines() if f"{MID_RUN}: wrote" in line]
    offset = 32 * MIB + MID_RUN % 2 * 256 + MID_RUN % 3 * 16
    color = struct.unpack_from("<3f", capture.buffer("--resource", "large"), offset)
    assert list(color) == [float.fromhex(word) for word in line.split()[-3:]]


@pytest.mark.parametrize("frame", [1, MID_RUN])
@pytest.mark.parametrize("name", ["device_address", "stored_device_address"])
def test_a_buffer_that_only_an_address_leads_to_is_kept(workspace, name, frame):
    workspace.validate()
    assert_faithful(workspace, vulkan_scene(name), frame)
