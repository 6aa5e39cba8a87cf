"""The processes that descend from this one. No others are ever looked at or signalled."""

import ctypes
import os
import signal
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

PR_SET_CHILD_SUBREAPER = 36
# For what ends at once on an idle machine. Past it, something hangs.
PATIENCE = 60


@dataclass(frozen=True)
class Member:
    id: int
    name: str


def adopt_orphans() -> None:
    """A stray process then stays a descendant, whoever started it."""
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def children(parent: int) -> list[int]:
    found: list[int] = []
    with suppress(OSError):
        for thread in os.listdir(f"/proc/{parent}/task"):
            with suppress(OSError):
                listed = Path(f"/proc/{parent}/task/{thread}/children").read_bytes()
                found += map(int, listed.split())
    return found


def status(process: int) -> dict[str, str]:
    """Empty if it has gone."""
    with suppress(OSError):
        lines = Path(f"/proc/{process}/status").read_text(errors="replace").splitlines()
        return {key: value.strip() for key, _, value in (line.partition(":") for line in lines)}
    return {}


def members(ancestor: int | None = None) -> list[Member]:
    """Those that have not ended, parents first. The ancestor is one of ours, or this process."""
    found = []
    for child in children(ancestor or os.getpid()):
        facts = status(child)
        if facts and (not facts["State"].startswith("Z") or facts["Threads"] != "1"):
            found += [Member(child, facts["Name"]), *members(child)]
    return found


def send(process: int, number: signal.Signals) -> bool:
    """False if it has ended. The descriptor keeps the signal from another that takes its id."""
    with suppress(ProcessLookupError):
        descriptor = os.pidfd_open(process)
        try:
            if any(member.id == process for member in members()):
                signal.pidfd_send_signal(descriptor, number)
                return True
        finally:
            os.close(descriptor)
    return False


def comes_about(condition: Callable[[], object]) -> bool:
    deadline = time.monotonic() + PATIENCE
    while not condition():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.02)
    return True


def end_all() -> None:
    """Also collects them, so no Popen may still be waiting for its own."""
    while left := members():
        for member in left:
            send(member.id, signal.SIGKILL)
        time.sleep(0.02)
    with suppress(ChildProcessError):
        while os.waitpid(-1, os.WNOHANG)[0]:
            continue
