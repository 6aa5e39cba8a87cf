"""`history` and the overlays, on the gallery's `layered_pixel`."""

import random

import numpy
import pytest

from debugging import APIS, batch, gallery
from workspace import scene_in

CENTRE = "64,64"
RED, GREEN, MAGENTA = (0xE6, 0x28, 0x28), (0x28, 0xC8, 0x50), (255, 0, 255)


@pytest.fixture(scope="module", params=[*APIS, "d3d11", "d3d10"])
def layered(request, module_workspace):
    capture, events = gallery(module_workspace, request.param, "layered_pixel")
    return capture.open(), events


@pytest.fixture(scope="module")
def centre(layered):
    return layered[0].query("history", "--pixel", CENTRE)["history"]


def close(values):
    return pytest.approx(values, abs=1 / 255)


def test_each_event_has_the_test_that_rejected_it(centre):
    assert [(entry["marker"], entry["failed"]) for entry in centre] == [
        ("", None),
        ("passes", None),
        ("scissored", "scissor"),
        ("culled", "cull"),
        ("discarded", "discard"),
        ("depth", "depth"),
        ("stencil", "stencil"),
        ("blended", None),
    ]
    assert all(entry["passed"] == (entry["failed"] is None) for entry in centre)


def test_each_event_has_the_values_before_and_after(centre):
    values = [[0.2, 0.2, 0.4], *[[1, 0, 0]] * 6, [0.25, 0.25, 0.5]]
    assert [entry["after"][:3] for entry in centre] == [close(value) for value in values]
    assert [entry["before"] for entry in centre[1:]] == [entry["after"] for entry in centre[:-1]]
    assert centre[1]["depth"] == close({"before": 1, "after": 0.5})
    assert centre[-1]["depth"] == close({"before": 0.5, "after": 0.25})


def test_each_fragment_of_a_draw_has_its_own_fate(centre):
    fragments = centre[-1]["fragments"]
    assert [(each["primitive"], each["failed"]) for each in fragments] == [
        (0, None), (1, "depth"), (2, None)
    ]
    assert [each["depth"] for each in fragments] == close([0.375, 0.4375, 0.25])
    outputs = [[0, 1, 0, 0.5], [1, 1, 1, 0.5], [0, 0, 1, 0.5]]
    assert [each["output"] for each in fragments] == [close(output) for output in outputs]
    assert centre[3]["fragments"][0]["back"] and centre[4]["fragments"][0]["output"] is None


@pytest.mark.parametrize("api", [*APIS, "d3d11"])
def test_what_is_left_of_a_clipped_triangle_passes(workspace, api):
    capture, _ = gallery(workspace, api, "through_the_near_plane")
    for answer in batch(capture, [["history", "--pixel", f"64,{y}"] for y in range(40, 76, 5)]):
        fates = [(each["primitive"], each["failed"]) for each in answer["history"][-1]["fragments"]]
        assert fates == [(0, "clip"), (1, None)]


def test_the_last_value_is_the_programs_own_pixel(layered):
    capture, _ = layered
    chance = random.Random(5)
    pixels = [(chance.randrange(128), chance.randrange(128)) for _ in range(12)]
    answers = batch(capture, [["history", "--pixel", f"{x},{y}"] for x, y in pixels])
    last = [[round(255 * value) for value in each["history"][-1]["after"][:3]] for each in answers]
    assert last == [list(capture.run.frame(2)[y, x]) for x, y in pixels]


def test_a_history_ends_at_its_event_and_reads_as_text(layered):
    capture, events = layered
    text = capture.text("history", "--pixel", CENTRE, "--event", events["depth"])
    assert "failed depth" in text and "failed stencil" not in text


def test_a_pixel_outside_the_image_gets_the_valid_range(layered):
    capture, _ = layered
    error = capture.query("history", "--pixel", "128,5", status=3)["error"]
    assert error["code"] == "out_of_range" and "127" in error["message"]


def overlay(layered, name, marker):
    capture, events = layered
    return capture.image("--event", events[marker], "--overlay", name)


def count(image, color):
    return int((image == color).all(axis=2).sum())


def triangle(size):
    """The pixels whose centres lie in one of the gallery's triangles."""
    y, x = (numpy.mgrid[0:128, 0:128] + 0.5) / 64 - 1
    return (y < size) & (2 * abs(x) < y + size)


@pytest.mark.parametrize(
    "name, marker, color",
    [
        ("highlight", "scissored", MAGENTA),
        ("depth", "depth", RED),
        ("depth", "stencil", GREEN),
        ("stencil", "stencil", RED),
        ("backfaces", "culled", RED),
        ("backfaces", "depth", GREEN),
    ],
)
def test_an_overlay_marks_the_draws_own_pixels(layered, name, marker, color):
    marked = (overlay(layered, name, marker) == color).all(axis=2)
    assert (marked == triangle(0.5)).all()


def test_a_wireframe_follows_the_edges(layered):
    marked = (overlay(layered, "wireframe", "depth") == (255, 0xE6, 0)).all(axis=2)
    assert marked.sum() >= 150 and not (marked & (triangle(0.42) | ~triangle(0.58))).any()


def test_overdraw_counts_the_fragments_that_passed(layered):
    """At the centre those are the first draw's, the discarded one's, and none behind it."""
    image = overlay(layered, "overdraw", "depth")
    twice = (image == (0x1E, 0xAA, 0xB4)).all(axis=2)
    assert (twice == triangle(0.5)).all()
    assert count(image, (0, 0, 0)) == (~triangle(0.875)).sum()


def test_the_nan_overlay_marks_what_is_no_number(workspace):
    """The texture is -2, 0, 1, 6, NaN, infinity twice, and minus infinity."""
    capture = workspace.capture(scene_in("core", "inspect_images"), "--frame", 2)
    (row,) = capture.image("--resource", "floats", "--overlay", "nan")
    assert all(red == green == blue for red, green, blue in row[:4])
    assert [int(pixel.argmax()) for pixel in row[4:]] == [0, 1, 1, 2]
