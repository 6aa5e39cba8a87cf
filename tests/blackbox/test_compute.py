"""Programs that only compute: whole runs, frames that end at a wait or on request, and `buffer`."""

import struct

import pytest

from checks import assert_exact, error_of
from workspace import DRAWSCOPE, EXAMPLES, PROGRAMS, Capture


@pytest.fixture(params=["opengl", "gles", "vulkan"])
def api(request):
    return request.param


both_apis = pytest.mark.parametrize("api", ["opengl", "vulkan"])


def locate(command):
    program, api, *arguments = command
    name = f"vulkan/vulkan_{program}" if api == "vulkan" else program
    return [PROGRAMS / name, api, *arguments]


def run_capture(workspace, command, *flags):
    return workspace.run(
        [DRAWSCOPE, "capture", "--keep-running", *flags, "-o", "run.dscap", "--", *locate(command)],
        environment={"DISPLAY": None},
    )


def capture_of(workspace, command, *flags, status=0):
    run = run_capture(workspace, command, *flags).require_status(status)
    return Capture(workspace, workspace.folder / "run.dscap", run)


def printed(capture, step):
    """The bytes of the world that the program itself read after that step."""
    words = [int(word) for word in capture.run.stdout.splitlines()[step - 1].split()]
    return struct.pack(f"<{len(words)}I", *words)


def raw(capture, *flags):
    return capture.buffer("--resource", "world", *flags)


def values(capture, label, *flags):
    (block,) = capture.query("buffer", "--resource", label, *flags)["blocks"]
    return block["values"]


@pytest.mark.parametrize("ending, status", [("exit", 0), ("_exit", 0), ("crash", 139)])
def test_one_dispatch_is_captured_whole_however_the_program_ends(workspace, api, ending, status):
    workspace.validate()
    capture = capture_of(workspace, ["computer", api, 1, ending], status=status)
    assert capture.query("info")["actions"]["dispatch"] == 1
    assert raw(capture) == printed(capture, 1)
    assert_exact(capture)


def test_verify_compares_each_buffer_and_image_that_a_dispatch_wrote(workspace, api):
    capture = capture_of(workspace, ["computer", api, 2, "never-wait"])
    found = [(each["event"], each["what"]) for each in capture.query("verify")["comparisons"]]
    assert found == [
        (dispatch["id"], f"written {what}")
        for dispatch in capture.events("dispatch")
        for what in ["buffer", "buffer", "image"]
    ]
    assert_exact(capture)


def test_a_buffer_is_laid_out_as_its_shader_says(workspace, api):
    capture = capture_of(workspace, ["computer", api, 2])
    assert values(capture, "world") == {
        "steps": -2,
        "turn": [[1, 2, 3], [4, 5, 6]],
        "moved": True,
        "particles": [
            {"place": [i, 4, -2], "age": 2, "history": [0, i / 2]} for i in range(4)
        ],
    }
    assert values(capture, "sums") == {"sums": [0, 0.5, 1, 1.5]}
    assert values(capture, "rules") == {"speed": 0.5, "winds": [[0, 0], [2, -1]]}
    text = capture.text("buffer", "--resource", "world")
    assert "particles[3]  {place = {3, 4, -2}, age = 2, history = {0, 1.5}}" in text


def test_a_buffer_is_given_at_any_event(workspace, api):
    capture = capture_of(workspace, ["computer", api, 3])
    dispatches = [event["id"] for event in capture.events("dispatch")]
    for step, event in enumerate(dispatches, 1):
        assert raw(capture, "--event", event) == printed(capture, step)
    assert values(capture, "sums", "--event", dispatches[0] - 1) == {"sums": [0, 0, 0, 0]}


@pytest.mark.parametrize("api", ["opengl", "vulkan"])
def test_a_buffer_that_no_shader_uses_is_given_as_words(workspace, api):
    answer = capture_of(workspace, ["computer", api, 1]).query("buffer", "--resource", "unused")
    assert (answer["bytes"], answer["blocks"], answer["words"]) == (8, [], [7, 0xFFFFFFFF])
    assert answer["unknown_bytes"] == 0


@pytest.mark.parametrize(
    "flags, status, code, words",
    [
        ([], 2, "usage", "--resource"),
        (["--resource", "trail"], 3, "no_such_resource", "no buffer"),
        (["--resource", "world", "--event", 1], 3, "no_such_resource", "made at event"),
    ],
)
@both_apis
def test_asking_for_no_buffer_is_an_error(workspace, api, flags, status, code, words):
    capture = capture_of(workspace, ["computer", api, 1])
    error = error_of(workspace.drawscope("buffer", capture.path, "--json", *flags), status)
    assert error["code"] == code and words in error["message"]


def test_image_reads_a_storage_image(workspace, api):
    capture = capture_of(workspace, ["computer", api, 1])
    bottom_row = capture.image("--resource", "trail")[-1]
    assert bottom_row.tolist() == [[255, 0, 255]] + [[255, 255, 255]] * 3


def test_each_wait_after_work_can_end_a_frame(workspace, api):
    workspace.validate()
    flags = ["--frame-end", "wait", "--frame", 40, "--frames", 2]
    capture = capture_of(workspace, ["computer", api, 50], *flags)
    info = capture.query("info")
    assert (info["first_frame"], info["frames"], info["actions"]["dispatch"]) == (40, 2, 2)
    assert raw(capture) == printed(capture, 41)
    assert_exact(capture)


@both_apis
def test_a_frame_that_never_came_suggests_ending_frames_at_waits(workspace, api):
    error = error_of(run_capture(workspace, ["computer", api, 5], "--json", "--frame", 2))
    assert error["code"] == "frame_never_came" and "--frame-end wait" in error["message"]


def test_a_program_can_choose_what_is_captured(workspace, api):
    capture = capture_of(workspace, ["computer_that_asks", api, 4])
    assert "step 3 is recorded: 1" in capture.run.stderr
    assert "step 4 is recorded: 0" in capture.run.stderr
    assert len(capture.events("dispatch")) == 1
    assert raw(capture) == printed(capture, 3)
    assert_exact(capture)


@both_apis
def test_requests_count_as_frames(workspace, api):
    flags = ["--frame-end", "request", "--frame", 3]
    capture = capture_of(workspace, ["computer_that_asks", api, 6], *flags)
    assert raw(capture) == printed(capture, 5)


@both_apis
def test_the_users_choice_of_frame_overrides_the_programs(workspace, api):
    capture = capture_of(workspace, ["computer_that_asks", api, 4], "--frame", 1)
    assert len(capture.events("dispatch")) == 4


@both_apis
def test_a_program_that_never_asks_is_told_apart(workspace, api):
    run = run_capture(workspace, ["computer_that_asks", api, 4, "never-ask"], "--json")
    assert "capture.h" in error_of(run)["message"]


@both_apis
def test_the_header_does_nothing_without_drawscope(workspace, api):
    asking = workspace.run(locate(["computer_that_asks", api, 3])).require_status(0)
    assert asking.stdout == workspace.run(locate(["computer", api, 3])).stdout
    assert "step 3 is recorded: 0" in asking.stderr


@pytest.mark.parametrize("example", ["dispatch-gl", "dispatch-vulkan"])
def test_an_examples_result_reads_back_as_it_printed_it(workspace, example):
    workspace.validate()
    run = workspace.drawscope("capture", "-o", "run.dscap", "--", EXAMPLES / example)
    capture = Capture(workspace, workspace.folder / "run.dscap", run.require_status(0))
    rows = [
        "{start:5} {steps:5} {peak:5} {rise:8.4f}".format(**journey)
        for journey in values(capture, "result")["journeys"]
    ]
    assert len(rows) == 16 and rows == run.stdout.splitlines()[1:17]
    assert_exact(capture)
