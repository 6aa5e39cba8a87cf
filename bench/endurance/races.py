"""Runs the GL hooks and the Vulkan layer under ThreadSanitizer, in a program of many threads."""

import functools
import re
import shutil
from pathlib import Path

from .. import paths, process
from ..process import Command, Environment
from .serving import running
from .trial import Trial, require

BUILD = paths.BUILD / "threads"
LIBRARIES = ["src/hooks/libdrawscope-hooks.so", "src/hooks/vulkan/libdrawscope-layer.so"]
PROGRAMS = {"opengl": "bench/throng", "vulkan": "bench/vulkan_throng"}
# Mesa and LLVM order their own memory by atomics, which the sanitizer cannot see in them.
DRIVER = re.compile(r"\((libLLVM|swrast_dri|libgallium|libvulkan_lvp)[^ ]*\+0x")


@functools.cache
def sanitized_tool() -> Path:
    """A copy of the installed tree, in which only the hooks and the layer are sanitized."""
    options = ["-Dbench=true", "-Ddirect3d=disabled", "-Db_sanitize=thread", "-Db_lundef=false"]
    options.append("-Dc_args=-g1")
    root = paths.SOURCE.parent
    process.run([root / "scripts/configure", BUILD, *options], folder=root).checked()
    process.run(["ninja", "-C", BUILD, *LIBRARIES, *PROGRAMS.values()], deadline=3600).checked()
    tree = BUILD / "stage"
    shutil.rmtree(tree, ignore_errors=True)
    for folder in ["bin", "lib/drawscope"]:
        shutil.copytree(paths.DRAWSCOPE.parents[1] / folder, tree / folder, symlinks=True)
    for library in LIBRARIES:
        shutil.copy(BUILD / library, tree / "lib/drawscope")
    return tree / "bin/drawscope"


def run_live(program: Command, variables: Environment, trial: Trial, count: int) -> None:
    options = ["--no-browser", "--hud", "--counters", "GPUTime", "--callstacks"]
    with running(["run", *options, "--", *program], variables, sanitized_tool()) as tool:
        tool.await_frames()
        commands: list[tuple[str, dict[str, str]]] = [
            ("pause", {}),
            ("pause", {"mode": "replay"}),
            ("step", {}),
            ("resume", {}),
            ("speed", {"speed": "2"}),
            ("hud", {"hud": "off"}),
            ("hud", {"hud": "on"}),
            ("counters", {"counters": ""}),
            ("counters", {"counters": "GPUTime"}),
        ]
        for _ in range(count):
            tool.live("capture")
            tool.fetch("live/preview")
            name, words = trial.random.choice(commands)
            tool.live(name, **words)
        require(not tool.live("status")["ended"], "the program has ended")
        tool.stop()


def is_expected(report: str) -> bool:
    """Whether the driver makes both accesses, or we watch a mapping that the program writes."""
    stacks = [part for part in report.split("\n\n") if re.search(r" of size \d+ at ", part)]
    places = ["".join(re.findall(r"#\d+ (?!.*libtsan).*", stack)[:1]) for stack in stacks[:2]]
    if len(places) < 2:
        return False
    if any("gl/mapping.c" in place for place in places):
        return any("(throng+" in place for place in places)
    return all(DRIVER.search(place) for place in places)


def run(trial: Trial, count: int) -> None:
    tool, log = sanitized_tool(), trial.folder / "report"
    variables = {"TSAN_OPTIONS": f'log_path="{log}" exitcode=0 history_size=7'}

    def program(frames: int) -> Command:
        return [BUILD / PROGRAMS[trial.api], str(frames)]

    def capture(*options: str) -> None:
        output = trial.folder / "frame.dscap"
        command: Command = [tool, "capture", "--keep-running", *options, "-o", output, "--"]
        result = process.run([*command, *program(2 * count + 10)], variables)
        require("finished" in result.output, result.ending())

    with trial.round("idle"):
        capture("--frame", "1000000")
    with trial.round("capturing from the start"):
        capture("--frames", str(count), "--callstacks")
    with trial.round("capturing later"):
        capture("--frame", "10", "--frames", str(count), "--hud")
    with trial.round("under run"):
        run_live(program(2**31), variables, trial, count)

    kept = paths.empty_folder(f"races-{trial.api}")
    reports = "".join(path.read_text() for path in trial.folder.glob("report.*"))
    (kept / "reports.txt").write_text(reports)
    ours = "".join(each for each in reports.split("WARNING: ") if not is_expected(each))
    for summary in sorted(set(re.findall("SUMMARY: ThreadSanitizer: (.*)", ours))):
        trial.fault(f"{summary} (see {kept})")
    trial.summary = f"idle, two captures of {count} frames, and {count} captures under `run`"
