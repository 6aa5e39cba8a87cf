"""Runs test programs and `drawscope` in a scratch folder, always with a deadline."""

import contextlib
import dataclasses
import json
import os
import pathlib
import select
import signal
import subprocess
import tempfile

import numpy
import PIL.Image

TIMEOUT = 60


def required_path(variable):
    if variable not in os.environ:
        raise RuntimeError(f"{variable} is not set; `make test` sets it")
    return pathlib.Path(os.environ[variable]).absolute()


DRAWSCOPE = required_path("DRAWSCOPE")
PROGRAMS = required_path("DRAWSCOPE_TEST_PROGRAMS")


def scene(name, *options):
    return [PROGRAMS / "scenes", name, *options]


def loader(name, *options):
    return [PROGRAMS / "loaders" / name, *options]


def read_colors(path):
    """An image file as rows from the top, of RGB bytes."""
    with PIL.Image.open(path) as image:
        return numpy.array(image.convert("RGB"))


@dataclasses.dataclass
class Result:
    status: int
    stdout: str
    stderr: str
    read_backs: pathlib.Path = None

    def require_status(self, status):
        assert self.status == status, f"exit status {self.status}\n{self.stdout}\n{self.stderr}"
        return self

    def json(self):
        return json.loads(self.stdout)

    def frame(self, number):
        """What the program itself read back in that frame."""
        return read_colors(self.read_backs / f"frame-{number}.ppm")


def read_line(descriptor):
    """Unbuffered, so that whatever follows the line stays in the pipe."""
    line = b""
    while not line.endswith(b"\n"):
        assert select.select([descriptor], [], [], TIMEOUT)[0], "no line came in time"
        byte = os.read(descriptor, 1)
        assert byte, "the pipe closed before the line ended"
        line += byte
    return line.decode()


class Workspace:
    """`folder` is the working directory and `temporary` is TMPDIR. Both start empty."""

    def __init__(self, root, environment):
        self.root = root
        self.folder = self.new_folder()
        self.temporary = self.new_folder()
        self.environment = {**environment, "TMPDIR": str(self.temporary)}

    def new_folder(self):
        return pathlib.Path(tempfile.mkdtemp(dir=self.root))

    def files_left(self):
        return sorted(path.name for path in [*self.folder.iterdir(), *self.temporary.iterdir()])

    @contextlib.contextmanager
    def start(self, command, environment=None, **options):
        """Starts a process group that does not outlive the block. A variable of None is unset."""
        variables = {**self.environment, **(environment or {})}
        with subprocess.Popen(
            [str(word) for word in command],
            cwd=self.folder,
            env={name: value for name, value in variables.items() if value is not None},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            start_new_session=True,
            **options,
        ) as process:
            try:
                yield process
            finally:
                with contextlib.suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGKILL)

    def run(self, command, text_in="", **options):
        """Returns once every process that holds the command's output has let go of it."""
        with self.start(command, **options) as process:
            stdout, stderr = process.communicate(text_in.encode(), timeout=TIMEOUT)
        return Result(process.returncode, stdout.decode(), stderr.decode(errors="replace"))

    def run_program(self, command, **options):
        """Runs a command that ends in a test program, and keeps its read-backs."""
        read_backs = self.new_folder()
        result = self.run([*command, "--output", read_backs], **options)
        result.read_backs = read_backs
        return result

    def capture(self, program, *flags, name="frame.dsc", status=0, **options):
        """Captures a test program, and lets it run to its end."""
        command = [DRAWSCOPE, "capture", "--keep-running", *flags, "-o", name, "--", *program]
        run = self.run_program(command, **options).require_status(status)
        return Capture(self, self.folder / name, run)

    def drawscope(self, *arguments, environment=None, **options):
        """Runs a command that must not need a display."""
        variables = {"DISPLAY": None, "WAYLAND_DISPLAY": None, **(environment or {})}
        return self.run([DRAWSCOPE, *arguments], environment=variables, **options)


@dataclasses.dataclass
class Capture:
    workspace: Workspace
    path: pathlib.Path
    run: Result

    def text(self, command, *flags, status=0, **options):
        result = self.workspace.drawscope(command, self.path, *flags, **options)
        return result.require_status(status).stdout

    def query(self, command, *flags, **options):
        return json.loads(self.text(command, "--json", *flags, **options))

    def calls(self, name=None):
        return [call for call in self.query("trace")["calls"] if name in (None, call["name"])]

    def events(self, kind=None):
        return [event for event in self.query("events")["events"] if kind in (None, event["kind"])]

    def write_image(self, *flags, suffix="png"):
        path = self.workspace.new_folder() / f"image.{suffix}"
        self.text("image", *flags, "-o", path)
        return path

    def image(self, *flags):
        return read_colors(self.write_image(*flags))
