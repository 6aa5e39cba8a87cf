"""What `verify` says of programs at the edge of what can be recorded."""

import pytest

from checks import MID_RUN, assert_undisturbed
from workspace import scene, scene_in


@pytest.mark.parametrize("name", ["deletion_while_compiling", "deleted_cube_face_reused"])
def test_a_texture_that_cannot_be_saved_is_admitted_and_the_program_left_alone(workspace, name):
    alone = workspace.run_program(scene(name)).require_status(0)
    capture = workspace.capture(scene(name), "--frame", MID_RUN)
    assert_undisturbed(capture.run, alone)
    verdict = capture.query("verify", status=1)
    assert verdict["grade"] == "incomplete"
    assert any("deleted" in reason for reason in verdict["reasons"])


def test_a_list_that_leaves_a_primitive_open_gives_no_cause_for_doubt(workspace):
    capture = workspace.capture(scene("list_leaves_primitive_open"), "--frame", MID_RUN)
    assert capture.query("verify")["reasons"] == []


@pytest.mark.parametrize("api", ["compatibility", "core", "gles", "d3d11"])
def test_a_shader_that_writes_no_color_is_never_graded_diverged(workspace, api):
    capture = workspace.capture(scene_in(api, "no_color_written"), "--frame", MID_RUN)
    verdict = workspace.drawscope("verify", "--json", capture.path).json()
    assert verdict["grade"] in ("exact", "incomplete")
    assert verdict["match"] or any("no colour" in reason for reason in verdict["reasons"])
