"""Rules of the specification that lavapipe forgives a breach of, and odd_device does not."""

import struct

import pytest

from checks import MID_RUN, assert_exact, assert_faithful, assert_same_picture
from living import running
from slates import DISCRETE
from test_vulkan_devices import error_on, odd_device
from workspace import DRAWSCOPE, PROGRAMS, Capture, vulkan_scene

TEXELS = 256
RED = b"\xff\0\0\xff" * TEXELS
PAINTED = struct.pack("<12f", *[1] * 4, *[2] * 4, *[3] * 4)


def capture_chore(workspace, name, *flags, environment=None):
    program = [PROGRAMS / "vulkan/vulkan_chores", name]
    command = [DRAWSCOPE, "capture", "--keep-running", *flags, "-o", "run.dsc", "--", *program]
    run = workspace.run(command, environment=environment).require_status(0)
    return Capture(workspace, workspace.folder / "run.dsc", run)


def test_two_devices_may_give_the_same_handle(workspace):
    capture = capture_chore(workspace, "use_two_devices", environment=odd_device(handles=1))
    assert capture.buffer("--resource", "large").startswith(PAINTED)
    assert_exact(capture)


def test_a_submit_that_is_refused_half_way_loses_the_device(workspace):
    device = odd_device(fault="refuse", action=2)
    capture = capture_chore(workspace, "submit_two_batches", environment=device)
    assert "the first ran, and the device is lost" in capture.run.stdout


def test_a_fence_of_ours_that_is_refused_does_not_hang_the_next_capture(workspace):
    program = vulkan_scene("stripes", "--frames", 100_000_000, "--sleep-milliseconds", 20)
    with running(workspace, program, environment=odd_device(fault="refuse_fence")) as session:
        assert_exact(session.capture()[1])


def test_an_imported_image_is_in_the_layout_that_it_is_acquired_from(workspace):
    workspace.validate()
    capture = capture_chore(workspace, "import_image")
    assert capture.buffer("--resource", "out") == b"\x5a" * 4 * TEXELS
    assert_exact(capture)


def test_an_exported_image_is_acquired_to_be_read(workspace):
    workspace.validate()
    frames = ["--frame-end", "wait", "--frame", 2, "--frames", 2]
    capture = capture_chore(workspace, "export_image", *frames, environment=DISCRETE)
    assert capture.buffer("--resource", "out") == RED
    assert_exact(capture)


def test_a_windows_images_are_left_alone_until_they_are_acquired(workspace):
    workspace.validate()
    workspace.environment.update(DISCRETE)
    assert_faithful(workspace, vulkan_scene("windows_in_sets"), MID_RUN)


def test_samples_that_the_device_cannot_have_in_integers_are_not_read(workspace):
    program, device = vulkan_scene("multisample_kept"), odd_device(lacks="integer_samples")
    capture = workspace.capture(program, "--frame", MID_RUN, environment=device)
    verdict = capture.query("verify", status=1)
    assert verdict["grade"] == "incomplete" and "could not be read" in verdict["reasons"][0]


def test_a_capture_may_have_more_images_than_the_device_allows_allocations(workspace):
    capture = capture_chore(workspace, "use_many_images")
    workspace.environment.update(odd_device(lacks="allocations", memory=1))
    assert capture.buffer("--resource", "out") == RED


def test_another_drivers_tokens_for_addresses_are_not_needed(workspace):
    program, device = vulkan_scene("device_address"), odd_device(tokens=1, name="Another")
    capture = workspace.capture(program, "--frame", MID_RUN, environment=device)
    assert_same_picture(capture.image(), capture.run.frame(MID_RUN))


def test_no_count_of_vertices_is_taken_around_mesh_tasks(workspace):
    workspace.environment.update(odd_device(meshes=1))
    capture = capture_chore(workspace, "draw_mesh_tasks")
    events = capture.query("profile", "--counters", "VerticesIn,CSThreads")["events"]
    counts = [(row["counters"].get("VerticesIn"), row["counters"]["CSThreads"]) for row in events]
    assert counts == [(None, 0), (0, 1), (0, 1), (0, 1)]


@pytest.mark.parametrize("name", ["dynamic_offsets", "push_descriptors"])
def test_an_offset_that_another_device_cannot_take_is_named(workspace, name):
    capture = workspace.capture(vulkan_scene(name), "--frame", MID_RUN)
    limit = "minUniformBufferOffsetAlignment"
    assert limit in error_on(odd_device(lacks=limit, name="Another"), capture, "verify")["message"]


@pytest.fixture(scope="module")
def meshes(module_workspace):
    return module_workspace.capture(vulkan_scene("pooled_meshes"), "--frame", MID_RUN)


@pytest.mark.parametrize(
    "lacking, command, words",
    [
        ("maxPushConstantsSize", ["verify"], "maxPushConstantsSize of Another is 4"),
        ("VK_FORMAT_R32G32_SFLOAT", ["verify"], "vertices in VK_FORMAT_R32G32_SFLOAT"),
        ("blending", ["why", "--event"], "cannot blend"),
        ("feedback", ["mesh", "--event"], "VK_ERROR_OUT_OF_DEVICE_MEMORY"),
        ("queries", ["history", "--pixel", "64,64"], "VK_ERROR_OUT_OF_DEVICE_MEMORY"),
    ],
)
def test_what_another_device_cannot_do_is_named(meshes, lacking, command, words):
    event = [meshes.events("draw")[0]["id"]] * (command[-1] == "--event")
    device = odd_device(lacks=lacking, name="Another")
    assert words in error_on(device, meshes, *command, *event)["message"]
