"""Walks the objects that the roots reach, and turns them into columns."""

from __future__ import annotations

from collections import defaultdict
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
from ._scalars import located
from ._store import Store
from ._types import IDS, ROOTS, SCALARS, SIDE, Array, Declaration, Field, Type
from ._values import Object, Outside
from .errors import InvalidGraphError, InvalidValueError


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

    def finish(self, final: Array) -> Column:
        if self.type.kind == "struct":
            return Column(self.type, parts=[part.finish(final) for part in self.parts])
        data = scalars(self.type, self.data)
        if self.type.kind == "bytes":
            blob = np.frombuffer(b"".join(self.parts[0].data), U8)
            return Column(self.type, data, [Column(self.parts[0].type, blob)])
        parts = [part.finish(final) for part in self.parts]
        return Column(self.type, final[data] if self.type.kind in IDS else data, parts)


class Snapshot:
    """Used once. After `take`, `strings` is the pool and `used` the types to describe."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._walker = Checker(store.classes, self._reach)
        self._ids: dict[Object, int] = {}
        self._objects: list[Object] = []
        self._last_id = 0
        # Checked copies of the values that can change without an assignment.
        self._copies: dict[Field, dict[Object, Any]] = defaultdict(dict)
        self._pool: dict[str | None, int] = {None: 0}
        self._outside: dict[tuple[str, str], tuple[int, Outside]] = {}
        self._members: dict[Declaration, list[int]] = defaultdict(list)
        self._waiting: dict[Declaration, list[Any]] = defaultdict(list)
        self.used: list[Declaration] = []
        self.keys_changed = False
        """Whether a reference inside a key lost its target, which can make two keys equal."""

    @property
    def strings(self) -> list[str]:
        return [text or "" for text in self._pool]

    def take(self, roots: Any) -> Graph:
        try:
            roots = self._walker.check(ROOTS, roots)
        except InvalidValueError as error:
            raise located(error, "roots") from None
        self._walk()
        rows = self._rows()
        root_draft = self._draft(_Draft(ROOTS, "roots"), [roots])
        drafts = {
            each: {one.name: self._field(each, one, objects) for one in each.columns}
            for each, objects in rows.items()
        }
        drafts |= {box: {"value": draft} for box, draft in self._draft_boxes().items()}
        final, extents = self._number(rows)
        for each, extent in extents.items():
            for name, draft in drafts[each].items():
                column = draft if isinstance(draft, Column) else draft.finish(final)
                # The IDs, string indices or `ends` of a side field are all 0 if it is empty.
                if not name.startswith(SIDE) or column.data.any():
                    extent.columns[name] = column
        self.used = list(extents)
        return Graph(extents, root_draft.finish(final), self._outsiders())

    def _reach(self, target: Object) -> None:
        if target not in self._ids:
            self._objects.append(target)
            self._ids[target] = len(self._objects)

    def _walk(self) -> None:
        plans: dict[type, list[tuple[Field, Any, dict[Object, Any]]]] = {}
        check = self._walker.check
        for current in self._objects:  # The list grows as the walk finds objects.
            if type(current) not in plans:
                plans[type(current)] = [
                    (each, current._sg_property(each.name).fget, self._copies[each])
                    for owner in current._sg_declaration.lineage()
                    for each in owner.fields.values()
                    if not each.type.is_leaf
                ]
            for each, get, copies in plans[type(current)]:
                value = get(current)
                # A plain reference was checked when it was loaded or assigned, unless it never was.
                if each.type.kind == "ref" and (value is not None or each.type.nullable):
                    if value is not None:
                        self._reach(value)
                    continue
                try:
                    copies[current] = check(each.type, value)
                except InvalidValueError as error:
                    raise located(error, f"{current!r}.{each.name}") from None
        self._last_id = len(self._objects)

    def _rows(self) -> dict[Declaration, list[Object]]:
        """The objects of each class and its subclasses. They keep the order they had."""
        own: dict[Declaration, list[Object]] = defaultdict(list)
        for each in sorted(self._objects, key=attrgetter("_sg_id")):
            own[each._sg_declaration].append(each)
        rows: dict[Declaration, list[Object]] = defaultdict(list)
        for declared in filter(own.__contains__, self._store.schema.order):
            self._members[declared] = [self._ids[each] for each in own[declared]]
            for owner in declared.lineage():
                rows[owner] += own[declared]
        return rows

    def _field(self, owner: Declaration, each: Field, objects: list[Object]) -> Column | _Draft:
        get: Any = objects[0]._sg_property(each.name).fget
        if each.type.kind in SCALARS:
            return Column(each.type, scalars(each.type, list(map(get, objects))))
        if not each.type.is_leaf and each.type.kind != "ref":
            get = self._copies.pop(each).__getitem__
        return self._draft(_Draft(each.type, f"{owner.name}.{each.name}"), list(map(get, objects)))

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
            pool = self._pool
            draft.data += [pool.setdefault(text, len(pool)) for text in values]
        elif type_.kind in IDS:
            known = self._ids
            draft.data += [
                (isinstance(value, Object) and known.get(value)) or self._other(draft, value)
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
                kept = self._ids
                if type_.kind == "map":
                    rows = [[entry for entry in row if entry[side] in kept] for row in rows]
                else:
                    rows = [[item for item in row if item in kept] for row in rows]
                self.keys_changed |= draft.in_key
        start = draft.data.pop() if draft.data else None
        draft.data += accumulate(map(len, rows), initial=start)
        if type_.kind == "bytes":
            draft.parts[0].data += rows
            return
        items = list(chain.from_iterable(rows))
        for side, part in enumerate(draft.parts):
            self._draft(part, [entry[side] for entry in items] if type_.kind == "map" else items)

    def _other(self, draft: _Draft, value: Any) -> int:
        """The provisional ID of anything but an object of this save."""
        if value is None:
            return 0
        if draft.type.kind == "any":
            box = self._walker.box(value)
            self._last_id += 1
            self._members[box].append(self._last_id)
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
        if (name := (value.class_name, str(value.key))) not in self._outside:
            self._last_id += 1
            self._outside[name] = self._last_id, value
        return self._outside[name][0]

    def _number(
        self, rows: dict[Declaration, list[Object]]
    ) -> tuple[Array, dict[Declaration, Extent]]:
        """The final ID for each provisional one, and the ranges that result."""
        order, extents = [0], {}
        for each in self._store.schema.order:
            if each in rows or each in self._members:
                count = len(rows[each] if each in rows else self._members[each])
                extents[each] = Extent(len(order), count, {})
                order += self._members.get(each, ())
        order += [provisional for provisional, _ in self._outside.values()]
        final = np.empty(len(order), U32)
        final[order] = np.arange(len(order))
        return final, extents

    def _outsiders(self) -> Outsiders:
        keys = [outside.key for _, outside in self._outside.values()]
        classes = [
            self._store.schema.by_name[each.class_name] for _, each in self._outside.values()
        ]
        self.used += classes
        pool = self._pool
        integers = [0 if isinstance(key, str) else key % 2**64 for key in keys]
        strings = [pool.setdefault(key, len(pool)) if isinstance(key, str) else 0 for key in keys]
        return Outsiders(
            np.array([each.number for each in classes], U16),
            np.array(integers, "<u8").view(I64),
            np.array(strings, U32),
        )
