"""Joins Direct3D's interface definitions and our annotations into what the templates need."""

import dataclasses
import re
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import d3d_annotations as notes
import d3d_idl
from d3d_idl import Declaration, Prototype

Value = TypeVar("Value")

SCALARS = {
    "UINT8": "U8", "BYTE": "U8", "UINT16": "U16", "UINT": "U32", "ULONG": "U32", "DWORD": "U32",
    "UINT64": "U64", "SIZE_T": "U64", "int": "I32", "INT": "I32", "LONG": "I32",
    "LARGE_INTEGER": "I64", "float": "F32", "FLOAT": "F32", "BOOL": "BOOL", "void": "BYTES",
    "HANDLE": "HANDLE", "HWND": "HANDLE", "HDC": "HANDLE", "HMODULE": "HANDLE",
    "HMONITOR": "HANDLE", "char": "TEXT", "WCHAR": "TEXT", "GUID": "TEXT",
}
# Names for pointers: what they point to, and whether that is constant.
POINTER_TYPES = {
    "LPCSTR": ("char", True), "LPSTR": ("char", False), "LPCWSTR": ("WCHAR", True),
    "REFIID": ("GUID", True), "REFGUID": ("GUID", True),
}
# How a number is passed, where it is not as a uint32_t.
PASSED_AS = {"U8": "uint8_t", "U64": "uint64_t", "F32": "float", "HANDLE": "void *"}


@dataclass
class Member:
    """See `struct member` in src/calls/shape.h."""

    name: str
    c_type: str
    value_type: str
    form: str = "PLAIN"
    group: str = ""
    flags: tuple[str, ...] = ()
    size: str = "1"
    interface: str = ""
    count: str = ""
    limit: int = 0
    condition: str = ""
    origin: str = "AS_IS"
    optional: bool = False

    @property
    def passed_as(self) -> str:
        if self.c_type.endswith("*"):
            return "void *"
        return "uint64_t" if self.form == "FIXED" else PASSED_AS.get(self.value_type, "uint32_t")

    @property
    def is_output(self) -> bool:
        return "OUTPUT" in self.flags


@dataclass
class Shape:
    name: str
    c_type: str
    members: list[Member]


@dataclass
class Method:
    name: str
    shape: Shape
    interface: str
    slot: int
    flags: list[str]
    action: str
    role: str
    module: str

    @property
    def identifier(self) -> str:
        return self.shape.name

    @property
    def parameters(self) -> list[Member]:
        return self.shape.members

    @property
    def inputs(self) -> list[Member]:
        """What the caller passes."""
        return [each for each in self.parameters if "RESULT" not in each.flags]

    @property
    def c_result(self) -> str:
        return next((each.c_type for each in self.parameters if "RESULT" in each.flags), "void ")

    @property
    def layout(self) -> tuple[tuple[str, bool, bool], ...]:
        """Methods of one layout share a thunk."""
        return tuple((each.passed_as, each.origin == "PACKED", "RESULT" in each.flags)
                     for each in self.parameters)

    @property
    def is_by_hand(self) -> bool:
        return bool(re.fullmatch(notes.BY_HAND, self.name))

    @property
    def may_be_listed(self) -> bool:
        return "COMMAND" in self.flags and "D3D10" not in self.flags

    @property
    def is_flat(self) -> bool:
        """Whether a wrapper can put it in a list with a copy of each array."""
        is_plain = self.role == "NONE" and "RETURNS_STATUS" not in self.flags
        return self.may_be_listed and is_plain and all(
            each.origin == "AS_IS" and not each.is_output for each in self.parameters)

    @property
    def conditions(self) -> list[str]:
        """On its parameters, for all its inputs to be read."""
        return sorted({each.condition.replace("owner->", "") for each in self.parameters
                       if each.condition and not each.is_output})

    @property
    def is_quick(self) -> bool:
        """Whether an idle wrapper need only unwrap and wrap its objects, or follow a marker."""
        teaches = self.role == "NONE" and {"WATCHED", "TRACKED"} & set(self.flags)
        return bool(re.fullmatch(notes.REPEATERS, self.name)) or (
            self.name.startswith("ID3D") and not teaches
            and all(not each.interface or each.form == "PLAIN" or each.limit
                    for each in self.parameters))


@dataclass
class Interface:
    name: str
    base: str
    family: str
    methods: list[Method]  # the inherited ones too
    # The last version of it, whose table of methods serves for this one too.
    widest: str = ""


def look_up(patterns: dict[str, Value], name: str) -> Value | None:
    return next((each for key, each in patterns.items() if re.fullmatch(key, name)), None)


def first_match(patterns: dict[str, str], name: str) -> str:
    return next((key for key, each in patterns.items() if re.fullmatch(each, name)), "NONE")


def about_owner(expression: str, siblings: list[Declaration]) -> str:
    if expression.startswith("*"):
        return f"owner->{expression[1:]} ? *owner->{expression[1:]} : 0"
    names = {each.name for each in siblings} | {"result"}
    return re.sub(r"\w+", lambda word: "owner->" * (word[0] in names) + word[0], expression)


def c_type_of(declared: Declaration, is_object: bool) -> str:
    if is_object and declared.pointers == 2 and declared.const:
        return f"{declared.base} *const *"
    return "const " * (declared.const and not is_object) + f"{declared.base} " + (
        "*" * declared.pointers)


def guid_in_c(uuid: str) -> str:
    first, second, third, *rest = uuid.split("-")
    tail = ", ".join("0x" + each for each in re.findall("..", "".join(rest)))
    return f"{{0x{first}, 0x{second}, 0x{third}, {{{tail}}}}}"


class Model:
    def __init__(self, folder: Path) -> None:
        self.idl = idl = d3d_idl.read([*sorted((folder / "direct3d").glob("*.idl")),
                                       folder / "d3d_additions.idl"])
        self.shapes: dict[str, Shape] = {}
        self.methods: list[Method] = []
        self.interfaces: dict[str, Interface] = {}
        self.families = list(notes.FAMILIES)
        for name in idl.interfaces:
            if not re.fullmatch(f"{notes.HIDDEN_INTERFACES}|{notes.PLAIN_INTERFACES}", name):
                self.need_interface(name)
        self.methods += [self.make_method(each, "", 0) for each in idl.functions.values()]
        self.methods.sort(key=lambda each: each.name)
        for interface in self.interfaces.values():
            interface.widest = self.find_widest(interface)
        self.thunks = {each.layout: each for each in self.methods if "PSEUDO" not in each.flags}

    def need_interface(self, name: str) -> list[Method]:
        if name and name not in self.interfaces:
            defined = self.idl.interfaces[name]
            inherited = self.need_interface(defined.base)
            own = [self.make_method(each, name, slot)
                   for slot, each in enumerate(defined.methods, len(inherited))]
            self.methods += own
            family = first_match(notes.FAMILIES, name)
            if family == "NONE":
                raise ValueError(f"{name} is of no family")
            self.interfaces[name] = Interface(name, defined.base, family, inherited + own)
        return self.interfaces[name].methods if name else []

    def find_widest(self, interface: Interface) -> str:
        heirs = [each for each in self.interfaces.values() if self.extends(each.name, interface)]
        widest = max(heirs, key=lambda each: len(each.methods))
        is_line = all(widest.methods[:len(each.methods)] == each.methods for each in heirs)
        return widest.name if is_line else interface.name

    def extends(self, name: str, ancestor: Interface) -> bool:
        return name == ancestor.name or (
            bool(name) and self.extends(self.interfaces[name].base, ancestor))

    def documented(self, declared: Declaration, renames: bool) -> Declaration:
        """With its pointers in the open, and its name in Microsoft's style."""
        declared = dataclasses.replace(declared)
        if declared.base in POINTER_TYPES:
            declared.base, declared.const = POINTER_TYPES[declared.base]
            declared.pointers += 1
        name = declared.name
        if renames and name.islower() and (declared.base != "GUID" or name in notes.NAMES):
            declared.name = notes.NAMES.get(
                name, "p" * declared.pointers + name.title().replace("_", ""))
        return declared

    def make_method(self, prototype: Prototype, interface: str, slot: int) -> Method:
        name = f"{interface}::{prototype.name}" if interface else prototype.name
        declared = [Declaration("This", interface, 1)] * bool(interface)
        declared += [self.documented(each, bool(interface)) for each in prototype.parameters]
        members = [self.make_member(name, each, declared, True) for each in declared]
        if prototype.result.base != "void":
            members.append(self.make_member(name, prototype.result, [], True))
            members[-1].flags = ("RESULT",)
        identifier = name.replace("::", "_")
        flags = [flag for flag, each in notes.FLAGS.items() if re.fullmatch(each, name)]
        flags += ["RETURNS_STATUS"] * (prototype.result.base == "HRESULT")
        flags += ["PACKS"] * any(each.origin == "PACKED" for each in members)
        flags += ["GIVES_OBJECTS"] * any(each.interface and each.is_output for each in members)
        return Method(name, Shape(identifier, f"struct {identifier}", members), interface, slot,
                      flags, first_match(notes.ACTIONS, name), first_match(notes.ROLES, name),
                      prototype.module)

    def need_shape(self, name: str) -> None:
        if name in self.shapes:
            return
        # A union of numbers is one number under several names.
        declared = [self.documented(each, False) for each in self.idl.structs[name]
                    if each.alternative <= 1 or each.base in self.idl.structs]
        members = [self.make_member(name, each, declared, False) for each in declared]
        for member, each in zip(members, declared):
            if each.alternative and each.base in self.idl.structs:
                kinds = next(other.base for other in declared if other.name == "ViewDimension")
                [value] = {self.idl.value(kind) for kind in self.idl.enums[self.idl.resolve(kinds)]
                           if kind.endswith("_" + each.name.upper())}
                member.condition = f"owner->ViewDimension == {value}"
        self.shapes[name] = Shape(name, name, members)

    def type_member(self, owner: str, declared: Declaration) -> Member:
        base, path = self.idl.resolve(declared.base), f"{owner}.{declared.name}"
        is_object = base in self.idl.interfaces or (base == "void" and declared.pointers == 2)
        member = Member(declared.name, c_type_of(declared, is_object), "",
                        size="1" if base == "void" else f"sizeof({base})")
        mask = declared.attributes.get("group") or look_up(notes.MASKS, path)
        if is_object:
            member.value_type, member.size = "U64", "sizeof(void *)"
            member.interface = member.group = "IUnknown" if base == "void" else base
        elif base in self.idl.structs:
            self.need_shape(base)
            member.value_type, member.group = "RECORDS", base
        elif mask or base == "DXGI_USAGE":
            member.value_type = "BITS"
            member.group = (mask or base).replace("#", "D3D10" if "D3D10" in owner else "D3D11")
        elif base in self.idl.enums:
            member.value_type, member.group = "BITS" if "FLAG" in base else "ENUM", declared.base
        else:
            member.value_type = SCALARS[base]
        if member.value_type == "TEXT":
            member.origin = {"WCHAR": "WIDE", "GUID": "GUID"}.get(base, "AS_IS")
            member.size = "1"
        return member

    def size_pointer(self, member: Member, path: str, declared: Declaration,
                     siblings: list[Declaration]) -> None:
        count, member.limit = look_up(notes.COUNTS, path) or ("", 0)
        count = count or declared.attributes.get("size_is", "") or declared.fixed
        is_alone = not any(each.name not in ("This", declared.name) for each in siblings)
        is_single = is_alone or re.fullmatch(notes.SINGLE, path)
        if not count and (member.value_type == "BYTES" or not is_single):
            raise ValueError(f"{path} is a pointer that nothing sizes")
        member.form, member.count = "POINTER", about_owner(count or "1", siblings)
        if member.limit and "MINIMUM" not in count:
            member.condition = f"{member.count} <= {member.limit}"

    def make_member(self, owner: str, declared: Declaration, siblings: list[Declaration],
                    is_parameter: bool) -> Member:
        name, path = declared.name, f"{owner}.{declared.name}"
        if declared.pointers and re.fullmatch(notes.OPAQUE, path):
            c_type = c_type_of(declared, declared.base in self.idl.interfaces)
            return Member(name, c_type, "HANDLE", size="sizeof(void *)")
        if re.fullmatch(notes.PACKED, path):
            return Member(name, "const void *", "BYTES", "POINTER", flags=("ARRAY",),
                          count=f"owner->{name}_size", origin="PACKED", optional=True)
        if is_parameter and declared.fixed:
            declared = dataclasses.replace(declared, pointers=1)
        member = self.type_member(owner, declared)
        if member.value_type == "TEXT" and declared.pointers:
            if not declared.const:
                raise ValueError(f"{path} is a string that nothing sizes")
            member.form, member.c_type = "STRING", "const char *"
        elif declared.pointers > bool(member.interface):
            self.size_pointer(member, path, declared, siblings)
        elif declared.fixed or member.value_type == "RECORDS":
            length = self.idl.value(declared.fixed or "1")
            member.form, member.count = "FIXED", str(length * (1 + (member.origin == "WIDE")))
        if member.form != "PLAIN":
            is_output = (is_parameter and member.form == "POINTER" and not declared.const
                         and not re.fullmatch(notes.INPUTS, path))
            member.flags = (("ARRAY",) + ("OUTPUT",) * is_output
                            + ("SINGLE",) * (member.count == "1"))
            member.optional = bool(is_output or "optional" in declared.attributes
                                   or re.fullmatch(notes.OPTIONAL, path))
            member.value_type = "U32" if member.value_type == "BOOL" else member.value_type
        member.condition = about_owner(look_up(notes.CONDITIONS, path) or "", siblings) or (
            member.condition)
        return member

    def places(self, shape: Shape, converts: bool) -> list[int]:
        """The members that a deep copy must look at."""
        return [index for index, each in enumerate(shape.members)
                if each.form not in ("PLAIN", "FIXED") or (converts and each.interface)]

    def all_shapes(self) -> list[Shape]:
        return [*self.shapes.values(), *(each.shape for each in self.methods)]

    def guids(self) -> list[tuple[str, str, str]]:
        """(name, C initialiser, use) of all that are known, with the wrapped interfaces first."""
        uses = {name: "WRAPPED" for name in self.interfaces}
        for name in self.idl.interfaces:
            uses.setdefault(name, "HIDDEN" if re.fullmatch(notes.HIDDEN_INTERFACES, name)
                            else "PLAIN")
        found = [("IID_" + name, self.idl.interfaces[name].uuid, use) for name, use in uses.items()]
        found += [(name, uuid, "PLAIN") for name, uuid in notes.GUIDS.items()]
        return [(name, guid_in_c(uuid), use) for name, uuid, use in found]

    def enum_names(self) -> list[tuple[str, int, str]]:
        """(group, value, name). Failures are also in the group that every API's errors share."""
        groups = {member.group for shape in self.all_shapes() for member in shape.members
                  if member.value_type in ("ENUM", "BITS")}
        found: dict[tuple[str, int], str] = {}
        for group in groups:
            names = self.idl.enums.get(self.idl.resolve(group)) or [
                name for name in self.idl.constants if name.startswith(group + "_")]
            if not names:
                raise ValueError(f"{group} has no enumerants")
            # Some enumerations have each name three times: as D3D_, D3D10_ and D3D11_.
            prefix = group.split("_")[0] + "_"
            for name in sorted(names, key=lambda name: not name.startswith(prefix)):
                value = self.idl.value(name)
                found.setdefault((group, value), name)
                if group == "HRESULT" and value >= 2**31:
                    found["ErrorCode", value] = name
        return [(group, value, name) for (group, value), name in found.items()]
