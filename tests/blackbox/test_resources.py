"""Resources by id and by label. Each program's scenes/labels.c makes them."""

import numpy
import PIL.Image
import pytest

from checks import MID_RUN, assert_same_picture, error_of
from exr import read_exr
from workspace import is_direct3d, scene, scene_in, vulkan_scene


@pytest.fixture(
    scope="module",
    params=[("core", 1), ("core", MID_RUN), ("gles", MID_RUN), ("d3d11", 1), ("d3d10", MID_RUN)],
    ids=str,
)
def api_and_frame(request):
    return request.param


@pytest.fixture(scope="module")
def labels(module_workspace, api_and_frame):
    api, frame = api_and_frame
    program = scene_in(api, "labels")
    return module_workspace.capture(program, "--frame", frame, name=f"{api}-{frame}.dsc").open()


def assert_is_the_awkward_text(text):
    assert text.startswith('say "hi"\\ ') and "caf\u00e9" in text and text.endswith(" end")


def test_resources_have_their_kinds_labels_and_sizes(labels):
    found = {label: (row["kind"], row["bytes"]) for label, row in labels.resources().items()}
    assert found["result"] == ("buffer", 64)
    assert found["ramp"] == ("texture", 16 * 8 * 4)
    assert found["glow"] == ("texture", 32 * 16 * 16)


def test_ids_are_unique_across_kinds(labels):
    ids = [resource["id"] for resource in labels.query("resources")["resources"]]
    assert len(ids) == len(set(ids)) >= 4


@pytest.mark.parametrize("key", ["label", "id"])
def test_the_image_of_a_texture(labels, key):
    ramp = [[(x * 16, y * 32, 7, 200) for x in range(16)] for y in reversed(range(8))]
    with PIL.Image.open(labels.write_image("--resource", labels.resources()["ramp"][key])) as image:
        assert_same_picture(numpy.array(image), numpy.array(ramp))


def test_image_reports_what_it_wrote(labels, workspace):
    report = labels.query("image", "--resource", "ramp", "-o", workspace.folder / "ramp.png")
    assert (report["width"], report["height"]) == (16, 8)
    assert report["format"] in ("GL_RGBA8", "DXGI_FORMAT_R8G8B8A8_UNORM")


def test_a_window_image_is_opaque(labels):
    with PIL.Image.open(labels.write_image()) as image:
        assert (image.mode, image.getchannel("A").getextrema()) == ("RGBA", (255, 255))


@pytest.mark.parametrize("chosen_by", ["label", "event"])
def test_exr_keeps_floats(labels, api_and_frame, chosen_by):
    """The default resource of the first clear is its target, the float texture."""
    first_clear = labels.events("clear")[0]["id"]
    flags = ["--resource", "glow"] if chosen_by == "label" else ["--event", first_clear]
    channels = read_exr(labels.write_image(*flags, suffix="exr"))
    for name, value in zip("RGBA", [api_and_frame[1] + 0.5, -2.25, 0.125, 1]):
        assert channels[name].tolist() == [[value] * 32] * 16


def test_an_awkward_label_stays_text_in_json(labels, api_and_frame):
    [label] = [label for label, row in labels.resources().items() if row["bytes"] == 24]
    assert_is_the_awkward_text(label)
    assert_is_the_awkward_text(labels.events("draw")[0]["marker"])
    push = "BeginEvent" if is_direct3d(api_and_frame[0]) else "glPushDebugGroup"
    *_, text = labels.query("trace", "--grep", push)["calls"][0]["args"].values()
    assert_is_the_awkward_text(text)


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


def test_a_second_replay_starts_with_the_default_texture_empty_again(workspace):
    """Finding a resource replays the whole frame first, and the frame fills that texture."""
    capture = workspace.capture(scene("name_zero_filled_late"))
    [draw] = capture.events("draw")
    window = 1
    image = capture.image("--resource", window, "--event", draw["id"])
    assert_same_picture(image, capture.run.frame(1))


@pytest.fixture(scope="module")
def unusual(module_workspace):
    return module_workspace.capture(scene("unusual_textures"), "--frame", MID_RUN)


def test_exr_keeps_compressed_values_above_one(unusual):
    read_by_the_program = numpy.float32(unusual.run.stdout.splitlines()[0])
    assert read_by_the_program > 1
    channels = read_exr(unusual.write_image("--resource", "bright", suffix="exr"))
    assert channels["R"].tolist() == [[read_by_the_program] * 4] * 4


def test_a_texture_with_no_level_zero_shows_its_base_level(unusual):
    assert unusual.image("--resource", "streamed").tolist() == [[[10, 20, 30], [40, 50, 60]]]


def test_a_buffer_texture_is_one_row(unusual):
    assert unusual.image("--resource", "table").shape == (1, 16, 3)


def test_a_compressed_texture_on_gles_has_the_size_of_its_blocks(workspace):
    """DXT1 takes 8 bytes for each 4 by 4 texels. The scene is in scenes/textures.c."""
    capture = workspace.capture(scene("compressed_copy"), "--frame", MID_RUN)
    assert capture.resources()["blocks"]["bytes"] == 2 * 2 * 8


@pytest.mark.parametrize("api", ["opengl", "d3d11"])
def test_a_label_used_in_each_frame_names_the_resource_that_exists_at_the_event(workspace, api):
    program = scene_in(api, "scratch_texture")
    capture = workspace.capture(program, "--frame", 2, "--frames", 3).open()
    for frame, draw in zip([2, 3, 4], capture.events("draw"), strict=True):
        image = capture.image("--resource", "scratch", "--event", draw["id"])
        assert image.tolist() == [[[frame, 20, 30]]]


def test_asking_for_a_deleted_resource_names_the_event_that_deleted_it(workspace):
    capture = workspace.capture(scene("scratch_texture"), "--frame", MID_RUN)
    [deletion] = capture.calls("glDeleteTextures")
    flags = ["--json", "--resource", "scratch", "-o", "scratch.png"]
    assert workspace.drawscope("image", capture.path, *flags).status == 0
    flags += ["--event", str(deletion["id"] + 1)]
    error = error_of(workspace.drawscope("image", capture.path, *flags))
    assert f"deleted at event {deletion['id']}." in error["message"]


@pytest.fixture(scope="module", params=[1, MID_RUN])
def named(request, module_workspace):
    program, frame = vulkan_scene("named_objects"), request.param
    capture = module_workspace.capture(program, "--frame", frame, name=f"vulkan-{frame}.dsc").open()
    return capture, capture.run.frame(frame)


def test_vulkan_objects_have_their_names_and_sizes(named):
    found = {label: (row["kind"], row["bytes"]) for label, row in named[0].resources().items()}
    assert found["vertices"] == ("buffer", 12 * 6 * 4)
    assert found["canvas"] == ("image", 128 * 128 * 4)


@pytest.mark.parametrize("key", ["label", "id"])
def test_the_image_of_a_vulkan_attachment(named, key):
    capture, shown = named
    assert_same_picture(capture.image("--resource", capture.resources()["canvas"][key]), shown)


def test_exr_keeps_depth_in_the_middle_of_a_pass(named):
    capture, _ = named
    draw = capture.events("draw")[0]["id"]

    def depths(event):
        path = capture.write_image("--resource", "depth", "--event", event, suffix="exr")
        return numpy.unique(read_exr(path)["R"]).tolist()

    assert depths(draw - 1) == [1]
    assert depths(draw) == pytest.approx([0.25, 1], abs=1e-4)


def test_a_handle_in_the_trace_is_its_resources_id(named):
    capture, _ = named
    [binding] = capture.calls("vkCmdBindVertexBuffers")
    assert binding["args"]["pBuffers"] == [capture.resources()["vertices"]["id"]]
