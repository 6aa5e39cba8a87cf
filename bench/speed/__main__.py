"""Runs the benchmarks. Exits with 1 if a target was missed or could not be measured."""

import sys

from .. import paths
from ..table import print_table
from . import bottlenecks, calls, counters, d3d, d3d_capture, debugger, depth, frame, live
from . import memory, page, scale
from . import profile, shader, vulkan_calls, vulkan_frame, vulkan_mapped, vulkan_memory

PARTS = {
    "calls": calls.measure,
    "memory": memory.measure,
    "depth": depth.measure,
    "frame": frame.measure,
    "vulkan-calls": vulkan_calls.measure,
    "vulkan-memory": vulkan_memory.measure,
    "vulkan-mapped": vulkan_mapped.measure,
    "vulkan-frame": vulkan_frame.measure,
    "d3d": d3d.measure,
    "d3d-capture": d3d_capture.measure,
    "bottlenecks": bottlenecks.measure,
    "profile": profile.measure,
    "counters": counters.measure,
    "debugger": debugger.measure,
    "page": page.measure,
    "shader": shader.measure,
    "live": live.measure,
    "scale": scale.measure,
}


def main() -> int:
    chosen = sys.argv[1:] or list(PARTS)
    for name in chosen:
        if name not in PARTS:
            print(f"There is no part '{name}'. The parts: {' '.join(PARTS)}", file=sys.stderr)
            return 2

    targets = [target for name in chosen for target in PARTS[name](paths.empty_folder(name))]
    rows = [target.row() for target in targets]
    if rows:
        print_table("Drawscope's targets", ["what", "measured", "target", "result"], rows)
    return 0 if all(target.met() for target in targets) else 1


if __name__ == "__main__":
    sys.exit(main())
