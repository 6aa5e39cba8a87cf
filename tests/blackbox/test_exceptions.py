"""The two ways in which Drawscope changes what a program sees, and what follows from them."""

import json

import pytest

from checks import MID_RUN, assert_exact, assert_same_picture
from workspace import scene


@pytest.fixture(params=["core", "gles"])
def caching_program(request, workspace):
    """A program whose cache is warm, so that alone it never shows its sources."""
    program = scene("binary_cache", "--api", request.param)
    assert "program from source" in workspace.run_program(program).require_status(0).stdout
    assert "program from the cache" in workspace.run_program(program).require_status(0).stdout
    return program


def test_a_cached_binary_is_refused_so_that_the_source_shows(workspace, caching_program):
    capture = workspace.capture(caching_program)
    assert capture.run.stdout.startswith("binary formats: 0\nprogram from source\n")
    assert "telltale = 0.625" in json.dumps(capture.calls("glShaderSource"))
    assert_exact(capture)


def test_a_program_that_caches_binaries_replays_mid_run(workspace, caching_program):
    alone = workspace.run_program(caching_program)
    capture = workspace.capture(caching_program, "--frame", MID_RUN)
    assert_exact(capture)
    assert_same_picture(capture.image(), alone.frame(MID_RUN))


def test_an_extension_that_cannot_be_recorded_is_hidden(workspace):
    program = scene("unrecordable_call")
    assert "in the string: 1, in the list: 1" in workspace.run_program(program).stdout
    assert "in the string: 0, in the list: 0" in workspace.capture(program).run.stdout


@pytest.mark.parametrize("frame", [1, MID_RUN])
def test_a_call_that_cannot_be_recorded_makes_the_capture_incomplete(workspace, frame):
    capture = workspace.capture(scene("unrecordable_call"), "--frame", frame)
    verdict = capture.query("verify", status=1)
    assert (verdict["match"], verdict["grade"]) == (False, "incomplete")
    assert "glCreateMemoryObjectsEXT" in json.dumps(verdict["reasons"])
    assert "glCreateMemoryObjectsEXT" in capture.text("verify", status=1)


def test_info_names_both_exceptions(workspace):
    text = workspace.capture(scene("unrecordable_call")).text("info").lower()
    assert "extension" in text and "binar" in text
