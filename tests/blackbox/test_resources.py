"""Resources by id and by label. tests/programs/scenes/labels.c makes them."""

import numpy
import PIL.Image
import pytest

from checks import MID_RUN, assert_same_picture
from exr import read_exr
from workspace import scene


@pytest.fixture(scope="module", params=[("core", 1), ("core", MID_RUN), ("gles", MID_RUN)], ids=str)
def api_and_frame(request):
    return request.param


@pytest.fixture(scope="module")
def labels(module_workspace, api_and_frame):
    api, frame = api_and_frame
    program = scene("labels", "--api", api)
    return module_workspace.capture(program, "--frame", frame, name=f"{api}-{frame}.dsc")


def by_label(capture):
    return {resource.get("label"): resource for resource in capture.query("resources")["resources"]}


def assert_is_the_awkward_text(text):
    assert text.startswith('say "hi"\\ ') and "caf\u00e9" in text and text.endswith(" end")


def test_resources_have_their_kinds_labels_and_sizes(labels):
    found = {label: (row["kind"], row["bytes"]) for label, row in by_label(labels).items()}
    assert found["result"] == ("buffer", 64)
    assert found["ramp"] == ("texture", 16 * 8 * 4)
    assert found["glow"] == ("texture", 32 * 16 * 16)


def test_ids_are_unique_across_kinds(labels):
    ids = [resource["id"] for resource in labels.query("resources")["resources"]]
    assert len(ids) == len(set(ids)) >= 4


@pytest.mark.parametrize("key", ["label", "id"])
def test_the_image_of_a_texture(labels, key):
    ramp = [[(x * 16, y * 32, 7, 200) for x in range(16)] for y in reversed(range(8))]
    with PIL.Image.open(labels.write_image("--resource", by_label(labels)["ramp"][key])) as image:
        assert_same_picture(numpy.array(image), numpy.array(ramp))


def test_image_reports_what_it_wrote(labels, workspace):
    report = labels.query("image", "--resource", "ramp", "-o", workspace.folder / "ramp.png")
    assert (report["width"], report["height"]) == (16, 8)
    assert "RGBA8" in report["format"].upper()


def test_a_window_image_is_opaque(labels):
    with PIL.Image.open(labels.write_image()) as image:
        assert (image.mode, image.getchannel("A").getextrema()) == ("RGBA", (255, 255))


@pytest.mark.parametrize("chosen_by", ["label", "event"])
def test_exr_keeps_floats(labels, api_and_frame, chosen_by):
    """The default resource of the first clear is its target, the float texture."""
    first_clear = labels.calls("glClearBufferfv")[0]["id"]
    flags = ["--resource", "glow"] if chosen_by == "label" else ["--event", first_clear]
    channels = read_exr(labels.write_image(*flags, suffix="exr"))
    for name, value in zip("RGBA", [api_and_frame[1] + 0.5, -2.25, 0.125, 1]):
        assert channels[name].tolist() == [[value] * 32] * 16


def test_an_awkward_label_stays_text_in_json(labels):
    [label] = [label for label, row in by_label(labels).items() if row["bytes"] == 24]
    assert_is_the_awkward_text(label)
    assert_is_the_awkward_text(labels.events("draw")[0]["marker"])
    assert_is_the_awkward_text(labels.calls("glPushDebugGroup")[0]["args"]["message"])


@pytest.mark.parametrize("command", ["resources", "events", "trace", "profile"])
def test_an_awkward_label_cannot_drive_the_terminal(labels, command):
    """Reading the output also proves that it is UTF-8."""
    text = labels.text(command)
    assert "say " in text
    assert "\x1b" not in text


def test_a_texture_before_the_frame_writes_it(workspace):
    capture = workspace.capture(scene("labels"), "--frame", MID_RUN)
    channels = read_exr(capture.write_image("--resource", "glow", "--event", 1, suffix="exr"))
    assert (channels["R"] == MID_RUN - 1 + 0.5).all()
