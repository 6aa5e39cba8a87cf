"""History and overlays on Vulkan's odd passes and draws, and seeking among them."""

import pytest

from debugging import batch
from workspace import vulkan_scene

SIZE = 128


def capture_of(workspace, name, frame=1):
    workspace.validate()
    return workspace.capture(vulkan_scene(name, "--frames", frame), "--frame", frame, name=name)


@pytest.fixture(scope="module")
def oddities(module_workspace):
    return capture_of(module_workspace, "probe_oddities")


def draws_of(capture, marker):
    return [event["id"] for event in capture.events("draw") if event["marker"] == marker]


def history(capture, name, pixel, *flags):
    return capture.query("history", "--resource", name, "--pixel", pixel, *flags)["history"]


def drawn(entries):
    return [entry for entry in entries if entry["call"].startswith("vkCmdDraw")]


def test_an_integer_target_has_whole_outputs(oddities):
    [draw] = drawn(history(oddities, "integers", "5,5"))
    assert [each["output"][:2] for each in draw["fragments"]] == [[-7, 1000], [-7, 1001]]
    assert [each["primitive"] for each in draw["fragments"]] == [0, 1]
    assert draw["after"][:2] == [-7, 1001]


def test_a_target_of_depth_alone_has_biased_depths(oddities):
    entries = history(oddities, "shadow", "5,5")
    assert entries[0]["call"] == "vkCmdBeginRendering"
    assert [entry["failed"] for entry in entries[1:]] == [None, "depth", None]
    depths = [entry["fragments"][0]["depth"] for entry in entries[1:]]
    assert [depths[0], depths[2]] == pytest.approx([entries[i]["after"][0] for i in (1, 3)])
    assert depths[1] == pytest.approx(depths[0] + 0.25, abs=2 / 65535)
    assert depths[0] > 0.5 + 60 / 65535


def test_each_view_has_its_own_history(oddities):
    cases = [(0, "5,100", 1), (0, "120,100", 0), (1, "5,100", 0), (1, "120,100", 1)]
    for layer, pixel, count in cases:
        assert len(drawn(history(oddities, "eyes", pixel, "--layer", layer))) == count


def test_a_draw_touches_only_the_layer_that_it_chooses(oddities):
    assert not drawn(history(oddities, "layered", "5,5", "--layer", 0))
    [draw] = drawn(history(oddities, "layered", "5,5", "--layer", 1))
    assert [each["output"][2] for each in draw["fragments"]] == [0, 0.25]
    assert [each["primitive"] for each in draw["fragments"]] == [None, None]


def test_fragments_that_share_a_pixels_samples_are_listed_once_each(oddities):
    halves, stack = drawn(history(oddities, "samples", f"64,{SIZE - 65}"))
    assert [each["primitive"] for each in halves["fragments"]] == [0, 1]
    assert [each["depth"] for each in stack["fragments"]] == pytest.approx(
        [0.5, 0.375, 0.25, 0.125], abs=1e-6
    )
    assert [each["failed"] for each in stack["fragments"]] == [None, None, "discard", None]
    assert stack["fragments"][3]["output"] == [0, 1, 0.75, 1]


def test_a_resolve_is_at_the_end_of_its_pass(oddities):
    [resolve] = history(oddities, "mean", "5,5")
    assert resolve["call"] == "vkCmdEndRenderPass"
    assert resolve["after"] == pytest.approx([0, 1, 0.75, 1], abs=1 / 255)
    assert resolve["before"] != resolve["after"]


def test_a_clip_distance_is_named(oddities):
    assert [entry["failed"] for entry in drawn(history(oddities, "clipped", "5,5"))] == ["clip"]
    assert [entry["failed"] for entry in drawn(history(oddities, "clipped", "100,5"))] == [None]


def test_what_a_probe_stores_is_read_back_by_it_and_never_shows(oddities):
    [event] = draws_of(oddities, "counting")
    path = oddities.workspace.new_folder() / "counts"
    answers = batch(
        oddities,
        [
            ["history", "--event", event, "--pixel", "5,5"],
            ["image", "--event", event, "--overlay", "overdraw"],
            ["buffer", "--resource", "counts", "-o", path],
        ],
    )
    [draw] = drawn(answers[0]["history"])
    assert draw["fragments"][1]["output"] == pytest.approx([0.2, 0, 0, 1])
    assert int.from_bytes(path.read_bytes()[:4], "little") == 2 * SIZE * SIZE
    assert path.read_bytes() == oddities.buffer("--resource", "counts")


def test_a_stop_inside_a_query_does_not_change_its_result(oddities):
    unseen, _ = draws_of(oddities, "queried")
    path = oddities.workspace.new_folder() / "results"
    batch(oddities, [["image", "--event", unseen], ["buffer", "--resource", "results", "-o", path]])
    assert int.from_bytes(path.read_bytes(), "little") > 0


def test_going_on_does_not_resolve_over_a_later_subpass(oddities):
    first, second = drawn(history(oddities, "resolved", "5,5"))
    assert [first["after"][0], second["after"][0]] == pytest.approx([0.5, 0.75], abs=1 / 255)


def test_a_stop_in_a_subpass_does_not_show_its_resolve(workspace):
    capture = capture_of(workspace, "probe_oddities", 2)
    resolve = history(capture, "resolved", "5,5")[0]
    assert resolve["call"] == "vkCmdNextSubpass"
    assert resolve["after"][0] < 0.1 and resolve["before"] != resolve["after"]


def test_tessellated_fragments_are_numbered_by_their_patches(oddities):
    stack, hidden = drawn(history(oddities, "patches", "100,5"))
    assert [each["primitive"] for each in stack["fragments"]] == [0, 2, 3]
    assert [each["depth"] for each in stack["fragments"]] == pytest.approx([0.5, 0.25, 0.125])
    assert [each["failed"] for each in stack["fragments"]] == [None, "discard", None]
    assert stack["after"] == pytest.approx([1, 0, 0.75, 1], abs=1 / 255)
    assert hidden["failed"] == "depth"
    assert [each["failed"] for each in drawn(history(oddities, "patches", "5,5"))] == ["clip"] * 2
    verdict = oddities.query("why", "--event", hidden["event"])
    assert (verdict["cause"], verdict["other_event"]) == ("depth", stack["event"])
    legend = oddities.query("image", "--event", hidden["event"], "--overlay", "depth")["legend"]
    assert f"failed the depth test: {SIZE * SIZE // 2:,} pixels" in legend


def test_a_geometry_shaders_fragments_have_the_numbers_that_it_gives(oddities):
    [draw] = drawn(history(oddities, "twice", "5,5"))
    assert [each["primitive"] for each in draw["fragments"]] == [10, 11, 12, 13]
    assert [each["depth"] * 16 for each in draw["fragments"]] == pytest.approx([8, 9, 6, 7])
    assert [each["failed"] for each in draw["fragments"]] == [None, "depth", None, "depth"]


def test_why_follows_a_draw_into_the_layer_that_it_chooses(oddities):
    [event] = draws_of(oddities, "layered")
    verdict = oddities.query("why", "--event", event)
    assert (verdict["visible"], verdict["layer"]) == (True, 1)
    masked = oddities.query("why", "--event", event, "--edit", f"state@{event}:color_mask=none")
    assert (masked["cause"], masked["layer"]) == ("masked", 1)


def test_an_overlay_follows_a_draw_into_its_layer(oddities):
    [event] = draws_of(oddities, "layered")
    overlay = ["image", "--event", event, "--overlay", "highlight"]
    found, other = oddities.query(*overlay), oddities.query(*overlay, "--layer", 0)
    assert found["layer"] == 1 and not found["legend"].endswith(": 0 pixels")
    assert other["legend"].endswith(": 0 pixels")


SCENES = [
    "conditional_rendering", "deferred_subpasses", "dynamic_state", "imageless_framebuffer",
    "indirect_secondary", "kept_depth_stencil", "pipeline_libraries", "push_descriptor_templates",
    "suspended_rendering", "transform_feedback",
]  # fmt: skip


@pytest.mark.parametrize("name", SCENES)
def test_histories_account_for_what_the_program_drew(workspace, name):
    capture = capture_of(workspace, name, 2)
    frame = capture.run.frame(2)
    pixels = [(x, y) for x in (22, 40, 90) for y in (25, 42, 100)]
    stops = [["image", "--event", event["id"]] for event in capture.events("draw")]
    path = workspace.new_folder() / "last.png"
    asked = [["history", "--pixel", f"{x},{y}"] for x, y in pixels]
    answers = batch(capture, [*stops, ["image", "-o", path], *asked])[-len(asked):]
    assert path.read_bytes() == capture.write_image("--stored").read_bytes()
    for (x, y), answer in zip(pixels, answers):
        last = answer["history"][-1]["after"]
        assert [round(value * 255) for value in last[:3]] == list(frame[y, x])
        for draw in drawn(answer["history"]):
            assert draw["fragments"] or not draw["passed"]
            assert draw["passed"] or draw["before"] == draw["after"]
    assert any(draw["passed"] for answer in answers for draw in drawn(answer["history"]))


@pytest.mark.parametrize("name", ["deferred_subpasses", "device_address"])
def test_a_probe_reads_input_attachments_and_addresses_as_the_draw_does(workspace, name):
    capture = capture_of(workspace, name)
    [draw] = drawn(capture.query("history", "--pixel", "90,40")["history"])
    assert draw["fragments"][0]["output"][:3] == pytest.approx(draw["after"][:3], abs=1 / 255)


def test_a_pixel_is_found_among_50000_draws(workspace):
    capture = workspace.capture(vulkan_scene("probe_crowd", "--frames", 1))
    draws = [event["id"] for event in capture.events("draw")]
    entries = drawn(capture.query("history", "--pixel", "7,2")["history"])
    assert [entry["event"] for entry in entries] == draws[2 * SIZE + 7::SIZE * SIZE]
