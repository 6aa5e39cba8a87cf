"""The interpreter gets a captured event's real inputs, in every stage and every API."""

import numpy
import pytest
from pytest import approx

import shaded
import shaded_bytecode as twins
from debugging import batch
from shaded import SIDE, Shader, named

APIS = ["opengl", "gles", "vulkan", "d3d11"]

VERTEX = """
layout(location = 0) in vec4 place; layout(location = 1) in vec4 extra;
layout(std140, binding = 0) uniform Shift { vec4 shift; };
layout(location = 0) out vec4 smoothed;
layout(location = 1) flat out ivec2 numbers;
layout(location = 2) centroid out vec2 inside[2];
void main() {
    gl_Position = place + shift * float(INSTANCE_ID);
    gl_PointSize = 1.0;
    smoothed = extra;
    numbers = ivec2(VERTEX_ID, INSTANCE_ID);
    inside[0] = extra.xy; inside[1] = extra.zw;
}"""
FRAGMENT = """
layout(location = 0) in vec4 smoothed;
layout(location = 1) flat in ivec2 numbers;
layout(location = 2) centroid in vec2 inside[2];
layout(location = 0) out vec4 color;
TINT
void main() {
    float slope = dFdx(smoothed.x);
    if (smoothed.w < 0.0) discard;
    color = smoothed * tint + vec4(inside[1], slope, gl_FrontFacing ? numbers.y : 9) * tint.w;
}"""
TEXTURED = """
layout(location = 0) in vec4 smoothed;
layout(binding = 2) uniform highp sampler2D picture;
layout(location = 0) out vec4 color;
void main() {
    color = texelFetch(picture, ivec2(smoothed.xy * 3.9), 2) + texture(picture, smoothed.xy * 24.0);
}"""
BOTH_STAGES = [Shader("vert", VERTEX, twins.VERTEX), Shader("frag", FRAGMENT, twins.FRAGMENT)]

# In clip space, and then the second attribute.
LEANING = [
    [-0.9, -0.9, 0.2, 1, 0, 0, 0.25, 1],
    [2.7, -2.4, 0.6, 3, 1, 0, 0.5, 1],
    [-1.4, 1.8, 1.0, 2, 0, 1, 0.75, 1],
]
BEHIND_THE_EYE = [
    [-1, -1, 0.9, 1, 0, 0, 0, 1],
    [1, -1, 0.9, 1, 1, 0, 0, 1],
    [0, 2, -2, -1, 0, 1, 1, 1],
]


def layer(depth, alpha=1, is_back=False):
    corners = [[-1, -1], [3, -1], [-1, 3]][:: -1 if is_back else 1]
    return [[*corner, depth, 1, depth, 0, 0, alpha] for corner in corners]


# The second is in front, but for the fourth, which is discarded, and the fifth, which is culled.
LAYERS = layer(0.15) + layer(0.1) + layer(0.18) + layer(0.05, alpha=-1) + layer(0.02, is_back=True)
VERTICES = LEANING + BEHIND_THE_EYE + LAYERS
TINT = [0.5, 0.25, 2, 0]
DRAWS = {
    "leaning": ["draw=triangles,0,3,1,0"],
    "behind": ["draw=triangles,3,3,1,0"],
    "instances": ["tint=1,1,1,1", "draw=triangles,0,3,3,0"],
    "lines": ["draw=line_strip,0,3,1,0"],
    "points": ["draw=points,0,3,1,0"],
    "culled": ["cull=1", "draw=triangles,18,3,1,0"],
    "layers": ["depth=1", "draw=triangles,6,15,1,0"],
    "textured": ["depth=0", Shader("frag", TEXTURED, twins.TEXTURED), "draw=triangles,0,3,1,0"],
}


def capture_cases(workspace, api, first_steps, cases, **contents):
    """Gives the capture, and the event of each case, which has one draw or dispatch."""
    if api == "vulkan":
        workspace.validate()
    steps = [*first_steps, *(step for case in cases.values() for step in case)]
    capture = shaded.capture(workspace, api, steps, **contents).open()
    events = [each["id"] for each in capture.events() if each["kind"] in ("draw", "dispatch")]
    return capture, dict(zip(cases, events, strict=True))


def debug_all(capture, event, *choices, watches=()):
    flags = [word for watch in watches for word in ("--watch", watch)]
    return batch(capture, [["debug", "--event", event, *choice, *flags] for choice in choices])


def assert_match(answers):
    for answer in answers:
        assert answer.get("matches_driver") is True, answer.get("comparison", answer)


def pixel(x, y, *more):
    return ["--pixel", f"{x},{y}", *more]


def color_of(answer):
    return named(answer["outputs"], "color")


def line_shown(capture, event, choice, words):
    """The first with those words, in the disassembly that is stepped through."""
    text = capture.query("step", "--event", event, *choice)["files"][0]["text"]
    assert words in text
    return text[:text.index(words)].count("\n") + 1


def interpolate(triangle, x, y):
    """The second attribute at a pixel's centre, from the vertices' weights in clip space."""
    rows = numpy.array(triangle, float)
    place = [(x + 0.5) / SIDE * 2 - 1, 1 - (y + 0.5) / SIDE * 2, 1]
    weights = numpy.linalg.solve(rows[:, [0, 1, 3]].T, place)
    return weights @ rows[:, 4:] / weights.sum()


@pytest.fixture(scope="module", params=APIS)
def api(request):
    return request.param


@pytest.fixture(scope="module")
def drawn(module_workspace, api):
    shaders = [*BOTH_STAGES, "tint=" + ",".join(map(str, TINT))]
    return capture_cases(
        module_workspace, api, shaders, DRAWS, vertices=VERTICES, uniforms=[0.3, 0, 0, 0]
    )


def test_a_pixel_has_its_triangles_values_in_perspective_and_its_neighbours_slope(drawn, api):
    capture, events = drawn
    watch = "r0.x" if api == "d3d11" else "slope"
    for name, triangle, pixels in [
        ("leaning", LEANING, [(30, 100), (21, 41), (100, 111)]),
        ("behind", BEHIND_THE_EYE, [(64, 120), (10, 125)]),
    ]:
        line = Shader("frag", FRAGMENT).line_of("discard")
        if api == "d3d11":
            line = line_shown(capture, events[name], pixel(*pixels[0]), "discard_nz")
        choices = [pixel(x, y, "--break", line) for x, y in pixels]
        answers = debug_all(capture, events[name], *choices, watches=[watch])
        assert_match(answers)
        for (x, y), answer in zip(pixels, answers):
            expected = interpolate(triangle, x, y) * TINT
            assert color_of(answer) == approx(expected, abs=1e-5)
            slope = interpolate(triangle, x | 1, y) - interpolate(triangle, x & ~1, y)
            assert answer["stops"][0]["watches"][watch] == approx(slope[0], abs=1e-5)


def test_the_fragment_that_won_is_the_default_and_any_other_can_be_chosen(drawn):
    capture, events = drawn
    choices = [pixel(9, 9), *(pixel(9, 9, "--primitive", number) for number in (2, 3, 4, 5))]
    won, hidden, discarded, culled, absent = debug_all(capture, events["layers"], *choices)
    assert_match([won, hidden, discarded, culled])
    assert "primitive 1" in won["subject"]
    reds = [color_of(each)[0] for each in (won, hidden, culled)]
    assert reds == approx([0.1, 0.18, 0.02])
    assert discarded["discarded"] and color_of(culled)[3] == 10
    assert absent["error"]["code"] == "not_covered"
    assert "0, 1, 2, 3, 4" in absent["error"]["message"]


def test_instances_lines_points_and_textures_match_the_driver(drawn):
    capture, events = drawn
    commands = [
        ["--event", events["instances"], *pixel(60, 100)],
        ["--event", events["instances"], *pixel(60, 100, "--instance", 1)],
        ["--event", events["instances"], "--vertex", 2, "--instance", 2],
        ["--event", events["lines"], *pixel(64, 118)],
        ["--event", events["points"], *pixel(6, 121)],
        ["--event", events["textured"], *pixel(30, 100)],
    ]
    answers = batch(capture, [["debug", *command] for command in commands])
    assert_match(answers)
    last, second, vertex, _, point, _ = answers
    assert [color_of(last)[3], color_of(second)[3]] == approx([3, 2])
    assert named(vertex["outputs"], "numbers")[:2] == [2, 2]
    assert named(vertex["outputs"], "gl_Position") == approx([-0.8, 1.8, 1, 2])
    assert color_of(point) == approx([0.25, 1, 0.25, 1])


def test_what_is_not_there_is_refused_with_what_is(drawn):
    capture, events = drawn
    other_call = events["leaning"] - 1
    geometry = ["--stage", "geometry", "--primitive", 0]
    cases = [
        (events["leaning"], pixel(120, 5), "not_covered", f"{events['layers']}"),
        (events["culled"], pixel(9, 9), "not_covered", "culled; --primitive 0"),
        (events["leaning"], pixel(SIDE, 0), "out_of_range", f"0 to {SIDE - 1}"),
        (events["leaning"], ["--vertex", 3], "out_of_range", "0 to 2"),
        (events["instances"], ["--vertex", 0, "--instance", 3], "out_of_range", "0 to 2"),
        (events["leaning"], geometry, "no_shader", "vertex, fragment"),
        (other_call, pixel(9, 9), "no_shader", "no draw"),
    ]
    commands = [["debug", "--event", event, *choice] for event, choice, *_ in cases]
    commands.append(["debug", "--event", events["leaning"], "--vertex", 1])
    *refused, after = batch(capture, commands)
    for (*_, code, words), answer in zip(cases, refused, strict=True):
        assert answer["error"]["code"] == code and words in answer["error"]["message"], answer
    assert_match([after])


def test_an_edit_reaches_the_interpreter_and_the_driver_alike(drawn, api):
    capture, events = drawn
    name = "Push.tint" if api == "vulkan" else "tint"
    edit = f"uniform@{events['leaning']}:{name}=4,0,0,0"
    answer = capture.query("debug", "--event", events["leaning"], *pixel(30, 100), "--edit", edit)
    assert_match([answer])
    assert color_of(answer)[0] == approx(4 * interpolate(LEANING, 30, 100)[0], abs=1e-5)


def test_the_rasteriser_covers_as_many_pixels_as_the_driver(drawn, api):
    capture, events = drawn
    counters = "PSTextureInstructions,VSALUInstructions,SimulatedShare,PSDivergence"
    profile = capture.query("profile", "--counters", counters)
    by_event = {each["id"]: each["counters"] for each in profile["events"]}
    assert {each["source"] for each in profile["counters"]} == {"simulated"}
    background = capture.image("--event", events["leaning"])[0, -1]
    covered = (capture.image("--event", events["leaning"]) != background).any(axis=-1).sum()
    textured, leaning = by_event[events["textured"]], by_event[events["leaning"]]
    assert textured["PSTextureInstructions"] == 2 * covered and textured["SimulatedShare"] == 100
    assert leaning["PSTextureInstructions"] == 0 and leaning["PSDivergence"] == 0
    instances = by_event[events["instances"]]
    assert instances["VSALUInstructions"] == 3 * leaning["VSALUInstructions"] > 0


@pytest.mark.parametrize("name", ["opengl", "vulkan", "d3d11"])
def test_a_partly_covered_pixel_has_its_centroid_and_its_samples(workspace, name):
    by_sample = FRAGMENT.replace("in vec4 smoothed;", "sample in vec4 smoothed;")
    first = [*BOTH_STAGES, "tint=1,1,1,1"]
    cases = {"whole": ["draw=triangles,0,3,1,0"]}
    if name == "opengl":
        vertex = Shader("vert", VERTEX.replace("out vec4 smoothed", "sample out vec4 smoothed"))
        cases["each"] = [vertex, Shader("frag", by_sample), "draw=triangles,0,3,1,0"]
    # Its right edge runs down the middle of column 64.
    edge = 0.5 / 64
    triangle = [[edge, y, 0, 1, 1, 0, 1, 1] for y in (-3, 3)] + [[-1, 0, 0, 1, 0, 0, 0, 1]]
    capture, events = capture_cases(workspace, name, first, cases, vertices=triangle, samples=4)
    choices = [pixel(64, 64), pixel(63, 64), pixel(64, 64, "--sample", 1)]
    partly, wholly, missed = debug_all(capture, events["whole"], *choices)
    assert_match([partly, wholly])
    # The first sample lies an eighth of a pixel left of the centre.
    assert color_of(partly)[0] == approx(1 + (64.5 - 0.125) / 64.5, abs=1e-5)
    assert color_of(wholly)[0] == approx(2 * 63.5 / 64.5, abs=1e-5)
    assert missed["error"]["code"] == "not_covered"
    if name == "opengl":
        (third,) = debug_all(capture, events["each"], pixel(64, 64, "--sample", 2))
        assert color_of(third)[0] == approx(2 * 64.125 / 64.5, abs=1e-5)


def test_spirv_with_no_names_is_joined_by_locations(workspace):
    shaders = [Shader("vert", VERTEX, is_stripped=True), Shader("frag", FRAGMENT, is_stripped=True)]
    cases = {"only": ["tint=1,1,1,1", "draw=triangles,0,3,1,5"]}
    capture, events = capture_cases(workspace, "vulkan", shaders, cases, vertices=LEANING)
    answers = debug_all(capture, events["only"], pixel(30, 100), ["--vertex", 1])
    assert_match(answers)
    assert list(answers[0]["outputs"].values())[0][3] == approx(6)
    assert [1, 5] in answers[1]["outputs"].values()


PASSING = """
layout(location = 0) in vec4 place; layout(location = 1) in vec4 extra;
layout(location = 0) out vec4 given;
void main() { gl_Position = place; given = extra + float(VERTEX_ID); }"""
CONTROL = """
layout(vertices = 3) out;
layout(location = 0) in vec4 given[]; layout(location = 0) out vec4 kept[];
layout(location = 1) patch out float number;
void main() {
    gl_out[gl_InvocationID].gl_Position = gl_in[gl_InvocationID].gl_Position;
    kept[gl_InvocationID] = given[(gl_InvocationID + 1) % gl_PatchVerticesIn];
    number = float(gl_PrimitiveID);
    for (int i = 0; i < 4; i++)
        gl_TessLevelOuter[i] = gl_PrimitiveID == 2 ? 0.0 : 2.3 + 1.4 * float(i);
    gl_TessLevelInner[0] = 5.6; gl_TessLevelInner[1] = 3.2;
}"""
EVALUATION = """
layout(MODES) in;
layout(location = 0) in vec4 kept[]; layout(location = 1) patch in float number;
layout(location = 0) out vec4 shown;
void main() {
    vec3 at = gl_TessCoord;
    gl_Position = vec4(at.xy * 1.8 - 0.9, 0.5, 1);
    shown = kept[0] * at.x + kept[2] * at.z + vec4(0, number, gl_TessLevelOuter[1], 0);
}"""
GEOMETRY = """
layout(INPUT, invocations = 2) in; layout(triangle_strip, max_vertices = 6) out;
layout(location = 0) in vec4 given[]; layout(location = 0) out vec4 shown;
void main() {
    for (int i = 0; i < given.length(); i++) {
        gl_Position = vec4(i / 2 - 1, i % 2 * 2 - 1, 0.5, 1);
        shown = vec4(given[i].x, gl_InvocationID, gl_PrimitiveIDIn, 1);
        EmitVertex();
    }
}"""
SHOWING = """
layout(location = 0) in vec4 shown; layout(location = 0) out vec4 color;
void main() { color = shown; }"""
# With the number of points: those of the outer edges, and then those within.
MODES = {
    "triangles, fractional_odd_spacing": (3 + 5 + 7) + (15 + 9 + 3),
    "quads, fractional_even_spacing": (4 + 4 + 6 + 8) + 5 * 3,
    "isolines, equal_spacing": 3 * 5,
}
ROW = [[0, 0, 0.5, 1, 0, 0, 0, 0]] * 12
ENDS = [Shader("vert", PASSING, twins.PASSING), Shader("frag", SHOWING, twins.SHOWING)]


@pytest.mark.parametrize("name", ["opengl", "vulkan", "d3d11"])
def test_both_tessellation_stages_match_the_driver(workspace, name):
    def case(modes):
        hull, domain = twins.tessellation(modes)
        evaluation = Shader("tese", EVALUATION.replace("MODES", modes), domain)
        return [Shader("tesc", CONTROL, hull), evaluation, "draw=patches,0,9,1,0"]

    cases = {modes: case(modes) for modes in MODES}
    capture, events = capture_cases(workspace, name, ENDS, cases, vertices=ROW)
    commands = [
        ["debug", "--event", events[modes], "--stage", stage, "--primitive", patch, "--vertex", at]
        for modes, points in MODES.items()
        for stage, patch, at in [
            ("tess_control", 1, 2),
            ("tess_evaluation", 1, points - 1),
            ("tess_evaluation", 1, points),
            ("tess_evaluation", 2, 0),
        ]
    ]
    quads = ["debug", "--event", events["quads, fractional_even_spacing"], *pixel(40, 50)]
    *answers, fragment = batch(capture, [*commands, quads])
    assert_match([*answers[0::4], *answers[1::4], fragment])
    shown = [named(answer["outputs"], "shown") for answer in answers[1::4]]
    assert [each[2] - each[0] for each in shown] == approx([3.7] * 3)
    for points, beyond, dropped in zip(MODES.values(), answers[2::4], answers[3::4]):
        assert f"0 to {points - 1}" in beyond["error"]["message"]
        assert "dropped" in dropped["error"]["message"]


@pytest.mark.parametrize("name", ["opengl", "vulkan", "d3d11"])
def test_a_geometry_shader_gets_its_primitive_in_order_with_its_neighbours(workspace, name):
    def case(kind, topology, count):
        shader = Shader("geom", GEOMETRY.replace("INPUT", kind), twins.geometry(kind))
        return [shader, f"draw={topology},0,{count},1,0"]

    cases = {
        "strip": case("triangles", "triangle_strip", 5),
        "lines": case("lines_adjacency", "line_strip_adjacency", 6),
        "adjacent": case("triangles_adjacency", "triangle_strip_adjacency", 10),
    }
    # From the tables of each specification, for the second primitive.
    expected = {
        "opengl": [[2, 1, 3], [1, 2, 3, 4], [4, 0, 2, 5, 6, 8]],
        "vulkan": [[1, 3, 2], [1, 2, 3, 4], [2, 5, 6, 8, 4, 0]],
        "d3d11": [[1, 3, 2], [1, 2, 3, 4], [2, 5, 6, 8, 4, 0]],
    }
    capture, events = capture_cases(workspace, name, ENDS, cases, vertices=ROW)
    choice = ["--stage", "geometry", "--primitive", 1, "--vertex", 1]
    commands = [["debug", "--event", event, *choice] for event in events.values()]
    commands.append(["debug", "--event", events["lines"], *pixel(20, 50)])
    *answers, fragment = batch(capture, commands)
    assert_match([*answers, fragment])
    for answer, order in zip(answers, expected[name], strict=True):
        shown = [named(vertex, "shown") for vertex in answer["emitted"] if vertex]
        assert shown == [[number, 1, 1, 1] for number in order]
    assert color_of(fragment)[1:] == approx([1, 2, 1])


LEGACY_VERTEX = """#version 120
varying vec4 sums;
void main() {
    vec3 normal = gl_NormalMatrix * gl_Normal;
    gl_FrontColor = gl_FrontLightProduct[1].diffuse * dot(normal, gl_LightSource[1].halfVector.xyz);
    gl_TexCoord[1] = gl_TextureMatrix[0] * gl_MultiTexCoord0;
    sums = gl_ModelViewProjectionMatrixInverseTranspose * gl_Color + gl_Fog.scale + gl_NormalScale;
    gl_Position = ftransform();
}"""
LEGACY_FRAGMENT = """#version 110
varying vec4 sums;
void main() {
    gl_FragColor = gl_Color + gl_TexCoord[1] + sums * gl_DepthRange.diff + gl_FragCoord;
}"""
AFTER_FIXED = """#version 110
void main() { gl_FragData[0] = vec4(gl_TexCoord[0].xy, gl_Color.b, gl_FogFragCoord); }"""


def test_legacy_state_and_the_fixed_function_reach_a_shader(workspace):
    corners = [(-1, -1), (1, -1), (1, 1), (-1, 1)]
    square = [[x, y, 0, 1, 0.2 + x / 8, 0.4 + y / 8, 0.5, 1] for x, y in corners]
    draw = "draw=quads,0,4,1,0"
    cases = {
        "both": [Shader("vert", LEGACY_VERTEX), Shader("frag", LEGACY_FRAGMENT), draw],
        "fixed_vertices": ["vert=", Shader("frag", AFTER_FIXED), draw],
        "fixed": ["frag=", draw],
    }
    first = ["legacy=1", "tint=1,0.5,0.25,1"]
    capture, events = capture_cases(workspace, "opengl", first, cases, vertices=square)
    commands = [
        ["--event", events["both"], "--vertex", 2],
        ["--event", events["both"], *pixel(80, 50)],
        ["--event", events["fixed_vertices"], *pixel(64, 63)],
        ["--event", events["fixed_vertices"], "--vertex", 0],
        ["--event", events["fixed"], *pixel(64, 63)],
    ]
    answers = batch(capture, [["debug", *command] for command in commands])
    vertex, fragment, after_fixed, *refused = answers
    assert_match([vertex, fragment, after_fixed])
    (color,) = after_fixed["outputs"]["gl_FragData"][:1]
    assert color == approx([0.45, 0.9, 0.5, 3], abs=0.02)
    assert [answer["error"]["code"] for answer in refused] == ["no_shader"] * 2
    assert "fixed function" in refused[1]["error"]["message"]


BINARY_VERTEX = """
layout(constant_id = 0) const int seven = 1;
layout(location = 0) in vec4 place; layout(location = 0) out vec4 shown;
void main() { gl_Position = place; shown = vec4(seven); }"""
BINARY_FRAGMENT = """
layout(constant_id = 0) const int seven = 1;
layout(location = 0) in vec4 shown; layout(location = 0) out vec4 color;
void main() { color = shown * float(seven); }"""
NESTED_VERTEX = """
layout(location = 0) in vec4 place; flat out double nested[2][2];
void main() {
    gl_Position = place;
    for (int i = 0; i < 4; i++) nested[i / 2][i % 2] = i + VERTEX_ID;
}"""
NESTED_FRAGMENT = """
flat in double nested[2][2]; out vec4 color;
layout(shared, binding = 0) uniform Loose { vec2 pair; mat2 turn; float tail[3]; };
void main() { color = vec4(nested[1][0], pair.y, turn[1].x, tail[2]); }"""
LISTED_VERTEX = """#version 110
void main() { gl_Position = gl_Vertex; }"""
LISTED_FRAGMENT = """#version 110
uniform vec4 tint; void main() { gl_FragColor = tint; }"""
HASH = """
out vec4 color; void main() { color = vec4(fract(sin(gl_FragCoord.x * 12.9898) * 43758.5453)); }"""
RACE = """
layout(local_size_x = 64) in;
layout(std430, binding = 1) buffer Storage { int counts[]; };
void main() { counts[gl_LocalInvocationIndex] = counts[63u - gl_LocalInvocationIndex] + 1; }"""


@pytest.fixture(scope="module")
def oddities(module_workspace):
    def case(vertex, fragment, count=3, **options):
        shaders = [Shader("vert", vertex, **options), Shader("frag", fragment, **options)]
        return [*shaders, f"draw=triangles,0,{count},1,0"]

    cases = {
        "binary": case(BINARY_VERTEX, BINARY_FRAGMENT, is_binary=True, is_stripped=True),
        "nested": case(NESTED_VERTEX, NESTED_FRAGMENT),
        "hash": case(NESTED_VERTEX, HASH),
        "race": [Shader("comp", RACE), "dispatch=1,1,1"],
        "listed": ["list=1", "tint=0.25,0,0,0", *case(LISTED_VERTEX, LISTED_FRAGMENT, 6)],
    }
    contents = {"vertices": layer(0.5) + LEANING, "uniforms": range(32)}
    return capture_cases(module_workspace, "opengl", [], cases, **contents)


def test_gl_spirv_shared_layouts_and_lists_that_change_a_uniform(oddities):
    capture, events = oddities
    commands = [
        ["--event", events["binary"], *pixel(9, 9)],
        ["--event", events["nested"], *pixel(9, 9)],
        ["--event", events["listed"], *pixel(120, 9)],
        ["--event", events["listed"], *pixel(30, 100)],
        ["--event", events["binary"], "--vertex", 0],
    ]
    answers = batch(capture, [["debug", *command] for command in commands])
    assert_match(answers)
    binary, nested, first, second, _ = (list(each["outputs"].values())[0] for each in answers)
    assert binary == [49] * 4 and [first[0], second[0]] == [0.25, 0.5]
    assert nested[:2] == [2 + 2, 1]


def test_a_true_difference_is_told_from_one_of_rounding(oddities):
    capture, events = oddities
    (hashed,) = debug_all(capture, events["hash"], pixel(77, 9))
    assert hashed["matches_driver"] is not False, hashed["comparison"]
    # The interpreter's threads all read before any writes, and llvmpipe's go a few at a time.
    (raced,) = debug_all(capture, events["race"], ["--group", "0,0,0", "--thread", "0,0,0"])
    assert raced["matches_driver"] is False and "race" in raced["comparison"]["message"]
    first = raced["comparison"]["differences"][0]
    assert (first["interpreter"], first["driver"]) == (1, 2)
    assert first["name"].startswith("Storage.counts[32], byte 128 of resource")


COMPUTE = """
layout(local_size_x = 4, local_size_y = 2) in;
layout(std430, binding = 1) buffer Storage { uint total; uint unused[64]; float values[]; };
layout(rgba32f, binding = 3) writeonly uniform image2D trail;
TINT
void main() {
    uint group = gl_WorkGroupID.x + gl_NumWorkGroups.x * gl_WorkGroupID.y;
    uint i = gl_LocalInvocationIndex + 8u * group;
    BODY
}"""
BODIES = {
    "plain": "values[i] = values[i] * tint.x + 1.0;"
    "imageStore(trail, ivec2(gl_GlobalInvocationID), vec4(values[i]));",
    "again": "values[i] += 0.5;",
    "summing": "atomicAdd(total, i);",
    "stray": "values[i] = 1.0 / float(47u - i); uint own[47]; own[i] = i;",
}


@pytest.fixture(scope="module")
def computed(module_workspace, api):
    def shader(name):
        twin = twins.COMPUTE.replace("BODY", twins.BODIES[name])
        return Shader("comp", COMPUTE.replace("BODY", BODIES[name]), twin)

    cases = {name: [shader(name), "dispatch=3,2,1"] for name in BODIES}
    cases["stray_again"] = ["dispatch=3,2,1"]
    storage = bytes(4 * 65) + numpy.arange(64, dtype=numpy.float32).tobytes()
    return capture_cases(module_workspace, api, ["tint=3,0,0,0"], cases, storage=storage)


def test_a_group_sees_memory_as_it_was_before_its_dispatch(computed, api):
    capture, events = computed
    choice = ["--group", "1,1,0", "--thread", "2,1,0"]
    number, value = ("r0.x", "r0.z") if api == "d3d11" else ("i", "values[i]")

    def at_the_body(name):
        line = Shader("comp", COMPUTE).line_of("BODY")
        if api == "d3d11":
            line = line_shown(capture, events[name], choice, "ld_raw") + 1
        return ["--event", events[name], *choice, "--break", line, "-w", number, "-w", value]

    commands = [["debug", *at_the_body(name)] for name in ["again", "plain", "again", "summing"]]
    beyond = ["debug", "--event", events["plain"], "--group", "3,0,0", "--thread", "0,0,0"]
    *answers, refused = batch(capture, [*commands, beyond])
    assert_match(answers)
    watches = [answer["stops"][0]["watches"] for answer in answers]
    assert [each[number] for each in watches] == [38] * 4
    assert [each[value] for each in watches] == [115, 38, 115, 115.5]
    assert "all were run" in answers[3]["comparison"]["message"]
    assert "0,0,0 to 2,1,0" in refused["error"]["message"]


def test_check_finds_each_mistake_once_with_the_thread_that_makes_it(computed):
    capture, events = computed
    found = capture.query("check", status=1)
    assert sorted(finding["kind"] for finding in found["findings"]) == ["nan", "out_of_bounds"]
    for finding in found["findings"]:
        assert (finding["event"], finding["events"]) == (events["stray"], 2)
        assert finding["select"] == {"group": "2,1,0", "thread": "3,1,0"}
    assert (found["actions"], found["sampled"], found["unvisited"]) == (5, 0, 0)


HALF_READING = """
layout(local_size_x = 64) in;
layout(std430, binding = 1) buffer Storage { float values[]; };
void main() {
    float sum = 0.0;
    if (gl_LocalInvocationIndex % 2u == 0u) sum = values[0] + values[1];
    if (sum > 1.0) values[gl_GlobalInvocationID.x] = sum;
}"""


def test_a_large_dispatch_is_sampled_and_its_counts_are_scaled(workspace):
    shader = Shader("comp", HALF_READING)
    capture, _ = capture_cases(workspace, "vulkan", [], {"only": [shader, "dispatch=256,256,1"]})
    counters = "CSMemoryInstructions,CSDivergence,SimulatedThreads,SimulatedShare"
    profile = capture.query("profile", "--counters", counters)
    total, threads = profile["total"], 64 * 256 * 256
    assert total["SimulatedThreads"] == threads and 0 < total["SimulatedShare"] < 50
    assert total["CSMemoryInstructions"] == threads and total["CSDivergence"] == 50
    assert any("sample" in warning for warning in profile["warnings"])


def test_check_counts_an_event_once_however_often_a_line_of_it_errs(workspace):
    twice = Shader("comp", """
layout(local_size_x = 1) in;
layout(std430, binding = 1) buffer Storage { float values[]; };
void main() { values[5000] = 1.0; values[6000] = 2.0; }""")
    capture = shaded.capture(workspace, "opengl", [twice, *["dispatch=1,1,1"] * 3])
    (finding,) = capture.query("check", status=1)["findings"]
    assert (finding["kind"], finding["events"]) == ("out_of_bounds", 3)
