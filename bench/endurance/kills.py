"""Kills the tool, the program or one of the tool's helpers, at a random point of some activity."""

import random
import signal
import threading
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from ..drawscope import capture_command, require_exact
from ..process import Command, Failure, contents
from . import family
from .serving import Refusal, Tool, Unreachable, lengthy_questions, quick_questions, running
from .trial import PIXEL, Trial, error_of, last_draw, require

EARLIER_TABLE = b"an earlier table\n"


@dataclass
class Blow:
    """With no victim, it only learns how long the activity takes."""

    victim: str | None = None
    number: signal.Signals = signal.SIGKILL
    delay: float = 0
    pick: float = 0
    struck: str | None = None
    lasted: float = 0

    def candidates(self, tool: Tool) -> list[family.Member]:
        if self.victim == "tool":
            return [family.Member(tool.process.pid, "drawscope")]
        everyone = family.members(tool.process.pid)
        if self.victim == "program":
            return [each for each in everyone if "scenes" in each.name or "-start" in each.name]
        own = [each for each in everyone if each.name.startswith(("drawscope-r", "drawscope-c"))]
        return own + [each for helper in own for each in family.members(helper.id)]

    def strike(self, tool: Tool, is_over: Callable[[], bool]) -> None:
        """Returns when it has, or else when the activity is over."""
        start = time.monotonic()
        while not self.struck and not is_over():
            require(time.monotonic() - start < family.PATIENCE, "it hangs by itself")
            if self.victim and time.monotonic() - start >= self.delay:
                if found := self.candidates(tool):
                    target = found[int(self.pick * len(found))]
                    self.struck = target.name if family.send(target.id, self.number) else None
            time.sleep(0.002)
        self.lasted = time.monotonic() - start

    def has_ended(self, tool: Tool) -> bool:
        """Whether it was the tool that it struck, which must then end as that signal asks."""
        if self.victim != "tool" or not self.struck:
            return False
        result = tool.result()
        require(result.status in (0, 3, -self.number), result.ending())
        return True


@dataclass
class Arena:
    trial: Trial
    capture: Path
    draw: int
    original: bytes = field(init=False)
    may_be_littered: bool = False

    def __post_init__(self) -> None:
        self.original = self.capture.read_bytes()

    def await_strays(self) -> None:
        is_quiet = family.comes_about(lambda: not family.members())
        require(is_quiet, f"stray processes: {[each.name for each in family.members()]}")

    def command(self, words: Command, blow: Blow) -> bool:
        """Returns whether it has done its job."""
        with running([words[0], "--json", *words[1:]]) as tool:
            blow.strike(tool, lambda: tool.process.poll() is not None)
            result = tool.result()
            if not blow.has_ended(tool) and result.status:
                error = error_of(result)
                require(blow.struck, f"it fails by itself: {error['message']}")
            self.await_strays()
            return not result.status

    def capturing(self, blow: Blow) -> None:
        path = self.trial.folder / "replaced.dscap"
        path.write_bytes(self.original)
        words = capture_command(self.trial.program(12), 3, path, options=["--frames", "6"])
        is_done = self.command(words[1:], blow)
        is_replaced = path.read_bytes() != self.original
        require(is_replaced or not is_done, "it wrote no capture, and did not say so")
        if is_replaced:
            require_exact(path)
        path.unlink()

    def profiling(self, blow: Blow) -> None:
        path = self.trial.folder / "replaced.csv"
        path.write_bytes(EARLIER_TABLE)
        is_done = self.command(["profile", self.capture, "--csv", path], blow)
        table = path.read_bytes()
        path.unlink()
        is_whole = table.endswith(b"\n") and f"\n{self.draw},".encode() in table
        require(is_whole or (table == EARLIER_TABLE and not is_done), "the table is damaged")

    def debugging(self, blow: Blow) -> None:
        self.command(["debug", self.capture, "--event", str(self.draw), "--pixel", PIXEL], blow)

    def keep_busy(self, tool: Tool, requests: list[Callable[[], object]], blow: Blow) -> None:
        """A request may be refused once the blow has fallen, but must be answered."""
        faults: list[Failure] = []

        def ask() -> None:
            for request in requests:
                try:
                    request()
                except (Refusal, Unreachable) as failure:
                    is_excused = isinstance(failure, Refusal) or blow.victim == "tool"
                    faults.extend([] if blow.victim and is_excused else [failure])
                except Failure as failure:
                    faults.append(failure)

        client = threading.Thread(target=ask)
        client.start()
        try:
            blow.strike(tool, lambda: not client.is_alive())
        finally:
            client.join()
        require(not faults, "; ".join(map(str, faults)))

    def questions(self, tool: Tool) -> list[Callable[[], object]]:
        chance = random.Random(self.trial.random.random())
        chosen = chance.sample(quick_questions(chance, self.draw), 5)
        chosen.insert(chance.randrange(5), chance.choice(lengthy_questions()))
        return [partial(tool.pose, 1, each) for each in chosen]

    def require_recovery(self, tool: Tool, original: bytes) -> None:
        require(tool.fetch("captures/1") == original, "the earlier capture has changed")
        try:
            tool.fetch("captures/1/state", event=self.draw, edit=f"skip@{self.draw}")
        except Refusal:
            # A signal takes a moment to end its process, and this may be the request that it met.
            tool.fetch("captures/1/state", event=self.draw, edit=f"skip@{self.draw}")
        tool.stop()

    def opening(self, blow: Blow) -> None:
        with running(["open", "--no-browser", self.capture]) as tool:
            self.keep_busy(tool, self.questions(tool), blow)
            if not blow.has_ended(tool):
                self.require_recovery(tool, self.original)
            self.await_strays()

    def living(self, blow: Blow) -> None:
        with running(["run", "--no-browser", "--hud", "--", *self.trial.program()]) as tool:
            program = tool.await_frames()
            tool.live("capture")
            original = tool.fetch("captures/1")
            commands: list[Callable[[], object]] = [
                lambda: tool.live("capture"),
                lambda: tool.live("pause", mode="replay"),
                lambda: tool.live("step"),
                lambda: tool.live("resume"),
                lambda: tool.live("pause"),
                lambda: tool.live("speed", speed=0.5),
            ]
            requests = commands * 2 + self.questions(tool)[:3]
            random.Random(self.trial.random.random()).shuffle(requests)
            self.keep_busy(tool, requests, blow)
            if not blow.has_ended(tool):
                self.require_recovery(tool, original)
            elif blow.number == signal.SIGKILL:
                self.require_running(tool, program)
            self.await_strays()

    def require_running(self, tool: Tool, program: int) -> None:
        """The program outlives a tool that is killed, even if that had paused it."""
        before = contents(tool.output).count("error")
        runs_on = family.comes_about(lambda: contents(tool.output).count("error") > before + 3)
        require(runs_on, "the program does not run on")
        family.send(program, signal.SIGKILL)

    def require_tidiness(self, blow: Blow) -> None:
        left = [path.name for path in self.trial.folder.iterdir() if path != self.capture]
        require(not left, f"stray files: {left}")
        require(self.capture.read_bytes() == self.original, "the earlier capture has changed")
        # The keeper empties Wine's folder, and the next one does so for one that could not.
        left = [str(path) for path in self.trial.cache.glob("drawscope/wine/*/*")]
        self.may_be_littered |= (blow.struck, blow.number) == ("drawscope-keep", signal.SIGKILL)
        require(not left or self.may_be_littered, f"Wine's files: {left}")
        self.may_be_littered = bool(left)


ACTIVITIES: dict[str, tuple[Callable[[Arena, Blow], None], list[str]]] = {
    "capture": (Arena.capturing, ["tool", "program"]),
    "run": (Arena.living, ["tool", "program", "helper"]),
    "open": (Arena.opening, ["tool", "helper"]),
    "profile": (Arena.profiling, ["tool", "helper"]),
    "debug": (Arena.debugging, ["tool", "helper"]),
}


def run(trial: Trial, count: int) -> None:
    capture = trial.capture(trial.folder / "earlier.dscap")
    arena = Arena(trial, capture, last_draw(capture))
    kinds = [
        (activity, victim, number)
        for activity, (_, victims) in ACTIVITIES.items()
        for victim in victims
        for number in (signal.SIGKILL, signal.SIGTERM)
    ]
    trial.random.shuffle(kinds)
    lengths: dict[str, float] = {}
    struck: Counter[str] = Counter()

    def play(name: str, activity: str, blow: Blow) -> None:
        with trial.round(name):
            ACTIVITIES[activity][0](arena, blow)
            arena.require_tidiness(blow)

    for number in range(count):
        activity, victim, how = kinds[number % len(kinds)]
        if activity not in lengths:
            play(f"{activity}, undisturbed", activity, rehearsal := Blow())
            lengths[activity] = rehearsal.lasted
        share = trial.random.random()
        blow = Blow(victim, how, share * lengths[activity], trial.random.random())
        title = f"round {number + 1}, {how.name} to the {victim} {share:.0%} into {activity}"
        play(title, activity, blow)
        if blow.struck:
            struck[victim] += 1
        else:
            # It ran faster this time, as it does once the driver has cached its shaders.
            lengths[activity] = blow.lasted
    hits = ", ".join(f"{times} the {victim}" for victim, times in sorted(struck.items()))
    trial.summary = f"{count} rounds; {struck.total()} struck in time: {hits}"
