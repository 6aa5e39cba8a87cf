"""Direct3D under Wine: a call's cost while waiting to capture, and Wine's starts under `open`."""

import functools
import itertools
import json
import os
import re
import shlex
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.error import URLError
from urllib.request import ProxyHandler, build_opener

from .. import drawscope, paths
from ..process import Command, Environment, Failure, attempt, contents, started, wait
from ..table import print_table, progress, time_text
from . import calls, loads
from .d3d_tools import API, native, own_wine
from .target import Figure, Target
from .tools import ALONE, DRAWSCOPE, output_while_waiting

MIXES = {
    "state": "set a texture, vertices, constants and a shader",
    "maps": "map and unmap a constant buffer",
    "draws": "empty draw",
    "gets": "get a texture, constants and a shader, and release them",
    "references": "AddRef and Release",
    "interfaces": "QueryInterface and Release",
    "markers": "BeginEvent and EndEvent",
    "deferred maps": "map and unmap a constant buffer on a deferred context",
    "creation": "make a buffer and release it",
}
OPENING_SECONDS = 60


def measure_mixes(folder: Path) -> dict[str, Figure]:
    """Each run has a loop of every mix, so that Wine is started only once for them all."""
    program = native("call_loop", calls.FRAMES)

    @functools.cache
    def output(tool: str, _round: int) -> str:
        return output_while_waiting(tool, program, calls.FRAMES, folder)

    def measure_mix(mix: str) -> Figure:
        rounds = {tool: itertools.count() for tool in (ALONE, DRAWSCOPE)}

        def lines(tool: str) -> str:
            return "\n".join(re.findall(f"(?m)^{mix}: .*", output(tool, next(rounds[tool]))))

        return calls.compare(f"{API}, {MIXES[mix]}", list(rounds), lines)

    return {mix: measure_mix(mix) for mix in MIXES}


def counting_wine(log: Path) -> Environment:
    """An environment in which each start of Wine adds a line to the log."""
    real = shutil.which("wine64") or shutil.which("wine") or "wine"
    script = log.with_name("wine64")
    lines = ["#!/bin/sh", f"echo >> {shlex.quote(str(log))}", f'exec {shlex.quote(real)} "$@"']
    script.write_text("\n".join(lines))
    script.chmod(0o755)
    log.write_text("")
    return {"PATH": f"{log.parent}:{os.environ['PATH']}"}


@contextmanager
def served(capture: Path, environment: Environment) -> Iterator[str]:
    """Gives the address of the page."""
    command: Command = [paths.DRAWSCOPE, "open", capture, "--no-browser"]
    with tempfile.TemporaryFile() as log, started(command, log, log, environment) as server:
        deadline = time.monotonic() + OPENING_SECONDS
        while not (found := re.search(r"(http://\S+?)/?\s", contents(log))):
            if wait(server, 0.01) is not None or time.monotonic() > deadline:
                raise Failure(f"open gave no address: {contents(log).strip()}")
        yield found[1]


def seconds_to_ask(address: str, query: str) -> float:
    start = time.monotonic()
    try:
        with build_opener(ProxyHandler({})).open(f"{address}/api/captures/1/{query}") as answer:
            json.load(answer)
    except URLError as error:
        raise Failure(f"{query}: {error}") from None
    return time.monotonic() - start


def later_starts(folder: Path) -> float:
    """Each query needs the driver, and none can be answered from an earlier one."""
    capture = loads.capture(API, "small", folder)
    events = drawscope.query("events", capture)["events"]
    draws = [event["id"] for event in events if event["kind"] == "draw"]
    queries = [f"state?event={draws[-1]}", f"state?event={draws[-2]}", "verify", "profile"]
    queries.append(f"mesh?event={draws[0]}")
    log = folder / "starts"
    with served(capture, counting_wine(log)) as address:
        rows = [(query, seconds_to_ask(address, query), log.stat().st_size) for query in queries]
    print_table(
        f"{API}: queries under `open`, on {len(draws)} draws",
        ["query", "time", "starts of Wine so far"],
        [[query, time_text(seconds), str(starts)] for query, seconds, starts in rows],
    )
    if not rows[0][2]:
        raise Failure("the first query was not seen to start Wine")
    return rows[-1][2] - rows[0][2]


def measure(folder: Path) -> list[Target]:
    progress("Timing Direct3D calls...")
    with own_wine():
        costs = measure_mixes(folder)
    starts = attempt(lambda: later_starts(folder))
    return [
        *(Target(f"{API}: cost of a call, {mix}, over alone", costs[mix], 1.3) for mix in MIXES),
        Target(f"{API}: starts of Wine after the first query", starts, 0, "{:.0f}".format),
    ]
