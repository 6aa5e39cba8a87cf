"""Runs clang-tidy once on each C file, on every core. Usage: tidy.py BUILD FILE..."""

import json
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

# The analyser spends its whole budget on each function with many paths. This much keeps the run to
# minutes; its own default, for a deeper look, is TIDY_NODES=225000.
NODES = os.environ.get("TIDY_NODES", "5000")
ANALYSER_BUDGET = ["-Xclang", "-analyzer-config", "-Xclang", f"max-nodes={NODES}"]
# windows.h includes every x86 intrinsic, which takes as long as all else in a file.
NO_INTRINSICS = "-D__X86INTRIN_H"


def write_database(build: Path, folder: Path) -> None:
    """Keeps one command a file: clang-tidy would check it again for each target that has it."""
    commands = json.loads((build / "compile_commands.json").read_text())
    # Meson knows mingw's commands only as custom ones.
    listed = subprocess.check_output(["ninja", "-C", build, "-t", "compdb", "CUSTOM_COMMAND_DEP"])
    for command in json.loads(listed):
        if "mingw" in command["command"]:
            words = command["command"].replace("-include windows/prelude.h", NO_INTRINSICS)
            commands.append({**command, "command": words})
    first = {command["file"]: command for command in reversed(commands)}
    (folder / "compile_commands.json").write_text(json.dumps(list(first.values())))


def check(database: str, source: str) -> bool:
    # The commands are gcc's, and its warnings are the build's business.
    extra = [f"--extra-arg={argument}" for argument in ["-w", *ANALYSER_BUDGET]]
    result = subprocess.run(
        ["clang-tidy", "--quiet", "-p", database, *extra, source], capture_output=True, text=True
    )
    if result.returncode != 0:
        print(result.stdout or result.stderr, end="", flush=True)
    return result.returncode == 0


def main() -> int:
    build, *sources = sys.argv[1:]
    sources.sort(key=os.path.getsize, reverse=True)
    cores = len(os.sched_getaffinity(0))
    with tempfile.TemporaryDirectory() as database, ThreadPoolExecutor(cores) as pool:
        write_database(Path(build), Path(database))
        clean = sum(pool.map(partial(check, database), sources))
    print(f"{clean} of {len(sources)} files are clean")
    return 0 if clean == len(sources) else 1


if __name__ == "__main__":
    sys.exit(main())
