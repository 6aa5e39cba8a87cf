"""What the GL hooks give `drawscope run`: actions, previews, counters, the key, and captures."""

import contextlib
import pathlib
import re

import pytest

from checks import assert_exact, assert_same_picture
from living import until
from screen import own_display, xdotool
from workspace import DRAWSCOPE, PROGRAMS, Capture, read_colors, read_line, scene

ENDLESS = ["--frames", 100_000_000, "--sleep-milliseconds", 2]
ZINK = {"MESA_LOADER_DRIVER_OVERRIDE": "zink", "GALLIUM_DRIVER": None}


class Running:
    def __init__(self, workspace, process, pid):
        self.workspace, self.process, self.pid = workspace, process, pid

    def live(self, *words):
        return self.workspace.drawscope("live", self.pid, *words, "--json").require_status(0).json()

    def state(self):
        return next(iter(self.live("status")["processes"]), None)

    def wait_for_frame(self, number):
        until(lambda: (self.state() or {"frame": 0})["frame"] >= number)

    def capture(self):
        path = self.workspace.new_folder() / "live.dsc"
        frame = self.live("capture", "-o", path)["capture"]["frame"]
        return Capture(self.workspace, path, None), frame


@contextlib.contextmanager
def running(workspace, program, *flags, environment=None):
    """The program's output goes to `output` in the working folder."""
    shell = ["sh", "-c", 'echo $$; exec "$@" >output', "sh"]
    command = [DRAWSCOPE, "run", "--no-browser", *flags, "--", *shell, *program, *ENDLESS]
    with workspace.start(command, environment=environment) as process:
        run = Running(workspace, process, int(read_line(process.stdout.fileno())))
        run.wait_for_frame(2)
        yield run


@pytest.mark.parametrize("name", ["legacy_actions", "nested_lists", "font_lists", "indirect_draws"])
def test_actions_are_counted_as_events_counts_them(workspace, name):
    with running(workspace, scene(name, "--no-read-back")) as run:
        capture, number = run.capture()
        run.wait_for_frame(number + 1)
        frames = {row["frame"]: row["actions"] for row in run.live("frames", 30000)["frames"]}
    actions = capture.query("info")["actions"]
    assert actions["draw"] and frames[number] == actions and frames[number + 1] == actions


@pytest.mark.parametrize(
    "words, variables",
    [
        ("hud_awkward --api core", {}),
        ("hud_kept_samples --api gles", {}),
        ("hud_awkward --api core", ZINK),
        ("hud_kept_srgb --api gles", ZINK),
    ],
)
def test_preview_of_a_step_is_that_frame_without_the_hud(workspace, words, variables):
    """Zink stands for a GPU, whose preview is drawn and not read in place."""
    with running(workspace, scene(*words.split()), "--hud", environment=variables) as run:
        run.live("pause", "--mode", "replay")
        capture, _ = run.capture()
        run.live("preview", "-o", "preview.png")
    assert_same_picture(read_colors(workspace.folder / "preview.png"), capture.image("--stored"))


@pytest.mark.parametrize("variables", [{}, ZINK])
def test_preview_of_a_large_window_is_scaled_and_upright(workspace, variables):
    with running(workspace, scene("hud_large", "--no-read-back"), environment=variables) as run:
        run.live("preview", "-o", "preview.png")
    preview = read_colors(workspace.folder / "preview.png")
    # A third of the window's size, with white from 30 to 120 pixels off its bottom left corner.
    assert preview.shape == (400, 400, 3)
    white = (preview == 255).all(axis=2)
    assert white[360:390, 10:40].all() and white.sum() == 900


def latest_counters(run):
    return run.live("frames", 1)["frames"][-1]["counters"]


@pytest.mark.parametrize(
    "name, expected",
    [("hud_counted", [120, 8]), ("hud_own_query", [None, 8]), ("hud_invented_query", [None, 8])],
)
def test_counters_make_way_for_the_programs_own_queries(workspace, name, expected):
    """The program ends if a query of its own goes wrong. The HUD's draw is not counted."""
    flags = ["--hud", "--counters", "SamplesPassed,VerticesIn"]
    with running(workspace, scene(name, "--no-read-back"), *flags) as run:
        run.wait_for_frame(20)
        until(lambda: latest_counters(run) == expected)
        capture, _ = run.capture()
        state = run.state()
    assert state["state"] == "running"
    assert any("occlusion queries of its own" in line for line in state["log"]) == (not expected[0])
    assert_exact(capture)


@pytest.mark.parametrize(
    "words", ["hud_kept --api gles", "attribute_stack", "deleted_attachments"]
)
def test_every_capture_of_one_process_is_exact_and_unnoticed(workspace, words):
    program = scene(*words.split())
    with running(workspace, program, "--hud") as run:
        captures = [run.capture()[0], run.capture()[0]]
        for mode in ["clock", "replay"]:
            run.live("pause", "--mode", mode)
            captures.append(run.capture()[0])
            run.live("resume")
        output = (workspace.folder / "output").read_text()
    frames = int(re.findall(r"frame (\d+): error \w+\n", output)[-1])
    alone = workspace.run([*program, "--frames", frames + 1]).require_status(0)
    assert alone.stdout.startswith(output)
    for capture in captures:
        assert_exact(capture)


def resident_bytes(pid):
    status = pathlib.Path(f"/proc/{pid}/status").read_text()
    return 1024 * int(re.search(r"RssAnon:\s+(\d+)", status)[1])


def test_memory_stays_flat_over_many_captures(workspace):
    with running(workspace, scene("hud_kept", "--no-read-back"), "--hud") as run:
        sizes = []
        for _ in range(30):
            run.capture()
            sizes.append(resident_bytes(run.pid))
    # The window's pixels alone, if each capture kept them, would come to 5 MiB.
    assert min(sizes[-5:]) - max(sizes[5:10]) < 1 << 20


def test_capture_key_counts_only_in_the_window_and_still_reaches_the_program(workspace):
    command = [DRAWSCOPE, "run", "--no-browser", "--", PROGRAMS / "listener"]
    with own_display() as display, workspace.start(command, {"DISPLAY": display}) as process:
        pid, top, other = read_line(process.stdout.fileno()).split()
        run = Running(workspace, process, pid)

        def frame(line=b"\n"):
            process.stdin.write(line)
            process.stdin.flush()
            return int(read_line(process.stdout.fileno()))

        def captured_frames():
            return [capture["frame"] for capture in run.live("status")["captures"]]

        def expect_capture(count):
            until(lambda: frame() == 0 and len(captured_frames()) == count)

        def press(*words):
            xdotool(display, *words)
            return frame()

        xdotool(display, "mousemove", 300, 300)
        frame()
        assert press("windowfocus", other, "key", "F12") == 0
        # The focus comes only after the press, though before the next frame.
        assert press("key", "F12", "windowfocus", top) == 0
        assert press("key", "F11") == 1
        for _ in range(5):
            frame()
        assert not captured_frames() and not run.state()["capturing"]

        # Each press is over before the program's frame begins.
        assert press("key", "F12") == 1
        expect_capture(1)
        assert press("key", "F12", "windowfocus", other) == 1
        expect_capture(2)
        xdotool(display, "windowfocus", top)
        frame(b"grab\n")
        assert press("key", "F12") == 1
        expect_capture(3)
        assert {capture["cause"] for capture in run.live("status")["captures"]} == {"key"}


@contextlib.contextmanager
def nested_weston(workspace):
    """A compositor whose keyboard is an X server's, where keys can be pressed."""
    folder = workspace.new_folder()
    variables = {"XDG_RUNTIME_DIR": str(folder), "WAYLAND_DISPLAY": "display", "DISPLAY": None}
    command = ["weston", "--backend=x11-backend.so", "--use-pixman", "--socket=display",
               "--no-config", "--shell=kiosk-shell.so", "--width=128", "--height=128"]
    with own_display() as display:
        with workspace.start(command, {**variables, "WAYLAND_DISPLAY": None, "DISPLAY": display}):
            until((folder / "display").exists)
            window = xdotool(display, "search", "--sync", "--onlyvisible", "--class", "weston")
            xdotool(display, "windowfocus", "--sync", window.strip())
            workspace.environment.update(variables)
            yield display


def test_capture_key_works_on_wayland(workspace):
    command = [DRAWSCOPE, "run", "--no-browser", "--", "weston-simple-egl"]
    with nested_weston(workspace) as display, workspace.start(command) as process:
        run = Running(workspace, process, process.pid)
        read_line(process.stderr.fileno())
        run.wait_for_frame(10)
        xdotool(display, "key", "F10", "key", "F12")
        until(lambda: run.live("status")["captures"])
        # The program ends when it gets this key.
        xdotool(display, "key", "Escape")
        until(lambda: run.live("status")["ended"])
        status = run.live("status")
    assert [capture["cause"] for capture in status["captures"]] == ["key"]
    assert status["exit_status"] == 0
