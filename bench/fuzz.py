"""Runs each target of tests/fuzz/ under libFuzzer, for so much processor time."""

import argparse
import os
import re
import signal
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

from .paths import BUILD, RESULTS
from .process import contents, run, started, wait
from .table import print_table, progress

FUZZER = BUILD / "fuzz/tests/fuzz/fuzzer"
FAULT_LIMIT = 5
# Each target, and the sources in which its coverage is counted.
TARGETS = {
    "capture": r"capture/(?:capture|file|format|index|stacks)"
    r"|calls/(?:call|codec|enums|print|record)",
    "spirv": r"shader/(?:machine|sampling)/.*|shader/\w+|d3d/dxbc\w*",
    "watch": r"shader/debugger/(?:built_ins|datum|datum_text|operators|parse|watch)",
    "control": r"app/live/commands",
    "dap": r"app/debug/dap/.*",
}


@dataclass
class Outcome:
    seconds: float = 0
    runs: int = 0
    reached: int = 0
    edges: int = 0
    faults: list[str] = field(default_factory=list)


def processor_seconds(process: int) -> float:
    fields = Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def read_log(name: str, log: str, outcome: Outcome) -> None:
    outcome.runs += sum(map(int, re.findall(r"number_of_executed_units: (\d+)", log)))
    functions = re.findall(
        rf"COVERED_FUNC: hits: \d+ edges: (\d+)/(\d+) .*src/(?:{TARGETS[name]})\.c:", log
    )
    outcome.reached = sum(int(reached) for reached, _ in functions)
    outcome.edges = sum(int(edges) for _, edges in functions)


def fuzz(name: str, seconds: float) -> Outcome:
    """The corpus stays from one run to the next. After a fault it goes on from there."""
    folder = RESULTS / "fuzz" / name
    (folder / "corpus").mkdir(parents=True, exist_ok=True)
    environment = {
        "FUZZ_TARGET": name,
        "ASAN_OPTIONS": "quarantine_size_mb=16:malloc_context_size=4",
        "UBSAN_OPTIONS": "print_stacktrace=1",
    }
    words = run([FUZZER], {**environment, "FUZZ_SEEDS": "corpus"}, folder).checked().output
    (folder / "words").write_text(words)
    command = [str(FUZZER), "corpus", "-dict=words", words.split()[1], "-len_control=0"]
    command += ["-timeout=60", "-print_final_stats=1", "-print_coverage=1", "-print_funcs=0"]
    outcome = Outcome()
    while outcome.seconds < seconds and len(outcome.faults) < FAULT_LIMIT:
        with tempfile.NamedTemporaryFile(dir=folder, suffix=".log", delete=False) as log:
            with started(command, log, log, environment, folder) as process:
                before = outcome.seconds
                while wait(process, 1) is None and outcome.seconds < seconds:
                    outcome.seconds = before + processor_seconds(process.pid)
                process.send_signal(signal.SIGUSR1)
                status = wait(process, 600)
            text = contents(log)
        read_log(name, text, outcome)
        if status == 0:
            break
        summary = re.search(r"SUMMARY: (.*)", text)
        outcome.faults.append(f"{name}: {summary[1] if summary else status}; see {log.name}")
        progress(outcome.faults[-1])
    return outcome


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*", help=f"of {', '.join(TARGETS)} (default: all)")
    parser.add_argument("--minutes", type=float, default=10, help="for each target (default: 10)")
    parser.add_argument("--jobs", type=int, default=len(os.sched_getaffinity(0)))
    options = parser.parse_args()
    names = options.targets or list(TARGETS)
    for name in set(names) - set(TARGETS):
        parser.error(f"there is no target {name}")
    with ThreadPoolExecutor(options.jobs) as pool:
        outcomes = list(pool.map(lambda name: fuzz(name, 60 * options.minutes), names))
    rows = [
        [
            name,
            f"{each.seconds:.0f} s",
            f"{each.runs:,}",
            f"{each.reached:,} of {each.edges:,}",
            str(len(each.faults)),
        ]
        for name, each in zip(names, outcomes)
    ]
    print_table("Fuzzing", ["target", "CPU time", "runs", "edges reached", "faults"], rows)
    return 1 if any(each.faults for each in outcomes) else 0


if __name__ == "__main__":
    sys.exit(main())
