"""The Wine and the display in which Direct3D is replayed: their lives, and their failures."""

import contextlib
import pathlib
import shutil

import pytest

from checks import error_of
from debugging import kept_open
from serving import wait_for
from workspace import DRAWSCOPE, PROGRAMS, scene_in

PIXEL = ["texels", "--pixel", "8,24"]


@pytest.fixture(scope="module")
def capture(module_workspace):
    module_workspace.environment["DRAWSCOPE_WINE_DISPLAY"] = None
    return module_workspace.capture(scene_in("d3d11", "state_tiles", "--frames", 1))


@pytest.fixture
def cache(workspace):
    return workspace.new_folder()


def processes_in(cache):
    """By id, the names and variables of those that a replay with this cache has started."""
    found = {}
    for folder in pathlib.Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError):
            text = (folder / "environ").read_bytes().decode(errors="replace")
            variables = dict(each.split("=", 1) for each in text.split("\0") if "=" in each)
            if variables.get("XDG_CACHE_HOME") == str(cache):
                found[int(folder.name)] = (folder / "comm").read_text().strip(), variables
    return found


def failing(cache, way):
    """The second tile's draw fails."""
    library = str(PROGRAMS / "d3d")
    return {
        "XDG_CACHE_HOME": str(cache), "LD_LIBRARY_PATH": library, "FAILING_WAY": way,
        "FAILING_X": "24",
    }


def test_wine_starts_once_keeps_to_itself_and_ends_with_the_tool(capture, workspace, cache):
    own = workspace.new_folder()
    # What a replay that was killed half-way has left.
    (cache / "drawscope/wine/0").mkdir(mode=0o700, parents=True)
    (cache / "drawscope/wine/0/system.reg").write_text("WINE REGISTRY Version 2\n\n#arch=win32\n")
    variables = {
        "XDG_CACHE_HOME": str(cache), "WINEPREFIX": str(own), "WINEARCH": "win32",
        "WINEDLLOVERRIDES": "d3d11=", "WINE_D3D_CONFIG": "renderer=no3d",
    }
    with kept_open(capture, environment=variables) as opened:
        assert opened.query("verify")["grade"] == "exact"
        started = processes_in(cache)
        assert "value" in opened.query(*PIXEL) and processes_in(cache).keys() == started.keys()

        [display] = [each for name, each in started.values() if name == "Xvfb"]
        for key, status in [(display["XAUTHORITY"], 0), ("/dev/null", 1)]:
            client = {"DISPLAY": display["DISPLAY"], "XAUTHORITY": key}
            result = workspace.run(["xdotool", "getdisplaygeometry"], environment=client)
            assert result.status == status

        # A second at the same time has a Wine of its own, which is gone when it returns.
        assert capture.query("verify", environment=variables)["match"]
        assert processes_in(cache).keys() == started.keys()
        opened.process.kill()
        wait_for(lambda: not processes_in(cache))
    assert not list(own.iterdir()) and not list(cache.glob("drawscope/wine/*/*"))


def assert_second_draw_fails(opened, cache, code):
    error = opened.query(*PIXEL, status=3)["error"]
    assert error["code"] == code
    assert f"at event {opened.events('draw')[1]['id']} " in error["message"]
    assert list(processes_in(cache)) == [opened.process.pid]


def test_a_hang_is_reported_at_its_event_and_leaves_nothing(capture, cache):
    with kept_open(capture, "--timeout", 4, environment=failing(cache, "hang")) as opened:
        assert_second_draw_fails(opened, cache, "replay_hung")


def test_so_is_a_crash_and_a_display_that_is_named_serves_on(capture, cache, x11_display):
    variables = {**failing(cache, "crash"), "DRAWSCOPE_WINE_DISPLAY": x11_display}
    with kept_open(capture, environment=variables) as opened:
        assert_second_draw_fails(opened, cache, "replay_crashed")
        assert "value" in opened.query(*PIXEL, "--event", opened.events("draw")[0]["id"])
        assert "Xvfb" not in [name for name, _ in processes_in(cache).values()]


def test_what_is_missing_is_named_and_the_calls_can_still_be_read(capture, workspace):
    folder = workspace.new_folder()
    bare = {"PATH": str(folder), "DRAWSCOPE_WINE_DISPLAY": None}

    def refusal(tool=DRAWSCOPE):
        error = error_of(workspace.run([tool, "verify", capture.path, "--json"], environment=bare))
        assert error["code"] == "no_driver"
        return error["message"]

    assert capture.query("info", environment=bare)["api"] == "d3d11"
    assert capture.query("trace", environment=bare)["calls"]
    assert capture.query("events", environment=bare)["events"]
    assert "wine wine64" in refusal()
    (folder / "wine").symlink_to("/bin/false")
    assert "Xvfb is not on PATH" in refusal()
    (folder / "Xvfb").symlink_to(shutil.which("Xvfb"))
    assert "could not run the replay" in refusal()

    for name in ["bin/drawscope", "lib/drawscope/drawscope-replay", "lib/drawscope/replay-wine.so"]:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(DRAWSCOPE.parents[1] / name, folder / name)
    assert "gcc-mingw-w64" in refusal(folder / "bin/drawscope")


def test_a_wine_that_starts_with_no_device_is_started_again(capture, workspace, cache):
    folder = workspace.new_folder()
    wine = shutil.which("wine64") or shutil.which("wine")
    wrapper = folder / "wine64"
    wrapper.write_text(f'#!/bin/sh\nmkdir "$0.ran" 2>/dev/null && DISPLAY=\nexec "{wine}" "$@"\n')
    wrapper.chmod(0o755)
    variables = {
        "XDG_CACHE_HOME": str(cache), "PATH": f"{folder}:/usr/bin:/bin",
        "DRAWSCOPE_WINE_DISPLAY": None,
    }
    result = workspace.drawscope("verify", "--json", capture.path, environment=variables)
    assert (folder / "wine64.ran").exists()
    assert result.json().get("grade") == "exact", result.stdout
