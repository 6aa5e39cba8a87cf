"""Getting into a Windows program under Wine, however it is started, and refusing those that cannot
be captured."""

import shutil
import struct
import subprocess

import pytest

from checks import error_of
from living import running, until
from wine import SYSTEM, Wine
from workspace import DRAWSCOPE, PROGRAMS, TIMEOUT, Capture, Result
from workspace import read_line, scene_in, windows_program

AWKWARD = "Mes jeux préférés"
GAME = ["engine.dll", "launcher.exe", "metronome.exe"]
UTF_8 = {"LC_ALL": "C.UTF-8"}


def metronome(*words):
    return windows_program("d3d/attach/metronome.exe", *words)


def install_game(workspace):
    folder = workspace.folder / AWKWARD
    folder.mkdir()
    for name in GAME:
        shutil.copy(PROGRAMS / "d3d/attach" / name, folder)
    return folder


def try_capture(workspace, program, *flags, tool=DRAWSCOPE, **options):
    """The program's input stays open, so it is the tool that must end it. The program holds the
    output too, so this returns only once it has ended."""
    command = [tool, "capture", "--json", *flags, "-o", "frame.dscap", "--", *program]
    with workspace.start(command, **options) as process:
        with process.stdin:
            process.stdin = None
            stdout, stderr = process.communicate(timeout=TIMEOUT)
    return Result(process.returncode, stdout.decode(), stderr.decode())


def capture(workspace, program, *flags, **options):
    run = try_capture(workspace, program, *flags, **options).require_status(0)
    return Capture(workspace, workspace.folder / "frame.dscap", run)


def names_in(made):
    return [call["name"] for call in made.calls()]


@pytest.mark.parametrize("name", [f"{AWKWARD}/launcher.exe", "launcher"])
def test_the_command_line_the_streams_and_the_status_are_the_program_s_own(workspace, name):
    shutil.copy(install_game(workspace) / "launcher.exe", workspace.folder)
    program = ["wine", name, "echo", "déjà vu", "", 'a"b\\']
    alone = workspace.run(program, "heard", environment=UTF_8)
    assert "déjà vu" in alone.stdout and (alone.stderr, alone.status) == ("heard", 7)

    tool = [DRAWSCOPE, "capture", "-o", "frame.dscap", "--", "sh", "-c", '"$@"; echo "$?"', "sh"]
    run = workspace.run([*tool, *program], "heard", environment=UTF_8).require_status(3)
    assert run.stdout == f"{alone.stdout}7\n"
    assert run.stderr.startswith("heard")


def test_a_script_starts_a_launcher_that_starts_the_game(workspace):
    folder = install_game(workspace)
    script = workspace.folder / "play"
    line = "wine launcher.exe wait 'metronome.exe undecided'"
    script.write_text(f"#!/bin/sh\ncd '{AWKWARD}'\n{line}\n")
    script.chmod(0o755)
    variables = {**workspace.wine.start(), **UTF_8}
    made = capture(workspace, [script], "--frame", 3, "--callstacks", environment=variables)
    assert names_in(made) == [
        "ID3D11DeviceContext::ClearRenderTargetView",
        "IDXGISwapChain::Present",
    ]
    assert sorted(path.name for path in folder.iterdir()) == GAME

    shutil.rmtree(folder)
    inner, outer = made.query("stack", "--event", 1)["frames"][:2]
    assert (inner["function"], outer["function"]) == ("present_d3d11", "main")
    with open(inner["file"]) as source:
        assert "/* the clear */" in source.readlines()[inner["line"] - 1]


def test_the_game_outlives_its_launcher_and_the_server_outlives_the_capture(workspace):
    wine = Wine(workspace.new_folder(), workspace.environment)
    folder = install_game(workspace)
    program = ["wine", "launcher.exe", "leave", "metronome.exe d3d10"]
    command = [DRAWSCOPE, "capture", "--api", "d3d10", "--after", 3600, "-o", "../no.dscap", "--"]
    pipes = dict(stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=wine.environment)
    try:
        with subprocess.Popen(map(str, [*command, *program]), cwd=folder, **pipes) as tool:
            tool.stdin.write(b"clocks\n")
            tool.stdin.flush()
            assert "frame" in read_line(tool.stdout.fileno())
            with subprocess.Popen(["wine", SYSTEM + "cmd.exe"], **pipes) as other:
                assert read_line(other.stdout.fileno())
                tool.terminate()
                assert tool.wait(TIMEOUT) != 0
                other.communicate(b"exit 9\n", timeout=TIMEOUT)
                assert other.returncode == 9
    finally:
        subprocess.run(["wineserver", "-k"], env=wine.environment, timeout=TIMEOUT)


def test_a_program_s_own_opengl_is_captured_as_such(workspace):
    made = capture(workspace, metronome("opengl"), "--frame", 3)
    assert {"glClear", "glXSwapBuffers"} <= set(names_in(made))


def test_a_program_s_own_vulkan_is_captured_as_such(workspace):
    command = [DRAWSCOPE, "capture", "--json", "-o", "frame.dscap", "--", *metronome("vulkan")]
    assert workspace.run(command).require_status(0).json()["api"] == "vulkan"


@pytest.mark.parametrize("version, lower", [(9, "opengl"), (12, "vulkan")])
def test_another_direct3d_is_named_and_what_is_offered_works(workspace, version, lower):
    program = metronome(f"d3d{version}")
    error = error_of(try_capture(workspace, program))
    assert error["code"] == "program_unsupported"
    assert f"metronome.exe draws with Direct3D {version}" in error["message"]
    assert f"--api {lower}" in error["message"]
    assert capture(workspace, program, "--frame", 2, "--api", lower).run.json()["api"] == lower


@pytest.mark.parametrize(
    "api, words", [("d3d10", "uses the API d3d11, not d3d10"), ("vulkan", "With `--api opengl`")]
)
def test_a_program_that_uses_another_api_than_was_named_is_told(workspace, api, words):
    assert words in error_of(try_capture(workspace, metronome("d3d11"), "--api", api))["message"]


def test_a_crash_is_told_by_its_exception(workspace):
    program = scene_in("d3d11", "triangle", "--crash-in-frame", 2)
    error = error_of(try_capture(workspace, program, "--frame", 3))
    assert error["code"] == "program_crashed"
    assert "d3d_scenes.exe crashed with exception 0xc0000005 after 1 frame" in error["message"]


def write_32_bit_program(path):
    """The least that Windows takes for one: its one section has a `ret`."""
    headers = b"MZ".ljust(60, b"\0") + struct.pack("<I", 64) + b"PE\0\0"
    headers += struct.pack("<HH12xHH", 0x14C, 1, 224, 0x103)
    optional = struct.pack("<H14xI8xIII", 0x10B, 0x1000, 0x400000, 0x1000, 0x200)
    optional += struct.pack("<8xH6xII4xH2xII12xI", 4, 0x2000, 0x200, 3, 0x10000, 0x1000, 16)
    section = struct.pack("<8sIIII12xI", b".text", 1, 0x1000, 0x200, 0x200, 0x60000020)
    headers += optional.ljust(224, b"\0") + section
    path.write_bytes(headers.ljust(0x200, b"\0") + b"\xc3".ljust(0x200, b"\0"))


@pytest.mark.parametrize(
    "program, code, words",
    [
        (["wine", "old.exe"], "program_unsupported", "old.exe is a 32-bit Windows program"),
        (["wine", "./gone.exe"], "program_missing", "gone.exe was not found"),
        (["./old.exe"], "program_unsupported", "wine ./old.exe"),
    ],
)
def test_a_program_that_cannot_be_captured_is_told_why(workspace, program, code, words):
    write_32_bit_program(workspace.folder / "old.exe")
    error = error_of(try_capture(workspace, program))
    assert error["code"] == code and words in error["message"]
    assert "--api" not in error["message"]


def test_without_wine_the_error_and_doctor_say_what_to_install(workspace):
    nothing = {"PATH": str(workspace.folder)}
    words = ["capture", "--json", "-o", "frame.dscap", "--", "wine64", "game.exe"]
    assert "Install Wine" in error_of(workspace.drawscope(*words, environment=nothing))["message"]
    report = workspace.drawscope("doctor", "--json", environment=nothing).require_status(0).json()
    checks = {check["name"]: check for check in report["checks"]}
    assert checks["d3d_hooks"]["ok"]
    assert not checks["d3d11"]["ok"] and "wine64" in checks["d3d11"]["cure"]


def test_a_build_without_mingw_says_so(workspace):
    copy = workspace.folder / "built"
    (copy / "bin").mkdir(parents=True)
    (copy / "lib/drawscope").mkdir(parents=True)
    tool = shutil.copy(DRAWSCOPE, copy / "bin")
    hooks = "lib/drawscope/libdrawscope-hooks.so"
    shutil.copy(DRAWSCOPE.parents[1] / hooks, copy / hooks)
    message = error_of(try_capture(workspace, metronome("d3d11"), tool=tool))["message"]
    assert "Direct3D 10 or 11" in message and "gcc-mingw-w64" in message
    checks = workspace.run([tool, "doctor", "--json"]).json()["checks"]
    assert "mingw" in next(check["cure"] for check in checks if check["name"] == "d3d_hooks")


def test_a_device_made_as_dlls_start_is_seen_and_the_hud_and_counters_are_not_in_its_counts(
    workspace,
):
    with running(workspace, windows_program("d3d/attach/lodger.exe"), "--hud") as session:
        session.ask("counters", counters="GPUTime,SamplesPassed")
        until(lambda: (session.ask("frames", limit=1)["frames"][0]["counters"] or [None])[0])
        assert "ID3D11DeviceContext::ClearRenderTargetView" in names_in(session.capture()[1])
        session.tool.stdin.close()
        assert session.ending()["exit_status"] == 0
