"""The image after an action is of what it wrote to: tests/programs/scenes/render_targets.c."""

import numpy
import pytest

from checks import MID_RUN, assert_same_picture, error_of
from workspace import scene

RED, GREEN = (255, 0, 0), (0, 255, 0)


def filled(color):
    return numpy.full((16, 16, 3), color)


def test_a_named_clear_or_blit_shows_its_own_target_not_the_bound_one(workspace):
    capture = workspace.capture(scene("named_targets"), "--frame", MID_RUN)
    [clear] = capture.calls("glClearNamedFramebufferfv")
    [blit] = capture.calls("glBlitNamedFramebuffer")
    assert_same_picture(capture.image("--event", clear["id"]), filled(GREEN))
    assert_same_picture(capture.image("--event", blit["id"]), capture.run.frame(MID_RUN))


def test_framebuffers_on_layers_of_one_cube_array_each_show_their_own(workspace):
    capture = workspace.capture(scene("cube_array_layers"), "--frame", MID_RUN)
    for clear, color in zip(capture.calls("glClearBufferfv"), [RED, GREEN], strict=True):
        assert_same_picture(capture.image("--event", clear["id"]), filled(color))


def test_a_layer_beyond_the_texture_has_no_image(workspace):
    capture = workspace.capture(scene("missing_layers"), "--frame", MID_RUN)
    for clear, layer in zip(capture.calls("glClearBufferfv"), [6, 2000], strict=True):
        flags = ["--json", "--event", clear["id"], "-o", "layer.png"]
        error = error_of(workspace.drawscope("image", capture.path, *flags))
        assert error["code"] == "no_image"
        assert f"layer {layer} " in error["message"]


@pytest.mark.parametrize("frame", [1, MID_RUN])
def test_a_target_that_was_deleted_while_attached_is_shown(workspace, frame):
    capture = workspace.capture(scene("deleted_target"), "--frame", frame)
    [clear] = capture.calls("glClearBufferfv")
    assert_same_picture(capture.image("--event", clear["id"]), filled(GREEN))
