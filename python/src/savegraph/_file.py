"""Opens the bytes of a file: the seal, the root table, the summary and the graph."""

import re
import zlib
from dataclasses import dataclass, field

from ._budget import MAX_FILE, Budget
from ._buffer import U8, Table, number_at, utf8
from ._history import MAX_VERSION, History
from ._packing import unpack
from ._reader import GraphReader, StoredGraph
from ._schema import MAX_DESCRIPTORS, Schema
from ._syntax import NAME, DescriptorError
from ._types import Array
from ._validate import Validator
from .errors import DamagedSaveError, LimitError, NotASaveError, TooNewError

FORMAT = 2
IDENTIFIER = b"SAVG"
MARKER = b"SAVGseal"
TAIL = b"SAVG.end"
SEAL_END = 24


@dataclass
class Contents:
    schema: Schema
    graph: StoredGraph | None = None
    summary: dict[str, str] = field(default_factory=dict)
    thumbnail: bytes | None = None
    packed: bool = False
    losses: list[str] = field(default_factory=list)


def checksum(data: Array) -> int:
    return zlib.crc32(data[SEAL_END:].data, zlib.crc32(data[: SEAL_END - 4].data))


def lowest_format(history: History, descriptors: str) -> int:
    """Only a slot in an annex starts with a plus sign."""
    return 2 if history.needs_format_2 or " +" in descriptors else 1


def check_identifier(head: bytes) -> None:
    if not head:
        raise NotASaveError("not a save: the file is empty")
    if head[4:8] != IDENTIFIER and head[8:16] != MARKER:
        raise NotASaveError(f"not a save: the file starts with {head[:8]!r}")


def charge_file(size: int, budget: Budget) -> None:
    if size > MAX_FILE:
        raise LimitError("a save is smaller than 2 GiB")
    budget.charge(size, "the file")


def read(data: Array, budget: Budget) -> Contents:
    """Validates `data`, a writable array of bytes that the columns then share."""
    check_identifier(data[:16].tobytes())
    sealed = data[8:16].tobytes() == MARKER
    if sealed:
        _check_seal(data)
    root = Table(data, 0, "the root table")
    if not sealed and min(root.position, root.vtable) >= SEAL_END:
        raise DamagedSaveError("the seal's marker is damaged")
    if (found := root.number(0, "<H")) > FORMAT:
        raise TooNewError(f"the file has format {found}, and this package reads up to {FORMAT}")
    if not found:
        raise DamagedSaveError("the file has format 0")
    contents = Contents(_schema(root, found, budget), packed=root.has(7))
    if root.has(4):
        summary = root.vector(4, U8, "summary")
        if sealed and zlib.crc32(summary.data) != root.number(5):
            raise DamagedSaveError("the summary's checksum is wrong")
        budget.charge(32 * len(summary), "the summary")
        _read_summary(Table(summary, 0, "summary"), contents)
    if root.has(10):
        losses = root.vector(10, U8, "losses")
        budget.charge(32 * len(losses), "the losses")
        contents.losses = utf8(losses, "losses").split("\n")[:-1]
    if root.has(6) == contents.packed:
        raise DamagedSaveError("the file must have exactly one of graph and packed")
    if contents.packed:
        table = Table(unpack(root.table(7, "packed"), budget), 0, "graph")
    else:
        table = root.table(6, "graph")
    contents.graph = GraphReader(table, contents.schema, budget).read()
    Validator(contents.graph, contents.schema, budget).run()
    return contents


def _check_seal(data: Array) -> None:
    if len(data) < SEAL_END + len(TAIL):
        raise DamagedSaveError(f"the file is cut off after {len(data)} bytes")
    if (stated := number_at(data, 16, "<I", "the seal")) != len(data):
        raise DamagedSaveError(f"the file has {len(data):,} bytes, but was saved with {stated:,}")
    if data[4:8].tobytes() != IDENTIFIER or data[-len(TAIL) :].tobytes() != TAIL:
        raise DamagedSaveError("the start or the end of the file is damaged")
    if checksum(data) != number_at(data, 20, "<I", "the seal"):
        raise DamagedSaveError("the file's checksum is wrong")


def _schema(root: Table, stated_format: int, budget: Budget) -> Schema:
    name = utf8(root.vector(1, U8, "schema"), "schema")
    if not re.fullmatch(NAME, name):
        raise DamagedSaveError("the schema's name is malformed")
    if (version := root.number(2)) > MAX_VERSION:
        raise DamagedSaveError(f"the schema's version {version} is out of range")
    descriptors = root.vector(3, U8, "descriptors")
    if len(descriptors) > MAX_DESCRIPTORS:
        raise LimitError("the descriptors take more than 16 MiB")
    budget.charge(64 * len(descriptors), "the descriptors")
    text = utf8(descriptors, "descriptors")
    *lines, rest = text.split("\n")
    if rest:
        raise DamagedSaveError("descriptors: the last line has no end")
    try:
        history = History.read(root)
        history.check(name, version)
    except DescriptorError as error:
        raise DamagedSaveError(f"steps and add-ons: {error}") from None
    if stated_format < lowest_format(history, text):
        raise DamagedSaveError("the file has a named step, an add-on or an annex, but format 1")
    try:
        return Schema(name, version, history, lines)
    except DescriptorError as error:
        raise DamagedSaveError(f"descriptors: {error}") from None


def _read_summary(table: Table, contents: Contents) -> None:
    if table.has(2):
        contents.thumbnail = table.vector(2, U8, "summary.thumbnail").tobytes()
    if not table.has(0) and not table.has(1):
        return
    columns = [table.strings(*table.span(slot, 4, "summary"), "summary") for slot in (0, 1)]
    if sum(4 * len(lengths) + int(lengths.sum()) for _, lengths in columns) > len(table.data):
        raise DamagedSaveError("summary: its strings overlap")
    keys, values = (
        [utf8(table.data[at : at + size], "summary") for at, size in zip(*column, strict=True)]
        for column in columns
    )
    if not len(set(keys)) == len(keys) == len(values):
        raise DamagedSaveError("summary: a key repeats, or keys and values differ in number")
    contents.summary = dict(zip(keys, values, strict=True))
