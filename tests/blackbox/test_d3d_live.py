"""`run` and `live` on a Windows program: its clocks, its frames, the HUD and the capture key."""

import contextlib
import pathlib
import time

import pytest

from living import MILLISECOND, number_in, running, until
from screen import screenshot, xdotool
from workspace import read_colors, windows_program

SIZE = 256
MARGIN = 8
SECOND_MS = 1000
COUNTER = "QueryPerformanceCounter"


@contextlib.contextmanager
def metronome(workspace, *words, flags=(), frames=3):
    program = windows_program("d3d/attach/metronome.exe", *words)
    with running(workspace, program, *flags, frames=frames) as session:
        yield session


def clocks(session):
    return session.clocks()["clocks"]


def assert_speed(session, speed):
    """Over a sleep, which is real at any speed."""
    began = time.monotonic_ns()
    first = clocks(session)[COUNTER]
    passed = session.tell("stall 30")[0]["clocks"][COUNTER] - first
    # The two systems' clocks may differ by half a thousandth.
    most = time.monotonic_ns() - began
    assert 30 * MILLISECOND * 0.999 <= passed / speed <= most * 1.001


@pytest.fixture(scope="module")
def lasting(module_workspace):
    with metronome(module_workspace, "d3d11") as session:
        yield session


@pytest.fixture
def session(lasting):
    yield lasting
    lasting.ask("speed", speed=1)
    lasting.ask("resume")


def test_paused_it_draws_on_and_every_clock_stands_still(session):
    untouched = clocks(session)
    pid = session.process()["pid"]
    assert b"metronome.exe" in pathlib.Path(f"/proc/{pid}/cmdline").read_bytes().split(b"\0")[0]
    assert session.command("pause", pid=pid)["processes"][0]["state"] == "paused"
    # The program may have read a moment past the pause, and a first step takes that in.
    session.ask("step", ms=SECOND_MS)
    still = clocks(session)
    assert all(still[name] >= value for name, value in untouched.items())
    session.go_on(5)
    assert clocks(session) == still

    assert session.command("step", SECOND_MS)["advanced_ms"] == 0
    stepped = clocks(session)
    assert stepped == {name: value + SECOND_MS * MILLISECOND for name, value in still.items()}

    session.go_on(5)
    began = time.monotonic_ns()
    session.ask("resume")
    passed = clocks(session)[COUNTER] - stepped[COUNTER]
    assert 0 <= passed <= (time.monotonic_ns() - began) * 1.001


def test_slow_motion_and_fast_forward(session):
    for speed in [0.25, 8]:
        session.ask("speed", speed=speed)
        assert_speed(session, speed)


def test_replay_mode_holds_the_program_after_the_captured_frame(session):
    frame = session.ask("pause", mode="replay")["capture"]["frame"]
    until(lambda: session.process()["held"])
    assert session.process()["frame"] == frame
    assert session.ask("step")["capture"]["frame"] == frame + 1
    _, capture = session.capture()
    assert number_in(capture.image("--stored")) == frame + 1


def test_status_frames_and_preview_tell_what_the_program_does(session):
    process = session.process()
    assert (process["name"], process["api"], process["log"]) == ("metronome.exe", "d3d11", [])
    assert process["driver"].endswith(", beneath Wine")
    assert (process["width"], process["height"]) == (SIZE, SIZE)
    preview = session.command("preview", "-o", "preview.png")
    assert number_in(read_colors(session.workspace.folder / "preview.png")) == preview["frame"]
    one_clear = {"draw": 0, "clear": 1, "dispatch": 0, "copy": 0, "present": 1}
    frames = session.ask("frames")["frames"]
    assert all(each["actions"] == one_clear for each in frames)
    assert [each["time"] for each in frames] == sorted(each["time"] for each in frames)


def test_counters_are_chosen_while_it_runs(session):
    assert session.ask("counters", counters="gputime")["processes"][0]["counters"] == ["GPUTime"]
    until(lambda: session.ask("frames", limit=1)["frames"][0]["counters"][0] is not None)
    session.ask("counters", counters="")


def test_the_key_captures_a_frame_and_reaches_the_program_too(session):
    def press():
        xdotool(session.workspace.environment["DISPLAY"], "mousemove", 100, 100, "key", "F12")
        return "key" in [capture["cause"] for capture in session.ask("status")["captures"]]

    until(press)
    assert session.clocks()["keys"]


@pytest.mark.parametrize("painter", ["kept_samples", "kept_pair"])
def test_the_hud_is_in_the_window_and_never_in_the_buffers(workspace, painter):
    def has_hud():
        shown = screenshot(workspace.environment["DISPLAY"], SIZE).astype(int)
        # What the program drew has next to no red, and no blue.
        rows, columns = shown[:, :, 2].nonzero()
        return len(rows) and (rows.min(), columns.min()) == (MARGIN, MARGIN)

    with metronome(workspace, painter, flags=["--hud"]) as session:
        until(has_hud)
        _, capture = session.capture()
        assert number_in(capture.image("--stored")) in (1, 2)
        session.ask("hud", hud="off")
        until(lambda: not has_hud())


def test_one_that_waits_for_its_clock_is_stepped_and_runs_on_when_the_tool_is_killed(workspace):
    with metronome(workspace, "d3d10", 30) as session:
        session.ask("pause")
        answer = session.ask("capture")
        assert answer["capture"]["api"] == "d3d10" and answer["advanced_ms"] > 0
        session.ask("pause", mode="replay")
        until(lambda: session.process()["held"])
        frame = session.process()["frame"]
        session.tool.kill()
        until(lambda: session.clocks()["frame"] > frame + 2)
        assert_speed(session, 1)


def test_a_windows_program_that_uses_opengl_is_paused_too(workspace):
    with metronome(workspace, "opengl") as session:
        assert session.ask("pause")["processes"][0]["api"] == "opengl"
        still = clocks(session)
        session.go_on(5)
        assert clocks(session) == still
