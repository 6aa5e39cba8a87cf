"""Captures a seeded sample of piglit's tests. Each must still pass, and its capture must verify."""

import argparse
import re
import shlex
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from .. import drawscope, paths
from ..process import Failure, run
from ..table import print_table, progress
from .piglit_sample import Test, choose, passed

EXACT_SHARE = 0.97
SECONDS_A_STEP = 120
SKIPPED = "skips, for want of what Drawscope hides"
# Any other grade means that a test was changed, or that a capture is wrong and does not say so.
HONEST_GRADES = {"exact", "incomplete", SKIPPED}


@dataclass(frozen=True)
class Outcome:
    test: Test
    grade: str
    reasons: list[str]


def hidden_requirements(output: str, capture: Path) -> list[str]:
    """The lines in which piglit asks for something that the capture says was hidden."""
    lines = set(re.findall(r"^Test requires .*", output, re.MULTILINE))
    if not lines or not capture.exists():
        return []
    info = drawscope.query("info", capture, deadline=SECONDS_A_STEP)
    hidden = info["hidden_extensions"] + ["program binary"] * info["program_binary_formats_hidden"]
    return [line for line in sorted(lines) if any(name in line for name in hidden)]


def judge(test: Test, frame: int, capture: Path) -> Outcome:
    command = drawscope.capture_command(test.command(frame), frame, capture, keep_running=True)
    with tempfile.TemporaryDirectory() as folder:
        result = run(command, test.environment(frame), Path(folder), SECONDS_A_STEP)
    if wanted := hidden_requirements(result.output, capture):
        return Outcome(test, SKIPPED, wanted)
    if not passed(result) or not capture.exists():
        capture.with_suffix(".log").write_text(result.output + result.errors)
        grade = "test no longer passes" if capture.exists() else "capture failed"
        return Outcome(test, grade, [result.ending()])
    try:
        verdict = drawscope.query("verify", capture, deadline=SECONDS_A_STEP)
    except Failure as failure:
        return Outcome(test, "verify failed", [str(failure)])
    if verdict["grade"] == "exact" and verdict["compared"] == 0:
        return Outcome(test, "nothing compared", [])
    if verdict["grade"] == "incomplete" and not verdict.get("reasons"):
        return Outcome(test, "incomplete with no reason", [])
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


def main() -> int:
    parser = argparse.ArgumentParser(prog="make piglit OPTIONS=", description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=300)
    parser.add_argument("--filter", default="", help="only names that match this expression")
    parser.add_argument("--frame", type=int, default=1, help="redraw up to this one; capture it")
    parser.add_argument("--list", action="store_true", help="print the sample; capture nothing")
    options = parser.parse_args()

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
