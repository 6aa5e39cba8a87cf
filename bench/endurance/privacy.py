"""Searches captures, decompressed, for what the program never handed to the API."""

import ctypes
from pathlib import Path

from .. import process
from ..drawscope import capture_command, require_exact
from ..process import Command
from .trial import Trial, require

HEADER_SIZE = 48
# As in tests/programs/common/secret.h.
PLANTED = {
    0xC1: "beside the data",
    0xC2: "between rows",
    0xC3: "between elements",
    0xC4: "after a text",
    0xC5: "in an unused member",
    0xC6: "in an output that was not written",
    0xC7: "in freed memory",
    0xC8: "on the stack",
}
HANDED_OVER = 0xC9
TEXT = "a-secret-of-the-environment"
# With one of these, glibc fills what is freed with it, and what is allocated with its complement.
# A scene may draw a run of any one byte, but not of whichever is chosen.
PERTURBATIONS = [0xE9, 0xB6]


class Buffer(ctypes.Structure):
    _fields_ = [("data", ctypes.c_char_p), ("size", ctypes.c_size_t), ("used", ctypes.c_size_t)]


def decompressed(capture: Path) -> bytes:
    """All that follows the header is zstd frames, end to end."""
    zstd = ctypes.CDLL("libzstd.so.1")
    zstd.ZSTD_createDCtx.restype = ctypes.c_void_p
    context = ctypes.c_void_p(zstd.ZSTD_createDCtx())
    stored = capture.read_bytes()[HEADER_SIZE:]
    source, room = Buffer(stored, len(stored), 0), ctypes.create_string_buffer(4 << 20)
    pieces = []
    while source.used < source.size:
        out = Buffer(ctypes.cast(room, ctypes.c_char_p), len(room), 0)
        left = zstd.ZSTD_decompressStream(context, ctypes.byref(out), ctypes.byref(source))
        require(left >= 0, f"{capture} cannot be decompressed")
        pieces.append(ctypes.string_at(room, out.used))
    zstd.ZSTD_freeDCtx(context)
    return b"".join(pieces)


def stored_number(value: int) -> bytes:
    """As LEB128."""
    groups = [value >> shift & 0x7F for shift in range(0, value.bit_length(), 7)]
    return bytes([group | 0x80 for group in groups[:-1]] + groups[-1:])


def holds_run(data: bytes, byte: int) -> bool:
    """As five bytes or a number of four or eight. Shorter runs could be a time's or a hash's."""
    forms = [bytes([byte]) * 5]
    for size in (4, 8):
        value = int.from_bytes(bytes([byte]) * size, "little")
        signed = int.from_bytes(bytes([byte]) * size, "little", signed=True)
        forms += [stored_number(value), stored_number(signed << 1 ^ signed >> 63)]
    return any(form in data for form in forms)


def capture(trial: Trial, program: Command, frame: int, perturbation: int) -> bytes:
    """The tool's heap is perturbed too."""
    path = trial.folder / "frame.dscap"
    variables = {
        "SECRET": TEXT,
        "GLIBC_TUNABLES": f"glibc.malloc.perturb={perturbation}:glibc.malloc.tcache_count=0",
    }
    options = ["--frames", "2", "--callstacks"]
    program = [*program, "--output", trial.folder / TEXT]
    command = capture_command(program, frame, path, options=options)
    process.run(command, variables).checked()
    return decompressed(path)


def holds_stale_heap(data: bytes, perturbation: int) -> bool:
    return holds_run(data, perturbation) or holds_run(data, perturbation ^ 0xFF)


def search(trial: Trial, name: str, program: Command, frame: int) -> bytes:
    data = capture(trial, program, frame, PERTURBATIONS[0])
    if TEXT.encode() in data or TEXT.encode("utf-16-le") in data:
        trial.fault(f"{name}, frame {frame}: it holds the environment or the arguments")
    if holds_stale_heap(data, PERTURBATIONS[0]) and holds_stale_heap(
        capture(trial, program, frame, PERTURBATIONS[1]), PERTURBATIONS[1]
    ):
        trial.fault(f"{name}, frame {frame}: it holds heap memory that nobody wrote")
    return data


def search_planted(trial: Trial, frame: int) -> None:
    # Perturbing would write over the secrets in freed memory.
    plain = capture(trial, trial.scene("secrets"), frame, 0)
    require_exact(trial.folder / "frame.dscap")
    require(holds_run(plain, HANDED_OVER), "the search misses what was handed over")
    for byte, place in PLANTED.items():
        if holds_run(plain, byte):
            trial.fault(f"frame {frame}: it holds the secret {place}")
    require(TEXT.encode() not in plain, f"frame {frame}: it holds the environment or the arguments")


def run(trial: Trial, count: int) -> None:
    (trial.folder / TEXT).mkdir()
    for frame in (1, 4):
        search_planted(trial, frame)
    search(trial, "secrets", trial.scene("secrets"), 4)
    if trial.api == "opengl":
        search(trial, "a new EGL window", trial.scene("triangle", "--api", "gles"), 1)
    listed = process.run(trial.scene("--list")).checked().output.splitlines() if count else []
    scenes = dict(line.split() for line in reversed(listed))
    chosen = trial.random.sample(sorted(scenes), min(count, len(scenes)))
    for name in chosen:
        program = trial.scene(name, "--api", scenes[name])
        with trial.round(name):
            search(trial, name, program, trial.random.choice([1, 4]))
    trial.summary = f"{len(PLANTED)} kinds of planted secret, and {len(chosen)} other scenes"
