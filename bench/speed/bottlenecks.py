"""Whether `drawscope analyze` names the one thing that each scene was built to be bound by."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .. import drawscope
from ..process import Failure, attempt
from ..table import Cell, print_table, progress
from . import loads
from .target import Figure, Target

SCENES = [*loads.ONE_ACTION, "cpu", "mixed"]


@dataclass(frozen=True)
class Diagnosis:
    built: str
    found: str
    evidence: str


def diagnosis(built: str, bottlenecks: list[Any]) -> Diagnosis:
    if not bottlenecks:
        return Diagnosis(built, "nothing", "")
    return Diagnosis(built, bottlenecks[0]["bound"], bottlenecks[0]["evidence"])


def diagnose(api: str, scene: str, folder: Path) -> list[Diagnosis]:
    progress(f"Analysing {scene} in {api}...")
    capture = loads.capture(api, scene, folder)
    bottlenecks = drawscope.query("analyze", capture)["bottlenecks"]
    if scene != "mixed":
        return [diagnosis(scene, bottlenecks)]
    events = drawscope.query("events", capture)["events"]
    markers = {event["id"]: event.get("marker") for event in events}
    return [
        diagnosis(kind, [each for each in bottlenecks if markers.get(each.get("event")) == kind])
        for kind in loads.ONE_ACTION
    ]


def rows(scene: str, result: list[Diagnosis] | Failure) -> list[list[Cell]]:
    if isinstance(result, Failure):
        return [[scene, "", result]]
    return [[scene, each.built, each.found, each.evidence] for each in result]


def mistakes(results: list[list[Diagnosis] | Failure]) -> Figure:
    count = 0
    for result in results:
        if isinstance(result, Failure):
            return result
        count += sum(each.found != each.built for each in result)
    return count


def measure_api(api: str, folder: Path) -> Target:
    results = {scene: attempt(lambda: diagnose(api, scene, folder)) for scene in SCENES}
    print_table(
        f"{api}: what bounds each scene",
        ["scene", "built to be", "found", "evidence"],
        [row for scene, result in results.items() for row in rows(scene, result)],
    )
    wrong = mistakes(list(results.values()))
    return Target(f"{api}: bottlenecks named wrongly", wrong, 0, "{:.0f}".format)


def measure(folder: Path) -> list[Target]:
    return [measure_api(api, folder) for api in [*loads.APIS, loads.DIRECT3D]]
