"""The image after an action is of what it wrote to: the scenes' render_targets.c."""

import numpy
import pytest

from checks import MID_RUN, assert_same_picture, error_of
from workspace import scene, scene_in

RED, GREEN = (255, 0, 0), (0, 255, 0)
# Vulkan names an action's target in its render pass, which test_scenes.py follows.
each_api = pytest.mark.parametrize("api", ["opengl", "d3d11"])


def filled(color):
    return numpy.full((16, 16, 3), color)


@each_api
def test_a_named_clear_or_blit_shows_its_own_target_not_the_bound_one(workspace, api):
    capture = workspace.capture(scene_in(api, "named_targets"), "--frame", MID_RUN).open()
    clear, blit = capture.events("clear")[-1], capture.events("copy")[0]
    assert_same_picture(capture.image("--event", clear["id"]), filled(GREEN))
    assert_same_picture(capture.image("--event", blit["id"]), capture.run.frame(MID_RUN))


@each_api
def test_framebuffers_on_layers_of_one_cube_array_each_show_their_own(workspace, api):
    capture = workspace.capture(scene_in(api, "cube_array_layers"), "--frame", MID_RUN).open()
    for clear, color in zip(capture.events("clear")[-2:], [RED, GREEN], strict=True):
        assert_same_picture(capture.image("--event", clear["id"]), filled(color))


def test_a_layer_beyond_the_texture_has_no_image(workspace):
    capture = workspace.capture(scene("missing_layers"), "--frame", MID_RUN)
    for clear, layer in zip(capture.calls("glClearBufferfv"), [6, 2000], strict=True):
        flags = ["--json", "--event", clear["id"], "-o", "layer.png"]
        error = error_of(workspace.drawscope("image", capture.path, *flags))
        assert error["code"] == "no_image"
        assert f"layer {layer} " in error["message"]


@pytest.mark.parametrize("frame", [1, MID_RUN])
@each_api
def test_a_target_that_was_deleted_while_attached_is_shown(workspace, api, frame):
    capture = workspace.capture(scene_in(api, "deleted_target"), "--frame", frame)
    clear = capture.events("clear")[-1]
    assert_same_picture(capture.image("--event", clear["id"]), filled(GREEN))
