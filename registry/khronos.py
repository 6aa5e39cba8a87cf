"""Reads the Khronos XML registries into plain records."""

from dataclasses import dataclass, field
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element


@dataclass
class Declaration:
    """A parameter or a result, as the registry declares it."""

    name: str
    base: str
    pointers: int
    const: bool
    length: str = ""
    group: str = ""
    object_class: str = ""


@dataclass
class Prototype:
    name: str
    result: Declaration
    parameters: list[Declaration]
    alias: str = ""


@dataclass
class Enumerant:
    name: str
    value: int
    groups: list[str]
    bitmask: bool


@dataclass
class Registry:
    prototypes: dict[str, Prototype] = field(default_factory=dict)
    enumerants: list[Enumerant] = field(default_factory=list)
    # The commands and enumerants of desktop GL and of GLES 2 and later.
    core: set[str] = field(default_factory=set)
    extensions: dict[str, set[str]] = field(default_factory=dict)


def read_declaration(element: Element) -> Declaration:
    name = element.findtext("name", "")
    text = "".join(element.itertext())
    before, after = text.rsplit(name, 1)
    words = [word for word in before.replace("*", " ").split() if word not in ("const", "struct")]
    return Declaration(
        name=name,
        base=" ".join(words),
        pointers=before.count("*") + after.count("["),
        const="const" in before,
        length=element.get("len", after.strip("[] ")),
        group=element.get("group", ""),
        object_class=element.get("class", ""),
    )


def read_prototype(element: Element) -> Prototype:
    result, *parameters = (
        read_declaration(child) for child in element if child.tag in ("proto", "param")
    )
    name, result.name = result.name, "result"
    alias = element.find("alias")
    return Prototype(name, result, parameters, "" if alias is None else alias.get("name", ""))


def read_enumerants(block: Element) -> list[Enumerant]:
    found = []
    for element in block.findall("enum"):
        try:
            value = int(element.get("value", ""), 0)
        except ValueError:  # a cast or a string, such as EGL_NO_CONTEXT
            continue
        groups = [group for group in element.get("group", "").split(",") if group]
        if element.get("api", "gl") == "gl":
            bitmask = block.get("type") == "bitmask"
            found.append(Enumerant(element.get("name", ""), value, groups, bitmask))
    return found


def names_in(element: Element, *tags: str) -> set[str]:
    return {child.get("name", "") for tag in tags for child in element.iter(tag)}


def read(path: Path) -> Registry:
    root = ElementTree.parse(path).getroot()
    registry = Registry()
    for element in root.findall("commands/command"):
        prototype = read_prototype(element)
        registry.prototypes[prototype.name] = prototype
    for block in root.findall("enums"):
        registry.enumerants += read_enumerants(block)
    for feature in root.findall("feature"):
        if feature.get("api") not in ("gles1", "glsc2"):
            registry.core |= names_in(feature, "command", "enum")
    for extension in root.findall("extensions/extension"):
        registry.extensions[extension.get("name", "")] = names_in(extension, "command")
    return registry
