"""Chooses a seeded sample of piglit's tests that swap and pass when they run alone."""

import ast
import gzip
import json
import random
import re
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, zip_longest
from pathlib import Path
from xml.etree import ElementTree

from .. import paths
from ..process import Command, Environment, Failure, Result, run
from ..table import progress

CACHE = paths.BUILD / "piglit-selection.json"
SECONDS_ALONE = 5
SECONDS_A_STEP = 120


@dataclass(frozen=True)
class Test:
    name: str
    root: Path
    program: str
    arguments: tuple[str, ...]
    is_shader_test: bool
    shares_screen: bool = True

    def family(self) -> str:
        """Tests that are much alike: one binary's, or the shader tests of one folder."""
        return str(Path(self.arguments[0]).parent) if self.is_shader_test else self.program

    def command(self, frames: int) -> Command:
        program = self.root / "bin" / self.program
        if self.is_shader_test:
            # Given two files or more, shader_runner swaps after each and then exits.
            return [program, *[self.root / self.arguments[0]] * max(frames, 2)]
        if self.program.startswith("glslparsertest"):
            return [program, self.root / self.arguments[0], *self.arguments[1:]]
        return [program, *self.arguments, "-auto"]

    def environment(self, frames: int, *libraries: str) -> Environment:
        environment = {"PIGLIT_SOURCE_DIR": str(self.root)}
        if self.is_shader_test:
            return environment | paths.preloading(*libraries)
        environment["BENCH_PIGLIT_FRAMES"] = str(frames)
        return environment | paths.preloading(*libraries, "piglit_present")


def passed(result: Result) -> bool:
    verdicts = re.findall(r'^PIGLIT: \{"result": "(\w+)"', result.output, re.MULTILINE)
    return result.status == 0 and set(verdicts) == {"pass"}


def find_root() -> Path:
    for runner in sorted(Path("/usr/lib").glob("*/piglit/bin/shader_runner")):
        return runner.parent.parent
    raise Failure("Debian's piglit package is not installed")


def read_profile(root: Path, profile: str) -> Iterator[Test]:
    with gzip.open(root / "tests" / f"{profile}.xml.gz") as stream:
        for test in ElementTree.parse(stream).iter("Test"):
            options = {option.attrib["name"]: option for option in test.iter("option")}
            if "command" not in options:
                continue
            program, *arguments = ast.literal_eval(options["command"].attrib["value"])
            # The few that need an environment of their own are tests of Mesa's settings.
            if (root / "bin" / program).exists() and test.find("environment") is None:
                name, is_shader_test = test.attrib["name"], test.attrib["type"] == "shader"
                shares_screen = options["run_concurrent"].attrib["value"] == "True"
                yield Test(name, root, program, tuple(arguments), is_shader_test, shares_screen)


def shuffled(tests: list[Test], seed: int) -> Iterator[Test]:
    """Takes one from each family in turn: a few generated families are most of piglit."""
    families: defaultdict[str, list[Test]] = defaultdict(list)
    for test in sorted(tests, key=lambda test: test.name):
        families[test.family()].append(test)
    generator = random.Random(seed)
    order = generator.sample(list(families.values()), len(families))
    for family in order:
        generator.shuffle(family)
    return (test for turn in zip_longest(*order) for test in turn if test)


def swaps_and_passes(test: Test, frames: int) -> bool:
    environment = test.environment(frames, "swap_counter")
    with tempfile.TemporaryDirectory() as folder:
        result = run(test.command(frames), environment, Path(folder), SECONDS_ALONE)
    return passed(result) and result.errors.count("BENCH: swap") >= frames


def choose(seed: int, count: int, pattern: str, frames: int) -> list[Test]:
    """Test binaries and shader tests by turns. What each did alone is remembered in CACHE."""
    root = find_root()
    cache: dict[str, dict[str, bool]] = json.loads(CACHE.read_text()) if CACHE.exists() else {}
    known = cache.setdefault(f"frames {frames}", {})

    def usable(test: Test) -> bool:
        if test.name not in known:
            known[test.name] = swaps_and_passes(test, frames)
            if len(known) % 50 == 0:
                progress(f"Tried {len(known)} tests alone; {sum(known.values())} swap and pass")
        return known[test.name]

    def candidates(profile: str) -> Iterator[Test]:
        tests = shuffled(list(read_profile(root, profile)), seed)
        return (test for test in tests if re.search(pattern, test.name) and usable(test))

    turns = zip_longest(candidates("opengl"), candidates("shader"))
    try:
        return list(islice((test for turn in turns for test in turn if test), count))
    finally:
        # With no usable test the fault is the display's or the driver's, and may be mended.
        if any(known.values()):
            CACHE.write_text(json.dumps(cache, indent=1))
