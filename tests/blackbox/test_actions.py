"""Two clears and seven draws a frame, inside the program's own timer query."""

import json

import pytest

from checks import MID_RUN, assert_exact, assert_same_picture
from stripes import pictures_after_each_action
from workspace import scene, scene_in, vulkan_scene

SLOW_DRAW = 4

PROGRAMS = {
    "opengl": scene("stripes", "--api", "core"),
    # Reading back would be a copy, and so one action more.
    "vulkan": vulkan_scene("stripes", "--no-read-back"),
    "vulkan-dynamic": vulkan_scene("stripes_dynamic", "--no-read-back"),
    "vulkan-secondary": vulkan_scene("stripes_secondary", "--no-read-back"),
    **{
        api: scene_in(api.replace("-", "_"), "stripes", "--no-read-back")
        for api in ["d3d11", "d3d11-10_0", "d3d10"]
    },
}
CALLS = {
    "opengl": {"clear": "glClear", "draw": "glDrawArrays", "present": "glXSwapBuffers"},
    "vulkan": {
        "clear": "vkCmdClearAttachments",
        "draw": "vkCmdDraw",
        "present": "vkQueuePresentKHR",
    },
    **{
        api: {
            "clear": f"{interface}::ClearRenderTargetView",
            "draw": f"{interface}::DrawIndexedInstanced",
            "present": "IDXGISwapChain::Present",
        }
        for api, interface in [("d3d11", "ID3D11DeviceContext"), ("d3d10", "ID3D10Device")]
    },
}
ACTIONS = [
    ("clear", ""),
    *[("draw", "Scene/Opaque")] * 4,
    ("draw", "Scene/Slow"),
    ("clear", "Overlay"),
    *[("draw", "Overlay")] * 2,
    ("present", ""),
]
# Direct3D cannot clear a part of a target, so there this one is of depth.
SECOND_CLEAR = 6


def calls_of(api):
    calls = [CALLS[api][kind] for kind, _ in ACTIONS]
    calls[SECOND_CLEAR] = calls[SECOND_CLEAR].replace("RenderTarget", "DepthStencil")
    return calls


@pytest.fixture(scope="module", params=PROGRAMS)
def variant(request):
    return request.param


@pytest.fixture
def api(variant):
    return variant.split("-")[0]


@pytest.fixture(scope="module", params=[1, MID_RUN])
def frame(request):
    return request.param


@pytest.fixture(scope="module")
def stripes(module_workspace, variant, frame):
    name = f"{variant}-{frame}.dsc"
    program = [*PROGRAMS[variant], "--frames", frame]
    return module_workspace.capture(program, "--frame", frame, name=name).open()


@pytest.mark.parametrize("name", PROGRAMS)
def test_the_arithmetic_agrees_with_the_program(workspace, name):
    program = [word for word in PROGRAMS[name] if word != "--no-read-back"]
    alone = workspace.run_program([*program, "--frames", MID_RUN]).require_status(0)
    for frame in [1, MID_RUN]:
        pictures = pictures_after_each_action(frame, has_bar="d3d" not in name)
        assert_same_picture(pictures[-1], alone.frame(frame))


def test_info_counts_actions_by_kind(stripes, api):
    info = stripes.query("info")
    assert (info["api"], info["frames"]) == (api, 1)
    assert info["actions"] == {"draw": 7, "clear": 2, "dispatch": 0, "copy": 0, "present": 1}


def test_events_lists_each_action_under_its_marker(stripes, api):
    listed = [(event["kind"], event["call"], event["marker"] or "") for event in stripes.events()]
    assert listed == [(kind, call, marker) for (kind, marker), call in zip(ACTIONS, calls_of(api))]


def test_an_events_id_is_its_place_in_the_trace(stripes, api):
    calls, events = stripes.calls(), stripes.events()
    names = [calls[event["id"] - 1]["name"] for event in events]
    assert names == calls_of(api)
    assert events[-1]["id"] == len(calls)


def test_the_image_is_right_after_each_action(stripes, api, frame):
    pictures = pictures_after_each_action(frame, has_bar="d3d" not in api)
    for event, picture in zip(stripes.events(), pictures, strict=True):
        if "DepthStencil" in event["call"]:
            assert stripes.query("texels", "--event", event["id"])["aspect"] == "depth"
        else:
            assert_same_picture(stripes.image("--event", event["id"]), picture, f"event {event}")


def test_the_call_before_a_draw_does_not_show_it(stripes, frame):
    second_draw = stripes.events("draw")[1]["id"]
    assert_same_picture(
        stripes.image("--event", second_draw - 1), pictures_after_each_action(frame)[1]
    )


def test_the_replay_is_exact(stripes):
    assert_exact(stripes)


def test_the_slow_draw_stands_out_in_the_profile(stripes):
    profile = stripes.query("profile", "--repeats", 3)
    draws = [event for event in profile["events"] if event["kind"] == "draw"]
    assert [draw["id"] for draw in draws] == [event["id"] for event in stripes.events("draw")]
    assert sum(event["kind"] == "clear" for event in profile["events"]) == 2

    times = [draw["counters"]["GPUTime"] for draw in draws]
    slow = times.pop(SLOW_DRAW)
    assert min(times) >= 0
    assert slow > 5 * max(times)
    assert profile["total"]["GPUTime"] > slow / 2
    assert "Scene/Slow" in json.dumps(profile)


def test_the_profile_for_people_names_the_markers(stripes):
    text = stripes.text("profile", "--counters", "VerticesIn")
    assert all(marker in text for marker in ["Scene", "Opaque", "Slow", "Overlay"])


def test_glend_and_a_list_that_draws_are_one_draw_each(workspace):
    capture = workspace.capture(scene("legacy_actions"), "--frame", MID_RUN)
    draws = capture.events("draw")
    assert [draw["call"] for draw in draws] == ["glEnd", "glCallList"]
    assert capture.query("info")["actions"]["draw"] == 2

    only_the_first = capture.run.frame(MID_RUN)
    only_the_first[:64] = only_the_first[0, 0]
    assert_same_picture(capture.image("--event", draws[0]["id"]), only_the_first)


def test_compiling_a_list_draws_nothing(workspace):
    assert workspace.capture(scene("legacy_actions")).query("info")["actions"]["draw"] == 2


@pytest.mark.parametrize(
    "program, kind, count",
    [
        (scene("accumulating_compute", "--no-read-back"), "dispatch", 2),
        (scene("kept_renderbuffers", "--no-read-back"), "copy", 1),
        (vulkan_scene("accumulating_compute", "--no-read-back"), "dispatch", 2),
        (vulkan_scene("accumulating_compute"), "copy", 1),
        (scene_in("d3d11", "accumulating_compute", "--no-read-back"), "dispatch", 2),
        (scene_in("d3d11", "accumulating_compute"), "copy", 1),
    ],
    ids=[f"{api}-{kind}" for api in ["opengl", "vulkan", "d3d11"] for kind in ["dispatch", "copy"]],
)
def test_dispatches_and_copies_are_not_draws(workspace, program, kind, count):
    capture = workspace.capture(program, "--frame", MID_RUN)
    actions = capture.query("info")["actions"]
    assert (actions[kind], actions["draw"]) == (count, 1)
    assert len(capture.events(kind)) == count


@pytest.mark.parametrize("api", ["opengl", "vulkan", "d3d11"])
def test_a_group_from_an_earlier_frame_is_part_of_the_marker(workspace, api):
    capture = workspace.capture(scene_in(api, "group_left_open"), "--frame", MID_RUN)
    assert [draw["marker"] for draw in capture.events("draw")] == ["Level/Sky"]


def test_a_refused_draw_carries_its_error(workspace):
    draws = workspace.capture(scene("refused_draw"), "--frame", MID_RUN).events("draw")
    assert [draw.get("error") for draw in draws] == ["GL_INVALID_ENUM", None]


@pytest.mark.parametrize("api", ["opengl", "vulkan", "d3d11"])
def test_compiling_a_shader_is_not_counted_as_its_first_draws_time(workspace, api):
    """Frame 1 holds the link, and with no cache the driver compiles at the first draw."""
    capture = workspace.capture([*PROGRAMS[api], "--frames", 1])
    profile = capture.query("profile", environment={"MESA_SHADER_CACHE_DISABLE": "true"})
    times = [event["counters"]["GPUTime"] for event in profile["events"] if event["kind"] == "draw"]
    assert times.pop(SLOW_DRAW) > 5 * max(times)
