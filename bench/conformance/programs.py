"""Captures real programs mid-run, and reads each capture in every way that a user would."""

import argparse
import re
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from .. import drawscope, paths
from ..process import Failure, attempt, run
from ..table import Cell, print_table, progress, size_text, time_text
from . import validation
from .program_list import PROGRAMS, Program
from .surroundings import surroundings

NEW_MESSAGES = "new VUIDs"
HEADINGS = [
    "program", "kind", "file", "calls", "draws", "middle image", "profile", "verify", NEW_MESSAGES
]


def capture_program(program: Program, frame: int, capture: Path) -> float:
    """Returns the seconds that it took."""
    capture.unlink(missing_ok=True)
    api = ["--api", "vulkan"] if program.as_vulkan else []
    with surroundings(program) as (environment, home):
        command = drawscope.capture_command(program.command(), frame, capture, options=api)
        result = run(command, environment, home, deadline=900)
    capture.with_suffix(".log").write_text(result.output + result.errors)
    return result.checked().seconds


def draws_in(capture: Path) -> list[int]:
    events = drawscope.query("events", capture)["events"]
    draws = [event["id"] for event in events if event["kind"] == "draw"]
    if not draws:
        raise Failure("the frame has no draw")
    return draws


def middle_of(draws: list[int]) -> str:
    """In Vulkan, the place after a draw is always inside a render pass."""
    return str(draws[(len(draws) - 1) // 2])


def examine(capture: Path) -> Iterator[str]:
    """Yields the table's cells in turn, so that a failure lands in the column of its step."""
    yield size_text(capture.stat().st_size)

    yield str(len(drawscope.query("trace", capture)["calls"]))

    draws = draws_in(capture)
    yield str(len(draws))

    drawscope.query("image", capture, "-o", capture.with_name(f"{capture.stem}-end.png"))
    middle = capture.with_name(f"{capture.stem}-middle.png")
    image = drawscope.query("image", capture, "--event", middle_of(draws), "-o", middle)
    yield f"{image['width']}x{image['height']}"

    profile = drawscope.query("profile", capture)
    timed = {event["id"] for event in profile["events"] if "GPUTime" in event["counters"]}
    if not timed.issuperset(draws):
        raise Failure("the profile leaves out some draws")
    yield time_text(profile["total"]["GPUTime"] / 1e3)

    drawscope.require_exact(capture)
    yield "exact"


def count_new_messages(program: Program, capture: Path, capture_seconds: float) -> str:
    messages = validation.made_by_replay(capture, middle_of(draws_in(capture)))
    # Validation slows the program, and it must still get as far as the captured frame.
    new = validation.not_made_alone(messages, program, 5 + 3 * capture_seconds)
    if new:
        progress(f"{program.name}: only the replay makes {', '.join(sorted(new))}")
    return str(len(new))


def row(program: Program, frame: int, folder: Path) -> list[Cell]:
    capture = folder / f"{program.name}{drawscope.EXTENSION}"
    cells: list[Cell] = [program.name, program.kind]
    seconds = None
    try:
        seconds = capture_program(program, frame, capture)
        for cell in examine(capture):
            cells.append(cell)
    except Failure as failure:
        cells.append(failure)
    progress(f"{program.name}: {cells[-1]}")
    if program.as_vulkan and seconds is not None:
        cells += [""] * (HEADINGS.index(NEW_MESSAGES) - len(cells))
        cells.append(attempt(partial(count_new_messages, program, capture, seconds)))
    return cells


def is_good(cells: list[Cell]) -> bool:
    valid = dict(zip(HEADINGS, cells)).get(NEW_MESSAGES, "0") == "0"
    return valid and not any(isinstance(cell, Failure) for cell in cells)


def main() -> int:
    parser = argparse.ArgumentParser(prog="make programs OPTIONS=", description=__doc__)
    parser.add_argument("--filter", default="", help="only names that match this expression")
    parser.add_argument("--api", choices=["opengl", "vulkan"], help="only those captured as this")
    parser.add_argument("--frame", type=int, default=300)
    options = parser.parse_args()

    programs = [program for program in PROGRAMS if re.search(options.filter, program.name)]
    if options.api:
        programs = [each for each in programs if each.as_vulkan == (options.api == "vulkan")]
    if not programs:
        parser.error(f"no name matches; the names: {' '.join(each.name for each in PROGRAMS)}")

    folder = paths.RESULTS / "programs"
    folder.mkdir(parents=True, exist_ok=True)
    rows = [row(program, options.frame, folder) for program in programs]
    print_table(f"Real programs, captured at frame {options.frame}", HEADINGS, rows)
    good = sum(map(is_good, rows))
    print(f"\n{good} of {len(rows)} verify exact, answer every query and add no VUID.")
    print(f"Their captures, images and logs are in {folder}")
    return 0 if good == len(rows) else 1


if __name__ == "__main__":
    sys.exit(main())
