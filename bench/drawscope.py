"""Drawscope, driven through its command line as a user would."""

import json
from pathlib import Path
from typing import Any

from . import paths
from .process import Command, Failure, run

EXTENSION = ".dscap"


def capture_command(
    program: Command, frame: int, capture: Path, keep_running: bool = False, options: Command = ()
) -> Command:
    chosen = ["--frame", str(frame), *(["--keep-running"] if keep_running else []), *options]
    return [paths.DRAWSCOPE, "capture", *chosen, "-o", capture, "--", *program]


def query(name: str, capture: Path, *options: str | Path, deadline: float = 600) -> Any:
    """The command's JSON. Exit status 1 is an answer too: a check that said no."""
    result = run([paths.DRAWSCOPE, name, capture, *options, "--json"], deadline=deadline)
    try:
        answer = json.loads(result.output)
    except ValueError:
        raise Failure(f"{name}: {result.ending()}") from None
    if "error" in answer:
        raise Failure(f"{name}: {answer['error']['message']}")
    if result.status not in (0, 1):
        raise Failure(f"{name}: {result.ending()}")
    return answer


def reasons(verdict: Any) -> list[str]:
    """Why `verify` gave the grade that it did."""
    found = [str(reason) for reason in verdict.get("reasons", [])]
    if verdict["differing"]:
        found.append(f"{verdict['differing']} of {verdict['compared']} compared outputs differ")
    return found


def require_exact(capture: Path) -> None:
    """A capture's size and speed mean nothing unless it is right."""
    verdict = query("verify", capture)
    if verdict["grade"] != "exact":
        raise Failure("; ".join([f"the capture is {verdict['grade']}", *reasons(verdict)]))
