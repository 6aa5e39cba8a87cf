"""The HTTP API gives the command line's answers."""

import contextlib
import json
import os
import random
import select
import signal
from concurrent.futures import ThreadPoolExecutor

import numpy
import pytest

from checks import error_of
from serving import serve, wait_for
from stripes import pictures_after_each_action
from workspace import TIMEOUT, is_direct3d, scene, scene_in

FRAME = 2
RED = "#version 450\nlayout(location = 0) out vec4 c;\nvoid main() { c = vec4(1, 0, 0, 1); }\n"
RED_HLSL = "float4 main() : SV_Target { return float4(1, 0, 0, 1); }\n"


@pytest.fixture(scope="module", params=["opengl", "vulkan", "d3d11"])
def api(request):
    return request.param


@pytest.fixture(scope="module")
def capture(module_workspace, api):
    program = scene_in(api, "stripes", "--frames", FRAME)
    return module_workspace.capture(program, "--frame", FRAME, name=f"{api}.dscap").open()


@pytest.fixture(scope="module")
def server(capture):
    with serve(capture.workspace, capture.path) as running:
        yield running


@pytest.fixture(scope="module")
def draws(capture):
    return [event["id"] for event in capture.events("draw")]


def test_answers_are_those_of_the_command_line(capture, server, draws):
    for query, words in [
        ("trace", {"grep": "Draw"}),
        ("events", {}),
        ("state", {"event": draws[1]}),
        ("history", {"pixel": "20,100", "edit": f"skip@{draws[0]}"}),
        ("mesh", {"event": draws[0]}),
        ("verify", {}),
    ]:
        flags = [word for name, value in words.items() for word in (f"--{name}", value)]
        assert server.api(f"captures/1/{query}", **words).json() == capture.query(query, *flags)


def test_every_query_is_listed(server):
    listed = {query["name"]: query for query in server.api("queries").json()["queries"]}
    assert {"info", "image", "profile", "diff", "doctor"} <= set(listed)
    assert listed["image"]["binary"] and "overlay" in listed["image"]["options"]
    assert "set" not in listed["profile"]["options"]


def test_a_query_that_needs_no_capture_is_served(workspace):
    with serve(workspace, workspace.capture(scene("triangle", "--frames", 1)).path) as server:
        assert server.api("doctor").json()["checks"]


def test_pages_are_stretches_of_the_whole_list(capture, server):
    calls = capture.calls()
    for start, count in [(0, 3), (5, 10), (len(calls) - 2, 10), (len(calls) + 5, 1), (3, 0)]:
        page = server.api("captures/1/trace", count=count, **{"from": start}).json()
        assert page["calls"] == calls[start:start + count]
        assert page["lengths"] == {"calls": len(calls)}
    about, _ = server.api("captures/1/trace", count=2, binary="", grep="Draw").binary()
    found = capture.query("trace", "--grep", "Draw")["calls"]
    assert [line["id"] for line in about["lines"]] == [call["id"] for call in found[:2]]


def test_binary_events_name_their_calls_and_markers(capture, server):
    about, data = server.api("captures/1/events", binary="").binary()

    def path(marker):
        name, parent = about["markers"][marker].values()
        return f"{path(parent)}/{name}" if parent else name

    assert capture.events() == [
        {"id": event, **about["calls"][call], "marker": path(marker)}
        for event, call, marker, _ in numpy.frombuffer(data, numpy.uint32).reshape(-1, 4).tolist()
    ]


def test_pictures_are_right_in_any_order_and_at_once(capture, server, api):
    events = [event for event in capture.events() if event["kind"] != "copy"]
    pictures = pictures_after_each_action(FRAME, has_bar=not is_direct3d(api))
    cases = [*zip(events, pictures, strict=True)] * 2
    cases = [case for case in cases if "DepthStencil" not in case[0]["call"]]
    random.Random(1).shuffle(cases)

    def ask(case):
        return server.api("captures/1/image", event=case[0]["id"], binary="").colors()

    with ThreadPoolExecutor(4) as pool:
        for (_, expected), picture in zip(cases, pool.map(ask, cases)):
            assert numpy.array_equal(picture, expected)
    small = server.api("captures/1/image", binary="", fit=32).colors()
    assert numpy.array_equal(small, capture.run.frame(FRAME)[::4, ::4])


def test_binary_mesh_has_the_positions_and_primitives(capture, server, draws):
    mesh = capture.query("mesh", "--event", draws[0])
    about, data = server.api("captures/1/mesh", event=draws[0], binary="").binary()
    side = about["outputs"]
    points = numpy.frombuffer(data, numpy.float32, 4 * side["vertices"], side["positions"])
    assert points.reshape(-1, 4).tolist() == [vertex["position"] for vertex in mesh["outputs"]]
    words = numpy.frombuffer(data, numpy.uint32, side["words"], side["primitives"])
    assert words.tolist() == [3, *mesh["output_primitives"][0]]


def test_binary_buffer_is_paged_by_bytes(workspace):
    capture = workspace.capture(scene("labels", "--frames", 1))
    with serve(workspace, capture.path) as server:
        words = {"resource": "result", "binary": "", "from": 60, "count": 100}
        about, data = server.api("captures/1/buffer", **words).binary()
    assert (about["bytes"], data) == (64, capture.buffer("--resource", "result")[60:])


def test_an_edit_lasts_for_its_own_request(capture, server, draws, api):
    def pixel(**request):
        return server.api("captures/1/image", binary="", **request).colors()[100, 8].tolist()

    red = RED_HLSL if is_direct3d(api) else RED
    edit = {"method": "POST", "edit": f"shader@{draws[0]}:fragment=mine"}
    assert pixel(body=json.dumps({"mine": red}), **edit) == [255, 0, 0]
    assert pixel(body=json.dumps({"mine": red.replace("1, 0", "0, 1", 1)}), **edit) == [0, 255, 0]
    broken = server.api("captures/1/image", body=json.dumps({"mine": red + "x"}), **edit)
    assert broken.error() == (422, "bad_edit")
    assert pixel() == [32, 16 * FRAME, 255]


def test_no_request_reads_or_writes_a_path(capture, server, draws, workspace):
    shader = workspace.folder / "red.frag"
    shader.write_text(RED)
    wanted = workspace.folder / 'a "b"\r\nX: é.png'
    edit = f"shader@{draws[0]}:fragment={shader}"
    assert server.api("captures/1/image", edit=edit).error() == (400, "usage")
    assert server.api("captures/1/profile", set=shader).error() == (400, "usage")
    assert server.api("captures/1/diff", baseline=capture.path).error() == (400, "usage")
    answer = server.api("captures/1/image", output=wanted)
    assert answer.body == capture.write_image().read_bytes()
    assert answer.headers["Content-Disposition"].endswith("a%20%22b%22%0D%0AX%3A%20%C3%A9.png")
    assert workspace.files_left() == ["red.frag"]


def test_a_profile_is_exported_with_the_figures_that_were_shown(server):
    words = {"repeats": 1, "from": 0}
    shown = server.api("captures/1/profile", fresh="", **words).json()["events"]
    server.api("captures/1/profile", counters="SamplesPassed", **words)
    trace = server.api("captures/1/profile", perfetto="p.json", **words).json()["traceEvents"]
    times = [each["args"]["GPUTime"] for each in trace if each.get("cat") == "draw"]
    assert times == [event["counters"]["GPUTime"] for event in shown if event["kind"] == "draw"]
    lines = server.api("captures/1/profile", csv="p.csv", **words).body.decode().splitlines()[1:]
    assert [float(line.split(",")[4]) for line in lines] == pytest.approx(
        [event["counters"]["GPUTime"] for event in shown], abs=1e-6
    )


def test_captures_are_saved_uploaded_compared_and_closed(capture, server):
    saved = server.api("captures/1").body
    assert saved == capture.path.read_bytes()
    assert server.api("captures", "POST", b"text " * 99).error() == (422, "not_a_capture")
    numbers = [server.api("captures", "POST", saved, name="b").json()["number"] for _ in range(3)]
    assert server.api("captures/1/diff", baseline=numbers[0]).json()["same"]
    for number in [*numbers, 1]:
        picture = server.api(f"captures/{number}/image", binary="").colors()
        assert numpy.array_equal(picture, capture.run.frame(FRAME))
    assert len(server.workers()) == 2
    for number in numbers:
        server.api(f"captures/{number}", "DELETE")
    assert [each["number"] for each in server.api("captures").json()["captures"]] == [1]
    assert server.api(f"captures/{numbers[0]}/info").error() == (422, "no_such_resource")
    assert len(server.workers()) == 1


def kill_workers(server):
    for worker in server.workers():
        with contextlib.suppress(ProcessLookupError):
            os.kill(worker, signal.SIGKILL)


def test_a_killed_worker_costs_only_the_request_that_it_was_on(server, draws):
    with ThreadPoolExecutor() as pool:
        profile = pool.submit(server.api, "captures/1/profile", repeats=10000)
        wait_for(lambda: kill_workers(server) or profile.done())
    assert profile.result().error() == (500, "replay_crashed")
    assert "signal 9" in profile.result().json()["error"]["message"]

    server.api("captures/1/state", event=draws[3])
    (worker,) = server.workers()
    ending = os.pidfd_open(worker)
    kill_workers(server)
    assert select.select([ending], [], [], TIMEOUT)[0]
    os.close(ending)
    assert server.api("captures/1/why", event=draws[2]).json()["visible"]


def test_a_profile_lets_others_through_and_ends_with_its_client(capture, api):
    with serve(capture.workspace, capture.path) as server:
        target = server.target("captures/1/profile", repeats=10000)
        request = f"GET {target} HTTP/1.1\r\nHost: localhost\r\n\r\n"
        with server.connect(request):
            wait_for(lambda: any(job["doing"] for job in server.api("jobs").json()["jobs"]))
            picture = server.api("captures/1/image", binary="").colors()
            assert numpy.array_equal(picture, capture.run.frame(FRAME))
            with server.connect(request):
                wait_for(lambda: any(job["waiting"] for job in server.api("jobs").json()["jobs"]))
            wait_for(lambda: not any(job["waiting"] for job in server.api("jobs").json()["jobs"]))
        wait_for(lambda: not server.api("jobs").json()["jobs"])
        with server.connect(request):
            wait_for(lambda: any(job["doing"] for job in server.api("jobs").json()["jobs"]))
            # A Wine that is idle is passed on to the profile.
            wait_for(lambda: len(server.workers()) >= (1 if is_direct3d(api) else 2))
            workers = server.workers()
            server.process.terminate()
            assert server.process.wait(TIMEOUT) == 0
        assert not any(os.path.exists(f"/proc/{worker}") for worker in workers)


def test_open_names_what_is_wrong(capture, server):
    workspace = capture.workspace
    for arguments, code, words in [
        (["absent.dscap"], "io", "absent.dscap"),
        ([__file__], "not_a_capture", "test_http.py"),
        ([capture.path, "--port", server.port], "io", "already in use"),
    ]:
        error = error_of(workspace.drawscope("open", "--json", *arguments))
        assert (error["code"], words in error["message"]) == (code, True)


def test_a_page_of_a_step_is_right_after_another_invocation(capture, server, draws):
    def step(event, pixel):
        return server.api("captures/1/step", event=event, pixel=pixel, count=4).json()

    first = step(draws[0], "8,100")
    assert step(draws[0], "8,100") == first
    other = server.api("captures/1/step", event=draws[1], pixel="24,100").json()
    assert other["subject"] != first["subject"]
    assert step(draws[0], "8,100") == first
    heats = [server.api("captures/1/heat", event=draws[0], count=9).json() for _ in range(2)]
    assert heats[0] == heats[1] and heats[0]["threads"] == 1536


def test_a_file_that_is_written_over_is_not_mixed_with_the_old(capture, workspace):
    renamed, written = workspace.folder / "renamed.dscap", workspace.folder / "written.dscap"
    for path in renamed, written:
        path.write_bytes(capture.path.read_bytes())
    other = workspace.capture(scene("triangle", "--frames", 1))
    with serve(workspace, renamed, written) as server:
        written.write_bytes(other.path.read_bytes())
        other.path.rename(renamed)
        picture = server.api("captures/1/image", binary="").colors()
        assert numpy.array_equal(picture, capture.run.frame(FRAME))
        asked = {"2/image": {}, "2/info": {}, "2": {}, "1/diff": {"baseline": 2}}
        for path, words in asked.items():
            error = server.api(f"captures/{path}", **words).json()["error"]
            assert "written.dscap has been written over" in error["message"]
        assert len(server.api("captures/2", "DELETE").json()["captures"]) == 1


def test_closed_captures_leave_no_worker_or_descriptor(capture, draws):
    def visit(_):
        number = server.api("captures", "POST", capture.path.read_bytes()).json()["number"]
        for query in ["state", "mesh", "trace", "verify"]:
            words = {"event": draws[0]} if query in ("state", "mesh") else {}
            assert server.api(f"captures/{number}/{query}", count=1, **words).status == 200
        server.api(f"captures/{number}", "DELETE")

    with serve(capture.workspace, capture.path) as server:
        descriptors = f"/proc/{server.process.pid}/fd"
        before = len(os.listdir(descriptors))
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(visit, range(4)))
        assert server.workers() == []
        wait_for(lambda: len(os.listdir(descriptors)) <= before)
