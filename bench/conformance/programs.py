"""Captures real programs mid-run, and reads each capture in every way that a user would."""

import argparse
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from .. import drawscope, paths
from ..process import Failure, run
from ..table import Cell, print_table, progress, size_text, time_text
from .program_list import PROGRAMS, Program
from .surroundings import surroundings

HEADINGS = ["program", "kind", "file", "calls", "draws", "middle image", "profile", "verify"]


def capture_program(program: Program, frame: int, capture: Path) -> None:
    with surroundings(program) as (environment, home):
        command = drawscope.capture_command(program.command(), frame, capture)
        result = run(command, environment, home, deadline=900)
    capture.with_suffix(".log").write_text(result.output + result.errors)
    result.checked()


def examine(program: Program, frame: int, folder: Path) -> Iterator[str]:
    """Yields the table's cells in turn, so that a failure lands in the column of its step."""
    capture = folder / f"{program.name}{drawscope.EXTENSION}"
    capture_program(program, frame, capture)
    yield size_text(capture.stat().st_size)

    yield str(len(drawscope.query("trace", capture)["calls"]))

    events = drawscope.query("events", capture)["events"]
    draws = [event["id"] for event in events if event["kind"] == "draw"]
    if not draws:
        raise Failure("the frame has no draw")
    yield str(len(draws))

    middle = str(draws[(len(draws) - 1) // 2])
    drawscope.query("image", capture, "-o", folder / f"{program.name}-end.png")
    image = drawscope.query(
        "image", capture, "--event", middle, "-o", folder / f"{program.name}-middle.png"
    )
    yield f"{image['width']}x{image['height']}"

    profile = drawscope.query("profile", capture)
    timed = {event["id"] for event in profile["events"] if "GPUTime" in event["counters"]}
    if not timed.issuperset(draws):
        raise Failure("the profile leaves out some draws")
    yield time_text(profile["total"]["GPUTime"] / 1e3)

    drawscope.require_exact(capture)
    yield "exact"


def row(program: Program, frame: int, folder: Path) -> list[Cell]:
    cells: list[Cell] = [program.name, program.kind]
    try:
        for cell in examine(program, frame, folder):
            cells.append(cell)
    except Failure as failure:
        cells.append(failure)
    progress(f"{program.name}: {cells[-1]}")
    return cells


def main() -> int:
    parser = argparse.ArgumentParser(prog="make programs OPTIONS=", description=__doc__)
    parser.add_argument("--filter", default="", help="only names that match this expression")
    parser.add_argument("--frame", type=int, default=300)
    options = parser.parse_args()

    programs = [program for program in PROGRAMS if re.search(options.filter, program.name)]
    if not programs:
        parser.error(f"no name matches; the names: {' '.join(each.name for each in PROGRAMS)}")

    folder = paths.RESULTS / "programs"
    folder.mkdir(parents=True, exist_ok=True)
    rows = [row(program, options.frame, folder) for program in programs]
    print_table(f"Real programs, captured at frame {options.frame}", HEADINGS, rows)
    good = sum(not isinstance(cells[-1], Failure) for cells in rows)
    print(f"\n{good} of {len(rows)} verify exact and answer every query.")
    print(f"Their captures, images and logs are in {folder}")
    return 0 if good == len(rows) else 1


if __name__ == "__main__":
    sys.exit(main())
