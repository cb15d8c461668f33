"""The bases of the classes that are made for a save's classes, structs and enums."""

from __future__ import annotations

import reprlib
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, NoReturn

from ._types import SIDE, Declaration

RESERVED = ("_sg_", "__", SIDE)


class _Record:
    """Has no public attribute of its own, so that every name is free for a field."""

    __slots__ = ()
    __iter__ = None
    _sg_declaration: ClassVar[Declaration]
    _sg_properties: ClassVar[Mapping[str, property]]

    def __getitem__(self, name: str) -> Any:
        return self._sg_property(name).__get__(self)

    def __setitem__(self, name: str, value: Any) -> None:
        self._sg_property(name).__set__(self, value)

    def _sg_property(self, name: str) -> property:
        if name not in self._sg_properties:
            raise KeyError(f"{type(self).__name__} has no field {name!r}")
        return self._sg_properties[name]

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any: ...

        def __setattr__(self, name: str, value: Any) -> None: ...


class Object(_Record):
    """An object of a save. Its fields are attributes, and also items: `unit["class"]`.

    Only a created object has values of its own; a loaded one is a row of the file's columns.
    """

    __slots__ = ("__weakref__", "_sg_id", "_sg_own")
    _sg_id: int
    _sg_own: dict[str, Any]

    def __repr__(self) -> str:
        key = self._sg_declaration.key
        label = f" {key.name}={reprlib.repr(self[key.name])}" if key else f" #{self._sg_id}"
        return f"<{type(self).__name__}{label}>"

    def __reduce__(self) -> NoReturn:
        raise TypeError("an object belongs to its save: make another with Save.new")


class Struct(_Record):
    """The value of a struct, with fields as in an `Object`. Compares by its fields."""

    __slots__ = ()
    __hash__ = None  # type: ignore[assignment]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Struct):
            return NotImplemented
        return type(self).__name__ == type(other).__name__ and fields(self) == fields(other)

    @reprlib.recursive_repr()
    def __repr__(self) -> str:
        shown = (f"{name}={reprlib.repr(value)}" for name, value in fields(self).items())
        return f"{type(self).__name__}({', '.join(shown)})"


class Constant(str):
    """The name of an enum's constant. The name of its Python class is the enum's."""

    __slots__ = ()
    _sg_declaration: ClassVar[Declaration]


@dataclass(frozen=True, slots=True)
class Outside:
    """The target of a `link`, or of a `crossref` that leaves the save."""

    class_name: str
    key: int | str


def fields(record: Object | Struct) -> dict[str, Any]:
    """The fields of an object or struct by name, those of base classes first.

    Side fields are not listed, though they can be read and set as items: `unit["$items"]`.
    """
    found = record._sg_properties.items()
    return {name: each.__get__(record) for name, each in found if not name.startswith(SIDE)}
