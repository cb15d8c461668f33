"""Follows references through the columns of a loaded file, without making its objects."""

import numpy as np

from ._columns import Column
from ._reader import StoredGraph
from ._store import Store
from ._strings import distinct, repeated
from ._types import IDS, INTEGERS, Array, Field

_WIDE = 256
_MIX = np.uint64(0x9E3779B97F4A7C15)


class Reach:
    """Finds the objects that others lead to. Rows that are `as_values` are left to the caller."""

    def __init__(self, store: Store) -> None:
        size = store.first_created + len(store.created)
        self.reached = np.zeros(size, bool)
        self.reached[0] = True
        self.as_values: dict[Field, Array] = {}
        """For each field, the rows that must be written from their Python values."""
        self._store = store
        self._has_values = np.arange(size) >= store.first_created
        none = np.zeros(0, np.uint32)
        owners, targets = [none], [none]
        for declared, extent in store.extents.items():
            for field in declared.fields.values():
                if declared.kind != "class" or not store.stored:
                    continue
                column = extent.columns[field.name]
                rows = self.as_values[field] = store.decoded_rows(field, extent.count)
                _mark_unfit(column, store.stored, rows)
                if not field.type.is_leaf:
                    self._has_values[extent.first : extent.first + extent.count] |= rows
                for part, ends in column.within():
                    if part.type.kind in ("ref", "any"):
                        held = _field_rows(len(part.data), ends)
                        is_kept = ~rows[held]
                        owners.append(held[is_kept] + np.uint32(extent.first))
                        targets.append(part.data[is_kept])
        holders = np.concatenate(owners)
        self._targets = np.concatenate(targets)[np.argsort(holders, kind="stable")]
        self._starts = np.concatenate(([0], np.cumsum(np.bincount(holders, minlength=size))))
        self._views = (
            self.reached.data,
            self._has_values.data,
            self._starts.data,
            self._targets.data,
        )

    def spread(self, pending: list[int]) -> list[int]:
        """Empties a list of IDs, and returns the newly reached objects that have such rows."""
        reached, has_values, starts, targets = self._views
        found: list[int] = []
        while pending:
            # NumPy repays its cost only for many objects at once, and a chain has one at a time.
            if len(pending) >= _WIDE:
                pending[:] = self._spread_wide(np.array(pending), found)
            elif not reached[current := pending.pop()]:
                reached[current] = True
                if has_values[current]:
                    found.append(current)
                pending += targets[starts[current] : starts[current + 1]]
        return found

    def _spread_wide(self, ids: Array, found: list[int]) -> list[int]:
        while len(ids) >= _WIDE:
            ids = distinct(ids[~self.reached[ids]])
            self.reached[ids] = True
            found += ids[self._has_values[ids]].tolist()
            ends = self._starts[ids + 1]
            sizes = ends - self._starts[ids]
            ids = self._targets[np.repeat(ends - np.cumsum(sizes), sizes) + np.arange(sizes.sum())]
            ids = ids[~self.reached[ids]]
        rest: list[int] = ids.tolist()
        return rest

    def mark_dangling(self, field: Field, column: Column) -> None:
        """Adds to `as_values` the rows with a weak or cross reference to an unreached object."""
        assert self._store.stored
        for part, ends in column.within():
            if part.type.kind in ("weak", "crossref"):
                is_gone = ~self.reached[part.data] & (part.data <= self._store.stored.count)
                self.as_values[field][_field_rows(len(part.data), ends)[is_gone]] = True


def _field_rows(count: int, ends: tuple[Array, ...]) -> Array:
    """For each row of a column within these collections, the row of the field."""
    rows = np.arange(len(ends[0]) if ends else count, dtype=np.uint32)
    for each in ends:
        rows = np.repeat(rows, np.diff(each, prepend=np.uint32(0)))
    return rows


def _mark_unfit(column: Column, graph: StoredGraph, rows: Array) -> None:
    """Marks the rows that hold a box, or that only decoding can prove free of repeated keys."""
    for part, ends in column.within():
        if part.type.kind == "any":
            boxes = [each.number for each in graph.extents if each.kind != "class"]
            is_box = np.isin(graph.numbers[part.data], boxes) & (part.data > 0)
            rows[_field_rows(len(part.data), ends)[is_box]] = True
        elif part.type.kind in ("set", "map"):
            keys = part.parts[0]
            hashes = _hashes(keys, graph) + _field_rows(keys.rows, (part.data,))
            is_alike = np.isin(hashes, repeated(hashes))
            rows[_field_rows(keys.rows, (*ends, part.data))[is_alike]] = True


def _hashes(keys: Column, graph: StoredGraph) -> Array:
    """Equal keys get equal hashes. Floats, collections and outside objects all get 0."""
    kind, hashes = keys.type.kind, np.zeros(keys.rows, np.uint64)
    if kind == "struct":
        for part in keys.parts:
            hashes = (hashes + _hashes(part, graph)) * _MIX
    elif kind == "string":
        hashes = np.array(list(map(hash, graph.pool.get(keys.data))), np.int64).view(np.uint64)
    elif kind in IDS:
        hashes = np.where(keys.data > graph.count, 0, keys.data).astype(np.uint64)
    elif kind in INTEGERS or kind in ("bool", "char", "enum"):
        hashes = keys.data.astype(np.uint64)
    return hashes * _MIX
