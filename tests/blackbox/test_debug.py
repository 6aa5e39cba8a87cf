"""Stepping through a compute shader that has no window, in each API."""

import re

import pytest

from stepping import BODIES, COMPUTE_HEAD, capture_bodies, capture_compute, capture_files, line_of

FIRST = line_of(BODIES, "uint me")
SPEED = line_of(BODIES, "body.speed =")
CALL = line_of(BODIES, "= kinetic(body)")
BARRIER = line_of(BODIES, "barrier()")
READ = line_of(BODIES, "float neighbour")
INNER = line_of(BODIES, "neighbour = me")
WRITE = line_of(BODIES, "] = neighbour")
START = line_of(BODIES, "float sum")
LOOP = line_of(BODIES, "for (")
ADD = line_of(BODIES, "sum += ")
RETURN = line_of(BODIES, "return HALF")
# Of the second group, whose thread `me` has the speeds 1, me and 4 + me.
ENERGIES = [1.0 + me**2 + (4 + me) ** 2 for me in range(4)]


@pytest.fixture(scope="module", params=["opengl", "vulkan -g", "vulkan -gVS", "d3d11"])
def bodies(request, module_workspace):
    api, *flags = request.param.split()
    return capture_bodies(module_workspace, api, debug_flags=flags).open()


@pytest.fixture(scope="module")
def gl_bodies(module_workspace):
    return capture_compute(module_workspace, "opengl", BODIES)


@pytest.fixture
def step(bodies):
    """Makes one motion from where the last ended."""
    position = []

    def move(motion=None, *flags):
        flags += ("--motion", motion) if motion else ()
        answer = bodies.capture.query("step", *bodies.options(), *position, *flags)
        position[:] = ["--position", answer["position"]]
        return answer

    return move


def line(answer):
    return answer["stack"][0]["line"]


def test_a_stop_in_a_function_shows_a_struct_and_its_array(bodies):
    answer = bodies.debug(breaks=[ADD], watches=["b.speed[1]", "b.speed[axis]", "body.mass"])
    assert [stop["stack"] for stop in answer["stops"]] == [["kinetic", "main"]] * 3
    assert [stop["watches"] for stop in answer["stops"]] == [
        {"b.speed[1]": 1, "b.speed[axis]": speed, "body.mass": None} for speed in (1, 1, 5)
    ]
    assert answer["stops"][2]["locals"] == {
        "b": {"mass": 2, "speed": [1, 1, 5]},
        "sum": 2,
        "axis": 2,
        "v": 5,
    }
    assert answer["outputs"]["results"][4:8] == bodies.results()[4:8]
    assert answer["matches_driver"] is True and answer["findings"] == []


def test_after_a_barrier_a_thread_sees_what_the_others_shared(bodies):
    before, after = bodies.debug(breaks=[CALL, READ], watches=["energies", "energies[2]"])["stops"]
    assert before["watches"] == {"energies": [None] * 4, "energies[2]": None}
    assert after["watches"] == {"energies": ENERGIES, "energies[2]": ENERGIES[2]}


@pytest.mark.parametrize("api", ["opengl", "vulkan", "d3d11"])
def test_without_the_barrier_the_race_has_both_its_lines(workspace, api):
    if api == "vulkan":
        workspace.validate()
    racy = capture_bodies(workspace, api, has_barrier=False)
    # `check` runs Direct3D's bytecode, whose lines are others.
    checked = [] if api == "d3d11" else [racy.capture.query("check", status=1)]
    for answer in racy.debug(), *checked:
        (race,) = [finding for finding in answer["findings"] if finding["kind"] == "race"]
        assert (race["line"], race["other"]["line"], race["lines"]) == (READ, CALL, [CALL, READ])
        assert f"line {READ} " in race["message"] and f"line {CALL} " in race["message"]
        assert race["select"]["thread"] != race["other"]["select"]["thread"]
    assert f"--event {racy.events[0]} --group " in racy.capture.text("check", status=1)


def test_a_sound_capture_passes_the_check(bodies):
    answer = bodies.capture.query("check")
    assert (answer["findings"], answer["omissions"], answer["threads"]) == ([], [], 8)


def test_stepping_back_retraces_stepping_in(step):
    answers = [step()]
    while answers[-1]["reason"] != "finished":
        answers.append(step("in"))
    body = [LOOP + 1, ADD, LOOP]
    assert [line(answer) for answer in answers[:-1]] == [
        *[FIRST, FIRST + 2, SPEED, CALL, START, LOOP, *body * 3, RETURN, BARRIER, READ, READ + 1],
        *[INNER - 1, INNER, WRITE, WRITE + 1],
    ]
    for earlier in reversed(answers[:-1]):
        again = step("back")
        assert (again["position"], again["scopes"]) == (earlier["position"], earlier["scopes"])
    assert step("back")["reason"] == "start"


def test_stepping_over_and_out_keeps_to_the_frame(step):
    assert line(step("continue", "--break", CALL)) == CALL
    assert line(step("over")) == BARRIER
    assert line(step("back_over")) == CALL
    assert line(step("over", "--break", f"{ADD} if axis == 1")) == ADD
    assert line(step("back_out")) == CALL
    assert line(step("in")) == START
    out = step("out")
    assert (line(out), out["returned"]["value"]) == (CALL, ENERGIES[1])
    assert line(step("reverse", "--break", "kinetic")) == START


def test_any_thread_and_frame_can_be_looked_from(step):
    step("continue", "--break", RETURN)
    answer = step(None, "--focus", "3,1", "--watch", "body.speed", "--watch", "me * 2u", "--all")
    assert [child["value"] for child in answer["watches"][0]["children"]] == [1, 3, 7]
    assert [thread["watches"][1] for thread in answer["threads"]] == ["0", "2", "4", "6"]
    inner = step("continue", "--break", INNER)
    assert [thread["state"] for thread in inner["threads"]].count("waiting") == 3
    assert [thread["line"] for thread in inner["threads"]] == [WRITE, INNER, WRITE, WRITE]
    assert line(step("over", "--focus", "0")) == WRITE + 1


def test_locals_follow_their_scopes(bodies):
    inner, outer = bodies.debug(breaks=[INNER, WRITE], watches=["me", "twice", "AXES"])["stops"]
    assert inner["watches"] == {"me": 2 * ENERGIES[2], "twice": 2, "AXES": 3}
    assert outer["watches"] == {"me": 1, "twice": None, "AXES": 3}
    # HLSL's built-in values are parameters.
    given = ["local", "global"] if bodies.source else []
    assert list(inner["locals"]) == [*given, "body", "neighbour", "twice", "me"]
    assert list(outer["locals"]) == [*given, "me", "body", "neighbour"]


def test_a_statement_of_several_lines_is_one_stop(bodies):
    assert [stop["line"] for stop in bodies.debug(breaks=[SPEED + 1])["stops"]] == [SPEED]


def test_the_heat_map_counts_each_line(bodies):
    answer = bodies.capture.query("heat", "--event", bodies.events[0], *bodies.source)
    lines = {row["line"]: row for row in answer["lines"]}
    assert (answer["source"], answer["sampled"], answer["threads"]) == ("simulated", False, 8)
    assert (lines[ADD]["runs"], lines[ADD]["alu"], lines[INNER]["runs"]) == (24, 48, 2)
    assert lines[READ + 1]["divergent"] == 2 and lines[LOOP]["divergent"] == 0
    assert answer["files"][0]["text"] == (bodies.source[1].read_text() if bodies.source else BODIES)


WATCHES = {
    "-me + 3u": 2,
    "1 - 2 * 3 % 4 << 1": -2,
    "7 / 2 + 7 / 2.0": 6.5,
    "0xffffffffu + 2u": 1,
    "me > 0u && !(me == 2u) ? 1.5 : 2.5": 1.5,
    "false && energies[9] > 0.0": False,
    "vec4(body.mass, ivec2(3, 4), true).wzx": [1, 4, 2],
    "mat2(1, 2, 3, 4) * vec2(5, 6)": [23, 34],
    "vec2(5, 6) * mat2(1, 2, 3, 4)": [17, 39],
    "mat3x2(1, 2, 3, 4, 5, 6) * transpose(mat3x2(1))": [[1, 2], [3, 4]],
    "inverse(mat2(1, 2, 3, 4))": [[-2, 1], [1.5, -0.5]],
    "determinant(mat3(mat2(2)))": 4,
    "dot(normalize(vec2(3, 4)), vec2(5, 0)) + length(cross(vec3(2, 0, 0), vec3(0, 3, 0)))": 9,
    "clamp(ivec2(-5, 5), 0, 3)": [0, 3],
    "mix(vec2(0), vec2(8, 4), 0.25) + mod(-1.0, 3.0)": [4, 3],
    "any(lessThan(vec2(1, 2), vec2(2))) ^^ isnan(0.0 / 0.0)": False,
    "floatBitsToUint(1.0)": 0x3F800000,
    "-1.0 / 0.0": "-inf",
    "results.length() + body.speed.length()": 67,
    "results[10:13]": [10, 11, 12],
    "float[](4, 5)[me] * HALF": 2.5,
    "gl_GlobalInvocationID.xy": [5, 0],
    "gl_WorkGroupID.x * gl_WorkGroupSize.x + gl_LocalInvocationIndex": 5,
    "body == body && body.speed == float[](1, 1, 5)": True,
    "body.speed != float[](1, 1, 6)": True,
    "body == body.speed": None,
    "body[0]": None,
    "body.length()": None,
    "results[64]": None,
    "1 / (int(me) - 1)": None,
    "body.weight": None,
    "vec2(1) + vec3(1)": None,
}


def test_a_watch_is_a_glsl_expression(gl_bodies):
    (stop,) = gl_bodies.debug(breaks=[CALL], watches=WATCHES)["stops"]
    assert stop["watches"] == WATCHES
    assert set(stop["problems"]) == {text for text, value in WATCHES.items() if value is None}


@pytest.mark.parametrize(
    "watch, cause",
    [
        ("me +", "ends where a value"),
        ("me = 1", "cannot change"),
        ("kinetic(body)", "no function kinetic"),
        ("(" * 100 + "1" + ")" * 100, "nested more than 64"),
        ("1+" * 600 + "1", "more than 1024"),
    ],
    ids=range(5),
)
def test_a_watch_that_is_no_expression_is_wrong_usage(gl_bodies, watch, cause):
    assert cause in gl_bodies.error(watches=[watch], status=2)["message"]


CONSTANTS = """\
#define REAL float
struct Light { highp vec2 at; float[2] weights; int first, second; };
const Light SUN = Light(vec2(1, 2), float[](4, 5), 6, 7);
const Light LAMPS[2] = {{{8, 9}, {1, 2}, 3, 4}, SUN};
const mat2 TURN = {{0, 1}, {-1, 0}};
const REAL ONE = 1;
void main() {
    float early = results[1];
    struct Pair { int a, b; } pair = Pair(int(early), 2);
    const Pair both[] = Pair[](Pair(3, 4), Pair(5, 6));
    results[gl_GlobalInvocationID.x + 8u] = LAMPS[pair.a].at.y + TURN[0].y + ONE + both[1].b;
}
"""


@pytest.mark.parametrize("api", ["opengl", "vulkan"])
def test_constants_have_the_types_that_they_were_declared_with(workspace, api):
    text = COMPUTE_HEAD + CONSTANTS
    watches = {
        "SUN": {"at": [1, 2], "weights": [4, 5], "first": 6, "second": 7},
        "LAMPS[0].weights[0] / LAMPS[0].weights[1]": 0.5,
        "LAMPS[0].at.yx": [9, 8],
        "LAMPS[1] == SUN": True,
        "TURN * vec2(2, 3)": [-3, 2],
        "ONE / 2": 0.5,
    }
    shaded = capture_compute(workspace, api, text)
    (stop,) = shaded.debug(breaks=[line_of(text, "+ 8u")], watches=watches)["stops"]
    assert stop["watches"] == watches
    assert list(stop["locals"].items()) == [
        ("early", 1),
        ("pair", {"a": 1, "b": 2}),
        ("both", [{"a": 3, "b": 4}, {"a": 5, "b": 6}]),
    ]


def test_what_is_not_there_is_named_and_the_next_query_works(gl_bodies):
    *errors, last = gl_bodies.batch(
        ["debug", "--break", 999],
        ["debug", "--break", 3],
        ["debug", "--break", "potential"],
        ["debug", "--thread", "4,0,0"],
        ["debug", "--pixel", "1,1"],
        ["step", "--position", 10**9],
        ["debug"],
    )
    causes = ["lines 1 to", f"runs is {START}", "potential", "4", "--group", "positions 0 to"]
    for answer, cause in zip(errors, causes, strict=True):
        assert cause in answer["error"]["message"]
    assert last["matches_driver"] is True


def test_a_kept_session_follows_the_edits(gl_bodies):
    edited = gl_bodies.capture.workspace.new_folder() / "heavy.comp"
    edited.write_text(BODIES.replace("mass = 2.0", "mass = 6.0"))
    edit = ["--edit", f"shader@{gl_bodies.events[0]}:compute={edited}"]
    answers = gl_bodies.batch(["debug"], ["debug", *edit], ["debug"])
    assert [answer["outputs"]["results"][4] / ENERGIES[1] for answer in answers] == [1, 3, 1]


def test_in_a_pipe_the_report_is_plain_text(gl_bodies):
    text = gl_bodies.capture.text("debug", *gl_bodies.options(), "-b", RETURN, "-w", "b")
    assert "return HALF * b.mass * sum;\n  b = {mass = 2.0, speed = {1.0, 1.0, 5.0}}\n" in text
    assert "matches the driver" in text and "\x1b" not in text


def test_an_endless_loop_stops_at_the_limit_and_can_be_inspected(workspace):
    text = COMPUTE_HEAD + (
        "void main() {\n  int turns = 0;\n  while (results[0] == 0.0)\n    turns++;\n"
        "  results[1] = float(turns);\n}\n"
    )
    endless = capture_compute(workspace, "opengl", text)
    answer = endless.debug("--step-limit", 100_000)
    (stop,) = answer["stops"]
    assert (answer["finished"], answer["step_limit"]) == (False, 100_000)
    assert stop["reason"] == "step_limit" and stop["line"] in (5, 6)
    assert stop["locals"]["turns"] > 1000 and answer["matches_driver"] is None
    many = endless.debug("--step-limit", 1_000_000, breaks=[6])
    assert len(many["stops"]) == 10_001 and not many["stops_are_complete"]


def test_spirv_with_no_source_is_debugged_in_its_listing(workspace):
    bare = capture_compute(workspace, "vulkan", BODIES, debug_flags=["-g0"])
    first = bare.capture.query("step", *bare.options())
    listing = first["files"][0]["text"]
    call = line_of(listing, "OpFunctionCall")
    result = listing.split("\n")[call - 1].split()[0]
    before, after = bare.debug(breaks=[call, call + 1], watches=[result])["stops"]
    assert first["origin"] == "listing" and before["stack"] == ["main"]
    assert (before["watches"][result], after["watches"][result]) == (None, ENERGIES[1])


def test_optimised_spirv_keeps_its_lines_and_the_values_that_it_tells_of(workspace):
    folder = workspace.new_folder()
    source, plain, optimised = (folder / name for name in ["a.comp", "a.spv", "b.spv"])
    source.write_text(BODIES)
    workspace.run(["glslangValidator", "-V", "-gVS", source, "-o", plain]).require_status(0)
    workspace.run(["spirv-opt", "-O", plain, "-o", optimised]).require_status(0)
    shaded = capture_files(workspace, "vulkan", [optimised])
    answer = shaded.debug(breaks=[ADD, WRITE])
    assert [stop["locals"].get("v") for stop in answer["stops"]] == [1, 1, 5, None]
    assert [stop["locals"].get("sum") for stop in answer["stops"]] == [0, 1, 2, None]
    assert answer["stops"][3]["locals"]["neighbour"] == 2 * ENERGIES[2]
    assert not {"axis", "b", "twice"} & set(answer["stops"][3]["locals"])
    assert START <= shaded.debug(breaks=[START - 1])["stops"][0]["line"] <= ADD


def link_before_a_vertex_shader(workspace, debug_flag):
    folder = workspace.new_folder()
    (folder / "a.comp").write_text(BODIES)
    (folder / "b.vert").write_text("#version 450\nvoid main() {\n  gl_Position = vec4(1);\n}\n")
    first, second, linked, text = (folder / name for name in ["a.spv", "b.spv", "c.spv", "c.txt"])
    for command in (
        ["glslangValidator", "-V", debug_flag, folder / "a.comp", "-o", first],
        ["glslangValidator", "-V", "-g", folder / "b.vert", "-o", second],
        ["spirv-link", "--target-env", "vulkan1.0", first, second, "-o", linked],
        ["spirv-dis", linked, "-o", text],
    ):
        workspace.run(command).require_status(0)
    # spirv-link does not renumber the files of the second module's lines.
    listing = text.read_text()
    (name,) = re.findall(r'(%\w+) = OpString ".*b.vert"', listing)
    text.write_text(re.sub(r"OpLine %\w+ ([23]) ", rf"OpLine {name} \1 ", listing))
    workspace.run(["spirv-as", "--target-env", "vulkan1.0", text, "-o", linked]).require_status(0)
    return capture_files(workspace, "vulkan", [linked])


def test_of_several_entry_points_the_one_that_runs_has_the_lines(workspace):
    (stop,) = link_before_a_vertex_shader(workspace, "-g").debug(breaks=[RETURN])["stops"]
    assert stop["file"].endswith("a.comp") and stop["stack"] == ["kinetic", "main"]
    assert link_before_a_vertex_shader(workspace, "-g0").debug()["origin"] == "listing"


HLSL = """\
RWStructuredBuffer<float> results : register(u0);
float square(float x)
{
    float product = x * x;
    return product;
}
[numthreads(4, 1, 1)]
void main(uint3 id : SV_DispatchThreadID)
{
    results[id.x] = square(results[id.x]);
}
"""


def test_hlsl_has_its_own_stack_and_buffers(workspace):
    flags = ["-g", "-D", "-e", "main"]
    plain = capture_compute(workspace, "vulkan", HLSL, debug_flags=[*flags, "-Od"])
    answer = plain.debug(breaks=[5], watches=["product", "results[7]"])
    assert answer["stops"][0]["stack"] == ["square", "main"]
    assert answer["stops"][0]["watches"] == {"product": 25, "results[7]": 7}
    assert answer["outputs"]["results"][5] == 25
    inlined = capture_compute(workspace, "vulkan", HLSL, debug_flags=flags)
    assert "The last line there that runs is 4" in inlined.error(breaks=[5])["message"]


# Each line that runs says when, counting the stops from 1.
FLOW = """\
void nothing() {
} // 13
void main() {
    bool yes = results[1] > 0.0, no = !yes; // 1
    int i = 0; // 2
    if (yes) // 3
        if (no) // 4
            i = 9;
    do {
        i++; // 5 9
        if (i == 1) // 6 10
            continue; // 7
        if (yes) break; // 11
    } while (i < 5); // 8
    nothing(); // 12
    if (no) i = 7; // 14
    switch (i) { // 15
    case 1:
        i = 5;
        break;
    case 2:
        if (no) { // 16
            i = 6;
        } else if (yes) { // 17
            i = yes && // 18
                results[i] > 0.0 ? 3 : 4;
        }
    }
    if (i == 3) // 19
        return; // 20
    results[0] = 1.0;
}
"""


@pytest.mark.parametrize("api, flag", [("opengl", ""), ("vulkan", "-g"), ("vulkan", "-gVS")])
def test_each_statement_stops_once_in_its_turn(workspace, api, flag):
    text = COMPUTE_HEAD + FLOW
    marked = [(number, row.partition("//")[2]) for number, row in enumerate(text.split("\n"), 1)]
    turns = sorted((int(turn), number) for number, mark in marked for turn in mark.split())
    shaded = capture_compute(workspace, api, text, debug_flags=[flag])
    stops = shaded.capture.query("step", *shaded.options())["files"][0]["stops"]
    answer = shaded.debug(breaks=stops)
    assert [stop["line"] for stop in answer["stops"]] == [number for _, number in turns]
