"""The HUD in a Vulkan program's real window. The program, vulkan_slate, never paints over it, so
any of it that we left in an image would stay there."""

import contextlib

import numpy
import PIL.ImageGrab
import pytest

from checks import assert_exact
from slates import CYAN, DISCRETE, assert_bare, slate
from workspace import DRAWSCOPE, TIMEOUT, VALIDATION, VALIDATION_MESSAGE, Capture, read_line

MARGIN = 8
HUD_WIDTH, HUD_HEIGHT, LINE = 176, 75, 12
HUD_BACKGROUND, HUD_EDGE, HUD_TEXT = (0x14, 0x17, 0x1C), (0x3A, 0x41, 0x4D), (0xF2, 0xF4, 0xF8)

SYNCHRONIZATION = {
    **VALIDATION,
    "VK_LAYER_ENABLES": "VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT",
}


def tell(process, order):
    process.stdin.write(f"{order}\n".encode())
    process.stdin.flush()
    assert read_line(process.stdout.fileno()) == "done\n"


def screen(workspace, width, height, left=0):
    box = (left, 0, left + width, height)
    return numpy.array(PIL.ImageGrab.grab(box, xdisplay=workspace.environment["DISPLAY"]))


@contextlib.contextmanager
def capturing(workspace, program, *flags, environment=SYNCHRONIZATION):
    command = [DRAWSCOPE, "capture", "--hud", "--keep-running", *flags, "-o", "a.dscap", "--"]
    with workspace.start([*command, *program], environment=environment) as process:
        yield process
        stdout, stderr = process.communicate(timeout=TIMEOUT)
    assert not VALIDATION_MESSAGE.search((stdout + stderr).decode())
    assert process.returncode == 0, stderr


def assert_has_hud(picture, has_note=False):
    place = numpy.s_[MARGIN:MARGIN + HUD_HEIGHT + has_note * LINE, MARGIN:MARGIN + HUD_WIDTH]
    hud = picture[place]
    assert (hud[0] == HUD_EDGE).all() and (hud[:, 0] == HUD_EDGE).all()
    assert (hud[1:7, 1:-1] == HUD_BACKGROUND).all()
    assert (hud == HUD_TEXT).all(axis=2).any()
    rest = picture.copy()
    rest[place] = CYAN
    assert_bare(rest)


def assert_capture_is_bare(workspace):
    capture = Capture(workspace, workspace.folder / "a.dscap", None)
    assert_exact(capture)
    assert_bare(capture.image("--stored"))
    return capture


@pytest.mark.parametrize(
    "words, layers",
    [
        ([], SYNCHRONIZATION),
        (["srgb", "imageless", "regions"], SYNCHRONIZATION),
        (["hasty"], DISCRETE),
        (["other_queue"], DISCRETE),
    ],
)
def test_it_is_in_the_window_and_not_in_frames_that_load_the_image(workspace, words, layers):
    program, flags = slate(250, 130, *words), ["--frame", 12, "--frames", 8]
    with capturing(workspace, program, *flags, environment=layers) as process:
        tell(process, "frames 11")
        assert_has_hud(screen(workspace, 250, 130))
        tell(process, "frames 9")
        assert_has_hud(screen(workspace, 250, 130), has_note=True)
    capture = assert_capture_is_bare(workspace)
    assert capture.query("info")["actions"] == {
        "draw": 0, "clear": 8, "dispatch": 0, "copy": 0, "present": 8
    }


def test_an_image_that_is_presented_again_as_it_is_has_one_hud(workspace):
    with capturing(workspace, slate(250, 130), "--frame", 20) as process:
        tell(process, "frames 8")
        tell(process, "again 10")
        assert_has_hud(screen(workspace, 250, 130))
        tell(process, "again 2")
    assert_capture_is_bare(workspace)


def test_each_window_has_it_and_so_does_each_new_swapchain(workspace):
    with capturing(workspace, slate(200, 100, "twins"), "--frame", 33) as process:
        for width, height in [(201, 101), (7, 5), (101, 43), (300, 200)]:
            tell(process, f"resize {width} {height}")
            tell(process, "frames 8")
            for left in (0, width):
                check = assert_has_hud if width > MARGIN else assert_bare
                check(screen(workspace, width, height, left))
        tell(process, "frames 1")
    assert_capture_is_bare(workspace)
