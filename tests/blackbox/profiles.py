"""What the tests of the profiler share."""

from checks import MID_RUN
from workspace import PROGRAMS, scene_in

POSED = PROGRAMS / "posed"
POSED_GL = {"__EGL_VENDOR_LIBRARY_FILENAMES": str(POSED / "gl/vendor.json"), "POSED_TIDY": "1"}
# On each of these, a draw of V vertices takes V microseconds.
POSED_GPUS = {
    "amd": {**POSED_GL, "POSED_GL": "amd", "POSED_RENDERER": "AMD Posed"},
    "intel": {**POSED_GL, "POSED_GL": "intel", "POSED_RENDERER": "Intel Posed"},
    "vulkan": {
        "VK_ADD_LAYER_PATH": str(POSED / "vulkan"),
        "VK_INSTANCE_LAYERS": "VK_LAYER_TEST_posed_counters",
        "POSED_RENDERER": "Posed",
        "POSED_TIDY": "1",
    },
}


def capture_of(workspace, api, name, file="frame.dsc", frame=MID_RUN):
    """With no read-back, which would be a stall, and in Vulkan an action."""
    program = scene_in(api, name, "--no-read-back", "--frames", frame)
    return workspace.capture(program, "--frame", frame, name=file)


def column(profile, counter, kind=None):
    events = profile["events"]
    return [event["counters"][counter] for event in events if kind in (None, event["kind"])]
