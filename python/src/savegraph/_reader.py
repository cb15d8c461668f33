"""Finds the columns of a graph, and checks their bounds, lengths and ID ranges."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ._budget import Budget
from ._buffer import I64, U16, U32, Table
from ._columns import Column, Extent, Graph, Outsiders
from ._schema import Schema
from ._strings import Pool
from ._types import ANNEXES, ROOTS, Array, Declaration, Type
from .errors import DamagedSaveError, LimitError

MAX_OBJECTS = 500_000_000


@dataclass
class StoredGraph(Graph):
    """`numbers[id]` is the number of the class of an object, box or outside object."""

    pool: Pool
    count: int
    numbers: Array


class GraphReader:
    def __init__(self, table: Table, schema: Schema, budget: Budget) -> None:
        self._table = table
        self._schema = schema
        self._budget = budget
        self._room = len(table.data)
        self._spans: list[tuple[int, int, Column]] = []

    def read(self) -> StoredGraph:
        pool = self._pool()
        extents, runs = self._extents()
        roots = self._column(self._table, 2, ROOTS, 1, "roots")
        outside = self._outside()
        self._separate()
        count = sum(runs.values())
        self._budget.charge(24 * count + 48 * len(outside.classes), "the objects")
        inside = np.repeat(np.array([0, *runs], np.uint16), [1, *runs.values()])
        numbers = np.concatenate((inside, outside.classes))
        return StoredGraph(extents, roots, outside, pool, count, numbers)

    def _pool(self) -> Pool:
        start, end = self._table.span(0, 4, "strings")
        self._budget.charge(16 * (end - start), "the strings")
        starts, lengths = self._table.strings(start, end, "strings")
        self._occupy(4 * len(starts) + int(lengths.sum()))
        exact = self._exact(len(starts)) if self._table.has(1) else {}
        return Pool(self._table.data, starts, lengths, exact, self._budget)

    def _exact(self, pool_size: int) -> dict[int, str]:
        indices, ends, units = self._vectors(1, "exact", U32, U32, U16)
        if len(indices) != len(ends) or _item_count(ends, "exact") != len(units):
            raise DamagedSaveError("exact: the lengths of its vectors do not agree")
        bounded = np.concatenate(([0], indices, [pool_size]))
        if (bounded[1:] <= bounded[:-1]).any():
            raise DamagedSaveError("exact: the indices do not rise within the strings")
        self._budget.charge(200 * len(indices) + 4 * len(units), "the strings")
        bounds = [0, *ends.tolist()]
        return {
            index: units[bounds[row] : bounds[row + 1]]
            .tobytes()
            .decode("utf-16-le", "surrogatepass")
            for row, index in enumerate(indices.tolist())
        }

    def _outside(self) -> Outsiders:
        if not self._table.has(3):
            return Outsiders(np.zeros(0, U16), np.zeros(0, I64), np.zeros(0, U32))
        vectors = self._vectors(3, "outside", U16, I64, U32)
        if len({len(vector) for vector in vectors}) > 1:
            raise DamagedSaveError("outside: its vectors are not equally long")
        return Outsiders(*(vector.copy() for vector in vectors))

    def _vectors(self, slot: int, where: str, *elements: np.dtype[Any]) -> list[Array]:
        table = self._table.table(slot, where)
        vectors = [
            table.vector(index, element, f"{where}: vector {index}")
            for index, element in enumerate(elements)
        ]
        self._occupy(4 + sum(4 + vector.nbytes for vector in vectors))
        return vectors

    def _extents(self) -> tuple[dict[Declaration, Extent], dict[int, int]]:
        """The extents, and how many objects of its own each class number has, in ID order."""
        tables = {
            each: table
            for each in self._schema.order
            if (table := _paged(self._table, 4, each.number, each.name))
        }
        extents = {each: Extent(at.number(0), at.number(1), {}) for each, at in tables.items()}
        own = {each.number: extent.count for each, extent in extents.items()}
        for each, extent in extents.items():
            if each.base and each.base not in extents:
                raise DamagedSaveError(f"{each.name} has objects, but its base has no table")
            if each.base:
                own[each.base.number] -= extent.count
        following = 1
        for each, extent in extents.items():
            if extent.first != following or not extent.count or own[each.number] < 0:
                raise DamagedSaveError(f"{each.name}: its IDs do not follow the class tree")
            if each.abstract and own[each.number]:
                raise DamagedSaveError(f"{each.name} is abstract, but has objects of its own")
            following += own[each.number]
        if following - 1 > len(self._table.data):
            raise DamagedSaveError(f"the file is too short for {following - 1:,} objects")
        if following - 1 > MAX_OBJECTS:
            raise LimitError(f"a save holds at most {MAX_OBJECTS:,} objects")
        for each, extent in extents.items():
            for field in each.columns:
                where = f"{each.name[:120]}.{field.name[:120]}"
                table = self._annex(each, where) if field.in_annex else tables[each]
                column = self._column(table, field.slot, field.type, extent.count, where)
                extent.columns[field.name] = column
        return extents, own

    def _annex(self, owner: Declaration, where: str) -> Table:
        annexes = _paged(self._table, 4, ANNEXES, "annexes")
        annex = annexes and _paged(annexes, 0, owner.number, f"the annex of {owner.name}")
        if not annex:
            raise DamagedSaveError(f"{where} is missing")
        return annex

    def _column(self, table: Table, slot: int, type_: Type, rows: int, where: str) -> Column:
        self._budget.charge(512, "the columns")
        column = Column(type_)
        if type_.parts:
            self._occupy(4)
            table, slot = table.table(slot, where), 0
        if type_.element is not None:
            start, end = table.span(slot, type_.element.itemsize, where)
            self._occupy(4 + end - start)
            column.data = table.data[start:end].view(type_.element)
            self._spans.append((start, end, column))
            if len(column.data) != rows:
                raise DamagedSaveError(f"{where} has {len(column.data):,} rows, not {rows:,}")
        if type_.args:
            rows = _item_count(column.data, where)
        column.parts = [self._column(table, at, part, rows, where) for at, part in type_.parts]
        return column

    def _occupy(self, size: int) -> None:
        self._room -= size
        if self._room < 0:
            raise DamagedSaveError("columns or strings overlap: together they exceed the file")

    def _separate(self) -> None:
        """Copies the vectors that overlap another or are misaligned: edits happen in place."""
        reached = 0
        for start, end, column in sorted(self._spans, key=lambda span: span[0]):
            data = column.data
            if start < reached or not data.flags.aligned or not data.dtype.isnative:
                self._budget.charge(data.nbytes, "the columns")
                column.data = data.astype(data.dtype.newbyteorder("="))
            reached = max(reached, end)


def _paged(pages: Table, first_slot: int, number: int, where: str) -> Table | None:
    """The table of this number in the pages that start at a slot of a table."""
    high, low = divmod(number, 64)
    if not pages.has(first_slot + high):
        return None
    page = pages.table(first_slot + high, f"type group {high}")
    return page.table(low, where) if page.has(low) else None


def _item_count(ends: Array, where: str) -> int:
    if (ends[1:] < ends[:-1]).any():
        raise DamagedSaveError(f"{where}: the ends of its rows fall")
    return int(ends[-1]) if len(ends) else 0
