"""Scripts, forks, execs and exits; and what passes between the program and its user."""

import functools
import shlex
import shutil

import pytest

from checks import MID_RUN, assert_exact, assert_faithful, assert_same_picture, assert_undisturbed
from workspace import DRAWSCOPE, TIMEOUT, loader, read_line, scene, scene_in, vulkan_scene

SUBJECTS = {
    "opengl": scene("kept_renderbuffers"),
    "vulkan": vulkan_scene("accumulating_target"),
    "d3d11": scene_in("d3d11", "multisampled_window"),
}
HABITS = ["--fork-first", "--fork-each-frame", "--exec-after-set-up", "--change-directory"]


@pytest.fixture(params=SUBJECTS)
def api(request):
    return request.param


@pytest.fixture
def subject(api):
    return SUBJECTS[api]


@pytest.fixture(scope="module")
def alone(module_workspace):
    """Gives what a subject prints and draws by itself."""
    return functools.cache(lambda api: module_workspace.run_program(SUBJECTS[api]))


def through_script(workspace, subject, text):
    path = workspace.new_folder() / "start the game"
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)
    return [path, *subject]


def short_gl_program(frames):
    return shlex.join(map(str, loader("linked_gl", "--frames", frames)))


@pytest.mark.parametrize("frame", [1, MID_RUN])
@pytest.mark.parametrize(
    "api, habit",
    # Windows has no fork or exec.
    [*[(api, habit) for api in ["opengl", "vulkan"] for habit in HABITS], ("d3d11", HABITS[-1])],
)
def test_the_program_is_followed(workspace, api, subject, alone, habit, frame):
    assert_faithful(workspace, [*subject, habit], frame, alone(api))
    assert workspace.files_left() == ["frame.dsc"]


@pytest.mark.parametrize("frame", [1, MID_RUN])
def test_exit_without_handlers_straight_after_the_frame(workspace, subject, frame):
    assert_faithful(workspace, [*subject, "--quick-exit", "--frames", frame], frame)


@pytest.mark.parametrize(
    "text",
    [
        pytest.param('exec "$@"', id="exec"),
        pytest.param('cd / && "$@"\necho "left with $?"', id="child"),
        pytest.param('"$@" &\nwait', id="background"),
        pytest.param('exec "$@" 3>&- 4>&- 5>&- 6>&- 7>&- 8>&- 9>&-', id="descriptors-closed"),
        pytest.param(f'{short_gl_program(0)}\nexec "$@"', id="after-a-gl-probe"),
    ],
)
def test_a_script_is_followed(workspace, api, subject, text):
    program = through_script(workspace, subject, text)
    alone = workspace.run_program(program).require_status(0)
    for frame in [MID_RUN] if api == "d3d11" else [1, MID_RUN]:
        assert_faithful(workspace, program, frame, alone)
    assert workspace.files_left() == ["frame.dsc"]


def test_frames_of_a_splash_program_are_not_the_games(workspace, subject):
    program = through_script(workspace, subject, f'{short_gl_program(2)}\n"$@"')
    assert_faithful(workspace, program, MID_RUN)


@pytest.mark.parametrize("api", ["opengl", "vulkan"])
def test_the_program_is_found_on_the_path(workspace, api, subject, alone):
    """Wine always is."""
    workspace.environment["PATH"] = f"{subject[0].parent}:{workspace.environment['PATH']}"
    assert_faithful(workspace, [subject[0].name, *subject[1:]], MID_RUN, alone(api))


def test_keep_running_returns_the_programs_status(workspace, subject):
    assert_exact(workspace.capture([*subject, "--exit-status", 42], status=42))


def test_standard_streams_pass_through(workspace, subject):
    program = [*subject, "--wait-in-frame", 2]
    alone = workspace.run_program(program, text_in="hello\n").require_status(0)
    assert "heard hello" in alone.stderr
    assert_undisturbed(workspace.capture(program, text_in="hello\n").run, alone)


@pytest.mark.parametrize("text", ['exec "$@"', '"$@"\ntrue'], ids=["itself", "behind-a-script"])
def test_without_keep_running_the_program_is_ended(workspace, subject, text):
    program = through_script(workspace, subject, text)
    endless = [*program, "--frames", 2**31 - 2, "--no-read-back"]
    # This returns only when the program has let go of the output pipe.
    run = workspace.run([DRAWSCOPE, "capture", "--frame", MID_RUN, "-o", "a.dsc", "--", *endless])
    assert "finished" not in run.require_status(0).stdout
    assert workspace.drawscope("verify", "a.dsc", "--json").json()["grade"] == "exact"


def test_a_crash_after_the_frame_leaves_a_good_capture(workspace, subject):
    command = [DRAWSCOPE, "capture", "--keep-running", "--frame", 2, "-o", "a.dsc", "--"]
    assert workspace.run([*command, *subject, "--crash-in-frame", 3]).status != 0
    assert workspace.drawscope("verify", "a.dsc", "--json").json()["grade"] == "exact"


@pytest.mark.parametrize(
    "frame, killed_in",
    [(MID_RUN, 2), (MID_RUN, MID_RUN), (1, 1)],
    ids=["before", "during", "first"],
)
def test_the_program_runs_on_if_the_tool_is_killed(workspace, subject, frame, killed_in):
    program = [*subject, "--wait-in-frame", killed_in]
    alone = workspace.run_program(program).require_status(0)

    command = [DRAWSCOPE, "capture", "--frame", frame, "-o", "a.dsc", "--", *program]
    with workspace.start(command) as tool:
        before = ""
        while not before.endswith("waiting\n"):
            before += read_line(tool.stdout.fileno())
        tool.kill()
        tool.wait(TIMEOUT)
        after, _ = tool.communicate(b"go on\n", timeout=TIMEOUT)
    assert before + after.decode() == alone.stdout
    assert not (workspace.folder / "a.dsc").exists()


def test_the_file_may_go_to_another_folder_under_any_name(workspace, subject):
    (workspace.folder / "my captures").mkdir()
    capture = workspace.capture([*subject, "--change-directory"], name="my captures/caf\u00e9 %d")
    assert_same_picture(capture.image(), capture.run.frame(1))


def test_the_tool_may_be_installed_under_any_name(workspace, subject):
    prefix = workspace.new_folder() / "my tools: caf\u00e9"
    shutil.copytree(DRAWSCOPE.parents[1], prefix, symlinks=True)
    tool = prefix / "bin/drawscope"
    workspace.run([tool, "capture", "--frame", 2, "-o", "a.dsc", "--", *subject]).require_status(0)
    assert workspace.run([tool, "verify", "a.dsc", "--json"]).json()["grade"] == "exact"
