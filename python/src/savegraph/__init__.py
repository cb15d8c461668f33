"""Reads, edits and writes Savegraph saves, without a JVM or generated code.

save = savegraph.load("town.sav")
save.root.people[0].name = "Ann"
save.write("town.sav")
"""

from ._history import AddOn
from ._keyed import Map, Set
from ._save import Save, create, from_bytes, load
from ._scalars import Char, Float32, Int8, Int16, Int32, Int64
from ._values import Constant, Object, Outside, Struct, fields
from .errors import (
    DamagedSaveError,
    IncompatibleSaveError,
    InvalidGraphError,
    InvalidValueError,
    LimitError,
    NotASaveError,
    SaveError,
    TooNewError,
    UnresolvedReferenceError,
)

__all__ = [
    "AddOn",
    "Char",
    "Constant",
    "DamagedSaveError",
    "Float32",
    "IncompatibleSaveError",
    "Int8",
    "Int16",
    "Int32",
    "Int64",
    "InvalidGraphError",
    "InvalidValueError",
    "LimitError",
    "Map",
    "NotASaveError",
    "Object",
    "Outside",
    "Save",
    "SaveError",
    "Set",
    "Struct",
    "TooNewError",
    "UnresolvedReferenceError",
    "create",
    "fields",
    "from_bytes",
    "load",
]
