"""Real programs from Debian that render unattended, and how to start each."""

import re
import shlex
from dataclasses import dataclass, field, replace
from pathlib import Path

from ..process import Failure, run

SCENES = Path(__file__).resolve().parent / "scenes"

MPV = "mpv --no-config --ao=null --gpu-sw=yes av://lavfi:testsrc=size=640x360"
MPV_GL = f"{MPV} --gpu-api=opengl --gpu-context=x11egl"
# mpv takes a CPU device only if it is named.
MPV_VULKAN = f"{MPV} --gpu-api=vulkan --gpu-context=x11vk --vulkan-device=DEVICE"
# Zink takes a CPU device only if software is asked for.
ZINK = {"MESA_LOADER_DRIVER_OVERRIDE": "zink", "LIBGL_ALWAYS_SOFTWARE": "1"}
GLMARK2_SCENES = [
    "buffer", "build", "bump:bump-render=height", "bump:bump-render=normals", "conditionals",
    "desktop", "effect2d", "function", "ideas", "jellyfish", "loop", "pulsar", "refract",
    "shading:shading=cel", "shading:shading=phong", "shadow", "terrain",
    "texture:texture-filter=mipmap",
]
HACKS = "/usr/libexec/xscreensaver"


def first_vulkan_device() -> str:
    found = re.search(r"deviceName += (.+)", run(["vulkaninfo", "--summary"]).checked().output)
    if not found:
        raise Failure("vulkaninfo lists no device")
    return found[1]


@dataclass(frozen=True)
class Program:
    name: str
    kind: str
    # Run in a scratch folder that holds a copy of SCENES. DEVICE stands for a Vulkan device's name.
    command_line: str
    environment: dict[str, str] = field(default_factory=dict)
    on_wayland: bool = False
    as_vulkan: bool = False

    def command(self) -> list[str]:
        line = self.command_line
        if "DEVICE" in line:
            line = line.replace("DEVICE", shlex.quote(first_vulkan_device()))
        return shlex.split(line)

    def on_zink(self) -> "Program":
        environment = {**self.environment, **ZINK}
        name = f"zink-{self.name}"
        return replace(self, name=name, kind="Zink", environment=environment, as_vulkan=True)


GL_PROGRAMS = [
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
    Program("mpv-gpu", "core, EGL", f"{MPV_GL} --vo=gpu"),
    Program("mpv-gpu-next", "core, libepoxy", f"{MPV_GL} --vo=gpu-next"),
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

ALSO_ON_ZINK = ["glxgears", "glmark2-refract", "glmark2-terrain", "neverball", "godot"]

PROGRAMS = [
    *GL_PROGRAMS,
    Program("vkcube", "Vulkan, recorded once", "vkcube", as_vulkan=True),
    Program("vkcubepp", "Vulkan, recorded once", "vkcubepp", as_vulkan=True),
    *(
        Program(f"mpv-vulkan-{mode}", "Vulkan", f"{MPV_VULKAN} --vo={mode}", as_vulkan=True)
        for mode in ["gpu", "gpu-next"]
    ),
    *(program.on_zink() for program in GL_PROGRAMS if program.name in ALSO_ON_ZINK),
]
