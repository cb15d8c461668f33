"""The string pool of a file: checked at once, decoded on demand."""

from functools import cached_property
from itertools import repeat
from typing import Any

import numpy as np

from ._budget import Budget
from ._buffer import unaligned, utf8
from ._types import Array
from .errors import DamagedSaveError

_WORD = 8
_MIX = np.uint64(0x9E3779B97F4A7C15)


class Pool:
    def __init__(
        self, data: Array, starts: Array, lengths: Array, exact: dict[int, str], budget: Budget
    ) -> None:
        if not len(starts) or lengths[0]:
            raise DamagedSaveError("strings: entry 0 is missing or not empty")
        low, high = int(starts.min()) - 4, int((starts + lengths).max())
        budget.charge(3 * (high - low), "the strings")
        # A copy, because columns are writable and a crafted one may overlap a string.
        self._text = b"".join((data[low:high].data, bytes(_WORD)))
        self._bytes = np.frombuffer(self._text, np.uint8)
        self._starts = starts - low
        self._lengths = lengths
        self._exact = exact
        self._budget = budget
        if not self._text.isascii() and not self._valid_as_a_whole():
            for start, length in zip(self._starts.data, lengths.data, strict=True):
                utf8(self._text[start : start + length], "strings")

    def __len__(self) -> int:
        return len(self._starts)

    def get(self, indices: Array) -> list[Any]:
        """The strings at `indices`, with None for 0. Each entry is decoded only once."""
        known, cache = self._cache
        fresh = distinct(indices[~known[indices]])
        if len(fresh):
            starts, lengths = self._starts[fresh], self._lengths[fresh]
            self._budget.charge(64 * len(fresh) + 4 * int(lengths.sum()), "the strings")
            text, ends = self._text, (starts + lengths).tolist()
            for index, start, end in zip(fresh.tolist(), starts.tolist(), ends, strict=True):
                cache[index] = text[start:end].decode()
            known[fresh] = True
        return [cache[index] for index in indices.tolist()]

    def encoded(self, indices: Array) -> list[bytes]:
        """The strings at `indices` as `encode` gives them, without decoding any."""
        starts, text = self._starts[indices], self._text
        ends = starts + self._lengths[indices]
        texts = [text[start:end] for start, end in zip(starts.data, ends.data, strict=True)]
        for at in np.flatnonzero(np.isin(indices, list(self._exact))).tolist():
            texts[at] = encode(self._exact[int(indices[at])])
        return texts

    def maybe_repeated(self, indices: Array) -> Array:
        """Those of `indices` whose strings may equal another's, found without decoding any."""
        if self._exact and np.isin(indices, list(self._exact)).any():
            return indices
        words = unaligned(self._bytes, "<u8")
        starts, lengths = self._starts[indices], self._lengths[indices]
        beyond = (_WORD - np.minimum(lengths, _WORD)).astype(np.uint64) * np.uint64(8)
        last = np.maximum(lengths, _WORD) - _WORD
        hashes: Array = lengths.astype(np.uint64)
        for offset in (0, last // 2, last) if last.any() else (0,):
            hashes = (hashes ^ (words[starts + offset] << beyond)) * _MIX
            hashes ^= hashes >> np.uint64(29)
        return indices[np.isin(hashes, repeated(hashes))]

    @cached_property
    def _cache(self) -> tuple[Array, list[str | None]]:
        known = np.zeros(len(self), bool)
        known[[0, *self._exact]] = True
        cache: list[str | None] = [None] * len(self)
        for index, text in self._exact.items():
            cache[index] = text
        return known, cache

    def _valid_as_a_whole(self) -> bool:
        """One decode of the whole region, which proves it of pools as builders lay them out."""
        order = np.argsort(self._starts, kind="stable")
        starts = self._starts[order]
        ends = starts + self._lengths[order]
        if (starts[1:] - 4 < ends[:-1]).any():
            return False
        region = self._bytes.copy()
        unaligned(region, "<u4")[starts - 4] = 0
        region[ends] = 0
        try:
            utf8(region, "strings")
        except DamagedSaveError:
            return False
        return True


class NewPool:
    """The pool of a file that is being written. Indices are provisional until `finish`."""

    def __init__(self, stored: Pool | None) -> None:
        self._stored = stored
        self._first_new = len(stored) if stored else 1
        self._new: dict[str | None, int] = {None: 0}

    def add(self, texts: list[Any]) -> list[int]:
        new, shift = self._new, self._first_new - 1
        return [new.setdefault(text, len(new) + shift) for text in texts]

    def finish(self, vectors: list[Array]) -> tuple[Array, list[bytes]]:
        """The final index for each provisional one, and the strings in the order of first use."""
        cells = np.concatenate([np.zeros(1, np.uint32), *vectors])
        new = {encode(text): index for text, index in self._new.items() if text is not None}
        same = np.arange(self._first_new + len(new))
        texts = np.full(len(same), b"", object)
        texts[self._first_new :] = np.array(list(new), object)
        if self._stored:
            kept = distinct(cells[(cells > 0) & (cells < self._first_new)])
            stored = self._stored.encoded(kept)
            texts[kept] = np.array(stored, object)
            twins = np.fromiter(map(new.get, stored, repeat(0)), np.int64, len(stored))
            same[kept[twins > 0]] = twins[twins > 0]
        first_use = np.full(len(same), len(cells))
        np.minimum.at(first_use, same[cells], np.arange(len(cells)))
        order = np.argsort(first_use, kind="stable")[: np.count_nonzero(first_use < len(cells))]
        final = np.zeros(len(same), np.uint32)
        final[order] = np.arange(len(order))
        return final[same], texts[order].tolist()


def encode(text: str) -> bytes:
    """UTF-8, in which half of a surrogate pair is spelled as if it were a character."""
    return text.encode(errors="surrogatepass")


def repeated(values: Array) -> Array:
    """The values that occur again."""
    ordered = np.sort(values)
    again: Array = ordered[1:][ordered[1:] == ordered[:-1]]
    return again


def distinct(values: Array) -> Array:
    """As `np.unique`, whose hash table is slower than a sort and can be flooded."""
    ordered = np.sort(values)
    return np.concatenate((ordered[:1], ordered[1:][ordered[1:] != ordered[:-1]]))
