"""A graph as columns: what the reader makes and the writer takes."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from ._types import Array, Declaration, Field, Type

NO_DATA: Array = np.zeros(0, np.uint32)


@dataclass(slots=True)
class Column:
    """`data` is the values, or a collection's `ends`; `parts` follows `type.parts`."""

    type: Type
    data: Array = field(default_factory=lambda: NO_DATA)
    parts: list[Column] = field(default_factory=list)

    @classmethod
    def empty(cls, type_: Type) -> Column:
        data = NO_DATA if type_.element is None else np.zeros(0, type_.element)
        return cls(type_, data, [cls.empty(part) for _, part in type_.parts])

    @property
    def rows(self) -> int:
        return self.parts[0].rows if self.type.kind == "struct" else len(self.data)

    def joined(self, other: Column) -> Column:
        """The rows of this column, then those of another of its type."""
        data = other.data + self.data[-1] if self.type.args and len(self.data) else other.data
        parts = [part.joined(more) for part, more in zip(self.parts, other.parts, strict=True)]
        return Column(self.type, np.concatenate((self.data, data)), parts)

    def copy(self) -> Column:
        """New columns around the same arrays."""
        return Column(self.type, self.data, [part.copy() for part in self.parts])

    def within(self, ends: tuple[Array, ...] = ()) -> Iterator[tuple[Column, tuple[Array, ...]]]:
        """This column and all in it, each with the `ends` around it, outermost first."""
        yield self, ends
        for part in self.parts:
            yield from part.within((*ends, self.data) if self.type.args else ends)

    def take(self, rows: Array) -> Column:
        """A column of the given rows only."""
        if not len(rows):
            return Column.empty(self.type)
        if self.type.kind == "struct":
            return Column(self.type, parts=[part.take(rows) for part in self.parts])
        data = self.data[rows]
        if not self.parts:
            return Column(self.type, data)
        sizes = data.astype(np.int64) - np.where(rows > 0, self.data[rows - 1], 0)
        ends = np.cumsum(sizes)
        items = np.repeat(data - ends, sizes) + np.arange(ends[-1])
        return Column(self.type, ends.astype(data.dtype), [part.take(items) for part in self.parts])

    def anys(
        self, path: tuple[Array, ...] = (), keys: int = 0
    ) -> Iterator[tuple[Array, tuple[Array, ...], int]]:
        """The ID vectors of type `any`, with the `ends` around each, innermost first.

        The number says in the keys of how many maps the vector lies.
        """
        if self.type.kind == "any":
            yield self.data, path, keys
        for part, depth in self.parts_in_keys(keys):
            yield from part.anys((self.data, *path) if self.type.args else path, depth)

    def parts_in_keys(self, keys: int) -> Iterator[tuple[Column, int]]:
        """Each part, and in the keys of how many maps it lies if this lies in those of `keys`."""
        for index, part in enumerate(self.parts):
            yield part, keys + (self.type.kind == "map" and index == 0)

    def key_depth(self) -> int:
        """How many maps of this type lie in each other's keys."""
        return max((depth + part.key_depth() for part, depth in self.parts_in_keys(0)), default=0)


@dataclass
class Extent:
    """The IDs of a class and its subclasses, and the columns that the class declares."""

    first: int
    count: int
    columns: dict[str, Column]


@dataclass
class Outsiders:
    classes: Array
    integer_keys: Array
    string_keys: Array


@dataclass
class Graph:
    extents: dict[Declaration, Extent]
    roots: Column
    outside: Outsiders

    def has(self, owner: Declaration, declared: Field) -> bool:
        """Whether there is a column. A writer makes none for a side field that is all empty."""
        return owner in self.extents and declared.name in self.extents[owner].columns
