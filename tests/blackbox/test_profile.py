"""The counts of `profile`, against arithmetic."""

import pytest

from checks import assert_exact, error_of
from debugging import batch
from profiles import POSED_GPUS, capture_of, column
from workspace import DRAWSCOPE, EXAMPLES, computer, scene_in

STRIPE = 16 * 96
SLOW = 4
TIMING = ["profile", "--repeats", 3]
SHARES = ["DriverShare", "VertexShare", "FragmentShare", "TextureShare", "FillShare"]


@pytest.fixture(scope="module", params=["core", "vulkan", "d3d11", "d3d11_10_0", "d3d10"])
def passes(request, module_workspace):
    """A timing pass, a full profile, a timing pass again, and what `verify` says after them."""
    capture = capture_of(module_workspace, request.param, "stripes", request.param)
    return batch(capture, [TIMING, ["profile", "--all", "--repeats", 1], TIMING, ["verify"]])


@pytest.fixture
def full(passes):
    return passes[1]


def test_a_timing_pass_finds_the_slow_draw_before_and_after_a_full_profile(passes):
    first, full, again, verdict = passes
    for timing in (first, again):
        assert timing["passes"] == 1 and "wall clock" in timing["timing"]
        assert len(column(timing, "GPUTime", "clear")) == 2
        times = column(timing, "GPUTime", "draw")
        assert len(times) == 7 and times.index(max(times)) == SLOW
    assert [each["name"] for each in full["counters"] if each["unmeasured"]] == []
    assert verdict["grade"] == "exact"


@pytest.mark.parametrize(
    "counter, each",
    [
        ("VerticesIn", 3), ("VSVerticesIn", 3), ("PrimitivesIn", 1), ("SamplesPassed", STRIPE),
        ("GSPrimsIn", 0),
    ],
)
def test_each_draw_has_its_own_count_and_they_add_up(full, counter, each):
    assert column(full, counter, "draw") == [each] * 7
    assert column(full, counter, "clear") == [0, 0]
    assert full["total"][counter] == 7 * each
    markers = {marker["marker"]: marker["counters"][counter] for marker in full["markers"]}
    assert markers == {
        "Scene": 5 * each, "Scene/Opaque": 4 * each, "Scene/Slow": each, "Overlay": 2 * each
    }


def test_a_draws_shares_add_up_and_their_total_is_weighted_by_time(full):
    draws = [event["counters"] for event in full["events"] if event["kind"] == "draw"]
    draws = [draw for draw in draws if draw["GPUTime"]]
    for draw in draws:
        assert sum(draw[share] for share in SHARES) == pytest.approx(100, abs=0.01)
    weighted = sum(draw["FragmentShare"] * draw["GPUTime"] for draw in draws)
    mean = weighted / sum(draw["GPUTime"] for draw in draws)
    assert full["total"]["FragmentShare"] == pytest.approx(mean, abs=0.01)
    assert column(full, "FragmentShare", "clear") == [None, None]
    assert all("SimulatedShare" in line for line in full["warnings"])


@pytest.mark.parametrize("api", ["core", "gles"])
def test_every_kind_of_draw_is_counted_alike_by_the_driver_and_from_the_arguments(workspace, api):
    names = "VerticesIn,VSVerticesIn,PrimitivesIn,VertexReuse,CSThreadGroups,CSThreads"
    profile = capture_of(workspace, api, "counted").query("profile", "--counters", names)
    vertices, shaded = [5, 5, 18, 6, 18, 30, 7], [5, 5, 18, 4, 18, 20, 7]
    assert column(profile, "VerticesIn", "draw") == vertices
    assert column(profile, "VSVerticesIn", "draw") == shaded
    assert column(profile, "PrimitivesIn", "draw") == [5, 4, 12, 2, 6, 10, 3]
    assert column(profile, "CSThreadGroups", "dispatch") == [6, 24]
    assert column(profile, "CSThreads", "dispatch") == [48, 192]
    assert profile["total"]["VertexReuse"] == pytest.approx(sum(vertices) / sum(shaded), 1e-5)
    sources = {counter["name"]: counter["source"] for counter in profile["counters"]}
    assert sources["VerticesIn"] == ("derived" if api == "gles" else "measured")
    assert profile["passes"] == 1


@pytest.mark.parametrize(
    "program",
    [[EXAMPLES / "dispatch-gl"], [EXAMPLES / "dispatch-vulkan"], computer("d3d11", 1)],
    ids=["opengl", "vulkan", "d3d11"],
)
def test_a_dispatchs_groups_are_those_of_its_call(workspace, program):
    workspace.run([DRAWSCOPE, "capture", "-o", "run", "--", *program]).require_status(0)
    trace = workspace.drawscope("trace", "run", "--json", "--grep", "Dispatch").json()
    x, y, z = list(trace["calls"][-1]["args"].values())[-3:]
    profile = workspace.drawscope("profile", "run", "--json", "--all", "--repeats", 1).json()
    assert profile["total"]["CSThreadGroups"] == x * y * z
    assert profile["total"]["CSThreads"] % (x * y * z) == 0 < profile["total"]["CSThreads"]


def test_a_dispatch_under_a_false_condition_has_no_groups(workspace):
    capture = capture_of(workspace, "core", "thrift")
    profile = capture.query("profile", "--counters", "CSThreadGroups")
    assert column(profile, "CSThreadGroups", "dispatch") == [0, 3]


@pytest.mark.parametrize(
    "api, name",
    [
        ("core", "conditional_render"),
        ("vulkan", "conditional_rendering"),
        ("d3d11", "conditional_render"),
    ],
)
def test_the_programs_own_queries_neither_collide_nor_lose_their_say(workspace, api, name):
    """The second frame's conditions are on queries that the first one made."""
    program = scene_in(api, name, "--no-read-back")
    capture = workspace.capture(program, "--frame", 2, "--frames", 2)
    profile = capture.query("profile", "--all", "--repeats", 1)
    drawn = [count > 0 for count in column(profile, "SamplesPassed", "draw")]
    second = drawn[len(drawn) // 2:]
    if api == "d3d11":
        # Wine keeps a predicate, and draws whatever it says.
        assert drawn[:4] == second[:4] == [True] * 4
    else:
        assert drawn[:4] in ([True, False, False, True], [False, True, True, False])
        assert second[:4] == [not each for each in drawn[:4]]
    assert all(counter["unmeasured"] == 0 for counter in profile["counters"])


@pytest.mark.parametrize(
    "api, name",
    [
        ("legacy", "legacy_actions"),
        ("legacy", "list_leaves_primitive_open"),
        ("core", "threads_with_fences"),
        ("core", "query_active_at_swap"),
        ("core", "query_buffer"),
        ("gles", "transform_feedback"),
        ("gles2", "triangle"),
        ("vulkan", "deferred_subpasses"),
        ("vulkan", "indirect_secondary"),
        ("vulkan", "multiview"),
        ("vulkan", "pipeline_libraries"),
        ("vulkan", "push_descriptors"),
        ("vulkan", "texture_shapes"),
        ("d3d11", "inspect_uses"),
        ("d3d10", "tour_streams"),
    ],
)
def test_a_full_profile_measures_every_action(workspace, api, name):
    capture = capture_of(workspace, api, name)
    profile = capture.query("profile", "--all", "--repeats", 1)
    assert [event["id"] for event in profile["events"]] == [
        event["id"] for event in capture.events() if event["kind"] != "present"
    ]
    assert [each["name"] for each in profile["counters"] if each["unmeasured"]] == []
    assert profile["warnings"] == [] and profile["total"]["VerticesIn"] > 0


@pytest.mark.parametrize("api", ["core", "vulkan", "d3d10"])
def test_draws_that_share_state_are_totalled_together(workspace, api):
    profile = capture_of(workspace, api, "waste").query("profile", "--counters", "SamplesPassed")

    def samples(kind):
        buckets = [each for each in profile["buckets"][kind] if each["label"]]
        return {each["label"]: each["counters"]["SamplesPassed"] for each in buckets}

    assert samples("shader") == {"plain": 4 * 128 * 128 + 60 * 4, "textured": 32 * 32}
    assert samples("texture") == {"large": 32 * 32}
    assert profile["buckets"]["target"][0]["counters"] == profile["total"]


def hardware_of(capture, gpu):
    listed = capture.query("counters", environment=POSED_GPUS[gpu])["counters"]
    return [each["name"] for each in listed if "." in each["name"] and each["available"]]


@pytest.mark.parametrize("gpu", POSED_GPUS)
def test_a_gpu_gives_its_times_and_its_own_counters_in_several_passes(workspace, gpu):
    capture = capture_of(workspace, "vulkan" if gpu == "vulkan" else "core", "stripes")
    hardware = hardware_of(capture, gpu)
    flags = ["--counters", ",".join(["GPUTime", *hardware]), "--repeats", 2]
    profile = capture.query("profile", *flags, environment=POSED_GPUS[gpu])
    assert "timestamps" in profile["timing"] and profile["finish_cost"] == 0
    assert column(profile, "GPUTime", "draw") == [0.003] * 7
    assert profile["passes"] >= 4
    counted = [name for name in hardware if name in ("Geometry.Vertices", "Intel.A")]
    assert counted and all(column(profile, name, "draw") == [3] * 7 for name in counted)


@pytest.mark.parametrize("name", ["stripes_secondary", "many_draws"])
def test_a_gpu_is_timed_by_its_timestamps(workspace, name):
    capture = capture_of(workspace, "vulkan", name)
    profile = capture.query("profile", "--repeats", 1, environment=POSED_GPUS["vulkan"])
    calls = capture.calls()
    vertices = [calls[event["id"] - 1]["args"].get("vertexCount", 0) for event in profile["events"]]
    assert any(vertices)
    assert [round(time * 1000) for time in column(profile, "GPUTime")] == vertices


@pytest.mark.parametrize(
    "gpu, fault", [("amd", "refused"), ("intel", "lost"), ("vulkan", "no_memory")]
)
def test_a_profile_that_fails_half_way_is_followed_by_one_that_works(workspace, gpu, fault):
    capture = capture_of(workspace, "vulkan" if gpu == "vulkan" else "core", "stripes")
    names = ",".join(["GPUTime", "VerticesIn", *hardware_of(capture, gpu)])
    flags = ["--counters", names, "--repeats", 1, "--json", "--csv", "all.csv"]
    broken = {**POSED_GPUS[gpu], "POSED_FAULT": fault}
    error = error_of(workspace.drawscope("profile", capture.path, *flags, environment=broken))
    assert error["code"] == "counters_failed"
    assert workspace.files_left() == [capture.path.name]
    profile = capture.query("profile", *flags, environment=POSED_GPUS[gpu])
    assert profile["total"]["VerticesIn"] == 21
    assert_exact(capture)
