"""What `run` has for a Windows program alone: the HUD, the capture key, and its own OpenGL."""

import pytest

from living import number_in, running, until
from screen import screenshot, xdotool
from wine import THREADED
from workspace import windows_program

SIZE = 256
MARGIN = 8


def metronome(workspace, painter, flags=(), **options):
    program = windows_program("d3d/attach/metronome.exe", painter)
    return running(workspace, program, *flags, **options)


def test_the_key_captures_a_frame_and_reaches_the_program_too(workspace):
    def press():
        xdotool(session.workspace.environment["DISPLAY"], "mousemove", 100, 100, "key", "F12")
        return "key" in [capture["cause"] for capture in session.ask("status")["captures"]]

    with metronome(workspace, "d3d11", environment=THREADED) as session:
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


def test_a_windows_program_that_uses_opengl_is_paused_too(workspace):
    with metronome(workspace, "opengl") as session:
        assert session.ask("pause")["processes"][0]["api"] == "opengl"
        still = session.clocks()["seen"]
        session.go_on(5)
        assert session.clocks()["seen"] == still
