"""Reads scan-line OpenEXR files, uncompressed or zipped, with no help from Drawscope's writer."""

import io
import struct
import zlib

import numpy

MAGIC = 20000630
SAMPLE_TYPES = ["<u4", "<f2", "<f4"]
LINES_PER_BLOCK = {0: 1, 2: 1, 3: 16}


def unpack(stream, layout):
    return struct.unpack(layout, stream.read(struct.calcsize(layout)))


def read_name(stream):
    return b"".join(iter(lambda: stream.read(1) or b"\0", b"\0")).decode()


def read_attributes(stream):
    attributes = {}
    while name := read_name(stream):
        read_name(stream)
        attributes[name] = io.BytesIO(stream.read(*unpack(stream, "<i")))
    return attributes


def read_channels(stream):
    channels = []
    while name := read_name(stream):
        channels.append((name, SAMPLE_TYPES[unpack(stream, "<i12x")[0]]))
    return channels


def unzip(block):
    """The format stores differences between bytes, with all the even bytes first."""
    differences = numpy.frombuffer(zlib.decompress(block), numpy.uint8).astype(int)
    differences[1:] -= 128
    halves = differences.cumsum().astype(numpy.uint8)
    return halves.reshape(2, -1).T.tobytes()


def read_exr(path):
    """Returns each channel by name, as rows from the top."""
    stream = io.BytesIO(path.read_bytes())
    assert unpack(stream, "<ii")[0] == MAGIC
    attributes = read_attributes(stream)
    left, top, right, bottom = unpack(attributes["dataWindow"], "<4i")
    width, height = right - left + 1, bottom - top + 1
    channels = read_channels(attributes["channels"])
    line = numpy.dtype([(name, kind, (width,)) for name, kind in channels])
    step = LINES_PER_BLOCK[unpack(attributes["compression"], "B")[0]]

    lines = numpy.zeros(height, line)
    for offset in unpack(stream, f"<{len(range(0, height, step))}Q"):
        stream.seek(offset)
        y, size = unpack(stream, "<ii")
        part = lines[y - top:y - top + step]
        block = stream.read(size)
        part[:] = numpy.frombuffer(block if size == part.nbytes else unzip(block), line)
    return {name: lines[name] for name, _ in channels}
