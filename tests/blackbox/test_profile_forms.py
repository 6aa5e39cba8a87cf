"""Choosing counters, and the forms that a profile comes in."""

import csv
import json
import os
import pty
import select
import signal
import subprocess

import pytest

from checks import error_of
from profiles import capture_of, column
from workspace import DRAWSCOPE, TIMEOUT, variables_of


@pytest.fixture(scope="module", params=["core", "vulkan", "d3d11"])
def stripes(request, module_workspace):
    return capture_of(module_workspace, request.param, "stripes", f"stripes-{request.param}").open()


@pytest.fixture(scope="module")
def waste(module_workspace):
    return capture_of(module_workspace, "core", "waste", "waste")


def failure(capture, *flags, status=3):
    return error_of(capture.workspace.drawscope("profile", capture.path, "--json", *flags), status)


def test_every_counter_is_explained_and_a_full_profile_has_those_that_are_available(stripes):
    listed = stripes.query("counters")["counters"]
    for counter in listed:
        assert counter["description"] and counter["source"] in ("measured", "derived", "simulated")
        keys = ["unit", "formula", "includes", "excludes", "relatives"]
        assert all(counter[key] for key in (keys if counter["available"] else ["reason"])), counter
    available = {counter["name"] for counter in listed if counter["available"]}
    assert set(stripes.query("profile", "--all", "--repeats", 1)["total"]) == available


def test_counters_needs_no_capture(workspace):
    listed = workspace.drawscope("counters", "--api", "gles", "--json").json()
    samples = next(each for each in listed["counters"] if each["name"] == "SamplesPassed")
    assert not samples["available"] and "ES" in samples["reason"]
    text = workspace.drawscope("counters", "--counters", "texunitbusy").require_status(0).stdout
    assert "TexUnitBusy" in text and "Nearest: TextureShare" in text


@pytest.mark.parametrize(
    "name, code, words",
    [
        ("TexUnitBusy", "counter_unavailable", ["texture unit", "AMD", "TextureShare"]),
        ("PSALUBusy", "counter_unavailable", ["arithmetic", "FragmentShare"]),
        ("Samples", "no_such_counter", ["SamplesPassed", "drawscope counters"]),
    ],
)
def test_a_counter_that_is_lacking_is_explained(waste, name, code, words):
    error = failure(waste, "--counters", f"GPUTime,{name}")
    assert error["code"] == code and all(word in error["message"] for word in words)


@pytest.mark.parametrize(
    "flags",
    [
        ["--all", "--counters", "GPUTime"],
        ["--counters", ","],
        ["--by", "colour"],
        ["--fail-above", 5],
        ["--fail-above", "-5", "--baseline", "waste"],
        ["--csv", "same", "--perfetto", "same"],
    ],
    ids=str,
)
def test_options_that_make_no_sense_are_wrong_usage(waste, flags):
    assert failure(waste, *flags, status=2)["code"] == "usage"


@pytest.mark.parametrize(
    "encoding, ending", [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")]
)
def test_a_saved_set_gives_the_same_counters_however_it_is_saved_again(waste, encoding, ending):
    path = waste.workspace.new_folder() / "set.txt"
    first = waste.query("profile", "--counters", "samplespassed, VerticesIn", "--save-set", path)
    path.write_bytes(path.read_text().replace("\n", ending).encode(encoding))
    assert waste.query("profile", "--set", path)["total"] == first["total"]
    assert list(first["total"]) == ["SamplesPassed", "VerticesIn"]


def test_a_file_that_is_no_set_is_named(waste):
    assert "not text" in failure(waste, "--set", waste.path, status=2)["message"]
    assert failure(waste, "--set", "/dev/zero")["code"] == "limit"


def test_sorting_puts_the_largest_first_in_json_and_csv(waste):
    path = waste.workspace.new_folder() / "out.csv"
    profile = waste.query("profile", "--sort", "SamplesPassed", "--repeats", 1, "--csv", path)
    samples = column(profile, "SamplesPassed")
    assert samples == sorted(samples, reverse=True) and samples[4] == 32 * 32
    rows = list(csv.DictReader(path.open()))
    assert list(rows[0]) == "id kind call marker GPUTime spread least most SamplesPassed".split()
    assert [int(row["SamplesPassed"]) for row in rows] == samples


def test_sorted_markers_are_still_a_tree(stripes):
    markers = stripes.query("profile", "--sort", "GPUTime", "--repeats", 3)["markers"]
    paths = [each["marker"] for each in markers]
    assert paths == ["Scene", "Scene/Slow", "Scene/Opaque", "Overlay"]


@pytest.mark.parametrize("command", ["profile --all", "analyze", "counters"])
def test_text_fits_a_narrow_terminal(waste, command):
    flags = [] if command == "counters" else ["--repeats", 2]
    text = waste.text(*command.split(), *flags, environment={"COLUMNS": "80"})
    assert 60 < max(map(len, text.splitlines())) <= 80


def test_buckets_come_in_text_and_csv(waste):
    path = waste.workspace.new_folder() / "out.csv"
    text = waste.text("profile", "--counters", "VerticesIn", "--by", "shader", "--csv", path)
    rows = list(csv.DictReader(path.open()))
    counts = [(int(row["actions"]), int(row["VerticesIn"])) for row in rows]
    assert counts == [(65, 195), (1, 3), (1, 0)]
    assert '"plain"' in rows[0]["shader"] and rows[0]["shader"] in text


def test_the_trace_has_calls_and_gpu_work_on_one_clock(stripes):
    path = stripes.workspace.new_folder() / "trace.json"
    profile = stripes.query("profile", "--repeats", 1, "--perfetto", path)
    slices = [each for each in json.loads(path.read_text())["traceEvents"] if each["ph"] == "X"]
    calls = {each["args"]["event"]: each for each in slices if each["cat"] == "call"}
    work = [each for each in slices if each["cat"] in ("draw", "clear")]
    assert [call["name"] for call in calls.values()] == [call["name"] for call in stripes.calls()]
    times = [1000 * time for time in column(profile, "GPUTime")]
    assert [each["dur"] for each in work] == pytest.approx(times, rel=1e-4, abs=0.01)
    assert all(each["ts"] >= calls[each["args"]["event"]]["ts"] for each in work)
    assert all(a["ts"] + a["dur"] <= b["ts"] + 1e-6 for a, b in zip(work, work[1:]))
    scene = next(each for each in slices if each["name"] == "Scene")
    assert scene["ts"] == work[1]["ts"]
    assert scene["ts"] + scene["dur"] == pytest.approx(work[5]["ts"] + work[5]["dur"])


def test_a_total_that_grows_past_the_limit_fails(module_workspace, waste):
    lean = capture_of(module_workspace, "core", "stripes", "lean")
    flags = ["--counters", "VerticesIn", "--baseline"]
    growth = 100 * (198 - 21) / 21
    worse = waste.query("profile", *flags, lean.path, "--fail-above", int(growth), status=1)
    assert worse["baseline"]["changes"][0]["percent"] == pytest.approx(growth, 1e-5)
    assert "Regression" in waste.text("profile", *flags, lean.path, "--fail-above", "5%", status=1)
    waste.query("profile", *flags, lean.path, "--fail-above", int(growth) + 1)
    assert not lean.query("profile", *flags, waste.path, "--fail-above", 0)["baseline"]["regressed"]


def read_until(descriptor, wanted):
    seen = b""
    while wanted not in seen:
        assert select.select([descriptor], [], [], TIMEOUT)[0], seen
        seen += os.read(descriptor, 4096)
    return seen


def test_ctrl_c_wipes_the_bar_and_leaves_nothing_behind(stripes):
    workspace, files = stripes.workspace, stripes.workspace.files_left()
    ours, theirs = pty.openpty()
    command = [DRAWSCOPE, "profile", stripes.path, "--repeats", "10000", "--csv", "out.csv"]
    environment = variables_of(workspace.environment, {"TERM": "xterm", "NO_COLOR": "1"})
    with subprocess.Popen(
        command, cwd=workspace.folder, env=environment, stderr=theirs, start_new_session=True,
    ) as tool:
        try:
            read_until(ours, b"%  timing")
        finally:
            os.killpg(tool.pid, signal.SIGINT)
        assert b"\r\x1b[Kdrawscope: Interrupted" in read_until(ours, b"\n")
        assert tool.wait(TIMEOUT) == 3
    os.close(ours)
    os.close(theirs)
    with pytest.raises(ProcessLookupError):
        os.killpg(tool.pid, 0)
    assert workspace.files_left() == files
