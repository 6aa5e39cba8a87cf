"""The HUD in a GL program's window: the user sees it, and neither the program nor a capture."""

import numpy
import pytest

from checks import assert_exact, assert_same_picture, assert_undisturbed
from screen import screenshot
from workspace import DRAWSCOPE, TIMEOUT, read_line, scene

SIZE = 256
MARGIN = 8
ONLY_GLES2 = {"MESA_GLES_VERSION_OVERRIDE": "2.0"}
ONLY_GL2 = {"MESA_GL_VERSION_OVERRIDE": "2.1", "MESA_GLSL_VERSION_OVERRIDE": "120"}


def first_frame_on_screen(workspace, command, environment):
    """What the window shows while frame 2 is being drawn."""
    with workspace.start([*command, "--wait-in-frame", 2], environment=environment) as process:
        while read_line(process.stdout.fileno()) != "waiting\n":
            pass
        shown = screenshot(workspace.environment["DISPLAY"], SIZE)
        process.communicate(b"\n", timeout=TIMEOUT)
    return shown


def with_and_without_hud(workspace, program, environment=None):
    tool = [DRAWSCOPE, "capture", "--hud", "--frame", 3, "-o", "unused.dsc", "--"]
    return [first_frame_on_screen(workspace, words + program, environment) for words in (tool, [])]


@pytest.fixture(scope="module")
def hud(module_workspace):
    """The first HUD of a run has no times in it, so it is the same in every run."""
    shown, drawn = with_and_without_hud(module_workspace, scene("hud_plain"))
    rows, columns = numpy.nonzero((shown != drawn).any(axis=2))
    assert (rows.min(), columns.min()) == (MARGIN, MARGIN)
    picture = shown[MARGIN:rows.max() + 1, MARGIN:columns.max() + 1]
    # The well of its plot is under its white frame time.
    white = numpy.nonzero((picture > 230).all(axis=2))[0]
    well = numpy.nonzero((picture == (0x1E, 0x23, 0x2B)).all(axis=2))[0]
    assert white.min() < well.min() and well.mean() > len(picture) / 2
    return picture


@pytest.mark.parametrize(
    "words, variables",
    [
        ("hud_plain --api legacy", ONLY_GL2),
        ("hud_plain --api gles2", ONLY_GLES2),
        ("hud_plain --api gles --platform glx", None),
        ("hud_awkward --api core", None),
        ("hud_awkward --api gles", None),
        ("hud_kept_samples --api core", None),
        ("hud_kept_samples --api gles", None),
        ("hud_kept_srgb --api core --platform egl-x11", None),
        ("hud_kept_srgb --api gles", None),
    ],
)
def test_window_shows_the_frame_with_the_hud_over_it(workspace, hud, words, variables):
    shown, expected = with_and_without_hud(workspace, scene(*words.split()), variables)
    expected[MARGIN:MARGIN + hud.shape[0], MARGIN:MARGIN + hud.shape[1]] = hud
    assert_same_picture(shown, expected, "the window")


def assert_unnoticed(workspace, program, environment=None):
    alone = workspace.run_program(program, environment=environment).require_status(0)
    capture = workspace.capture(
        program, "--hud", "--frame", 3, "--frames", 2, environment=environment
    )
    assert_undisturbed(capture.run, alone)
    assert_same_picture(capture.image(), alone.frame(4), "the replayed image")
    assert_exact(capture)


@pytest.mark.parametrize(
    "words",
    [
        "hud_kept --api core",
        "hud_kept_samples --api core",
        "hud_kept_srgb --api gles",
        "hud_in_part --api gles",
        "hud_immediate",
        "resized_window",
    ],
)
def test_neither_the_program_nor_a_capture_meets_the_hud(workspace, words):
    assert_unnoticed(workspace, scene(*words.split()))


@pytest.mark.parametrize("driver", ["llvmpipe", "softpipe"])
def test_front_buffer_holds_no_hud(workspace, driver):
    """Only softpipe's swap reaches what GL reads as the front buffer."""
    workspace.environment["GALLIUM_DRIVER"] = driver
    alone = workspace.run_program(scene("hud_from_front")).require_status(0)
    capture = workspace.capture(scene("hud_from_front"), "--hud", "--frame", 3)
    assert_undisturbed(capture.run, alone)
    assert_exact(capture)


def test_hud_leaves_no_trace_on_wayland(workspace, wayland_environment):
    program = scene("hud_kept", "--api", "gles", "--platform", "egl-wayland")
    assert_unnoticed(workspace, program, wayland_environment)


@pytest.mark.parametrize("api", ["core", "gles"])
def test_state_errors_names_and_queries_are_as_without_it(workspace, api):
    program = scene("hud_awkward", "--api", api)
    alone = workspace.run_program(program).require_status(0)
    assert "pending 0x500" in alone.stdout and "passed 0" in alone.stdout
    # The frame never comes, so that nothing but the HUD is at work.
    capture = workspace.capture(program, "--hud", "--frame", 1000, status=3)
    assert_undisturbed(capture.run, alone)


def test_capture_begins_with_no_hud_in_a_window_that_is_about_to_be_cleared(workspace):
    capture = workspace.capture(scene("hud_plain"), "--hud", "--frame", 3)
    assert capture.calls()[0]["name"] == "glClearColor"
    assert_same_picture(capture.image("--event", 1), capture.run.frame(2))
