"""One capture that stays open, and the texts of edits."""

import json
import random

import pytest

from bytecode import write_bytecode
from checks import error_of
from debugging import batch, gallery
from workspace import is_direct3d


@pytest.fixture(scope="module", params=["legacy", "core", "vulkan", "d3d11"])
def layered(request, module_workspace):
    return gallery(module_workspace, request.param, "layered_pixel")


def random_command(chance, events, calls):
    draw = chance.choice(list(events.values()))
    pixel = f"{chance.randrange(40, 90)},{chance.randrange(40, 90)}"
    command = chance.choice(
        [
            ["texels", "--event", chance.randint(1, calls), "--bins", 8],
            ["texels", "--event", draw, "--aspect", "depth", "--pixel", pixel],
            ["image", "--event", draw, "--overlay", chance.choice(["overdraw", "depth"])],
            ["history", "--pixel", pixel, "--event", draw],
            ["why", "--event", draw],
            ["mesh", "--event", draw],
            ["state", "--event", draw],
            ["profile", "--counters", "VerticesIn,PrimitivesIn"],
            ["messages"],
            ["verify"],
        ]
    )
    edits = [f"skip@{events['passes']}", "state:cull=none", f"state@{draw}:depth_test=off"]
    return command + (["--edit", chance.choice(edits)] if chance.random() < 0.4 else [])


def test_no_query_changes_what_a_later_one_returns(layered):
    capture, events = layered
    chance = random.Random(1)
    calls = len(capture.calls())
    commands = [random_command(chance, events, calls) for _ in range(24)]
    # Its figures are times, but it changes shaders and textures on its way.
    answers = batch(capture, [["analyze", "--repeats", 1], *commands])[1:]
    # Each fresh answer starts Wine, so there only those with most before them are checked.
    first = -8 if is_direct3d(capture.query("info")["api"]) else 0
    for command, answer in [*zip(commands, answers, strict=True)][first:]:
        fresh = capture.workspace.drawscope(command[0], capture.path, "--json", *command[1:])
        assert answer == fresh.json(), command
    assert sum("error" in answer for answer in answers) <= 2


def write_endless_shader(path, api):
    """Mesa's CPU drivers end any loop after 65,535 turns, so each turn is made long."""
    if is_direct3d(api):
        turn = "add r0.xyzw, r0.xyzw, r1.yzwx\nsincos r0.xyzw, null, r0.xyzw\n" * 60
        return write_bytecode(
            path,
            "ps_4_0\ndcl_input_ps_siv linear noperspective v0.xyzw, position\n"
            "dcl_output o0.xyzw\ndcl_temps 3\nmov r0.xyzw, v0.xyzw\n"
            f"loop\nge r2.x, r0.x, l(1e6)\nbreakc_nz r2.x\nmov r1.xyzw, r0.xyzw\n{turn}endloop\n"
            "mov o0.xyzw, r0.xyzw\nret",
        )
    path.write_text(
        "#version 450\nlayout(location = 0) out vec4 color;\n"
        "void main() {\n    color = gl_FragCoord;\n    while (color.x < 1e6)\n"
        f"        color = {'sin(' * 60}color{' + color.yzwx)' * 60};\n}}\n"
    )
    return path


@pytest.mark.parametrize("api", ["core", "vulkan", "d3d11"])
def test_an_edit_that_hangs_is_reported_and_the_next_query_works(workspace, api):
    # The hang would otherwise take every core, and end the sooner for it.
    workspace.environment["LP_NUM_THREADS"] = "1"
    capture, events = gallery(workspace, api, "layered_pixel")
    endless = write_endless_shader(workspace.folder / "endless", api)
    question = ["texels", "--pixel", "64,64"]
    edited = [*question, "--edit", f"shader@{events['passes']}:fragment={endless}"]
    before, hung, after = batch(capture, [question, edited, ["verify"]], "--timeout", 4)
    assert hung["error"]["code"] == "replay_hung"
    assert f"event {events['passes']} " in hung["error"]["message"]
    assert "value" in before and after["grade"] == "exact"


def test_a_line_that_fails_gets_an_error_and_the_next_is_answered(layered):
    capture, _ = layered
    wrong = ["draw", "info 'open", "x" * 70000, "info $(ls)"]
    lines = ["\ufeffinfo\r", "", "# a note", *wrong, "info"]
    text = capture.text("batch", text_in="\n".join(lines))
    answers = [json.loads(line) for line in text.splitlines()]
    codes = [answer.get("error", {}).get("code") for answer in answers]
    assert codes == [None, "usage", "usage", "limit", "usage", None]
    assert answers[0] == answers[-1] == capture.query("info")


@pytest.fixture(scope="module")
def sound(module_workspace):
    return gallery(module_workspace, "core", "sound")[0]


@pytest.mark.parametrize(
    "edit, code, words",
    [
        ("remove@1", "usage", "skip@12"),
        ("skip@", "usage", "after @"),
        ("skip@99999", "no_such_event", "events 1 to"),
        ("skip@2", "bad_edit", "no action"),
        ("state:cull=sideways", "usage", "none front back both"),
        ("state:colour=off", "usage", "depth_test"),
        ("uniform:tint=1,red", "usage", '"red" is no number'),
        ("shader:fragment=a.frag", "usage", "name an event"),
        ("shader@1:texel=a.frag", "usage", "fragment compute"),
        ("shader@1:fragment=missing.frag", "io", "missing.frag"),
    ],
)
def test_an_edit_that_makes_no_sense_says_what_would(sound, edit, code, words):
    result = sound.workspace.drawscope("verify", sound.path, "--json", "--edit", edit)
    error = error_of(result, 2 if code == "usage" else 3)
    assert error["code"] == code and words in error["message"]
