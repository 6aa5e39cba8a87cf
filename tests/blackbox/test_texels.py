"""Every part of every kind of image. The scenes' inspection.c says what each texel holds."""

import numpy
import pytest

from checks import MID_RUN, error_of
from debugging import batch
from exr import read_exr
from workspace import scene_in

BASE = 0xFFFFFF01
GL = ["core", "gles"]
FACES = ["+x", "-x", "+y", "-y", "+z", "-z"]


@pytest.fixture(scope="module", params=["core", "gles", "vulkan", "d3d11", "d3d10"])
def api(request):
    return request.param


@pytest.fixture(scope="module")
def capture(module_workspace, api):
    module_workspace.validate()
    program = scene_in(api, "inspect_images")
    return module_workspace.capture(program, "--frame", MID_RUN, name=api).open()


@pytest.fixture(scope="module")
def draws(capture):
    return [event["id"] for event in capture.events("draw")]


def texel(resource, pixel, *flags):
    return ["texels", "--resource", resource, "--pixel", pixel, *flags]


def assert_values(capture, cases):
    answers = batch(capture, [command for command, _ in cases])
    found = [(command, each.get("value", each)) for (command, _), each in zip(cases, answers)]
    assert found == cases


def single(number):
    return float(numpy.float32(number))


def place(api, side, x, y, layer, level):
    """GL's first row is shown at the bottom."""
    return [BASE + x, side - 1 - y if api in GL else y, layer, level]


def test_each_level_and_layer_has_its_own_exact_integers(capture, api):
    cases = [
        (texel(name, f"{x},{y}", "--mip", mip, "--layer", layer),
         place(api, 4 >> mip, x, y, layer, mip))
        for name in ["array", "volume"]
        for x, y, layer, mip in [(0, 0, 0, 0), (3, 1, 2, 0), (1, 0, 1, 1)]
    ]
    cases += [
        (texel("cube", "2,3", "--face", face), place(api, 4, 2, 3, number, 0))
        for number, face in enumerate(FACES)
    ]
    cases += [(texel("table", "3,0"), [BASE + 16 + 3, 0, 0, 0])]
    if api in [*GL, "d3d11"]:
        cases += [(texel("cubes", "1,0", "--layer", 1, "--face", "-y", "--mip", 1),
                   place(api, 2, 1, 0, 9, 1))]
    if api in GL:
        cases += [(texel("late", "1,0"), [BASE + 1, 3, 0, 2])]
    if api != "gles":
        _, y, *_ = place(api, 2, 1, 0, 0, 0)
        cases += [(texel("view", "1,0", "--layer", 1), [BASE + 1 - 2**32, y, 2, 1])]
    if api not in ["gles", "vulkan"]:
        cases += [
            (texel("line", "2,0"), [BASE + 2, 0, 0, 0]),
            (texel("lines", "2,0", "--layer", 2), [BASE + 2, 0, 2, 0]),
        ]
    if api == "core":
        cases += [(texel("rectangle", "3,0"), [BASE + 3, 2, 0, 0])]
    assert_values(capture, cases)


def test_each_format_gives_the_value_that_its_bits_mean(capture, api):
    halves = [0x555 / 4096, -2.5]
    cases = [
        (texel("srgb", "1,0"), [0x20 / 255, 0x40 / 255, 0x80 / 255, 4 / 255]),
        (texel("signed", "1,0"), [-32768, 32767]),
        (texel("snorm", "1,0"), [1, -1, 0, 1]),
        (texel("halves", "1,0"), halves),
        (texel("packed", "1,0"), pytest.approx([1 / 1023, 2 / 1023, 1, 1 / 3], rel=2e-7)),
        (texel("small floats", "1,0"), [1.5, 2, 0.5]),
        (texel("compressed", "5,1"), [0, 1, 0, 1]),
        (texel("compressed", "3,2", "--layer", 1), [0, 0, 1, 1]),
    ]
    if api != "vulkan":
        cases += [
            (texel("depth and stencil", "1,0"), [single(0x123456 / 0xFFFFFF)]),
            (texel("depth and stencil", "1,0", "--aspect", "stencil"), [200]),
            (texel("float depth", "1,0"), [0.25]),
            (texel("float depth", "1,0", "--aspect", "stencil"), [7]),
            (texel("floats", "4,0"), ["nan"]),
        ]
    if api in GL:
        cases += [(texel("table of halves", "1,0"), halves)]
    if api.startswith("d3d"):
        cases += [
            (texel("shared exponent", "1,0"), [0.5, 1, 255.5]),
            (texel("reversed", "1,0"), [0x80 / 255, 0x40 / 255, 0x20 / 255]),
            (texel("short", "1,0"), [1, 85 / 255, 8 / 255]),
            (texel("alpha", "1,0"), [0, 0, 0, 0.2]),
            (texel("compressed", "1,1", "--layer", 1, "--mip", 2), [0, 0, 1, 1]),
            (texel("signed blocks", "2,3"), [1, -1, 0, 1]),
        ]
    if api == "d3d11":
        cases += [(texel("bright blocks", "3,1"), [65504, 0, 0, 1])]
    assert_values(capture, cases)


def sample_cases(event, channels):
    at = ["texels", "--event", event, "--pixel", "63,63"]
    cases = []
    for sample in range(4):
        step, one = sample + 1, [*at, "--sample", sample]
        cases += [
            (one, [step * 40 / 255, 0, 0, 1][:channels]),
            ([*one, "--aspect", "depth"], pytest.approx([step / 8], abs=2**-23)),
            ([*one, "--aspect", "stencil"], [step]),
        ]
    outside = ["texels", "--event", event, "--pixel", "63,64", "--sample", 3]
    return [*cases, ([*outside, "--aspect", "stencil"], [0])]


def test_each_sample_of_the_events_targets_can_be_read(capture, draws):
    resolved = (["texels", "--event", draws[3], "--pixel", "63,63"], [100 / 255, 0, 0, 1])
    assert_values(capture, [resolved, *sample_cases(draws[3], 4)])
    assert capture.image("--event", draws[3])[63, 63].tolist() == [100, 0, 0]


def test_a_window_has_depth_stencil_and_samples(capture, api, draws):
    present = capture.events("present")[0]["id"]
    if api == "core":
        assert_values(capture, sample_cases(draws[7], 3))
    if api == "gles":
        answer, = batch(capture, [["texels", "--sample", 1]])
        assert answer["error"]["code"] == "unsupported"
    # In Vulkan these are of the last pass that had any.
    at = ["texels", "--event", present, "--pixel"]
    assert_values(capture, [
        ([*at, "63,63"], list(capture.run.frame(MID_RUN)[63, 63] / 255)),
        ([*at, "1,1", "--aspect", "depth"], pytest.approx([1 / 8], abs=2**-23)),
        ([*at, "1,100", "--aspect", "depth"], [1]),
        ([*at, "1,1", "--aspect", "stencil"], [1]),
    ])


def test_the_order_of_events_does_not_matter(capture, draws):
    assert_values(capture, [
        (texel("samples", "5,5", "--sample", 2, "--event", draws[index]), [120 / 255, 0, 0, 1])
        for index in [3, 2, 3]
    ] + [
        (texel("sample depths", "5,5", "--sample", 2, "--aspect", "stencil", "--event", draws[i]),
         [3 if i >= 2 else 0])
        for i in [1, 2, 0, 3]
    ])


def test_a_part_that_does_not_exist_gets_the_valid_range(capture, api):
    cases = [
        (texel("array", "0,0", "--mip", 2), "levels 0 to 1"),
        (texel("array", "0,0", "--layer", 3), "layers 0 to 2"),
        (texel("volume", "0,0", "--mip", 1, "--layer", 2), "slices 0 to 1"),
        (texel("array", "0,2", "--mip", 1), "y from 0 to 1"),
        (texel("array", "0,0", "--face", "+x"), "not a cube"),
        (texel("cube", "0,0", "--face", "+x", "--layer", 1), "only cube 0"),
        (texel("array", "0,0", "--sample", 1), "only sample 0"),
        (texel("samples", "0,0", "--sample", 4), "samples 0 to 3"),
        (texel("sample depths", "0,0", "--aspect", "color"), "it has depth and stencil"),
        (texel("table", "4,0"), "x goes from 0 to 3"),
        (["texels", "--mip", 1], "only mip level 0"),
    ]
    if api in GL:
        cases += [(texel("late", "0,0", "--mip", 0), "only mip level 2")]
    if api != "gles":
        cases += [(texel("view", "0,0", "--layer", 2), "layers 0 to 1")]
    for (command, words), answer in zip(cases, batch(capture, [each for each, _ in cases])):
        assert answer["error"]["code"] == "out_of_range", command
        assert words in answer["error"]["message"], command


def test_statistics_follow_from_the_texels(capture, api):
    commands = [["texels", "--resource", name, "--bins", 4] for name in ["array", "floats"]]
    array, floats = batch(capture, commands)
    none = {"nan": 0, "positive_infinity": 0, "negative_infinity": 0}
    assert array["statistics"][0] == {
        "channel": "r", "min": BASE, "max": BASE + 3, "mean": BASE + 1.5, **none,
        "histogram": [4, 4, 4, 4],
    }
    assert array["statistics"][3]["histogram"] == [16, 0, 0, 0]
    assert (array["mips"], array["layers"], array["samples"]) == (2, 3, 1)
    if api != "vulkan":
        assert floats["statistics"] == [{
            "channel": "r", "min": -2, "max": 6, "mean": 1.25, "nan": 1, "positive_infinity": 2,
            "negative_infinity": 1, "histogram": [1, 2, 0, 1],
        }]
    text = capture.text("texels", "--resource", "array", "--layer", 2)
    assert str(BASE + 3) in text and "layer 2 of 3" in text and "HISTOGRAM" in text


def test_a_range_becomes_black_to_white(capture, draws):
    stencil = ["--event", draws[3], "--aspect", "stencil", "--sample", 3]
    expected = numpy.zeros((128, 128))
    expected[:64, :64] = 1
    assert (capture.image(*stencil, "--range", "auto")[:, :, 1] == expected * 255).all()
    floats = read_exr(capture.write_image(*stencil, "--range", "-4,12", suffix="exr"))
    assert (floats["R"] == (expected * 4 + 4) / 16).all()
    ramp = capture.image("--resource", "volume", "--layer", 3, "--range", f"{BASE},{BASE + 3}")
    assert ramp[:, :, 0].tolist() == [[0, 85, 170, 255]] * 4


def test_a_vulkan_level_that_holds_nothing_has_no_image(workspace):
    capture = workspace.capture(scene_in("vulkan", "inspect_images"))
    filled, empty = batch(capture, [texel("half filled", "0,0", "--mip", mip) for mip in [0, 1]])
    assert filled["value"] == [1 / 255, 1, 1, 1]
    assert empty["error"]["code"] == "no_image"


@pytest.mark.parametrize(
    "word, arguments",
    [
        ("+x", ["texels", "--face", "up"]),
        ("stencil", ["texels", "--aspect", "z"]),
        ("--bins", ["texels", "--pixel", "1,1", "--bins", "4"]),
        ("auto", ["image", "--range", "1,1"]),
        ("auto", ["image", "--range", "0,nan"]),
        ("--mip", ["image", "--stored", "--mip", "0"]),
        ("--resource", ["image", "--overlay", "depth", "--resource", "1"]),
    ],
    ids=str,
)
def test_a_wrong_choice_is_refused_before_any_work(workspace, word, arguments):
    assert word in error_of(workspace.drawscope(*arguments, "a.dsc", "--json"), status=2)["message"]
