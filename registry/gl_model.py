"""Joins the GL, GLX and EGL registries and our annotations into what the templates print."""

import re
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import gl_annotations as notes
import khronos
from khronos import Declaration, Prototype, Registry

TYPES = {
    name.replace("unsigned_", "unsigned "): tuple(key.split())
    for key, names in notes.TYPES.items()
    for name in names.split()
}


@dataclass
class Parameter:
    name: str
    variable: str  # the base's name for it
    c_type: str
    value_type: str
    group: str = ""
    flags: list[str] = field(default_factory=list)
    object: str = "NONE"
    rule: str = "NONE"
    source: int = -1
    factor: int = 0

    @property
    def member(self) -> str:
        """The member of `union value` that carries it."""
        if "*" in self.c_type:
            return "data"
        signed = self.value_type.startswith("I")
        return {"F32": "f", "F64": "d"}.get(self.value_type, "i" if signed else "u")


@dataclass
class Command:
    name: str
    base: str
    inputs: list[Parameter]
    result: Parameter | None
    flags: list[str]
    action: str
    role: str
    changes: str
    quick: str

    @property
    def parameters(self) -> list[Parameter]:
        return self.inputs + ([self.result] if self.result else [])

    @property
    def is_counted(self) -> bool:
        """Whether live control has an entry point of its own for it."""
        return self.action not in ("NONE", "PRESENT") or self.name == "glBegin"

    @property
    def c_result(self) -> str:
        return self.result.c_type if self.result else "void"

    @property
    def c_parameters(self) -> str:
        return ", ".join(f"{each.c_type} {each.variable}" for each in self.inputs) or "void"

    @property
    def c_arguments(self) -> str:
        return ", ".join(each.variable for each in self.inputs)

    @property
    def shape(self) -> str:
        """Equal for commands that one thunk can call."""
        return f"{self.c_result}({','.join(each.c_type for each in self.inputs)})"


@cache
def compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern)


def matches(pattern: str, text: str) -> bool:
    return compiled(pattern).fullmatch(text) is not None


def look_up(table: dict[str, str], text: str, default: str = "") -> str:
    return next((value for pattern, value in table.items() if matches(pattern, text)), default)


def prefixed(names: str) -> set[str]:
    return {"GL_" + name for name in names.split()}


def parse_pseudo_call(name: str, text: str) -> Prototype:
    parameters = []
    for part in text.split(", "):
        found = re.fullmatch(r"(\w+)([ *])(\w+)(?:\[(\w*)\])?(?::(\w+))?", part)
        assert found, part
        base, star, variable, length, kind = found.groups("")
        parameters.append(Declaration(variable, base, star.count("*"), True, length, "", kind))
    return Prototype(name, Declaration("result", "void", 0, False), parameters)


def length_of(key: str, declaration: Declaration, names: list[str]) -> str:
    """The rule for one pointer of a recordable command, as LENGTHS spells it."""
    if noted := look_up(notes.LENGTHS, key):
        return noted
    source, _, factor = declaration.length.partition("*")
    if declaration.pointers == 1 and source.isdigit():
        return f"FIXED {source}"
    if declaration.pointers == 1 and source in names:
        return f"COUNT {source} {factor}"
    raise SystemExit(f"gl{key}: nothing says how long this array is; add it to LENGTHS")


def describe_array(parameter: Parameter, declaration: Declaration, rule: str,
                   names: list[str]) -> None:
    parameter.rule, *details = rule.split()
    for detail in details:
        if detail.isdigit():
            parameter.factor = int(detail)
        else:
            parameter.source = names.index(detail)
    if parameter.rule != "TEXT" and not parameter.factor:
        parameter.factor = 1
    parameter.flags.append("ARRAY")
    if not declaration.const:
        parameter.flags.append("OUTPUT")
    if parameter.rule in ("TEXT", "WRITTEN_TEXT", "TEXTS"):
        parameter.value_type = "TEXTS" if parameter.rule == "TEXTS" else "TEXT"
    elif declaration.pointers > 1:
        parameter.value_type = "HANDLE"
    elif parameter.rule == "PIXELS":
        parameter.value_type = "BYTES"


def make_parameter(declaration: Declaration, base: Declaration) -> Parameter:
    c_type, value_type = TYPES.get(declaration.base, ("void *", "HANDLE"))
    if declaration.pointers:
        opaque = declaration.pointers > 1 or "*" in c_type
        c_type = f"{'const ' * declaration.const}{'void' if opaque else c_type} *"
    group = base.group or declaration.group
    if base.name.lower() == "internalformat":
        group = "InternalFormat"
    return Parameter(declaration.name, base.name, c_type, value_type, group)


class Model:
    def __init__(self, folder: Path) -> None:
        self.gl = khronos.read(folder / "gl.xml")
        self.glx = khronos.read(folder / "glx.xml")
        self.egl = khronos.read(folder / "egl.xml")
        self.chosen = set().union(
            *(self.gl.extensions[name] for name in prefixed(notes.RECORDABLE_EXTENSIONS))
        )
        self.bases = {name: self.base_of(each) for name, each in self.gl.prototypes.items()}
        self.recordable_bases = self.gl.core | {self.bases[name].name for name in self.chosen}

        commands = [self.gl_command(each) for each in self.gl.prototypes.values()]
        commands += self.window_system_commands(self.glx, "GLX")
        commands += self.window_system_commands(self.egl, "EGL")
        commands += [self.pseudo_command(*each) for each in notes.PSEUDO_CALLS.items()]
        self.commands = sorted(commands, key=lambda command: command.name)

    def base_of(self, prototype: Prototype) -> Prototype:
        prototype = self.gl.prototypes.get(prototype.alias, prototype)
        plain = self.gl.prototypes.get(re.sub(f"({notes.SUFFIXES})$", "", prototype.name))
        if (plain and prototype.name in self.chosen and plain.name in self.gl.core
                and prototype.name not in notes.NOT_ALIASES
                and len(plain.parameters) == len(prototype.parameters)):
            return plain
        return prototype

    def recordable(self, name: str) -> bool:
        base = self.bases[name].name
        return base in self.recordable_bases or matches(notes.GETTERS, base[2:])

    def recordable_extensions(self) -> list[str]:
        found = {
            name for name, commands in self.gl.extensions.items()
            if all(self.recordable(command) for command in commands)
        }
        found |= prefixed(notes.UNREGISTERED_EXTENSIONS)
        return sorted(found - prefixed(notes.UNRECORDABLE_EXTENSIONS))

    @staticmethod
    def make_command(prototype: Prototype, base: Prototype, key: str, flags: list[str],
                     lengths: dict[str, str] | None) -> Command:
        names = [each.name for each in base.parameters]
        pairs = list(zip(prototype.parameters, base.parameters))
        returns = prototype.result.base != "void" or prototype.result.pointers > 0
        parameters = []
        for declaration, basis in pairs + [(prototype.result, base.result)] * returns:
            parameter = make_parameter(declaration, basis)
            where = f"{key}.{basis.name}"
            kind = notes.CLASSES.get(basis.object_class, "NONE")
            parameter.object = look_up(notes.OBJECTS, where, kind)
            if declaration.pointers:
                rule = look_up(lengths, where) if lengths else length_of(where, basis, names)
                describe_array(parameter, declaration, rule, names)
            if "pname" in names and matches(notes.ENUM_BY_PNAME, where):
                parameter.group = "ByPname"
            parameters.append(parameter)
        result = parameters.pop() if returns else None
        if result:
            result.flags = [flag for flag in result.flags if flag != "OUTPUT"] + ["RESULT"]
        return Command(
            prototype.name, base.name, parameters, result, flags,
            action=look_up(notes.ACTIONS, key, "NONE"),
            role=look_up(notes.ROLES, key, "NONE"),
            changes=look_up(notes.CHANGES_BOUND, key, "NONE"),
            quick=look_up(notes.QUICK, key),
        )

    def gl_command(self, prototype: Prototype) -> Command:
        base = self.bases[prototype.name]
        key = base.name[2:]
        if not self.recordable(prototype.name):
            flags = ["UNRECORDABLE", "NOT_REPLAYED", "TRACKED"]
            return self.make_command(prototype, prototype, "", flags, {".*": "ADDRESS"})
        flags = [flag for flag, pattern in notes.FLAGS.items() if matches(pattern, key)]
        command = self.make_command(prototype, base, key, flags, None)
        if prototype.name in self.gl.extensions[notes.INVENTING_EXTENSION] and any(
            each.object in ("TEXTURE", "BUFFER", "FRAMEBUFFER", "RENDERBUFFER", "ASSEMBLY")
            for each in command.inputs
        ):
            command.flags = sorted({*flags, "TRACKED"})
            command.quick = ""
        if command.result and key == "GetError":
            command.result.group = "ErrorCode"
        return command

    def window_system_commands(self, registry: Registry, family: str) -> list[Command]:
        commands = []
        for prototype in registry.prototypes.values():
            flags = [family, "TRACKED", "NOT_REPLAYED", "NOT_LISTED"]
            flags += ["WAITS"] * matches(notes.FLAGS["WAITS"], prototype.name)
            command = self.make_command(prototype, prototype, prototype.name, flags,
                                        notes.WINDOW_SYSTEM_LENGTHS)
            for parameter in command.parameters:
                if parameter.rule == "ATTRIBUTES":
                    parameter.group = family + "Attributes"
                elif parameter.value_type == "ENUM" or parameter.name == "attribute":
                    parameter.group = family
            commands.append(command)
        return commands

    def pseudo_command(self, name: str, text: str) -> Command:
        prototype = parse_pseudo_call(name, text)
        flags = ["PSEUDO"] + ["SETS_STATE"] * matches(notes.FLAGS["SETS_STATE"], name)
        command = self.make_command(prototype, prototype, name, flags, None)
        if name == "dsPresented":
            command.role = "PRESENTED"
        return command

    def enum_names(self) -> list[tuple[str, int, str]]:
        """(group, value, name), sorted. Each API's whole list is a group of the API's name."""
        best: dict[tuple[str, int], tuple[bool, bool, str]] = {}
        for family, registry in (("GL", self.gl), ("GLX", self.glx), ("EGL", self.egl)):
            for each in registry.enumerants:
                groups = each.groups + [family] * (not each.bitmask)
                if matches(notes.ENUM_PNAMES, each.name):
                    groups.append("EnumPname")
                vendor = bool(re.search(r"_[A-Z]{2,6}$", each.name))
                rank = (each.name not in registry.core, vendor and each.name not in registry.core,
                        each.name)
                for group in groups:
                    key = (group, each.value)
                    if 0 <= each.value < 2**32 and (key not in best or rank[:2] < best[key][:2]):
                        best[key] = rank
        return sorted((group, value, rank[2]) for (group, value), rank in best.items())
