"""However a program sets Vulkan up, and on whichever window system, it is hooked with no flag."""

import pytest

from checks import MID_RUN, assert_exact, assert_faithful, assert_same_picture
from workspace import PROGRAMS, Capture, vulkan_scene

SUBJECT = vulkan_scene("swapchain_every_other_frame")


@pytest.mark.parametrize("frame", [1, MID_RUN])
@pytest.mark.parametrize("platform", ["xlib", "xcb", "wayland"])
def test_every_window_system(request, workspace, platform, frame):
    if platform == "wayland":
        workspace.environment.update(request.getfixturevalue("wayland_environment"))
    workspace.validate()
    info = assert_faithful(workspace, [*SUBJECT, "--platform", platform], frame).query("info")
    assert (info["api"], info["window_system"].lower()) == ("vulkan", platform)


@pytest.mark.parametrize("cube", ["vkcube", "vkcubepp"])
def test_khronos_cube(workspace, cube):
    workspace.validate()
    flags = ["--keep-running", "--frame", 20, "-o", "cube.dsc"]
    run = workspace.drawscope(
        "capture", *flags, "--", cube, "--c", 22, environment=workspace.environment
    )
    capture = Capture(workspace, workspace.folder / "cube.dsc", run.require_status(0))
    assert_exact(capture)
    [draw] = capture.calls("vkCmdDraw")
    assert draw["args"]["vertexCount"] == 6 * 2 * 3

    shown = capture.image("--stored")
    assert_same_picture(capture.image("--event", draw["id"]), shown)
    assert (capture.image("--event", draw["id"] - 1) == shown[0, 0]).all()
    assert (shown != shown[0, 0]).any()


def test_the_programs_own_layers_stay(workspace):
    """Its layer drops the first draw, so the pictures tell whether the layer ran."""
    settings = [
        f"VK_LAYER_PATH={PROGRAMS / 'vulkan/odd_device'}",
        "VK_INSTANCE_LAYERS=VK_LAYER_TEST_odd_device",
        "ODD_FAULT=drop",
        "ODD_ACTION=1",
    ]
    capture = assert_faithful(workspace, ["env", *settings, *SUBJECT], MID_RUN)
    assert (capture.run.frame(1) != workspace.run_program(SUBJECT).frame(1)).any()


def test_the_users_data_folders_stay(workspace):
    workspace.environment["XDG_DATA_DIRS"] = "/opt/mine:/usr/share"
    program = ["sh", "-c", 'echo "$XDG_DATA_DIRS"; exec "$@"', "sh", *SUBJECT]
    capture = workspace.capture(program)
    assert capture.run.stdout.splitlines()[0].endswith("/opt/mine:/usr/share")
    assert_exact(capture)
