"""`run` and `live`: what they show of a program, its captures, its end, and their refusals."""

import csv
import io
import json
import os
import pathlib
import shlex
import signal
import socket
import subprocess
import sys

import pytest

from checks import assert_exact, error_of
from living import metronome, number_in, running, until
from screen import own_display, xdotool
from workspace import DRAWSCOPE, TIMEOUT, computer, is_direct3d, read_colors, scene_in

each_api = pytest.mark.parametrize("api", ["opengl", "vulkan", "d3d11"])


def shell_words(command):
    return shlex.join(map(str, command))


@each_api
def test_status_frames_and_preview_tell_what_the_program_does(workspace, api):
    with running(workspace, metronome(api), frames=10) as session:
        status = session.command("status")
        (process,) = status["processes"]
        # A Windows program is not the process that `run` started, but one that Wine has made.
        name, size = ("metronome.exe", 256) if is_direct3d(api) else ("metronome", 32)
        assert (process["pid"] == session.pid) != is_direct3d(api)
        assert name.encode() in pathlib.Path(f"/proc/{process['pid']}/cmdline").read_bytes()
        assert (process["name"], process["api"], process["log"]) == (name, api, [])
        assert process["driver"].endswith(", beneath Wine") == is_direct3d(api)
        assert "llvmpipe" in process["driver"]
        assert (process["state"], process["width"], process["height"]) == ("running", size, size)
        assert (status["ended"], status["captures"]) == (False, [])
        assert f"{name} ({process['pid']}) is running" in session.live("status").stdout

        preview = session.command("preview", "-o", "preview.png")
        assert number_in(read_colors(workspace.folder / "preview.png")) == preview["frame"]

        session.tell("stall 50")
        session.go_on(2)
        session.tool.stdin.close()
        (process,) = session.ending()["processes"]
        frames = session.ask("frames", limit=32000)["frames"]
        assert [each["frame"] for each in frames] == list(range(1, process["frame"] + 1))
        one_clear = {"draw": 0, "clear": 1, "dispatch": 0, "copy": 0, "present": 1}
        assert all(each["actions"] == one_clear for each in frames[1:])
        calm = sorted([each["ms"] for each in frames if not each["disturbed"]][-1000:])
        times = process["frame_time"]
        assert (times["p50"], times["max"]) == (calm[(len(calm) - 1) // 2], calm[-1])
        assert calm[0] >= 4 and calm[-1] >= 50
        assert session.ask("frames", since=len(frames) - 2)["frames"] == frames[-2:]

        rows = list(csv.DictReader(io.StringIO(session.live("csv").require_status(0).stdout)))
        assert [float(row["ms"]) for row in rows] == [each["ms"] for each in frames]
        assert {row["clear"] for row in rows[1:]} == {"1"}


@each_api
def test_many_captures_of_one_process_each_hold_their_own_frame(workspace, api):
    workspace.validate()
    with running(workspace, metronome(api), "--callstacks") as session:
        taken = [session.capture(f"{number}.dscap") for number in range(3)]
        session.tool.send_signal(signal.SIGINT)
        output, errors = session.tool.communicate(timeout=TIMEOUT)
        assert session.tool.returncode == 0 and b"Validation" not in output + errors
        assert not os.path.exists(f"/proc/{session.pid}")
    for answer, capture in taken:
        assert number_in(read_colors(capture.write_image("--stored"))) == answer["capture"]["frame"]
        assert capture.query("info")["frames"] == 1
    assert_exact(taken[-1][1])
    assert workspace.files_left() == ["0.dscap", "1.dscap", "2.dscap"]


@each_api
def test_the_frame_after_a_spike_is_captured(workspace, api):
    with running(workspace, metronome(api), "--spike", 300) as session:
        # What a pause holds up is no spike.
        session.ask("pause")
        paused = session.tell("stall 320")[0]["frame"]
        session.go_on(2)
        session.ask("resume")
        session.go_on(3)
        slow = session.tell("stall 320")[0]["frame"]
        captures = until(lambda: session.ask("status")["captures"])
        until(lambda: slow + 1 in [each["frame"] for each in session.ask("status")["captures"]])
        assert {each["cause"] for each in captures} == {"spike"}
        assert paused + 1 not in [each["frame"] for each in captures]


def test_spike_captures_stop_at_their_limit(workspace):
    with running(workspace, metronome("opengl"), "--spike", 1) as session:
        until(lambda: not session.process()["spikes_left"])
        session.go_on(10)
        frames = [each["frame"] for each in until(lambda: session.ask("status")["captures"])]
        until(lambda: len(session.ask("status")["captures"]) == 8)
        # A capture's own slowness never calls for the next.
        assert all(later - frame > 2 for frame, later in zip(frames, frames[1:]))
        assert session.command("spike", "1000000")["processes"][0]["spikes_left"] == 8


@each_api
def test_counters_are_chosen_while_it_runs(workspace, api):
    with running(workspace, metronome(api)) as session:
        assert "GPUTime" in session.live("counters").require_status(0).stdout
        assert session.command("counters", "gputime")["processes"][0]["counters"] == ["GPUTime"]
        until(lambda: session.ask("frames", limit=1)["frames"][0]["counters"][0] is not None)
        assert session.live("csv", "1").stdout.splitlines()[0].endswith('"GPUTime"')
        assert error_of(session.live("counters", "Nothing", "--json"))["code"] == "no_such_counter"
        assert session.command("counters", "none")["processes"][0]["counters"] == []
        assert session.command("hud", "on")["processes"][0]["hud"]


@each_api
def test_a_program_that_never_presents_becomes_a_capture_of_its_whole_run(workspace, api):
    program = computer(api, 2, "exit")
    with running(workspace, program, frames=0) as session:
        status = session.ending()
        assert (status["exit_status"], status["processes"][0]["state"]) == (0, "ended")
        assert [each["cause"] for each in status["captures"]] == ["whole_run"]
        _, capture = session.capture()
    assert capture.events("dispatch")
    assert_exact(capture)


def test_a_failure_while_the_clock_stands_still_is_told_as_such(workspace):
    with running(workspace, metronome("opengl")) as session:
        session.ask("pause")
        os.kill(session.process()["pid"], signal.SIGKILL)
        session.ending()
        session.tool.send_signal(signal.SIGINT)
        assert b"failed while its clock stood still" in session.tool.stderr.read()


@each_api
def test_a_crash_is_told_and_frame_1_is_not_kept(workspace, api):
    program = scene_in(api, "stripes", "--frames", 5, "--crash-in-frame", 3)
    with running(workspace, program, frames=0) as session:
        status = session.ending()
        crash = (None, "0xc0000005") if is_direct3d(api) else (signal.SIGSEGV, None)
        assert (status["signal"], status["exception"], status["captures"]) == (*crash, [])
        assert status["processes"][0]["frame"] == 2
        for command in [["pause"], ["step"], ["speed", "2"], ["capture", "-o", "never.dscap"]]:
            assert "has ended" in error_of(session.live(*command, "--json"))["message"]
    assert workspace.files_left() == []


def test_a_frame_that_does_not_come_spoils_no_later_request(workspace):
    with running(workspace, metronome("opengl")) as session:
        os.kill(session.pid, signal.SIGSTOP)
        until(lambda: pathlib.Path(f"/proc/{session.pid}/stat").read_text().split()[2] == "T")
        result = session.live("capture", "-o", "never.dscap", "--timeout", "0.1", "--json")
        assert error_of(result)["code"] == "frame_never_came"
        os.kill(session.pid, signal.SIGCONT)
        answer, capture = session.capture()
        assert answer["captures"] == [answer["capture"]]
        assert number_in(read_colors(capture.write_image("--stored"))) == answer["capture"]["frame"]


def test_each_process_of_a_script_is_commanded_alone_or_with_the_rest(workspace):
    def states():
        return {each["api"]: each["state"] for each in session.ask("status")["processes"]}

    script = "exec 3<&0; {} <&3 & {}; wait".format(
        *(shell_words(metronome(api)) for api in ["opengl", "vulkan"])
    )
    with running(workspace, ["sh", "-c", script]) as session:
        until(lambda: set(states()) == {"opengl", "vulkan"})
        pids = {each["api"]: each["pid"] for each in session.ask("status")["processes"]}
        session.command("pause", pid=pids["vulkan"])
        assert states() == {"opengl": "running", "vulkan": "paused"}
        session.command("pause")
        assert set(states().values()) == {"paused"}
        session.command("resume", pid=session.tool.pid)
        assert set(states().values()) == {"running"}
        answer = session.command("capture", "-o", "gl.dscap", pid=pids["opengl"])
        assert answer["capture"]["api"] == "opengl"


def test_a_program_with_no_graphics_is_explained(workspace):
    with running(workspace, ["true"], frames=0) as session:
        assert "without making an OpenGL context" in session.ending()["message"]
        assert error_of(session.live("pause", "--json"))["code"] == "no_graphics"


def test_a_program_whose_clock_is_out_of_reach_can_still_be_captured(workspace):
    with running(workspace, ["env", "-u", "LD_PRELOAD", *metronome("vulkan")]) as session:
        assert session.try_to("pause")["error"]["code"] == "unsupported"
        assert session.ask("capture")["capture"]["complete"]


def test_bad_commands_are_refused_and_change_nothing(workspace):
    with running(workspace, metronome("opengl")) as session:
        for words in [
            ["dance"],
            ["speed"],
            *(["speed", text] for text in ["0", "101", "nan", "1e1", "", "1.2.3"]),
            ["pause", "--mode", "nap"],
            ["pause", "now"],
            ["resume", "--mode", "clock"],
            ["capture"],
            ["hud", "maybe"],
            ["counters", ",".join(f"c{number}" for number in range(17))],
            ["counters", "x" * 5000],
        ]:
            session.live(*words).require_status(2)
        session.live("status", pid="me").require_status(2)
        assert error_of(session.live("capture", "-o", "no/folder", "--json"))["code"] == "io"
        stranger = session.live("pause", "--json", pid=os.getpid())
        assert error_of(stranger)["code"] == "program_missing"
        assert session.try_to("pause", pid=os.getpid())["error"]["code"] == "program_missing"
        assert session.try_to("capture", output="stolen.dscap")["error"]["code"] == "usage"
        status = session.ask("status")
        assert (status["processes"][0]["state"], status["processes"][0]["speed"]) == ("running", 1)
        assert status["captures"] == workspace.files_left() == []


@pytest.mark.parametrize(
    "words, status",
    [([], 2), (["--capture-key", "Any", "true"], 2), (["--api", "3dfx", "true"], 2), (["./no"], 3)],
)
def test_run_refuses_before_it_serves(workspace, words, status):
    result = workspace.run([DRAWSCOPE, "run", "--no-browser", *words]).require_status(status)
    assert "http://" not in result.stderr


def test_a_program_that_has_grabbed_the_x_server_goes_on_and_gets_its_key_later(workspace):
    def press():
        xdotool(display, "mousemove", 10, 10, "key", "F12")
        return session.ask("status")["captures"]

    with own_display() as display:
        with running(workspace, metronome("grabbing"), environment={"DISPLAY": display}) as session:
            session.tell("ungrab 0")
            assert until(press)[0]["cause"] == "key"


def control_socket_of(session):
    with open("/proc/net/unix") as sockets:
        names = [line.split()[-1][1:] for line in sockets]
    return next(name for name in names if name.startswith(f"drawscope-control-{session.tool.pid}-"))


def test_other_sessions_do_not_keep_an_ended_program_from_its_own(workspace):
    def other_session(name):
        listener = socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET)
        listener.settimeout(TIMEOUT)
        listener.bind(f"\0drawscope-control-{os.getpid()}-{name}")
        listener.listen()
        return listener

    with running(workspace, scene_in("opengl", "stripes", "--frames", 2), frames=0) as session:
        session.ending()
        command = [DRAWSCOPE, "live", session.pid, "capture", "-o", "never.dscap", "--json"]
        session.tool.send_signal(signal.SIGSTOP)
        with other_session("silent"), other_session("ending") as ending:
            with workspace.start(command) as client:
                # Other tests' clients may call too.
                peer = None
                while peer != client.pid:
                    with ending.accept()[0] as caller:
                        facts = caller.getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED, 4)
                        peer = int.from_bytes(facts, sys.byteorder)
                session.tool.send_signal(signal.SIGCONT)
                assert "has ended" in json.load(client.stdout)["error"]["message"]


PAUSE_AS_USER = """
import os, socket, sys
os.setuid(int(sys.argv[1]))
client = socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET)
client.connect("\\0" + sys.argv[2])
try:
    client.send(b'{"command": "pause", "words": {}}')
    print(len(client.recv(1)))
except ConnectionError:
    print(0)
"""


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can act as another user")
def test_the_control_socket_obeys_no_other_user(workspace):
    with running(workspace, metronome("opengl")) as session:
        for user, answers, state in [(65534, 0, "running"), (0, 1, "paused")]:
            command = [sys.executable, "-c", PAUSE_AS_USER, str(user), control_socket_of(session)]
            assert int(subprocess.check_output(command, timeout=TIMEOUT)) == answers
            assert session.process()["state"] == state


def test_silent_and_oversized_clients_of_the_control_socket_block_nobody(workspace):
    def connect():
        client = socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET)
        client.settimeout(TIMEOUT)
        client.connect("\0" + name)
        return client

    with running(workspace, metronome("opengl")) as session:
        name = control_socket_of(session)
        silent = [connect() for _ in range(100)]
        for packet in [b" " * 100_000, b"{", b"[]", b'{"command": "speed", "words": {"speed": 2}}']:
            with connect() as client:
                client.send(packet)
                (answer,) = socket.recv_fds(client, 1, 2)[1]
                assert json.loads(os.pread(answer, 4096, 0))["error"]["code"] == "usage"
                os.close(answer)
        assert session.command("pause")["processes"][0]["state"] == "paused"
        for client in silent:
            client.close()
