"""Debugging Direct3D's shaders, as bytecode and as HLSL. Expected values are worked out by hand."""

import json
import pathlib
import struct

import pytest

from serving import serve
from workspace import scene_in

SCENES = pathlib.Path(__file__).parents[1] / "programs/d3d/scenes"
TEXTS = {name: (SCENES / name).read_text() for name in ["debugged.hlsl", "debugged.hlsli"]}
MOVED = [[11.5, 22, 32.5, 21], [10, 20, 27, 41]]


class Opened:
    """A capture behind one server, whose actions go by their markers."""

    def __init__(self, capture, server):
        self.capture, self.server = capture, server
        self.events = {each["marker"]: each["id"] for each in capture.events()}

    def request(self, query, marker, texts=TEXTS, **words):
        if marker:
            words["event"] = self.events[marker]
        return self.server.api(f"captures/1/{query}", "POST", json.dumps(texts), **words)

    def ask(self, query, marker, **words):
        answer = self.request(query, marker, **words)
        assert answer.status == 200, answer.body
        return answer.json()

    def refusal(self, query, marker, **words):
        return self.request(query, marker, **words).json()["error"]["message"]

    def debug(self, marker, at=None, **words):
        """With `at`, it stops at the first line that has that text."""
        if at:
            chosen = {name: value for name, value in words.items() if name != "watch"}
            words["break"] = line_of(self.ask("step", marker, **chosen)["files"][0]["text"], at)
        result = self.ask("debug", marker, **words)
        assert result["matches_driver"], result["comparison"]
        return result


def line_of(text, piece):
    return next(number for number, line in enumerate(text.split("\n"), 1) if piece in line)


def opened(workspace, api, scene):
    capture = workspace.capture(scene_in(api, scene, "--frames", "1"), name=f"{scene}-{api}.dscap")
    with serve(workspace, "--no-browser", capture.path) as server:
        yield Opened(capture, server)


@pytest.fixture(scope="module")
def bodies(module_workspace):
    yield from opened(module_workspace, "d3d11", "debugged_bodies")


@pytest.fixture(scope="module")
def stages(module_workspace):
    yield from opened(module_workspace, "d3d11", "debugged_stages")


@pytest.fixture
def stages_of_10(workspace):
    yield from opened(workspace, "d3d10", "debugged_stages")


def test_a_compute_programs_structured_buffer_is_read(bodies):
    assert "body 11.5 22 32.5 21\nbody 10 20 27 41\n" in bodies.capture.run.stdout
    data = bodies.request("buffer", "move", resource="bodies", output="bodies.bin").body
    assert [list(struct.unpack_from("<4f", data, 28 * index)) for index in range(2)] == MOVED


@pytest.mark.parametrize("thread", [0, 1])
def test_each_thread_is_stepped_through_its_bytecode(bodies, thread):
    watches = ["r0", "r1.w", "cb0[2]", "vThreadID.x", "u0[7 * vThreadID.x + 3]", "asuint(r1.w)"]
    result = bodies.debug("move", "store_structured", thread=thread, watch=watches)
    assert (result["origin"], result["recompiled"]) == ("disassembly", False)
    assert result["findings"] == []
    [stop] = result["stops"]
    expected = [MOVED[thread], 0.125, [10, 20, 30, 0], thread, 10 + 10 * thread, 0x3E000000]
    assert stop["watches"] == dict(zip(watches, expected))
    assert set(stop["locals"]) == {"r0", "r1"}
    assert result["outputs"]["u0"][7 * thread:][:4] == MOVED[thread]


def test_a_step_is_one_instruction_and_the_spir_v_has_each_alongside(bodies):
    first = bodies.ask("step", "move", thread=0)
    lines = first["files"][0]["text"].split("\n")
    stops = [lines[number - 1].split()[0].split("_")[0] for number in first["files"][0]["stops"]]
    assert stops == ["ld", "ld", "mul", "mad", "add", "mad", "store", "ret"]
    second = bodies.ask("step", "move", thread=0, position=first["position"], motion="in")
    assert second["stack"][0]["line"] == first["stack"][0]["line"] + 1

    product = line_of(first["files"][0]["text"], "mul r1.w")
    listed = bodies.debug("move", "OpFMul", thread=0, listing="", watch=["r1.x", "cb0[1].y"])
    assert listed["origin"] == "listing"
    assert listed["stops"][0]["watches"] == {"r1.x": 4, "cb0[1].y": 0.25}
    listing = bodies.ask("step", "move", thread=0, listing="")["files"][0]["text"].split("\n")
    assert f"; {product}: mul r1.w" in listing[listed["stops"][0]["line"] - 1]


@pytest.mark.parametrize("thread", [0, 1])
def test_the_users_hlsl_is_stepped_with_direct3ds_packing(bodies, thread):
    flags = ["--event", bodies.events["move"], "--thread", thread, "--break", "travel"]
    flags += ["--hlsl", SCENES / "debugged.hlsl", "--watch", "time", "--watch", "body.mass"]
    result = (
        bodies.capture.query("debug", *flags)
        if thread
        else bodies.debug("move", thread=0, hlsl="debugged.hlsl", watch=["time", "body.mass"],
                          **{"break": "travel"})
    )
    assert result["origin"] == "source" and result["recompiled"] and result["matches_driver"]
    [stop] = result["stops"]
    assert (stop["file"], stop["stack"]) == ("debugged.hlsli", ["travel", "main"])
    assert stop["watches"] == {"time": 0.125, "body.mass": 10 + 10 * thread}
    body = result["outputs"]["bodies"][thread]
    assert [*body["position"], body["mass"]] == MOVED[thread]


def test_hlsl_that_is_not_the_shaders_is_found_out(bodies):
    other = {**TEXTS, "debugged.hlsl": TEXTS["debugged.hlsl"].replace("drag[1]", "drag[0]")}
    result = bodies.ask("debug", "move", texts=other, thread=0, hlsl="debugged.hlsl")
    assert result["matches_driver"] is False and "--bytecode" in result["comparison"]["message"]
    refusal = bodies.refusal("debug", "move", thread=0, hlsl="debugged.hlsl:absent")
    assert "no function named absent" in refusal
    broken = {"broken.hlsl": "\nvoid main() { missing = 1; }"}
    refusal = bodies.refusal("debug", "move", texts=broken, thread=0, hlsl="broken.hlsl")
    assert "broken.hlsl:2" in refusal


def test_the_server_reads_no_path_for_hlsl(bodies):
    path = str(SCENES / "debugged.hlsl")
    assert "no text named" in bodies.refusal("debug", "move", thread=0, hlsl=path)
    including = {"a.hlsl": f'#include "{path}"\n'}
    assert "#include" in bodies.refusal("debug", "move", texts=including, thread=0, hlsl="a.hlsl")


def test_instructions_mean_what_direct3d_says(bodies):
    result = bodies.ask("debug", "oddities", thread=1)
    # Wine 8 has 32 for the first bit of 0.
    assert [each for each in result["comparison"]["differences"] if each["driver"] != 32] == []
    assert result["comparison"]["compared"] > 40
    assert result["outputs"]["u0"][:32] == [
        *[3, 2, -1, 31], *[2, 144, 5, -1], *[20, 3, 102, 3], *[5, 6, 21, 3],
        *[3, 3, 23, 31], *[2, 144, 5, -1], *[10, 4, 102, 3], *[6, 5, 41, 2],
    ]
    assert (result["outputs"]["u1"], result["outputs"]["u1_counter"]) == ([0, 0, 77, 0], [3])
    assert result["findings"] == []


def test_a_moves_integers_are_disassembled_as_such(bodies):
    text = bodies.ask("step", "oddities", thread=0)["files"][0]["text"]
    assert "mov r1.xyzw, l(7, 8, 9, -1)\n" in text and "r1.x, l(5), l(6)\n" in text


def test_check_finds_faults_and_names_what_it_cannot_run(bodies):
    result = bodies.ask("check", None)
    found = [
        (each["event"], each["kind"], each["text"].split()[0][:9]) for each in result["findings"]
    ]
    careless = bodies.events["careless"]
    assert found == [(careless, "race", "store_raw"), (careless, "out_of_bounds", "ld_struct")]
    [omission] = result["omissions"]
    assert omission["event"] == bodies.events["untranslated"] and "imul" in omission["message"]


def test_heat_and_the_simulated_counters_count_the_bytecodes_work(bodies):
    heat = bodies.ask("heat", "move")
    assert [line["runs"] for line in heat["lines"]] == [2] * 8
    profile = bodies.ask("profile", None, counters="CSALUInstructions")
    [row] = [each for each in profile["events"] if each["id"] == bodies.events["move"]]
    assert row["counters"]["CSALUInstructions"] == heat["total"]["alu"] > 0


def test_a_vertex_has_direct3ds_ids_and_matrices(stages):
    # Index 2 is the corner (-0.9, -0.9, 1), and the second instance mirrors and shrinks it.
    position = pytest.approx([0.225 + 0.0625, -0.225, 0.25, 1])
    outputs = stages.debug("lit", vertex=1, instance=1)["outputs"]
    assert (outputs["o0"], outputs["o3"]) == (position, [2, 1, None, None])
    for instance in range(2):
        chosen = {"vertex": 1, "instance": instance, "hlsl": "debugged.hlsl:lit_vertex"}
        [stop] = stages.debug("lit", "return lit", watch="lit", **chosen)["stops"]
        assert stop["watches"]["lit"]["ids"] == [2, instance]
    assert stop["watches"]["lit"]["position"] == position


@pytest.mark.parametrize("form", [{}, {"hlsl": "debugged.hlsl:lit_pixel"}], ids=["dxbc", "hlsl"])
@pytest.mark.parametrize("x, y, sum_of_ids", [(76, 36, 5), (64, 41, 2)])
def test_a_pixel_has_the_colour_that_the_program_saw(stages, form, x, y, sum_of_ids):
    color = stages.debug("lit", pixel=f"{x},{y}", **form)["outputs"]["result" if form else "o0"]
    assert color[2] == sum_of_ids / 8
    seen = stages.capture.run.frame(1)[y, x]
    assert [255 * min(max(each, 0), 1) for each in color[:3]] == pytest.approx(list(seen), abs=2)


def test_pixels_are_discarded_and_clipped_as_the_driver_has_them(stages):
    assert stages.debug("lit", pixel="70,20")["discarded"]
    assert "does not cover" in stages.refusal("debug", "lit", pixel="24,50")


def test_a_comparison_takes_its_offset(stages):
    outputs = stages.debug("shadow", pixel="24,100")["outputs"]
    assert outputs == {"o0": [1, 0, 0.25, 1], "oDepth": 0.25}


def test_a_geometry_shader_and_indexed_inputs(stages):
    emitted = stages.debug("mirror", stage="geometry", primitive=0)["emitted"]
    assert [each["o0"] for each in emitted] == [[1, -1, 0.5, 1], [-1, -1, 0.5, 1], [1, 1, 0.5, 1]]
    stages.debug("mirror", stage="geometry", primitive=0, hlsl="debugged.hlsl:mirror")
    assert stages.debug("mirror", vertex=1)["outputs"]["o2"] == [1, 0, 0.5, 0]
    for x, register in [(60, "v1"), (61, "v2")]:
        result = stages.debug("mirror", "ret", pixel=f"{x},120", watch=register)
        assert result["stops"][0]["watches"][register] == result["outputs"]["o0"]
        stages.debug("mirror", pixel=f"{x},120", hlsl="debugged.hlsl:indexed_pixel")


def test_hull_and_domain_shaders(stages):
    hull = stages.debug("split", stage="tess_control", primitive=0)
    assert [each[0] for each in hull["outputs"]["opc"]] == [1, 2, 3, 3, 0.5]
    assert hull["findings"] == []
    domain = stages.debug("split", "ret", stage="tess_evaluation", vertex=4, watch="vDomain")
    assert domain["outputs"]["o1"] == [*domain["stops"][0]["watches"]["vDomain"], 0.5]
    stages.debug("split", stage="tess_control", primitive=0, hlsl="debugged.hlsl:split_hull")
    stages.debug("split", stage="tess_evaluation", vertex=4, hlsl="debugged.hlsl:split_domain")
    stages.debug("split", pixel="70,102")


def test_hlsl_that_the_program_compiled_is_stepped_by_default(stages):
    result = stages.debug("compiled", "return", pixel="103,111", watch=["scaled", "tint.z"])
    assert result["recompiled"] and "Recompiled" in result["note"]
    [stop] = result["stops"]
    assert (stop["file"], stop["line"]) == ("shade.hlsl", 5)
    assert stop["watches"] == {"scaled": pytest.approx([7.5 / 64, 15.5 / 64]), "tint.z": 0.75}
    first = stages.ask("step", "compiled", pixel="103,111")
    second = stages.ask(
        "step", "compiled", pixel="103,111", position=first["position"], motion="over"
    )
    assert [each["stack"][0]["line"] for each in (first, second)] == [4, 5]
    real = stages.debug("compiled", pixel="103,111", bytecode="")
    assert (real["origin"], real["recompiled"], real["has_hlsl"]) == ("disassembly", False, True)


def test_direct3d_10_gives_the_same(stages, stages_of_10):
    for marker, words in [("lit", {"vertex": 1}), ("compiled", {"pixel": "103,111"})]:
        expected = stages.debug(marker, **words)["outputs"]
        assert stages_of_10.debug(marker, **words)["outputs"] == expected


def test_sound_shaders_have_no_findings(stages):
    result = stages.ask("check", None)
    assert (result["findings"], result["omissions"]) == ([], [])
