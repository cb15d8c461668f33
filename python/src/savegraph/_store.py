"""Turns the columns of a validated graph into Python values, on demand."""

from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np

from ._budget import Budget
from ._cells import Cells
from ._check import collect
from ._classes import Classes
from ._columns import Column
from ._floats import widen
from ._reader import StoredGraph
from ._scalars import TAGS
from ._schema import Schema
from ._strings import distinct
from ._types import IDS, Array, Declaration, Field
from ._values import Object, Outside
from .errors import DamagedSaveError

_ROW_BYTES = {"set": 400, "map": 400, "list": 96, "queue": 96, "array": 96, "struct": 64}
_KEY_BYTES = 200


class Store:
    """The objects of one save: the loaded ones, if there is a `graph`, and the created ones."""

    def __init__(self, schema: Schema, graph: StoredGraph | None, budget: Budget) -> None:
        self.schema = schema
        self.classes = Classes(schema, budget, self.cells)
        self.extents = graph.extents if graph else {}
        self.created: list[Object] = []
        self.stored = graph
        self.first_created = len(graph.numbers) if graph else 1
        """The ID of the first created object, which follows every ID of the file."""
        self._budget = budget
        self._cells: dict[Field, Cells] = {}

    def cells(self, owner: Declaration, field: Field) -> Cells:
        if field not in self._cells:
            first, count, column = 0, 0, Column(field.type)
            if extent := self.extents.get(owner):
                first, count, column = extent.first, extent.count, extent.columns[field.name]
            self._budget.charge(9 * count, "the fields")
            self._cells[field] = Cells(field.name, first, count, column, self.decode)
        return self._cells[field]

    def decoded_rows(self, field: Field, count: int) -> Array:
        """A new mask of the rows in which the file's column may be out of date."""
        cells = self._cells.get(field)
        return cells.is_decoded.copy() if cells else np.zeros(count, bool)

    def objects(self, ids: list[int]) -> list[Any]:
        """The loaded or created objects that have these IDs."""
        first, created = self.first_created, self.created
        made = self._by_id[1] if self.stored else []
        if missing := [each for each in ids if each < first and made[each] is None]:
            self.resolve(np.array(missing))
        return [made[each] if each < first else created[each - first] for each in ids]

    def allocate(self, declared: Declaration, values: dict[str, Any]) -> Object:
        result = self.classes.object_class(declared)()
        result._sg_id = self.first_created + len(self.created)
        result._sg_own = values
        self.created.append(result)
        return result

    def loaded(self, declared: Declaration) -> list[Any]:
        """The file's objects of a class and its subclasses."""
        extent = self.extents.get(declared)
        return self.resolve(np.arange(extent.count) + extent.first) if extent else []

    def created_as(self, name: str) -> list[Object]:
        return [each for each in self.created if name in each._sg_declaration.supertypes]

    def decode(self, column: Column, start: int, end: int) -> list[Any]:
        """The values of the rows from `start` up to `end`."""
        if start == end:
            return []
        kind, data = column.type.kind, column.data[start:end]
        self._budget.charge(_ROW_BYTES.get(kind, 48) * (end - start), "the values")
        if kind == "struct":
            parts = [self.decode(part, start, end) for part in column.parts]
            return self.classes.structs(column.type.declaration, parts)
        if column.parts:
            return self._collections(column, start, end)
        if kind in IDS:
            return self.resolve(data)
        if kind == "string":
            return self._graph.pool.get(data)
        if kind == "float32":
            return widen(data)
        values: list[Any] = data.tolist()
        if kind == "enum":
            return list(map(self.classes.constants(column.type.declaration).__getitem__, values))
        return list(map(chr, values)) if kind == "char" else values

    def _collections(self, column: Column, start: int, end: int) -> list[Any]:
        type_ = column.type
        low = int(column.data[start - 1]) if start else 0
        high = int(column.data[end - 1])
        rows = pairwise([0, *(column.data[start:end] - low).tolist()])
        if type_.kind == "bytes":
            self._budget.charge(high - low, "the values")
            blob = column.parts[0].data[low:high]
            return [blob[a:b].tobytes() for a, b in rows]
        items, *values = (self.decode(part, low, high) for part in column.parts)
        if type_.kind == "optional":
            return [items[a] if a < b else None for a, b in rows]
        if type_.kind not in ("set", "map"):
            return [items[a:b] for a, b in rows]
        self._budget.charge(_KEY_BYTES * len(items), "the values")
        result = [
            collect(self.classes, type_, items[a:b], values[0][a:b] if values else None)
            for a, b in rows
        ]
        if sum(map(len, result)) < len(items):
            raise DamagedSaveError(f"a {type_.text[:120]} holds one item or key twice")
        return result

    @property
    def _graph(self) -> StoredGraph:
        assert self.stored
        return self.stored

    @cached_property
    def _by_id(self) -> tuple[Array, list[Any]]:
        """Which IDs have their value, and the values. A NumPy array of objects would leak."""
        known = np.zeros(len(self._graph.numbers), bool)
        known[0] = True
        return known, [None] * len(known)

    def resolve(self, ids: Array) -> list[Any]:
        """The objects, values in boxes and outside objects that have these IDs in the file."""
        known, values = self._by_id
        fresh = ids[~known[ids]]
        # Boxes are found level by level and made from the inside, so nothing recurses.
        levels = []
        while len(fresh):
            boxes = [box for group in self._groups(distinct(fresh)) if (box := self._make(*group))]
            levels.append(boxes)
            inner = [found for _, _, column in boxes for found, _, _ in column.anys()]
            fresh = np.concatenate(inner) if inner else fresh[:0]
            fresh = fresh[~known[fresh]]
        for boxes in reversed(levels):
            for declared, group, column in boxes:
                made = self.decode(column, 0, len(group))
                tag = TAGS.get(declared.type.kind)
                for box_id, value in zip(group.tolist(), made, strict=True):
                    values[box_id] = tag(value) if tag else value
                known[group] = True
        return [values[each] for each in ids.tolist()]

    def _groups(self, ids: Array) -> list[tuple[Declaration, Array]]:
        """Splits ascending IDs into runs of one class, all inside or all outside."""
        kinds = self._graph.numbers[ids].astype(np.int32) * 2 + (ids > self._graph.count)
        bounds = [0, *(np.flatnonzero(kinds[1:] != kinds[:-1]) + 1).tolist(), len(ids)]
        return [(self.schema.by_number[int(kinds[a]) // 2], ids[a:b]) for a, b in pairwise(bounds)]

    def _make(self, declared: Declaration, ids: Array) -> tuple[Declaration, Array, Column] | None:
        """Makes objects and outside objects; for boxes, returns their rows instead."""
        self._budget.charge(128 * len(ids), "the objects")
        if declared.kind != "class":
            extent = self.extents[declared]
            return declared, ids, extent.columns["value"].take(ids.astype(np.int64) - extent.first)
        known, values = self._by_id
        if ids[0] > self._graph.count:
            for each, key in zip(ids.tolist(), self._outside_keys(declared, ids), strict=True):
                values[each] = Outside(declared.name, key)
        else:
            made = self.classes.object_class(declared)
            for each in ids.tolist():
                values[each] = result = made()
                result._sg_id = each
        known[ids] = True
        return None

    def _outside_keys(self, declared: Declaration, ids: Array) -> list[Any]:
        assert declared.key
        outside, rows = self._graph.outside, ids - (self._graph.count + 1)
        if declared.key.type.kind == "string":
            return self._graph.pool.get(outside.string_keys[rows])
        bits = outside.integer_keys[rows]
        keys: list[int] = (
            bits.view("<u8") if declared.key.type.kind == "uint64" else bits
        ).tolist()
        return keys
