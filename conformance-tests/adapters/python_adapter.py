"""Puts the Python package to the conformance tests, through its public API alone.

../README.md specifies the protocol.
"""

from __future__ import annotations

import base64
import json
import math
import re
import struct
import sys
import traceback
from collections.abc import Mapping
from dataclasses import asdict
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


def beyond_schema(save: Save) -> list[str]:
    """The descriptor lines of the side fields, and of what add-ons declare."""
    return [line for line in save.descriptors.splitlines() if re.match(r"\S+ \S*[:$]", line)]


def side_fields(lines: list[str], each: Object) -> dict[str, Any]:
    found = {}
    for line in lines:
        owner, _, name = line.split()[1].partition(".")
        if name.startswith("$") and owner in (base.__name__ for base in type(each).__mro__):
            found[name] = each[name]
    return found


def rebuild(old: Save, types: str) -> Save:
    """A new save that shares no object, struct or collection with the old one."""
    history = re.findall(r"^(?:step|add-on) .*", old.descriptors, re.MULTILINE)
    lines = dict.fromkeys([*types.splitlines(), *history, *beyond_schema(old)])
    new = savegraph.create("\n".join(lines))
    sides = beyond_schema(old)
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
        for name, value in (fields(each) | side_fields(sides, each)).items():
            twin[name] = copy(value)
    new.roots.update({name: copy(value) for name, value in old.roots.items()})
    new.summary.update(old.summary)
    new.thumbnail = old.thumbnail
    new.losses = old.losses
    return new


class Report:
    """A save in the JSON form. A rebuild alone would hide a misreading that writing undoes."""

    def __init__(self, save: Save) -> None:
        self._save = save
        self._beyond = beyond_schema(save)
        self._ids = {each: str(number) for number, each in enumerate(objects_of(save))}
        self._types: dict[str, str] = {}
        for words in map(str.split, save.descriptors.splitlines()):
            if words[0] == "field":
                self._types[words[1]] = words[3]
            elif words[0] == "class" and (bases := [w[5:] for w in words if w.startswith("base=")]):
                self._types[words[1]] = bases[0]

    def document(self) -> dict[str, Any]:
        save = self._save
        document = {
            "schema": save.schema,
            "version": save.version,
            "steps": save.steps,
            "addOns": [
                {key: value for key, value in asdict(each).items() if value is not None}
                for each in save.add_ons
            ],
            "losses": save.losses,
            "summary": save.summary,
            "roots": self._value(save.roots, "map<string,any?>"),
            "objects": [self._object(each) for each in self._ids],
        }
        if self._beyond:
            document["descriptors"] = self._beyond
        if save.thumbnail is not None:
            document["thumbnail"] = self._value(save.thumbnail, "bytes")
        return document

    def _object(self, each: Object) -> dict[str, Any]:
        spelled = {"$id": self._ids[each], "$class": type(each).__name__}
        sides = self._fields(each, side_fields(self._beyond, each))
        return spelled | self._fields(each, fields(each)) | ({"$side": sides} if sides else {})

    def _fields(self, record: Object | Struct, values: dict[str, Any]) -> dict[str, Any]:
        spelled = {}
        for name, value in values.items():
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
            return self._fields(value, fields(value))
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
