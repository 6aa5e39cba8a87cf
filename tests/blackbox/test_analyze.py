"""`analyze` on frames whose faults are known. `make bench` has a scene for each bottleneck."""

import pytest

from profiles import capture_of
from workspace import scene_in


@pytest.fixture(scope="module", params=["core", "gles", "vulkan", "d3d11"])
def waste(request, module_workspace):
    capture = capture_of(module_workspace, request.param, "waste", request.param).open()
    advice = capture.query("analyze", "--repeats", 1)["advice"]
    draws = [event["id"] for event in capture.events("draw")]
    return capture, draws, {each["kind"]: each for each in advice}


def test_a_shader_that_is_chosen_again_is_redundant(waste):
    capture, draws, advice = waste
    assert advice["redundant_state"]["events"] == [draw - 1 for draw in draws[1:4]]


def test_a_draw_off_screen_touches_no_pixel(waste):
    capture, draws, advice = waste
    assert advice["invisible_draws"]["events"] == [draws[4]]


def test_a_wait_in_the_middle_of_the_frame_is_a_stall(waste):
    capture, draws, advice = waste
    names = [capture.calls()[event - 1]["name"] for event in advice["stall"]["events"]]
    waits = ["glReadPixels", "vkQueueWaitIdle", "vkWaitForFences", "ID3D11DeviceContext::Map"]
    assert len(names) == 1 and names[0] in waits


def test_a_large_texture_shown_small_needs_mipmaps(waste):
    capture, draws, advice = waste
    assert advice["no_mipmaps"]["resource"] == capture.resources()["large"]["id"]
    assert advice["no_mipmaps"]["events"] == draws[-1:]


def test_small_draws_that_are_alike_could_be_merged(waste):
    capture, draws, advice = waste
    assert advice["small_draws"]["count"] == 64


def test_overdraw_is_counted_where_samples_can_be(waste):
    capture, draws, advice = waste
    layers = (4 * 128 * 128 + 60 * 4 + 32 * 32) / (128 * 128)
    if capture.query("info")["api"] == "gles":
        assert "overdraw" not in advice
    else:
        assert f"{layers:.1f} times" in advice["overdraw"]["message"]


def test_what_only_looks_like_waste_gets_no_advice(workspace):
    assert capture_of(workspace, "core", "thrift").query("analyze", "--repeats", 1)["advice"] == []


def test_figures_that_are_not_those_of_one_usual_frame_say_so(workspace):
    capture = workspace.capture(scene_in("vulkan", "waste"), "--frame", 1, "--frames", 2)
    evidence = capture.query("analyze", "--repeats", 1)["frame"]["evidence"]
    assert "2 frames together" in evidence and "program's start" in evidence


@pytest.mark.parametrize("api", ["core", "vulkan", "d3d11"])
def test_a_loop_of_20000_sines_a_pixel_is_named_and_nothing_else_is_blamed(workspace, api):
    capture = capture_of(workspace, api, "stripes").open()
    analysis = capture.query("analyze", "--repeats", 3)
    first = next(each for each in analysis["bottlenecks"] if each["actions"])
    assert (first["event"], first["bound"]) == (capture.events("draw")[4]["id"], "fragment")
    assert first["marker"] == "Scene/Slow" and "1,536 samples" in first["evidence"]
    assert analysis["actions"] == capture.query("info")["actions"]
    assert {each["kind"] for each in analysis["advice"]} <= {"redundant_state", "stall"}
    assert "Scene/Slow" in capture.text("analyze", "--repeats", 1)
