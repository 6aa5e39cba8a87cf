"""Captures that earlier releases wrote. Never write one again: add one for each new format."""

import pathlib
import struct

import pytest

from checks import assert_same_picture
from debugging import kept_open
from stripes import pictures_after_each_action
from workspace import Capture

# Each is of the scene `stripes`.
FRAME = 3
FOLDER = pathlib.Path(__file__).parent / "captures"


@pytest.mark.parametrize(
    "version, suffix, api",
    [(1, "", "opengl"), (2, "", "vulkan"), (3, "", "opengl"), (3, "-d3d11", "d3d11")],
)
def test_an_old_capture_opens_and_replays(workspace, version, suffix, api):
    path = FOLDER / f"version-{version}{suffix}.dscap"
    assert struct.unpack_from("<I", path.read_bytes(), 8) == (version,)
    with kept_open(Capture(workspace, path, None)) as capture:
        assert_is_of_the_stripes(capture, api)


def assert_is_of_the_stripes(capture, api):
    info = capture.query("info")
    assert (info["api"], info["first_frame"], info["actions"]["draw"]) == (api, FRAME, 7)
    assert capture.query("verify")["match"]

    pictures = pictures_after_each_action(FRAME, has_bar=api != "d3d11")
    assert_same_picture(capture.image("--stored"), pictures[-1], "the stored image")
    assert_same_picture(capture.image(), pictures[-1], "the replayed image")
    assert_same_picture(capture.image("--event", capture.events("draw")[2]["id"]), pictures[3])
