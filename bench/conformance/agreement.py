"""Debugs seeded invocations of a capture's shaders, and says how each compares with the driver."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .. import batch
from ..process import Failure

AGREES = "agrees"
SILENT = "has no output"
NOT_COMPARED = "not comparable"
UNSUPPORTED = "unsupported"
# It differs, and the debugger names the mistake in the shader that allows any result.
UNDEFINED = "undefined"
DIFFERS = "differs"
FAILED = "failed"
# From best to worst.
VERDICTS = [AGREES, SILENT, NOT_COMPARED, UNSUPPORTED, UNDEFINED, DIFFERS, FAILED]


@dataclass(frozen=True)
class Trial:
    verdict: str
    stage: str
    # What repeats it, as the words after `drawscope` but for the file.
    words: str
    reason: str = ""


def refusal(error: Any, stage: str, words: list[str]) -> Trial:
    verdict = UNSUPPORTED if error["code"] in ("unsupported", "limit") else FAILED
    return Trial(verdict, stage, " ".join(words), f"{error['code']}: {error['message']}")


def debug(session: batch.Batch, event: int, stage: str, select: dict[str, str]) -> Trial:
    # Like a user, it names only the pixel, and so gets the fragment that the driver shows there.
    unsaid = ["primitive", "instance", "sample"] if stage == "fragment" else []
    words = ["debug", "--event", str(event)]
    words += [f"--{name}={value}" for name, value in select.items() if name not in unsaid]
    answer = session.reply(*words)
    if "error" in answer:
        return refusal(answer["error"], stage, words)
    if answer["matches_driver"]:
        return Trial(AGREES, stage, " ".join(words))
    reasons = [answer["comparison"]["message"], *map(str, answer["comparison"]["differences"][:2])]
    verdict = NOT_COMPARED if answer["matches_driver"] is None else DIFFERS
    if verdict == NOT_COMPARED and not answer["outputs"] and "nothing that" in reasons[0]:
        verdict = SILENT
    if verdict == DIFFERS and any(each["kind"] != "nan" for each in answer["findings"]):
        verdict = UNDEFINED
    return Trial(verdict, stage, " ".join(words), " ".join(reasons))


def try_event(session: batch.Batch, event: int, count: int, seed: int) -> Iterator[Trial]:
    words = ["invocations", "--event", str(event), "--top", str(count), "--seed", str(seed)]
    answer = session.reply(*words)
    if "error" in answer and answer["error"]["code"] != "no_shader":
        yield refusal(answer["error"], "any", words)
    for stage in answer.get("stages", []):
        if "error" in stage:
            yield refusal(stage["error"], stage["stage"], words)
        for select in stage["select"]:
            yield debug(session, event, stage["stage"], select)


def try_capture(capture: Path, event_count: int, count: int, seed: str) -> list[Trial]:
    """Takes `count` invocations from each stage of up to `event_count` draws and dispatches."""
    chooser = random.Random(seed)
    trials: list[Trial] = []
    try:
        with batch.opened(capture) as session:
            actions = session.ask("events")["events"]
            events = [each["id"] for each in actions if each["kind"] in ("draw", "dispatch")]
            for event in sorted(chooser.sample(events, min(event_count, len(events)))):
                trials += try_event(session, event, count, chooser.randrange(1 << 30))
    except Failure as failure:
        trials.append(Trial(FAILED, "any", "events", str(failure)))
    return trials


def decisive(trials: list[Trial]) -> Trial:
    """The worst. A capture agrees if nothing differs, fails or is refused, some stage agrees, and
    so does each that has any output, at least once."""
    agreeing = {trial.stage for trial in trials if trial.verdict == AGREES}

    def counts(trial: Trial) -> bool:
        if trial.verdict == NOT_COMPARED:
            return trial.stage not in agreeing
        return trial.verdict != SILENT or not agreeing

    return max(filter(counts, trials), key=lambda trial: VERDICTS.index(trial.verdict))
