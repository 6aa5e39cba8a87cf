"""The clock of a program under `run`. Real times are bounded only by the program's own readings."""

import pytest

from living import HOUR_MS, MILLISECOND, metronome, number_in, running, until
from workspace import is_direct3d, read_colors

each_api = pytest.mark.parametrize("api", ["opengl", "vulkan", "d3d11"])
# What each reading is rounded down to, where that is more than a nanosecond.
GRAINS = {"time": 1_000_000_000, "gettimeofday": 1000}


def seen(clocks):
    return clocks["seen"]["MONOTONIC"]


def assert_went_on(first, second, nanoseconds):
    for name, value in first["seen"].items():
        assert abs(second["seen"][name] - value - nanoseconds) < GRAINS.get(name, 1), name


def assert_speed(first, second, speed):
    least, most = second["before"] - first["after"], second["after"] - first["before"]
    assert least * speed - 1000 <= seen(second) - seen(first) <= most * speed + 1000


def settle(session, api):
    """A Windows program may have read a moment past the pause, and a first step takes that in."""
    if is_direct3d(api):
        session.ask("step", ms=1000)


@each_api
def test_paused_it_draws_on_and_every_clock_stands_still(workspace, api):
    with running(workspace, metronome(api)) as session:
        untouched = session.clocks()
        assert untouched["before"] <= seen(untouched) <= untouched["after"]
        process = session.command("pause")["processes"][0]
        assert (process["state"], process["mode"]) == ("paused", "clock")
        settle(session, api)
        first, *later = session.tell("watch 10", 10)
        assert [each["frame"] - first["frame"] for each in later] == list(range(1, 10))
        assert all(each["seen"] == first["seen"] for each in later)
        assert all(first["seen"][name] >= value for name, value in untouched["seen"].items())
        if not is_direct3d(api):
            assert later[-1]["cpu"] > first["cpu"]
            assert all(each["before"] <= each["layer"] <= each["after"] for each in later)

        answer, _ = session.capture()
        assert answer["advanced_ms"] == 0
        assert session.clocks()["seen"] == first["seen"]

        assert session.command("step", "20")["advanced_ms"] == 0
        stepped = session.clocks()
        assert_went_on(first, stepped, 20 * MILLISECOND)

        session.go_on(10)
        still = session.clocks()
        session.command("resume")
        resumed = session.clocks()
        assert 0 < seen(resumed) - seen(stepped) <= resumed["after"] - still["before"]
        assert_speed(resumed, session.tell("stall 20")[0], 1)


@pytest.mark.parametrize("encoding", ["ascii", "utf-16-le"])
def test_a_program_that_asserts_on_a_frame_of_no_time_gets_a_microsecond(workspace, encoding):
    (original, *arguments), program = metronome("opengl"), workspace.folder / "with imgui"
    # It lies across the first mebibyte's end.
    text = "Need a positive DeltaTime!".encode(encoding)
    program.write_bytes(original.read_bytes().ljust(2**20 - 10, b"\0") + text)
    program.chmod(0o755)
    libraries = {"LD_LIBRARY_PATH": str(original.parent)}
    with running(workspace, [program, *arguments], environment=libraries) as session:
        assert "Dear ImGui" in session.command("pause")["processes"][0]["log"][-1]
        first, *later = session.tell("watch 10", 10)
        for frames, each in enumerate(later, 1):
            assert_went_on(first, each, frames * 1000)
        session.ask("resume")
        assert_speed(session.clocks(), session.tell("stall 20")[0], 1)


@pytest.mark.parametrize("api", ["opengl", "d3d10"])
def test_slow_motion_and_fast_forward_outlast_a_pause(workspace, api):
    with running(workspace, metronome(api)) as session:
        for speed in [0.25, 8]:
            assert session.command("speed", speed)["processes"][0]["speed"] == speed
            assert_speed(session.clocks(), session.tell("stall 30")[0], speed)
        session.ask("pause")
        session.ask("speed", speed=2)
        assert_speed(session.clocks(), session.tell("stall 10")[0], 0)
        session.ask("resume")
        assert_speed(session.clocks(), session.tell("stall 30")[0], 2)


def test_waits_last_as_long_as_they_were_meant_to(workspace):
    def assert_waits(speed=1):
        (waits,) = session.tell("waits 30")
        for name, elapsed in waits.items():
            expected = 30 * MILLISECOND / (1 if name.startswith("length") else speed)
            # The wall clock may be slewed.
            assert elapsed >= expected * 0.99, name

    with running(workspace, metronome("opengl")) as session:
        assert_waits()
        # A deadline that was left as it is would now have passed.
        session.ask("pause")
        session.tell("stall 60")
        assert_waits()
        session.ask("resume")
        assert_waits()
        session.ask("speed", speed=0.25)
        assert_waits(0.25)
        # And now it would be an hour away.
        session.ask("speed", speed=1)
        session.ask("step", ms=HOUR_MS)
        assert_waits()
        session.ask("resume")
        assert_waits()


def test_time_never_goes_back_for_a_thread_or_a_signal_handler(workspace):
    with running(workspace, metronome("opengl")) as session:
        (start,) = session.tell("guard 0")
        for _ in range(25):
            session.ask("speed", speed=100)
            session.ask("pause")
            session.ask("speed", speed=0.01)
            session.ask("resume")
        assert seen(session.clocks()) > seen(start)


@pytest.mark.parametrize("api", ["opengl", "vulkan"])
def test_a_forked_child_goes_on_from_its_parent_s_time(workspace, api):
    with running(workspace, metronome(api)) as session:
        session.ask("step", ms=HOUR_MS)
        parent = session.clocks()
        first, second = session.tell("fork 20", 2)
        assert 0 <= seen(first) - seen(parent) <= first["after"] - parent["before"]
        assert_speed(first, second, 1)
        assert session.clocks()["seen"] == parent["seen"]


@each_api
@pytest.mark.parametrize("mode", ["clock", "replay"])
def test_it_resumes_with_no_jump_when_drawscope_is_killed(workspace, api, mode):
    # This one presents nothing while its clock stands still.
    with running(workspace, metronome(api, 1), "--hud") as session:
        session.ask("pause")
        session.tell("stall 100")
        paused = session.clocks()
        advanced = session.ask("pause", mode=mode).get("advanced_ms", 0) * MILLISECOND
        session.tool.kill()
        session.tool.wait()
        first, second = session.tell("watch 2", 2)
        assert 0 < seen(first) - seen(paused) <= first["after"] - paused["before"] + advanced
        assert_speed(first, second, 1)


@each_api
def test_a_program_that_waits_for_its_clock_is_given_the_least_time(workspace, api):
    with running(workspace, metronome(api, 3)) as session:
        session.ask("pause")
        settle(session, api)
        session.ask("step")
        before = session.clocks()
        answer = session.command("step")
        assert (answer["advanced_ms"], session.process()["frame"]) == (0, before["frame"])

        before = session.clocks()
        result = session.live("capture", "-o", "frame.dscap", "--json").require_status(0)
        # One frame ends, and the next is captured.
        assert result.json()["advanced_ms"] == 6
        assert "advanced by 6 ms" in result.stderr
        assert result.json()["capture"]["frame"] == before["frame"] + 1
        assert_went_on(before, session.clocks(), 6 * MILLISECOND)


def test_replay_mode_stops_the_clock_only_once_the_program_is_held(workspace):
    """So one that draws only while its time passes needs no nudge."""
    with running(workspace, metronome("opengl", 3)) as session:
        assert session.ask("pause", mode="replay")["advanced_ms"] == 0
        until(lambda: session.process()["held"])
        # The first step has the time that the held frame took. After that, none has passed.
        session.ask("step", ms=0)
        assert session.ask("step", ms=0)["advanced_ms"] > 0


@each_api
def test_replay_mode_holds_the_program_after_the_captured_frame(workspace, api):
    with running(workspace, metronome(api)) as session:
        frame = session.command("pause", "--mode", "replay")["capture"]["frame"]
        until(lambda: session.process()["held"])
        assert session.process()["frame"] == frame
        assert session.ask("pause", mode="replay")["capture"]["frame"] == frame

        assert session.command("step")["capture"]["frame"] == frame + 1
        answer, capture = session.capture()
        assert answer["capture"]["cause"] == "pause"
        assert number_in(capture.image()) == frame + 1
        assert [each["frame"] for each in answer["captures"]] == [frame, frame + 1]
        assert session.process()["frame"] == frame + 1

        session.ask("pause", mode="clock")
        session.go_on(2)
        session.ask("resume")
        assert session.capture()[0]["capture"]["frame"] > frame + 3


def test_a_process_with_two_apis_has_one_entry_and_one_clock(workspace):
    with running(workspace, metronome("both")) as session:
        assert session.process()["api"] == "opengl"
        session.ask("pause")
        first, second = session.tell("watch 2", 2)
        assert first["seen"] == second["seen"]
        assert session.ask("pause", mode="replay")["capture"]["api"] == "opengl"
        session.ask("resume")
        session.tool.stdin.close()
        assert [each["cause"] for each in session.ending()["captures"]] == ["pause"]


@pytest.mark.parametrize("api", ["opengl", "vulkan"])
def test_zink_is_one_process_in_the_api_that_was_asked_for(workspace, api):
    zink = {"MESA_LOADER_DRIVER_OVERRIDE": "zink", "GALLIUM_DRIVER": None}
    flags = ["--api", "vulkan"] if api == "vulkan" else []
    with running(workspace, metronome("opengl"), *flags, environment=zink) as session:
        assert session.ask("pause", mode="replay")["capture"]["api"] == api
        assert session.process()["api"] == api
        session.ask("pause")
        first, second = session.tell("watch 2", 2)
        assert first["seen"] == second["seen"]


def test_glxgears_stands_still_while_it_presents(workspace):
    def look():
        answer, capture = session.capture()
        return answer["capture"]["frame"], read_colors(capture.write_image("--stored"))

    with running(workspace, ["glxgears", "-geometry", "64x64"]) as session:
        session.ask("pause")
        (first, still), (second, again) = look(), look()
        assert second > first and (still == again).all()
        session.ask("step", ms=100)
        assert (look()[1] != still).any()
