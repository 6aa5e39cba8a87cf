"""What the Vulkan layer gives `drawscope run`: actions, counters, previews, the key, captures."""

import contextlib
import pathlib
import re

import pytest

from checks import assert_exact
from living import running, until
from screen import own_display, xdotool
from slates import CYAN, DISCRETE, ODD, assert_bare, slate
from workspace import VALIDATION, VALIDATION_MESSAGE, read_colors, scene, vulkan_scene

ENDLESS = ["--frames", 100_000_000, "--sleep-milliseconds", 2]
STRIPES, STRIPE_AREA = 7, 16 * 96


@contextlib.contextmanager
def watching(workspace, program, *flags, layers=VALIDATION):
    """The slate is told to go on for ever, and the scenes ignore that."""
    shell = ["sh", "-c", 'echo "frames 100000000" >input; exec "$@" <input >output', "sh"]
    with running(workspace, [*shell, *program], *flags, environment=layers) as session:
        yield session
        assert not session.ask("status")["ended"]
    assert not VALIDATION_MESSAGE.search((workspace.folder / "output").read_text())


def counters_of(session, *names):
    """Those of a frame in which the first has a value."""
    session.ask("counters", counters=",".join(names))

    def latest():
        answer = session.ask("frames", limit=1)
        values = answer["frames"][0]["counters"] if answer["frames"] else [None]
        return answer["counters"] == list(names) and values[0] is not None and values

    return until(latest)


@pytest.mark.parametrize(
    "name, layers", [("stripes_secondary", VALIDATION), ("stripes_dynamic", {})]
)
def test_actions_and_counters_equal_arithmetic(workspace, name, layers):
    program = vulkan_scene(name, "--no-read-back", *ENDLESS)
    with watching(workspace, program, layers=layers) as session:
        counts = counters_of(session, "SamplesPassed", "VerticesIn", "VertexReuse")
        assert counts == [STRIPES * STRIPE_AREA, STRIPES * 3, 1]
        answer, capture = session.capture()
        assert counters_of(session, "GPUTime")[0] > 0
        frames = {row["frame"]: row["actions"] for row in session.ask("frames")["frames"]}
    assert_exact(capture)
    expected = {"draw": STRIPES, "clear": 2, "dispatch": 0, "copy": 0, "present": 1}
    number = answer["capture"]["frame"]
    assert capture.query("info")["actions"] == frames[number] == frames[number + 1] == expected


def test_the_programs_own_queries_rule_out_only_their_kind(workspace):
    with watching(workspace, vulkan_scene("conditional_rendering", *ENDLESS)) as session:
        vertices, samples, time = counters_of(session, "VerticesIn", "SamplesPassed", "GPUTime")
        assert vertices > 0 and samples is None and time > 0
        assert "queries of its own" in " ".join(session.process()["log"])


@pytest.mark.parametrize("words", [["srgb"], ["other_queue"]])
def test_the_preview_is_scaled_and_has_no_hud(workspace, words):
    with watching(workspace, slate(1031, 100, *words), "--hud", layers=DISCRETE) as session:
        session.reach(10)
        session.command("preview", "-o", "preview.png")
    picture = read_colors(workspace.folder / "preview.png")
    assert picture.shape == (100 // 3, 1031 // 3, 3)
    assert (picture[:-1] == CYAN).all()
    assert (picture[-1] == (255, 0, 0)).all(axis=1).any()


def test_a_window_that_cannot_be_read_is_explained(workspace):
    layers = {**ODD, "ODD_LACKS": "swapchain"}
    with watching(workspace, slate(250, 130), "--hud", layers=layers) as session:
        assert "allows no copy from the window" in " ".join(session.process()["log"])


@pytest.mark.parametrize(
    "name, layers",
    [
        ("recorded_once", VALIDATION),
        ("cached_memory", DISCRETE),
        ("upload_queue", DISCRETE),
    ],
)
def test_each_capture_of_a_process_is_exact_whether_paused_or_not(workspace, name, layers):
    program = vulkan_scene(name, *ENDLESS)
    with watching(workspace, program, "--hud", "--counters", "GPUTime", layers=layers) as session:
        captures = [session.capture("running.dscap")[1]]
        for mode in ("clock", "replay"):
            session.ask("pause", mode=mode)
            captures.append(session.capture(f"{mode}.dscap")[1])
    for capture in captures:
        assert_exact(capture)


def test_commands_from_frame_1_have_no_time_in_a_later_capture(workspace):
    with watching(workspace, vulkan_scene("recorded_once", *ENDLESS), layers={}) as session:
        capture = session.capture()[1]
    draws = [call for call in capture.calls() if call["name"].startswith("vkCmdDraw")]
    assert draws and not any(call["cpu_ns"] for call in draws)


def test_memory_is_flat_over_many_captures_that_have_no_hud(workspace):
    def after_captures(count):
        for _ in range(count):
            session.ask("capture")
        status = pathlib.Path(f"/proc/{session.pid}/status").read_text()
        return int(re.search(r"RssAnon:\s*(\d+) kB", status)[1])

    with watching(workspace, slate(250, 130), "--hud", layers={}) as session:
        session.ask("pause", mode="replay")
        before = after_captures(10)
        assert after_captures(60) - before < 512
        capture = session.capture()[1]
    assert_exact(capture)
    assert_bare(capture.image())


@pytest.mark.parametrize("platform", ["xlib", "xcb"])
def test_the_key_captures(workspace, platform):
    program = vulkan_scene("recorded_once", "--platform", platform, *ENDLESS)
    with own_display() as display:
        with watching(workspace, program, layers={"DISPLAY": display}) as session:
            assert session.process()["window_system"] == platform
            xdotool(display, "mousemove", 20, 20, "key", "F12")
            (capture,) = until(lambda: session.ask("status")["captures"])
    assert (capture["cause"], capture["api"]) == ("key", "vulkan")


@pytest.mark.parametrize("flags, api", [([], "opengl"), (["--api", "vulkan"], "vulkan")])
def test_on_zink_one_api_is_followed(workspace, flags, api):
    zink = {"MESA_LOADER_DRIVER_OVERRIDE": "zink", "GALLIUM_DRIVER": None}
    with watching(workspace, scene("legacy_actions", *ENDLESS), *flags, layers=zink) as session:
        assert session.process()["api"] == api
