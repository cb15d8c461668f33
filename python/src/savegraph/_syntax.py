"""The syntax of descriptor lines."""

import json
import re
import reprlib
from collections.abc import Mapping
from dataclasses import replace
from itertools import accumulate

from ._types import ATOMS, IDS, SEQUENCES, Declaration, Type

MAX_NESTING = 32
NAME = r"[A-Za-z_][A-Za-z0-9_]{0,127}+"
_QUALIFIED = rf"{NAME}(?::{NAME})?+"
_NUMBER = r"(?P<number>[0-9]{1,5})"
_HEAD = rf"(?P<name>{_QUALIFIED}) {_NUMBER}"
_LINES = {
    "class": re.compile(
        rf"{_HEAD}(?P<abstract> abstract)?(?: base=(?P<base>{_QUALIFIED}))?"
        rf"(?: is=(?P<interfaces>{_QUALIFIED}(?:,{_QUALIFIED}){{0,255}}))?"
    ),
    "struct": re.compile(_HEAD),
    "enum": re.compile(_HEAD),
    "field": re.compile(
        rf"(?P<owner>{_QUALIFIED})\.(?P<name>\$\${NAME}|\$?{_QUALIFIED}) "
        rf"(?P<annex>\+)?{_NUMBER} (?P<type>[!-~]++)(?P<key> key)?"
        r"(?: default=(?P<default>[!-~]++))?"
    ),
    "constant": re.compile(rf"(?P<owner>{_QUALIFIED})\.(?P<name>{NAME}) {_NUMBER}"),
}
_POINTERS = {"crossref", "weak", "link"}
_WORD = re.compile(_QUALIFIED)
_QUALIFIER = re.compile(rf"({NAME}):")
_STRING = re.compile(r'"(?:[!#-\[\]-~]|\\u[0-9a-f]{4})*+"')
_SKELETON = re.compile(r"(?:null|[\[\],])*+")
TYPE_WORDS = {*ATOMS, *SEQUENCES, *_POINTERS, "map"}


class DescriptorError(Exception):
    """Bad descriptors. Callers know whether that means a damaged file or a bad argument."""


def require(condition: object, problem: str) -> None:
    if not condition:
        raise DescriptorError(problem)


def parse_line(line: str) -> tuple[str, dict[str, str]]:
    """The line's first word and its other words by name; optional ones are empty if absent."""
    kind, _, rest = line.partition(" ")
    match = _LINES[kind].fullmatch(rest) if kind in _LINES else None
    if not match:
        raise DescriptorError(f"{reprlib.repr(line)} is not a descriptor line")
    return kind, match.groupdict("")


def add_ons_in(text: str) -> list[str]:
    """The add-ons in the qualified names of a name, a list of names or a `TYPE`."""
    return _QUALIFIER.findall(text) if ":" in text else []


def check_default(text: str) -> None:
    skeleton = _STRING.sub("null", text)
    require(_SKELETON.fullmatch(skeleton), "the default is malformed")
    depths = accumulate((char == "[") - (char == "]") for char in skeleton)
    require(max(depths) <= MAX_NESTING + 1, "the default is nested too deeply")
    try:
        json.loads(skeleton)
    except ValueError:
        raise DescriptorError("the default is malformed") from None


class TypeParser:
    """Reads one `TYPE`, given the described types by name."""

    def __init__(self, text: str, described: Mapping[str, Declaration]) -> None:
        self._text = text
        self._described = described
        self._at = 0

    def parse(self) -> Type:
        result = self._type(0)
        require(self._at == len(self._text), "the type is malformed")
        return result

    def _type(self, depth: int) -> Type:
        require(depth <= MAX_NESTING, f"the type is nested more than {MAX_NESTING} deep")
        inner = self._required(depth)
        if not self._text.startswith("?", self._at):
            return inner
        self._at += 1
        require(inner.kind != "weak", "a weak reference cannot be optional")
        if inner.kind in IDS or inner.kind == "string":
            return replace(inner, text=inner.text + "?", nullable=True)
        return Type("optional", inner.text + "?", (inner,), nullable=True)

    def _required(self, depth: int) -> Type:
        start = self._at
        word = self._word()
        if word in ATOMS:
            return ATOMS[word]
        if word not in TYPE_WORDS or not self._text.startswith("<", self._at):
            return self._value_type(word) or Type("ref", word, target=word)
        self._at += 1
        args, target = [], ""
        if word in _POINTERS:
            target = self._word()
            is_class = target not in ATOMS and not self._value_type(target)
            require(is_class, f"{word} needs a class or an interface")
        else:
            args.append(self._type(depth + 1))
            require(word != "queue" or not args[0].nullable, "a queue cannot hold null")
            if word == "map":
                self._expect(",")
                args.append(self._type(depth + 1))
        self._expect(">")
        return Type(word, self._text[start : self._at], tuple(args), target)

    def _value_type(self, name: str) -> Type | None:
        found = self._described.get(name)
        return found.type if found and found.kind != "class" else None

    def _word(self) -> str:
        match = _WORD.match(self._text, self._at)
        if not match:
            raise DescriptorError("the type is malformed")
        self._at = match.end()
        return match[0]

    def _expect(self, mark: str) -> None:
        require(self._text.startswith(mark, self._at), "the type is malformed")
        self._at += 1
