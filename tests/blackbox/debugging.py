"""What the tests of `why`, `history` and the overlays share."""

import contextlib
import dataclasses
import json
import select
import shlex
import subprocess

from workspace import DRAWSCOPE, TIMEOUT, Capture, scene_in

APIS = ["legacy", "core", "gles", "vulkan"]


def gallery(workspace, api, name, frame=2):
    """Gives the capture, and its draws and clears by their markers."""
    if api == "vulkan":
        workspace.validate()
    program = scene_in(api, name, "--frames", 2)
    capture = workspace.capture(program, "--frame", frame, name=f"{name}-{api}")
    return capture, {event["marker"]: event["id"] for event in capture.events() if event["marker"]}


def batch(capture, commands, *flags):
    """The answers of one worker to all of the commands, each a list of words."""
    if isinstance(capture, OpenCapture) and not flags:
        return [capture.ask(command) for command in commands]
    lines = "".join(shlex.join(map(str, command)) + "\n" for command in commands)
    text = capture.text("batch", *flags, text_in=lines)
    return [json.loads(line) for line in text.splitlines()]


@dataclasses.dataclass
class OpenCapture(Capture):
    """Its queries and images all come from one worker. `text` still starts a command."""

    process: subprocess.Popen

    def ask(self, words):
        self.process.stdin.write(shlex.join(map(str, words)).encode() + b"\n")
        self.process.stdin.flush()
        assert select.select([self.process.stdout], [], [], TIMEOUT)[0], "no answer came in time"
        return json.loads(self.process.stdout.readline())

    def query(self, command, *flags, status=0):
        answer = self.ask([command, *flags])
        assert ("error" in answer) == (status >= 2), answer
        return answer

    def write_image(self, *flags, suffix="png"):
        path = self.workspace.new_folder() / f"image.{suffix}"
        self.query("image", *flags, "-o", path)
        return path


@contextlib.contextmanager
def kept_open(capture, *flags, environment=None):
    """For Direct3D, whose every command would start Wine."""
    variables = {"DISPLAY": None, **(environment or {})}
    with capture.workspace.start([DRAWSCOPE, "batch", capture.path, *flags], variables) as process:
        yield OpenCapture(capture.workspace, capture.path, capture.run, process)
        process.communicate(timeout=TIMEOUT)
