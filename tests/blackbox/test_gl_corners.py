"""Corners of the GL, GLX and EGL specifications: errors, lifetimes and mapped memory."""

import struct
import sys

import pytest

from checks import assert_same_picture, assert_undisturbed
from workspace import scene

PBUFFER = ["--platform", "egl-pbuffer"]


def undisturbed(workspace, name, *options, frame=2):
    program = scene(name, *options, "--frames", 2)
    alone = workspace.run_program(program).require_status(0)
    capture = workspace.capture(program, "--frame", frame)
    assert_undisturbed(capture.run, alone)
    return capture, alone


@pytest.mark.parametrize(
    "name",
    """refused_begin one_scissor late_query refused_contexts empty_ati_shader read_by_name
    image_storage""".split(),
)
def test_a_corner_is_captured_exactly(workspace, name):
    verdict = undisturbed(workspace, name, *PBUFFER)[0].query("verify")
    assert (verdict["grade"], verdict["reasons"]) == ("exact", [])
    assert verdict["compared"] >= 2


def test_a_capture_of_gles_1_replays_and_says_what_it_lacks(workspace):
    capture = workspace.capture(scene("gles1", *PBUFFER, "--frames", 1))
    reasons = " ".join(capture.query("verify", status=1)["reasons"])
    assert "OpenGL ES 1" in reasons and "crash" not in reasons


def test_a_program_that_is_refused_every_context_is_captured(workspace):
    source = "import ctypes; ctypes.CDLL('libEGL.so.1').eglCreateContext(None, None, None, None)"
    capture = workspace.capture([sys.executable, "-c", source])
    assert capture.query("info")["api"] == "opengl"
    assert capture.query("verify")["compared"] == 0


def test_each_call_gets_the_part_of_a_mapping_that_it_reads_and_no_more(workspace):
    capture, alone = undisturbed(workspace, "ring")
    assert_same_picture(capture.image(), alone.frame(2))
    indexed = capture.calls("glDrawElementsBaseVertex")[0]["id"]
    far_away = [
        struct.unpack_from("<i", capture.buffer("--resource", "ring", *moment), 900000)[0]
        for moment in (["--event", indexed], [])
    ]
    assert far_away == [1, 2]


@pytest.mark.parametrize("ending", ["exit", "destroy", "close"])
def test_the_last_write_through_a_mapping_is_kept(workspace, ending):
    program = scene(f"ring_at_{ending}", "--frames", 1, "--no-swap")
    capture = workspace.capture(program, environment={"MALLOC_PERTURB_": "165"})
    assert struct.unpack_from("<i", capture.buffer("--resource", "ring"))[0] == 41


def test_a_context_whose_surface_was_destroyed_stays_current(workspace):
    capture, _ = undisturbed(workspace, "destroyed_read_surface", *PBUFFER)
    assert "frame 2: lines are 3 wide" in capture.run.stdout
