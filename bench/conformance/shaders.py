"""Compares the shader interpreter with the driver, on piglit's shader tests and real programs."""

import argparse
import os
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from .. import drawscope, paths
from ..process import Failure
from ..table import print_table, progress
from . import shader_tests
from .agreement import AGREES, DIFFERS, FAILED, NOT_COMPARED, UNDEFINED, UNSUPPORTED, VERDICTS
from .agreement import Trial, decisive, try_capture
from .program_list import GLMARK2_SCENES, PROGRAMS, Program
from .programs import capture_program

AGREEING_SHARE = 0.98
REAL_PROGRAMS = [
    *(
        Program(re.sub(":.*=", "-", f"glmark2-{scene}"), "", f"glmark2 -b {scene}:duration=1000")
        for scene in GLMARK2_SCENES
    ),
    *(each for each in PROGRAMS if re.match("glmark2-es2|godot|mpv|vkcube$", each.name)),
]
# A driver may compute `mediump` in 16 bits, and a shader may magnify that beyond any comparison.
AGREES_IN_HIGHP = "agrees in highp"
COLUMNS = [AGREES, AGREES_IN_HIGHP, *VERDICTS[1:]]
LISTED = (AGREES_IN_HIGHP, NOT_COMPARED, UNDEFINED, DIFFERS, FAILED)  # one by one
DRAWS_A_PROGRAM = 20
INVOCATIONS_A_PROGRAM = 100  # of each stage


def print_counts(title: str, heading: str, verdicts: Iterable[tuple[str, str]]) -> None:
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for key, verdict in verdicts:
        counts[key][verdict] += 1
    lines = [*sorted(counts.items()), ("all", sum(counts.values(), Counter[str]()))]
    rows = [[key, *(str(count[verdict]) for verdict in COLUMNS)] for key, count in lines]
    print_table(title, [heading, *COLUMNS], rows)


def print_reasons(found: Iterable[tuple[Path, Trial]]) -> None:
    """Reasons that differ only in their numbers and quoted names are counted together."""
    alike = defaultdict(list)
    for capture, trial in found:
        if trial.verdict != AGREES:
            gist = re.sub(r"\b\d+\b|'\w+'", "", trial.reason)
            alike[trial.verdict, "" if trial.verdict in LISTED else gist].append((capture, trial))
    for (verdict, _), group in sorted(alike.items(), key=lambda item: (item[0][0], -len(item[1]))):
        print(f"\n{len(group)} {verdict}:")
        for capture, trial in group if verdict in LISTED else group[:1]:
            print(f"    {trial.reason}\n        drawscope {trial.words} {capture}")


def check_piglit(options: argparse.Namespace, folder: Path) -> bool:
    outcomes = shader_tests.sample(
        options.seed, options.count, options.filter, options.jobs, folder, options.retry
    )
    if not outcomes:
        raise Failure("no shader test that passes alone was found")
    worst = [(each, decisive(each.trials)) for each in outcomes if each.trials]
    print_reasons((shader_tests.capture_of(each.name, folder), trial) for each, trial in worst)
    trials = [trial for each in outcomes for trial in each.trials or []]
    print_counts("Invocations", "stage", ((trial.stage, trial.verdict) for trial in trials))
    by_language = ((each.language, trial.verdict) for each, trial in worst)
    print_counts(f"{len(outcomes)} of piglit's shader tests", "GLSL", by_language)

    verdicts = Counter(trial.verdict for _, trial in worst)
    share = verdicts[AGREES] / len(outcomes)
    met = share >= AGREEING_SHARE and set(verdicts) <= {AGREES, UNSUPPORTED, UNDEFINED}
    target = f"{AGREEING_SHARE:.0%} agree, and the rest name what is unsupported or undefined"
    print(f"\n{share:.1%} agree.\nTarget ({target}): {'met' if met else 'MISSED'}")
    return met


def retry_in_highp(capture: Path, trial: Trial) -> Trial:
    """Edits the shader for the driver and the interpreter alike."""
    name, *words = trial.words.split()
    event = words[words.index("--event") + 1]
    edited = capture.with_suffix(f".{trial.stage}")
    try:
        state = drawscope.query("state", capture, "--event", event, "--stage", trial.stage)
        source, count = re.subn(r"\b(mediump|lowp)\b", "highp", state["shaders"][0]["source"])
        edited.write_text(source)
        edit = f"shader@{event}:{trial.stage}={edited}"
        agrees = count and drawscope.query(name, capture, *words, "--edit", edit)["matches_driver"]
    except Failure:
        return trial
    return replace(trial, verdict=AGREES_IN_HIGHP) if agrees else trial


def try_program(program: Program, capture: Path, options: argparse.Namespace) -> list[Trial]:
    progress(f"{program.name}...")
    try:
        if not capture.exists():
            capture_program(program, options.frame, capture)
        draws = min(max(drawscope.query("info", capture)["actions"]["draw"], 1), DRAWS_A_PROGRAM)
    except Failure as failure:
        return [Trial(FAILED, "any", "info", str(failure))]
    trials = [
        retry_in_highp(capture, trial) if trial.verdict == NOT_COMPARED else trial
        for trial in try_capture(capture, draws, INVOCATIONS_A_PROGRAM // draws, str(options.seed))
    ]
    return trials or [Trial(FAILED, "any", "events", "the frame runs no shader")]


def check_programs(options: argparse.Namespace, folder: Path) -> bool:
    found: list[tuple[Path, Trial]] = []
    for program in REAL_PROGRAMS:
        capture = folder / f"{program.name}{drawscope.EXTENSION}"
        if re.search(options.filter, program.name):
            found += [(capture, trial) for trial in try_program(program, capture, options)]
    if not found:
        names = " ".join(each.name for each in REAL_PROGRAMS)
        raise Failure(f"no name matches; the names: {names}")
    print_reasons(found)
    for title, is_pixel in ("Other invocations", False), ("Pixels", True):
        chosen = [(path, trial) for path, trial in found if (trial.stage == "fragment") == is_pixel]
        verdicts = ((path.stem, trial.verdict) for path, trial in chosen)
        print_counts(f"{title} of real programs, at frame {options.frame}", "program", verdicts)
    met = all(trial.verdict in (AGREES, AGREES_IN_HIGHP) for _, trial in found)
    print(f"\nTarget (all agree, if need be in highp): {'met' if met else 'MISSED'}")
    return met


def main() -> int:
    parser = argparse.ArgumentParser(prog="make shaders OPTIONS=", description=__doc__)
    parser.add_argument("--part", choices=["piglit", "programs"], help="only this one")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=2000, help="of piglit's tests")
    parser.add_argument("--filter", default="", help="only names that match this expression")
    parser.add_argument("--frame", type=int, default=30, help="of the real programs")
    parser.add_argument("--jobs", type=int, default=len(os.sched_getaffinity(0)))
    parser.add_argument("--resume", action="store_true", help="keep the last run's results")
    parser.add_argument("--retry", action="store_true", help="keep only those that agreed")
    options = parser.parse_args()
    if options.jobs < 1 or options.count < 1:
        parser.error("--jobs and --count must be at least 1")

    met = True
    for part, check in ("piglit", check_piglit), ("programs", check_programs):
        folder = paths.RESULTS / f"shaders-{part}"
        if options.part in (None, part):
            keeps = (options.resume or options.retry) and folder.exists()
            met &= check(options, folder if keeps else paths.empty_folder(folder.name))
    return 0 if met else 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except Failure as failure:
        sys.exit(f"shaders: {failure}")
