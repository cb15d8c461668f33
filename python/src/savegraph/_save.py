"""The public face of a save."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from . import _file
from ._atomic import replace_file
from ._budget import Budget
from ._check import assigned
from ._columns import Column
from ._defaults import initial
from ._history import AddOn
from ._schema import Schema
from ._snapshot import Snapshot, scalars
from ._store import Store
from ._types import ANYTHING, SCALARS, SIDE, Array, Declaration
from ._values import Constant, Object, Outside
from ._writer import frame
from .errors import (
    DamagedSaveError,
    IncompatibleSaveError,
    InvalidGraphError,
    InvalidValueError,
    LimitError,
    SaveError,
    UnresolvedReferenceError,
)

MAIN = "main"
_NO_COLUMN = ", so it has no column; read it from the objects of `all`"


class Save:
    """A graph of objects, from `load`, `from_bytes` or `create`. For one thread at a time."""

    __slots__ = (
        "_keys",
        "_limit",
        "_roots",
        "_source",
        "_store",
        "losses",
        "packed",
        "summary",
        "thumbnail",
    )

    def __init__(self, contents: _file.Contents, budget: Budget) -> None:
        self.summary: dict[str, str] = contents.summary
        self.thumbnail: bytes | None = contents.thumbnail
        self.packed: bool = contents.packed
        self.losses: list[str] = contents.losses
        self._store = Store(contents.schema, contents.graph, budget)
        self._source = contents.graph
        self._roots: dict[str, Any] | None = None
        self._keys: dict[Declaration, dict[str, Object]] = {}
        self._limit = budget.given

    @property
    def schema(self) -> str:
        """The name of the schema."""
        return self._store.schema.name

    @property
    def version(self) -> int:
        """The version of the schema."""
        return self._store.schema.version

    @property
    def steps(self) -> tuple[str, ...]:
        """The steps that the save has had: names, and `N@ID` for those that raised the version."""
        return self._store.schema.history.steps

    @property
    def add_ons(self) -> tuple[AddOn, ...]:
        """The add-ons whose data the save holds."""
        return self._store.schema.history.add_ons

    @property
    def descriptors(self) -> str:
        """The types that this save knows, as text that `create` accepts."""
        schema = self._store.schema
        head = f"schema {schema.name} {schema.version}\n{schema.history.describe()}"
        return head + schema.describe(schema.order)

    @property
    def roots(self) -> dict[str, Any]:
        """The named roots. What they do not reach is not written."""
        if self._roots is None:
            self._roots = self._store.decode(self._source.roots, 0, 1)[0] if self._source else {}
        return self._roots

    @property
    def root(self) -> Any:
        """The root named `main`."""
        if MAIN not in self.roots:
            raise IncompatibleSaveError(f"no root is named {MAIN!r}; see the save's `roots`")
        return self.roots[MAIN]

    @root.setter
    def root(self, value: Any) -> None:
        self.roots[MAIN] = assigned(self._store.classes, ANYTHING, value, "root")

    def new(self, type_name: str, /, **values: Any) -> Any:
        """A new object or struct. Fields that are not given take their defaults."""
        declared = self._declaration(type_name, "class", "struct")
        if declared.abstract:
            raise InvalidValueError(f"{type_name} is abstract: create one of its subclasses")
        classes = self._store.classes
        state = {}
        for owner in reversed([*declared.lineage()]):
            for name, field in owner.fields.items():
                if name in values:
                    state[name] = assigned(classes, field.type, values[name], f"{type_name}.{name}")
                else:
                    state[name] = initial(classes, owner, field)
        if unknown := [name for name in values if name not in state]:
            raise InvalidValueError(f"{type_name} has no field {unknown[0]!r}: {_only(state)}")
        if declared.kind == "struct":
            return classes.struct(declared, [*state.values()])
        return self._store.allocate(declared, state)

    def constant(self, enum_name: str, name: str) -> Constant:
        """A constant for an `any`. A field of the enum's own type also takes the bare name."""
        declared = self._declaration(enum_name, "enum")
        result: Constant = assigned(self._store.classes, declared.type, name, enum_name)
        return result

    def all(self, class_name: str) -> list[Any]:
        """The loaded, then the created objects of a class or interface, reachable or not."""
        store = self._store
        listing = [each for each in store.schema.order if class_name in each.interfaces]
        tops = [each for each in listing if not each.base or class_name not in each.base.supertypes]
        tops = tops or [self._declaration(class_name, "class")]
        return [each for top in tops for each in store.loaded(top)] + store.created_as(class_name)

    def column(self, class_name: str, path: str) -> Array:
        """A field of numbers, such as `health` or `position.x`, for each of `all(class_name)`.

        The array shares the memory of the loaded file. For a scalar field it is writable, and
        is the very place where the objects keep the field. Once the class has created objects,
        or the field's structs or constants may have changed, it is a read-only copy.
        """
        declared = self._declaration(class_name, "class")
        names = path.split(".")
        owner = next((each for each in declared.lineage() if names[0] in each.fields), None)
        if not owner:
            known = [name for each in declared.lineage() for name in each.fields]
            raise IncompatibleSaveError(f"{class_name} has no field {names[0]!r}: {_only(known)}")
        store = self._store
        cells = store.cells(owner, owner.fields[names[0]])
        column = _part(cells.column, names[1:], f"{class_name}.{path}")
        others = store.created_as(class_name)
        result = np.zeros(0, column.type.element)
        if cells.may_differ:
            others = self.all(class_name)
        elif extent := store.extents.get(declared):
            start = extent.first - store.extents[owner].first
            result = column.data[start : start + extent.count]
        if others:
            for name in names:
                others = [each[name] for each in others]
            result = np.concatenate((result, scalars(column.type, others)))
        result.flags.writeable = cells.in_place and not others
        return result

    def resolve(self, target: Outside | Object) -> Any:
        """The object of this save that a `link` or `crossref` names."""
        if isinstance(target, Object):
            return target
        declared = self._store.schema.by_name.get(target.class_name)
        if declared and (key := declared.key):
            found = self._keys.get(declared, {}).get(repr(target.key))
            if found is None or found[key.name] != target.key:  # Keys can be edited.
                self._keys[declared] = {repr(o[key.name]): o for o in self.all(declared.name)}
                found = self._keys[declared].get(repr(target.key))
            if found is not None:
                return found
        raise UnresolvedReferenceError(f"no {target.class_name} has the key {target.key!r}")

    def verify(self) -> None:
        """Makes every value, and so finds what opening cannot: a set or map with a repeat."""
        _ = self.roots
        for declared in self._store.extents:
            if declared.kind != "class":
                self._store.loaded(declared)
            else:
                for field in declared.fields.values():
                    self._store.cells(declared, field).fill_all()

    def to_bytes(self, *, packed: bool | None = None) -> bytes:
        """The sealed file. It is packed as the attribute `packed` says, unless told otherwise."""
        return self._frame(packed).tobytes()

    def write(self, path: str | os.PathLike[str], *, packed: bool | None = None) -> None:
        """Replaces the file atomically and durably, with the same bytes as `to_bytes`."""
        replace_file(path, self._frame(packed).data)

    def _frame(self, packed: bool | None) -> Array:
        schema = self._store.schema
        packed = self.packed if packed is None else packed
        contents = _file.Contents(schema, None, self.summary, self.thumbnail, packed, self.losses)
        snapshot = Snapshot(self._store)
        graph = snapshot.take(self.roots)
        data = frame(contents, schema.describe(snapshot.used, graph), graph, snapshot.strings)
        # Whatever saves must load, so the reader has the last word on keys and limits.
        budget = Budget(self._limit)
        try:
            _file.charge_file(len(data), budget)
            again = _file.read(data, budget)
            if snapshot.keys_changed:
                Save(again, budget).verify()
        except DamagedSaveError as error:
            raise InvalidGraphError(str(error)) from None
        return data

    def _declaration(self, name: str, *kinds: str) -> Declaration:
        described = self._store.schema.by_name
        if name not in described or described[name].kind not in kinds:
            known = [each.name for each in described.values() if each.kind in kinds]
            raise IncompatibleSaveError(
                f"the save describes no {' or '.join(kinds)} {name!r}: {_only(known)}. "
                "For types that it does not use, pass descriptors= when you load it"
            )
        return described[name]


def _only(names: Any) -> str:
    shown = [name for name in names if not name.startswith(SIDE)]
    return f"it has {', '.join(shown[:30]) or 'none'}{', ...' if len(shown) > 30 else ''}"


def _part(column: Column, names: list[str], where: str) -> Column:
    for name in names:
        if column.type.kind == "optional":
            raise IncompatibleSaveError(f"{where}: {column.type.text} may be null{_NO_COLUMN}")
        known = column.type.declaration.fields if column.type.kind == "struct" else {}
        if name not in known:
            raise IncompatibleSaveError(f"{where}: {column.type.text} has no field {name!r}")
        column = column.parts[[*known].index(name)] if column.parts else Column(known[name].type)
    if column.type.kind not in SCALARS and column.type.kind != "enum":
        raise IncompatibleSaveError(f"{where} is {column.type.text}, not a number{_NO_COLUMN}")
    return column


def load(
    path: str | os.PathLike[str], *, descriptors: str | None = None, max_memory: int | None = None
) -> Save:
    """Reads and validates a file. Objects and values are made when they are first used.

    `descriptors`, the output of `savegraph describe`, adds the types that the file does not use.
    `max_memory` bounds the bytes that the file may take; the default is half the machine's.
    """
    budget = Budget(max_memory)
    with _reading(os.fspath(path)), open(path, "rb") as file:
        _file.check_identifier(file.read(16))
        size = file.seek(0, os.SEEK_END)
        _file.charge_file(size, budget)
        data = np.empty(size, np.uint8)
        file.seek(0)
        return _open(data[: file.readinto(data.data)], descriptors, budget)


def from_bytes(
    data: bytes | bytearray | memoryview,
    *,
    descriptors: str | None = None,
    max_memory: int | None = None,
) -> Save:
    """As `load`, from a copy of `data`."""
    budget = Budget(max_memory)
    with _reading(None):
        source = np.frombuffer(data, np.uint8)
        _file.charge_file(len(source), budget)
        return _open(source.copy(), descriptors, budget)


def create(descriptors: str, *, max_memory: int | None = None) -> Save:
    """An empty save of the schema whose `savegraph describe` output is `descriptors`."""
    return Save(_file.Contents(Schema.from_description(descriptors)), Budget(max_memory))


def _open(data: Array, descriptors: str | None, budget: Budget) -> Save:
    contents = _file.read(data, budget)
    if descriptors is not None:
        contents.schema.extend(Schema.from_description(descriptors))
    return Save(contents, budget)


@contextmanager
def _reading(name: str | None) -> Iterator[None]:
    try:
        yield
    except MemoryError:
        raise LimitError(f"{name or 'the save'} does not fit in memory") from None
    except SaveError as error:
        if name:
            error.args = (f"{name}: {error}",)
        raise
