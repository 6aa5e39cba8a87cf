"""Reads as much of COM's interface definition language as Direct3D uses, into plain records."""

import re
from dataclasses import dataclass, field
from pathlib import Path

ATTRIBUTES = r"\[((?:[^\[\]])*)\]"


@dataclass
class Declaration:
    """A parameter, a result or a structure's member."""

    name: str
    base: str
    pointers: int = 0
    const: bool = False
    fixed: str = ""
    attributes: dict[str, str] = field(default_factory=dict)
    # Its place among the alternatives of a union, from 1.
    alternative: int = 0


@dataclass
class Prototype:
    name: str
    result: Declaration
    parameters: list[Declaration]
    module: str = ""


@dataclass
class Interface:
    name: str
    base: str
    uuid: str
    methods: list[Prototype]


@dataclass
class Definitions:
    interfaces: dict[str, Interface] = field(default_factory=dict)
    functions: dict[str, Prototype] = field(default_factory=dict)
    structs: dict[str, list[Declaration]] = field(default_factory=dict)
    enums: dict[str, list[str]] = field(default_factory=dict)
    aliases: dict[str, str] = field(default_factory=dict)
    constants: dict[str, str] = field(default_factory=dict)

    def resolve(self, name: str) -> str:
        return self.resolve(self.aliases[name]) if name in self.aliases else name

    def value(self, expression: str) -> int:
        """Of numbers and constants, joined by `|` or `+`."""
        total = 0
        for sign, term in re.findall(r"([|+]?)\s*(-?\w+)", expression):
            number = (self.value(self.constants[term]) if term in self.constants
                      else int(term.rstrip("uUlL"), 0))
            total = total | number if sign == "|" else total + number
        return total % 2**32


def split(text: str) -> list[str]:
    """At the commas that are in no brackets."""
    parts, depth = [""], 0
    for character in text:
        depth += (character in "([") - (character in ")]")
        if character == "," and not depth:
            parts.append("")
        else:
            parts[-1] += character
    return [part.strip() for part in parts if part.strip() not in ("", "void")]


def read_declaration(text: str) -> Declaration:
    match = re.fullmatch(rf"\s*(?:{ATTRIBUTES})?(.*?)(\w+)\s*(?:\[(.*)\])?\s*", text)
    if not match:
        raise ValueError(f"{text!r} is no declaration")
    attributes, kind, name, fixed = match.groups("")
    words = [word for word in re.findall(r"\w+", kind) if word not in ("const", "enum", "struct")]
    pairs = (each.partition("(") for each in split(attributes))
    return Declaration(name, " ".join(words), kind.count("*"), "const" in kind, fixed,
                       {key: rest[:-1] for key, _, rest in pairs})


def read_prototypes(text: str) -> list[Prototype]:
    found = []
    for head, parameters in re.findall(r"([^;(]*)\(([^;]*)\) ?;", text):
        result = read_declaration(head)
        name, result.name = result.name, "result"
        found.append(Prototype(name, result, [read_declaration(p) for p in split(parameters)]))
    return found


def read_members(text: str) -> list[Declaration]:
    found = []
    for union, single in re.findall(r"union ?\{([^}]*)\} ?;|([^;{} ][^;{}]*);", text):
        members = [read_declaration(each) for each in (union or single).split(";") if each.strip()]
        for place, member in enumerate(members, 1):
            member.alternative = place if union else 0
        found += members
    return found


def read_enum(definitions: Definitions, text: str) -> list[str]:
    names: list[str] = []
    for name, _, value in (each.partition("=") for each in split(text)):
        definitions.constants[name.strip()] = value or (f"{names[-1]} + 1" if names else "0")
        names.append(name.strip())
    return names


def read_file(definitions: Definitions, path: Path) -> None:
    text = path.read_text(encoding="utf-8")
    definitions.constants.update(re.findall(r'"#define (\w+) +(?:__MSABI_LONG\()?(0x\w+)', text))
    text = re.sub(r'cpp_quote\(".*" ?\)|//.*', "", text)
    text = re.sub(r"\s+", " ", re.sub(r"/\*.*?\*/", "", text, flags=re.S))
    definitions.constants.update(re.findall(r"const [\w ]+ (\w+) ?= ?([^;]+);", text))
    for body, name in re.findall(r"typedef enum ?\w* ?\{([^}]*)\} ?(\w+)", text):
        definitions.enums[name] = read_enum(definitions, body)
    for body, name in re.findall(r"typedef struct ?\w* ?\{((?:[^{}]|\{[^{}]*\})*)\} ?(\w+)", text):
        definitions.structs[name] = read_members(body)
    for base, name in re.findall(r"typedef (D3D\w+|RECT) (\w+);", text):
        definitions.aliases[name] = base
    for uuid, name, base, body in re.findall(
            r"uuid\( ?([-\w]+) ?\)[^\]]*\] ?interface (\w+) ?(?:: ?(\w+))? ?\{([^}]*)\}", text):
        definitions.interfaces[name] = Interface(name, base, uuid.lower(), read_prototypes(body))
    for module, body in re.findall(r"module (\w+) \{([^}]*)\}", text):
        for function in read_prototypes(body):
            function.module = module
            definitions.functions[function.name] = function


def read(paths: list[Path]) -> Definitions:
    definitions = Definitions()
    for path in paths:
        read_file(definitions, path)
    return definitions
