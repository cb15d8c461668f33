"""The values of one field, for all loaded objects.

A created object has an ID past every column, so its row raises `IndexError`: a loaded object,
the common case, then needs no test. The getters are the hot path of visiting a graph.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from ._columns import Column
from ._floats import narrow, widen
from ._types import SCALARS
from ._values import Object

_BLOCK = 256
_UNREAD = object()


class Cells:
    """Scalars live in the column itself; other values are decoded in blocks and then kept."""

    def __init__(
        self,
        name: str,
        first: int,
        count: int,
        column: Column,
        decode: Callable[[Column, int, int], list[Any]],
    ) -> None:
        self.column = column
        self.in_place = column.type.kind in SCALARS
        self.may_differ = False
        """Whether the values may no longer be those of the column."""
        self.is_decoded = np.zeros(count, bool)
        """For each row, whether its value is a Python value, which may have changed since."""
        self._name = name
        self._first = first
        self._decode = decode
        self._values: list[Any] = [] if self.in_place else [_UNREAD] * count

    def getter(self) -> Callable[[Object], Any]:
        name, first, values, kind = self._name, self._first, self._values, self.column.type.kind
        data = self.column.data
        view = data.view(data.dtype.char).data

        def decoded(source: Object) -> Any:
            try:
                value = values[source._sg_id - first]
            except IndexError:
                return source._sg_own[name]
            return value if value is not _UNREAD else self._fill(source._sg_id - first)

        def number(source: Object) -> Any:
            try:
                return view[source._sg_id - first]
            except IndexError:
                return source._sg_own[name]

        def float32(source: Object) -> Any:
            try:
                value = view[source._sg_id - first]
            except IndexError:
                return source._sg_own[name]
            return value if value == value else widen(data[[source._sg_id - first]])[0]

        def char(source: Object) -> Any:
            value = number(source)
            return value if isinstance(value, str) else chr(value)

        return {"float32": float32, "char": char}.get(kind, number if self.in_place else decoded)

    def put(self, target: Object, value: Any) -> None:
        row, data, kind = target._sg_id - self._first, self.column.data, self.column.type.kind
        if row >= len(data if self.in_place else self._values):
            target._sg_own[self._name] = value
        elif kind == "float32" and value != value:
            data[row : row + 1] = narrow([value])
        elif self.in_place:
            data[row] = ord(value) if kind == "char" else value
        else:
            self._values[row] = value
            self.is_decoded[row] = True
            self.may_differ = True

    def fill_all(self) -> None:
        for row, value in enumerate(self._values):
            if value is _UNREAD:
                self._fill(row)

    def _fill(self, row: int) -> Any:
        values = self._values
        start = row - row % _BLOCK
        end = min(start + _BLOCK, len(values))
        block = self._decode(self.column, start, end)
        kept = zip(values[start:end], block, strict=True)
        values[start:end] = [new if old is _UNREAD else old for old, new in kept]
        self.is_decoded[start:end] = True
        self.may_differ |= self.column.type.kind == "struct"
        return values[row]
