"""Damaged and crafted files. The crafted ones have a right checksum."""

import random
import struct
import zlib
from contextlib import suppress

import flatbuffers
import numpy as np
import pytest
from support import fresh, picture, random_save, reseal

import savegraph
from savegraph import DamagedSaveError, Outside, _file, _snapshot, _writer
from savegraph._buffer import Table


def crafted(save, edit):
    """The file that results when `edit(columns by name, graph)` changes what would be written."""
    snapshot, schema = _snapshot.Snapshot(save._store), save._store.schema
    graph = snapshot.take(save.roots)
    columns = {
        f"{owner.name}.{name}": column
        for owner, extent in graph.extents.items()
        for name, column in extent.columns.items()
    }
    edit(columns, graph)
    descriptors = schema.describe(snapshot.used)
    return _writer.frame(_file.Contents(schema), descriptors, graph, snapshot.strings).tobytes()


def root_table(data):
    return Table(np.frombuffer(data, np.uint8), 0, "root")


def refused_or_whole(data):
    """Whether the file loads. If so, all of it can be read and survives being written."""
    try:
        save = savegraph.from_bytes(data, max_memory=64 << 20)
        save.verify()
    except savegraph.SaveError:
        return False
    picture(save)
    with suppress(savegraph.InvalidGraphError):  # A crossref's target may be unreachable now.
        savegraph.from_bytes(save.to_bytes()).verify()
    return True


@pytest.mark.parametrize("packed", [False, True])
def test_every_truncation_bit_flip_and_zeroed_block_is_refused(packed):
    save = savegraph.create("schema S 1\nclass A 64\nfield A.names 2 list<string>\n")
    save.root = save.new("A", names=["one", "two"])
    save.summary["title"] = "x"
    data = save.to_bytes(packed=packed)
    for at in range(len(data)):
        flips = [data[:at] + bytes([data[at] ^ 1 << bit]) + data[at + 1 :] for bit in range(8)]
        zeroed = [(data[:at] + bytes(n) + data[at + n :])[: len(data)] for n in (16, 512)]
        for damaged in {data[:at], *flips, *zeroed} - {data}:
            with pytest.raises(savegraph.SaveError):
                savegraph.from_bytes(damaged)


@pytest.mark.parametrize("seed", range(6))
def test_changed_words_under_a_right_checksum(seed):
    rng = random.Random(seed)
    data = random_save(seed, 3).to_bytes(packed=seed == 0)
    outcomes = set()
    for _ in range(60):
        changed = bytearray(data)
        at = rng.randrange(24, len(data) - 12) & ~1
        (old,) = struct.unpack_from("<I", data, at)
        new = rng.choice([0, 1, old + 1, old - 4, old + 4, 2**31 - 1, 2**32 - 1, len(data)])
        struct.pack_into("<I", changed, at, new % 2**32)
        outcomes.add(refused_or_whole(reseal(changed)))
    assert False in outcomes


@pytest.mark.parametrize("seed", range(4))
def test_changed_cells(seed):
    rng, save = random.Random(seed), random_save(seed, 3)

    def edit(columns, graph):
        work = [graph.roots, *columns.values()]
        for column in work:
            work += column.parts
        column = rng.choice([each for each in work if each.data.dtype == np.uint32])
        if len(column.data):
            column.data[rng.randrange(len(column.data))] = rng.randrange(rng.choice([3, 40]))

    assert {refused_or_whole(crafted(save, edit)) for _ in range(30)} == {True, False}


def sample():
    """IDs: 1 a box of 5, 2 and 3 boxes of lists, 4 and 5 units, 6 a chore, 7 a town; 8 outside."""
    save = fresh()
    root = save.root
    root.next = save.new("Unit", id=2, maybe=1, far=Outside("Place", "Ur"), floats=[1, 2])
    root.maybe, root.watched, root.task = 1, [root], save.new("Chore")
    root.extra, root.mixed = [[5]], [save.new("Town", name="Uruk")]
    return save


@pytest.mark.parametrize(
    ("name", "parts", "cells", "message"),
    [
        ("Unit.flag", [], [2, 0], "neither 0 nor 1"),
        ("Unit.flag", [], [0], "1 rows, not 2"),
        ("Unit.job", [], [0, 3], "no such constant"),
        ("Unit.name", [], [0, 1], "null is not a string"),
        ("Unit.nick", [], [0, 99], "no such string"),
        ("Unit.maybe", [], [2, 2], "two values"),
        ("Unit.maybe", [], [3, 2], "fall"),
        ("Unit.blob", [], [0, 2**32 - 1], "0 rows, not 4,294,967,295"),
        ("Unit.next", [], [6, 0], "not a Unit"),
        ("Unit.next", [], [8, 0], "no such object"),
        ("Unit.task", [], [4, 0], "not a Task"),
        ("Unit.home", [], [1, 8], "not a Place"),
        ("Unit.far", [], [7, 0], "inside object"),
        ("Unit.watched", [0], [0], "null is not a weak"),
        ("Unit.extra", [], [2, 2], "two places"),
        ("Unit.extra", [], [8, 0], "no such object"),
        ("Item.id", [], [1, 1], "two objects have the key 1"),
        ("Unit.floats", [0], [1, 1], "twice"),
    ],
)
def test_each_rule_for_cells(name, parts, cells, message):
    def edit(columns, _):
        column = columns[name]
        for index in parts:
            column = column.parts[index]
        column.data = np.array(cells, np.uint8 if name == "Unit.flag" else column.data.dtype)

    with pytest.raises(DamagedSaveError, match=message):
        savegraph.from_bytes(crafted(sample(), edit)).verify()


def test_a_box_inside_itself():
    def edit(columns, _):
        columns["Unit.extra"].data[:] = 0
        columns["list<any?>.value"].parts[0].data[:] = [3, 2]

    with pytest.raises(DamagedSaveError, match="inside itself"):
        savegraph.from_bytes(crafted(sample(), edit))


@pytest.mark.parametrize(
    ("name", "part", "value", "message"),
    [
        ("Chore", "first", 5, "class tree"),
        ("Chore", "count", 0, "class tree"),
        ("Unit", "count", 1, "abstract"),
        ("Unit", "count", 3, "class tree"),
    ],
)
def test_ranges_of_ids(name, part, value, message):
    def edit(_, graph):
        setattr(next(at for each, at in graph.extents.items() if each.name == name), part, value)

    with pytest.raises(DamagedSaveError, match=message):
        savegraph.from_bytes(crafted(sample(), edit))


@pytest.mark.parametrize(
    ("vector", "value"), [("classes", 68), ("integer_keys", 1), ("string_keys", 0)]
)
def test_outside_objects(vector, value):
    data = crafted(sample(), lambda _, graph: getattr(graph.outside, vector).fill(value))
    with pytest.raises(DamagedSaveError, match="outside"):
        savegraph.from_bytes(data)


def test_an_outside_key_beyond_its_type_is_not_cut_to_fit():
    save = savegraph.create("schema S 1\nclass A 64\nfield A.id 2 int8 key\nfield A.to 3 link<A>")
    save.root = save.new("A", id=1, to=Outside("A", 1))
    data = crafted(save, lambda _, graph: graph.outside.integer_keys.fill(257))
    assert savegraph.from_bytes(data).root.to == Outside("A", 257)


def test_the_name_of_the_schema_is_a_name():
    data = bytearray(fresh().to_bytes().replace(b"Test", b"T\x1b[m"))
    with pytest.raises(DamagedSaveError, match="name is malformed"):
        savegraph.from_bytes(reseal(data))


def test_objects_without_fields_are_bounded_by_the_file():
    save = savegraph.create("schema S 1\nclass A 64\n")
    save.root = save.new("A")
    data = bytearray(save.to_bytes())
    table = root_table(data).table(6, "").table(5, "").table(0, "")
    struct.pack_into("<I", data, table._field(1), 2**31 - 1)
    with pytest.raises(DamagedSaveError, match="too short for 2,147,483,647 objects"):
        savegraph.from_bytes(reseal(data))


def with_strings(strings):
    save = savegraph.create("schema S 1\nclass A 64\nfield A.name 2 string key\n")
    save.root = [save.new("A", name=text) for text in strings]
    return bytearray(save.to_bytes())


def test_many_pool_entries_that_point_at_one_string():
    data = with_strings(["x" * 50_000, *map(str, range(100))])
    start, end = root_table(data).table(6, "").span(0, 4, "")
    for at in range(start + 4, end, 4):
        struct.pack_into("<I", data, at, data.index(b"xxxx") - 4 - at)
    with pytest.raises(DamagedSaveError, match="overlap"):
        savegraph.from_bytes(reseal(data))


@pytest.mark.parametrize("prefix", ["", "a rather long start of a key "])
def test_equal_keys_in_two_pool_entries(prefix):
    data = with_strings([f"{prefix}one", f"{prefix}two"]).replace(b"two", b"one")
    with pytest.raises(DamagedSaveError, match="two objects have the key"):
        savegraph.from_bytes(reseal(data))


@pytest.mark.parametrize("bad", [b"ab\xc3", b"\xa9bc", b"\xed\xa0\x80", b"\xc0\x80c"])
def test_bad_utf8(bad):
    data = with_strings(["é", "abc"]).replace(b"abc\0", bad + b"\xa9")
    with pytest.raises(DamagedSaveError, match="UTF-8"):
        savegraph.from_bytes(reseal(data))


def test_an_edit_does_not_reach_a_column_that_shares_its_bytes():
    save = savegraph.create("schema S 1\nclass A 64\nfield A.n 2 uint32\nfield A.me 3 A?\n")
    save.root = save.new("A")
    data = bytearray(save.to_bytes())
    table = root_table(data).table(6, "").table(5, "").table(0, "")
    struct.pack_into("<H", data, table.vtable + 10, table._field(2) - table.position)
    root = savegraph.from_bytes(reseal(data)).root
    root.n = 99
    assert root.me is None


def unsealed(graph, stream=None, runs=(), length=None, format_=1):
    """A file as the stock builder lays it out, with the packed `graph`."""
    builder = flatbuffers.Builder()
    data = builder.CreateByteVector(stream or zlib.compress(graph, wbits=-15))
    vector = builder.CreateNumpyVector(np.array(runs, np.uint32))
    builder.StartObject(3)
    builder.PrependUint32Slot(0, len(graph) if length is None else length, 0)
    builder.PrependUOffsetTRelativeSlot(1, vector, 0)
    builder.PrependUOffsetTRelativeSlot(2, data, 0)
    offsets = {7: builder.EndObject(), 1: builder.CreateString("S"), 3: builder.CreateString("")}
    builder.StartObject(8)
    builder.PrependUint16Slot(0, format_, 0)
    for slot, offset in offsets.items():
        builder.PrependUOffsetTRelativeSlot(slot, offset, 0)
    builder.Finish(builder.EndObject(), b"SAVG")
    return bytes(builder.Output())


@pytest.fixture
def graph():
    save = savegraph.create("schema S 0")
    save.root = "hello"
    data = save.to_bytes(packed=True)
    return zlib.decompress(root_table(data).table(7, "").vector(2, np.dtype("u1"), ""), -15)


def test_an_unsealed_file_loads(graph):
    assert savegraph.from_bytes(unsealed(graph)).root == "hello"


def test_runs_are_undone_as_specified(graph):
    at = graph.index(b"hello")
    # "he", "ll" as 16-bit numbers: low bytes, then high bytes; the second as a difference.
    filtered = graph.replace(b"hell", bytes([0x68, 0x04, 0x65, 0x07]))
    assert savegraph.from_bytes(unsealed(filtered, runs=[at, 2, 2, 1])).root == "hello"


def test_bad_packing(graph):
    stream = zlib.compress(graph, wbits=-15)
    for options in [
        *({"length": len(graph) + by} for by in (-1, 1, 2**30)),
        *({"stream": bad} for bad in (stream + b"\0", stream[:-1], b"\xff" * 9)),
        *({"runs": bad} for bad in ([0, 3, 1, 0], [0, 1, 1, 2], [0, 8, 2**31, 0], [0, 1, 1])),
        {"runs": [0, 1, 2, 0, 1, 1, 1, 0]},
    ]:
        with pytest.raises(DamagedSaveError, match="packed"):
            savegraph.from_bytes(unsealed(graph, **options))


def test_the_budget_stops_a_deflate_bomb_and_the_making_of_values():
    with pytest.raises(savegraph.LimitError, match="unpacking"):
        savegraph.from_bytes(unsealed(bytes(20_000_000)), max_memory=10_000_000)
    save = fresh()
    save.root.grid = [[]] * 20_000
    loaded = savegraph.from_bytes(save.to_bytes(), max_memory=2_000_000)
    with pytest.raises(savegraph.LimitError, match="max_memory"):
        loaded.verify()


def test_a_small_file_inflates_far_only_on_request():
    bomb = unsealed(b"", length=300 << 20, stream=bytes(400_000))
    with pytest.raises(savegraph.LimitError, match="pass max_memory"):
        savegraph.from_bytes(bomb)
    with pytest.raises(DamagedSaveError, match="packed"):
        savegraph.from_bytes(bomb, max_memory=1 << 30)


def test_maps_lie_at_most_eight_deep_in_each_others_keys():
    save = fresh()
    for _ in range(8):
        save.root.extra = savegraph.Map([(save.root.extra, None)])
    savegraph.from_bytes(save.to_bytes()).verify()
    save.root.extra = savegraph.Map([(save.root.extra, None)])
    with pytest.raises(savegraph.InvalidGraphError, match="each other's keys"):
        save.to_bytes()


def test_nans_are_one_key_whatever_their_bits():
    nans = np.array([0x7FF8 << 48, 0x7FF8 << 48 | 1], np.uint64).view(np.float64).tolist()
    assert len(savegraph.Set(nans)) == 1


def test_each_kind_of_wrong_file_has_its_own_message(graph, tmp_path):
    for data, error, message in [
        (b"", savegraph.NotASaveError, "empty"),
        (b"\x89PNG\r\n\x1a\n" + bytes(50), savegraph.NotASaveError, "PNG"),
        (unsealed(graph, format_=3), savegraph.TooNewError, "format 3"),
        (unsealed(graph, format_=0), DamagedSaveError, "format 0"),
        (fresh().to_bytes()[:100], DamagedSaveError, "has 100 bytes"),
    ]:
        (tmp_path / "a.sav").write_bytes(data)
        with pytest.raises(error, match=rf"a\.sav: .*{message}"):
            savegraph.load(tmp_path / "a.sav")
