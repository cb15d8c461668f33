"""Puts the Python package to the conformance tests, through its public API alone.

../README.md specifies the protocol.
"""

from __future__ import annotations

import base64
import json
import math
import struct
import sys
import traceback
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import savegraph
from savegraph import Constant, Object, Outside, Save, Struct, fields

REFUSALS = {
    savegraph.NotASaveError: "not-a-save",
    savegraph.DamagedSaveError: "damaged",
    savegraph.TooNewError: "too-new",
    savegraph.IncompatibleSaveError: "incompatible",
    savegraph.LimitError: "limit",
}
BOXES = {
    bool: "bool",
    savegraph.Char: "char",
    savegraph.Int8: "int8",
    savegraph.Int16: "int16",
    savegraph.Int32: "int32",
    savegraph.Int64: "int64",
    savegraph.Float32: "float32",
    float: "float64",
    str: "string",
    bytes: "bytes",
    list: "list",
}


def objects_of(save: Save) -> list[Object]:
    lines = [line.split() for line in save.descriptors.splitlines()]
    tops = [w[1] for w in lines if w[0] == "class" and not any("base=" in word for word in w)]
    return [each for top in tops for each in save.all(top)]


def rebuild(old: Save, types: str) -> Save:
    """A new save that shares no object, struct or collection with the old one."""
    new = savegraph.create(types)
    twins = {each: new.new(type(each).__name__) for each in objects_of(old)}

    def copy(value: Any) -> Any:
        if isinstance(value, Object):
            return twins[value]
        if isinstance(value, Struct):
            return new.new(type(value).__name__, **{k: copy(v) for k, v in fields(value).items()})
        if isinstance(value, Constant):
            return new.constant(type(value).__name__, str(value))
        if isinstance(value, Mapping):
            return savegraph.Map((copy(key), copy(item)) for key, item in value.items())
        if isinstance(value, savegraph.Set):
            return savegraph.Set(map(copy, value))
        return [*map(copy, value)] if isinstance(value, list) else value

    for each, twin in twins.items():
        for name, value in fields(each).items():
            twin[name] = copy(value)
    new.roots.update({name: copy(value) for name, value in old.roots.items()})
    new.summary.update(old.summary)
    new.thumbnail = old.thumbnail
    return new


class Report:
    """A save in the JSON form. A rebuild alone would hide a misreading that writing undoes."""

    def __init__(self, save: Save) -> None:
        self._save = save
        self._ids = {each: str(number) for number, each in enumerate(objects_of(save))}
        self._types: dict[str, str] = {}
        for words in map(str.split, save.descriptors.splitlines()):
            if words[0] == "field":
                self._types[words[1]] = words[3]
            elif bases := [word[5:] for word in words if word.startswith("base=")]:
                self._types[words[1]] = bases[0]

    def document(self) -> dict[str, Any]:
        save = self._save
        document = {
            "schema": save.schema,
            "version": save.version,
            "summary": save.summary,
            "roots": self._value(save.roots, "map<string,any?>"),
            "objects": [
                {"$id": name, "$class": type(each).__name__, **self._fields(each)}
                for each, name in self._ids.items()
            ],
        }
        if save.thumbnail is not None:
            document["thumbnail"] = self._value(save.thumbnail, "bytes")
        return document

    def _fields(self, record: Object | Struct) -> dict[str, Any]:
        spelled = {}
        for name, value in fields(record).items():
            owner = type(record).__name__
            while f"{owner}.{name}" not in self._types:
                owner = self._types[owner]
            spelled[name] = self._value(value, self._types[f"{owner}.{name}"])
        return spelled

    def _value(self, value: Any, declared: str) -> Any:
        kind, _, inner = declared.removesuffix("?").removesuffix(">").partition("<")
        if value is None:
            return None
        if isinstance(value, Object):
            return {"$ref": self._ids[value]}
        if isinstance(value, Outside):
            if kind == "link":
                return {"$link": value.key}
            return {"$class": value.class_name, "$key": value.key}
        if kind == "any":
            return self._box(value)
        if isinstance(value, Struct):
            return self._fields(value)
        if kind == "map":
            keys, values = _halves(inner)
            pairs = [(self._value(k, keys), self._value(v, values)) for k, v in value.items()]
            return dict(pairs) if keys == "string" else pairs
        if inner:
            return [self._value(item, inner) for item in value]
        if kind == "bytes":
            return base64.b64encode(value).decode()
        return _float(value, kind) if isinstance(value, float) else value

    def _box(self, value: Any) -> Any:
        if isinstance(value, Mapping):
            return {"map": self._value(value, "map<any?,any?>")}
        kind = type(value).__name__ if isinstance(value, Struct | Constant) else BOXES[type(value)]
        content = self._value(value, "list<any?>" if kind == "list" else kind)
        return content if kind in ("bool", "int32", "string", "list") else {kind: content}


def _halves(arguments: str) -> tuple[str, str]:
    for at, letter in enumerate(arguments):
        if letter == "," and arguments.count("<", 0, at) == arguments.count(">", 0, at):
            return arguments[:at], arguments[at + 1 :]
    raise ValueError(f"not the arguments of a map: {arguments}")


def _float(value: float, kind: str) -> float | str:
    if not math.isnan(value):
        return json.dumps(value) if math.isinf(value) else value
    (bits,) = struct.unpack("Q", struct.pack("d", value))
    if kind == "float32":  # By hand, as the processor would make a signalling NaN quiet.
        bits = bits >> 63 << 31 | 0x7F800000 | bits >> 29 & 0x7FFFFF
    return f"NaN:{bits:x}"


def load(request: dict[str, Any]) -> dict[str, str]:
    types = Path(request["schema"], "types").read_text() if "schema" in request else None
    try:
        save = savegraph.load(request["file"], descriptors=types, max_memory=1 << 30)
    except savegraph.SaveError as error:
        return {"outcome": "refused", "kind": REFUSALS[type(error)], "message": str(error)}
    try:
        save.verify()
    except savegraph.DamagedSaveError as error:
        return {"outcome": "refused", "kind": "repeat", "message": str(error)}
    if types is not None:
        out = Path(request["out"])
        (out / "values.json").write_text(json.dumps(Report(save).document()))
        rebuilt = rebuild(save, types)
        (out / "rebuilt.sav").write_bytes(rebuilt.to_bytes())
        (out / "rebuilt-packed.sav").write_bytes(rebuilt.to_bytes(packed=True))
        (out / "saved-again.sav").write_bytes(save.to_bytes(packed=False))
    return {"outcome": "ok"}


def answer(request: dict[str, Any]) -> dict[str, str]:
    """A `verify` request is a `load` without a schema, and there is nothing to prepare."""
    try:
        return {"outcome": "ok"} if request["request"] == "prepare" else load(request)
    except Exception:
        return {"outcome": "crashed", "message": traceback.format_exc()}


if __name__ == "__main__":
    lacks = {"conversion": "the package reads a save by its own descriptors"}
    print(json.dumps({"name": "Python", "lacks": lacks}), flush=True)
    for line in sys.stdin:
        print(json.dumps(answer(json.loads(line))), flush=True)
