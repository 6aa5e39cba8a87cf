"""A seeded sample of piglit's shader tests, each captured and then debugged."""

import dataclasses
import json
import re
import tempfile
from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from pathlib import Path

from .. import drawscope
from ..process import Failure, run
from ..table import progress
from .agreement import AGREES, FAILED, UNSUPPORTED, Trial, decisive, try_capture
from .piglit import hidden_requirements
from .piglit_sample import SECONDS_A_STEP, Test, find_root, passed, read_profile, shuffled

EVENTS_A_TEST = 3
INVOCATIONS_A_STAGE = 2


@dataclass(frozen=True)
class Outcome:
    name: str
    language: str
    # None if the test does not pass alone or runs no shader, and so is no part of the sample.
    trials: list[Trial] | None


def capture_of(name: str, folder: Path) -> Path:
    return folder / (re.sub(r"[^\w@.-]+", "_", name)[-200:] + drawscope.EXTENSION)


def language_of(test: Test) -> str | None:
    """None for a test that only links, or has only assembly programs."""
    text = (test.root / test.arguments[0]).read_text(errors="replace")
    has_shader = re.search(r"^\[[\w ]+ shader\b", text, re.MULTILINE)
    if not has_shader or not re.search(r"^\s*(draw|compute|calllist) ", text, re.MULTILINE):
        return None
    version = re.search(r"^\s*GLSL (ES )?\W*(\d\.\d+)", text, re.MULTILINE)
    return f"{version[1] or ''}{float(version[2]):.2f}" if version else "unstated"


def try_test(test: Test, seed: int, capture: Path) -> list[Trial] | None:
    command = [str(test.root / "bin" / test.program), str(test.root / test.arguments[0]), "-auto"]
    environment = test.environment(1)
    capture.unlink(missing_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        capturing = drawscope.capture_command(command, 1, capture, keep_running=True)
        result = run(capturing, environment, Path(folder), SECONDS_A_STEP)
        if passed(result) and capture.exists():
            key = f"{seed} {test.name}"
            return try_capture(capture, EVENTS_A_TEST, INVOCATIONS_A_STAGE, key) or None
        if not passed(run(command, environment, Path(folder), SECONDS_A_STEP)):
            return None
    if wanted := hidden_requirements(result.output, capture):
        return [Trial(UNSUPPORTED, "any", "info", f"hidden from the program: {wanted[0]}")]
    return [Trial(FAILED, "any", "info", f"it passes only when not captured: {result.ending()}")]


def judge(test: Test, language: str, seed: int, folder: Path) -> Outcome:
    capture = capture_of(test.name, folder)
    try:
        trials = try_test(test, seed, capture)
    except Failure as failure:
        trials = [Trial(FAILED, "any", "info", str(failure))]
    if not trials or decisive(trials).verdict == AGREES:
        capture.unlink(missing_ok=True)
    return Outcome(test.name, language, trials)


def candidates(seed: int, pattern: str) -> Iterator[tuple[Test, str]]:
    for test in shuffled(list(read_profile(find_root(), "shader")), seed):
        if re.search(pattern, test.name) and (language := language_of(test)):
            yield test, language


def read_journal(journal: Path) -> dict[str, Outcome]:
    """A line that was cut short is left out."""
    known = {}
    for line in journal.read_text().splitlines() if journal.exists() else []:
        try:
            name, language, trials = json.loads(line)
        except ValueError:
            continue
        known[name] = Outcome(name, language, trials and [Trial(*trial) for trial in trials])
    return known


def sample(
    seed: int, count: int, pattern: str, jobs: int, folder: Path, retries: bool = False
) -> list[Outcome]:
    """The first `count` usable tests in the seed's order. Those in the folder's journal are not
    run again, unless they did not agree and `retries` is set."""
    journal = folder / f"journal-{seed}.jsonl"
    known = read_journal(journal)
    waiting = candidates(seed, pattern)
    outcomes: list[Outcome] = []
    running: set[Future[Outcome]] = set()
    with ThreadPoolExecutor(jobs) as pool, journal.open("a", buffering=1) as notes:
        while True:
            has_room = len(running) < jobs and len(outcomes) + len(running) < count
            if has_room and (candidate := next(waiting, None)):
                old = known.get(candidate[0].name)
                if not old or (retries and old.trials and decisive(old.trials).verdict != AGREES):
                    running.add(pool.submit(judge, *candidate, seed, folder))
                elif old.trials:
                    outcomes.append(old)
                continue
            if not running:
                return outcomes
            done, running = wait(running, return_when=FIRST_COMPLETED)
            for outcome in (future.result() for future in done):
                notes.write(f"{json.dumps(dataclasses.astuple(outcome))}\n")
                if outcome.trials:
                    outcomes.append(outcome)
                    verdict = decisive(outcome.trials).verdict
                    progress(f"[{len(outcomes)}/{count}] {verdict}: {outcome.name}")
