"""The installed tree works wherever it is put, and whatever its user's folders are called."""

import shutil

import pytest

import living
from workspace import DRAWSCOPE, scene_in

# Lists of paths are split at spaces or colons, and the dynamic loader expands "$".
AWKWARD = "Zoé's $LIB: a b"
FOLDERS = "HOME TMPDIR XDG_CACHE_HOME XDG_CONFIG_HOME XDG_DATA_HOME XDG_RUNTIME_DIR".split()


@pytest.fixture(scope="module")
def tool(module_workspace):
    prefix = module_workspace.folder / AWKWARD
    shutil.copytree(DRAWSCOPE.parents[1], prefix, symlinks=True)
    # People link a program into a folder of their PATH.
    link = module_workspace.folder / "drawscope"
    link.symlink_to(prefix / "bin/drawscope")
    return link


@pytest.mark.parametrize("api", ["opengl", "vulkan", "d3d11"])
def test_the_main_job_runs_with_awkward_names_in_every_path(workspace, tool, api):
    folders = {name: workspace.new_folder() / AWKWARD for name in [*FOLDERS, "working"]}
    for folder in folders.values():
        folder.mkdir(mode=0o700)
    workspace.folder = folders.pop("working")
    workspace.environment.update({name: str(folder) for name, folder in folders.items()})
    name = AWKWARD + ".dscap"

    def ask(*words):
        return workspace.run([tool, *words, name, "--json"]).require_status(0).json()

    hud = ["--hud", "--counters", "GPUTime"]
    program = scene_in(api, "accumulating_compute")
    command = [tool, "capture", "--frame", 2, *hud, "-o", name, "--", *program]
    assert "no live counters" not in workspace.run(command).require_status(0).stderr
    verdict = ask("verify")
    assert verdict["grade"] == "exact" and verdict["compared"]
    if api == "opengl":
        # This one starts the shader compiler.
        checked = ask("check")
        assert checked["actions"] and checked["omissions"] == []
    assert [path for path in folders["HOME"].rglob("*")] == []
    assert [path for path in folders["TMPDIR"].rglob("*")] == []


@pytest.mark.parametrize("api", ["opengl", "vulkan"])
def test_live_counters_load_and_a_long_name_is_whole(workspace, tool, api, monkeypatch):
    monkeypatch.setattr(living, "DRAWSCOPE", tool)
    original, *words = living.metronome(api)
    libraries = {"LD_LIBRARY_PATH": str(original.parent)}
    program = shutil.copy(original, workspace.folder / "a program with a long name")
    with living.running(workspace, [program, *words], environment=libraries) as session:
        assert living.until(lambda: session.process()["offered_counters"])
        assert (session.process()["name"], session.process()["log"]) == (program.name, [])
