"""A program under `drawscope run`, and the two ways to command it."""

import contextlib
import json
import re
import time
import urllib.error
import urllib.parse
import urllib.request

from workspace import DRAWSCOPE, PROGRAMS, TIMEOUT, Capture, is_direct3d, read_line, windows_program

MILLISECOND = 1_000_000
HOUR_MS = 3_600_000
READS = ["status", "frames", "csv", "preview"]
DIRECTLY = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def metronome(api, *arguments):
    if is_direct3d(api):
        return windows_program("d3d/attach/metronome.exe", api, *arguments)
    return [PROGRAMS / "live/metronome", api, *arguments]


def number_in(colors):
    """The frame of the metronome's that a picture shows."""
    red, green = colors[0][0][:2]
    assert (colors == colors[0][0]).all()
    return int(red) + 256 * int(green)


def until(condition):
    deadline = time.monotonic() + TIMEOUT
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never came about"
        time.sleep(0.01)
    return result


class Session:
    def __init__(self, workspace, tool):
        self.workspace = workspace
        self.tool = tool
        self.address = re.search(r"http://\S+", read_line(tool.stderr.fileno()))[0]
        self.pid = until(lambda: self.ask("status")["pid"])

    def fetch(self, command, **words):
        url = f"{self.address}api/live/{command}?{urllib.parse.urlencode(words)}"
        request = urllib.request.Request(url, method="GET" if command in READS else "POST")
        try:
            with DIRECTLY.open(request, timeout=TIMEOUT) as response:
                return response.read()
        except urllib.error.HTTPError as refusal:
            with refusal:
                return refusal.read()

    def try_to(self, command, **words):
        return json.loads(self.fetch(command, **words))

    def ask(self, command, **words):
        answer = self.try_to(command, **words)
        assert "error" not in answer, answer
        return answer

    def live(self, *arguments, pid=None):
        return self.workspace.drawscope("live", pid or self.pid, *arguments)

    def command(self, *arguments, pid=None):
        return self.live(*arguments, "--json", pid=pid).require_status(0).json()

    def capture(self, name="frame.dscap"):
        answer = self.command("capture", "-o", name)
        return answer, Capture(self.workspace, self.workspace.folder / name, None)

    def process(self):
        (process,) = self.ask("status")["processes"]
        return process

    def reach(self, frame):
        until(lambda: any(each["frame"] >= frame for each in self.ask("status")["processes"]))

    def go_on(self, frames):
        self.reach(self.process()["frame"] + frames)

    def tell(self, line, answers=1):
        """Gives the metronome a line of input."""
        self.tool.stdin.write(f"{line}\n".encode())
        self.tool.stdin.flush()
        return [json.loads(read_line(self.tool.stdout.fileno())) for _ in range(answers)]

    def clocks(self):
        return self.tell("clocks 0")[0]

    def ending(self):
        until(lambda: self.ask("status")["ended"])
        return self.ask("status")


@contextlib.contextmanager
def running(workspace, program, *flags, frames=3, **options):
    command = [DRAWSCOPE, "run", "--no-browser", *flags, "--", *program]
    with workspace.start(command, **options) as tool:
        session = Session(workspace, tool)
        if frames:
            session.reach(frames)
        yield session
