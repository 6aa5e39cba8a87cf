"""The vertices of tests/programs/common/mesh_data.h, before and after each stage."""

import functools

import numpy
import pytest
from pytest import approx

import shaded
from debugging import batch
from gltf import read_gltf
from workspace import read_colors, scene, scene_in

PLAIN, STRIPS, INDIRECT, PATCHES, EMPTY, INFINITE, HUGE = range(7)
IMMEDIATE, LIST, LIT, ASSEMBLY, RECTANGLE, EVALUATED = range(6)
STRIP_INDICES = [1, 2, 3, 4, 7, 6, 5]

# With no point size, which Vulkan needs where each vertex is drawn as a point.
REPLACEMENT = """#version VERSION
layout(location = 0) in vec2 place;
out gl_PerVertex { vec4 gl_Position; };
out vec4 mixed;
flat out ivec2 numbers;
layout(location = 2) out mat2 turn;
void main() {
    gl_Position = mixed = vec4(place.yx, 0.0, 1.0);
    numbers = ivec2(1, 2);
    turn = mat2(place, 3.0, 4.0);
}
"""


class Draws:
    def __init__(self, capture):
        self.capture = capture
        self.ids = [event["id"] for event in capture.events("draw")]

    def mesh(self, draw, *flags, **options):
        return self.capture.query("mesh", "--event", self.ids[draw], *flags, **options)

    def error(self, draw, *flags, status=3):
        return self.mesh(draw, *flags, status=status)["error"]

    def gltf(self, draw, suffix):
        path = self.capture.workspace.new_folder() / f"mesh.{suffix}"
        self.mesh(draw, "-o", path)
        return read_gltf(path)


@pytest.fixture(scope="module")
def captures(module_workspace):
    module_workspace.validate()

    @functools.cache
    def of(api):
        program = scene_in(api, "meshes", "--frames", 2)
        return Draws(module_workspace.capture(program, "--frame", 2, name=f"{api}.dsc").open())

    return of


@pytest.fixture(params=["core", "gles", "vulkan", "d3d11", "d3d10"])
def api(request):
    return request.param


@pytest.fixture
def draws(captures, api):
    return captures(api)


@pytest.fixture(scope="module", params=[1, 2])
def legacy(module_workspace, request):
    program = scene("legacy_meshes", "--frames", 2)
    name = f"legacy-{request.param}.dsc"
    return Draws(module_workspace.capture(program, "--frame", request.param, name=name).open())


def attributes(index, shift):
    return {
        "place": [index / 8 - 0.5, index % 2 / 2],
        "color": [10 * index / 255, 20 / 255, 30 / 255, 1],
        "halves": [1, -2.5],
        "normal": [64 * index / 511, -1, 1, 1],
        "whole": [-index, 300],
        "shift": [shift / 4, 0],
    }


def position(index, shift, depth=0.5):
    return [index / 8 - 0.5 + shift / 4, index % 2 / 2, depth, 2]


def positions(mesh):
    return [vertex["position"] for vertex in mesh["outputs"]]


def values(mesh, side, name):
    key = "attributes" if side == "inputs" else "varyings"
    return numpy.array([vertex[key][name] for vertex in mesh[side]])


def assert_vertices(mesh, expected):
    """Each is an index, an instance, and the element of the instances' array."""
    assert [(each["index"], each["instance"]) for each in mesh["inputs"]] == [
        (index, instance) for index, instance, _ in expected
    ]
    assert positions(mesh) == [position(index, shift) for index, _, shift in expected]
    for (index, _, shift), given, made in zip(expected, mesh["inputs"], mesh["outputs"]):
        wanted = attributes(index, shift)
        assert given["attributes"] == {name: approx(wanted[name], abs=1e-6) for name in wanted}
        mixed = numpy.sum([wanted["color"], wanted["normal"], [1, -2.5, 0, 0]], axis=0)
        assert made["varyings"] == {
            "mixed": approx(mixed.tolist(), abs=1e-6),
            "numbers": [-index, 300 + index],
        }


def test_every_format_is_decoded_and_shaded(draws, api):
    mesh = draws.mesh(PLAIN)
    assert_vertices(mesh, [(index, 0, 0) for index in (1, 2, 3)])
    assert (mesh["topology"], mesh["output_primitives"]) == ("triangles", [[0, 1, 2]])
    assert mesh["depth_starts_at_zero"] == (api not in ("core", "gles"))
    assert mesh["output_bounds"] == {"min": [-3 / 16, 0, 0.25], "max": [-1 / 16, 0.25, 0.25]}


def test_strips_restart_in_each_instance(draws):
    mesh = draws.mesh(STRIPS)
    assert_vertices(mesh, [(index, each, each) for each in range(3) for index in STRIP_INDICES])
    strips = numpy.array([[0, 1, 2], [2, 1, 3], [4, 5, 6]])
    assert mesh["input_primitives"] == numpy.concatenate([strips, strips + 7, strips + 14]).tolist()
    assert_vertices(draws.mesh(STRIPS, "--instance", 1), [(index, 1, 1) for index in STRIP_INDICES])


def test_indirect_draws_have_their_own_arguments(draws, api):
    first = [(index, 0, 0) for index in (0, 1, 2)]
    second = [(index, each, each + 1) for each in (0, 1) for index in (7, 6, 5)]
    expected = {"gles": first, "d3d11": second, "d3d10": second}.get(api, first + second)
    assert_vertices(draws.mesh(INDIRECT), expected)
    if api in ("core", "vulkan"):
        mesh = draws.mesh(INDIRECT, "--instance", 1)
        assert_vertices(mesh, second[3:])
        assert [vertex["draw"] for vertex in mesh["inputs"]] == [1] * 3


@pytest.mark.parametrize("api", ["core", "gles", "vulkan", "d3d11"])
def test_each_stage_has_its_own_outputs(draws, api):
    corners = [position(index, each) for each in (0, 1) for index in (0, 1, 2)]
    assert positions(draws.mesh(PATCHES, "--stage", "vertex")) == corners

    patch = numpy.array([position(index, 1) for index in range(3)]) + [0, 0.25, 0, 0]
    stage = "domain" if api == "d3d11" else "tess_evaluation"
    mesh = draws.mesh(PATCHES, "--stage", stage, "--instance", 1)
    weights = values(mesh, "outputs", "weights")
    assert sorted(weights.tolist()) == [[0, 0, 1], [0, 1, 0], [1, 0, 0]]
    assert positions(mesh) == (weights @ patch).tolist()

    mesh = draws.mesh(PATCHES)
    assert (mesh["topology"], mesh["output_topology"]) == ("patches", "lines")
    assert mesh["stage"] == "geometry"
    along = "along" if api == "d3d11" else "Edge.along"
    assert values(mesh, "outputs", along).tolist() == [0, 1, 1, 2] * 2
    assert positions(mesh)[4:] == [(patch.sum(0) + [0, y, 0, 0]).tolist() for y in (0, 1, 1, 2)]
    assert mesh["output_primitives"] == [[0, 1], [2, 3], [4, 5], [6, 7]]


@pytest.mark.parametrize("api", ["d3d11", "d3d10"])
def test_outputs_that_share_a_register_each_have_their_own_components(draws):
    mesh = draws.mesh(PATCHES, "--instance", 1)
    assert values(mesh, "outputs", "along").tolist() == [0, 1, 1, 2]
    assert values(mesh, "outputs", "steps").tolist() == [[0, 0], [2, 3], [2, 3], [4, 6]]


def test_a_mesh_leaves_no_trace_in_later_answers(draws):
    capture = draws.capture
    first = draws.mesh(PLAIN)
    asked = [["mesh", "--event", draws.ids[draw]] for draw in (PATCHES, STRIPS, PLAIN)]
    assert batch(capture, [*asked, ["image", "-o", "after.png"]])[2] == first
    assert (read_colors(capture.workspace.folder / "after.png") == capture.run.frame(2)).all()


def test_edits_show_in_the_outputs(draws):
    mesh = draws.mesh(PLAIN, "--edit", f"uniform@{draws.ids[PLAIN]}:depth=0.25")
    assert positions(mesh) == [position(index, 0, 0.25) for index in (1, 2, 3)]


@pytest.mark.parametrize("api", ["core", "gles", "vulkan"])
def test_a_replaced_shader_has_its_own_inputs_and_outputs(draws, api):
    source = draws.capture.workspace.new_folder() / "edit.vert"
    text = REPLACEMENT.replace("VERSION", "320 es" if api == "gles" else "450")
    if api == "vulkan":
        text = text.replace("out vec4", "layout(location = 0) out vec4")
        text = text.replace("flat", "layout(location = 1) flat")
    source.write_text(text)
    mesh = draws.mesh(PLAIN, "--edit", f"shader@{draws.ids[PLAIN]}:vertex={source}")
    assert [each["name"] for each in mesh["attributes"]] == ["place"]
    assert positions(mesh)[0] == [0.5, -0.375, 0, 1]
    assert mesh["outputs"][0]["varyings"]["turn"] == [-0.375, 0.5, 3, 4]


@pytest.mark.parametrize("api", ["d3d11", "d3d10"])
def test_replaced_hlsl_has_its_own_inputs_and_outputs(draws):
    source = draws.capture.workspace.new_folder() / "edit.hlsl"
    source.write_text("float4 main(float2 p : place) : SV_Position { return float4(p.yx, 0, 1); }")
    mesh = draws.mesh(PLAIN, "--edit", f"shader@{draws.ids[PLAIN]}:vertex={source}")
    assert [each["name"] for each in mesh["attributes"]] == ["place"]
    assert (positions(mesh)[0], mesh["varyings"]) == ([0.5, -0.375, 0, 1], [])


def test_what_a_draw_lacks_is_refused_with_what_it_has(draws):
    error = draws.error(STRIPS, "--instance", 3)
    assert error["code"] == "out_of_range" and "0 to 2" in error["message"]
    error = draws.error(PLAIN, "--stage", "geometry")
    assert error["code"] == "out_of_range" and "are: vertex." in error["message"]


def test_a_draw_of_nothing_has_an_empty_mesh(draws):
    mesh = draws.mesh(EMPTY)
    assert (mesh["inputs"], mesh["outputs"], mesh["output_bounds"]) == ([], [], None)
    assert draws.gltf(EMPTY, "glb") == {}


def test_wrong_usage_is_named(captures):
    draws = captures("core")
    assert ".glb" in draws.error(PLAIN, "-o", "mesh.obj", status=2)["message"]
    assert "geometry" in draws.error(PLAIN, "--stage", "fragment", status=2)["message"]
    assert "no draw" in draws.capture.query("mesh", "--event", 1, status=3)["error"]["message"]


def test_a_mesh_past_the_limit_is_read_an_instance_at_a_time(captures):
    draws = captures("core")
    error = draws.error(HUGE)
    assert error["code"] == "limit" and "--instance" in error["message"]
    assert len(draws.mesh(HUGE, "--instance", 2)["outputs"]) == 2100


def test_positions_that_are_not_finite_stay_out_of_gltf(captures):
    draws = captures("core")
    mesh = draws.mesh(INFINITE)
    assert values(mesh, "inputs", "constant").tolist() == [[1, 2, 0]] * 3
    assert positions(mesh) == [["inf", "inf", 2, 1]] * 3
    assert list(draws.gltf(INFINITE, "gltf")) == ["inputs"]


@pytest.mark.parametrize("suffix", ["gltf", "glb"])
def test_gltf_holds_both_meshes(captures, suffix):
    nodes = captures("core").gltf(STRIPS, suffix)
    [(before, triangles)], [(after, _)] = nodes["inputs"], nodes["outputs"]
    assert triangles[:2] == [[0, 1, 2], [2, 1, 3]] and len(triangles) == 9
    assert before["POSITION"][:7].tolist() == [position(i, 0)[:2] + [0] for i in STRIP_INDICES]
    assert before["COLOR_0"][0] == approx(attributes(1, 0)["color"]) and "NORMAL" in before
    assert before["_INDEX"].ravel().tolist() == STRIP_INDICES * 3
    assert after["_INSTANCE"].ravel().tolist() == [0] * 7 + [1] * 7 + [2] * 7
    assert (after["POSITION"][-1] * 2).tolist() == position(5, 2)[:3]


def test_text_shows_the_first_vertices(captures):
    draws = captures("core")
    text = draws.capture.text("mesh", "--event", draws.ids[STRIPS], "--top", 2)
    assert "21 vertices, 9 primitives (triangle_strip)" in text and "and 19 more" in text
    assert "-0.375, 0.5, 0.5, 2" in text and "-0.125, 0.5, 0.5, 2" not in text


def projected(*points):
    return [[x / 4, y / 2, 0, 1] for x, y in points]


def test_immediate_mode_keeps_each_vertexs_attributes(legacy):
    mesh = legacy.mesh(IMMEDIATE)
    colors = [[1, 0, 0, 1]] + [[0, 1, 0, 1]] * 3
    assert positions(mesh) == projected((0, 0), (1, 0), (1, 9), (0, 9))
    assert values(mesh, "inputs", "gl_Color").tolist() == colors
    assert values(mesh, "outputs", "gl_FrontColor").tolist() == colors
    assert values(mesh, "outputs", "gl_TexCoord[0]").tolist() == [[i, 7, 0, 1] for i in range(4)]
    assert (mesh["topology"], mesh["input_primitives"]) == ("quads", [[0, 1, 3], [1, 2, 3]])


def test_a_display_list_is_followed_through_its_state_and_its_calls(legacy):
    mesh = legacy.mesh(LIST)
    assert positions(mesh) == projected((0, 0), (1, 1), (2, 9), (2, 0), (3, 0))
    assert values(mesh, "inputs", "gl_Color").tolist() == [[0, 1, 0, 1]] + [[0, 0, 1, 1]] * 4
    assert [vertex["index"] for vertex in mesh["inputs"]] == [0, 1, 2, 0, 1]
    assert (mesh["topology"], mesh["output_primitives"]) == ("mixed", [[0, 1], [2, 3, 4]])


def test_the_fixed_function_lights_client_arrays(legacy):
    mesh = legacy.mesh(LIT)
    lit = 0.2 * 0.2 + 0.8 * 0.6
    assert positions(mesh) == projected((0, 0), (1, 0), (0, 9))
    assert values(mesh, "outputs", "gl_FrontColor") == approx(numpy.array([[lit] * 3 + [1]] * 3))


def test_an_arb_program_gives_its_results(legacy):
    mesh = legacy.mesh(ASSEMBLY)
    assert positions(mesh) == [[0, 0, 0, 2], [3, 0, 0, 2], [0, 45, 0, 2]]
    assert mesh["outputs"][2]["varyings"] == {"result.color": [0, 0, 2, 2]}
    assert mesh["inputs"][2]["attributes"]["vertex.position"] == [0, 9, 0, 1]


def test_rectangles_and_evaluators_have_vertices(legacy):
    assert positions(legacy.mesh(RECTANGLE)) == projected((-1, -2), (0, -2), (0, -1), (-1, -1))
    grid = [(x, y) for x in range(3) for y in (0, 2)]
    assert positions(legacy.mesh(EVALUATED)) == projected(*grid)


def test_attributes_that_share_a_location_each_have_their_own_components(workspace):
    source = """
        layout(location = 0, component = 0) in vec2 place;
        layout(location = 0, component = 2) in vec2 shift;
        void main() { gl_Position = vec4(place + shift, 0, 1); }"""
    steps = [shaded.Shader("vert", source), "draw=POINTS,0,1,1,0"]
    capture = shaded.capture(workspace, "opengl", steps, vertices=range(1, 9))
    mesh = capture.query("mesh", "--event", capture.events("draw")[0]["id"])
    assert values(mesh, "inputs", "place").tolist() == [[1, 2]]
    assert values(mesh, "inputs", "shift").tolist() == [[3, 4]]
