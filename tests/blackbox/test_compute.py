"""Programs that only compute: whole runs, frames that end at a wait or on request, and `buffer`."""

import functools
import struct

import pytest

from checks import assert_exact, error_of
from workspace import DRAWSCOPE, EXAMPLES, NO_DISPLAY, Capture, computer, is_direct3d

ASKING = "computer_that_asks"


@pytest.fixture(params=["opengl", "gles", "vulkan", "d3d11"])
def api(request):
    return request.param


each_back_end = pytest.mark.parametrize("api", ["opengl", "vulkan", "d3d11"])


def run_capture(workspace, program, *flags, name="run.dscap"):
    command = [DRAWSCOPE, "capture", "--keep-running", *flags, "-o", name, "--", *program]
    # Wine makes no device without a display.
    return workspace.run(command, environment=None if "wine" in program else NO_DISPLAY)


def capture_of(workspace, program, *flags, status=0, name="run.dscap"):
    run = run_capture(workspace, program, *flags, name=name).require_status(status)
    return Capture(workspace, workspace.folder / name, run).open()


@pytest.fixture(scope="module")
def after(module_workspace):
    """Gives the capture of a whole run of so many steps."""
    return functools.cache(
        lambda api, steps: capture_of(module_workspace, computer(api, steps), name=f"{api}-{steps}")
    )


def printed(capture, step):
    """The bytes of the world that the program itself read after that step."""
    words = [int(word) for word in capture.run.stdout.splitlines()[step - 1].split()]
    return struct.pack(f"<{len(words)}I", *words)


def raw(capture, *flags):
    return capture.buffer("--resource", "world", *flags)


def values(capture, label, *flags):
    (block,) = capture.query("buffer", "--resource", label, *flags)["blocks"]
    return block["values"]


@pytest.mark.parametrize("ending", ["exit", "_exit", "crash"])
def test_one_dispatch_is_captured_whole_however_the_program_ends(workspace, api, ending):
    workspace.validate()
    # Wine gives the low byte of the exception's code.
    status = {"crash": 5 if is_direct3d(api) else 139}.get(ending, 0)
    capture = capture_of(workspace, computer(api, 1, ending), status=status)
    assert capture.query("info")["actions"]["dispatch"] == 1
    assert raw(capture) == printed(capture, 1)
    assert_exact(capture)


def test_verify_compares_each_buffer_and_image_that_a_dispatch_wrote(workspace, api):
    capture = capture_of(workspace, computer(api, 2, "never-wait"))
    found = [(each["event"], each["what"]) for each in capture.query("verify")["comparisons"]]
    assert found == [
        (dispatch["id"], f"written {what}")
        for dispatch in capture.events("dispatch")
        for what in ["buffer", "buffer", "image"]
    ]
    assert_exact(capture)


def test_a_buffer_is_laid_out_as_its_shader_says(after, api):
    capture = after(api, 2)
    world = {
        "steps": -2,
        "turn": [[1, 2, 3], [4, 5, 6]],
        "moved": True,
        "particles": [
            {"place": [i, 4, -2], "age": 2, "history": [0, i / 2]} for i in range(4)
        ],
    }
    # A structured buffer is an array, here of one.
    assert values(capture, "world") == ({"world": [world]} if is_direct3d(api) else world)
    assert values(capture, "sums") == {"sums": [0, 0.5, 1, 1.5]}
    assert values(capture, "rules") == {"speed": 0.5, "winds": [[0, 0], [2, -1]]}
    text = capture.text("buffer", "--resource", "world")
    assert is_direct3d(api) or "particles[3]  {place = {3," in text
    assert "{place = {3, 4, -2}, age = 2, history = {0, 1.5}}" in text


def test_a_buffer_is_given_at_any_event(after, api):
    capture = after(api, 3)
    dispatches = [event["id"] for event in capture.events("dispatch")]
    for step, event in enumerate(dispatches, 1):
        assert raw(capture, "--event", event) == printed(capture, step)
    assert values(capture, "sums", "--event", dispatches[0] - 1) == {"sums": [0, 0, 0, 0]}


@each_back_end
def test_a_buffer_that_no_shader_uses_is_given_as_words(after, api):
    answer = after(api, 2).query("buffer", "--resource", "unused")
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
@each_back_end
def test_asking_for_no_buffer_is_an_error(after, api, flags, status, code, words):
    error = after(api, 2).query("buffer", *flags, status=status)["error"]
    assert error["code"] == code and words in error["message"]


def test_image_reads_a_storage_image(after, api):
    capture = after(api, 2)
    bottom_row = capture.image("--resource", "trail")[-1]
    assert bottom_row.tolist() == [[255, 0, 255]] + [[255, 255, 255]] * 3
    texel = capture.query("texels", "--resource", "trail", "--pixel", "3,3")
    assert texel["value"] == [2, 3, 2.5, 1]


def test_direct3d_has_strides_views_and_read_backs(after):
    capture = after("d3d11", 2)
    structures = [list(each) for each in struct.iter_unpack("<2I", printed(capture, 2))]
    assert values(capture, "copy") == {"words": structures}
    error = capture.query("buffer", "--resource", "world view", status=3)["error"]
    assert error["code"] == "no_such_resource" and "a view of buffer" in error["message"]
    assert [each["what"] for each in capture.query("verify")["comparisons"]].count("read-back") == 2


def test_the_end_of_a_direct3d_event_query_is_a_wait(workspace, after):
    flags = ["--frame-end", "wait", "--frame", 3]
    capture = capture_of(workspace, computer("d3d11", 5, "events"), *flags)
    assert len(capture.events("dispatch")) == 1
    assert raw(capture) == printed(after("d3d11", 3), 3)


def test_each_wait_after_work_can_end_a_frame(workspace, api):
    workspace.validate()
    flags = ["--frame-end", "wait", "--frame", 40, "--frames", 2]
    capture = capture_of(workspace, computer(api, 50), *flags)
    info = capture.query("info")
    assert (info["first_frame"], info["frames"], info["actions"]["dispatch"]) == (40, 2, 2)
    assert raw(capture) == printed(capture, 41)
    assert_exact(capture)


@each_back_end
def test_a_frame_that_never_came_suggests_ending_frames_at_waits(workspace, api):
    error = error_of(run_capture(workspace, computer(api, 5), "--json", "--frame", 2))
    assert error["code"] == "frame_never_came" and "--frame-end wait" in error["message"]


def test_a_program_can_choose_what_is_captured(workspace, api):
    capture = capture_of(workspace, computer(api, 4, name=ASKING))
    assert "step 3 is recorded: 1" in capture.run.stderr
    assert "step 4 is recorded: 0" in capture.run.stderr
    assert len(capture.events("dispatch")) == 1
    assert raw(capture) == printed(capture, 3)
    assert_exact(capture)


@each_back_end
def test_requests_count_as_frames(workspace, api):
    flags = ["--frame-end", "request", "--frame", 3]
    capture = capture_of(workspace, computer(api, 6, name=ASKING), *flags)
    assert raw(capture) == printed(capture, 5)


@each_back_end
def test_the_users_choice_of_frame_overrides_the_programs(workspace, api):
    capture = capture_of(workspace, computer(api, 4, name=ASKING), "--frame", 1)
    assert len(capture.events("dispatch")) == 4


@each_back_end
def test_a_program_that_never_asks_is_told_apart(workspace, api):
    run = run_capture(workspace, computer(api, 4, "never-ask", name=ASKING), "--json")
    assert "capture.h" in error_of(run)["message"]


@each_back_end
def test_the_header_does_nothing_without_drawscope(workspace, api):
    asking = workspace.run(computer(api, 3, name=ASKING)).require_status(0)
    assert asking.stdout == workspace.run(computer(api, 3)).stdout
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
