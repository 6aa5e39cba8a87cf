"""What the tests of `why`, `history` and the overlays share."""

import json
import shlex

from workspace import Capture, OpenCapture, scene_in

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


kept_open = Capture.kept_open
