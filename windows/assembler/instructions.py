"""Turns one instruction's text into tokens."""

import re
import struct
from dataclasses import dataclass, field
from pathlib import Path

TABLES = (Path(__file__).parents[2] / "src/d3d/dxbc_tokens.h").read_text()
FORMS = {name.lower(): form for name, form in re.findall(r"X\(([A-Z\d_]+), ([A-Z_]+)\)", TABLES)}
OPCODES = list(FORMS)
REGISTERS = [text.lower() for text in re.findall(r'X\(\w+, "(\w+)"\)', TABLES)]
DESTINATIONS = {"READS": 0, "WRITES": 1, "WRITES_TWO": 2}
SCALAR_REGISTERS = {"vprim", "odepth", "odepthge", "odepthle", "omask", "voutputcontrolpointid"}


def numbered(names: str, shift: int = 0, separator: str = " ") -> dict[str, int]:
    return {name: number << shift for number, name in enumerate(names.split(separator), 1)}


DIMENSIONS = numbered(
    "buffer texture1d texture2d texture2dms texture3d texturecube texture1darray texture2darray "
    "texture2dmsarray texturecubearray raw_buffer structured_buffer"
)
RETURN_TYPES = numbered("unorm snorm sint uint float mixed double")
INTERPOLATIONS = numbered(
    "constant,linear,linear centroid,linear noperspective,linear noperspective centroid,"
    "linear sample,linear noperspective sample", 11, ",",
)
GLOBAL_FLAGS = (
    "refactoringallowed enabledoubleprecisionfloatops forceearlydepthstencil "
    "enablerawandstructuredbuffers skipoptimization enableminimumprecision "
    "enable11_1doubleextensions enable11_1shaderextensions"
)
# The bits of the first token that a suffix or a keyword sets.
CONTROLS = {
    "sat": 1 << 13, "z": 0, "nz": 1 << 18, "aoffimmi": 0, "indexable": 0,
    "t": 1 << 11, "g": 1 << 12, "ugroup": 1 << 13, "uglobal": 1 << 14,
    "rcpfloat": 1 << 11, "glc": 1 << 16, "opc": 1 << 23,
    "immediateindexed": 0, "dynamicindexed": 1 << 11, "mode_default": 0, "mode_comparison": 1 << 11,
    **{name: number << 11 for name, number in DIMENSIONS.items()},
    **{name: 1 << bit for bit, name in enumerate(GLOBAL_FLAGS.split(), 11)},
    **numbered("pointlist linelist linestrip trianglelist trianglestrip", 11),
    **numbered("point line triangle", 11), "lineadj": 6 << 11, "triangleadj": 7 << 11,
    **{f"patch{size}": 7 + size << 11 for size in range(1, 33)},
    **numbered("domain_isoline domain_tri domain_quad", 11),
    **numbered("partitioning_integer partitioning_pow2 partitioning_fractional_odd "
               "partitioning_fractional_even", 11),
    **numbered("output_point output_line output_triangle_cw output_triangle_ccw", 11),
}
UNSIGNED_RESULT = {"resinfo": 2 << 11, "sampleinfo": 1 << 11}
# Each one's token, and its element of a signature: semantic, index, D3D_NAME and type.
SYSTEM_VALUES = {
    "position": (1, "SV_Position", 0, 1, "float"),
    "clip_distance": (2, "SV_ClipDistance", 0, 2, "float"),
    "cull_distance": (3, "SV_CullDistance", 0, 3, "float"),
    "rendertarget_array_index": (4, "SV_RenderTargetArrayIndex", 0, 4, "uint"),
    "viewport_array_index": (5, "SV_ViewportArrayIndex", 0, 5, "uint"),
    "vertex_id": (6, "SV_VertexID", 0, 6, "uint"),
    "primitive_id": (7, "SV_PrimitiveID", 0, 7, "uint"),
    "instance_id": (8, "SV_InstanceID", 0, 8, "uint"),
    "is_front_face": (9, "SV_IsFrontFace", 0, 9, "uint"),
    "sampleindex": (10, "SV_SampleIndex", 0, 10, "uint"),
    **{f"finalquad{edge}edgetessfactor": (11 + index, "SV_TessFactor", index, 11, "float")
       for index, edge in enumerate(["ueq0", "veq0", "ueq1", "veq1"])},
    **{f"finalquad{axis}insidetessfactor": (15 + index, "SV_InsideTessFactor", index, 12, "float")
       for index, axis in enumerate("uv")},
    **{f"finaltri{axis}eq0edgetessfactor": (17 + index, "SV_TessFactor", index, 13, "float")
       for index, axis in enumerate("uvw")},
    "finaltriinsidetessfactor": (20, "SV_InsideTessFactor", 0, 14, "float"),
    "finallinedetailtessfactor": (21, "SV_TessFactor", 1, 15, "float"),
    "finallinedensitytessfactor": (22, "SV_TessFactor", 0, 16, "float"),
}
IMMEDIATE_BUFFER = OPCODES.index("customdata") | 3 << 11
EXTENDED = 1 << 31


@dataclass
class Operand:
    name: str
    tokens: list[int]
    indices: list[int] = field(default_factory=list)
    mask: int = 0


@dataclass
class Instruction:
    name: str
    controls: int = 0
    extensions: list[int] = field(default_factory=list)
    operands: list[Operand] = field(default_factory=list)
    words: list[int] = field(default_factory=list)
    system_value: str = ""
    tokens: list[int] = field(default_factory=list)


def parse_number(text: str) -> int:
    """A float if it is written as one, and else an integer."""
    if re.fullmatch(r"\s*-?(0x[\da-f]+|\d+)\s*", text):
        return int(text, 0) & 0xFFFFFFFF
    return int.from_bytes(struct.pack("<f", float(text)), "little")


def split_arguments(text: str) -> list[str]:
    return [part.strip() for part in re.findall(r"(?:\([^)]*\)|[^,(])+", text)]


def parse_immediate(name: str, texts: list[str]) -> Operand:
    if name == "d":
        doubles = struct.pack(f"<{len(texts)}d", *(float(text.rstrip("l ")) for text in texts))
        values = [word for word, in struct.iter_unpack("<I", doubles)]
    else:
        values = [parse_number(text) for text in texts]
    components = 1 if len(texts) == 1 else {4: 2}[len(values)]
    return Operand(name, [components | REGISTERS.index(name) << 12, *values])


def encode_components(name: str, letters: str, is_written: bool) -> int:
    places = ["xyzw".index(letter) for letter in letters]
    if not places:
        return int(name in SCALAR_REGISTERS)
    if is_written:
        return 2 | sum(1 << place for place in places) << 4
    if len(places) == 1:
        return 2 | 2 << 2 | places[0] << 4
    places += places[-1:] * (4 - len(places))
    return 2 | 1 << 2 | sum(place << 2 * turn for turn, place in enumerate(places)) << 4


def parse_operand(text: str, is_written: bool = False) -> Operand:
    if immediate := re.fullmatch(r"([ld])\((.*)\)", text):
        return parse_immediate(immediate[1], immediate[2].split(","))
    parts = re.fullmatch(r"(-?)(\|?)([a-z]+)(\d*)((?:\[.*\])?)\.?([xyzw]*)\2", text)
    if not parts:
        raise ValueError(f"{text} is no operand")
    minus, bars, name, number, brackets, letters = parts.groups()
    name = "label" if name == "l" else name
    token = encode_components(name, letters, is_written) | REGISTERS.index(name) << 12
    operand = Operand(name, [], mask=sum(1 << "xyzw".index(letter) for letter in set(letters)))
    if modifier := bool(minus) | bool(bars) << 1:
        token |= EXTENDED
        operand.tokens.append(1 | modifier << 6)
    for index in ([number] if number else []) + re.findall(r"\[([^]]*)\]", brackets):
        terms = [term.strip() for term in index.split("+")]
        offset = int(terms.pop()) if terms[-1].isdigit() else 0
        if offset or not terms:
            operand.tokens.append(offset)
        if terms:
            token |= (3 if offset else 2) << 22 + 3 * len(operand.indices)
            operand.tokens += parse_operand(terms[0]).tokens
        operand.indices.append(offset)
    operand.tokens.insert(0, token | len(operand.indices) << 20)
    return operand


def add_bracket(instruction: Instruction, text: str) -> None:
    """What stands in brackets after a name: return types, a dimension, offsets or samples."""
    items = [item.strip() for item in text.split(",")]
    if items[0] in RETURN_TYPES:
        types = sum(RETURN_TYPES[item] << 4 * place for place, item in enumerate(items))
        if instruction.name.startswith("dcl_"):
            instruction.words.append(types)
        else:
            instruction.extensions.append(3 | types << 6)
    elif items[0] in DIMENSIONS:
        stride = int(items[1].removeprefix("stride=")) if items[1:] else 0
        instruction.extensions.append(2 | DIMENSIONS[items[0]] << 6 | stride << 11)
    elif len(items) == 3:
        offsets = sum((int(item) & 15) << 4 * place for place, item in enumerate(items))
        instruction.extensions.append(1 | offsets << 9)
    else:
        instruction.controls |= int(text) << 16


def add_declared(instruction: Instruction, text: str) -> None:
    name = instruction.name
    if name.startswith("dcl_input_ps"):
        mode = max((mode for mode in INTERPOLATIONS if text.startswith(mode)), key=len)
        instruction.controls |= INTERPOLATIONS[mode]
        text = text[len(mode):]
    for word in re.findall(r"[^\s,|]+", text):
        if FORMS[name] == "DECLARES" and not instruction.operands:
            is_buffer = name == "dcl_constantbuffer"
            instruction.operands.append(parse_operand(word + ".xyzw" * is_buffer, not is_buffer))
        elif word in SYSTEM_VALUES:
            instruction.system_value = word
            instruction.words.append(SYSTEM_VALUES[word][0])
        elif word in CONTROLS:
            instruction.controls |= CONTROLS[word]
        elif name.endswith("control_point_count"):
            instruction.controls |= int(word) << 11
        else:
            instruction.words += map(parse_number, re.findall(r"[\d.]+", word) or [word])


def parse_instruction(text: str) -> Instruction:
    text = text.lower()
    if text.startswith("dcl_immediateconstantbuffer"):
        values = [parse_number(value) for value in re.findall(r"[^\s,{}]+", text)[1:]]
        return Instruction("customdata", tokens=[IMMEDIATE_BUFFER, len(values) + 2, *values])
    parts = re.fullmatch(r"(\w+)((?:\s*\([^)]*\))*)(\w*)\s*(.*)", text)
    names = [name for name in OPCODES if parts and f"{parts[1]}_".startswith(f"{name}_")]
    if not parts or not names:
        raise ValueError("no such instruction")
    name = max(names, key=len)
    instruction = Instruction(name)
    for suffix in (parts[1][len(name):] + parts[3]).split("_")[1:]:
        instruction.controls |= UNSIGNED_RESULT[name] if suffix == "uint" else CONTROLS[suffix]
    for bracket in re.findall(r"\(([^)]*)\)", parts[2]):
        add_bracket(instruction, bracket)
    if FORMS[name] in DESTINATIONS:
        for place, argument in enumerate(split_arguments(parts[4])):
            instruction.operands.append(parse_operand(argument, place < DESTINATIONS[FORMS[name]]))
    else:
        add_declared(instruction, parts[4])

    head = [OPCODES.index(name) | instruction.controls, *instruction.extensions]
    tokens = [token | EXTENDED for token in head[:-1]] + head[-1:]
    tokens += [token for operand in instruction.operands for token in operand.tokens]
    tokens += instruction.words
    instruction.tokens = [tokens[0] | len(tokens) << 24, *tokens[1:]]
    return instruction
