"""Runs test programs and `drawscope` in a scratch folder, always with a deadline."""

import contextlib
import dataclasses
import glob
import json
import os
import pathlib
import re
import select
import shlex
import signal
import subprocess
import tempfile

import numpy
import PIL.Image

TIMEOUT = 60

# The scenes are written for what lavapipe offers, whatever else the machine has.
LAVAPIPE = {
    "VK_ICD_FILENAMES": ":".join(sorted(glob.glob("/usr/share/vulkan/icd.d/lvp_icd*"))),
    "VK_DRIVER_FILES": None,
    "VK_INSTANCE_LAYERS": None,
    "VK_LAYER_PATH": None,
    "ENABLE_VULKAN_RENDERDOC_CAPTURE": None,
    # Mesa's implicit layer would open the display to choose among devices.
    "NODEVICE_SELECT": "1",
}


def required_path(variable):
    if variable not in os.environ:
        raise RuntimeError(f"{variable} is not set; `make test` sets it")
    return pathlib.Path(os.environ[variable]).absolute()


DRAWSCOPE = required_path("DRAWSCOPE")
PROGRAMS = required_path("DRAWSCOPE_TEST_PROGRAMS")
EXAMPLES = PROGRAMS.parents[1] / "examples"

NO_DISPLAY = {"DISPLAY": None, "WAYLAND_DISPLAY": None}
VALIDATION = {"VK_INSTANCE_LAYERS": "VK_LAYER_KHRONOS_validation"}
VALIDATION_MESSAGE = re.compile(r"Validation (Error|Warning|Performance Warning).*")


def scene(name, *options):
    return [PROGRAMS / "scenes", name, *options]


def vulkan_scene(name, *options):
    return [PROGRAMS / "vulkan/vulkan_scenes", name, *options]


def windows_program(path, *options):
    return ["wine", PROGRAMS / path, *options]


def is_direct3d(api):
    return api.startswith("d3d")


def scene_in(api, name, *options):
    """For a scene that several programs have. An `api` of "opengl" leaves the context to the scene,
    and Direct3D's are d3d11, d3d11_10_0, d3d10 and d3d10_1."""
    if is_direct3d(api):
        return windows_program("d3d/d3d_scenes.exe", name, "--api", api, *options)
    if api == "vulkan":
        return vulkan_scene(name, *options)
    return scene(name, *([] if api == "opengl" else ["--api", api]), *options)


def computer(api, *arguments, name="computer"):
    if is_direct3d(api):
        return windows_program(f"d3d/windowless/{name}.exe", api, *arguments)
    return [PROGRAMS / (f"vulkan/vulkan_{name}" if api == "vulkan" else name), api, *arguments]


def loader(name, *options):
    return [PROGRAMS / "loaders" / name, *options]


def variables_of(base, changes):
    return {name: value for name, value in {**base, **changes}.items() if value is not None}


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

    def __init__(self, root, environment, wine=None):
        self.root = root
        self.wine = wine
        self.folder = self.new_folder()
        self.temporary = self.new_folder()
        self.environment = {**environment, "TMPDIR": str(self.temporary)}
        self.validates = False
        self.lasting = contextlib.ExitStack()

    def close(self):
        self.lasting.close()

    def validate(self):
        """From now on every command runs under Khronos's validation layer, which must be silent."""
        self.environment.update(VALIDATION)
        self.validates = True

    def new_folder(self):
        return pathlib.Path(tempfile.mkdtemp(dir=self.root))

    def files_left(self):
        return sorted(path.name for path in [*self.folder.iterdir(), *self.temporary.iterdir()])

    @contextlib.contextmanager
    def start(self, command, environment=None, **options):
        """Starts a process group that does not outlive the block. A variable of None is unset.
        A command that has the word "wine" gets the tests' own."""
        if "wine" in command:
            environment = {**self.wine.start(), **(environment or {})}
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        with subprocess.Popen(
            [str(word) for word in command],
            cwd=self.folder,
            env=variables_of(self.environment, environment or {}),
            start_new_session=True,
            **{**pipes, **options},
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
        result = Result(process.returncode, stdout.decode(), stderr.decode(errors="replace"))
        self.require_valid(command, result.stdout + result.stderr)
        return result

    def require_valid(self, command, output):
        if self.validates and (message := VALIDATION_MESSAGE.search(output)):
            raise AssertionError(f"{' '.join(map(str, command))}\n{message[0]}")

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
        variables = {**NO_DISPLAY, **(environment or {})}
        return self.run([DRAWSCOPE, *arguments], environment=variables, **options)


@dataclasses.dataclass
class Capture:
    workspace: Workspace
    path: pathlib.Path
    run: Result

    @contextlib.contextmanager
    def kept_open(self, *flags, environment=None):
        command = [DRAWSCOPE, "batch", self.path, *flags]
        variables = {**NO_DISPLAY, **(environment or {})}
        with tempfile.TemporaryFile(dir=self.workspace.root) as errors:
            with self.workspace.start(command, variables, stderr=errors) as process:
                yield OpenCapture(self.workspace, self.path, self.run, process)
                output, _ = process.communicate(timeout=TIMEOUT)
            errors.seek(0)
            self.workspace.require_valid(command, (output + errors.read()).decode(errors="replace"))

    def open(self):
        """Until its workspace ends. Each command that replays would load a driver, or Wine."""
        return self.workspace.lasting.enter_context(self.kept_open())

    def text(self, command, *flags, status=0, **options):
        result = self.workspace.drawscope(command, self.path, *flags, **options)
        return result.require_status(status).stdout

    def query(self, command, *flags, **options):
        return json.loads(self.text(command, "--json", *flags, **options))

    def write(self, command, *flags):
        self.text(command, *flags)

    def calls(self, name=None):
        return [call for call in self.query("trace")["calls"] if name in (None, call["name"])]

    def events(self, kind=None):
        return [event for event in self.query("events")["events"] if kind in (None, event["kind"])]

    def resources(self):
        """By label."""
        return {row.get("label"): row for row in self.query("resources")["resources"]}

    def buffer(self, *flags):
        path = self.workspace.new_folder() / "buffer.bin"
        self.write("buffer", *flags, "-o", path)
        return path.read_bytes()

    def write_image(self, *flags, suffix="png"):
        path = self.workspace.new_folder() / f"image.{suffix}"
        self.write("image", *flags, "-o", path)
        return path

    def image(self, *flags):
        return read_colors(self.write_image(*flags))


@dataclasses.dataclass
class OpenCapture(Capture):
    """Its queries and files all come from one `batch`. `text` still starts a command, as does a
    query with an environment of its own."""

    process: subprocess.Popen

    def ask(self, words):
        self.process.stdin.write(shlex.join(map(str, words)).encode() + b"\n")
        self.process.stdin.flush()
        assert select.select([self.process.stdout], [], [], TIMEOUT)[0], "no answer came in time"
        return json.loads(self.process.stdout.readline())

    def query(self, command, *flags, status=0, **options):
        if options:
            return super().query(command, *flags, status=status, **options)
        answer = self.ask([command, *flags])
        # The `error` of a call is the name of one that the API gave.
        assert isinstance(answer.get("error"), dict) == (status >= 2), answer
        assert status < 2 or (answer["error"]["code"] == "usage") == (status == 2), answer
        return answer

    def write(self, command, *flags):
        self.query(command, *flags)
