"""The DXBC container, its checksum, and its signatures."""

import math
import struct
from dataclasses import dataclass

WORD = 0xFFFFFFFF
ROTATIONS = [(7, 12, 17, 22), (5, 9, 14, 20), (4, 11, 16, 23), (6, 10, 15, 21)]
SINES = [int(abs(math.sin(step + 1)) * 2**32) for step in range(64)]


@dataclass(frozen=True, order=True)
class Element:
    stream: int
    register: int
    mask: int
    used: int
    name: str
    index: int
    system_value: int
    component_type: int


def pack_words(*words: int) -> bytes:
    return struct.pack(f"<{len(words)}I", *(word & WORD for word in words))


def pack_text(text: str) -> bytes:
    return text.encode() + bytes(4 - len(text) % 4)


def pack_signature(elements: list[Element], is_written: bool, has_streams: bool = False) -> bytes:
    rows, names = pack_words(len(elements), 8), b""
    names_start = 8 + len(elements) * (28 if has_streams else 24)
    for element in sorted(elements):
        # An output lists the components that are never written.
        masks = element.mask | (~element.used & 15 if is_written else element.used) << 8
        rows += pack_words(element.stream) if has_streams else b""
        rows += pack_words(
            names_start + len(names), element.index, element.system_value,
            element.component_type, element.register, masks,
        )
        names += pack_text(element.name)
    return rows + names


def checksum(data: bytes) -> bytes:
    """MD5 with a padding of its own, which is why hashlib cannot give it."""
    whole, bits = len(data) // 64 * 64, len(data) * 8
    rest = data[whole:] + b"\x80"
    if len(rest) > 56:
        rest = rest.ljust(64, b"\0") + pack_words(bits).ljust(60, b"\0")
    else:
        rest = (pack_words(bits) + rest).ljust(60, b"\0")
    state = [0x67452301, 0xEFCDAB89, 0x98BADCFE, 0x10325476]
    for block in struct.iter_unpack("<16I", data[:whole] + rest + pack_words(bits >> 2 | 1)):
        a, b, c, d = state
        for step in range(64):
            mixed, place = [
                (b & c | ~b & d, step),
                (d & b | ~d & c, 5 * step + 1),
                (b ^ c ^ d, 3 * step + 5),
                (c ^ (b | ~d), 7 * step),
            ][step // 16]
            total = (a + mixed + SINES[step] + block[place % 16]) & WORD
            turn = ROTATIONS[step // 16][step % 4]
            a, b, c, d = d, (b + (total << turn | total >> (32 - turn))) & WORD, b, c
        state = [(old + new) & WORD for old, new in zip(state, (a, b, c, d))]
    return pack_words(*state)


def pack_container(chunks: list[tuple[str, bytes]]) -> bytes:
    start, offsets, body = 32 + 4 * len(chunks), [], b""
    for tag, data in chunks:
        offsets.append(start + len(body))
        body += tag.encode() + pack_words(len(data)) + data
    summed = pack_words(1, start + len(body), len(chunks), *offsets) + body
    return b"DXBC" + checksum(summed) + summed
