"""Lists SPIR-V's opcodes for the preprocessor: opcode_names.py GRAMMAR OUTPUT."""

import json
import sys
from pathlib import Path

grammar, output = map(Path, sys.argv[1:])
names: dict[int, str] = {}
for instruction in json.loads(grammar.read_text())["instructions"]:
    names.setdefault(instruction["opcode"], instruction["opname"])
output.write_text("".join(f'X({number}, "{name}")\n' for number, name in names.items()))
