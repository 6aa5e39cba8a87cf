"""One part's run on one API: its folders, its program, and the faults that it finds."""

import glob
import json
import os
import random
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from unittest.mock import patch

from .. import paths
from ..drawscope import capture_command, query
from ..process import Command, Failure, Result, run
from ..speed.d3d_tools import own_wine
from ..table import progress
from . import family

APIS = ["opengl", "vulkan", "d3d11"]
PROGRAMS = Path(os.environ.get("DRAWSCOPE_TEST_PROGRAMS", paths.BUILD / "tests/programs"))
# Every scene draws there.
PIXEL = "48,72"


@dataclass
class Trial:
    part: str
    api: str
    seed: int
    root: Path
    summary: str = ""
    faults: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.random = random.Random(f"{self.seed} {self.part} {self.api}")
        self.folder = self.root / "files"
        self.temporary = self.root / "temporary"
        self.cache = self.root / "cache"

    def scene(self, name: str, *options: str | int) -> Command:
        words = [name, *map(str, options)]
        if self.api == "d3d11":
            # Wine's server has its folder in TMPDIR, and that is no file of Drawscope's.
            prefix = os.environ["WINEPREFIX"]
            return ["env", f"TMPDIR={prefix}", "wine", PROGRAMS / "d3d/d3d_scenes.exe", *words]
        return [PROGRAMS / ("vulkan/vulkan_scenes" if self.api == "vulkan" else "scenes"), *words]

    def program(self, frames: int = 2**31 - 2) -> Command:
        """Small frames that upload, map, draw, read back, and make and destroy objects."""
        return self.scene("secrets", "--frames", frames, "--sleep-milliseconds", 5)

    def capture(self, path: Path) -> Path:
        run(capture_command(self.program(), 3, path), deadline=family.PATIENCE).checked()
        return path

    def fault(self, text: str) -> None:
        progress(f"  {text}")
        self.faults.append(text)

    @contextmanager
    def round(self, name: str) -> Iterator[None]:
        """What is started in the block must end by itself, and leave no temporary file."""
        try:
            yield
            if not family.comes_about(lambda: not family.members()):
                raise Failure(f"stray processes: {[each.name for each in family.members()]}")
            require(not (left := os.listdir(self.temporary)), f"temporary files: {left}")
        except Failure as failure:
            self.fault(f"{name}: {failure}")
        finally:
            family.end_all()


def require(holds: object, fault: str) -> None:
    if not holds:
        raise Failure(fault)


def last_draw(capture: Path) -> int:
    events = query("events", capture)["events"]
    return int(max(event["id"] for event in events if event["kind"] == "draw"))


def error_of(result: Result) -> Any:
    """Of a command with --json that has ended with status 3. The program shares its output."""
    start = result.output.find('{"error"')
    require(result.status == 3 and start >= 0, result.ending())
    return json.JSONDecoder().raw_decode(result.output, start)[0]["error"]


@contextmanager
def prepared(part: str, api: str, seed: int) -> Iterator[Trial]:
    with ExitStack() as stack:
        root = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="drawscope-endurance-")))
        trial = Trial(part, api, seed, root)
        for folder in [trial.folder, trial.temporary, trial.cache]:
            folder.mkdir()
        stack.callback(family.end_all)
        if api == "d3d11":
            stack.enter_context(own_wine())
        # The scenes are written for what Mesa's software drivers offer.
        variables = {
            "LIBGL_ALWAYS_SOFTWARE": "1",
            "VK_ICD_FILENAMES": ":".join(glob.glob("/usr/share/vulkan/icd.d/lvp_icd*")),
            "NODEVICE_SELECT": "1",
            "MESA_SHADER_CACHE_DIR": os.environ.get("MESA_SHADER_CACHE_DIR", str(root / "shaders")),
            "TMPDIR": str(trial.temporary),
            "XDG_CACHE_HOME": str(trial.cache),
        }
        stack.enter_context(patch.dict(os.environ, variables))
        try:
            yield trial
        except Failure as failure:
            trial.fault(str(failure))
