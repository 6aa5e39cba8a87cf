"""`counters`, `profile` and `analyze` on Direct3D. Each capture is replayed by one Wine."""

import pytest

from debugging import batch
from profiles import capture_of, column
from serving import serve

STRIPE = 16 * 96
SLOW = 4
SHARES = ["DriverShare", "VertexShare", "FragmentShare", "TextureShare", "FillShare"]
TIMING = ["profile", "--repeats", 1]


@pytest.fixture(scope="module", params=["d3d11", "d3d11_10_0", "d3d10"])
def stripes(request, module_workspace):
    """A timing pass, a full profile, a timing pass again, and what `verify` says after them."""
    capture = capture_of(module_workspace, request.param, "stripes", request.param)
    return batch(capture, [TIMING, ["profile", "--all", "--repeats", 1], TIMING, ["verify"]])


def test_a_timing_pass_finds_the_slow_draw_before_and_after_a_full_profile(stripes):
    first, full, again, verdict = stripes
    for timing in (first, again):
        assert timing["passes"] == 1 and "finish" in timing["timing"]
        assert len(column(timing, "GPUTime", "clear")) == 2
        times = column(timing, "GPUTime", "draw")
        assert len(times) == 7 and times.index(max(times)) == SLOW
    assert verdict["grade"] == "exact"


def test_each_draw_has_its_own_counts_and_they_add_up(stripes):
    full = stripes[1]
    counts = {"VerticesIn": 3, "VSVerticesIn": 3, "PrimitivesIn": 1, "SamplesPassed": STRIPE}
    for counter, each in {**counts, "GSPrimsIn": 0, "StreamOutput.Primitives": 0}.items():
        assert column(full, counter, "draw") == [each] * 7
        assert column(full, counter, "clear") == [0, 0]
        assert full["total"][counter] == 7 * each
    assert [each["name"] for each in full["counters"] if each["unmeasured"]] == []
    assert all("SimulatedShare" in line for line in full["warnings"])
    shares = {share: column(full, share, "draw")[SLOW] for share in SHARES}
    assert sum(shares.values()) == pytest.approx(100, abs=0.01)
    assert max(shares, key=shares.get) == "FragmentShare"


def test_what_only_looks_like_waste_is_counted_and_gets_no_advice(workspace):
    capture = capture_of(workspace, "d3d11", "thrift")
    names = "VerticesIn,SamplesPassed,CSThreadGroups,CSThreads"
    commands = [["profile", "--counters", names], ["analyze", "--repeats", 1]]
    profile, analysis = batch(capture, commands)
    assert column(profile, "VerticesIn", "draw") == [3, 3, 3, 3, 6 * 5, 3, 0, 3]
    # Of the indirect draw's two triangles, the second faces away.
    assert column(profile, "SamplesPassed", "draw") == [64, 16, 64, 16, 16 * 5, 0, 0, 0]
    assert column(profile, "CSThreadGroups", "dispatch") == [6, 24]
    assert column(profile, "CSThreads", "dispatch") == [48, 192]
    assert analysis["advice"] == []


def test_each_planted_bottleneck_is_named(workspace):
    analysis = capture_of(workspace, "d3d10", "bottlenecks").query("analyze", "--repeats", 3)
    found = {each["marker"]: each["bound"] for each in analysis["bottlenecks"] if each["marker"]}
    assert found == {bound: bound for bound in ["vertex", "fragment", "texture", "fill"]}
    assert any("A plain pixel shader saves" in each["evidence"] for each in analysis["bottlenecks"])


def test_under_open_one_wine_answers_quick_and_lengthy_queries(workspace):
    capture = capture_of(workspace, "d3d10", "waste")
    first = capture.events("draw")[0]["id"]
    counting = {"counters": "VerticesIn"}
    with serve(workspace, capture.path) as server:
        skipping = server.api("captures/1/profile", **counting, edit=f"skip@{first}").json()
        workers = server.workers()
        assert server.api("captures/1/mesh", event=first).status == 200
        whole = server.api("captures/1/profile", **counting).json()
        assert server.api("captures/1/verify").json()["grade"] == "exact"
        assert server.workers() == workers and len(workers) == 1
    assert (skipping["total"]["VerticesIn"], whole["total"]["VerticesIn"]) == (65 * 3, 66 * 3)
