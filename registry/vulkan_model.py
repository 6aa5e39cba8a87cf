"""Joins vk.xml and our annotations into what the templates need."""

import dataclasses
import re
from dataclasses import dataclass
from pathlib import Path

import vulkan_annotations as notes
import vulkan_registry
from vulkan_registry import Declaration, Extension

ONLY_DESCRIBES = "VkPhysicalDevice.*(Features|Properties)"
SCALARS = {
    "uint8_t": "U8", "uint16_t": "U16", "uint32_t": "U32", "uint64_t": "U64", "size_t": "U64",
    "int": "I32", "int32_t": "I32", "int64_t": "I64", "float": "F32", "double": "F64",
    "VkBool32": "BOOL", "VkDeviceSize": "U64", "VkDeviceAddress": "U64", "VkSampleMask": "U32",
    "Window": "U64", "VisualID": "U64", "xcb_window_t": "U32", "xcb_visualid_t": "U32",
    "void": "BYTES", "char": "TEXT",
}


@dataclass
class Member:
    """See `struct member` in src/calls/shape.h."""

    name: str
    text: str
    value_type: str
    form: str = "PLAIN"
    group: str = ""
    flags: tuple[str, ...] = ()
    size: str = "1"
    kind: str = "NONE"
    count: str = ""
    condition: str = ""
    optional: bool = False


@dataclass
class Shape:
    name: str
    c_type: str
    members: list[Member]
    tag: str = ""
    is_replayed: bool = True


@dataclass
class Command:
    name: str
    canonical: str
    shape: Shape
    c_result: str
    declared: list[Declaration]
    flags: list[str]
    action: str
    role: str

    @property
    def parameters(self) -> list[Member]:
        return self.shape.members

    @property
    def c_parameters(self) -> str:
        return ", ".join(each.text for each in self.declared)

    @property
    def names(self) -> list[str]:
        return [each.name for each in self.declared]


def kind_of(handle: str) -> str:
    """VkSwapchainKHR is SWAPCHAIN."""
    return "_".join(re.findall("[A-Z][a-z]+", handle[2:])).upper()


def first_match(patterns: dict[str, str], name: str) -> str:
    return next((key for key, each in patterns.items() if re.fullmatch(each, name)), "NONE")


def count_in_c(length: str, siblings: list[Declaration]) -> str:
    pointers = {each.name: each.pointers for each in siblings}
    if "->" in length:
        return f"owner->{length.split('->')[0]} ? owner->{length} : 0"
    if pointers.get(length):
        return f"owner->{length} ? *owner->{length} : 0"
    return re.sub(r"\w+", lambda word: "owner->" * (word[0] in pointers) + word[0], length)


class Model:
    def __init__(self, folder: Path) -> None:
        self.registry = registry = vulkan_registry.read(folder / "vk.xml")
        self.unreplayed = {"VK_" + name for name in notes.UNREPLAYED_EXTENSIONS}
        self.extensions = [each for each in registry.extensions.values() if self.records(each)]
        names = {each.name for each in self.extensions}
        required = registry.core + [
            each for extension in self.extensions for each in extension.requirements
            if any(names.issuperset(needs) for needs in each.needs)]
        self.dropped = {
            registry.resolve(name) for extension in self.unreplayed
            for each in registry.extensions[extension].requirements for name in each.types}
        self.dropped.update(notes.UNREPLAYED_STRUCTS)

        self.shapes: dict[str, Shape] = {}
        self.handles: list[str] = []
        self.adapted = list(notes.ADAPTED_TYPES.values())
        self.argument_shapes: dict[str, Shape] = {}
        commands = {name for each in required for name in each.commands}
        self.commands = [self.make_command(name) for name in
                         sorted(commands - set(notes.LEFT_OUT_COMMANDS) | set(notes.PSEUDO_CALLS))]
        for name in sorted({registry.resolve(name) for each in required for name in each.types}):
            if name in registry.structs and registry.structs[name][0].tag:
                self.need_shape(name)

    def records(self, extension: Extension) -> bool:
        short = extension.name.removeprefix("VK_")
        if not extension.is_device:
            return short in notes.INSTANCE_EXTENSIONS
        listed = notes.REPLAYED_EXTENSIONS + notes.UNREPLAYED_EXTENSIONS
        if extension.is_promoted or short in listed:
            return True
        structs = [name for each in extension.requirements for name in each.types
                   if self.registry.resolve(name) in self.registry.structs]
        return (short not in notes.UNRECORDABLE_EXTENSIONS
                and not any(each.commands for each in extension.requirements)
                and all(re.match(ONLY_DESCRIBES, each) for each in structs)
                and all(self.records(self.registry.extensions[each]) for each in extension.needs))

    def need_shape(self, name: str) -> None:
        if name not in self.shapes:
            declared = self.registry.structs[name]
            self.shapes[name] = Shape(name, name, self.make_members(name, declared),
                                      declared[0].tag, name not in self.dropped)

    def make_members(self, owner: str, declared: list[Declaration]) -> list[Member]:
        return [self.make_member(owner, each, declared) for each in declared
                if each.name != "sType" and f"{owner}.{each.name}" not in notes.LEFT_OUT_MEMBERS]

    def type_member(self, declared: Declaration) -> Member:
        registry, base = self.registry, self.registry.resolve(declared.base)
        member = Member(declared.name, declared.text, "",
                        optional=declared.optional or declared.unchecked,
                        size="1" if base in ("void", "char") else f"sizeof({base})",
                        kind=notes.ADAPTED_TYPES.get(base, "NONE"))
        if base in registry.structs:
            self.need_shape(base)
            member.value_type, member.group = "RECORDS", base
        elif base in registry.object_types:
            self.handles += [base] * (base not in self.handles)
            member.value_type, member.group, member.kind = "U64", base, kind_of(base)
        elif base in registry.masks:
            member.group, width = registry.masks[base]
            member.value_type = "BITS64" if width == 64 else "BITS"
        elif base in registry.enumerants:
            member.value_type, member.group = "ENUM", base
        else:
            member.value_type = SCALARS[base]
        return member

    def make_member(self, owner: str, declared: Declaration, siblings: list[Declaration]) -> Member:
        name, path = declared.name, f"{owner}.{declared.name}"
        if name == "pNext":
            return Member(name, declared.text, "RECORDS", "CHAIN", flags=("ARRAY",), optional=True)
        if name in notes.OPAQUE or path in notes.OPAQUE or declared.base.startswith("PFN_"):
            return Member(name, declared.text, "HANDLE", size="sizeof(void *)", kind="OPAQUE")
        known = [*notes.CONDITIONS, *notes.TIDIED, *notes.NULL_OR_VALID]
        if declared.pointers and declared.unchecked and not {path, owner + ".*"} & set(known):
            raise ValueError(f"{path} may hold garbage, and nothing says when")
        if path in notes.BYTES:
            declared = dataclasses.replace(declared, base="void", length=notes.BYTES[path])
        member = self.type_member(declared)
        is_command = not owner.startswith("Vk")
        length = declared.length.split(",")[0]
        if declared.fixed and is_command:
            member.text = f"const {declared.base} *{name}"
            member.form, member.count = "POINTER", str(declared.fixed)
        elif declared.fixed or (member.value_type == "RECORDS" and not declared.pointers):
            member.form, member.count = "FIXED", str(declared.fixed or 1)
        elif length == "null-terminated":
            member.form = "STRING"
        elif declared.pointers:
            is_texts = member.value_type == "TEXT"
            if declared.pointers != 1 + is_texts or (member.value_type == "BYTES" and not length):
                raise ValueError(f"{path} is a pointer that nothing sizes")
            member.form, member.count = "POINTER", count_in_c(length or "1", siblings)
            if is_texts:
                member.value_type, member.size = "TEXTS", "sizeof(char *)"
        if member.form != "PLAIN":
            is_output = is_command and declared.pointers > 0 and not declared.const
            is_single = member.count == "1" and not declared.fixed
            member.flags = ("ARRAY",) + ("OUTPUT",) * is_output + ("SINGLE",) * is_single
            member.optional |= is_output
            member.value_type = "U32" if member.value_type == "BOOL" else member.value_type
        member.condition = notes.CONDITIONS.get(path, "")
        return member

    def make_command(self, name: str) -> Command:
        canonical = self.registry.resolve(name)
        result, declared = self.registry.commands.get(canonical) or (
            "void", vulkan_registry.parse_declarations(notes.PSEUDO_CALLS[name]))
        if canonical not in self.argument_shapes:
            extra = vulkan_registry.parse_declarations(notes.EXTRA_PARAMETERS.get(canonical, ""))
            members = self.make_members(canonical, declared + extra)
            if result != "void":
                members.append(self.type_member(Declaration("result", result, f"{result} result")))
                members[-1].flags = ("RESULT",)
            self.argument_shapes[canonical] = Shape(canonical, f"struct {canonical}", members)
        flags = [flag for flag, each in notes.FLAGS.items() if re.fullmatch(each, canonical)]
        flags += ["RETURNS_STATUS"] * (result == "VkResult")
        return Command(name, canonical, self.argument_shapes[canonical], result, declared, flags,
                       first_match(notes.ACTIONS, name), first_match(notes.ROLES, name))

    def has_flat_items(self, member: Member) -> bool:
        if member.form in ("CHAIN", "STRING") or member.value_type == "TEXTS":
            return False
        return member.value_type != "RECORDS" or not self.places(self.shapes[member.group], False)

    def places(self, shape: Shape, converts: bool) -> list[int]:
        """The members that a deep copy must look at."""
        return [index for index, each in enumerate(shape.members)
                if each.form not in ("PLAIN", "FIXED") or (converts and each.kind != "NONE")
                or (each.value_type == "RECORDS"
                    and self.places(self.shapes[each.group], converts))]

    def is_quick(self, command: Command) -> bool:
        """Whether the hooks can record it with a copy of each array."""
        return (command.name.startswith("vkCmd") and "UNTIDY" not in command.flags
                and all(self.has_flat_items(each) for each in command.parameters))

    def tagged_shapes(self) -> list[Shape]:
        values = self.registry.enumerants["VkStructureType"]
        return sorted((each for each in self.shapes.values() if each.tag),
                      key=lambda each: values[each.tag])

    def kinds(self) -> list[tuple[str, str]]:
        return [(kind_of(handle), handle) for handle in sorted(self.handles)]

    def destroyer(self, handle: str) -> str:
        """The command that takes a device, one such handle and an allocator, or else COUNT."""
        return next((each.canonical for each in self.commands if "DESTROYS" in each.flags
                     and [member.group for member in each.parameters] == ["VkDevice", handle, ""]),
                    "COUNT")

    def enum_names(self) -> list[tuple[str, int, str]]:
        """(group, value, name). Failures are also in the group that every API's errors share."""
        shapes = [*self.shapes.values(), *self.argument_shapes.values()]
        groups = {member.group for shape in shapes for member in shape.members}
        found: dict[tuple[str, int], str] = {}
        for group in groups & self.registry.enumerants.keys():
            for name, value in self.registry.enumerants[group].items():
                found.setdefault((group, value % 2**32 if value < 0 else value), name)
                if group == "VkResult" and value < 0:
                    found["ErrorCode", value % 2**32] = name
        return [(group, value, name) for (group, value), name in found.items()]
