"""Writes the table of Vulkan's formats: `vulkan_formats.py OUTPUT`.

Components are read from a format's name, which the specification makes normative. The registry's
own lists are wrong for B5G5R5A1, B10G11R11 and R64G64, and leave out padding.
"""

import re
import sys
from dataclasses import dataclass, field, replace
from pathlib import Path
from xml.etree import ElementTree

import jinja2

FOLDER = Path(__file__).parent


@dataclass
class Component:
    numeric: str
    bits: int
    offset: int


@dataclass
class Part:
    aspect: str
    block_size: int
    components: dict[int, Component] = field(default_factory=dict)  # by place in RGBA
    width_divisor: int = 1
    height_divisor: int = 1


@dataclass
class Format:
    name: str
    is_compressed: bool
    block: list[str]
    parts: list[Part]


def colour_components(element: ElementTree.Element) -> dict[int, Component]:
    layout = element.attrib["name"].split("_")[2]
    numeric = element.findall("component")[0].attrib["numericFormat"]
    word = int(element.get("packed", "0"))
    components: dict[int, Component] = {}
    before = 0
    for letter, digits in re.findall(r"([A-Z])(\d+)", layout):
        bits = int(digits)
        # A packed word is named from its top bit down.
        offset = before // word * word + word - before % word - bits if word else before
        if letter in "RGBA":
            components.setdefault("RGBA".index(letter), Component(numeric, bits, offset))
        before += bits
    assert before == int(element.attrib["blockSize"]) * 8, layout
    return components


def depth_stencil_part(component: ElementTree.Element) -> Part:
    bits = int(component.attrib["bits"])
    return Part(
        aspect="DEPTH" if component.attrib["name"] == "D" else "STENCIL",
        block_size=4 if bits == 24 else bits // 8,
        components={0: Component(component.attrib["numericFormat"], bits, 0)},
    )


def read_parts(element: ElementTree.Element, by_name: dict[str, ElementTree.Element]) -> list[Part]:
    if planes := element.findall("plane"):
        return [
            replace(
                read_parts(by_name[plane.attrib["compatible"]], by_name)[0],
                aspect="PLANE_" + plane.attrib["index"],
                width_divisor=int(plane.attrib["widthDivisor"]),
                height_divisor=int(plane.attrib["heightDivisor"]),
            )
            for plane in planes
        ]
    components = element.findall("component")
    if components[0].attrib["name"] in "DS":
        return [depth_stencil_part(component) for component in components]
    size = int(element.attrib["blockSize"])
    return [Part("COLOR", size, {} if element.get("compressed") else colour_components(element))]


def main(output: Path) -> None:
    registry = ElementTree.parse(FOLDER / "khronos" / "vk.xml")
    by_name = {element.attrib["name"]: element for element in registry.findall("formats/format")}
    formats = [
        Format(
            name=name,
            is_compressed="compressed" in element.attrib,
            block=element.get("blockExtent", "1,1,1").split(","),
            parts=read_parts(element, by_name),
        )
        for name, element in by_name.items()
    ]
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(FOLDER / "templates"),
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
    )
    template = environment.get_template("vulkan_formats.c.jinja")
    output.write_text(template.render(formats=formats) + "\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
