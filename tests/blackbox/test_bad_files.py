"""Files that are not whole captures, and questions about what a capture does not hold."""

import random
import re
import struct

import pytest

from checks import MID_RUN, error_of
from workspace import scene_in

COMMANDS = {
    **{name: [name] for name in ["info", "trace", "events", "resources", "verify", "profile"]},
    "image": ["image", "-o", "out.png"],
}
VERSION = slice(8, 12)
SCENES = {"opengl": "multisample_textures", "vulkan": "texture_formats", "d3d11": "tour_textures"}


@pytest.fixture(scope="module", params=SCENES)
def good(request, module_workspace):
    program = scene_in(request.param, SCENES[request.param])
    return module_workspace.capture(program, "--frame", MID_RUN, name=request.param)


@pytest.fixture
def contents(good):
    return bytearray(good.path.read_bytes())


def error_for(workspace, contents, command):
    (workspace.folder / "bad.dsc").write_bytes(contents)
    error = error_of(workspace.drawscope(*COMMANDS[command], "bad.dsc", "--json"))
    assert workspace.files_left() == ["bad.dsc"]
    return error


@pytest.mark.parametrize("command", COMMANDS)
def test_a_file_that_is_not_a_capture(workspace, command):
    error = error_for(workspace, b"Dear diary, today I drew a triangle.\n" * 20, command)
    assert error["code"] == "not_a_capture"
    assert "bad.dsc" in error["message"]


def test_an_empty_file(workspace):
    assert error_for(workspace, b"", "info")["code"] in ("not_a_capture", "capture_truncated")


@pytest.mark.parametrize("command", COMMANDS)
def test_a_file_cut_in_half(workspace, contents, command):
    error = error_for(workspace, contents[:len(contents) // 2], command)
    assert error["code"] == "capture_truncated"
    assert re.search("short|truncated", error["message"])


@pytest.mark.parametrize("end", [VERSION.stop, 100, -100, -1])
def test_a_file_cut_anywhere(workspace, contents, end):
    assert error_for(workspace, contents[:end], "info")["code"] == "capture_truncated"


@pytest.mark.parametrize("command", COMMANDS)
def test_a_file_of_a_newer_format(workspace, contents, command):
    contents[VERSION] = struct.pack("<I", 999)
    error = error_for(workspace, contents, command)
    assert error["code"] == "capture_too_new"
    assert "999" in error["message"]


@pytest.mark.parametrize("percent", range(5, 100, 10))
def test_verify_notices_one_altered_bit(workspace, contents, percent):
    contents[len(contents) * percent // 100] ^= 0x10
    error = error_for(workspace, contents, "verify")
    assert error["code"] == "capture_damaged"
    assert re.search("damaged|altered|checksum", error["message"])


@pytest.mark.parametrize("command", COMMANDS)
def test_a_file_with_noise_for_a_body(workspace, contents, command):
    body = slice(VERSION.stop + 64, -64)
    contents[body] = random.Random(1).randbytes(len(contents[body]))
    assert error_for(workspace, contents, command)["code"] == "capture_damaged"


def test_a_file_that_is_missing(workspace):
    error = error_of(workspace.drawscope("info", "absent.dsc", "--json"))
    assert error["code"] == "io"
    assert "absent.dsc" in error["message"]


def test_a_folder_in_place_of_a_file(workspace):
    assert error_of(workspace.drawscope("info", ".", "--json"))["code"] in ("io", "not_a_capture")


def refuse_image(workspace, good, *flags):
    output = workspace.folder / "out.png"
    output.write_text("an earlier image")
    error = error_of(workspace.drawscope("image", good.path, *flags, "-o", output, "--json"))
    assert workspace.files_left() == ["out.png"]
    assert output.read_text() == "an earlier image"
    return error


@pytest.mark.parametrize("beyond", [1, 1000000])
def test_an_event_that_does_not_exist(workspace, good, beyond):
    event = good.query("info")["calls"] + beyond
    error = refuse_image(workspace, good, "--event", event)
    assert error["code"] == "no_such_event"
    assert str(event) in error["message"]


@pytest.mark.parametrize("name", ["unicorn", "987654"])
def test_a_resource_that_does_not_exist(workspace, good, name):
    error = refuse_image(workspace, good, "--resource", name)
    assert error["code"] == "no_such_resource"
    assert name in error["message"]
