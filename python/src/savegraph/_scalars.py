"""Checks of single numbers and strings, and the types that tell an `any` which box to use."""

import math
import re
import reprlib
import struct
from collections.abc import Callable
from typing import Any, ClassVar, Self

import numpy as np

from ._floats import narrow, widen
from ._types import INTEGERS
from .errors import InvalidValueError

_FLOAT32 = struct.Struct("<f")
_PAIR = re.compile("[\ud800-\udbff][\udc00-\udfff]")


def mismatch(expected: str, value: object) -> InvalidValueError:
    huge = isinstance(value, int) and value.bit_length() > 1000
    shown = "a huge int" if huge else reprlib.repr(value)
    return InvalidValueError(f": expected {expected}, not {shown}")


def located(error: InvalidValueError, place: str) -> InvalidValueError:
    """The error with one more step of its path in front; paths are built only on failure."""
    error.args = (place + error.args[0],)
    return error.with_traceback(None)


def _integer(kind: str) -> Callable[[Any], int]:
    allowed = INTEGERS[kind]

    def check(value: Any) -> int:
        if type(value) is int and value in allowed:
            return value
        if not isinstance(value, int | np.integer) or isinstance(value, bool):
            raise mismatch(kind, value)
        if (number := int(value)) not in allowed:
            raise mismatch(f"{kind} ({allowed[0]} to {allowed[-1]})", value)
        return number

    return check


def _bool(value: Any) -> bool:
    if not isinstance(value, bool | np.bool_):
        raise mismatch("bool", value)
    return bool(value)


def _float64(value: Any, kind: str = "float64") -> float:
    if type(value) is float:
        return value
    if isinstance(value, np.float32):
        return widen(np.array([value]))[0]
    if isinstance(value, float | int | np.floating | np.integer) and not isinstance(value, bool):
        try:
            return float(value)
        except OverflowError:
            pass
    raise mismatch(kind, value)


def _float32(value: Any) -> float:
    number = value if type(value) is float else _float64(value, "float32")
    if math.isnan(number):
        return widen(narrow([number]))[0]
    try:
        rounded: float = _FLOAT32.unpack(_FLOAT32.pack(number))[0]
    except OverflowError:
        raise mismatch("a number in the range of float32", value) from None
    return rounded


def _char(value: Any) -> str:
    if not isinstance(value, str) or len(value) != 1 or ord(value) > 0xFFFF:
        raise mismatch("char (one UTF-16 code unit)", value)
    return str.__str__(value)


def _string(value: Any) -> str:
    if not isinstance(value, str):
        raise mismatch("string", value)
    if value.isascii() or not _PAIR.search(value):
        return str.__str__(value)
    # Two halves of a pair side by side are one character to every other reader.
    return value.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "surrogatepass")


def _bytes(value: Any) -> bytes:
    if not isinstance(value, bytes | bytearray | memoryview):
        raise mismatch("bytes", value)
    return bytes(value)


CHECKS: dict[str, Callable[[Any], Any]] = {kind: _integer(kind) for kind in INTEGERS} | {
    "bool": _bool,
    "char": _char,
    "float32": _float32,
    "float64": _float64,
    "string": _string,
    "bytes": _bytes,
}


class _Tagged:
    __slots__ = ()
    _kind: ClassVar[str]

    def __new__(cls, value: Any) -> Self:
        try:
            return super().__new__(cls, CHECKS[cls._kind](value))  # type: ignore[call-arg]
        except InvalidValueError as error:
            raise located(error, cls.__name__) from None


class _TaggedNumber(_Tagged):
    """`+=`, `-=` and `*=` keep the box, so that other programs find the type they stored."""

    __slots__ = ()

    def __iadd__(self: Any, other: Any) -> Any:
        return type(self)(self + other)

    def __isub__(self: Any, other: Any) -> Any:
        return type(self)(self - other)

    def __imul__(self: Any, other: Any) -> Any:
        return type(self)(self * other)


class Int8(_TaggedNumber, int):
    """An `int8` in an `any`."""

    __slots__ = ()
    _kind = "int8"


class Int16(_TaggedNumber, int):
    """An `int16` in an `any`."""

    __slots__ = ()
    _kind = "int16"


class Int32(_TaggedNumber, int):
    """An `int32` in an `any`. A plain `int` that fits is saved as one too."""

    __slots__ = ()
    _kind = "int32"


class Int64(_TaggedNumber, int):
    """An `int64` in an `any`."""

    __slots__ = ()
    _kind = "int64"


class Float32(_TaggedNumber, float):
    """A `float32` in an `any`. A plain `float` is a `float64`."""

    __slots__ = ()
    _kind = "float32"


class Char(_Tagged, str):
    """A `char` in an `any`. A plain `str` is a `string`."""

    __slots__ = ()
    _kind = "char"


TAGS: dict[str, type[Any]] = {tag._kind: tag for tag in (Int8, Int16, Int32, Int64, Float32, Char)}
_BOXES: dict[type[Any], str] = {
    **{tag: kind for kind, tag in TAGS.items()},
    **{np.dtype(kind).type: kind for kind in ("int8", "int16", "int32", "int64", "float32")},
    **dict.fromkeys((bool, np.bool_), "bool"),
    **dict.fromkeys((bytes, bytearray, memoryview), "bytes"),
}


def scalar_box(value: object) -> str | None:
    """The kind of box for a number, string or bytes in an `any`."""
    if kind := _BOXES.get(type(value)):
        return kind
    if isinstance(value, int | np.integer):
        return "int32" if int(value) in INTEGERS["int32"] else "int64"
    if isinstance(value, float):
        return "float64"
    return "string" if isinstance(value, str) else None
