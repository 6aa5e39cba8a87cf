"""Reads vk.xml into plain records."""

import math
import re
from dataclasses import dataclass, field
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

EXTENSION_BASE, EXTENSION_BLOCK = 1_000_000_000, 1000


@dataclass
class Declaration:
    """A parameter or a member."""

    name: str
    base: str
    text: str  # as C
    pointers: int = 0
    const: bool = False
    fixed: int = 0  # the length of an array that is not behind a pointer
    length: str = ""
    optional: bool = False
    unchecked: bool = False  # the registry does not promise that it is valid
    tag: str = ""  # the value of an sType


@dataclass
class Requirement:
    commands: list[str]
    types: list[str]
    # Any one of these sets of extensions must be present too.
    needs: list[list[str]]


@dataclass
class Extension:
    name: str
    is_device: bool
    is_promoted: bool
    needs: list[str]
    requirements: list[Requirement]


@dataclass
class Registry:
    aliases: dict[str, str] = field(default_factory=dict)
    structs: dict[str, list[Declaration]] = field(default_factory=dict)
    object_types: dict[str, str] = field(default_factory=dict)  # by handle type
    masks: dict[str, tuple[str, int]] = field(default_factory=dict)  # the bits' type, and width
    enumerants: dict[str, dict[str, int]] = field(default_factory=dict)
    commands: dict[str, tuple[str, list[Declaration]]] = field(default_factory=dict)
    core: list[Requirement] = field(default_factory=list)
    extensions: dict[str, Extension] = field(default_factory=dict)

    def resolve(self, name: str) -> str:
        return self.resolve(self.aliases[name]) if name in self.aliases else name


def read_declaration(element: Element, constants: dict[str, str]) -> Declaration:
    for comment in element.findall("comment"):
        element.remove(comment)
    text = " ".join("".join(element.itertext()).split())
    sizes = [int(constants.get(size, size)) for size in re.findall(r"\[(\w+)\]", text)]
    return Declaration(
        name=element.findtext("name", ""),
        base=element.findtext("type", ""),
        text=text,
        pointers=text.count("*"),
        const=text.startswith("const"),
        fixed=math.prod(sizes) if sizes else 0,
        length=element.get("altlen", element.get("len", "")),
        optional=element.get("optional", "").startswith("true"),
        unchecked="noautovalidity" in element.attrib,
        tag=element.get("values", ""),
    )


def parse_declarations(text: str) -> list[Declaration]:
    """Our own, as vulkan_annotations.py writes them."""
    found = []
    pattern = r"(const )?(\w+) (\*?)(\w+)(?:\[(.*?)\])?"
    for const, base, star, name, length in re.findall(pattern, text):
        found.append(Declaration(name, base, f"{const}{base} {star}{name}", len(star), bool(const),
                                 length="" if length == "1" else length, optional=True))
    return found


def read_types(root: Element, registry: Registry, constants: dict[str, str]) -> None:
    for element in root.findall("types/type"):
        name = element.get("name", element.findtext("name", ""))
        category = element.get("category")
        if "alias" in element.attrib:
            registry.aliases[name] = element.get("alias", "")
        elif category in ("struct", "union"):
            registry.structs[name] = [
                read_declaration(member, constants) for member in element.findall("member")]
        elif category == "handle":
            registry.object_types[name] = element.get("objtypeenum", "")
        elif category == "bitmask":
            bits = element.get("requires", element.get("bitvalues", ""))
            registry.masks[name] = bits, 64 if element.findtext("type") == "VkFlags64" else 32


def add_enumerant(values: dict[str, int], element: Element, extension: int = 0) -> None:
    name = element.get("name", "")
    if "bitpos" in element.attrib:
        values[name] = 1 << int(element.get("bitpos", ""))
    elif "offset" in element.attrib:
        number = int(element.get("extnumber", extension))
        value = EXTENSION_BASE + (number - 1) * EXTENSION_BLOCK + int(element.get("offset", ""))
        values[name] = -value if element.get("dir") == "-" else value
    elif "value" in element.attrib:
        values[name] = int(element.get("value", ""), 0)


def read_requirements(parent: Element, registry: Registry) -> list[Requirement]:
    found = []
    for block in parent.findall("require"):
        for element in block.findall("enum[@extends]"):
            number = 0 if parent.tag == "feature" else int(parent.get("number", ""))
            add_enumerant(registry.enumerants[element.get("extends", "")], element, number)
        commands, types = (
            [each.get("name", "") for each in block.findall(tag)] for tag in ("command", "type"))
        needs = [each.split("+") if each else [] for each in block.get("extension", "").split(",")]
        found.append(Requirement(commands, types, needs))
    return found


def read(path: Path) -> Registry:
    root = ElementTree.parse(path).getroot()
    registry = Registry()
    constants = {each.get("name", ""): each.get("value", "")
                 for each in root.findall("enums[@name='API Constants']/enum")}
    read_types(root, registry, constants)
    for block in root.findall("enums[@type]"):
        name = block.get("name", "")
        values = registry.enumerants[name] = {}
        for element in block.findall("enum"):
            add_enumerant(values, element)
        if block.get("type") == "bitmask":
            registry.masks[name] = name, int(block.get("bitwidth", 32))
    for element in root.findall("commands/command"):
        if "alias" in element.attrib:
            registry.aliases[element.get("name", "")] = element.get("alias", "")
            continue
        registry.commands[element.findtext("proto/name", "")] = (
            element.findtext("proto/type", ""),
            [read_declaration(each, constants) for each in element.findall("param")])
    for feature in root.findall("feature"):
        registry.core += read_requirements(feature, registry)
    for element in root.findall("extensions/extension[@supported='vulkan']"):
        if "platform" in element.attrib and element.get("type") == "device":
            continue
        name = element.get("name", "")
        registry.extensions[name] = Extension(
            name, element.get("type") == "device",
            element.get("promotedto", "").startswith("VK_VERSION"),
            [each for each in element.get("requires", "").split(",") if each],
            read_requirements(element, registry))
    return registry
