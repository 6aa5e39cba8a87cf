"""Real programs from Debian that render unattended, and how to start each."""

import shlex
from dataclasses import dataclass, field
from pathlib import Path

SCENES = Path(__file__).resolve().parent / "scenes"

MPV = (
    "mpv --no-config --ao=null --gpu-sw=yes av://lavfi:testsrc=size=640x360"
    " --gpu-api=opengl --gpu-context=x11egl"
)
HACKS = "/usr/libexec/xscreensaver"


@dataclass(frozen=True)
class Program:
    name: str
    kind: str
    # Run in a scratch folder that holds a copy of SCENES.
    command_line: str
    environment: dict[str, str] = field(default_factory=dict)
    on_wayland: bool = False

    def command(self) -> list[str]:
        return shlex.split(self.command_line)


PROGRAMS = [
    Program("glxgears", "display lists", "glxgears"),
    Program("es2gears", "GLES 2, EGL", "es2gears_x11"),
    *(
        Program(f"glmark2-{scene}", "legacy, dlopen", f"glmark2 -b {scene}:duration=1000")
        for scene in ["refract", "build", "terrain", "shadow", "desktop"]
    ),
    Program("glmark2-es2", "GLES 2, dlopen", "glmark2-es2 -b refract:duration=1000"),
    Program("neverball", "legacy, SDL2", "/usr/games/neverball"),
    Program("love", "core, SDL2", "love love"),
    Program("godot", "core, GLX", "godot3 --audio-driver Dummy --path godot"),
    Program("mpv-gpu", "core, EGL", f"{MPV} --vo=gpu"),
    Program("mpv-gpu-next", "core, libepoxy", f"{MPV} --vo=gpu-next"),
    Program("armagetronad", "legacy, SDL 1.2", "/usr/games/armagetronad"),
    Program("chromium-bsu", "legacy, FTGL", "/usr/games/chromium-bsu --window --noaudio"),
    Program("gltron", "legacy, SDL 1.2", "/usr/games/gltron"),
    Program("xscreensaver-gears", "display lists", f"{HACKS}/gears -delay 0"),
    Program("xscreensaver-glmatrix", "immediate mode", f"{HACKS}/glmatrix -delay 0"),
    Program("gtk4", "toolkit, libepoxy", "gtk4-demo --run=gears", {"GSK_RENDERER": "gl"}),
    Program(
        "qt-quick",
        "toolkit, render thread",
        "qml -qt=5 qml/tiles.qml",
        {"QSG_RENDER_LOOP": "threaded"},
    ),
    Program("weston-simple-egl", "GLES 2, Wayland", "weston-simple-egl", on_wayland=True),
]
