"""Repeats captures and queries, and watches what each process holds."""

import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from ..table import print_table, size_text
from . import family
from .serving import Refusal, Tool, lengthy_questions, quick_questions, running
from .trial import Trial, last_draw, require

SAMPLES = 20
# How many captures stay open, as for a user who closes the older ones.
KEPT_CAPTURES = 4
# Each of those starts a worker.
LENGTHY_SHARE = 0.004
# What may be added from the third quarter of a run to the last. A run of the usual length then
# shows a leak of 2 kB a capture, or 200 bytes a query.
ALLOWED = {"memory": 512_000, "descriptors": 0, "threads": 0, "unnamed files": 0}
# So long that a tool's lists and a driver's caches have filled by the middle.
JUDGED_FROM = 200

Holdings = dict[str, int]


def holdings(process: int) -> Holdings:
    """Its memory is what is resident and is no file's: its own, and what it shares."""
    facts = family.status(process)
    require("RssAnon" in facts, f"process {process} has ended")
    targets = []
    for name in os.listdir(f"/proc/{process}/fd"):
        with suppress(OSError):
            targets.append(os.readlink(f"/proc/{process}/fd/{name}"))
    return {
        "memory": sum(int(facts[key].split()[0]) * 1024 for key in ["RssAnon", "RssShmem"]),
        "descriptors": len(targets),
        "threads": int(facts["Threads"]),
        "unnamed files": sum(target.endswith("(deleted)") for target in targets),
    }


@dataclass
class Watch:
    trial: Trial
    processes: Callable[[], dict[str, int]]

    def repeat(self, count: int, step: Callable[[], None]) -> None:
        samples: list[dict[str, Holdings]] = []
        for done in range(1, count + 1):
            step()
            if done * SAMPLES // count > (done - 1) * SAMPLES // count:
                samples.append({name: holdings(each) for name, each in self.processes().items()})
        rows = [
            self.judge(name, what, [each[name][what] for each in samples], count)
            for name in samples[0]
            for what in ALLOWED
        ]
        headings = ["process", "holds", "first quarter", "second", "third", "last"]
        print_table(f"{count:,} {self.trial.part} on {self.trial.api}", headings, rows)

    def judge(self, name: str, what: str, values: list[int], count: int) -> list[str]:
        """By the least of each quarter, since a request's thread and socket may linger a moment."""
        size = max(len(values) // 4, 1)
        least = [min(values[at:][:size]) for at in range(0, len(values), size)]
        text = size_text if what == "memory" else str
        if least[-1] - least[-2] > ALLOWED[what] and (what != "memory" or count >= JUDGED_FROM):
            self.trial.fault(f"the {name} grows in {what}: {', '.join(map(text, least))}")
        return [name, what, *map(text, least)]


def replayers(tool: Tool) -> dict[str, int]:
    """The worker that has run longest, and what replays for it under Wine."""
    workers = [each for each in family.members(tool.process.pid) if each.name == "drawscope-repla"]
    require(workers, "there is no worker")
    inner = [each.id for each in family.members(workers[0].id) if each.name == workers[0].name]
    return {"worker": workers[0].id} | {"replay under Wine": each for each in inner}


def run_captures(trial: Trial, count: int) -> None:
    with trial.round("run"), running(["run", "--no-browser", "--", *trial.program()]) as tool:
        program = tool.await_frames()
        numbers: list[int] = []

        def capture() -> None:
            made = tool.live("capture")["capture"]
            require(made["complete"] and made["draws"], f"a capture is not whole: {made}")
            numbers.append(made["id"])
            if len(numbers) > KEPT_CAPTURES:
                tool.ask(f"captures/{numbers.pop(0)}", "DELETE")

        Watch(trial, lambda: {"program": program, "tool": tool.process.pid}).repeat(count, capture)
        tool.require_exact(numbers[-1])
        tool.stop()
        trial.summary = f"{count:,} captures of one program, and the last replays exactly"


def run_queries(trial: Trial, count: int) -> None:
    capture = trial.capture(trial.folder / "frame.dscap")
    draw = last_draw(capture)
    with trial.round("open"), running(["open", "--no-browser", capture]) as tool:
        tool.pose(1, ("state", {"event": draw}))
        watched = {"tool": tool.process.pid} | replayers(tool)
        for question in quick_questions(trial.random, draw):
            tool.pose(1, question)

        def ask() -> None:
            chance = trial.random.random()
            is_lengthy = chance < LENGTHY_SHARE and trial.api != "d3d11"
            kinds = lengthy_questions() if is_lengthy else quick_questions(trial.random, draw)
            tool.pose(1, trial.random.choice(kinds))
            if chance > 0.95:
                with suppress(Refusal):
                    tool.pose(1, ("image", {"event": draw, "resource": "no such label"}))

        Watch(trial, lambda: watched).repeat(count, ask)
        tool.require_exact(1)
        tool.stop()
        trial.summary = f"{count:,} queries of one server, and it then replays exactly"
