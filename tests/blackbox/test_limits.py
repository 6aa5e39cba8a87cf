"""Input past a limit of docs/limits.md is refused under a cap on memory, by the limit's name.
The unit tests have those of SPIR-V."""

import ctypes
import json
import pathlib
import re
import resource
import struct

import pytest

from living import running
from serving import Server
from workspace import DRAWSCOPE, read_line

MIB = 1 << 20
CAP = 384 * MIB
CAPTURE = pathlib.Path(__file__).parent / "captures/version-3.dscap"
XXH3 = ctypes.CDLL("libxxhash.so.0").XXH3_64bits
XXH3.argtypes, XXH3.restype = [ctypes.c_char_p, ctypes.c_size_t], ctypes.c_uint64
# Each thread would otherwise reserve a heap of 64 MiB.
CAPPED = {
    "environment": {"MALLOC_ARENA_MAX": "1", "DISPLAY": None},
    "preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_AS, (CAP, CAP)),
}


def refusal(workspace, *arguments):
    return workspace.drawscope(*arguments, "--json", **CAPPED).json()["error"]


def numbers(*values):
    encoded = bytearray()
    for value in values:
        while value >= 0x80:
            encoded.append(value & 0x7F | 0x80)
            value >>= 7
        encoded.append(value)
    return bytes(encoded)


def zstd_frame(data, zeros):
    """The data in blocks that are not compressed, and then so many zeros."""
    step = 128 << 10
    blocks = [(0, len(data[at:][:step]), data[at:][:step]) for at in range(0, len(data), step)]
    blocks += [(1, min(step, zeros - at), b"\0") for at in range(0, zeros, step)]
    frame = b"\x28\xb5\x2f\xfd\x00\x38"
    for kind, size, block in blocks:
        frame += (size << 3 | kind << 1).to_bytes(3, "little") + block
    return frame + b"\1\0\0"


def forged(index, zeros=0, chunks=b"", stated=None):
    """A capture whose checksums are right. Its index ends in so many zeros."""
    stored, start = zstd_frame(index, zeros), 48 + len(chunks)
    sizes = stated or len(index) + zeros, start, start + len(stored)
    header = struct.pack("<8sIIQQQ", b"\x89DSC\r\n\x1a\n", 3, *sizes, XXH3(stored, len(stored)))
    return header + struct.pack("<Q", XXH3(header, len(header))) + chunks + stored


def chunk(size):
    return numbers(1, 1, size) + b"checksum"


NO_CALLS = numbers(0, 0, 0)
NO_TABLES = NO_CALLS + numbers(0, 0, 0, 0)
FORGERIES = {
    "128 MiB": forged(b"", stated=128 * MIB + 1),
    "20000000 calls": forged(numbers(20_000_001, 0, 0)),
    "100000000 arguments": forged(numbers(0, 100_000_001, 0)),
    "1048576 chunks": forged(numbers(0, 0, MIB + 1)),
    "2097152 bytes in a chunk": forged(numbers(0, 0, 1) + chunk(2 * MIB + 1)),
    "4294967296 bytes of calls": forged(numbers(0, 0, 2049) + 2049 * chunk(2 * MIB)),
    "10000000 blocks of data": forged(NO_CALLS + numbers(10_000_001)),
    "4294967296 bytes in a block": forged(NO_CALLS + numbers(1, 2 * (4096 * MIB + 1))),
    "65536 signatures": forged(NO_CALLS + numbers(0, 65537)),
    "255 bytes in a name": forged(NO_CALLS + numbers(0, 1, 256)),
    "32 arguments in a call": forged(NO_CALLS + numbers(0, 1, 1, ord("f"), 0, 33)),
    "256 properties": forged(NO_CALLS + numbers(0, 0, 257)),
    "65536 bytes in a text": forged(NO_CALLS + numbers(0, 0, 1, 65537)),
    "256 reasons": forged(NO_CALLS + numbers(0, 0, 0, 257)),
    # Unchecked, these would take 800 MB.
    "33554432 bytes of call stacks": forged(NO_TABLES + numbers(100_000_000), zeros=100_000_000),
    # This one is within the limits, and needs more than the cap.
    "at least 2441 MiB": forged(numbers(20_000_000, 100_000_000, 0, 0, 0, 0, 0)),
}


@pytest.mark.parametrize("limit", FORGERIES)
def test_a_capture(workspace, limit):
    (workspace.folder / "forged.dscap").write_bytes(FORGERIES[limit])
    error = refusal(workspace, "info", "forged.dscap")
    assert error["code"] == "limit" and limit in error["message"], error


DEBUG = ["debug", CAPTURE, "--event", 1, "--pixel", "0,0"]
EDIT = ["--edit", "shader@DRAW:fragment=large.spv"]
COMMANDS = {
    "1024 characters": [*DEBUG, "--watch", "1" + 1024 * " "],
    "more than 64 deep": [*DEBUG, "--watch", 65 * "(" + "1" + 65 * ")"],
    "512 operations": [*DEBUG, "--watch", 600 * "!" + "true"],
    "--break may be given at most 256 times": [*DEBUG, *257 * ["--break", "1"]],
    "zero is over 4 MiB": [*DEBUG, "--hlsl", "/dev/zero"],
    "large.spv is over 4 MiB": [*DEBUG, "--hlsl", "large.hlsl"],
    "many.hlsl and its includes have more than 4 MiB or 256 files": [*DEBUG, "--hlsl", "many.hlsl"],
    "256 edits": ["state", CAPTURE, *257 * ["--edit", "skip"]],
    "64 numbers": ["state", CAPTURE, "--edit", "uniform:tint=" + 65 * "1,"],
    "zero is over 16 MiB": ["state", CAPTURE, "--edit", "shader@DRAW:fragment=/dev/zero"],
    "all edits may have at most 64 MiB": ["state", CAPTURE, *256 * EDIT],
    "zero is over 1 MiB": ["profile", CAPTURE, "--set", "/dev/zero"],
}


@pytest.fixture(scope="module")
def stocked(module_workspace):
    """Has the files that the commands name, and gives the id of a draw."""
    folder = module_workspace.folder
    with open(folder / "large.spv", "wb") as large:
        large.write(b"\x03\x02\x23\x07")
        large.truncate(15 * MIB)
    (folder / "large.hlsl").write_text('#include "large.spv"\n')
    (folder / "empty").touch()
    (folder / "many.hlsl").write_text("".join(f'#include "{n * "./"}empty"\n' for n in range(256)))
    events = module_workspace.drawscope("events", CAPTURE, "--json").json()["events"]
    return next(event["id"] for event in events if event["kind"] == "draw")


@pytest.mark.parametrize("limit", COMMANDS)
def test_a_command(module_workspace, stocked, limit):
    words = [str(word).replace("@DRAW", f"@{stocked}") for word in COMMANDS[limit]]
    assert limit in refusal(module_workspace, *words)["message"]


def test_a_batch_goes_on_after_a_line_that_is_too_long(workspace):
    lines = f"trace --grep {'x' * 65536}\ninfo\n"
    answers = workspace.drawscope("batch", CAPTURE, text_in=lines, **CAPPED).stdout.splitlines()
    assert "65536 bytes" in answers[0] and json.loads(answers[1])["api"] == "opengl"


def framed(command, **arguments):
    text = json.dumps({"seq": 1, "command": command, "arguments": arguments})
    return f"Content-Length: {len(text)}\r\n\r\n{text}"


STREAMS = {
    "A message may have at most 1048576 bytes": f"Content-Length: {MIB + 1}\r\n\r\n",
    "A header may have at most 1024 bytes": f"Content-Type: {'x' * 1024}\r\n",
    "at most 256 breakpoints": framed("setBreakpoints", breakpoints=257 * [{"line": 1}]),
    "before the launch may have at most 1048576": 3 * framed("setBreakpoints", more=[{}] * 200_000),
}


@pytest.mark.parametrize("limit", STREAMS)
def test_the_debug_adapter(workspace, limit):
    result = workspace.drawscope("dap", text_in=STREAMS[limit], **CAPPED)
    assert limit in result.stdout + result.stderr


def test_the_server(workspace):
    with workspace.start([DRAWSCOPE, "open", "--no-browser", CAPTURE], **CAPPED) as process:
        address = re.search(r"127.0.0.1:(\d+)/(\w+)/", read_line(process.stderr.fileno()))
        server = Server(process, int(address[1]), address[2])
        for body, length, limit in [
            (None, 16 * MIB + 1, "16 MiB"),
            # Parsed, it would take a gigabyte.
            (b"[" + 5_000_000 * b"{}," + b"0]", 15_000_003, "1024 texts"),
        ]:
            answer = server.api("captures/1/state", "POST", body, {"Content-Length": length})
            assert limit in answer.json()["error"]["message"]
        assert server.api("captures/1/info").json()["api"] == "opengl"


def test_the_control_socket(workspace):
    with running(workspace, ["sleep", "600"], frames=0, **CAPPED) as session:
        seventeen = ",".join("abcdefghijklmnopq")
        for names, limit in [("x" * 4096, "4096 bytes"), (seventeen, "16 live")]:
            assert limit in refusal(workspace, "live", session.pid, "counters", names)["message"]
