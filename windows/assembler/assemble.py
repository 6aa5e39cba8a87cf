"""Assembles shaders of models 4 and 5 into C arrays. Usage: assemble.py OUT.c IN.dxasm...

The text is what Microsoft's compiler prints. A line such as `name: ps_4_0` begins a shader, which
becomes `const uint32_t name[]`. Signatures and reflection come from what follows a colon:

    dcl_input v0.xy : POSITION
    dcl_output o1.x : COLOR1 uint
    dcl_resource_texture2d (float,float,float,float) t0 : picture
    dcl_constantbuffer cb0[5], immediateIndexed : Scene { float4 tint; float4x4 turn; }
    dcl_uav_structured u0, 16 : bodies { float3 position; float mass; }

System values and targets name themselves, and other registers are TEXCOORD and their number.
`.input`, `.output` and `.patch` add an element that the code does not declare. A shader that names
no slot has no reflection.
"""

import re
import struct
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from container import Element, pack_container, pack_signature, pack_words
from instructions import SYSTEM_VALUES, Instruction, Operand, parse_instruction, parse_operand
from reflection import Binding, pack_reflection

STAGES = ["ps", "vs", "gs", "hs", "ds", "cs"]
COMPONENT_TYPES = {"uint": 1, "int": 2, "float": 3}
SIDES = {"v": "input", "vicp": "input", "o": "output", "vocp": "output", "vpc": "patch"}
SCALAR_OUTPUTS = {
    "odepth": ("SV_Depth", "float"),
    "odepthge": ("SV_DepthGreaterEqual", "float"),
    "odepthle": ("SV_DepthLessEqual", "float"),
    "omask": ("SV_Coverage", "uint"),
}
NO_REGISTER = 0xFFFFFFFF


class Shader:
    def __init__(self, stage: str, major: int, minor: int) -> None:
        self.stage, self.major, self.minor = stage, major, minor
        self.code: list[int] = []
        self.signatures: dict[str, list[Element]] = {"input": [], "output": [], "patch": []}
        self.bindings: list[Binding] = []
        self.stream = 0
        self.writes_patch = False

    def add_element(self, side: str, operand: Operand, system: str, note: str, used: bool) -> None:
        register = operand.indices[-1] if operand.indices else NO_REGISTER
        name, index, value, kind = "TEXCOORD", register, 0, "float"
        if system:
            name, index, value, kind = SYSTEM_VALUES[system][1:]
        elif operand.name in SCALAR_OUTPUTS:
            (name, kind), index = SCALAR_OUTPUTS[operand.name], 0
        elif (self.stage, side) == ("ps", "output"):
            name = "SV_Target"
        for word in note.split():
            if word in COMPONENT_TYPES:
                kind = word
                continue
            name = word.rstrip("0123456789")
            index = int(word[len(name):] or 0)
            if not used:
                rows = (row[3:] for row in SYSTEM_VALUES.values() if row[1] == name)
                value, kind = next(rows, (value, kind))
        mask, stream = operand.mask or 1, self.stream if side == "output" else 0
        elements = self.signatures[side]
        for place, other in enumerate(elements):
            if (other.stream, other.register) == (stream, register) and other.mask & mask:
                if register != NO_REGISTER:
                    elements[place] = replace(other, used=other.used | mask)
                    return
        used_mask = mask if used or side == "output" else 0
        elements.append(
            Element(stream, register, mask, used_mask, name, index, value, COMPONENT_TYPES[kind])
        )

    def declare(self, instruction: Instruction, note: str) -> None:
        operand = instruction.operands[0]
        if operand.name == "m":
            self.stream = operand.indices[0]
        elif operand.name in ("cb", "s", "t", "u"):
            self.bindings.append(Binding(instruction, note))
        elif operand.name in SCALAR_OUTPUTS:
            self.add_element("output", operand, "", note, True)
        elif operand.name in SIDES and instruction.name != "dcl_indexrange":
            side = "patch" if operand.name == "o" and self.writes_patch else SIDES[operand.name]
            self.add_element(side, operand, instruction.system_value, note, True)

    def add(self, statement: str) -> None:
        text, _, note = (part.strip() for part in statement.partition(":"))
        if text.startswith("."):
            side, register = text[1:].split()
            self.add_element(side, parse_operand(register, True), "", note, False)
            return
        instruction = parse_instruction(text)
        self.code += instruction.tokens
        self.writes_patch |= instruction.name in ("hs_fork_phase", "hs_join_phase")
        if instruction.name.startswith("dcl_") and instruction.operands:
            self.declare(instruction, note)

    def pack(self) -> bytes:
        chunks = []
        if any(binding.note for binding in self.bindings):
            reflection = pack_reflection(self.bindings, self.stage, self.major, self.minor)
            chunks.append(("RDEF", reflection))
        has_streams = self.stage == "gs" and self.major == 5
        chunks.append(("ISGN", pack_signature(self.signatures["input"], False)))
        outputs = pack_signature(self.signatures["output"], True, has_streams)
        chunks.append(("OSG5" if has_streams else "OSGN", outputs))
        if self.stage in ("hs", "ds"):
            chunks.append(("PCSG", pack_signature(self.signatures["patch"], self.stage == "hs")))
        version = STAGES.index(self.stage) << 16 | self.major << 4 | self.minor
        code = pack_words(version, len(self.code) + 2, *self.code)
        return pack_container([*chunks, ("SHEX" if self.major == 5 else "SHDR", code)])


def statements(text: str) -> Iterator[tuple[int, str]]:
    """Each with its last line's number. One goes on for as long as a brace is open."""
    statement = ""
    for number, line in enumerate(text.splitlines(), 1):
        statement = f"{statement} {line.partition('//')[0]}".strip()
        if statement and statement.count("{") == statement.count("}"):
            yield number, statement
            statement = ""


def assemble(source: Path) -> dict[str, bytes]:
    shaders: dict[str, Shader] = {}
    for number, statement in statements(source.read_text()):
        try:
            if start := re.fullmatch(r"(\w+): *([pvghdc]s)_([45])_([01])", statement):
                shaders[start[1]] = Shader(start[2], int(start[3]), int(start[4]))
            else:
                list(shaders.values())[-1].add(statement)
        except (ValueError, LookupError) as error:
            sys.exit(f"{source}:{number}: error: cannot assemble `{statement}`: {error!r}")
    return {name: shader.pack() for name, shader in shaders.items()}


def main() -> None:
    output, *sources = map(Path, sys.argv[1:])
    lines = ["#include <stdint.h>"]
    for source in sources:
        for name, data in assemble(source).items():
            words = ", ".join(f"{word:#x}" for word, in struct.iter_unpack("<I", data))
            lines.append(f"const uint32_t {name}[] = {{{words}}};")
    output.write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()
