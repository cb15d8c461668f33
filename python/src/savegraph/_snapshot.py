"""Walks the objects that the roots reach, and turns them into columns.

A row of a loaded column that was never decoded cannot have changed, so it is copied as it is.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import accumulate, chain
from operator import attrgetter
from typing import Any

import numpy as np

from ._buffer import I64, U8, U16, U32
from ._check import Checker
from ._columns import Column, Extent, Graph, Outsiders
from ._floats import narrow
from ._keyed import pairs
from ._reach import Reach
from ._scalars import located
from ._store import Store
from ._strings import NewPool
from ._types import IDS, ROOTS, SIDE, Array, Declaration, Field, Type
from ._values import Object, Outside
from .errors import InvalidGraphError, InvalidValueError

_ID = attrgetter("_sg_id")


def scalars(type_: Type, values: list[Any]) -> Array:
    """The vector of checked numbers, chars or constants."""
    if type_.kind == "float32":
        return narrow(values)
    if type_.kind == "enum":
        values = list(map(type_.declaration.constants.__getitem__, values))
    return np.array(list(map(ord, values)) if type_.kind == "char" else values, type_.element)


@dataclass
class _Draft:
    """A column that can grow, with provisional IDs."""

    type: Type
    where: str
    in_key: bool = False
    data: list[Any] = field(default_factory=list)

    def __post_init__(self) -> None:
        keyed = self.type.kind in ("set", "map")
        self.parts = [
            _Draft(part, self.where, self.in_key or (keyed and slot == 1))
            for slot, part in self.type.parts
        ]

    def finish(self) -> Column:
        if self.type.kind == "struct":
            return Column(self.type, parts=[part.finish() for part in self.parts])
        data = scalars(self.type, self.data)
        if self.type.kind == "bytes":
            blob = np.frombuffer(b"".join(self.parts[0].data), U8)
            return Column(self.type, data, [Column(self.parts[0].type, blob)])
        parts = [part.finish() for part in self.parts]
        return Column(self.type, data, parts)


class Snapshot:
    """Used once. After `take`, `strings` is the pool and `used` the types to describe."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._walker = Checker(store.classes, self._note)
        self._reach = Reach(store)
        self._is_reached = self._reach.reached.data
        self._pending: list[int] = []
        # An object's own ID is its provisional one. Boxes and outside objects get later ones.
        self._last_id = len(self._is_reached) - 1
        # Checked copies of the values that can change without an assignment.
        self._copies: dict[Field, dict[Object, Any]] = defaultdict(dict)
        self._pool = NewPool(store.stored.pool if store.stored else None)
        self._outside: dict[tuple[str, str], tuple[int, Outside]] = {}
        self._members: dict[Declaration, Array] = {}
        self._boxes: dict[Declaration, list[int]] = defaultdict(list)
        self._waiting: dict[Declaration, list[Any]] = defaultdict(list)
        self.strings: list[bytes] = []
        self.used: list[Declaration] = []
        self.keys_changed = False
        """Whether a reference inside a key lost its target, which can make two keys equal."""

    def take(self, roots: Any) -> Graph:
        try:
            roots = self._walker.check(ROOTS, roots)
        except InvalidValueError as error:
            raise located(error, "roots") from None
        self._walk()
        rows = self._rows()
        root_column = self._draft(_Draft(ROOTS, "roots"), [roots]).finish()
        columns = {
            each: {one.name: self._field(each, one, ids) for one in each.columns}
            for each, ids in rows.items()
        }
        columns |= {box: {"value": draft.finish()} for box, draft in self._draft_boxes().items()}
        everything = [root_column, *(one for each in columns.values() for one in each.values())]
        parts = [part for column in everything for part, _ in column.within()]
        self._sort_outsiders(parts)
        final, extents = self._number(rows)
        self.used = list(extents)
        outsiders = self._outsiders()
        texts = [part for part in parts if part.type.kind == "string"]
        indices, self.strings = self._pool.finish([*(t.data for t in texts), outsiders.string_keys])
        outsiders.string_keys = indices[outsiders.string_keys]
        for part in parts:
            if part.type.kind == "string" or part.type.kind in IDS:
                part.data = (indices if part.type.kind == "string" else final)[part.data]
        for each, extent in extents.items():
            for name, column in columns[each].items():
                # The IDs, string indices or `ends` of a side field are all 0 if it is empty.
                if not name.startswith(SIDE) or column.data.any():
                    extent.columns[name] = column
        return Graph(extents, root_column, outsiders)

    def _note(self, targets: Iterable[Object]) -> None:
        self._pending += map(_ID, targets)

    def _walk(self) -> None:
        plans: dict[type, list[tuple[Field, Any, Any, int]]] = {}
        check, first_created = self._walker.check, self._store.first_created
        while found := self._reach.spread(self._pending):
            for current in self._store.objects(found):
                if type(current) not in plans:
                    plans[type(current)] = self._plan(current)
                for each, get, as_values, first in plans[type(current)]:
                    if current._sg_id < first_created and not as_values[current._sg_id - first]:
                        continue
                    value = get(current)
                    # A plain reference was checked when it was loaded or assigned, if it ever was.
                    if each.type.kind == "ref" and (value is not None or each.type.nullable):
                        if value is not None:
                            self._pending.append(value._sg_id)
                        continue
                    try:
                        self._copies[each][current] = check(each.type, value)
                    except InvalidValueError as error:
                        raise located(error, f"{current!r}.{each.name}") from None

    def _plan(self, sample: Object) -> list[tuple[Field, Any, Any, int]]:
        """The fields to check, each with its getter, its rows to check, and their first ID."""
        plan = []
        for owner in sample._sg_declaration.lineage():
            extent = self._store.extents.get(owner)
            for each in owner.fields.values():
                if not each.type.is_leaf:
                    rows = self._reach.as_values[each].data if extent else None
                    get = sample._sg_property(each.name).fget
                    plan.append((each, get, rows, extent.first if extent else 0))
        return plan

    def _rows(self) -> dict[Declaration, Array]:
        """The IDs of the objects of each class and its subclasses. They keep their order."""
        store = self._store
        loaded = store.stored.numbers if store.stored else np.zeros(1, U16)
        created = np.array([each._sg_declaration.number for each in store.created], U16)
        ids = np.flatnonzero(self._reach.reached)[1:]
        numbers = np.concatenate((loaded, created))[ids]
        order = np.argsort(numbers, kind="stable")
        ids, numbers = ids[order], numbers[order]
        rows: dict[Declaration, list[Array]] = defaultdict(list)
        for declared in store.schema.order:
            number = U16.type(declared.number)
            own = ids[numbers.searchsorted(number) : numbers.searchsorted(number, "right")]
            if len(own):
                self._members[declared] = own
                for owner in declared.lineage():
                    rows[owner].append(own)
        return {each: np.concatenate(parts) for each, parts in rows.items()}

    def _field(self, owner: Declaration, each: Field, ids: Array) -> Column:
        """The column of a field for these objects, from the file's column and from values."""
        extent = self._store.extents.get(owner)
        if not extent:
            return self._from_values(owner, each, ids)
        column = extent.columns[each.name]
        self._reach.mark_dangling(each, column)
        rows = ids - extent.first
        is_new = self._reach.as_values[each].take(rows, mode="clip") | (rows >= extent.count)
        if is_new.any():
            rows[is_new] = extent.count + np.arange(np.count_nonzero(is_new))
            column = column.joined(self._from_values(owner, each, ids[is_new]))
        column = column.take(rows) if is_new.any() or len(rows) < extent.count else column.copy()
        for part, _ in column.within():
            if part.type.kind in ("crossref", "link"):
                part.data = self._with_outsiders(part.data)
        return column

    def _with_outsiders(self, ids: Array) -> Array:
        """The IDs, with provisional ones for the file's outside objects."""
        assert self._store.stored
        is_outside = (ids > self._store.stored.count) & (ids < self._store.first_created)
        result = ids.copy()
        result[is_outside] = list(map(self._outsider, self._store.resolve(ids[is_outside])))
        return result

    def _from_values(self, owner: Declaration, each: Field, ids: Array) -> Column:
        objects = self._store.objects(ids.tolist())
        get: Any = objects[0]._sg_property(each.name).fget
        # The walk has made no copy of a row that is here only for its weak or cross references.
        copies = self._copies.pop(each, None)
        values = (
            [copies[o] if o in copies else get(o) for o in objects]
            if copies
            else list(map(get, objects))
        )
        return self._draft(_Draft(each.type, f"{owner.name}.{each.name}"), values).finish()

    def _draft_boxes(self) -> dict[Declaration, _Draft]:
        drafts: dict[Declaration, _Draft] = {}
        while self._waiting:
            box, values = self._waiting.popitem()
            if box not in drafts:
                drafts[box] = _Draft(box.type, f"a {box.name} in an any", in_key=True)
            self._draft(drafts[box], [self._walker.outer(box.type, value) for value in values])
        return drafts

    def _draft(self, draft: _Draft, values: list[Any]) -> _Draft:
        type_ = draft.type
        if not values:
            return draft
        if type_.kind == "struct":
            for name, part in zip(type_.declaration.fields, draft.parts, strict=True):
                self._draft(part, list(map(values[0]._sg_property(name).__get__, values)))
        elif type_.args:
            self._collections(draft, values)
        elif type_.kind == "string":
            draft.data += self._pool.add(values)
        elif type_.kind == "ref":
            draft.data += [0 if value is None else value._sg_id for value in values]
        elif type_.kind in IDS:
            kept = self._is_reached
            draft.data += [
                value._sg_id
                if isinstance(value, Object) and kept[value._sg_id]
                else self._other(draft, value)
                for value in values
            ]
        else:
            draft.data += values
        return draft

    def _collections(self, draft: _Draft, rows: list[Any]) -> None:
        type_ = draft.type
        if type_.kind == "optional":
            rows = [() if row is None else (row,) for row in rows]
        elif type_.kind == "map":
            rows = [pairs(row) for row in rows]
        if type_.drops_nulls:
            for side in (side for side, part in enumerate(type_.args) if part.kind == "weak"):
                kept = self._keeps
                if type_.kind == "map":
                    rows = [[entry for entry in row if kept(entry[side])] for row in rows]
                else:
                    rows = [[item for item in row if kept(item)] for row in rows]
                self.keys_changed |= draft.in_key
        start = draft.data.pop() if draft.data else None
        draft.data += accumulate(map(len, rows), initial=start)
        if type_.kind == "bytes":
            draft.parts[0].data += rows
            return
        items = list(chain.from_iterable(rows))
        for side, part in enumerate(draft.parts):
            self._draft(part, [entry[side] for entry in items] if type_.kind == "map" else items)

    def _keeps(self, target: Object | None) -> bool:
        return target is not None and bool(self._is_reached[target._sg_id])

    def _other(self, draft: _Draft, value: Any) -> int:
        """The provisional ID of anything but an object of this save."""
        if value is None:
            return 0
        if draft.type.kind == "any":
            box = self._walker.box(value)
            self._last_id += 1
            self._boxes[box].append(self._last_id)
            self._waiting[box].append(value)
            return self._last_id
        if isinstance(value, Object):
            self.keys_changed |= draft.in_key
            if draft.type.kind == "weak":
                return 0
            if not (key := value._sg_declaration.key):
                raise InvalidGraphError(
                    f"{draft.where}: the crossref's target {value!r} is not in the save, "
                    "and has no key by which to name it"
                )
            outside = Outside(type(value).__name__, value[key.name])
            raise InvalidGraphError(
                f"{draft.where}: the crossref's target {value!r} is no longer in the save, so the "
                f"save could not be loaded; clear the reference, or assign {outside!r} if another "
                "save holds it"
            )
        return self._outsider(value)

    def _outsider(self, value: Outside) -> int:
        if (name := (value.class_name, str(value.key))) not in self._outside:
            self._last_id += 1
            self._outside[name] = self._last_id, value
        return self._outside[name][0]

    def _sort_outsiders(self, parts: list[Column]) -> None:
        """Puts them in the order of first use, which does not depend on the rows that were read."""
        names = {provisional: name for name, (provisional, _) in self._outside.items()}
        vectors = (part.data for part in parts if part.type.kind in ("crossref", "link"))
        used = chain.from_iterable(ids[ids >= len(self._is_reached)].tolist() for ids in vectors)
        self._outside = {names[each]: self._outside[names[each]] for each in dict.fromkeys(used)}

    def _number(self, rows: dict[Declaration, Array]) -> tuple[Array, dict[Declaration, Extent]]:
        """The final ID for each provisional one, and the ranges that result."""
        final, extents, following = np.zeros(self._last_id + 1, U32), {}, 1
        for each in self._store.schema.order:
            if each in rows or each in self._boxes:
                own = self._members.get(each, self._boxes.get(each, []))
                extents[each] = Extent(following, len(rows.get(each, own)), {})
                final[own] = following + np.arange(len(own))
                following += len(own)
        outside = [provisional for provisional, _ in self._outside.values()]
        final[outside] = following + np.arange(len(outside))
        return final, extents

    def _outsiders(self) -> Outsiders:
        keys = [outside.key for _, outside in self._outside.values()]
        classes = [
            self._store.schema.by_name[each.class_name] for _, each in self._outside.values()
        ]
        self.used += classes
        integers = [0 if isinstance(key, str) else key % 2**64 for key in keys]
        strings = self._pool.add([key if isinstance(key, str) else None for key in keys])
        return Outsiders(
            np.array([each.number for each in classes], U16),
            np.array(integers, "<u8").view(I64),
            np.array(strings, U32),
        )
