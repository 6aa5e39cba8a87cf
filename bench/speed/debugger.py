"""The frame debugger on a capture that stays open: its memory, seeking, pixel history and diff."""

import shlex
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import mean, median

from .. import batch, drawscope, paths
from ..conformance.program_list import Program
from ..conformance.programs import capture_program
from ..conformance.surroundings import surroundings
from ..process import Failure, attempt, run
from ..table import Cell, print_table, progress, size_text, time_text
from . import loads, tools, vulkan_frame
from .frame import FRAME, PROGRAM as GLMARK2, opening_seconds
from .profile import GODOT, GODOT_FRAME
from .renderdoc_driver import peak_bytes, spread
from .target import Figure, Target, cell, ratio, ratio_text
from .tools import DRAWSCOPE, RENDERDOC

ENDING = {**paths.preloading("frame_clock"), "BENCH_LAST_FRAME": str(FRAME + 4)}
GODOT_OPTIONS = f"--fixed-fps 60 --frames={GODOT_FRAME + 3}"
# The program, its frame, and how many times each tool sweeps it. RenderDoc needs it to end.
SWEPT = [
    (Program("refract", "", shlex.join(GLMARK2), ENDING), FRAME, 7),
    (Program("Godot", "", f"{GODOT.command_line} {GODOT_OPTIONS}"), GODOT_FRAME, 3),
]
STOPS = 30
REVISIT_SECONDS = 0.016
# All lie on the cube, whichever way it has turned.
CUBE_PIXELS = [f"{x},{y}" for x in (230, 250, 270) for y in (230, 250, 270)]
# Each is under one triangle in 1,024 of the scene `many`.
CROWD_PIXELS = ["3,8", "131,264", "387,136"]
REPLAYS_A_HISTORY = 10
REPLAYS_A_DIFF = 10


def renderdoc_figures(*arguments: str | Path) -> list[float]:
    output = run([*tools.RENDERDOC_DRIVER, *arguments]).checked().output
    return [float(word) for word in output.splitlines()[-1].split()]


def record(program: Program, frame: int, folder: Path) -> tuple[Path, Path | Failure]:
    progress(f"Running {program.name} to frame {frame} under each tool...")
    ours, theirs = folder / f"{program.name}{drawscope.EXTENSION}", folder / f"{program.name}.rdc"
    capture_program(program, frame, ours)
    drawscope.require_exact(ours)
    with surroundings(program) as (environment, home):
        command = [*tools.RENDERDOC_DRIVER, "capture", str(frame), theirs, *program.command()]
        result = attempt(lambda: run(command, environment, home).checked())
    return ours, result if isinstance(result, Failure) else theirs


def sweep(capture: Path, direction: str) -> tuple[float, float]:
    """The mean seconds of a stop, and those of the slowest when each is visited again."""
    with batch.opened(capture) as session:
        stops = spread(session.draws(), STOPS, direction)
        session.ask("image")
        first = [session.seconds("image", "--event", stop) for stop in stops]
        again = [session.seconds("image", "--event", stop) for stop in stops]
    return mean(first), max(again)


def middle(figures: list[Figure]) -> Figure:
    times = [figure for figure in figures if not isinstance(figure, Failure)]
    failures = [figure for figure in figures if isinstance(figure, Failure)]
    return failures[0] if failures else median(times)


def compare_sweeps(
    files: tuple[Path, Path | Failure], direction: str, rounds: int
) -> tuple[Figure, Figure, Figure]:
    """The tools take turns. Gives ours, RenderDoc's, and ours for a place seen before."""
    ours, theirs = files
    firsts: list[Figure] = []
    peers: list[Figure] = []
    agains: list[Figure] = []
    for _ in range(rounds):
        times = attempt(lambda: sweep(ours, direction))
        firsts.append(times if isinstance(times, Failure) else times[0])
        agains.append(times if isinstance(times, Failure) else times[1])
        if isinstance(theirs, Failure):
            peers.append(theirs)
        else:
            peer = attempt(partial(renderdoc_figures, "sweep", theirs, str(STOPS), direction))
            peers.append(peer if isinstance(peer, Failure) else mean(peer))
    return middle(firsts), middle(peers), middle(agains)


def comparison(
    what: str, ours: Figure, theirs: Figure, text: Callable[[float], str] = time_text
) -> list[Cell]:
    over = cell(ratio(ours, theirs), ratio_text)
    return [what, cell(ours, text), cell(theirs, text), over]


def peaks(capture: Path) -> list[float]:
    """The bytes of the tool and its worker: with the first image, and after a sweep."""
    with batch.opened(capture) as session:
        session.ask("image")
        opened = peak_bytes(session.process.pid)
        for stop in spread(session.draws(), STOPS, "forward"):
            session.ask("image", "--event", stop)
        return [opened, peak_bytes(session.process.pid)]


def peaks_of(file: Path | Failure, read: Callable[[Path], list[float]]) -> list[float] | Failure:
    if isinstance(file, Failure):
        return file
    try:
        return read(file)
    except Failure as failure:
        return failure


def measure_opening(
    name: str, files: tuple[Path, Path | Failure] | Failure, rows: list[list[Cell]]
) -> list[Target]:
    progress(f"Opening {name}...")
    ours: Path | Failure = files if isinstance(files, Failure) else files[0]
    theirs: Path | Failure = files if isinstance(files, Failure) else files[1]
    seconds = opening_seconds({DRAWSCOPE: ours, RENDERDOC: theirs})
    sizes = [
        peaks_of(ours, peaks),
        peaks_of(theirs, lambda file: renderdoc_figures("memory", file, str(STOPS))),
    ]
    quantities: list[tuple[str, Figure, Figure, Callable[[float], str]]] = [
        ("open and first image", seconds[DRAWSCOPE], seconds[RENDERDOC], time_text)
    ]
    for index, when in enumerate(["when open", "after a sweep"]):
        both: list[Figure] = [each if isinstance(each, Failure) else each[index] for each in sizes]
        quantities.append((f"peak memory {when}", both[0], both[1], size_text))
    rows += [comparison(f"{name}: {what}", own, peer, text) for what, own, peer, text in quantities]
    return [
        Target(f"{name}: {what}, over RenderDoc's", ratio(own, peer), 0.5)
        for what, own, peer, _ in quantities
    ]


def measure_sweeps(folder: Path, rows: list[list[Cell]]) -> list[Target]:
    targets = []
    for program, frame, rounds in SWEPT:
        name = program.name
        files = attempt(partial(record, program, frame, folder))
        # The part `frame` opens the other.
        if name == "Godot":
            targets += measure_opening(name, files, rows)
        for direction in ["forward", "backward"]:
            progress(f"Sweeping {name} {direction}...")
            figures: tuple[Figure, Figure, Figure] = (
                (files, files, files)
                if isinstance(files, Failure)
                else compare_sweeps(files, direction, rounds)
            )
            ours, theirs, again = figures
            what = f"{name}: a stop of a {direction} sweep"
            rows.append(comparison(what, ours, theirs))
            if direction == "forward":
                seen = f"{name}: a place seen before"
                rows.append([seen, cell(again, time_text)])
                targets.append(Target(f"{what}, over RenderDoc's", ratio(ours, theirs), 0.5))
                targets.append(Target(seen, again, REVISIT_SECONDS, time_text))
    return targets


def history_seconds(session: batch.Batch, pixel: str, least_events: int) -> float:
    answer, seconds = session.timed("history", "--pixel", pixel)
    if len(answer["history"]) < least_events:
        raise Failure(f"pixel {pixel} has only {len(answer['history'])} events")
    return seconds


def measure_cube(folder: Path, rows: list[list[Cell]]) -> Target:
    def ours() -> float:
        with batch.opened(vulkan_frame.record(DRAWSCOPE, folder)) as session:
            session.ask("image")
            return median(history_seconds(session, pixel, 2) for pixel in CUBE_PIXELS)

    def theirs() -> float:
        file = vulkan_frame.record(RENDERDOC, folder)
        return median(renderdoc_figures("history", file, *CUBE_PIXELS))

    figures = attempt(ours), attempt(theirs)
    rows.append(comparison("vkcube: a pixel's history", *figures))
    return Target("vkcube: a pixel's history, over RenderDoc's", ratio(*figures), 1)


def time_crowd(api: str, folder: Path) -> tuple[float, float]:
    """A replay is a seek from one of the first draws to one of the last. Each is another, so that
    no answer is remembered."""
    progress(f"A history among 50,000 draws: {api}...")
    replays, histories = [], []
    with batch.opened(loads.capture(api, "many", folder)) as session:
        draws = session.draws()
        session.ask("image")
        for index, pixel in enumerate(CROWD_PIXELS):
            session.ask("image", "--event", draws[index])
            replays.append(session.seconds("image", "--event", draws[-1 - index]))
            histories.append(history_seconds(session, pixel, len(draws) // 1024))
    return median(histories), median(replays)


def measure_crowds(folder: Path) -> list[Target]:
    rows, targets = [], []
    for api in loads.APIS:
        times = attempt(partial(time_crowd, api, folder))
        history: Figure = times if isinstance(times, Failure) else times[0]
        replay: Figure = times if isinstance(times, Failure) else times[1]
        rows.append(comparison(api, history, replay))
        what = f"{api}: a history among 50,000 draws, over a replay"
        targets.append(Target(what, ratio(history, replay), REPLAYS_A_HISTORY))
    print_table("A frame of 50,000 draws", ["", "a history", "a replay", "ratio"], rows)
    return targets


def time_diff(first: Path, second: Path) -> tuple[float, float]:
    """Both start cold. A replay is the command `image`, and a diff has two captures to replay."""
    replay = run([paths.DRAWSCOPE, "image", first, "--json"]).checked().seconds
    start = time.monotonic()
    same = drawscope.query("diff", first, second)["same"]
    seconds = time.monotonic() - start
    if same != (first == second):
        raise Failure("the captures were not told apart" if same else "it differs from itself")
    return seconds, replay


def measure_diffs(folder: Path) -> list[Target]:
    def godot(frame: int) -> Path:
        file = folder / f"diffed-{frame}{drawscope.EXTENSION}"
        if not file.exists():
            capture_program(replace(GODOT, command_line=steady), frame, file)
        return file

    def crowd(api: str) -> tuple[float, float]:
        file = loads.capture(api, "many", folder)
        return time_diff(file, file)

    steady = f"{GODOT.command_line} {GODOT_OPTIONS}"
    cases: dict[str, Callable[[], tuple[float, float]]] = {
        "Godot, with itself": lambda: time_diff(godot(GODOT_FRAME), godot(GODOT_FRAME)),
        "Godot, with its next frame": lambda: time_diff(godot(GODOT_FRAME), godot(GODOT_FRAME + 1)),
        **{f"{api}, 50,000 draws": partial(crowd, api) for api in loads.APIS},
    }
    rows, targets = [], []
    for name, timer in cases.items():
        progress(f"A diff: {name}...")
        times = attempt(timer)
        diff: Figure = times if isinstance(times, Failure) else times[0]
        replay: Figure = times if isinstance(times, Failure) else times[1]
        rows.append(comparison(name, diff, replay))
        if name.startswith("Godot"):
            what = f"{name}: a diff, over a replay"
            targets.append(Target(what, ratio(diff, replay), REPLAYS_A_DIFF))
    print_table("Comparing two captures", ["", "a diff", "a replay", "ratio"], rows)
    return targets


def measure(folder: Path) -> list[Target]:
    rows: list[list[Cell]] = []
    targets = [*measure_sweeps(folder, rows), measure_cube(folder, rows)]
    print_table("An open capture", ["", DRAWSCOPE, RENDERDOC, "over RenderDoc"], rows)
    return targets + measure_crowds(folder) + measure_diffs(folder)
