"""The shader debugger: a pixel beside RenderDoc, a whole dispatch, and a large group."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

from .. import batch, drawscope
from ..process import Failure, attempt
from ..table import Cell, print_table, progress, size_text, time_text
from . import loads, vulkan_frame
from .debugger import CUBE_PIXELS, comparison, renderdoc_figures
from .renderdoc_driver import peak_bytes
from .target import Figure, Target, cell, ratio, ratio_text
from .tools import DRAWSCOPE, RENDERDOC

SECONDS_AN_INSTRUCTION = 1 / 50e6
GROUP_STEPS = 10_000_000
FIRST_STOP_SECONDS = 1
GROUP_BYTES = 500e6
STEPS_BACK = 20
# The breakpoint is on its last statement, so the first stop comes after all but a few of its steps.
# Only one group works, since the time includes the driver's run of the dispatch, to compare with.
LARGE_GROUP = """\
#version 450
layout(local_size_x = 1024) in;
layout(std430, binding = 1) writeonly buffer Results { vec2 results[]; };
shared vec2 places[1024];
void main() {
    if (gl_WorkGroupID.x > 0u)
        return;
    uint me = gl_LocalInvocationIndex;
    vec2 place = vec2(me);
    for (int turn = 0; turn < 410; turn++) {
        places[me] = place;
        barrier();
        place = 0.5 * (place + places[(me + 1u) % 1024u]);
        barrier();
    }
    results[me] = place;
}
"""
LAST_STATEMENT = 16

Figures = tuple[float, float, float]


def measure_pixel(folder: Path, rows: list[list[Cell]]) -> Target:
    def ours() -> float:
        times = []
        with batch.opened(vulkan_frame.record(DRAWSCOPE, folder)) as session:
            draw = session.draws()[-1]
            session.ask("image", "--event", draw)
            for pixel in CUBE_PIXELS:
                answer, seconds = session.timed("debug", "--event", draw, "--pixel", pixel)
                if not answer["matches_driver"]:
                    raise Failure(f"pixel {pixel} does not match the driver's")
                times.append(seconds)
        return median(times)

    def theirs() -> float:
        file = vulkan_frame.record(RENDERDOC, folder)
        return median(renderdoc_figures("debug", file, *CUBE_PIXELS))

    figures = attempt(ours), attempt(theirs)
    rows.append(comparison("vkcube: a pixel, to its end", *figures))
    return Target("vkcube: debugging a pixel, over RenderDoc's", ratio(*figures), 1)


def attempt_on(capture: Path | Failure, take: Callable[[Path], Figures]) -> Figures | Failure:
    if isinstance(capture, Failure):
        return capture
    return attempt(partial(take, capture))


def dispatch_of(capture: Path) -> int:
    events = drawscope.query("events", capture)["events"]
    return next(int(event["id"]) for event in events if event["kind"] == "dispatch")


def time_dispatch(capture: Path) -> Figures:
    """The instructions of the whole dispatch, our seconds for them, and the driver's."""
    progress("Interpreting a whole dispatch...")
    event = dispatch_of(capture)
    with batch.opened(capture) as session:
        profile = session.ask("profile", "--repeats", 3)["events"]
        answer, seconds = session.timed("heat", "--event", event, "--all")
    milliseconds = next(row["counters"]["GPUTime"] for row in profile if row["id"] == event)
    return answer["steps"], seconds, milliseconds / 1000


def measure_dispatch(capture: Path | Failure) -> Target:
    result = attempt_on(capture, time_dispatch)
    each: Figure = result if isinstance(result, Failure) else result[1] / result[0]
    if not isinstance(result, Failure):
        steps, ours, drivers = result
        headings = ["instructions", DRAWSCOPE, "million a second", "the driver", "over the driver"]
        row = [f"{steps:,.0f}", time_text(ours), f"{steps / ours / 1e6:.0f}", time_text(drivers)]
        print_table("A whole dispatch", headings, [[*row, ratio_text(ours / drivers)]])
    what = "an interpreted instruction, on one core"
    return Target(what, each, SECONDS_AN_INSTRUCTION, lambda seconds: f"{seconds * 1e9:.2f} ns")


def time_group(capture: Path) -> Figures:
    """The seconds to the first stop and of a step back, and the peak bytes of all processes."""
    progress("Stepping through a group of 1,024 threads...")
    shader = capture.with_name("large.comp")
    shader.write_text(LARGE_GROUP)
    event = dispatch_of(capture)
    edit = ["--edit", f"shader@{event}:compute={shader}"]
    step = ["step", "--event", str(event), "--thread", "5,0,0", *edit]
    with batch.opened(capture) as session:
        session.ask("state", "--event", event, *edit)
        answer, first = session.timed(*step, "--motion", "continue", "--break", LAST_STATEMENT)
        if answer["steps"] < GROUP_STEPS or answer["reason"] != "breakpoint":
            raise Failure(f"it ran {answer['steps']} steps, and stopped for {answer['reason']}")
        backs = []
        for motion in ["back"] * STEPS_BACK + ["reverse"]:
            here = ["--position", answer["position"]]
            answer, back = session.timed(*step, *here, "--motion", motion)
            backs.append(back)
        return first, median(backs), peak_bytes(session.process.pid)


def measure_group(capture: Path | Failure) -> list[Target]:
    result = attempt_on(capture, time_group)
    figures: list[Figure] = [result] * 3 if isinstance(result, Failure) else [*result]
    first, back, memory = figures
    what = "1,024 threads and 10 million steps"
    row = [cell(first, time_text), cell(back, time_text), cell(memory, size_text)]
    print_table(what, ["first stop", "a step back", "memory"], [row])
    return [
        Target(f"{what}: the first stop", first, FIRST_STOP_SECONDS, time_text),
        Target(f"{what}: memory, going back too", memory, GROUP_BYTES, size_text),
    ]


def measure(folder: Path) -> list[Target]:
    rows: list[list[Cell]] = []
    pixel = measure_pixel(folder, rows)
    print_table("The shader debugger", ["", DRAWSCOPE, RENDERDOC, "over RenderDoc"], rows)
    capture = attempt(lambda: loads.capture(loads.OPENGL, "compute", folder))
    return [pixel, measure_dispatch(capture), *measure_group(capture)]
