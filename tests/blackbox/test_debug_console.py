"""`drawscope debug` at a terminal."""

import contextlib
import os
import pty
import select
import signal
import subprocess

import pytest

from stepping import BODIES, COMPUTE_HEAD, capture_compute, line_of
from workspace import DRAWSCOPE, TIMEOUT, variables_of

PROMPT = "(drawscope) "


class Console:
    def __init__(self, descriptor, process):
        self.descriptor, self.process = descriptor, process
        self.greeting = self.read(PROMPT)

    def read(self, ending):
        text = b""
        while not text.endswith(ending.encode()):
            assert select.select([self.descriptor], [], [], TIMEOUT)[0], text
            text += os.read(self.descriptor, 1)
        return text.decode().replace("\r", "")

    def type(self, keys):
        os.write(self.descriptor, keys.encode())

    def say(self, line):
        """What is printed between that line and the next prompt."""
        self.type(f"{line}\n")
        self.read("\n")
        return self.read(PROMPT).removesuffix(PROMPT)


@contextlib.contextmanager
def console_of(shaded, *flags):
    ours, theirs = pty.openpty()
    workspace = shaded.capture.workspace
    command = ["setsid", "--ctty", DRAWSCOPE, "debug", shaded.capture.path, *shaded.options()]
    with subprocess.Popen(
        [str(word) for word in [*command, *flags]],
        stdin=theirs,
        stdout=theirs,
        stderr=theirs,
        env=variables_of(workspace.environment, {"TERM": "dumb"}),
    ) as process:
        os.close(theirs)
        try:
            yield Console(ours, process)
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            os.close(ours)


@pytest.fixture(scope="module")
def bodies(module_workspace):
    return capture_compute(module_workspace, "opengl", BODIES)


def test_it_has_the_habits_of_gdb(bodies):
    call, add = line_of(BODIES, "= kinetic(body)"), line_of(BODIES, "sum += ")
    with console_of(bodies) as console:
        assert "thread 1,0,0 of group 1,0,0" in console.greeting and "uint me" in console.greeting
        assert "body.mass = 2.0" in console.say("n")
        assert "body.speed =" in console.say("")
        assert f">{call:5}" in console.say(f"until {call}")
        assert "kinetic at shader.comp" in console.say("s")
        assert console.say(f"b {add} if axis == 2") == f"Breakpoint 1 at shader.comp:{add}\n"
        assert "Breakpoint 1, kinetic" in console.say("c")
        assert console.say("p b.speed") == "float[3] {1.0, 1.0, 5.0}\n"
        assert console.say("bt").splitlines()[1] == f"#1  main at shader.comp:{call}"
        assert [row.split()[-1] for row in console.say("across v").splitlines()] == [
            *["4.0", "5.0", "6.0", "7.0"]
        ]
        assert "1: sum = 2.0" in console.say("display sum")
        assert "1: sum = 1.0" in console.say("rs 3")
        assert "1: sum = 1.0" in console.say("thread 3,0,0")
        console.say("up")
        assert "me = 3" in console.say("info locals")
        console.say("down")
        console.say("delete 1")
        assert "returned = 59.0" in console.say("fin")
        assert "No findings" in console.say("info findings")
        assert "barrier();" in console.say("next")
        assert "matches the driver" in console.say("cont")
        assert "has finished" in console.say("step")
        assert "uint me" in console.say("rc")
        console.type("quit\n")
        assert console.process.wait(TIMEOUT) == 0


def test_a_mistake_is_explained_and_the_session_goes_on(bodies):
    with console_of(bodies, "--break", "kinetic") as console:
        assert "no command" in console.say("frobnicate")
        assert "not in scope" in console.say("p body")
        assert "from 0 to 3" in console.say("thread 9")
        assert "outermost" in console.say("up") + console.say("up")
        assert "float 2.0" in console.say("pri\tbod\t.mass")
        console.type("\x04")
        assert console.process.wait(TIMEOUT) == 0


def test_ctrl_c_stops_an_endless_loop(workspace):
    text = COMPUTE_HEAD + "void main() {\n  int n = 0;\n  while (results[0] == 0.0)\n    n++;\n}\n"
    endless = capture_compute(workspace, "opengl", text)
    with console_of(endless, "--step-limit", 10**14) as console:
        console.type("c\n")
        console.read("\n")
        # One that comes before the run has begun is not for it.
        while not select.select([console.descriptor], [], [], 0.05)[0]:
            os.killpg(console.process.pid, signal.SIGINT)
        assert "main at shader.comp" in console.read(PROMPT)
        console.type("p n >= 0\n")
        console.read("bool true")
        console.type("p results[2]\n")
        console.read("float 2.0")
