"""Repeats captures and queries, and watches what each process holds."""

import os
from collections.abc import Callable
from contextlib import suppress

from ..table import print_table, size_text
from . import family
from .serving import Refusal, Tool, lengthy_questions, quick_questions, running
from .trial import Trial, last_draw, require

SAMPLES = 20
# How many captures stay open, as for a user who closes the older ones.
KEPT_CAPTURES = 4
# Each of those starts a worker.
LENGTHY_SHARE = 0.004
# What a process may add to its own memory from the third quarter of a run to the last. A run of
# the usual length then shows a leak of 2 kB a capture, or 200 bytes a query.
ALLOWED_GROWTH = 512_000
# So long that a tool's lists and a driver's caches have filled by the middle.
JUDGED_FROM = 200
# Wine's heap grows for about so many frames, with or without Drawscope.
WINE_SETTLES = 5000
COUNTS = ["descriptors", "threads", "unnamed files"]

Holdings = dict[str, int]


def holdings(process: int) -> Holdings:
    """What the program and the tool share is of a fixed size, and fills as frames are listed."""
    facts = family.status(process)
    require("RssAnon" in facts, f"process {process} has ended")
    targets = []
    for name in os.listdir(f"/proc/{process}/fd"):
        with suppress(OSError):
            targets.append(os.readlink(f"/proc/{process}/fd/{name}"))
    return {
        "own memory": int(facts["RssAnon"].split()[0]) * 1024,
        "shared memory": int(facts["RssShmem"].split()[0]) * 1024,
        "descriptors": len(targets),
        "threads": int(facts["Threads"]),
        "unnamed files": sum(target.endswith("(deleted)") for target in targets),
    }


def judge(
    trial: Trial, name: str, process: int, samples: list[Holdings], count: int
) -> list[list[str]]:
    """Gives the least of each quarter, since a request's thread and socket may linger a moment."""
    size = max(len(samples) // 4, 1)
    rows = []
    for what in samples[0]:
        values = [each[what] for each in samples]
        least = [min(values[at:][:size]) for at in range(0, len(values), size)]
        texts = [str(each) if what in COUNTS else size_text(each) for each in least]
        rows.append([name, what, *texts])
        if what in COUNTS:
            most = max(values[: 2 * size])
            grows = not family.comes_about(lambda: holdings(process)[what] <= most)
        else:
            is_judged = what == "own memory" and count >= JUDGED_FROM
            grows = is_judged and least[-1] - least[-2] > ALLOWED_GROWTH
        if grows:
            trial.fault(f"the {name} grows in {what}: {', '.join(texts)}")
    return rows


def watch(trial: Trial, processes: dict[str, int], count: int, step: Callable[[], None]) -> None:
    samples: dict[str, list[Holdings]] = {name: [] for name in processes}
    for done in range(1, count + 1):
        step()
        if done * SAMPLES // count > (done - 1) * SAMPLES // count:
            for name, process in processes.items():
                samples[name].append(holdings(process))
    rows = [
        row
        for name, process in processes.items()
        for row in judge(trial, name, process, samples[name], count)
    ]
    headings = ["process", "holds", "first quarter", "second", "third", "last"]
    print_table(f"{count:,} {trial.part} on {trial.api}", headings, rows)


def replayers(tool: Tool) -> dict[str, int]:
    """The worker that has run longest, and what replays for it under Wine."""
    workers: list[family.Member] = []

    # A listing can miss a child that is passing from a request's thread, which ends, to another.
    def find() -> bool:
        members = family.members(tool.process.pid)
        workers.extend(each for each in members if each.name == "drawscope-repla")
        return bool(workers)

    require(family.comes_about(find), "there is no worker")
    inner = [each.id for each in family.members(workers[0].id) if each.name == workers[0].name]
    return {"worker": workers[0].id} | {"replay under Wine": each for each in inner}


def run_captures(trial: Trial, count: int) -> None:
    with trial.round("run"), running(["run", "--no-browser", "--", *trial.program()]) as tool:
        program = tool.await_frames()
        if trial.api == "d3d11" and count >= JUDGED_FROM:
            for frame in range(0, WINE_SETTLES + 1, 500):
                tool.await_frames(frame)
        numbers: list[int] = []

        def capture() -> None:
            made = tool.live("capture")["capture"]
            require(made["complete"] and made["draws"], f"a capture is not whole: {made}")
            numbers.append(made["id"])
            if len(numbers) > KEPT_CAPTURES:
                tool.ask(f"captures/{numbers.pop(0)}", "DELETE")

        watch(trial, {"program": program, "tool": tool.process.pid}, count, capture)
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

        watch(trial, watched, count, ask)
        tool.require_exact(1)
        tool.stop()
        trial.summary = f"{count:,} queries of one server, and it then replays exactly"
