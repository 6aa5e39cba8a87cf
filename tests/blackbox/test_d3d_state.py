"""What `state`, `--edit` and `messages` have for Direct3D alone, on d3d/scenes/states.c. They share
a file so as to share their replays."""

import functools

import pytest

from bytecode import write_bytecode
from workspace import scene_in

NAMELESS, COMPILED, COLORED, HIDDEN = 4, 5, 6, 7  # the draws after the four tiles
PLACES = [(8, 24), (32, 24), (56, 24), (80, 24), (8, 56), (32, 56), (56, 56)]
# A tile is its tint times (1, 1, 0.4), with 0.4 of green and 0.2 of blue added.
PLAIN = [[51 * i, 102, 153] for i in range(4)] + [[153, 0, 255], [204, 102, 0], [0, 102, 204]]
BLACK = [0, 0, 0]

only_11 = pytest.mark.parametrize("api", ["d3d11"], indirect=True)


@pytest.fixture(scope="module", params=["d3d11", "d3d10"])
def api(request):
    return request.param


@pytest.fixture(scope="module")
def captured(module_workspace):
    @functools.cache
    def capture(api, name):
        program = scene_in(api, name, "--frames", 2)
        return module_workspace.capture(program, "--frame", 2, name=f"{name}-{api}.dsc")

    return capture


@pytest.fixture(scope="module")
def tiles(captured, api):
    return captured(api, "state_tiles")


@pytest.fixture(scope="module")
def opened(tiles):
    return tiles.open()


@pytest.fixture(scope="module")
def ask(opened):
    return opened.query


@pytest.fixture(scope="module")
def draws(tiles):
    return [event["id"] for event in tiles.events("draw")]


def shader(state, stage):
    return next(each for each in state["shaders"] if each["stage"] == stage)


def flags(*edits):
    return [f"--edit={edit}" for edit in edits]


@pytest.fixture
def colors(opened):
    """Of each draw's place, at the end of a frame with these edits."""

    def read(*edits):
        image = opened.image(*flags(*edits))
        return [image[y, x].tolist() for x, y in PLACES]

    return read


def changed(colors):
    return {place: color for place, color in enumerate(colors) if color != PLAIN[place]}


def refusal(ask, *edits):
    error = ask("image", *flags(*edits), status=3)["error"]
    assert error["code"] == "bad_edit", error
    return error["message"]


def write(workspace, name, text):
    (workspace.folder / name).write_text(text)
    return workspace.folder / name


def assemble(workspace, name, text):
    return write_bytecode(workspace.folder / name, text)


def test_a_shader_is_shown_as_far_as_it_is_known(ask, draws):
    nameless, compiled, colored = [
        ask("state", "--event", draws[each]) for each in (NAMELESS, COMPILED, COLORED)
    ]
    assert shader(nameless, "fragment")["uniforms"] == {"cb0": [[0.6, 0, 1, 1]]}
    pixel = shader(compiled, "fragment")
    assert (pixel["language"], pixel["file"], pixel["entry"]) == ("hlsl", "shade.hlsl", "shade")
    assert "return float4(RED, GREEN, 0, 1);" in pixel["source"] and "ret" in pixel["disassembly"]
    assert pixel["includes"] == {"colors.hlsli": "#define GREEN 0.4\n"}
    color = colored["inputs"]["attributes"]["COLOR"]
    assert [color[key] for key in ("slot", "relative_offset", "stride")] == [1, 8, 12]
    assert color["register"] == "v1"


def test_a_stage_may_be_asked_for_in_direct3ds_words(ask, draws):
    for word in ["pixel", "PS", "fragment"]:
        state = ask("state", "--event", draws[0], "--stage", word)
        assert [each["stage"] for each in state["shaders"]] == ["fragment"]
    merger = ask("state", "--event", draws[0], "--stage", "om")
    assert {"depth", "blend", "targets"} <= set(merger) and "rasterizer" not in merger


def test_only_the_chosen_draws_see_an_edit(colors, draws):
    cases = {
        "skip@{}": BLACK,
        "uniform@{}:tint=0.8,0.2,0,1": [204, 153, 51],
        "uniform@{}:Block.lights[1].color=0,1,0": [51, 255, 153],
        "state@{}:cull=front": BLACK,
        "state@{}:front_face=ccw": BLACK,
        "state@{}:depth_compare=greater": BLACK,
        "state@{}:color_mask=g": [0, 102, 0],
        "state@{}:polygon_mode=line": BLACK,
    }
    for edit, color in cases.items():
        assert changed(colors(edit.format(draws[1]))) == {1: color}, edit
    assert changed(colors(f"uniform@{draws[NAMELESS]}:cb0[0]=0,1,0,1")) == {NAMELESS: [0, 255, 0]}
    for edit in [f"{draws[HIDDEN]}:depth_test=off", f"{draws[COLORED]}:depth_write=off"]:
        assert changed(colors(f"state@{edit}")) == {COLORED: PLAIN[NAMELESS]}
    assert colors() == PLAIN


def test_edits_add_up_and_are_seen_in_the_state(ask, colors, draws):
    edits = ["uniform:glow=0,0,0.6,0", f"uniform@{draws[1]}-{draws[2]}:glow=0,0,0,0"]
    assert [color[2] for color in colors(*edits)[:4]] == [255, 102, 102, 255]
    edits = ["uniform:turn=5,6,7,8", "state:cull=none", "state:blend=on"]
    state = ask("state", "--event", draws[1], *flags(*edits))
    assert shader(state, "fragment")["uniforms"]["turn"] == [[5, 6], [7, 8]]
    assert (state["rasterizer"]["cull"], state["blend"]["color0"]["enabled"]) == ("none", True)


def test_hlsl_is_compiled_as_the_programs_was(ask, colors, draws, workspace):
    text = shader(ask("state", "--event", draws[COMPILED]), "fragment")["source"]
    path = write(workspace, "swapped.hlsl", text.replace("RED, GREEN", "GREEN, RED"))
    edit = f"shader@{draws[COMPILED]}:pixel={path}"
    assert changed(colors(edit)) == {COMPILED: [102, 204, 0]}
    state = ask("state", "--event", draws[COMPILED], *flags(edit))
    assert shader(state, "fragment")["source"] == path.read_text()
    assert colors() == PLAIN


def test_a_new_shader_is_used_everywhere_and_its_constants_can_be_set(colors, draws, workspace):
    text = "cbuffer B : register(b0) { float4 shade; }\nfloat4 main() : SV_Target { return shade; }"
    edit = f"shader@{draws[0]}:fragment={write(workspace, 'flat.hlsl', text)}"
    edited = colors(edit, f"uniform@{draws[3]}:shade=1,1,0,1")
    assert edited == [[0, 0, 255], [51, 0, 255], [102, 0, 255], [255, 255, 0], *PLAIN[4:]]


def test_bytecode_may_take_its_inputs_in_other_registers(colors, draws, workspace):
    text = """vs_4_0
        dcl_input v0.xyzw : COLOR
        dcl_input v1.xyzw : POSITION
        dcl_output_siv o0.xyzw, position
        dcl_output o1.xyzw : COLOR
        mov o0.xyzw, v1.xyzw
        mov o1.xyzw, v0.zyxw
        ret"""
    edit = f"shader@{draws[COLORED]}:vertex={assemble(workspace, 'turned.cso', text)}"
    assert changed(colors(edit)) == {COLORED: [204, 102, 0]}


@only_11
def test_a_register_that_two_stages_have_is_named_with_its_stage(ask, draws, workspace):
    text = """vs_4_0
        dcl_constantbuffer cb0[1], immediateIndexed
        dcl_output_siv o0.xyzw, position
        dcl_output o1.xy : TEXCOORD
        mov o0.xyzw, cb0[0].xyzw
        mov o1.xy, cb0[0].xyxx
        ret"""
    event = draws[NAMELESS]
    edit = f"shader@{event}:vertex={assemble(workspace, 'placed.cso', text)}"

    def constants(name):
        state = ask("state", "--event", event, *flags(edit, f"uniform@{event}:{name}=1,2,3,4"))
        return [each["uniforms"]["cb0"][0] for each in state["shaders"]]

    assert constants("pixel.cb0[0]") == [[0, 0, 0.2, 0], [1, 2, 3, 4]]
    assert constants("vertex.cb0[0]") == [[1, 2, 3, 4], [0.6, 0, 1, 1]]
    assert "as in pixel.cb0[0]" in refusal(ask, edit, f"uniform@{event}:cb0[0]=1,2,3,4")


@only_11
def test_a_disassembly_has_microsofts_names_and_the_shortest_floats(ask, draws, workspace):
    numbers = "l(0.25, -0.1, 1e+20, 16777216.0)"
    text = f"""ps_4_0
        dcl_constantbuffer cb0[1], immediateIndexed
        dcl_output o0.xyzw
        dcl_temps 1
        deriv_rtx r0.x, cb0[0].x
        deriv_rty r0.y, r0.x
        loop
          breakc_z r0.x
          continuec_nz r0.y
        endloop
        discard_nz r0.y
        mul o0.xyzw, cb0[0].xyzw, {numbers}
        retc_nz r0.x
        ret"""
    edit = f"shader@{draws[0]}:pixel={assemble(workspace, 'scaled.cso', text)}"
    state = ask("state", "--event", draws[0], *flags(edit))
    source = shader(state, "fragment")["source"]
    assert numbers in source
    names = [[line.split()[0].lower() for line in each.splitlines()] for each in (source, text)]
    assert names[0] == names[1]


@only_11
def test_an_edit_that_cannot_be_made_is_refused_with_the_cause(ask, colors, draws, workspace):
    vertex = assemble(workspace, "vertex.cso", "vs_4_0\nret")
    cut = workspace.folder / "cut.cso"
    cut.write_bytes(vertex.read_bytes()[:-8])
    wrong = write(workspace, "wrong.hlsl", "float4 main() : SV_Target\n{\n    return nothing;\n}\n")
    unfed = write(workspace, "unfed.hlsl", "float4 main(float4 n : NORMAL) : SV_Target {return n;}")
    # Wine makes GLSL of this that assigns a number to a vector.
    odd = assemble(workspace, "odd.cso", "ps_4_0\ndcl_output o0.xyzw\nmov o0.xyzw, l(1.0)\nret")
    cases = {
        f"shader@{draws[1]}:pixel={odd}": f"the GLSL that Wine makes of it, at event {draws[0]}",
        f"shader@{draws[0]}:pixel={wrong}": f"{wrong}:3:",
        f"shader@{draws[0]}:pixel={unfed}": "reads NORMAL, which the vertex shader does not write",
        f"shader@{draws[0]}:pixel={vertex}": "it is a vertex shader",
        f"shader@{draws[0]}:vertex={cut}": f"{cut}: ",
        f"shader@{draws[0]}:hull={vertex}": "has no hull shader",
        "uniform:tnit=1": "nearest names are tint",
        "uniform:tint=1": "takes 4 numbers",
        "uniform:count=0.5": "whole numbers",
        "uniform:lights[2].power=1": "goes from 0 to 1",
        "state:cull=both": "cannot cull both",
    }
    for edit, cause in cases.items():
        assert cause in refusal(ask, edit)
    assert colors() == PLAIN


def test_each_mistake_has_a_message_at_its_event(captured):
    capture = captured("d3d11", "mistakes")
    heard = {}
    for message in capture.query("messages")["messages"]:
        heard.setdefault(message["marker"], message)
    expected = {
        "No view": ("note", "check", "the pixel shader's t3 (picture)"),
        "Small buffer": ("warning", "check", "gives 16 bytes to the pixel shader's b1 (Block)"),
        "Not fed": ("error", "check", "reads COLOR"),
        "No shader": ("error", "check", "No vertex shader"),
        "No target": ("warning", "check", "No render target"),
        "Refused": ("error", "wine", "D3D11_CPU_ACCESS_WRITE"),
        "Hazard": ("warning", "wine", "attached as render target"),
    }
    assert set(heard) == set(expected)
    for marker, (severity, source, words) in expected.items():
        assert (heard[marker]["severity"], heard[marker]["source"]) == (severity, source)
        assert words in heard[marker]["text"]
