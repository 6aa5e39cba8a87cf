"""History and overlays on every kind of draw and of target that OpenGL and GLES have."""

import pytest
from debugging import batch
from probed import ELSEWHERE, PIXEL, SQUARE, WAYS, Probed, mask_of, where
from workspace import scene

RED, GREEN, MAGENTA, YELLOW = (230, 40, 40), (40, 200, 80), (255, 0, 255), (255, 230, 0)
# Of the overdraw overlay.
ONCE, THRICE = (30, 60, 180), GREEN

FATES = [
    ("", None),
    ("base", None),
    ("culled", "cull"),
    ("scissored", "scissor"),
    ("discarded", "discard"),
    ("stencilled", "stencil"),
    ("hidden", "depth"),
    ("doubled", None),
]


def check_history(answer, has_color=True):
    history = answer["history"]
    assert [(entry["marker"], entry["failed"]) for entry in history] == FATES
    near, far = history[-1]["fragments"]
    assert (near["primitive"], near["failed"]) == (1, None)
    assert (far["primitive"], far["failed"]) == (3, "depth")
    assert [near["depth"], far["depth"]] == pytest.approx([0.25, 0.375], abs=1e-6)
    if has_color:
        assert near["output"] == pytest.approx([0, 1, 0, 1], abs=1e-6)
        assert history[1]["after"][:3] == [1, 0, 0]
        assert history[-1]["after"][:3] == [0, 1, 0]


@pytest.mark.parametrize("name, api", [*WAYS, ("window_samples", "core")])
def test_each_kind_of_draw_is_followed_and_leaves_no_trace(workspace, name, api):
    probed = Probed(workspace, name, api)
    history, culled, hidden, slanted, after_probes, overdraw, after_sweep = probed.ask(
        ["history", "--pixel", PIXEL],
        probed.overlay("highlight", "culled"),
        probed.overlay("depth", "hidden"),
        probed.overlay("highlight", "slanted"),
        ["image"],
        probed.overlay("overdraw", "doubled"),
        ["image", "--event", probed.capture.events("present")[0]["id"] - 1],
    )
    check_history(history)
    assert (where(culled, MAGENTA) == mask_of(SQUARE)).all()
    assert (where(hidden, RED) == mask_of(SQUARE)).all()
    blue = where(probed.frame, (0, 0, 255))
    if name == "window_samples":  # the read-back may show only one sample of each pixel
        assert where(slanted, MAGENTA)[blue].all()
    else:
        assert (where(slanted, MAGENTA) == blue).all()
    # "discarded" counts there, and "doubled" hides its own second square.
    assert (where(overdraw, THRICE) == mask_of(SQUARE)).all()
    assert (where(overdraw, ONCE) == mask_of(ELSEWHERE)).all()
    assert (after_probes == probed.frame).all()
    assert (after_sweep == probed.frame).all()


@pytest.mark.parametrize("api", ["core", "gles"])
@pytest.mark.parametrize("name", ["two", "samples", "integer", "depth", "layers"])
def test_each_kind_of_target_is_followed(workspace, name, api):
    probed = Probed(workspace, name, api)
    layer = ["--layer", 1] if name == "layers" else []
    history, hidden = probed.ask(
        ["history", "--pixel", PIXEL, "--resource", "target", *layer],
        probed.overlay("depth", "hidden"),
    )
    check_history(history, has_color=name != "depth")
    assert (where(hidden, RED) == mask_of(SQUARE)).all()


def test_a_gles_window_with_samples_is_followed_though_it_cannot_be_copied(workspace):
    probed = Probed(workspace, "window_samples", "gles")
    history, hidden, base, image = probed.ask(
        ["history", "--pixel", PIXEL],
        probed.overlay("depth", "hidden"),
        probed.overlay("depth", "base"),
        ["image"],
    )
    check_history(history)
    assert (where(hidden, RED) == mask_of(SQUARE)).all()
    assert (where(base, GREEN) == mask_of(SQUARE)).all()
    assert (image == probed.frame).all()


@pytest.mark.parametrize("name", ["lists", "lasting_lists"])
def test_why_knows_the_state_that_a_list_sets_for_itself(workspace, name):
    probed = Probed(workspace, name, "legacy")
    why, image = probed.ask(["why", "--event", probed.events["culled"]], ["image"])
    assert why["cause"] == "culled" and "culls front faces" in why["message"]
    assert (image == probed.frame).all()


def test_a_layer_has_only_the_draws_that_reach_it(workspace):
    probed = Probed(workspace, "layers", "core")
    pixel = ["history", "--pixel", PIXEL, "--resource", "target", "--layer"]
    answers = probed.ask([*pixel, 0], [*pixel, 2])
    markers = [[entry["marker"] for entry in answer["history"]] for answer in answers]
    assert markers == [[""], ["", "elsewhere"]]


def test_an_overlay_is_of_the_layer_that_its_draw_reaches(workspace):
    probed = Probed(workspace, "layers", "core")
    overlay = probed.overlay("highlight", "elsewhere")
    found, named, other = probed.ask(overlay, [*overlay, "--layer", 2], [*overlay, "--layer", 0])
    assert (where(found, MAGENTA) == mask_of(ELSEWHERE)).all()
    assert (where(named, MAGENTA) == mask_of(SQUARE)).all()
    assert not where(other, MAGENTA).any()


def test_a_read_of_a_windows_depth_is_a_use_of_it(workspace):
    probed = Probed(workspace, "read_depth", "core")
    draws = probed.capture.events("draw")[-2:]
    read, unread = probed.ask(*(["why", "--event", draw["id"]] for draw in draws))
    assert read["visible"] and "the depth that it writes" in read["message"]
    assert unread["cause"] == "masked"


@pytest.mark.parametrize("name", ["lists", "arrays"])
def test_lists_and_programs_that_the_frame_itself_makes_are_followed(workspace, name):
    probed = Probed(workspace, name, "legacy" if name == "lists" else "core", frame=1)
    history, image = probed.ask(["history", "--pixel", PIXEL], ["image"])
    check_history(history)
    assert (image == probed.frame).all()


@pytest.mark.parametrize("api", ["core", "gles"])
def test_a_wireframe_has_edges_and_no_inside(workspace, api):
    probed = Probed(workspace, "arrays", api)
    wires, faces = probed.ask(
        probed.overlay("wireframe", "base"), probed.overlay("backfaces", "culled")
    )
    edges = where(wires, YELLOW)
    # Four sides and a diagonal, which share their corners.
    assert 5 * 48 - 8 <= edges.sum() <= 5 * 48
    assert not edges[20:30, 20:30].any()
    assert (where(faces, GREEN) == mask_of(SQUARE)).all()


@pytest.mark.parametrize("api", ["core", "gles"])
def test_writes_that_are_no_draws_are_listed_where_they_fall(workspace, api):
    probed = Probed(workspace, "writes", api)
    pixel = ["history", "--resource", "target", "--pixel"]
    top, small = probed.ask([*pixel, "1,14"], [*pixel, "0,7", "--mip", 1])
    assert [(entry["call"], entry["failed"]) for entry in top["history"]] == [
        ("glClearBufferfv", None),
        ("glTexSubImage2D", None),
        ("glCopyImageSubData", None),
        ("glBlitFramebuffer", None),
        ("glClearBufferfv", "scissor"),
        ("glDispatchCompute", None),
    ]
    assert [entry["call"] for entry in small["history"]] == ["glGenerateMipmap"]


def test_each_draw_of_a_list_is_judged_by_its_own_state(workspace):
    probed = Probed(workspace, "parts", "legacy")
    layers, lost = (event["id"] for event in probed.capture.events("draw"))
    history, why, shown, state, first, missing, image = probed.ask(
        ["history", "--pixel", "64,64"],
        ["why", "--event", lost],
        ["why", "--event", layers],
        ["state", "--event", layers, "--part", 4],
        ["state", "--event", layers],
        ["state", "--event", layers, "--part", 5],
        ["image"],
    )
    draws = history["history"][1:]
    assert [(entry["event"], entry["part"], entry["failed"]) for entry in draws] == [
        (layers, 1, "cull"),
        (layers, 2, None),
        (layers, 3, "depth"),
        (layers, 4, None),
        (lost, 1, "cull"),
        (lost, 2, "depth"),
        (lost, 3, "scissor"),
    ]
    for entry in draws:
        assert [fragment["failed"] for fragment in entry["fragments"]] == [entry["failed"]]
    colors = [entry["after"][:3] for entry in draws[:4]]
    assert colors == [[0, 0, 0], [1, 0, 0], [1, 0, 0], [0, 1, 0]]
    assert draws[3]["depth"] == pytest.approx({"before": 0.5, "after": 0.75}, abs=1e-6)
    assert why["cause"] == "depth" and "`equal`" in why["message"]
    assert "part 2 of 3" in why["message"] and f"from event {layers}" in why["message"]
    assert shown["visible"]
    assert (state["arguments"]["part"], state["arguments"]["parts"]) == (4, 4)
    assert state["depth"]["compare"] == "greater"
    assert first["arguments"]["part"] == 1
    assert "1 to 4" in missing["error"]["message"]
    assert "GL_FLAT" in str(state)
    assert (image == probed.frame).all()


def test_a_window_has_the_clears_of_the_aspect_that_is_asked_for(workspace):
    probed = Probed(workspace, "parts", "legacy")
    aspects = ["color", "depth", "stencil"]
    answers = probed.ask(*(["history", "--pixel", "0,0", "--aspect", each] for each in aspects))
    events = [[entry["event"] for entry in answer["history"]] for answer in answers]
    assert events == [[clear["id"]] for clear in probed.capture.events("clear")]


@pytest.mark.parametrize("frame", [1, 2])
def test_writes_are_followed_through_views(workspace, frame):
    probed = Probed(workspace, "views", "core", frame)
    pixel = ["history", "--pixel", "0,0", "--resource"]
    *same, other_layer, other_level = probed.ask(
        [*pixel, "inner"],
        [*pixel, "outer", "--layer", 1],
        [*pixel, "whole", "--mip", 1, "--layer", 2],
        [*pixel, "whole", "--mip", 1, "--layer", 1],
        [*pixel, "whole", "--layer", 2],
    )
    calls = ["glClearTexImage", "glTexSubImage2D", *["glClear", "glDrawArrays"] * 2]
    for answer in same:
        assert [entry["call"] for entry in answer["history"]] == calls
        assert [len(entry["fragments"]) for entry in answer["history"]] == [0, 0, 0, 1, 0, 1]
    assert other_layer["history"] == []
    assert [entry["call"] for entry in other_level["history"]] == ["glClearTexImage"]


@pytest.mark.parametrize("api", ["core", "gles"])
def test_a_seek_back_restores_whatever_no_clear_has_wiped(workspace, api):
    probed = Probed(workspace, "kept", api)
    clears = [event["id"] for event in probed.capture.events("clear")]
    looks = [
        ["image", "--resource", label, "--event", event]
        for event in [clears[0] - 1, clears[3]]
        for label in ["wiped", "masked", "scissored", "grown"]
    ]
    # Each place is new to its worker, and the second replays to the end before each.
    forward = probed.ask(*looks)
    ends = [["history", "--pixel", f"{index},0"] for index in range(len(looks))]
    *backward, small = probed.ask(
        *(command for pair in zip(ends, looks) for command in pair),
        ["history", "--pixel", "0,0", "--resource", "grown", "--mip", 1, "--event", clears[3]],
    )
    for fresh, again in zip(forward, backward[1::2]):
        assert (fresh == again).all()
    assert forward[0].any() and not forward[4].any() and forward[5].any()
    assert "no mip level 1" in small["error"]["message"]


def test_the_front_buffer_has_a_history_of_its_own(workspace):
    program = scene("front_buffer", "--api", "legacy", "--frames", 2)
    capture = workspace.capture(program, "--frame", 2)
    back_clear, front_clear = (event["id"] for event in capture.events("clear"))
    front_draw = capture.events("draw")[1]["id"]
    pixel = ["history", "--pixel", "47,80"]
    back, front, why = batch(
        capture, [pixel, [*pixel, "--event", front_draw], ["why", "--event", front_draw]]
    )
    assert [entry["event"] for entry in front["history"]] == [front_clear, front_draw]
    events = [entry["event"] for entry in back["history"]]
    assert back_clear in events and not {front_clear, front_draw} & set(events)
    assert why["visible"]
