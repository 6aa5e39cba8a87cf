"""What Khronos's validation layer says about a replay, and not about the program itself."""

import re
import tempfile
import time
from pathlib import Path

from .. import paths
from ..process import Command, Failure, contents, run, started, wait
from .program_list import Program
from .surroundings import surroundings

VALIDATING = {
    "VK_INSTANCE_LAYERS": "VK_LAYER_KHRONOS_validation",
    "VK_LAYER_SETTINGS_PATH": str(Path(__file__).resolve().with_name("vk_layer_settings.txt")),
}
GREETING = "Khronos Validation Layer Active"


def message_ids(log: str) -> set[str]:
    return set(re.findall(r"Validation (?:Error|Warning): \[ (\S+) \]", log))


def made_by_replay(capture: Path, event: str) -> set[str]:
    """Each way of replaying adds calls of its own. The whole text is left beside the capture."""
    queries: list[Command] = [
        ["verify"],
        ["image", "--event", event, "-o", capture.with_name(f"{capture.stem}-validated.png")],
        ["profile", "--repeats", "1"],
    ]
    log = ""
    for query in queries:
        result = run([paths.DRAWSCOPE, *query, capture], VALIDATING)
        log += result.errors
        capture.with_name(f"{capture.stem}-validation.log").write_text(log)
        if result.status not in (0, 1):
            raise Failure(f"{query[0]}, with validation: {result.ending()}")
        if GREETING not in result.errors:
            raise Failure("the replay did not load the validation layer")
    return message_ids(log)


def not_made_alone(messages: set[str], program: Program, seconds: float) -> set[str]:
    """Runs the program until it has made all the messages, or the time is up."""
    if not messages:
        return messages
    deadline = time.monotonic() + seconds
    with (
        surroundings(program) as (environment, home),
        tempfile.TemporaryFile() as log,
        started(program.command(), log, log, {**environment, **VALIDATING}, home) as process,
    ):
        ended = False
        while messages and not ended:
            ended = wait(process, 1) is not None or time.monotonic() > deadline
            messages = messages - message_ids(contents(log))
        if GREETING not in contents(log):
            raise Failure("the program did not load the validation layer")
    return messages
