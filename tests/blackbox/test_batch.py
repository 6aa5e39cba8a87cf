"""One capture that stays open, and the texts of edits."""

import json
import random

import pytest

from checks import error_of
from debugging import batch, gallery


@pytest.fixture(scope="module", params=["legacy", "core", "vulkan"])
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
    for command, answer in zip(commands, answers, strict=True):
        fresh = capture.workspace.drawscope(command[0], capture.path, "--json", *command[1:])
        assert answer == fresh.json(), command
    assert sum("error" in answer for answer in answers) <= 2


@pytest.mark.parametrize("api", ["core", "vulkan"])
def test_an_edit_that_hangs_is_reported_and_the_next_query_works(workspace, api):
    """Mesa's CPU drivers end any loop after 65,535 turns, so each turn is made long."""
    capture, events = gallery(workspace, api, "layered_pixel")
    endless = capture.path.with_name("endless.frag")
    endless.write_text(
        "#version 450\nlayout(location = 0) out vec4 color;\n"
        "void main() {\n    color = gl_FragCoord;\n    while (color.x < 1e6)\n"
        f"        color = {'sin(' * 60}color{' + color.yzwx)' * 60};\n}}\n"
    )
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
def test_an_edit_that_makes_no_sense_says_what_would(module_workspace, edit, code, words):
    capture, _ = gallery(module_workspace, "core", "sound")
    result = module_workspace.drawscope("verify", capture.path, "--json", "--edit", edit)
    error = error_of(result, 2 if code == "usage" else 3)
    assert error["code"] == code and words in error["message"]
