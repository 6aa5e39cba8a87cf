"""What the interpreter reads from textures and targets, at pixels that `invocations` picks."""

import pytest
from pytest import approx

import shaded
import shaded_bytecode as twins
from debugging import batch
from shaded import SIDE, Shader, named

VERTEX = Shader("vert", """
layout(location = 0) in vec4 place; layout(location = 1) in vec4 extra;
layout(location = 0) out vec2 at;
void main() { gl_Position = place; at = extra.xy; }""", twins.VERTEX)
TEXTURED = Shader("frag", """
layout(location = 0) in vec2 at;
layout(binding = 2) uniform highp sampler2D picture;
layout(location = 0) out vec4 color;
void main() { color = texture(picture, at * vec2(40.0, 9.0)); }""", twins.STRETCHED)
FETCHING = Shader("frag", """
#extension GL_EXT_shader_framebuffer_fetch : require
layout(location = 0) inout vec4 color;
void main() { color = color * 2.0 + 0.2; }""")

LEANING = [
    [-0.9, -0.9, 0, 1, 0, 0, 0, 0],
    [2.7, -2.4, 0, 3, 1, 0, 0, 0],
    [-1.4, 1.8, 0, 2, 0, 1, 0, 0],
]
DRAW = "draw=triangles,0,3,1,0"


def draws_of(workspace, api, steps):
    if api == "vulkan":
        workspace.validate()
    capture = shaded.capture(workspace, api, [VERTEX, *steps], vertices=LEANING * 2).open()
    return capture, [event["id"] for event in capture.events("draw")]


def debug_some(capture, event, count):
    picked = capture.query("invocations", "--event", event, "--stage", "fragment", "--top", count)
    pixels = {select["pixel"] for select in picked["stages"][0]["select"]}
    assert len(pixels) == count
    return batch(capture, [["debug", "--event", event, "--pixel", pixel] for pixel in pixels])


@pytest.mark.parametrize(
    "api, steps", [("opengl", []), ("vulkan", []), ("d3d11", []), ("opengl", ["anisotropy=8"])]
)
def test_filtered_texels_are_the_drivers_with_no_allowance_for_rounding(workspace, api, steps):
    capture, (event,) = draws_of(workspace, api, [TEXTURED, *steps, DRAW])
    answers = debug_some(capture, event, 20)
    for answer in answers:
        assert answer["matches_driver"], answer
        assert "off by more" not in answer["comparison"]["message"], answer
    # Blue tells the level.
    blues = [named(answer["outputs"], "color")[2] for answer in answers]
    assert len({round(blue * 255 / 60) for blue in blues}) > 1


def test_a_shader_that_reads_its_target_gets_what_was_there_before_its_draw(workspace):
    twice = "draw=triangles,0,6,1,0"
    capture, events = draws_of(workspace, "opengl", [FETCHING, DRAW, DRAW, twice])
    for event, wanted in zip(events, [0.2, 0.6]):
        (answer,) = debug_some(capture, event, 1)
        assert answer["matches_driver"] and answer["outputs"]["color"] == approx([wanted] * 4)
    (answer,) = debug_some(capture, events[2], 1)
    assert answer["error"]["code"] == "unsupported"
    assert "earlier fragment" in answer["error"]["message"]


def test_invocations_follow_the_seed_and_count_the_stage(workspace):
    capture, (event,) = draws_of(workspace, "opengl", [TEXTURED, DRAW])
    choices = [], [], ["--seed", 9], ["--stage", "geometry"]
    commands = [["invocations", "--event", event, "--top", 5, *flags] for flags in choices]
    first, again, other, absent = batch(capture, commands)
    vertices, fragments = first["stages"]
    assert first == again and other["stages"][1]["select"] != fragments["select"]
    assert sorted(select["vertex"] for select in vertices["select"]) == ["0", "1", "2"]
    # Half the cross product of its sides, in a square of side 2.
    assert fragments["threads"] == approx((1.8 * 1.8 - 0.1 * 0.2) / 2 * (SIDE / 2) ** 2, rel=0.05)
    assert absent["error"]["code"] == "no_shader"
    assert f"--event {event} --vertex 2" in capture.text("invocations", "--event", event)


WHITE = Shader("frag", """
layout(location = 0) out vec4 color;
void main() { color = vec4(1.0); }""")
# Its ends lie within pixels that our outline holds, and that the driver's rule may leave out.
LINES = [
    [(x + 0.45) / 64, (y + 0.55) / 64, 0, 1, 0, 0, 0, 0]
    for row in range(-60, 60, 20)
    for x, y in [(0, row), (3.1, row + 2.4), (20.1, row), (17, row + 1.3)]
]


@pytest.mark.parametrize("api", ["opengl", "vulkan"])
def test_invocations_are_only_of_pixels_that_the_driver_covers(workspace, api):
    steps = [VERTEX, WHITE, f"draw=lines,0,{len(LINES)},1,0"]
    capture = shaded.capture(workspace, api, steps, vertices=LINES)
    event = capture.events("draw")[0]["id"]
    picked = capture.query("invocations", "--event", event, "--stage", "fragment", "--top", 1000)
    pixels = {select["pixel"] for select in picked["stages"][0]["select"]}
    rows, columns = (capture.image("--event", event)[:, :, 0] == 255).nonzero()
    covered = {f"{x},{y}" for x, y in zip(columns, rows)}
    assert pixels <= covered and len(pixels) > 0.8 * len(covered)
