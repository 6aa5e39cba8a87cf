"""Chooses one test for each of piglit's GL programs, and remembers what came of it."""

import json
import re
import signal
import tempfile
from collections import defaultdict
from dataclasses import asdict, dataclass
from pathlib import Path

from ..process import run
from .piglit_sample import SECONDS_A_STEP, Test, find_root, passed, read_profile

# OpenCL's tests, and a script that drives apitrace.
NOT_GL = re.compile(r"cl-.*|.*\.py")
TESTS_TRIED = 3


@dataclass(frozen=True)
class Entry:
    """A line of the journal. `test` is empty if the program passed none alone."""

    program: str
    test: str
    grade: str
    reasons: list[str]


def tests_by_program() -> dict[str, list[Test]]:
    """Each program's first, middle and last test, or no arguments where no profile has it."""
    root = find_root()
    listed: defaultdict[str, list[Test]] = defaultdict(list)
    for profile in "opengl", "glslparser", "shader":
        for test in read_profile(root, profile):
            listed[test.program].append(test)
    programs = {}
    for name in sorted(path.name for path in (root / "bin").iterdir()):
        if not NOT_GL.fullmatch(name):
            tests = listed[name] or [Test(name, root, name, (), False, False)]
            places = {(len(tests) - 1) * step // (TESTS_TRIED - 1) for step in range(TESTS_TRIED)}
            programs[name] = [tests[place] for place in sorted(places)]
    return programs


def why_not_alone(test: Test, frame: int, cpu_seconds: int) -> str | None:
    """None if it passes alone."""
    command = ["prlimit", f"--cpu={cpu_seconds}", "--core=0", *test.command(frame)]
    with tempfile.TemporaryDirectory() as folder:
        result = run(command, test.environment(frame), Path(folder), SECONDS_A_STEP)
    if passed(result):
        return None
    if result.status == -signal.SIGKILL:
        return f"takes over {cpu_seconds} s of CPU time alone"
    return "skips alone" if '"result": "skip"' in result.output else "does not pass alone"


def read_journal(journal: Path) -> dict[str, Entry]:
    """Each program's latest entry."""
    lines = journal.read_text().splitlines() if journal.exists() else []
    return {entry.program: entry for entry in (Entry(**json.loads(line)) for line in lines)}


def append(journal: Path, entry: Entry) -> None:
    with journal.open("a") as stream:
        stream.write(json.dumps(asdict(entry)) + "\n")
