"""`history`, `why` and the overlays on the draws of programs/d3d/scenes/probes.c."""

import numpy
import pytest

from checks import assert_same_picture
from debugging import gallery, kept_open

CELL = 32


@pytest.fixture(scope="module")
def made(module_workspace):
    return gallery(module_workspace, "d3d11", "probed")


@pytest.fixture(scope="module")
def capture(made):
    with kept_open(made[0]) as opened:
        yield opened


@pytest.fixture
def events(made):
    return made[1]


def pixel_of(cell, inset=0):
    return f"{cell % 4 * CELL + inset},{cell // 4 * CELL + inset}"


def history(capture, pixel, *flags):
    entries = capture.query("history", "--pixel", pixel, *flags)["history"]
    return {entry["marker"]: entry for entry in entries if entry["marker"]}


def fates(entries):
    return {marker: entry["failed"] for marker, entry in entries.items()}


def fragments(entry):
    return [(each["primitive"], each["depth"], each["failed"]) for each in entry["fragments"]]


def test_a_multisampled_draw_is_followed_through_each_test(capture):
    entries = history(capture, "5,5", "--resource", "samples")
    assert fates(entries) == {
        "no coverage": "discard",
        "no samples": "sample_mask",
        "one sample": None,
        "other samples": None,
        "hidden samples": "depth",
    }
    assert fragments(entries["one sample"]) == [(0, 0.5, None), (1, 0.25, None)]


def test_each_layer_has_its_own_draws(capture, events):
    layers = [history(capture, "5,5", "--resource", "layers", "--layer", at) for at in range(3)]
    assert [fates(layer) for layer in layers] == [
        {"first layer": None}, {}, {"last layer": None, "hidden layer": "depth"}
    ]
    outputs = [each["output"] for each in layers[2]["last layer"]["fragments"]]
    assert outputs == [[0.5, 1, 0, 1], [0.25, 1, 0, 1]]
    answer = capture.query("why", "--event", events["hidden layer"])
    assert (answer["cause"], answer["layer"]) == ("depth", 2)


def test_a_clip_distance_is_told_from_a_miss(capture):
    assert fates(history(capture, "5,5")) == {"clipped": "clip"}
    assert fates(history(capture, "25,5")) == {"clipped": None}


def test_a_shader_gives_its_own_depth_and_each_target_its_own_output(capture):
    [color] = history(capture, pixel_of(1))["outputs"]["fragments"]
    [whole] = history(capture, pixel_of(1), "--resource", "integers")["outputs"]["fragments"]
    assert (color["depth"], color["output"]) == (0.125, [0, 0, 1, 1])
    assert whole["output"] == [-7, 8, 9, 10]


def test_a_draw_is_not_streamed_out_again(capture, events):
    entries = history(capture, pixel_of(3))
    assert [each["failed"] for each in entries["appends"]["fragments"]] == ["depth", None]
    for marker in ("streams", "appends"):
        capture.query("mesh", "--event", events[marker])
    streamed = history(capture, pixel_of(4))["streamed"]
    assert fragments(streamed) == [(0, 0.5, None), (1, 0.5, "depth"), (2, 0.25, None)]


def test_a_tessellated_fragment_is_known_by_its_patch(capture):
    patches = history(capture, pixel_of(7, inset=8))["patches"]
    assert fragments(patches) == [(0, pytest.approx(0.5), None), (1, pytest.approx(0.25), None)]


def test_a_shader_stores_and_counts_only_once(capture):
    entries = history(capture, pixel_of(5))
    for number, marker in enumerate(["counts", "counts again"]):
        expected = pytest.approx([number / 255, number / 255, 0, 1])
        assert entries[marker]["after"] == expected
        assert entries[marker]["fragments"][0]["output"] == expected


def test_depth_and_stencil_each_have_their_own_clears(capture):
    depth = history(capture, pixel_of(6), "--resource", "depth", "--aspect", "depth")
    assert fates(depth) == {
        "discards": "discard",
        "after the discard": None,
        "clears depth": None,
        "no pixel shader": None,
        "behind": "depth",
    }
    stencil = history(capture, pixel_of(6), "--resource", "depth", "--aspect", "stencil")
    assert list(stencil) == ["clears stencil"]


def test_a_copy_touches_only_its_own_box(capture):
    assert history(capture, pixel_of(8))["copies"]["after"][:2] == [pytest.approx(64 / 255), 1]
    assert history(capture, pixel_of(9)) == {}


def test_overdraw_tests_each_draw_against_the_true_depth(capture, events):
    blue, cyan, green = (0x1E, 0x3C, 0xB4), (0x1E, 0xAA, 0xB4), (0x28, 0xC8, 0x50)
    expected = numpy.zeros((128, 128, 3), numpy.uint8)
    expected[:32, 16:64] = blue
    expected[:32, 96:] = expected[32:64, :32] = expected[32, 32] = cyan
    expected[32:64, 64:96] = green
    overdraw = capture.image("--event", events["behind"], "--overlay", "overdraw")
    assert_same_picture(overdraw, expected)


def test_no_probe_leaves_a_trace(capture):
    for draw in capture.events("draw"):
        capture.image("--event", draw["id"], "--overlay", "depth")
    assert_same_picture(capture.image(), capture.run.frame(2))
