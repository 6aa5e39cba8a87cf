"""Gives each command that writes a small disk, on which a random amount of room is left.

The disk is a tmpfs in a mount namespace of its own, so the rounds run in another process."""

import json
import mmap
import os
import shutil
import sys
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from .. import paths, process
from ..drawscope import capture_command, require_exact
from ..process import Command
from . import family
from .serving import Refusal, running
from .trial import Trial, error_of, last_draw, prepared, require

DISK_SIZE = 2 << 20


@dataclass
class Disk:
    """Each way to write returns whether there was room."""

    trial: Trial
    folder: Path
    capture: Path
    draw: int

    def fill(self) -> None:
        """Leaves up to a little more than a capture needs."""
        pages = self.trial.random.randint(0, self.capture.stat().st_size // mmap.PAGESIZE + 2)
        size = shutil.disk_usage(self.folder).free - pages * mmap.PAGESIZE
        (self.folder / "ballast").write_bytes(bytes(size))

    def make_room(self) -> None:
        (self.folder / "ballast").unlink(missing_ok=True)

    def replace(self, name: str, words: Callable[[Path], Command]) -> bool:
        path = self.folder / name
        path.write_bytes(earlier := self.capture.read_bytes())
        self.fill()
        command = words(path)
        result = process.run([paths.DRAWSCOPE, "--json", *command], deadline=family.PATIENCE)
        if result.status:
            require((error := error_of(result))["code"] == "disk_full", error["message"])
        require((path.read_bytes() == earlier) == bool(result.status), f"{name} is damaged")
        if not result.status and command[0] == "capture":
            require_exact(path)
        path.unlink()
        return not result.status

    def capturing(self) -> bool:
        program = self.trial.program()
        return self.replace("out.dscap", lambda path: capture_command(program, 3, path)[1:])

    def exporting(self) -> bool:
        name, query, *options = self.trial.random.choice(
            [
                ["out.png", "image", "-o"],
                ["out.exr", "image", "-o"],
                ["out.gltf", "mesh", "--event", str(self.draw), "-o"],
                ["out.json", "profile", "--perfetto"],
            ]
        )
        return self.replace(name, lambda path: [query, self.capture, *options, path])

    def attempt(self, request: Callable[[], object]) -> bool:
        """A refusal must not spoil the same request once there is room."""
        try:
            request()
            return True
        except Refusal as refusal:
            require(refusal.code == "disk_full", str(refusal))
        self.make_room()
        request()
        return False

    def living(self) -> bool:
        words: Command = ["run", "--no-browser", "--", *self.trial.program()]
        with running(words, {"TMPDIR": str(self.folder)}) as tool:
            tool.await_frames()
            tool.live("capture")
            earlier = tool.fetch("captures/1")
            self.fill()
            had_room = self.attempt(lambda: tool.live("capture"))
            require(tool.fetch("captures/1") == earlier, "the earlier capture has changed")
            tool.require_exact(2)
            tool.stop()
        return had_room

    def opening(self) -> bool:
        variables = {"TMPDIR": str(self.folder), "XDG_CACHE_HOME": str(self.folder)}
        with running(["open", "--no-browser", self.capture], variables) as tool:
            self.fill()
            had_room = self.attempt(lambda: tool.fetch("captures/1/image", binary=""))
            upload = self.capture.read_bytes()
            had_room &= self.attempt(lambda: tool.ask("captures", "POST", upload))
            require(tool.fetch("captures/2") == self.capture.read_bytes(), "the upload is damaged")
            tool.stop()
        return had_room


def run_inside(trial: Trial, count: int) -> None:
    folder = trial.root / "disk"
    folder.mkdir()
    capture = trial.capture(trial.folder / "earlier.dscap")
    disk = Disk(trial, folder, capture, last_draw(capture))
    ways = [disk.capturing, disk.living, disk.opening, disk.exporting]
    outcomes: Counter[bool] = Counter()
    for number in range(count):
        way = ways[number % len(ways)]
        process.run(["mount", "-t", "tmpfs", "-o", f"size={DISK_SIZE}", "tmpfs", folder]).checked()
        with trial.round(f"round {number + 1}, {way.__name__}"):
            outcomes[way()] += 1
            disk.make_room()
            left = [name for _, _, names in os.walk(folder) for name in names]
            require(not left, f"stray files: {left}")
        process.run(["umount", "--lazy", folder]).checked()
    trial.summary = f"{count} rounds; {outcomes[False]} found the disk full"


def run(trial: Trial, count: int) -> None:
    command = ["unshare", "--map-root-user", "--mount", sys.executable, "-B", "-m", __name__]
    words = [trial.api, str(trial.seed), str(count)]
    result = process.run([*command, *words], deadline=family.PATIENCE * (count + 1)).checked()
    trial.summary, trial.faults = json.loads(result.output)


if __name__ == "__main__":
    family.adopt_orphans()
    with prepared("disk", sys.argv[1], int(sys.argv[2])) as inner:
        run_inside(inner, int(sys.argv[3]))
    print(json.dumps([inner.summary, inner.faults]))
