"""Runs programs with a deadline, and leaves none of their processes behind."""

import os
import signal
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from select import select
from typing import IO, TypeVar

Command = Sequence[str | Path]
Environment = Mapping[str, str]
Value = TypeVar("Value")


class Failure(Exception):
    """Something could not be measured. Its text is shown in place of the figure."""


@dataclass(frozen=True)
class Result:
    status: int | None  # None when the deadline passed.
    output: str
    errors: str
    seconds: float

    def ending(self) -> str:
        if self.status is None:
            return f"no end after {self.seconds:.0f} s"
        how = f"exit {self.status}" if self.status >= 0 else f"signal {-self.status}"
        lines = (self.errors.strip() or self.output.strip()).splitlines()
        return f"{how}: {lines[-1]}" if lines else how

    def checked(self) -> "Result":
        if self.status != 0:
            raise Failure(self.ending())
        return self


@contextmanager
def started(
    command: Command,
    output: IO[bytes],
    errors: IO[bytes],
    environment: Environment | None = None,
    folder: Path | None = None,
) -> Iterator["subprocess.Popen[bytes]"]:
    """Starts the command in a process group of its own, and ends that group on the way out."""
    try:
        process = subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=errors,
            env={**os.environ, **(environment or {})},
            cwd=folder,
            start_new_session=True,
        )
    except OSError as error:
        raise Failure(f"cannot start {command[0]}: {error.strerror}") from error
    try:
        yield process
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def wait(process: "subprocess.Popen[bytes]", deadline: float) -> int | None:
    """Popen.wait() polls at up to 50 ms when it has a timeout, which would show in the timings."""
    try:
        descriptor = os.pidfd_open(process.pid)
    except OSError:
        with suppress(subprocess.TimeoutExpired):
            process.wait(deadline)
    else:
        select([descriptor], [], [], deadline)
        os.close(descriptor)
    return process.poll()


def contents(stream: IO[bytes]) -> str:
    """Reads without moving the file position, which a running program may share."""
    size = os.fstat(stream.fileno()).st_size
    return os.pread(stream.fileno(), size, 0).decode(errors="replace")


def run(
    command: Command,
    environment: Environment | None = None,
    folder: Path | None = None,
    deadline: float = 600,
) -> Result:
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        start = time.monotonic()
        with started(command, output, errors, environment, folder) as process:
            status = wait(process, deadline)
            seconds = time.monotonic() - start
        return Result(status, contents(output), contents(errors), seconds)


def attempt(measure: Callable[[], Value]) -> Value | Failure:
    """One tool's failure is a result like any other, and must not end the run."""
    try:
        return measure()
    except Failure as failure:
        return failure
