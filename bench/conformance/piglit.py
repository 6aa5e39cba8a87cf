"""Captures piglit's tests. Each must still pass, and its capture must verify."""

import argparse
import re
import shlex
import sys
import tempfile
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

from .. import drawscope, paths
from ..process import Failure, run
from ..table import print_table, progress
from .piglit_programs import Entry, append, read_journal, tests_by_program, why_not_alone
from .piglit_sample import SECONDS_A_STEP, Test, choose, passed

EXACT_SHARE = 0.97
EXACT_SHARE_OF_PROGRAMS = 0.99
UNCOMPARED = "nothing compared"
NO_CONTEXT = "makes no context"
CHANGED = {"test no longer passes", "capture failed"}
SKIPPED = "skips, for want of what Drawscope hides"
# Any other grade means that a test was changed, or that a capture is wrong and does not say so.
HONEST_GRADES = {"exact", "incomplete", SKIPPED}


@dataclass(frozen=True)
class Outcome:
    test: Test
    grade: str
    reasons: list[str]


def hidden_requirements(output: str, capture: Path) -> list[str]:
    """What piglit asked for that the capture says was hidden."""
    if not capture.exists() or not re.search(r'^Test requires |"result": "skip"', output, re.M):
        return []
    info = drawscope.query("info", capture, deadline=SECONDS_A_STEP)
    hidden = info["hidden_extensions"] + ["program binary"] * info["program_binary_formats_hidden"]
    lines = set(re.findall(r"^Test requires .*", output, re.MULTILINE))
    if wanted := [line for line in sorted(lines) if any(name in line for name in hidden)]:
        return wanted
    # Some skip without a word, as soon as they hear that there are no binary formats.
    calls = [] if lines else drawscope.query("trace", capture, deadline=SECONDS_A_STEP)["calls"]
    getters = [call for call in calls if call["name"].startswith("glG")]
    is_last = "GL_NUM_PROGRAM_BINARY_FORMATS" in str(getters[-1:])
    return ["it asks for a program binary format"] * is_last


def judge(test: Test, frame: int, capture: Path) -> Outcome:
    command = drawscope.capture_command(test.command(frame), frame, capture, keep_running=True)
    with tempfile.TemporaryDirectory() as folder:
        result = run(command, test.environment(frame), Path(folder), SECONDS_A_STEP)
    if wanted := hidden_requirements(result.output, capture):
        return Outcome(test, SKIPPED, wanted)
    if "without making an OpenGL context" in result.errors and passed(replace(result, status=0)):
        return Outcome(test, NO_CONTEXT, [])
    if not passed(result) or not capture.exists():
        capture.with_suffix(".log").write_text(result.output + result.errors)
        grade = "test no longer passes" if capture.exists() else "capture failed"
        return Outcome(test, grade, [result.ending()])
    try:
        verdict = drawscope.query("verify", capture, deadline=SECONDS_A_STEP)
    except Failure as failure:
        return Outcome(test, "verify failed", [str(failure)])
    if verdict["grade"] == "exact" and verdict["compared"] == 0:
        return Outcome(test, UNCOMPARED, [])
    if verdict["grade"] == "incomplete" and not verdict.get("reasons"):
        return Outcome(test, "incomplete with no reason", [])
    if verdict["grade"] == "exact" and verdict.get("reasons"):
        return Outcome(test, "exact, with a warning", drawscope.reasons(verdict))
    return Outcome(test, verdict["grade"], drawscope.reasons(verdict))


def describe(outcome: Outcome, frame: int) -> str:
    settings = [f"{name}={value}" for name, value in outcome.test.environment(frame).items()]
    alone = shlex.join(["env", *settings, *map(str, outcome.test.command(frame))])
    lines = [f"{outcome.grade}: {outcome.test.name}", *outcome.reasons, f"to run it: {alone}"]
    return "\n    ".join(lines)


def report(outcomes: list[Outcome], frame: int, folder: Path) -> bool:
    for outcome in sorted(outcomes, key=lambda outcome: outcome.grade):
        if outcome.grade != "exact":
            print(describe(outcome, frame))

    grades = Counter(outcome.grade for outcome in outcomes)
    shader = Counter(outcome.grade for outcome in outcomes if outcome.test.is_shader_test)
    rows = [
        [grade, str(count - shader[grade]), str(shader[grade]), str(count)]
        for grade, count in grades.most_common()
    ]
    title = f"{len(outcomes)} piglit tests, captured at frame {frame}"
    print_table(title, ["grade", "test binaries", "shader tests", "all"], rows)

    met = grades["exact"] >= EXACT_SHARE * len(outcomes) and set(grades) <= HONEST_GRADES
    print(f"\n{grades['exact'] / len(outcomes):.1%} are exact.")
    target = f"none fails, {EXACT_SHARE:.0%} are exact, the rest say why they are not"
    print(f"Target ({target}): {'met' if met else 'MISSED'}")
    if grades["exact"] < len(outcomes):
        print(f"The captures that are not exact are in {folder}")
    return met


def report_programs(entries: list[Entry], folder: Path) -> bool:
    tried = [entry for entry in entries if entry.test]
    for entry in sorted(tried, key=lambda entry: entry.grade):
        if entry.grade not in ("exact", UNCOMPARED, NO_CONTEXT):
            print("\n    ".join([f"{entry.grade}: {entry.program}", *entry.reasons]))
    left_out = [entry for entry in entries if not entry.test]
    for title, part in ("are left out", left_out), ("pass alone", tried):
        counts = Counter(entry.grade for entry in part).most_common()
        rows = [[grade, str(count)] for grade, count in counts]
        print_table(f"{len(part)} of piglit's programs {title}", ["result", "programs"], rows)

    grades = Counter(entry.grade for entry in tried)
    passing = len(tried) - sum(grades[grade] for grade in CHANGED | {SKIPPED})
    judged = passing - grades[UNCOMPARED] - grades[NO_CONTEXT]
    print(f"\n{passing} still pass. Of {judged} that can be judged, {grades['exact']} are exact.")
    met = passing == len(tried) and grades["exact"] >= EXACT_SHARE_OF_PROGRAMS * judged
    print(f"Target (all pass, {EXACT_SHARE_OF_PROGRAMS:.0%} exact): {'met' if met else 'MISSED'}")
    print(f"The journal, and the captures that are not exact, are in {folder}")
    return met


def check_programs(options: argparse.Namespace) -> bool:
    """Goes on from the journal of earlier runs."""
    folder = paths.RESULTS / f"piglit-programs-frame-{options.frame}"
    folder.mkdir(parents=True, exist_ok=True)
    journal = folder / "journal.jsonl"
    entries = read_journal(journal)
    programs = tests_by_program()
    names = [name for name in programs if re.search(options.filter, name)]
    screen = threading.Lock()

    def is_due(entry: Entry | None) -> bool:
        if not entry or options.again:
            return not entry or bool(re.search(options.again, entry.grade))
        return bool(entry.test) and entry.grade != "exact"

    def check(name: str) -> Entry:
        known = entries[name].test if name in entries else ""
        capture = folder / f"{name}{drawscope.EXTENSION}"
        for stale in capture, capture.with_suffix(".log"):
            stale.unlink(missing_ok=True)
        excuse = None
        for test in [test for test in programs[name] if test.name == known] or programs[name]:
            with threading.Lock() if test.shares_screen else screen:
                if test.name != known:
                    excuse = why_not_alone(test, options.frame, options.cpu_seconds)
                if excuse:
                    continue
                outcome = judge(test, options.frame, capture)
            if outcome.grade in ("exact", UNCOMPARED):
                capture.unlink()
            return Entry(name, test.name, outcome.grade, outcome.reasons)
        return Entry(name, "", str(excuse), [])

    due = [name for name in names if is_due(entries.get(name))]
    with ThreadPoolExecutor(options.jobs) as pool:
        for number, entry in enumerate(pool.map(check, due), 1):
            entries[entry.program] = entry
            append(journal, entry)
            progress(f"[{number}/{len(due)}] {entry.grade}: {entry.program}")
    return report_programs([entries[name] for name in names], folder)


def main() -> int:
    parser = argparse.ArgumentParser(prog="make piglit OPTIONS=", description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=300)
    parser.add_argument("--filter", default="", help="only names that match this expression")
    parser.add_argument("--frame", type=int, default=1, help="redraw up to this one; capture it")
    parser.add_argument("--list", action="store_true", help="print the sample; capture nothing")
    every = parser.add_argument_group("one test of every program, in place of a sample")
    every.add_argument("--all", action="store_true", help="a rerun takes those that were not exact")
    every.add_argument("--again", help="rerun those whose result matches this expression instead")
    every.add_argument("--cpu-seconds", type=int, default=2, help="the most that one takes alone")
    every.add_argument("--jobs", type=int, default=1)
    options = parser.parse_args()
    if options.all:
        return 0 if check_programs(options) else 1

    tests = choose(options.seed, options.count, options.filter, options.frame)
    if not tests:
        raise Failure("no test that swaps and passes alone was found")
    if options.list:
        print("\n".join(test.name for test in tests))
        return 0

    folder = paths.empty_folder(f"piglit-frame-{options.frame}")
    outcomes = []
    for number, test in enumerate(tests, 1):
        name = re.sub(r"[^\w@-]+", "_", test.name)[-150:]
        capture = folder / f"{number:03}-{name}{drawscope.EXTENSION}"
        outcomes.append(judge(test, options.frame, capture))
        progress(f"[{number}/{len(tests)}] {outcomes[-1].grade}: {test.name}")
        if outcomes[-1].grade == "exact":
            capture.unlink()
    return 0 if report(outcomes, options.frame, folder) else 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except Failure as failure:
        sys.exit(f"piglit: {failure}")
