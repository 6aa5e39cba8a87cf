"""However a program finds GL, and on whichever window system, it is hooked with no flag."""

import pytest

from checks import MID_RUN, assert_faithful, assert_same_picture, assert_undisturbed
from workspace import PROGRAMS, loader, scene

PLUGIN = "libpicture_plugin.so"

WAYS = {
    "linked-libGL": ("opengl", loader("linked_gl")),
    "linked-libOpenGL-libGLX": ("opengl", loader("linked_glvnd")),
    "linked-libGLESv2": ("gles", loader("linked_gles")),
    "linked-desktop-through-EGL": ("opengl", loader("linked_gl_with_egl", "--api", "legacy")),
    "dlsym-libGL": ("opengl", loader("opened", "libGL.so.1")),
    "dlsym-libOpenGL": ("opengl", loader("opened", "libGLX.so.0,libOpenGL.so.0")),
    "dlsym-libGLESv2": ("gles", loader("opened", "libEGL.so.1,libGLESv2.so.2")),
    "dlsym-RTLD_NEXT": ("opengl", loader("next")),
    "glXGetProcAddress": ("opengl", loader("opened", "libGL.so.1:glXGetProcAddress")),
    "glXGetProcAddressARB": ("opengl", loader("opened", "libGL.so.1:glXGetProcAddressARB")),
    "eglGetProcAddress-gles": ("gles", loader("opened", "libEGL.so.1:eglGetProcAddress")),
    "eglGetProcAddress-desktop": (
        "opengl",
        loader("opened", "libEGL.so.1:eglGetProcAddress", "--api", "legacy"),
    ),
    "RTLD_LOCAL-plug-in": ("opengl", loader("plugin_host", PROGRAMS / "loaders/plugins" / PLUGIN)),
    "RUNPATH-plug-in": ("opengl", loader("plugin_host", PLUGIN)),
    "epoxy-glx": ("opengl", loader("epoxy_glx")),
    "epoxy-egl": ("gles", loader("epoxy_egl")),
    "waffle-glx": ("opengl", loader("waffle", "glx")),
    "waffle-egl": ("gles", loader("waffle", "egl")),
    "sdl-glx": ("opengl", loader("sdl", "glx")),
    "sdl-egl": ("gles", loader("sdl", "egl")),
    "clashing-symbols": ("opengl", loader("clashing")),
}


def faithful_infos(workspace, program):
    """Of its first frame, and of one in mid-run."""
    alone = workspace.run_program(program).require_status(0)
    for frame in [1, MID_RUN]:
        yield assert_faithful(workspace, program, frame, alone).query("info")


@pytest.mark.parametrize("way", WAYS)
def test_every_way_to_load_gl_is_hooked(workspace, way):
    api, program = WAYS[way]
    for info in faithful_infos(workspace, program):
        assert (info["api"], info["actions"]["draw"], info["actions"]["present"]) == (api, 1, 1)


def test_a_look_up_gives_null_where_the_driver_does(workspace):
    alone = workspace.run_program(loader("probe")).require_status(0)
    assert "RTLD_DEFAULT strlen: found" in alone.stdout
    assert "libm.so.6 glClear: NULL" in alone.stdout
    assert "libGLESv2.so.2 glBegin: NULL" in alone.stdout

    # Preloading a function is what makes it visible to RTLD_DEFAULT, so those rows may differ.
    def answers(run):
        lines = run.stdout.splitlines()
        return [line for line in lines if "RTLD_DEFAULT" not in line or "NoSuch" in line]

    assert answers(workspace.capture(loader("probe")).run) == answers(alone)


@pytest.mark.parametrize("api", ["legacy", "compatibility", "core", "gles"])
@pytest.mark.parametrize("platform", ["glx", "egl-x11", "egl-pbuffer", "egl-wayland"])
def test_every_context_on_every_platform(request, workspace, platform, api):
    if platform == "egl-wayland":
        workspace.environment.update(request.getfixturevalue("wayland_environment"))
    if platform == "egl-pbuffer":
        workspace.environment["DISPLAY"] = None
    program = scene("triangle", "--api", api, "--platform", platform)
    for info in faithful_infos(workspace, program):
        assert info["api"] == ("gles" if api == "gles" else "opengl")


def test_the_users_own_preload_stays(workspace):
    workspace.environment["LD_PRELOAD"] = str(PROGRAMS / "loaders/libwrapper.so")
    script = 'grep -o -m 1 libwrapper.so /proc/self/maps && exec "$@"'
    program = ["sh", "-c", script, "sh", *scene("triangle")]
    alone = workspace.run_program(program).require_status(0)
    assert alone.stdout.startswith("libwrapper.so\n")
    assert_undisturbed(workspace.capture(program).run, alone)


@pytest.mark.parametrize("frame", [1, MID_RUN])
def test_a_global_plug_in_may_be_closed_and_opened_again(workspace, frame):
    """It draws two frames each time, so the fourth comes from the second opening."""
    program = loader("plugin_reloader", PROGRAMS / "loaders/plugins" / PLUGIN, "--frames", 2)
    alone = workspace.run_program(program).require_status(0)
    capture = workspace.capture(program, "--frame", frame)
    assert_undisturbed(capture.run, alone)
    assert_same_picture(capture.image(), alone.frame(1 + (frame - 1) % 2))


def test_a_surface_with_the_handle_of_a_destroyed_one_has_its_own_config(workspace):
    assert_faithful(workspace, scene("reused_surface_handle", "--platform", "egl-pbuffer"), 1)
