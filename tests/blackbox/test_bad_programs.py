"""Captures that cannot be made. Each says why, and leaves the disk as it was."""

import re
import signal
import struct

import pytest

from checks import MID_RUN, error_of
from workspace import DRAWSCOPE, TIMEOUT, Result, read_line, scene, scene_in

PRECIOUS = b"an earlier capture"


@pytest.fixture(params=["opengl", "vulkan", "d3d11"])
def subject(request):
    return scene_in(request.param, "accumulating_compute")


@pytest.fixture(params=["no file yet", "over a file"])
def fail_to_capture(request, workspace):
    """Returns the error, having checked that the output is as it was before."""
    output = workspace.folder / "out.dsc"

    def attempt(program, *flags):
        if request.param == "over a file":
            output.write_bytes(PRECIOUS)
        before = workspace.files_left()
        command = [DRAWSCOPE, "capture", "--json", *flags, "-o", output.name, "--", *program]
        error = error_of(workspace.run(command))
        assert workspace.files_left() == before
        assert not before or output.read_bytes() == PRECIOUS
        return error

    return attempt


@pytest.mark.parametrize("name", ["no-such-program", "./no/such-program"])
def test_a_missing_program(fail_to_capture, name):
    error = fail_to_capture([name])
    assert error["code"] == "program_missing"
    assert name in error["message"]


def test_a_32_bit_program(workspace, fail_to_capture):
    executable, intel_386, header_size = 2, 3, 52
    identity = b"\x7fELF\x01\x01\x01".ljust(16, b"\0")
    fields = struct.pack("<HHI16xH10x", executable, intel_386, 1, header_size)
    path = workspace.new_folder() / "old-game"
    path.write_bytes(identity + fields)
    path.chmod(0o755)
    error = fail_to_capture([path])
    assert error["code"] == "program_unsupported"
    assert re.search("(32|64)-bit", error["message"])


@pytest.mark.parametrize("program", [["true"], scene("--list")], ids=["plain", "linked to GL"])
def test_a_program_that_never_touches_graphics(fail_to_capture, program):
    error = fail_to_capture(program)
    assert error["code"] == "no_graphics"
    assert re.search("graphics|GL", error["message"])


@pytest.mark.parametrize("crash_in", [2, MID_RUN], ids=["before the frame", "in the frame"])
def test_a_program_that_crashes(fail_to_capture, subject, crash_in):
    error = fail_to_capture([*subject, "--crash-in-frame", crash_in], "--frame", MID_RUN)
    assert error["code"] == "program_crashed"
    assert re.search("SEGV|segmentation|signal 11|0xc0000005", error["message"], re.IGNORECASE)


@pytest.mark.parametrize(
    "flags",
    [["--frame", 50], ["--frame", 14], ["--frame", 50, "--keep-running"], ["--after", 1000]],
    ids=str,
)
def test_a_program_that_exits_before_the_frame(fail_to_capture, subject, flags):
    error = fail_to_capture([*subject, "--frames", 13], *flags)
    assert error["code"] == "frame_never_came"
    assert re.search(r"\b13\b", error["message"])


@pytest.mark.parametrize("used, asked", [("opengl", "vulkan"), ("vulkan", "opengl")])
def test_a_program_that_uses_another_api_than_was_asked_for(fail_to_capture, used, asked):
    error = fail_to_capture(scene_in(used, "accumulating_compute"), "--api", asked)
    assert error["code"] == "no_graphics"
    assert f"uses the API {used}" in error["message"]


def test_an_output_folder_that_does_not_exist(workspace):
    command = [DRAWSCOPE, "capture", "--json", "-o", "nowhere/out.dsc", "--", *scene("triangle")]
    error = error_of(workspace.run(command))
    assert error["code"] == "io"
    assert "nowhere" in error["message"]
    assert workspace.files_left() == []


def test_an_error_for_people_goes_to_standard_error(workspace):
    result = workspace.drawscope("capture", "-o", "out.dsc", "--", "no-such-program")
    assert result.require_status(3).stdout == ""
    assert "no-such-program" in result.stderr


@pytest.mark.parametrize("frame", [1, MID_RUN])
def test_an_interrupted_capture(workspace, subject, frame):
    program = [*subject, "--wait-in-frame", frame]
    command = [DRAWSCOPE, "capture", "--json", "--frame", frame, "-o", "out.dsc", "--", *program]
    with workspace.start(command) as tool:
        while read_line(tool.stdout.fileno()) != "waiting\n":
            pass
        tool.send_signal(signal.SIGINT)
        tool.wait(TIMEOUT)
        stdout, stderr = tool.communicate(timeout=TIMEOUT)
    result = Result(tool.returncode, stdout.decode(), stderr.decode())
    assert error_of(result)["code"] == "interrupted"
    assert workspace.files_left() == []
