"""A few rounds of `make endurance`, and what a long session keeps."""

import os
import pathlib
import resource
import signal
import sys

import pytest

from checks import assert_exact
from living import metronome, running
from serving import serve, wait_for
from workspace import DRAWSCOPE, PROGRAMS, scene

ROOT = pathlib.Path(__file__).parents[2]
SHORT_RUNS = [
    "kills --kills 3 --api vulkan --seed 1",
    "disk --disk 2 --api opengl",
    "captures --captures 12 --api vulkan",
    "queries --queries 40 --api opengl",
    "privacy --privacy 0 --api opengl --api vulkan",
]


@pytest.mark.parametrize("words", SHORT_RUNS)
def test_a_short_run_finds_no_fault(workspace, words):
    mount = ["unshare", "--map-root-user", "--mount", "mount", "-t", "tmpfs", "tmpfs", "."]
    if words.startswith("disk") and workspace.run(mount).status != 0:
        pytest.skip("a tmpfs cannot be mounted in a private namespace here")
    variables = {
        "PYTHONPATH": str(ROOT),
        "DRAWSCOPE": str(DRAWSCOPE),
        "DRAWSCOPE_TEST_PROGRAMS": str(PROGRAMS),
    }
    command = [sys.executable, "-B", "-m", "bench.endurance", *words.split()]
    workspace.run(command, environment=variables).require_status(0)


def test_a_session_keeps_more_captures_than_it_may_at_first_open_files(workspace):
    limits = 40, resource.getrlimit(resource.RLIMIT_NOFILE)[1]

    def limit():
        resource.setrlimit(resource.RLIMIT_NOFILE, limits)

    with running(workspace, metronome("opengl"), preexec_fn=limit) as session:
        assert [session.ask("capture")["capture"]["id"] for _ in range(40)] == [*range(1, 41)]
        assert resource.prlimit(session.pid, resource.RLIMIT_NOFILE) == limits


def test_a_session_keeps_only_the_latest_32_of_the_captures_that_were_saved(workspace):
    with running(workspace, metronome("opengl")) as session:
        unsaved = session.ask("capture")["capture"]["id"]
        saved = [session.capture() for _ in range(34)]
        kept = [capture["id"] for capture in session.ask("status")["captures"]]
        assert kept == [unsaved] + [answer["capture"]["id"] for answer, _ in saved[2:]]
    assert_exact(saved[-1][1])


def test_a_servers_worker_can_be_ended_and_cannot_hold_it_up(workspace):
    capture = workspace.capture(scene("triangle"))
    with serve(workspace, capture.path, "--timeout", 2) as server:
        wait_for(lambda: server.api("captures/1/state").status == 200)
        [worker] = server.workers()
        os.kill(worker, signal.SIGTERM)
        wait_for(lambda: "zombie" in pathlib.Path(f"/proc/{worker}/status").read_text())

        wait_for(lambda: server.api("captures/1/image").status == 200)
        [worker] = server.workers()
        os.kill(worker, signal.SIGSTOP)
        # It is more than a socket holds.
        body = '{"big": "%s"}' % (" " * 900_000)
        edit = f"shader@{capture.events('draw')[0]['id']}:fragment=big"
        answer = server.api("captures/1/image", "POST", body, edit=edit)
        # A new worker is asked, and finds that the shader is empty.
        assert answer.error() == (422, "bad_edit") and worker not in server.workers()
