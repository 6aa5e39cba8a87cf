"""Runs the endurance parts. Exits with 1 if any found a fault."""

import argparse
import sys

from ..table import print_table, progress
from . import disk, family, growth, kills, privacy, races
from .trial import APIS, Trial, prepared

# Each with what its count counts, and how many by default for OpenGL and Vulkan and for Direct3D.
PARTS = {
    "kills": (kills.run, "kills", 200, 40),
    "disk": (disk.run, "commands on a disk that is nearly full", 60, 12),
    "captures": (growth.run_captures, "captures of one program", 1000, 200),
    "queries": (growth.run_queries, "queries of one server", 10000, 2000),
    "races": (races.run, "captures under ThreadSanitizer", 30, 0),
    "privacy": (privacy.run, "scenes to search, besides the one with planted secrets", 1000, 10),
}


def parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="make endurance", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of: {' '.join(PARTS)}")
    parser.add_argument("--api", action="append", choices=APIS, help="may repeat (default: all)")
    parser.add_argument("--seed", type=int, default=1)
    for name, (_, counted, usual, under_wine) in PARTS.items():
        text = f"{counted} (default: {usual}, and {under_wine} for d3d11)"
        parser.add_argument(f"--{name}", type=int, metavar="N", help=text)
    options = parser.parse_args()
    for name in set(options.parts) - set(PARTS):
        parser.error(f"there is no part '{name}'")
    return options


def main() -> int:
    options = parse()
    family.adopt_orphans()
    trials: list[Trial] = []
    for name in options.parts or PARTS:
        run, _, usual, under_wine = PARTS[name]
        for api in options.api or APIS:
            if api == "d3d11" and not under_wine:
                continue
            count = getattr(options, name)
            if count is None:
                count = under_wine if api == "d3d11" else usual
            progress(f"{name}: {api}")
            with prepared(name, api, options.seed) as trial:
                trials.append(trial)
                run(trial, count)
    rows = [[each.part, each.api, str(len(each.faults)), each.summary] for each in trials]
    print_table(f"Endurance, with seed {options.seed}", ["part", "API", "faults", "run"], rows)
    faults = [f"{each.part}, {each.api}: {fault}" for each in trials for fault in each.faults]
    print("", *faults, sep="\n")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
