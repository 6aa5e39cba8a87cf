"""Drivers other than llvmpipe, and versions of GL that lack the usual ways to read state."""

import pytest

from checks import MID_RUN, assert_exact, assert_faithful, assert_same_picture, assert_undisturbed
from workspace import scene

SOFTPIPE = {"GALLIUM_DRIVER": "softpipe"}
ZINK = {"MESA_LOADER_DRIVER_OVERRIDE": "zink", "GALLIUM_DRIVER": None}


@pytest.mark.parametrize("frame", [1, MID_RUN])
@pytest.mark.parametrize(
    "name, api, variable, version",
    [
        ("triangle", "gles2", "MESA_GLES_VERSION_OVERRIDE", "2.0"),
        ("mip_chain", "gles2", "MESA_GLES_VERSION_OVERRIDE", "3.0"),
        ("attribute_stack", "legacy", "MESA_GL_VERSION_OVERRIDE", "2.1"),
    ],
)
def test_an_old_version_is_captured_faithfully(workspace, name, api, variable, version, frame):
    workspace.environment[variable] = version
    capture = assert_faithful(workspace, scene(name, "--api", api), frame)
    assert f"{version} Mesa" in capture.text("info")


def test_a_capture_from_softpipe_is_exact_there(workspace):
    workspace.environment.update(SOFTPIPE)
    verdict = assert_faithful(workspace, scene("attribute_stack"), MID_RUN).query("verify")
    assert verdict["same_driver"] and "softpipe" in verdict["driver"]["renderer"]


def test_a_capture_from_llvmpipe_matches_on_softpipe(workspace):
    capture = workspace.capture(scene("triangle", "--api", "gles2"), "--frame", MID_RUN)
    verdict = capture.query("verify", environment=SOFTPIPE)
    assert verdict["grade"] in ("exact", "within_tolerance") and verdict["compared"] >= 1
    assert not verdict["same_driver"] and "softpipe" in verdict["driver"]["renderer"]


def test_a_program_on_zink_is_undisturbed_and_captured_as_gl(workspace):
    program = scene("legacy_actions")
    alone = workspace.run_program(program, environment=ZINK).require_status(0)
    capture = workspace.capture(program, "--frame", MID_RUN, environment=ZINK)
    assert_undisturbed(capture.run, alone)
    assert "zink" in capture.text("info")
    info = capture.query("info")
    assert (info["api"], info["actions"]["draw"]) == ("opengl", 2)
    assert_same_picture(capture.image("--stored"), alone.frame(MID_RUN), "the stored image")


@pytest.mark.parametrize("api", ["core", "gles"])
def test_a_bound_image_on_zink_does_not_stall_the_capture(workspace, api):
    program = scene("accumulating_compute", "--api", api)
    alone = workspace.run_program(program, environment=ZINK).require_status(0)
    capture = workspace.capture(program, "--frame", MID_RUN, environment=ZINK)
    assert_undisturbed(capture.run, alone)
    assert_same_picture(capture.image("--stored"), alone.frame(MID_RUN), "the stored image")


@pytest.mark.parametrize(
    "target, api",
    [
        ("texture", "core"),
        ("texture", "gles"),
        ("incomplete_texture", "core"),
        ("renderbuffer", "core"),
        ("image", "core"),
        ("buffer", "core"),
        ("buffer", "gles"),
    ],
)
def test_no_number_of_submits_stalls_a_capture_on_zink(workspace, target, api):
    """Zink takes its batches in turn, and these frames begin at every place in a turn of four."""
    workspace.environment.update(ZINK)
    program = scene(f"submits_after_{target}", "--api", api, "--frames", 9)
    alone = workspace.run_program(program).require_status(0)
    for frame in range(2, 10):
        capture = workspace.capture(program, "--frame", frame)
        assert_undisturbed(capture.run, alone)


@pytest.mark.parametrize("api", ["core", "gles"])
@pytest.mark.parametrize("name", ["formats_depth", "rejected_calls", "labels"])
def test_a_capture_from_zink_is_exact_there(workspace, name, api):
    workspace.environment.update(ZINK)
    assert_faithful(workspace, scene(name, "--api", api), MID_RUN)


@pytest.mark.parametrize(
    "name, api",
    [
        ("stipple", "legacy"),
        ("formats_packed", "core"),
        ("formats_depth", "core"),
        ("multisample_window", "gles"),
    ],
)
def test_where_drivers_differ_the_replay_draws_as_the_program_would(workspace, name, api):
    program = scene(name, "--api", api)
    capture = workspace.capture(program, "--frame", MID_RUN)
    workspace.environment.update(ZINK)
    alone = workspace.run_program(program).require_status(0)
    assert_same_picture(capture.image(), alone.frame(MID_RUN), "the replayed image")
    assert not any("raised" in reason for reason in capture.query("verify", status=1)["reasons"])


@pytest.mark.parametrize("frame", [1, MID_RUN])
@pytest.mark.parametrize("name", ["legacy_actions", "accumulating_compute"])
def test_the_vulkan_under_zink_is_captured_when_asked_for(workspace, name, frame):
    alone = workspace.run_program(scene(name), environment=ZINK).require_status(0)
    capture = workspace.capture(scene(name), "--api", "vulkan", "--frame", frame, environment=ZINK)
    assert_undisturbed(capture.run, alone)
    assert capture.query("info")["api"] == "vulkan"
    assert_exact(capture)
    assert_same_picture(capture.image(), alone.frame(frame))


@pytest.mark.parametrize("api", ["core", "gles"])
def test_a_capture_from_llvmpipe_matches_on_zink(workspace, api):
    capture = workspace.capture(scene("triangle", "--api", api), "--frame", MID_RUN)
    verdict = capture.query("verify", environment=ZINK)
    assert verdict["grade"] in ("exact", "within_tolerance") and verdict["compared"] >= 1
    assert not verdict["same_driver"] and "zink" in verdict["driver"]["renderer"]
