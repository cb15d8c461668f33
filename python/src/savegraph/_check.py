"""Checks Python values against types, on assignment and again on saving."""

from __future__ import annotations

import reprlib
from collections import deque
from collections.abc import Callable, Iterable, Mapping
from collections.abc import Set as AbstractSet
from functools import partial
from typing import TYPE_CHECKING, Any

from ._keyed import SEQUENCE_TYPES, Map, Set, keyed, pairs
from ._scalars import CHECKS, TAGS, located, mismatch, scalar_box
from ._types import BOXES, MAX_BOX_DEPTH, Declaration, Type
from ._values import Constant, Object, Outside, Struct, fields
from .errors import InvalidValueError

if TYPE_CHECKING:
    from ._classes import Classes

_SEQUENCES = (*SEQUENCE_TYPES, deque, range)
_FEW = 16
_KEPT: dict[type, Any] = {list: list, dict: (dict, Map), Map: (dict, Map), Set: (set, Set)}


def uses_dict(key: Type) -> bool:
    """Whether a `dict` tells such keys apart, with hashes that a crafted file cannot steer."""
    return key.kind in ("string", "char", "bool", "enum", "ref", "weak")


class Checker:
    """Makes a copy of a value as loading would give it, and reports the objects it saves."""

    def __init__(
        self, classes: Classes, found: Callable[[Iterable[Any]], None] | None = None
    ) -> None:
        self._classes = classes
        self._found = found
        self._boxes: list[tuple[Type, Any, int]] = []
        self._depth = 0
        self._long_strings: dict[str, str] = {}
        self._handlers: dict[str, Callable[[Type, Any], Any]] = {
            **dict.fromkeys(CHECKS, lambda type_, value: CHECKS[type_.kind](value)),
            **dict.fromkeys(("list", "queue", "array"), self._sequence),
            **dict.fromkeys(("ref", "weak", "crossref", "link"), self._reference),
            "optional": lambda type_, value: self._value(type_.args[0], value),
            "string": self._string,
            "set": self._set,
            "map": self._map,
            "struct": self._struct,
            "enum": self._enum,
            "any": self._any,
        }

    def check(self, type_: Type, value: Any) -> Any:
        result = self.outer(type_, value)
        # Boxes wait in a list, since together they nest deeper than Python's stack.
        while self._boxes:
            type_, inner, self._depth = self._boxes.pop()
            try:
                self._value(type_, inner)
            except InvalidValueError as error:
                raise located(error, "" if inner is value else "[...]") from None
        if not self._found:  # Only a snapshot's checker is short-lived.
            self._long_strings.clear()
        return result

    def outer(self, type_: Type, value: Any) -> Any:
        """As `check`, but does not look into collections and structs in an `any`."""
        self._depth = 0
        self._boxes = []
        return self._value(type_, value)

    def box(self, value: Any) -> Declaration:
        """The box of a value in an `any` that is neither null nor an object."""
        if isinstance(value, Constant | Struct):
            theirs = value._sg_declaration
            ours = self._classes.schema.by_name.get(theirs.name)
            if ours and ours.kind == theirs.kind:
                return ours
        elif kind := scalar_box(value):
            return BOXES[kind]
        elif isinstance(value, list | tuple | Mapping):
            return BOXES["map" if isinstance(value, Mapping) else "list"]
        raise mismatch("an object, struct, constant, number, string, bytes, list or map", value)

    def _value(self, type_: Type, value: Any) -> Any:
        if value is None:
            if type_.nullable or type_.kind == "weak":
                return None
            raise mismatch(type_.text, value)
        return self._handlers[type_.kind](type_, value)

    def _string(self, _: Type, value: Any) -> Any:
        if type(value) is not str or len(value) < 1000 or value.isascii():
            return CHECKS["string"](value)
        if value not in self._long_strings:  # One huge string may be used a million times.
            self._long_strings[value] = CHECKS["string"](value)
        return self._long_strings[value]

    def _items(self, outer: Type, part: int, values: Iterable[Any], names: Any = None) -> list[Any]:
        type_ = outer.args[part]
        required = type_.kind == "weak" and outer.drops_nulls
        result: list[Any] = []
        try:
            for value in values:
                if required and value is None:
                    raise mismatch(type_.target, value)
                result.append(self._value(type_, value))
        except InvalidValueError as error:
            name = reprlib.repr(names[len(result)] if names else len(result))
            is_key = outer.kind == "map" and not part
            raise located(error, f"[key {name}]" if is_key else f"[{name}]") from None
        return result

    def _sequence(self, type_: Type, value: Any) -> list[Any]:
        if not isinstance(value, _SEQUENCES) or getattr(value, "ndim", 1) == 0:
            raise mismatch(type_.text, value)
        item = type_.args[0]
        # A long list of objects is checked by their few classes.
        if item.kind == "ref" and len(value) > _FEW:
            samples = dict(zip(map(type, value), value, strict=True)).values()
            if all(self._is_own(each, item.target) for each in samples):
                if self._found:
                    self._found(value)
                return list(value)
        return self._items(type_, 0, value)

    def _is_own(self, value: Any, target: str) -> bool:
        return (
            isinstance(value, Object)
            and target in value._sg_declaration.supertypes
            and self._classes.owns(value)
        )

    def _set(self, type_: Type, value: Any) -> Any:
        if not isinstance(value, (AbstractSet, list, tuple)):
            raise mismatch(type_.text, value)
        return self._distinct(type_, self._items(type_, 0, value), None)

    def _map(self, type_: Type, value: Any) -> Any:
        if not isinstance(value, Mapping):
            raise mismatch(type_.text, value)
        keys = self._items(type_, 0, value)
        values = self._items(type_, 1, (item for _, item in pairs(value)), keys)
        return self._distinct(type_, keys, values)

    def _distinct(self, type_: Type, keys: list[Any], values: list[Any] | None) -> Any:
        result = collect(self._classes, type_, keys, values)
        if len(result) < len(keys):
            raise InvalidValueError(f": two entries of the {type_.text} are the same once saved")
        return result

    def _struct(self, type_: Type, value: Any) -> Struct:
        declared = type_.declaration
        names = declared.fields.keys()
        given: Iterable[Any]
        if isinstance(value, Struct) and value._sg_declaration is declared:
            given = [each.__get__(value) for each in value._sg_properties.values()]
        elif isinstance(value, tuple) and len(value) == len(names):
            given = value
        else:
            is_alike = isinstance(value, Struct) and type(value).__name__ == declared.name
            by_name = fields(value) if is_alike else value
            if not isinstance(by_name, dict) or by_name.keys() != names:
                raise mismatch(f"{declared.name}({', '.join(names)})", value)
            given = [by_name[name] for name in names]
        checked = []
        for (name, field), item in zip(declared.fields.items(), given, strict=True):
            try:
                checked.append(self._value(field.type, item))
            except InvalidValueError as error:
                raise located(error, f".{name}") from None
        return self._classes.struct(declared, checked)

    def _enum(self, type_: Type, value: Any) -> Constant:
        declared = type_.declaration
        other = isinstance(value, Constant) and type(value).__name__ != declared.name
        if not isinstance(value, str) or other or value not in declared.constants:
            raise mismatch(f"a {declared.name} of {reprlib.repr([*declared.constants])}", value)
        return self._classes.constants(declared)[declared.constants[value]]

    def _reference(self, type_: Type, value: Any) -> Any:
        if type_.kind in ("crossref", "link") and isinstance(value, Outside):
            return self._outside(type_, value)
        if not isinstance(value, Object) or type_.target not in value._sg_declaration.supertypes:
            raise mismatch(type_.text, value)
        declared = value._sg_declaration
        key = declared.key
        if type_.kind == "link":
            return self._outside(type_, Outside(type_.target, value[key.name] if key else 0))
        if type_.kind == "crossref" and key and not self._classes.owns(value):
            return self._outside(type_, Outside(declared.name, value[key.name]))
        return self._object(value, strong=type_.kind == "ref")

    def _object(self, value: Object, strong: bool) -> Object:
        if not self._classes.owns(value):
            raise InvalidValueError(
                f": {value!r} belongs to another save; make one here with `new`"
            )
        if strong and self._found:
            self._found((value,))
        return value

    def _outside(self, type_: Type, value: Outside) -> Outside:
        declared = self._classes.schema.by_name.get(value.class_name)
        if not declared or not declared.key:
            raise InvalidValueError(f": {value.class_name} is not a described class with a key")
        if type_.target not in declared.supertypes:
            raise mismatch(type_.text, value)
        name = type_.target if type_.kind == "link" else declared.name
        if name != declared.name:
            return self._outside(type_, Outside(name, value.key))
        return Outside(name, self._value(declared.key.type, value.key))

    def _any(self, _: Type, value: Any) -> Any:
        if isinstance(value, Object):
            return self._object(value, strong=True)
        if self._depth == MAX_BOX_DEPTH:
            raise InvalidValueError(f": a value holds itself, or lies over {MAX_BOX_DEPTH} deep")
        box = self.box(value).type
        if box.kind in ("list", "map", "struct"):
            self._boxes.append((box, value, self._depth + 1))
            return value
        checked = self._value(box, value)
        return TAGS[box.kind](checked) if box.kind in TAGS else checked


def collect(classes: Classes, type_: Type, keys: list[Any], values: list[Any] | None) -> Any:
    """The Python collection for a set or map."""
    if values is not None and uses_dict(type_.args[0]):
        return dict(zip(keys, values, strict=True))
    return keyed(partial(_checked_key, classes, type_.args[0]), keys, values)


def _checked_key(classes: Classes, type_: Type, key: Any) -> Any:
    return classes.checker.check(type_, key)


def assigned(classes: Classes, type_: Type, value: Any, place: str) -> Any:
    """What a field holds once `value` is assigned to it.

    A collection or struct stays the caller's own, so later changes to it are saved too.
    """
    try:
        if value is not None and type_.kind in CHECKS:
            return CHECKS[type_.kind](value)
        checked = classes.checker.check(type_, value)
    except InvalidValueError as error:
        raise located(error, place) from None
    if isinstance(checked, Struct):
        return value if type(value) is type(checked) else checked
    return value if isinstance(value, _KEPT.get(type(checked), ())) else checked
