"""`why` on the gallery of programs/common/gallery.c."""

import functools

import pytest

from checks import error_of
from debugging import APIS, batch, gallery
from workspace import is_direct3d, scene_in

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
EVERY_API = [*APIS, "d3d11", "d3d10"]
ONLY_IN = {
    "alpha_test": ["legacy"],
    "discarded": EVERY_API[1:],
    "incomplete_texture": EVERY_API[1:],
    "incomplete_framebuffer": APIS[:3],
    # Direct3D 10's stream output cannot leave the rasteriser out.
    "rasterizer_discard": EVERY_API[:-1],
}
SOUND = ["sound", "sound_partly_hidden", "sound_depth_only"]
DIRECT3D_FRAMES = 21


@pytest.fixture(scope="module")
def whole_gallery(module_workspace):
    """So that Wine starts once: one capture, and each of its scenes' events by their markers."""

    @functools.cache
    def of(api):
        program = scene_in(api, "gallery", "--frames", DIRECT3D_FRAMES)
        capture = module_workspace.capture(program, "--frames", DIRECT3D_FRAMES, name=api).open()
        scenes = {}
        for event in capture.events():
            name, _, marker = (event["marker"] or "").partition("/")
            if marker:
                scenes.setdefault(name, {})[marker] = event["id"]
        return capture, scenes

    return of


@pytest.fixture
def exhibit(workspace, whole_gallery):
    def of(api, name, frame=2):
        if not is_direct3d(api):
            return gallery(workspace, api, name, frame)
        capture, scenes = whole_gallery(api)
        return capture, scenes[name]

    return of


@pytest.mark.parametrize(
    "api, name", [(api, name) for name in BROKEN for api in ONLY_IN.get(name, EVERY_API)]
)
def test_a_broken_draw_gets_its_cause(exhibit, api, name):
    # Only a capture that has a Vulkan image's whole life can tell that nothing has written to it.
    frame = 1 if (api, name) == ("vulkan", "incomplete_texture") else 2
    capture, events = exhibit(api, f"broken_{name}", frame)
    answer = capture.query("why", "--event", events["Subject"])
    cause, words = BROKEN[name]
    if is_direct3d(api) and name == "incomplete_texture":
        words = "t0 (picture)"
    assert (answer["visible"], answer["cause"]) == (False, cause), answer["message"]
    assert words in answer["message"]
    if name in ("depth", "painted_over", "cleared_over"):
        assert answer["other_event"] == events.get("Wall", events.get("Cover"))


@pytest.mark.parametrize("name", SOUND)
@pytest.mark.parametrize("api", EVERY_API)
def test_a_draw_that_is_right_gets_no_cause(exhibit, api, name):
    capture, events = exhibit(api, name)
    for answer in batch(capture, [["why", "--event", event] for event in events.values()]):
        assert (answer["visible"], answer["cause"]) == (True, None), answer["message"]


def test_a_draw_is_visible_by_the_depth_or_stencil_that_it_writes(workspace):
    capture, events = gallery(workspace, "legacy", "state_colorless")
    answers = dict(zip(events, batch(capture, [["why", "--event", at] for at in events.values()])))
    assert answers.pop("Unused mask")["cause"] == "stencil"
    assert set(answers) == {"Mask", "Shadow volume", "Occluder", "Read depth"}
    for answer in answers.values():
        assert answer["visible"] and "to 4,096 pixels" in answer["message"], answer["message"]


@pytest.mark.parametrize("api", ["core", "vulkan", "d3d11", "d3d10"])
def test_the_edit_that_a_cause_suggests_mends_the_draw(exhibit, api):
    capture, events = exhibit(api, "broken_culled")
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
