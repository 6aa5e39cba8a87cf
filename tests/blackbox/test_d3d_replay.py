"""Direct3D's replay, on the scenes of tests/programs/d3d/scenes/uses.c."""

import random

import pytest

from checks import MID_RUN, assert_exact, assert_same_picture, error_of
from debugging import batch, kept_open
from workspace import PROGRAMS, scene_in

FRAMES = [MID_RUN, MID_RUN + 1]


def short(call):
    return call.split("::")[-1]


def events_of(capture, name):
    return [call["id"] for call in capture.calls() if short(call["name"]) == name]


@pytest.fixture(scope="module")
def uses(module_workspace):
    program = scene_in("d3d11", "inspect_uses", "--frames", FRAMES[-1])
    capture = module_workspace.capture(program, "--frame", MID_RUN, "--frames", 2, name="uses")
    with kept_open(capture) as opened:
        yield opened


def test_frames_that_build_on_each_other_replay_in_any_order(uses):
    presents = [event["id"] for event in uses.events("present")]
    for present, frame in [*zip(presents, FRAMES, strict=True)][::-1] * 2:
        assert_same_picture(uses.image("--event", present), uses.run.frame(frame))
    assert_exact(uses)


def test_resources_have_their_kinds_labels_and_sizes(uses):
    found = {label: (row["kind"], row["bytes"]) for label, row in uses.resources().items()}
    assert found["world"] == ("buffer", 4 * 24)
    assert found["paint"] == ("texture", (16 + 4 + 1) * 4)
    assert found["samples"] == ("texture", 128 * 128 * 4 * 4)
    assert found["paint view"] == ("shader resource view", 0)
    assert found["drawer"] == ("shader", 0)


def test_each_action_shows_what_it_wrote_to(uses):
    resources = uses.query("resources")["resources"]
    labels = {row["id"]: row["label"] or row["kind"] for row in resources}
    expected = {
        "Dispatch": "trail", "GenerateMips": "paint", "ClearDepthStencilView": "sample depths",
        "DrawIndexed": "samples", "ResolveSubresource": "canvas", "Draw": "canvas",
        "ExecuteCommandList": "samples", "CopySubresourceRegion": "surface", "Present": "surface",
    }
    assert expected == {
        name: labels[uses.query("texels", "--event", events_of(uses, name)[0])["resource"]]
        for name in expected
    }


def test_a_texture_lasts_while_it_is_bound(uses):
    draws = events_of(uses, "DrawIndexed")
    for frame, draw in zip(FRAMES, draws, strict=True):
        assert uses.image("--resource", "scratch", "--event", draw).tolist() == [[[frame, 20, 30]]]
    first = uses.query("texels", "--resource", "scratch", "--event", draws[0])["resource"]
    answer = uses.query("texels", "--resource", first, "--event", draws[0] + 3, status=3)
    assert f"deleted at event {draws[0] + 2}." in answer["error"]["message"]


def test_no_answer_depends_on_those_before_it(uses):
    """A worker that only goes forward has never had to put anything back."""
    chance = random.Random(8)
    subjects = [
        ["texels", "--resource", "samples", "--sample", 2], ["texels", "--resource", "canvas"],
        ["texels", "--resource", "sample depths"], ["texels", "--resource", "paint", "--mip", 1],
        ["texels", "--resource", "trail"], ["texels"], ["buffer", "--resource", "fed"],
        ["buffer", "--resource", "world"], ["buffer", "--resource", "block"],
    ]
    calls = len(uses.calls())
    commands = [[*chance.choice(subjects), "--event", chance.randint(1, calls)] for _ in range(60)]
    for draw in events_of(uses, "DrawIndexed"):
        for words in [["mesh"], ["why"], ["state"], ["history", "--pixel", "60,60"],
                      ["image", "--overlay", "overdraw"]]:
            commands.insert(chance.randrange(len(commands)), [*words, "--event", draw])
    fed = events_of(uses, "DrawInstanced")[0]
    commands += [["buffer", "--resource", "fed", "--event", fed], [*subjects[-2], "--event", 1]]
    answers = batch(uses, commands)
    in_order = sorted(zip(commands, answers), key=lambda pair: pair[0][-1])
    forward = batch(uses, [command for command, _ in in_order], "--timeout", 60)
    assert forward == [answer for _, answer in in_order]
    assert not any("error" in answer for answer in answers)


@pytest.mark.parametrize(
    "call, parameter, number, words",
    [
        ("ID3D11DeviceContext::GenerateMips", "pShaderResourceView", "paint", "wrong kind"),
        ("ID3D11DeviceContext::UpdateSubresource", "pSrcData", 23, "too few bytes"),
        ("ID3D11DeviceContext::OMSetRenderTargets", "NumViews", 2, "do not agree"),
        ("dsD3DContents", "offset", 1 << 32, "do not fit"),
    ],
)
def test_an_altered_call_never_reaches_the_runtime(uses, workspace, call, parameter, number, words):
    number = uses.resources()[number]["id"] if isinstance(number, str) else number
    command = [PROGRAMS / "forger", uses.path, "forged", call, parameter, number]
    workspace.run(command).require_status(0)
    error = error_of(workspace.drawscope("verify", "forged", "--json"))
    assert error["code"] == "capture_damaged" and words in error["message"]


def test_verify_tells_of_a_draw_that_is_left_out_for_arguments_past_their_buffer(uses, workspace):
    change = ["ID3D11DeviceContext::DrawInstancedIndirect", "AlignedByteOffsetForArgs", 1 << 31]
    workspace.run([PROGRAMS / "forger", uses.path, "forged", *change]).require_status(0)
    verdict = workspace.drawscope("verify", "forged", "--json").require_status(1).json()
    assert verdict["grade"] == "diverged"
