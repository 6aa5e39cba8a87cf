"""Whether time and memory grow no faster than the work, up to ten times the usual size."""

import json
import re
from collections.abc import Iterator
from dataclasses import astuple, dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from .. import drawscope, paths
from ..process import Command, Failure, attempt, run
from ..table import Cell, print_table, progress, size_text, time_text
from . import cost, vulkan_tools
from .cost import Cost
from .loads import APIS, VULKAN
from .target import Figure, Target, cell, percent_text, ratio, ratio_text

GROWTH = 10
# Ten times the data fits the processor's caches less well, and each figure is from one run.
TIME_LIMIT = 1.25 * GROWTH
# Of the textures' size: what the program may gain, and all that a replay may hold.
PROGRAM_SHARE, REPLAY_SHARE = 0.05, 1.25
FIRST_FRAME = 2
PROGRAM, TOOL = "capture: the program", "capture: the tool"


@dataclass(frozen=True)
class Size:
    """As in native/scale/size.h, but that the frames are those that are captured."""

    draws: int = 100
    settings: int = 1
    textures: int = 1
    side: int = 16
    frames: int = 1


@dataclass(frozen=True)
class Dimension:
    name: str
    usual: Size
    large: Size
    queries: str


TEXTURES = Dimension(
    "2 GB of textures",
    Size(draws=50, textures=50, side=1024),
    Size(draws=500, textures=500, side=1024),
    "info image verify usage diff check",
)
DIMENSIONS = [
    Dimension(
        "1,000,000 calls",
        Size(draws=100, settings=999),
        Size(draws=1000, settings=999),
        "info events trace state image verify profile diff",
    ),
    Dimension(
        "50,000 draws",
        Size(draws=5000),
        Size(draws=50000),
        "events state image verify usage why history profile diff analyze check",
    ),
    TEXTURES,
    Dimension(
        "100 frames",
        Size(frames=10),
        Size(frames=100),
        "info events image verify usage why history profile diff",
    ),
]

Costs = dict[str, Cost | Failure]


def program(api: str, size: Size) -> Command:
    numbers = astuple(replace(size, frames=FIRST_FRAME + size.frames))
    if api == VULKAN:
        return vulkan_tools.native("scale", *numbers)
    return [paths.NATIVE / "scale", *map(str, numbers)]


def reported(output: str) -> Cost:
    found = re.search(r"seconds and bytes: (\S+) (\d+)", output)
    if not found:
        raise Failure("the program did not reach its end")
    return Cost(float(found[1]), int(found[2]))


def capture(api: str, size: Size, file: Path) -> dict[str, Cost]:
    options = ["--frames", str(size.frames)]
    if api == VULKAN and vulkan_tools.OFFSCREEN:
        options += ["--frame-end", "wait"]
    command = drawscope.capture_command(program(api, size), FIRST_FRAME, file, True, options)
    result, seconds, peaks = cost.run(command)
    own = reported(result.checked().output)
    return {PROGRAM: own, TOOL: Cost(seconds - own.seconds, peaks[0])}


def ask(name: str, file: Path, options: Command) -> tuple[Any, Cost]:
    """Starts cold. A check that says no is a failure here."""
    result, seconds, peaks = cost.run([paths.DRAWSCOPE, name, file, *options, "--json"])
    answer = json.loads(result.output or "{}")
    if result.status != 0:
        raise Failure(f"{name}: {answer.get('error', {}).get('message', result.ending())}")
    if answer.get("unvisited"):
        raise Failure(f"{name} left out {answer['unvisited']} actions")
    return answer, Cost(seconds, sum(peaks))


def ask_all(names: list[str], file: Path) -> Iterator[tuple[str, Cost | Failure]]:
    """`why` follows the first draw, which has most after it, and `history` a pixel of that."""
    events = drawscope.query("events", file)["events"]
    draws = [str(event["id"]) for event in events if event["kind"] == "draw"]
    options: dict[str, Command] = {
        "state": ["--event", draws[-1]],
        "why": ["--event", draws[0]],
        "profile": ["--repeats", "1"],
        "analyze": ["--repeats", "1"],
        "diff": [file],
        "check": ["--all"],
    }
    for name in names:
        try:
            answer, spent = ask(name, file, options.get(name, []))
        except Failure as failure:
            yield name, failure
            continue
        yield name, spent
        if name == "image":
            options["usage"] = ["--resource", str(answer["resource"])]
        elif name == "why":
            options["history"] = ["--pixel", "{},{}".format(*answer["pixel"])]


def measure_size(api: str, size: Size, names: list[str], folder: Path) -> Costs:
    file = folder / f"scale{drawscope.EXTENSION}"
    try:
        return {**capture(api, size, file), **dict(ask_all(names, file))}
    except Failure as failure:
        return {name: failure for name in [PROGRAM, TOOL, *names]}
    finally:
        file.unlink(missing_ok=True)


def figure(costs: Costs, name: str, what: str) -> Figure:
    found = costs[name]
    return found if isinstance(found, Failure) else float(getattr(found, what))


def worst(what: str, figures: dict[str, Figure], limit: float) -> Target:
    def badness(name: str) -> float:
        found = figures[name]
        return float("inf") if isinstance(found, Failure) else found

    name = max(figures, key=badness)
    return Target(f"{what}, at worst ({name})", figures[name], limit)


def added_memory(api: str, size: Size, costs: Costs) -> Figure:
    """The program's peak under capture, less its peak alone."""
    alone = attempt(lambda: reported(run(program(api, size)).checked().output).memory)
    captured = figure(costs, PROGRAM, "memory")
    if isinstance(captured, Failure):
        return captured
    return alone if isinstance(alone, Failure) else captured - alone


def texture_targets(api: str, costs: Costs, added: Figure) -> list[Target]:
    """`diff` has two replays."""
    size = 4 * TEXTURES.large.textures * TEXTURES.large.side**2
    held = {
        name: ratio(figure(costs, name, "memory"), size * (2 if name == "diff" else 1))
        for name in costs
        if name != PROGRAM
    }
    title = f"{api}, {TEXTURES.name}"
    return [
        Target(f"{title}: the program's gain", ratio(added, size), PROGRAM_SHARE, percent_text),
        worst(f"{title}: memory over theirs", held, REPLAY_SHARE),
    ]


def measure_dimension(api: str, dimension: Dimension, folder: Path) -> list[Target]:
    title = f"{api}, {dimension.name}"
    progress(f"{title}...")
    at_size = partial(measure_size, api, names=dimension.queries.split(), folder=folder)
    usual, large = at_size(dimension.usual), at_size(dimension.large)
    added = [added_memory(api, dimension.usual, usual), added_memory(api, dimension.large, large)]
    rows: dict[str, list[Cell]] = {name: [name] for name in usual}
    targets = []
    for what, text, limit in ("seconds", time_text, TIME_LIMIT), ("memory", size_text, GROWTH):
        ratios = {}
        for name, row in rows.items():
            less, more = figure(usual, name, what), figure(large, name, what)
            ratios[name] = ratio(more, less)
            row += [cell(less, text), cell(more, text), cell(ratios[name], ratio_text)]
        targets.append(worst(f"{title}: {what} over a tenth's", ratios, limit))
    rows["added"] = ["of which capturing adds", "", "", "", *(cell(x, size_text) for x in added)]
    order = [PROGRAM, "added", *list(usual)[1:]]
    headings = ["", "CPU, a tenth", "CPU", "ratio", "memory, a tenth", "memory", "ratio"]
    print_table(title, headings, [rows[name] for name in order])
    return targets + (texture_targets(api, large, added[1]) if dimension is TEXTURES else [])


def measure(folder: Path) -> list[Target]:
    return [
        target
        for api in APIS
        for dimension in DIMENSIONS
        for target in measure_dimension(api, dimension, folder)
    ]
