"""The checked declarations of a save."""

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import islice

from ._columns import Graph
from ._history import MAX_VERSION, History
from ._syntax import (
    MAX_NESTING,
    NAME,
    TYPE_WORDS,
    DescriptorError,
    TypeParser,
    add_ons_in,
    check_default,
    parse_line,
    require,
)
from ._types import BOXES, INTEGERS, SEQUENCES, SIDE, Declaration, Field, Type
from .errors import IncompatibleSaveError

MAX_DESCRIPTORS = 16 << 20
_MAX_NUMBER = 65_535
_MAX_SLOT = 16_000
_MAX_LINEAGE = 64
_MAX_PARTS = 10_000


class Schema:
    """`order` lists all declarations, boxes included, in the order of their objects' IDs."""

    def __init__(self, name: str, version: int, history: History, lines: Iterable[str]) -> None:
        self.name = name
        self.version = version
        self.history = history
        self._add_ons = {each.name for each in history.add_ons}
        self.by_name: dict[str, Declaration] = {}
        self.by_number = {box.number: box for box in BOXES.values()}
        self.order: list[Declaration] = []
        self._types: dict[str, Type] = {}
        self._sizes: dict[Type, tuple[int, int]] = {}
        self._add(lines)

    @staticmethod
    def from_description(text: str) -> "Schema":
        """Reads the output of `savegraph describe`, also as an editor saved it."""
        if not isinstance(text, str):
            raise IncompatibleSaveError(
                f"descriptors must be a str, not a {type(text).__name__}; "
                "for a file, pass `path.read_text()`"
            )
        head, *lines = text.removeprefix("\ufeff").strip().splitlines() or [""]
        match = re.fullmatch(rf"schema ({NAME}) ([0-9]{{1,10}})", head)
        if not match or int(match[2]) > MAX_VERSION:
            raise IncompatibleSaveError(
                "descriptors must be the text that `savegraph describe` prints, "
                f"which starts with 'schema NAME VERSION', not with {head[:60]!r}"
            )
        try:
            history, lines = History.parse(lines)
            history.check(match[1], int(match[2]))
            return Schema(match[1], int(match[2]), history, lines)
        except DescriptorError as error:
            raise IncompatibleSaveError(f"bad descriptors: {error}") from None

    def extend(self, other: "Schema") -> None:
        """Adds the types and constants that only `other` has. Stored types keep their fields."""
        if (self.name, self.version) != (other.name, other.version):
            raise IncompatibleSaveError(
                f"the save has schema {self.name!r} version {self.version}, "
                f"but the descriptors are of {other.name!r} version {other.version}"
            )
        try:
            self.history.require_all_of(other.history)
            self._add([line for each in other.by_name.values() for line in self._news(each)])
            for text, known in self._types.items():
                same = _kinds(TypeParser(text, self.by_name).parse()) == _kinds(known)
                require(same, f"{text} means another type in the save")
        except DescriptorError as error:
            raise IncompatibleSaveError(f"the descriptors do not fit the save: {error}") from None

    def _news(self, theirs: Declaration) -> list[str]:
        ours = self.by_name.get(theirs.name)
        if not ours:
            return theirs.lines
        require(ours.kind == theirs.kind, f"{ours.name} is a {ours.kind} in the save")
        taken = set(ours.constants.values())
        return [
            f"constant {ours.name}.{name} {number}"
            for name, number in theirs.constants.items()
            if name not in ours.constants and number not in taken
        ]

    def describe(self, used: Iterable[Declaration], graph: Graph | None = None) -> str:
        """The lines of `used`, of their bases, and of the structs and enums in their fields.

        With a `graph`, the side fields for which it has no column are left out.
        """
        found: set[Declaration] = set()
        work = [each.type for each in used if each.kind != "box"]
        while work:
            current = work.pop()
            work += current.args
            if (each := current.described) and each not in found:
                found.add(each)
                work += [field.type for field in each.fields.values()]
                work += [each.base.type] if each.base else []
        ordered = sorted(found, key=lambda each: each.number)
        omitted = {
            f"{each.name}.{field.name}"
            for each in ordered
            for field in each.fields.values()
            if graph and field.is_side and not graph.has(each, field)
        }
        lines = (line for each in ordered for line in each.lines)
        return "".join(f"{line}\n" for line in lines if line.split(" ", 2)[1] not in omitted)

    def _add(self, lines: Iterable[str]) -> None:
        # Lines come in any order, so types are declared before anything refers to them.
        parsed = [(line, *parse_line(line)) for line in lines]
        for step in (self._declare, self._attach):
            for line, kind, words in parsed:
                try:
                    step(line, kind, words)
                except DescriptorError as error:
                    raise DescriptorError(f"{line[:120]!r}: {error}") from None
        for check in (self._check_lineage, self._check_members):
            for each in self.by_name.values():
                try:
                    check(each)
                except DescriptorError as error:
                    raise DescriptorError(f"{each.kind} {each.name[:120]}: {error}") from None
        self._arrange()

    def _declare(self, line: str, kind: str, words: dict[str, str]) -> None:
        for word in ("name", "interfaces", "type"):
            for add_on in add_ons_in(words.get(word, "")):
                require(add_on in self._add_ons, f"the add-on {add_on} is not listed")
        if "owner" in words:
            return
        name, number = words["name"], int(words["number"])
        require(64 <= number <= _MAX_NUMBER, "the number is out of range")
        require(name not in self.by_name and name not in TYPE_WORDS, "the name is taken")
        require(number not in self.by_number, "the number is taken")
        declared = Declaration(kind, name, number, bool(words.get("abstract")), lines=[line])
        if words.get("interfaces"):
            declared.interfaces = tuple(words["interfaces"].split(","))
        self.by_name[name] = self.by_number[number] = declared

    def _attach(self, line: str, kind: str, words: dict[str, str]) -> None:
        name, number = words["name"], int(words["number"])
        if words.get("base"):
            self.by_name[name].base = self._find(words["base"], "class")
        elif kind == "constant":
            owner = self._find(words["owner"], "enum")
            require(name not in owner.constants, "the name is taken")
            require(number <= _MAX_NUMBER, "the number is out of range")
            owner.constants[name] = number
            owner.lines.append(line)
        elif kind == "field":
            owner = self._find(words["owner"], "class", "struct")
            require(name not in owner.fields, "the name is taken")
            lowest = 2 if owner.kind == "class" and not words["annex"] else 0
            require(lowest <= number <= _MAX_SLOT, "the slot is out of range")
            owner.fields[name] = self._field(owner, words)
            owner.lines.append(line)

    def _field(self, owner: Declaration, words: dict[str, str]) -> Field:
        text, key, default = words["type"], bool(words["key"]), words["default"] or None
        if text not in self._types:
            self._types[text] = TypeParser(text, self.by_name).parse()
        if key:
            require(owner.kind == "class", "only a class has a key")
            require(text in INTEGERS or text == "string", "a key is an integer or a string")
        if default:
            check_default(default)
        slot, in_annex = int(words["number"]), bool(words["annex"])
        field = Field(words["name"], slot, self._types[text], key, default, in_annex)
        _check_annex(owner, field)
        return field

    def _find(self, name: str, *kinds: str) -> Declaration:
        found = self.by_name.get(name)
        if not found or found.kind not in kinds:
            raise DescriptorError(f"{name[:120]} is not a described {' or '.join(kinds)}")
        return found

    def _check_lineage(self, declared: Declaration) -> None:
        beyond = next(islice(declared.lineage(), _MAX_LINEAGE, None), None)
        require(not beyond, f"it is its own base, or has more than {_MAX_LINEAGE - 1} bases")

    def _check_members(self, declared: Declaration) -> None:
        fields = declared.fields.values()
        numbers = [*declared.constants.values(), *((each.in_annex, each.slot) for each in fields)]
        require(numbers or declared.kind == "class", "it is empty")
        require(len(set(numbers)) == len(numbers), "a slot or number is used twice")
        require(self.by_name.keys().isdisjoint(declared.interfaces), "an interface is described")
        keys = sum(field.key for field in fields)
        if declared.base:
            keys += declared.base.key is not None
            for base in declared.base.lineage():
                require(base.fields.keys().isdisjoint(declared.fields.keys()), "a field repeats")
        require(keys <= 1, "it has two keys")
        for field in fields:
            self._measure(field.type, 0)
            if field.is_side and not (subject := field.name[1:]).startswith(SIDE):
                require(subject in declared.fields, f"{field.name} belongs to no field")

    def _measure(self, measured: Type, around: int) -> tuple[int, int]:
        """Checks and returns the nesting and the parts of a type, with structs expanded."""
        too_deep = f"a struct holds itself, or a type is nested more than {MAX_NESTING} deep"
        require(around <= MAX_NESTING, too_deep)
        if measured not in self._sizes:
            if measured.parts and measured.kind != "bytes":
                inner = [self._measure(part, around + 1) for _, part in measured.parts]
                depth = 1 + max(depth for depth, _ in inner)
                parts = (2 if measured.args else 1) + sum(parts for _, parts in inner)
            else:
                depth, parts = (1, 3) if measured.nullable else (0, 1)
            require(depth <= MAX_NESTING, too_deep)
            require(parts <= _MAX_PARTS, f"a field has more than {_MAX_PARTS:,} parts")
            self._sizes[measured] = depth, parts
        return self._sizes[measured]

    def _arrange(self) -> None:
        subclasses: dict[Declaration | None, list[Declaration]] = defaultdict(list)
        for number in sorted(self.by_number, reverse=True):
            subclasses[self.by_number[number].base].append(self.by_number[number])
        self.order = []
        work = subclasses[None]
        while work:
            self.order.append(work.pop())
            work += subclasses[self.order[-1]]


def _check_annex(owner: Declaration, field: Field) -> None:
    add_ons = add_ons_in(field.name)
    if not (field.is_side or add_ons):
        require(not field.in_annex, "only a side field or an add-on's field lies in an annex")
        return
    require(owner.kind == "class", "only a class has such a field")
    require(field.in_annex, "its slot must be one of the annex")
    require(not field.key, "it cannot be a key")
    if field.is_side:
        can_be_empty = field.type.nullable or field.type.kind in (*SEQUENCES, "map")
        require(can_be_empty, "a side field is optional or a collection")
        require(not field.default, "a side field has no default")
    else:
        require(add_ons != add_ons_in(owner.name), "it repeats the add-on of its class")


def _kinds(outer: Type) -> list[object]:
    return [outer.kind, *map(_kinds, outer.args)]
