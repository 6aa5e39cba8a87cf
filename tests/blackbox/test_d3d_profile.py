"""What `profile` and `analyze` have for Direct3D alone."""

from debugging import batch
from profiles import capture_of, column
from serving import serve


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
    """Fill wins by too little to tell on a busy machine, so only `make bench` has that."""
    analysis = capture_of(workspace, "d3d10", "bottlenecks").query("analyze", "--repeats", 3)
    found = {each["marker"]: each["bound"] for each in analysis["bottlenecks"] if each["marker"]}
    assert found == {bound: bound for bound in ["vertex", "fragment", "texture"]}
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
