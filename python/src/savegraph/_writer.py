"""Frames columns as a sealed file, with the stock FlatBuffers builder."""

import re
import struct
import zlib
from collections import defaultdict
from collections.abc import Sequence

import flatbuffers
import numpy as np

from ._buffer import U8, U16, U32
from ._columns import Column, Graph
from ._file import IDENTIFIER, MARKER, SEAL_END, TAIL, Contents, checksum, lowest_format
from ._history import AddOn
from ._packing import pack
from ._types import ANNEXES, Array
from .errors import InvalidValueError, LimitError

_SURROGATE = re.compile("[\ud800-\udfff]")
_ENCODED_SURROGATE = re.compile(b"\xed[\xa0-\xbf]")


class _Framer:
    """Offsets are the builder's: counted from the end of the buffer."""

    def __init__(self) -> None:
        self.builder = flatbuffers.Builder()
        self._vectors: list[tuple[int, int, int]] = []

    def table(self, offsets: dict[int, int], numbers: dict[int, int] | None = None) -> int:
        self.start(offsets, numbers or {})
        return int(self.builder.EndObject())

    def start(self, offsets: dict[int, int], numbers: dict[int, int]) -> None:
        self.builder.StartObject(max([*offsets, *numbers], default=-1) + 1)
        for slot, offset in offsets.items():
            self.builder.PrependUOffsetTRelativeSlot(slot, offset, 0)
        for slot, number in numbers.items():
            self.builder.PrependUint32Slot(slot, number, 0)

    def vector(self, values: Array) -> int:
        offset = int(self.builder.CreateNumpyVector(values))
        self._vectors.append((offset - 4, values.itemsize, len(values)))
        return offset

    def vectors(self, *vectors: Array) -> int:
        return self.table(dict(enumerate(map(self.vector, vectors))))

    def strings(self, texts: list[bytes]) -> int:
        # One block holds all strings: a builder call for each is several times slower.
        lengths = np.fromiter(map(len, texts), np.int64, len(texts))
        sizes = (lengths + 8) & ~3
        starts = np.cumsum(sizes) - sizes
        block = np.zeros(sizes.sum(), U8)
        block.view(U32)[starts // 4] = lengths
        parts = np.stack((np.full(len(texts), 4), lengths, sizes - lengths - 4), axis=1)
        is_text = np.repeat(np.tile([False, True, False], len(texts)), parts.ravel())
        block[is_text] = np.frombuffer(b"".join(texts), U8)
        self.builder.CreateNumpyVector(block)
        return self.vector((4 * np.arange(len(texts), 0, -1) + 4 + starts).astype(U32))

    def column(self, column: Column) -> int:
        if not column.type.parts:
            return self.vector(column.data)
        slots = (slot for slot, _ in column.type.parts)
        offsets = dict(zip(slots, map(self.column, column.parts), strict=True))
        if column.type.args:
            offsets[0] = self.vector(column.data)
        return self.table(offsets)

    def graph(self, graph: Graph, strings: list[bytes]) -> int:
        tables, annexes = {}, {}
        for each, extent in graph.extents.items():
            own: dict[int, int] = {}
            annexed: dict[int, int] = {}
            for one in each.columns:
                if graph.has(each, one):
                    offset = self.column(extent.columns[one.name])
                    (annexed if one.in_annex else own)[one.slot] = offset
            tables[each.number] = self.table(own, {0: extent.first, 1: extent.count})
            if annexed:
                annexes[each.number] = self.table(annexed)
        if annexes:
            tables[ANNEXES] = self.table(self._pages(annexes, 0))
        offsets = self._pages(tables, 4)
        offsets[2] = self.column(graph.roots)
        if len((outside := graph.outside).classes):
            offsets[3] = self.vectors(outside.classes, outside.integer_keys, outside.string_keys)
        return self.table(offsets | self._pool(strings))

    def _pages(self, tables: dict[int, int], first_slot: int) -> dict[int, int]:
        """Puts numbered tables into pages of 64, and returns those by their slots."""
        pages: dict[int, dict[int, int]] = defaultdict(dict)
        for number, table in tables.items():
            pages[first_slot + number // 64][number % 64] = table
        return {slot: self.table(page) for slot, page in pages.items()}

    def steps(self, steps: Sequence[str]) -> int:
        return self.strings([step.encode() for step in steps]) if steps else 0

    def add_ons(self, add_ons: Sequence[AddOn]) -> int:
        tables = []
        for each in reversed(add_ons):
            offsets = {2: self.steps(each.steps), 0: self.builder.CreateString(each.name)}
            if each.base:
                offsets[3] = self.builder.CreateString(each.base)
            self.start(offsets, {1: each.version})
            # No other table has a gap. Without one, the builder might reuse a vtable from the far
            # end of the file, which a slot list would then have to read up to.
            self.builder.PrependUint32(0)
            tables.append(self.builder.EndObject())
        self.builder.StartVector(4, len(tables), 4)
        for table in tables:
            self.builder.PrependUOffsetTRelative(table)
        return int(self.builder.EndVector())

    def _pool(self, strings: list[bytes]) -> dict[int, int]:
        texts, exact = [*strings], {}
        for index, spelled in enumerate(
            strings if _ENCODED_SURROGATE.search(b"".join(texts)) else ()
        ):
            if _ENCODED_SURROGATE.search(spelled):
                text = spelled.decode(errors="surrogatepass")
                texts[index] = _SURROGATE.sub("\ufffd", text).encode()
                exact[index] = np.frombuffer(text.encode("utf-16-le", "surrogatepass"), U16)
        offsets = {0: self.strings(texts)}
        if exact:
            ends = np.cumsum([len(units) for units in exact.values()]).astype(U32)
            units = np.concatenate(list(exact.values()))
            offsets[1] = self.vectors(np.array(list(exact), U32), ends, units)
        return offsets

    def make_room(self, objects: int) -> None:
        """A buffer must have a byte for each object, even if the objects have no fields."""
        if objects > self.builder.Offset():
            self.builder.CreateByteVector(bytes(objects - self.builder.Offset()))

    def finish(self, root: int, identifier: bytes | None = None) -> Array:
        self.builder.Finish(root, identifier)
        return np.frombuffer(self.builder.Bytes, U8)[self.builder.Head() :]

    def spans(self) -> list[tuple[int, int, int]]:
        """The (offset, width, count) of each vector in the finished buffer."""
        return [(self.builder.Offset() - at, width, count) for at, width, count in self._vectors]


def frame(contents: Contents, descriptors: str, graph: Graph, strings: list[bytes]) -> Array:
    try:
        return _frame(contents, descriptors, graph, strings)
    except flatbuffers.builder.BuilderSizeError:
        raise LimitError("a save is smaller than 2 GiB, also before it is packed") from None


def _frame(contents: Contents, descriptors: str, graph: Graph, strings: list[bytes]) -> Array:
    file = _Framer()
    builder = file.builder
    builder.PrependUint64(int.from_bytes(TAIL, "little"))
    inner = _Framer() if contents.packed else file
    body = inner.graph(graph, strings)
    inner.make_room(max((at.first + at.count for at in graph.extents.values()), default=0))
    if contents.packed:
        plain = inner.finish(body)
        runs, stream = pack(plain, inner.spans())
        # The runs lie before the data, so the start of a file that is cut can still be unpacked.
        parts = {2: builder.CreateByteVector(stream), 1: file.vector(runs)}
        body = file.table(parts, {0: len(plain)})
    offsets = {7 if contents.packed else 6: body, 3: builder.CreateString(descriptors)}
    numbers = {2: contents.schema.version}
    if contents.losses:
        offsets[10] = builder.CreateString("".join(f"{line}\n" for line in contents.losses))
    if contents.summary or contents.thumbnail is not None:
        summary = _summary(contents)
        offsets[4], numbers[5] = file.vector(summary), zlib.crc32(summary.data)
    history = contents.schema.history
    if history.add_ons:
        offsets[9] = file.add_ons(history.add_ons)
    offsets[8] = file.steps(history.steps)
    offsets[1] = builder.CreateString(contents.schema.name)
    file.start(offsets, numbers)
    builder.PrependUint16Slot(0, lowest_format(history, descriptors), 0)
    root = builder.EndObject()
    # Aligned like this, the seal ends up right behind the identifier.
    builder.PrependUint64(0)
    builder.PrependUint64(int.from_bytes(MARKER, "little"))
    data = file.finish(root, IDENTIFIER)
    struct.pack_into("<I", data.data, SEAL_END - 8, len(data))
    struct.pack_into("<I", data.data, SEAL_END - 4, checksum(data))
    return data


def _summary(contents: Contents) -> Array:
    framer = _Framer()
    offsets = {}
    if contents.thumbnail is not None:
        if not isinstance(contents.thumbnail, bytes | bytearray):
            raise InvalidValueError("thumbnail: expected bytes or None")
        offsets[2] = framer.builder.CreateByteVector(contents.thumbnail)
    for key, value in contents.summary.items():
        if not all(isinstance(text, str) and not _SURROGATE.search(text) for text in (key, value)):
            raise InvalidValueError(f"summary[{key!r}]: expected text without lone surrogates")
    for slot, texts in enumerate(([*contents.summary], [*contents.summary.values()])):
        offsets[slot] = framer.strings([text.encode() for text in texts])
    return framer.finish(framer.table(offsets))
