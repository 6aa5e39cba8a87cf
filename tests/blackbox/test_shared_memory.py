"""Mapped memory that a shader and another thread write to at once, each in its own part."""

import struct

import pytest

from checks import assert_exact
from test_compute import capture_of, printed
from test_vulkan_devices import odd_device
from workspace import computer

RESULT_BYTES = 4096
STEPS = 4
# Vulkan's set-up has a wait of its own.
MID_RUN = ["--frame-end", "wait", "--frame", 3, "--frames", 2]


@pytest.fixture(params=["opengl", "gles", "vulkan"])
def api(request):
    return request.param


def sharer(api, *arguments):
    return computer(api, *arguments, name="sharer")


def shared(capture, *flags):
    return capture.buffer("--resource", "shared", *flags)


def logged_bytes(capture):
    return 4 * sum(word != "0" for word in capture.run.stdout.splitlines()[-1].split()[1024:])


def faulty_replay(capture, api, fault):
    """The environment of a replay whose first dispatch writes "nothing", or "wrong" values."""
    if api == "vulkan":
        return odd_device(fault="drop", action=1) if fault == "nothing" else odd_device(skew=1)
    folder = capture.workspace.new_folder()
    uncached = {"MESA_SHADER_CACHE_DISABLE": "true"}
    capture.query("verify", environment={"MESA_SHADER_DUMP_PATH": str(folder), **uncached})
    [source] = folder.glob("CS_*")
    edit = "if (job >= 0) return;" if fault == "nothing" else "number++;"
    source.write_text(source.read_text().replace("if (job == 2)", f"{edit} if (job == 2)"))
    return {"MESA_SHADER_READ_PATH": str(folder), **uncached}


@pytest.mark.parametrize("job", ["add", "store", "elsewhere"])
def test_both_writers_bytes_are_replayed(workspace, api, job):
    capture = capture_of(workspace, sharer(api, STEPS, job))
    assert shared(capture) == printed(capture, STEPS)
    assert_exact(capture)
    assert 0 < capture.query("verify")["unproved_bytes"] <= logged_bytes(capture)


def test_a_shader_that_changes_nothing_is_not_taken_for_one_that_never_ran(workspace, api):
    workspace.validate()
    capture = capture_of(workspace, sharer(api, STEPS, "store"), *MID_RUN)
    assert shared(capture) == printed(capture, 3 if api == "vulkan" else 4)
    assert_exact(capture)


def test_a_thread_that_sleeps_leaves_nothing_unproved(workspace, api):
    capture = capture_of(workspace, sharer(api, STEPS, "asleep"), *MID_RUN)
    assert_exact(capture)
    assert not capture.query("verify")["unproved_bytes"]
    verdict = capture.query("verify", status=1, environment=faulty_replay(capture, api, "nothing"))
    assert not any("another thread" in reason for reason in verdict["reasons"])


@pytest.mark.parametrize("fault", ["nothing", "wrong"])
@pytest.mark.parametrize("job", ["add", "elsewhere"])
@pytest.mark.parametrize("api", ["opengl", "vulkan"])
def test_verify_still_catches_a_faulty_dispatch(workspace, api, job, fault):
    capture = capture_of(workspace, sharer(api, 1, job))
    verdict = capture.query("verify", status=1, environment=faulty_replay(capture, api, fault))
    assert verdict["grade"] == "diverged"


@pytest.mark.parametrize("api", ["opengl", "vulkan"])
def test_a_shader_that_computes_otherwise_keeps_its_results_beside_the_threads(workspace, api):
    capture = capture_of(workspace, sharer(api, STEPS, "add"))
    answer = capture.query(
        "buffer", "--resource", "shared", environment=faulty_replay(capture, api, "wrong")
    )
    words = answer["blocks"][0]["values"]["words"]
    theirs = struct.unpack(f"<{len(words)}I", printed(capture, STEPS))
    # GL's fault adds 1 to each result. Vulkan's adds it to the seed, which each turn multiplies.
    shift = STEPS * (pow(1664525, 30000, 1 << 32) if api == "vulkan" else 1)
    assert words[:1024] == [(word + shift) % (1 << 32) for word in theirs[:1024]]
    assert words[1024:] == list(theirs[1024:])


def test_the_other_threads_bytes_are_there_as_soon_as_the_batch_has_run(workspace):
    capture = capture_of(workspace, sharer("vulkan", 1, "add"))
    before = shared(capture, "--event", capture.events("dispatch")[0]["id"] - 1)
    after = shared(capture, "--event", capture.calls("vkQueueSubmit")[-1]["id"])
    assert before[:RESULT_BYTES] == bytes(RESULT_BYTES)
    assert after[:RESULT_BYTES] == printed(capture, 1)[:RESULT_BYTES]
    assert after[RESULT_BYTES:].count(0) < before[RESULT_BYTES:].count(0)


@pytest.mark.parametrize(
    "api, mode", [("opengl", "contexts"), ("vulkan", "image"), ("vulkan", "event")]
)
def test_other_ways_to_share_mapped_memory(workspace, api, mode):
    capture = capture_of(workspace, sharer(api, STEPS, mode))
    assert shared(capture) == printed(capture, 1)
    assert_exact(capture)


def test_a_write_that_no_command_sees_is_there_when_the_frame_ends(workspace, api):
    capture = capture_of(workspace, sharer(api, STEPS, "asleep"), *MID_RUN)
    step = 3 if api == "vulkan" else 4
    assert capture.query("buffer", "--resource", "notes")["words"] == [step, 0]


def test_a_write_just_before_a_buffer_is_deleted_is_there(workspace, api):
    capture = capture_of(workspace, sharer(api, STEPS, "asleep"), "--all-buffers")
    assert capture.query("buffer", "--resource", "notes")["words"] == [STEPS, 99]
