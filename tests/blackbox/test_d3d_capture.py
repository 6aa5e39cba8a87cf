"""What the Direct3D hooks save and follow. test_scenes.py has the single frames of `tour`."""

import numpy
import pytest

from checks import MID_RUN, assert_exact, assert_same_picture
from debugging import kept_open
from wine import THREADED
from workspace import scene_in

TILE = 32
SAMPLE_TILES = [2, 3, 4, 5]


@pytest.fixture(scope="module")
def tour(module_workspace):
    """With Wine's thread for commands, as a user's program has."""
    program = scene_in("d3d11", "tour", "--frames", MID_RUN, "--quick-exit")
    return module_workspace.capture(program, "--frame", MID_RUN, environment=THREADED).open()


def test_wines_thread_changes_nothing(tour):
    assert_exact(tour)
    assert_same_picture(tour.image(), tour.run.frame(MID_RUN))


def test_a_marker_and_a_released_buffer_from_the_frame_before_are_there(tour):
    assert [draw["marker"] for draw in tour.events("draw")[:2]] == ["Inherited", ""]
    assert tour.resources()["released colors"]["bytes"] == 64


def test_the_tour_shows_samples_that_differ(tour):
    """A driver that drew nothing there would pass every comparison."""
    for tile in SAMPLE_TILES:
        top, left = tile // 4 * TILE, tile % 4 * TILE
        pixels = tour.run.frame(MID_RUN)[top + 1: top + TILE - 1, left + 1: left + TILE - 1]
        assert len(numpy.unique(pixels.reshape(-1, 3), axis=0)) > 100


def test_a_lists_calls_come_just_before_the_call_that_executes_it(tour):
    calls = [call for call in tour.calls() if call["name"].endswith(("::Draw", "CommandList"))]
    finish = next(i for i, call in enumerate(calls) if call["name"].endswith("FinishCommandList"))
    immediate = calls[0]["args"]["This"]
    letters = [call["name"].split("::")[1][0] for call in calls]
    # Capitals are on the immediate context.
    order = [a if b["args"]["This"] == immediate else a.lower() for a, b in zip(letters, calls)]
    assert "".join(order[finish + 1:]).startswith("dE" + "dddeddE" + "D" + "dE" + "D")


def test_indirect_calls_show_what_they_read(tour):
    (dispatch,) = tour.calls("ID3D11DeviceContext::DispatchIndirect")
    (draw,) = tour.calls("ID3D11DeviceContext::DrawInstancedIndirect")
    assert dispatch["args"]["groups"] == [1, 1, 1]
    # The counter starts at 3, and each frame's two dispatches add one each.
    assert draw["args"]["draw"]["InstanceCount"] == 3 + 2 * MID_RUN


def test_verify_compares_what_each_dispatch_wrote_but_not_what_it_appended(tour):
    comparisons = tour.query("verify")["comparisons"]
    for dispatch in tour.events("dispatch"):
        found = [each["what"] for each in comparisons if each["event"] == dispatch["id"]]
        assert found == ["written buffer", "written image"]


def test_each_device_is_saved_when_it_is_first_used(workspace):
    """Each window's present ends a frame, and one that only tests does not."""
    program = scene_in("d3d11", "two_devices", "--frames", 4)
    with kept_open(workspace.capture(program, "--frame", 5, "--frames", 2)) as opened:
        assert_exact(opened)
        first, second = (opened.image("--event", each["id"]) for each in opened.events("present"))
        assert_same_picture(first, opened.run.frame(3))
        assert second.shape == (16, 16, 3)
