"""The type model, and the layout of each type as a column."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

INTEGERS = {
    f"{sign}int{bits}": range(low, low + 2**bits)
    for bits in (8, 16, 32, 64)
    for sign, low in (("", -(2 ** (bits - 1))), ("u", 0))
}
SCALARS = {*INTEGERS, "bool", "char", "float32", "float64"}
SEQUENCES = {"list", "queue", "array", "set"}
REFERENCES = {"ref", "weak", "crossref", "link"}
IDS = {*REFERENCES, "any"}
SIDE = "$"
"""The name of a side field starts with this."""
ANNEXES = 63
"""The field of the page of boxes that leads to the pages of annexes."""

_ELEMENTS = {"char": "uint16", "enum": "uint16"} | dict.fromkeys([*IDS, "string"], "uint32")


@dataclass(frozen=True, eq=False)
class Type:
    """`kind` is a word of the type syntax, or `ref`, `struct`, `enum` or `optional`.

    Strings and IDs have a null of their own, so their `T?` is `nullable`, not an `optional`.
    """

    kind: str
    text: str
    args: tuple[Type, ...] = ()
    target: str = ""
    nullable: bool = False
    described: Declaration | None = None

    @property
    def declaration(self) -> Declaration:
        assert self.described is not None
        return self.described

    @cached_property
    def element(self) -> np.dtype[Any] | None:
        """The element of the column's own vector: the values, or a collection's `ends`."""
        if self.kind == "struct":
            return None
        name = "uint32" if self.args else _ELEMENTS.get(self.kind, self.kind)
        return np.dtype(name).newbyteorder("<")

    @cached_property
    def parts(self) -> list[tuple[int, Type]]:
        """The slots and types of the columns inside this one."""
        if self.kind == "struct":
            return [(each.slot, each.type) for each in self.declaration.fields.values()]
        return list(enumerate(self.args, 1))

    @cached_property
    def is_leaf(self) -> bool:
        """Whether a value holds no reference and can change only by checked assignments."""
        if self.kind in ("struct", "optional"):
            return all(part.is_leaf for _, part in self.parts)
        return self.kind in SCALARS or self.kind in ("string", "bytes", "enum")

    @property
    def drops_nulls(self) -> bool:
        """Whether an entry goes when its weak target does."""
        return self.kind in ("list", "queue", "set", "map")


@dataclass(frozen=True, eq=False)
class Field:
    name: str
    slot: int
    type: Type
    key: bool = False
    default: str | None = None
    in_annex: bool = False
    """Whether `slot` is one of the class's annex, and not of its own table."""

    @property
    def is_side(self) -> bool:
        return self.name.startswith(SIDE)


@dataclass(eq=False)
class Declaration:
    """A class, struct, enum or built-in box."""

    kind: str
    name: str
    number: int
    abstract: bool = False
    base: Declaration | None = None
    interfaces: tuple[str, ...] = ()
    fields: dict[str, Field] = field(default_factory=dict)
    constants: dict[str, int] = field(default_factory=dict)
    lines: list[str] = field(default_factory=list)

    def lineage(self) -> Iterator[Declaration]:
        """This declaration, then its bases."""
        current: Declaration | None = self
        while current:
            yield current
            current = current.base

    @cached_property
    def supertypes(self) -> frozenset[str]:
        return frozenset(name for each in self.lineage() for name in (each.name, *each.interfaces))

    @cached_property
    def key(self) -> Field | None:
        inherited = self.base.key if self.base else None
        return next((each for each in self.fields.values() if each.key), inherited)

    @cached_property
    def type(self) -> Type:
        """The type of the values of a struct, enum or box."""
        if self.kind == "box":
            return BOX_TYPES[self.number]
        return Type(self.kind, self.name, described=self)

    @property
    def columns(self) -> list[Field]:
        """The fields of the table that holds the objects or boxes of this declaration."""
        return [*self.fields.values()] if self.kind == "class" else [Field("value", 2, self.type)]


ATOMS = {name: Type(name, name) for name in (*SCALARS, "string", "any")}
ATOMS["bytes"] = Type("bytes", "bytes", (ATOMS["uint8"],))
ANYTHING = Type("any", "any?", nullable=True)
ROOTS = Type("map", "map<string,any?>", (ATOMS["string"], ANYTHING))
BOX_TYPES = [
    *(ATOMS[name] for name in ("bool", "char", "int8", "int16", "int32", "int64")),
    *(ATOMS[name] for name in ("float32", "float64", "string", "bytes")),
    Type("list", "list<any?>", (ANYTHING,)),
    Type("map", "map<any?,any?>", (ANYTHING, ANYTHING)),
]
BOXES = {each.kind: Declaration("box", each.text, number) for number, each in enumerate(BOX_TYPES)}
MAX_BOX_DEPTH = 100
