"""`why` on the gallery of programs/common/gallery.c."""

import pytest

from checks import error_of
from debugging import APIS, batch, gallery, kept_open
from workspace import scene_in

# The cause, and what its message must mention. The subject covers 2,048 pixels.
BROKEN = {
    "no_vertices": ("no_vertices", "no vertices"),
    "off_screen": ("off_screen", "right of the view"),
    "behind": ("off_screen", "behind the camera"),
    "nan_positions": ("nan", "NaN"),
    "degenerate": ("degenerate", "no area"),
    "empty_viewport": ("empty_viewport", "viewport"),
    "rasterizer_discard": ("rasterizer_discard", "discard"),
    "culled": ("culled", "back faces"),
    "scissored": ("scissored", "8x8 at 0,0"),
    "discarded": ("discarded", "2,048 pixels"),
    "alpha_test": ("discarded", "alpha test"),
    "depth": ("depth", "and the buffer has 0.25"),
    "stencil": ("stencil", "the reference is 1 under the mask 0xFF, and the buffer has 0"),
    "masked": ("masked", "colour mask"),
    "blended_away": ("blended_away", "(1, 0, 0, 0)"),
    "incomplete_texture": ("incomplete_texture", "(0, 0, 0, 1). T"),
    "incomplete_framebuffer": ("incomplete_framebuffer", "ramebuffer"),
    "painted_over": ("painted_over", "2,048 pixels"),
    "cleared_over": ("painted_over", "Clear"),
}
ONLY_IN = {
    "alpha_test": ["legacy"],
    "discarded": APIS[1:],
    "incomplete_texture": APIS[1:],
    "incomplete_framebuffer": APIS[:3],
}
SOUND = ["sound", "sound_partly_hidden", "sound_depth_only"]
BROKEN_IN_DIRECT3D = {**BROKEN, "incomplete_texture": ("incomplete_texture", "t0 (picture)")}
DIRECT3D_FRAMES = 21


def assert_cause(capture, events, name, causes=BROKEN):
    answer = capture.query("why", "--event", events["Subject"])
    cause, words = causes[name]
    assert (answer["visible"], answer["cause"]) == (False, cause), answer["message"]
    assert words in answer["message"]
    if name in ("depth", "painted_over", "cleared_over"):
        assert answer["other_event"] == events.get("Wall", events.get("Cover"))


@pytest.mark.parametrize(
    "api, name", [(api, name) for name in BROKEN for api in ONLY_IN.get(name, APIS)]
)
def test_a_broken_draw_gets_its_cause(workspace, api, name):
    # Only a capture that has a Vulkan image's whole life can tell that nothing has written to it.
    frame = 1 if (api, name) == ("vulkan", "incomplete_texture") else 2
    assert_cause(*gallery(workspace, api, f"broken_{name}", frame), name)


@pytest.mark.parametrize("name", SOUND)
@pytest.mark.parametrize("api", APIS)
def test_a_draw_that_is_right_gets_no_cause(workspace, api, name):
    capture, events = gallery(workspace, api, name)
    for answer in batch(capture, [["why", "--event", event] for event in events.values()]):
        assert (answer["visible"], answer["cause"]) == (True, None), answer["message"]


@pytest.fixture(scope="module", params=["d3d11", "d3d10"])
def direct3d(request, module_workspace):
    """The whole gallery in one capture, and each of its scenes' events by their markers."""
    program = scene_in(request.param, "gallery", "--frames", DIRECT3D_FRAMES)
    capture = module_workspace.capture(program, "--frames", DIRECT3D_FRAMES, name=request.param)
    scenes = {}
    for event in capture.events():
        name, _, marker = (event["marker"] or "").partition("/")
        if marker:
            scenes.setdefault(name, {})[marker] = event["id"]
    if request.param == "d3d10":
        # Its stream output cannot leave the rasteriser out.
        del scenes["broken_rasterizer_discard"]
    with kept_open(capture) as opened:
        yield opened, scenes


def test_each_broken_draw_of_direct3d_gets_its_cause(direct3d):
    capture, scenes = direct3d
    names = [name for name in BROKEN if f"broken_{name}" in scenes]
    assert len(names) >= 16
    for name in names:
        assert_cause(capture, scenes[f"broken_{name}"], name, BROKEN_IN_DIRECT3D)


def test_a_draw_of_direct3d_that_is_right_or_mended_gets_no_cause(direct3d):
    capture, scenes = direct3d
    mended = [scenes["broken_culled"]["Subject"], "--edit", "state:cull=none"]
    for words in [*([event] for name in SOUND for event in scenes[name].values()), mended]:
        answer = capture.query("why", "--event", *words)
        assert (answer["visible"], answer["cause"]) == (True, None), answer["message"]


def test_a_draw_is_visible_by_the_depth_or_stencil_that_it_writes(workspace):
    capture, events = gallery(workspace, "legacy", "state_colorless")
    answers = dict(zip(events, batch(capture, [["why", "--event", at] for at in events.values()])))
    assert answers.pop("Unused mask")["cause"] == "stencil"
    assert set(answers) == {"Mask", "Shadow volume", "Occluder", "Read depth"}
    for answer in answers.values():
        assert answer["visible"] and "to 4,096 pixels" in answer["message"], answer["message"]


@pytest.mark.parametrize("api", ["core", "vulkan"])
def test_the_edit_that_a_cause_suggests_mends_the_draw(workspace, api):
    capture, events = gallery(workspace, api, "broken_culled")
    subject = events["Subject"]
    assert "culled" in capture.text("why", "--event", subject)
    assert capture.query("why", "--event", subject, "--edit", "state:cull=none")["visible"]
    assert capture.query("why", "--event", subject, "--edit", "skip")["cause"] == "skipped"


def test_a_draw_that_repeats_the_last_frames_picture_is_visible(workspace):
    program = scene_in("core", "sound", "--frames", 3)
    capture = workspace.capture(program, "--frame", 2, "--frames", 2)
    second = capture.events("draw")[1]["id"]
    present = capture.events("present")[0]["id"]
    uncleared = ["--edit", f"skip@{present + 1}-{second - 1}", "--edit", "state:depth_test=off"]
    answer = capture.query("why", "--event", second, *uncleared)
    assert answer["visible"] and "earlier frame" in answer["message"]


def test_only_a_draw_can_be_asked_about(workspace):
    capture, _ = gallery(workspace, "core", "sound")
    clear = capture.events("clear")[0]["id"]
    error = error_of(workspace.drawscope("why", capture.path, "--event", clear, "--json"))
    assert "no draw" in error["message"]
