"""`diff`, on the frames of scenes/states.c, each of which differs from the first in one way."""

import functools

import numpy
import pytest

from workspace import is_direct3d, read_colors, scene_in

CHANGED_TILE = 2
CHANGED_DRAW = 1000


@pytest.fixture(scope="module", params=["core", "vulkan", "d3d11"])
def api(request):
    return request.param


@pytest.fixture(scope="module")
def captured(module_workspace, api):
    if api == "vulkan":
        module_workspace.validate()

    @functools.cache
    def capture(name, frame=2):
        program = scene_in(api, f"state_{name}", "--frames", frame)
        made = module_workspace.capture(program, "--frame", frame, name=f"{name}-{api}-{frame}.dsc")
        # Most are compared with this one. GL and Vulkan show that a difference is exit status 1.
        return made.open() if is_direct3d(api) and name == "tiles" else made

    return capture


def diff(a, b, *flags, status=1):
    return a.query("diff", b.path, *flags, status=status)


def action(capture, index, kind="draw"):
    return capture.events(kind)[index]["id"]


def changes(result):
    """With no name of a block, which Direct3D leaves out."""
    return [(each["kind"], each["name"].split(".")[-1]) for each in result["changes"]]


def test_one_uniform_is_named_at_its_draw(captured, module_workspace):
    a, b = captured("tiles"), captured("other_tint")
    path = module_workspace.new_folder() / "difference.png"
    result = diff(a, b, "-o", path)
    assert result["same"] is False
    assert result["first_difference"] == {"a": action(a, 2), "b": action(b, 2)}
    assert changes(result) == [("uniform", "tint")]
    assert (result["changes"][0]["a"], result["changes"][0]["b"]) == ([0.4, 0, 1, 1], [1, 0, 1, 1])
    differing = (a.run.frame(2) != b.run.frame(2)).any(axis=2)
    assert numpy.array_equal(read_colors(path)[:, :, 0] == 255, differing)
    assert result["action"]["output"]["differing"] == differing.sum()
    assert "[0.4, 0, 1, 1]" in a.text("diff", b.path, status=1)


def test_the_order_of_making_objects_does_not_matter(captured):
    result = diff(captured("tiles", 1), captured("other_order", 1), status=0)
    assert (result["same"], result["first_difference"], result["changes"]) == (True, None, [])


@pytest.mark.parametrize(
    ("name", "draw", "change"),
    [
        ("other_block", 0, ("uniform", "glow")),
        ("other_texels", CHANGED_TILE, ("contents", "picture")),
        ("other_state", CHANGED_TILE, ("state", "color_mask")),
    ],
)
def test_what_differs_is_named(captured, name, draw, change):
    result = diff(captured("tiles"), captured(name))
    assert result["first_difference"]["a"] == action(captured("tiles"), draw)
    assert changes(result) == [change]


def test_a_shader_is_shown_by_its_first_line_that_differs(workspace):
    a, b = [
        workspace.capture(scene_in("gles", name), name=name)
        for name in ["state_tiles", "state_other_source"]
    ]
    assert ("source", "source") in changes(diff(a, b))
    assert "weights[2] * texture" in a.text("diff", b.path, status=1)


def test_a_draw_may_be_extra_or_missing(captured):
    plain, longer = captured("tiles"), captured("extra_draw")
    extra, missing = diff(plain, longer), diff(longer, plain)
    assert extra["first_difference"] == {"a": None, "b": action(longer, 1)}
    assert missing["first_difference"] == {"a": action(longer, 1), "b": None}
    assert [extra["changes"][0]["kind"], missing["changes"][0]["kind"]] == ["extra", "missing"]


def test_frames_are_aligned_past_a_draw_that_shows_nothing(captured):
    assert diff(captured("tiles"), captured("idle_draw"), status=0)["unpaired"] == {"a": 0, "b": 1}
    a, b = captured("tiles"), captured("idle_draw_and_tint")
    result = diff(a, b)
    assert result["first_difference"] == {"a": action(a, 2), "b": action(b, 3)}
    assert changes(result) == [("uniform", "tint")]


def test_a_dispatch_is_told_apart_by_the_buffer_that_it_writes(captured):
    a = captured("adding", 1)
    result = diff(a, captured("adding_other", 1))
    assert result["first_difference"]["a"] == action(a, 1, "dispatch")
    assert changes(result) == [("uniform", "amount")]
    assert diff(a, a, status=0)["same"] is True


@pytest.mark.parametrize("api", ["core", "vulkan", "d3d10"], indirect=True)
def test_a_long_frame_gives_the_very_draw_and_is_not_read_after_each(captured):
    a = captured("many")
    result = diff(a, captured("many_other_texels"))
    assert result["first_difference"]["a"] == action(a, CHANGED_DRAW)
    assert changes(result) == [("contents", "picture")]
    assert result["compared"] < CHANGED_DRAW / 2


@pytest.fixture(scope="module")
def overpainted(module_workspace):
    return module_workspace.capture(scene_in("legacy", "state_overpainted"), name="overpainted")


@pytest.mark.parametrize(
    ("name", "draw"),
    [
        ("later_texels", 201),
        ("later_vertices", 300),
        ("later_indices", 402),
        ("client_array", 702),
        ("listed", 1200),
    ],
)
def test_a_long_frame_gives_a_draw_that_the_next_paints_over(overpainted, workspace, name, draw):
    other = workspace.capture(scene_in("legacy", f"state_overpainted_{name}"))
    assert numpy.array_equal(overpainted.run.frame(1), other.run.frame(1))
    assert diff(overpainted, other)["first_difference"]["b"] == action(other, draw)


def test_the_names_of_direct3d_10_and_11_are_no_difference(workspace):
    old, new = [
        workspace.capture(scene_in(api, name), "--frame", 2, name=api)
        for api, name in [("d3d10", "state_many"), ("d3d11", "state_many_other_texels")]
    ]
    result = diff(old, new)
    assert changes(result) == [("contents", "picture")]
    assert result["compared"] < CHANGED_DRAW / 2
