"""The counter library's DLL under Wine: its suites, its examples, and the installed files."""

import pathlib
import re

import pytest
from workspace import DRAWSCOPE, EXAMPLES, PROGRAMS, Workspace

INSTALLED = DRAWSCOPE.parents[1]
WINDOWS = INSTALLED / "lib/drawscope/windows"
SOURCES = pathlib.Path(__file__).parents[2] / "examples/counters"


def run(workspace: Workspace, *command: object, **variables: str) -> str:
    environment = {"WINEPATH": str(WINDOWS), **variables}
    result = workspace.run(["wine", *command], environment=environment)
    assert result.status == 0, result.stdout + result.stderr
    return str(result.stdout)


@pytest.mark.parametrize(
    "arguments, variables, last",
    [
        ([], {"LP_NUM_THREADS": "1"}, "the_programs_queries_overlap_samples_in_every_way"),
        (["gpu"], {"force_gl_renderer": "Posed"}, "timestamps_beside_the_programs_own"),
    ],
    ids=["llvmpipe", "gpu"],
)
def test_the_librarys_suites_pass(
    workspace: Workspace, arguments: list[str], variables: dict[str, str], last: str
) -> None:
    program = PROGRAMS.parent / "unit/windows/test-counters.exe"
    assert run(workspace, program, *arguments, **variables).rstrip().endswith(last)


def test_an_engine_has_a_session_in_each_of_10000_frames(workspace: Workspace) -> None:
    output = run(workspace, EXAMPLES / "counters/counters-gpa-d3d11.exe", 10000)
    squares = {f"session {frame}": frame for frame in (1, 2, 3, 4)}
    squares["all 10000 sessions"] = 2500 * (1 + 2 + 3 + 4)
    lines = [line for line in re.sub(r"[\d.]+ ms, ", "", output).splitlines() if "KiB" not in line]
    assert lines == [
        f"{what}: {6 * count} vertices, {256 * count} samples" for what, count in squares.items()
    ]


def test_an_engine_builds_with_what_is_installed_and_gets_live_values(workspace: Workspace) -> None:
    sources = [SOURCES / name for name in ("counters.c", "engine_d3d11.c", "report.c")]
    flags = ["-DCOBJMACROS", "-DWIN32_LEAN_AND_MEAN", f"-I{INSTALLED / 'include'}", f"-L{WINDOWS}"]
    libraries = ["-ldrawscope-counters", "-ld3d11", "-ld3dcompiler"]
    compiler = ["x86_64-w64-mingw32-gcc", "-o", "engine.exe"]
    workspace.run([*compiler, *flags, *sources, *libraries]).require_status(0)
    output = run(workspace, "engine.exe", 100, "--live")
    found = re.search(r"SamplesPassed: (\d+), (\d+) frames old", output)
    assert found, output
    assert int(found[1]) == 256 * ((99 - int(found[2])) % 4 + 1)
