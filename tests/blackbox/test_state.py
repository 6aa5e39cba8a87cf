"""`state`, against what scenes/states.c sets."""

import re

import pytest

from workspace import is_direct3d, scene_in

APIS = ["core", "gles", "vulkan", "d3d11", "d3d10"]


def capture_scene(workspace, api, name, frame=2):
    if api == "vulkan":
        workspace.validate()
    program = scene_in(api, name, "--frames", frame)
    return workspace.capture(program, "--frame", frame, name=f"{name}-{api}.dsc").open()


def actions(capture, kind="draw"):
    return [event["id"] for event in capture.events(kind)]


def shader(state, stage):
    return next(each for each in state["shaders"] if each["stage"] == stage)


@pytest.fixture(scope="module", params=APIS)
def api(request):
    return request.param


@pytest.fixture(scope="module")
def tiles(module_workspace, api):
    return capture_scene(module_workspace, api, "state_tiles")


@pytest.fixture(scope="module")
def draws(tiles):
    return actions(tiles)


@pytest.fixture(scope="module")
def tint(api):
    return "Push.tint" if api == "vulkan" else "tint"


def assert_is_in_direct3ds_terms(state, api):
    pixel = shader(state, "fragment")
    assert state["titles"]["shaders.fragment"] == "pixel shader (PS)"
    assert (pixel["shader"]["label"], pixel["source_origin"]) == ("tiles", "disassembly")
    assert re.search(r"sample r0.*t3.*s2", pixel["source"])
    assert pixel["uniforms"]["turn"] == [[1, 2], [3, 4]]
    assert pixel["uniforms"]["lights[1].color"] == [0, 0.4, 0]
    assert (pixel["uniforms"]["lights[1].power"], pixel["uniforms"]["count"]) == (7, -5)
    slots = {name: each["slot"] for name, each in {**pixel["blocks"], **pixel["textures"]}.items()}
    assert slots == {"Paint": "b0", "Block": "b1", "picture": "t3"}
    assert pixel["samplers"]["filter"]["filter"] == f"{api.upper()}_FILTER_MIN_MAG_MIP_POINT"
    assert state["inputs"]["topology"] == f"{api.upper()}_PRIMITIVE_TOPOLOGY_TRIANGLELIST"
    assert state["targets"]["stencil"]["format"] == "DXGI_FORMAT_D24_UNORM_S8_UINT"
    assert (state["rasterizer"]["cull"], state["rasterizer"]["front_face"]) == ("back", "cw")
    assert (state["depth"]["test"], state["depth"]["compare"]) == (True, "less")
    assert state["arguments"] == {"VertexCount": 3, "StartVertexLocation": 0}


def test_a_draw_has_its_source_uniforms_textures_and_targets(tiles, draws, api, tint):
    state = tiles.query("state", "--event", draws[2])
    fragment = shader(state, "fragment")
    assert [each["stage"] for each in state["shaders"]] == ["vertex", "fragment"]
    assert fragment["uniforms"][tint] == [0.4, 0, 1, 1]
    assert list(fragment["textures"]) == ["picture"]
    texture = fragment["textures"]["picture"]
    assert texture["texture"]["id"] == tiles.resources()["second"]["id"]
    assert texture["texture"]["label"] == "second"
    assert state["viewports"][0]["viewport"] == [48, 96 if api == "vulkan" else 16, 16, 16]
    assert state["targets"]["color0"]["size"] == [128, 128]
    assert state["faults"] == {}
    if is_direct3d(api):
        assert_is_in_direct3ds_terms(state, api)
        return
    assert fragment["source"].startswith("#version")
    assert "texture(picture, turn * uv)" in fragment["source"]
    assert fragment["uniforms"]["Block.glow"] == [0, 0, 0.125, 0]
    assert fragment["uniforms"]["Block.turn"] == [[1, 3], [2, 4]]
    assert texture["mag_filter"].endswith("_NEAREST")
    if api == "vulkan":
        assert fragment["constants"] == {"WEIGHT": 1}
        assert fragment["source_origin"] == "embedded"
        assert "OpImageSampleImplicitLod" in fragment["disassembly"]
    else:
        assert fragment["uniforms"]["lights[1].color"] == [0, 0.125, 0]
        assert fragment["uniforms"]["weights"][:2] == [0.25, 1]
        assert tint not in shader(state, "vertex")["uniforms"]


def test_changes_are_those_since_the_previous_action(tiles, draws, tint):
    state = tiles.query("state", "--event", draws[1], "--changed")
    changed = {each["path"]: each for each in state["changed"]}
    assert state["previous_event"] == draws[0]
    assert sorted(changed) == [f"shaders.fragment.uniforms.{tint}", "viewports.0.viewport"]
    change = changed[f"shaders.fragment.uniforms.{tint}"]
    assert (change["old"], change["new"]) == ([0, 0, 1, 1], [0.2, 0, 1, 1])
    lines = tiles.text("state", "--event", draws[1]).splitlines()
    line = next(line for line in lines if "(was [0, 0, 1, 1])" in line)
    assert line.split()[:2] == ["*", tint]


def test_a_stage_is_shown_alone_and_unfolded(tiles, draws):
    assert "on_depth_fail" not in tiles.text("state", "--event", draws[0])
    text = tiles.text("state", "--event", draws[0], "--stage", "stencil")
    assert "on_depth_fail" in text and "picture" not in text
    state = tiles.query("state", "--event", draws[0], "--stage", "fragment")
    assert [each["stage"] for each in state["shaders"]] == ["fragment"]
    assert "targets" not in state


@pytest.mark.parametrize(
    ("stage", "status", "code"), [("texel", 2, "usage"), ("geometry", 3, "out_of_range")]
)
def test_a_stage_that_is_not_there_names_those_that_are(tiles, draws, stage, status, code):
    error = tiles.query("state", "--event", draws[0], "--stage", stage, status=status)["error"]
    assert error["code"] == code
    assert "fragment" in error["message"]


def test_edits_take_the_names_that_are_shown(tiles, draws, api, tint):
    turn = "turn" if is_direct3d(api) else "Block.turn"
    edits = [f"uniform@{draws[1]}:{tint}=1,2,3,4", f"uniform@{draws[1]}:{turn}=5,6,7,8"]
    edits.append(f"state@{draws[1]}:cull=front")
    state = tiles.query("state", "--event", draws[1], *[f"--edit={edit}" for edit in edits])
    assert shader(state, "fragment")["uniforms"][tint] == [1, 2, 3, 4]
    assert shader(state, "fragment")["uniforms"][turn] == [[5, 6], [7, 8]]
    assert state["rasterizer"]["cull"] == "front"


@pytest.mark.parametrize("name", ["core", "gles", "vulkan", "d3d11"])
def test_a_dispatch_has_its_storage_as_it_found_it(workspace, name):
    capture = capture_scene(workspace, name, "state_adding", frame=1)
    first, _, last = actions(capture, "dispatch")

    def storage(*flags):
        return shader(capture.query("state", "--event", last, *flags), "compute")["storage"]

    block = "sums" if is_direct3d(name) else "Sums"
    assert storage()[block]["values"] == {"sums": [21, 22, 23, 24]}
    edit = f"uniform@{first}:{'Push.amount' if name == 'vulkan' else 'amount'}=110"
    assert storage("--edit", edit)[block]["values"] == {"sums": [121, 122, 123, 124]}
    assert not is_direct3d(name) or storage()[block]["slot"] == "u1"


def test_legacy_state_and_assembly_programs(workspace):
    capture = capture_scene(workspace, "legacy", "state_legacy")
    fixed, assembled = [capture.query("state", "--event", draw) for draw in actions(capture)]
    assert fixed["shaders"] == []
    assert fixed["inputs"]["attributes"]["position"]["client_array"] is True
    state = fixed["fixed_function"]
    assert state["matrices"]["modelview"][3] == [0.25, -0.5, 0, 1]
    assert state["lighting"]["light1"]["position"] == [1, 2, 3, 0]
    assert state["lighting"]["front_material"]["emission"] == [0.5, 0, 0, 1]
    assert state["unit0"]["environment"]["mode"] == "GL_ADD"
    assert state["unit0"]["generated_s"] == {"mode": "GL_SPHERE_MAP"}
    assert state["fog"]["mode"] == "GL_LINEAR"
    assert state["alpha_test"] == {"enabled": True, "compare": "GL_GREATER", "reference": 0.25}
    assert assembled["inputs"]["topology"] == "GL_TRIANGLE_FAN"
    assert shader(assembled, "fragment")["source"].startswith("!!ARBfp1.0")
    assert shader(assembled, "fragment")["uniforms"]["program.local[1]"] == [0, 1, 0.5, 1]


def test_fixed_function_does_the_stage_that_a_program_lacks(workspace):
    capture = capture_scene(workspace, "legacy", "state_half_fixed")
    draws = actions(capture)
    vertex_only, fragment_only = [capture.query("state", "--event", draw) for draw in draws]
    unit = vertex_only["fixed_function"]["unit0"]
    assert (unit["size"], unit["environment"]["mode"]) == ([4, 4], "GL_REPLACE")
    assert list(fragment_only["inputs"]["attributes"]) == ["position"]
    uses = capture.query("usage", "--resource", unit["texture"]["id"])
    assert [use["event"] for use in uses["usage"]] == draws[:1]


def test_faults_say_why(workspace):
    capture = capture_scene(workspace, "core", "state_faults", frame=1)
    expected = [
        ("texture", "No texture is bound"),
        ("texture", "has no image"),
        ("texture", "needs mipmaps, and level 1 has no image"),
        None,
        ("texture", "integers"),
        ("texture", "GL_TEXTURE_CUBE_MAP_NEGATIVE_Y is 2x2"),
        ("framebuffer", "nothing is attached"),
        ("shader", "No program"),
    ]
    for draw, fault in zip(actions(capture), expected, strict=True):
        faults = capture.query("state", "--event", draw)["faults"]
        assert list(faults) == ([fault[0]] if fault else [])
        assert not fault or fault[1] in faults[fault[0]]
