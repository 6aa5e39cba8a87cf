"""The rules that hold for every reading command, and `doctor`."""

import json
import shutil

import pytest

from checks import MID_RUN, assert_exact, error_of
from workspace import scene_in

NO_DRIVER = {
    "__EGL_VENDOR_LIBRARY_FILENAMES": "/nonexistent/vendor.json",
    "VK_ICD_FILENAMES": "/nonexistent/icd.json",
    "LIBGL_DRIVERS_PATH": "/nonexistent",
}
READERS = ["info", "trace", "events", "resources", "verify"]


@pytest.fixture(scope="module", params=["opengl", "vulkan", "d3d11"])
def capture(request, module_workspace):
    """Each API's takes the place of the other's."""
    program = scene_in(request.param, "accumulating_compute")
    return module_workspace.capture(program, "--frame", MID_RUN)


@pytest.mark.parametrize("command", READERS)
def test_asking_twice_gives_the_same(capture, command):
    assert capture.query(command) == capture.query(command)


def test_an_image_is_the_same_file_each_time(capture):
    assert capture.write_image().read_bytes() == capture.write_image().read_bytes()


def test_replaying_leaves_the_capture_as_it_was(capture):
    before = capture.path.read_bytes()
    assert capture.query("profile")["passes"] >= 1
    assert_exact(capture)
    assert capture.path.read_bytes() == before
    assert capture.workspace.files_left() == [capture.path.name]


@pytest.mark.parametrize("command", [*READERS, "profile"])
def test_output_for_people_is_plain_in_a_pipe(capture, command):
    text = capture.text(command)
    assert text.endswith("\n") and not text.startswith("{") and "\x1b" not in text


def test_flags_may_stand_before_the_file(capture):
    result = capture.workspace.drawscope("trace", "--json", "--grep", "glClear", capture.path)
    assert result.require_status(0).json() == capture.query("trace", "--grep", "glClear")


def test_a_capture_stands_alone(capture, workspace):
    shutil.copy(capture.path, workspace.folder / "moved")
    assert workspace.drawscope("verify", "moved", "--json").json()["grade"] == "exact"


@pytest.mark.parametrize("command", ["info", "trace", "events"])
def test_reading_calls_needs_no_driver(capture, command):
    assert capture.query(command, environment=NO_DRIVER) == capture.query(command)


@pytest.mark.parametrize("command", ["verify", "profile"])
def test_replay_without_a_driver_says_so(capture, command):
    result = capture.workspace.drawscope(command, capture.path, "--json", environment=NO_DRIVER)
    error = error_of(result)
    # Wine crashes where its display has GLX and it has no driver.
    assert error["code"] == "no_driver" or "while starting the driver" in error["message"]


@pytest.fixture(scope="module")
def healthy(module_workspace):
    return module_workspace.drawscope("doctor", "--json").json()


@pytest.fixture(scope="module")
def broken(module_workspace):
    return module_workspace.drawscope("doctor", "--json", environment=NO_DRIVER).json()


def test_doctor_names_the_driver(workspace, healthy):
    assert "llvmpipe" in workspace.drawscope("doctor").require_status(0).stdout
    assert "llvmpipe" in json.dumps(healthy)


def test_doctor_does_not_claim_a_driver_that_is_missing(healthy, broken):
    assert broken != healthy
    assert "egl" in json.dumps(broken).lower()


@pytest.mark.parametrize("name, cure", [("vulkan", "mesa-vulkan-drivers"), ("d3d11", "")])
def test_doctor_says_whether_an_api_can_be_replayed(healthy, broken, name, cure):
    def check_in(report):
        return {check["name"]: check for check in report["checks"]}[name]

    assert check_in(healthy)["ok"]
    assert not check_in(broken)["ok"] and cure in check_in(broken)["cure"]
