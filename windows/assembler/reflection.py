"""The RDEF chunk: the names of slots, and the members of buffers, laid out by HLSL's rules."""

import re
import struct
from dataclasses import dataclass, field

from container import pack_text, pack_words
from instructions import Instruction

SCALAR, VECTOR, ROW_MAJOR, COLUMN_MAJOR, STRUCTURE = 0, 1, 2, 3, 5
NUMBER_TYPES = {"bool": 1, "int": 2, "float": 3, "uint": 19, "double": 39}
# As D3D_SHADER_INPUT_TYPE.
INPUT_TYPES = {
    "dcl_constantbuffer": 0, "dcl_resource": 2, "dcl_sampler": 3, "dcl_uav_typed": 4,
    "dcl_resource_structured": 5, "dcl_uav_structured": 6, "dcl_resource_raw": 7, "dcl_uav_raw": 8,
}
# The D3D_SRV_DIMENSION of each dimension of a declaration.
VIEW_DIMENSIONS = [0, 1, 2, 4, 6, 8, 9, 3, 5, 7, 10]
PROGRAM_TYPES = {"ps": 0xFFFF, "vs": 0xFFFE, "gs": 0x4753, "hs": 0x4853, "ds": 0x4453, "cs": 0x4353}
REGISTER = 16


@dataclass
class Binding:
    declaration: Instruction
    note: str


@dataclass
class Variable:
    kind: int
    size: int
    number_type: int = 0
    rows: int = 1
    columns: int = 1
    members: list["Variable"] = field(default_factory=list)
    name: str = ""
    elements: int = 0
    offset: int = 0


def round_up(size: int, unit: int) -> int:
    return -(-size // unit) * unit


def parse_type(words: list[str], unit: int) -> Variable:
    """Takes words from the front. `unit` is what arrays and matrices are padded to."""
    word = words.pop(0)
    if word == "struct":
        return parse_type(words, unit)
    if word == "{":
        return parse_structure(words, unit)
    is_row_major = word == "row_major"
    parts = re.fullmatch(r"([a-z]+)(\d?)x?(\d?)", words.pop(0) if is_row_major else word)
    if not parts:
        raise ValueError(f"{word} is no type")
    number_type, size = NUMBER_TYPES[parts[1]], 8 if parts[1] == "double" else 4
    if not parts[3]:
        count = int(parts[2] or 1)
        return Variable(VECTOR if parts[2] else SCALAR, count * size, number_type, 1, count)
    rows, columns = int(parts[2]), int(parts[3])
    lines, length = (rows, columns * size) if is_row_major else (columns, rows * size)
    size = (lines - 1) * round_up(length, unit) + length
    return Variable(ROW_MAJOR if is_row_major else COLUMN_MAJOR, size, number_type, rows, columns)


def parse_structure(words: list[str], unit: int) -> Variable:
    structure = Variable(STRUCTURE, 0)
    while words[0] != "}":
        member = parse_type(words, unit)
        member.name = words.pop(0)
        if words[0].isdigit():
            member.elements = int(words.pop(0))
            member.size += (member.elements - 1) * round_up(member.size, unit)
        member.offset = structure.size
        if member.elements or member.kind > VECTOR or member.offset % unit + member.size > unit:
            member.offset = round_up(member.offset, unit)
        structure.members.append(member)
        structure.size = member.offset + member.size
    words.pop(0)
    structure.columns = structure.size // 4
    return structure


class Writer:
    def __init__(self, is_model_5: bool) -> None:
        self.is_model_5 = is_model_5
        self.data = bytearray(60 if is_model_5 else 28)

    def add(self, data: bytes) -> int:
        self.data += data
        return len(self.data) - len(data)

    def add_text(self, text: str) -> int:
        return self.add(pack_text(text))

    def add_type(self, variable: Variable) -> int:
        members = b"".join(
            pack_words(self.add_text(member.name), self.add_type(member), member.offset)
            for member in variable.members
        )
        row = struct.pack(
            "<6HI", variable.kind, variable.number_type, variable.rows, variable.columns,
            variable.elements, len(variable.members), self.add(members) if members else 0,
        )
        return self.add(row + bytes(20 * self.is_model_5))

    def buffer_row(self, name: str, words: list[str], is_constant: bool) -> bytes:
        whole = parse_type(words, REGISTER if is_constant else 4)
        whole.name = "$Element"
        variables, is_used = whole.members if is_constant else [whole], 2
        rows = b"".join(
            pack_words(self.add_text(one.name), one.offset, one.size, is_used)
            + pack_words(self.add_type(one), 0)
            + pack_words(-1, 0, -1, 0) * self.is_model_5
            for one in variables
        )
        size, kind = (round_up(whole.size, REGISTER), 0) if is_constant else (whole.size, 3)
        return pack_words(self.add_text(name), len(variables), self.add(rows), size, 0, kind)

    def binding_row(self, name: str, declaration: Instruction) -> bytes:
        return_type, dimension, samples = 0, 0, 0
        if declaration.name in ("dcl_resource", "dcl_uav_typed"):
            return_type, samples = declaration.words[0] & 15, -1
            dimension = VIEW_DIMENSIONS[declaration.controls >> 11 & 31]
        elif declaration.name.endswith(("raw", "structured")):
            return_type, dimension, samples = 6, 1, sum(declaration.words)
        return pack_words(
            self.add_text(name), INPUT_TYPES[declaration.name], return_type, dimension, samples,
            declaration.operands[0].indices[0], 1, 0,
        )


def pack_reflection(bindings: list[Binding], stage: str, major: int, minor: int) -> bytes:
    writer = Writer(major == 5)
    buffers, slots = [], []
    for binding in bindings:
        operand = binding.declaration.operands[0]
        words = re.findall(r"[\w$]+|[{}]", binding.note)
        name = words.pop(0) if words else f"{operand.name}{operand.indices[0]}"
        slots.append(writer.binding_row(name, binding.declaration))
        if words:
            buffers.append(writer.buffer_row(name, words, operand.name == "cb"))
    header = pack_words(
        len(buffers), writer.add(b"".join(buffers)), len(slots), writer.add(b"".join(slots)),
        PROGRAM_TYPES[stage] << 16 | major << 8 | minor, 0, writer.add_text("Drawscope"),
    )
    if writer.is_model_5:
        header += b"RD11" + pack_words(60, 24, 32, 40, 36, 12, 0)
    return header + writer.data[len(header):]
