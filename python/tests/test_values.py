import copy
import gc
import math
import struct
import weakref

import numpy as np
import pytest
from support import DESCRIPTORS, again, float32, fresh, picture, random_save

import savegraph
from savegraph import Char, Float32, Int8, Int16, Int32, Int64, Map, Outside, Set


@pytest.mark.parametrize("seed", range(40))
def test_random_graphs_come_back_exactly_and_write_the_same_bytes(seed):
    save = random_save(seed, 40 if seed % 10 == 0 else 6)
    loaded = again(save, packed=seed % 4 == 0)
    assert loaded.packed == (seed % 4 == 0)
    assert picture(loaded) == picture(save)
    assert again(save).to_bytes() == save.to_bytes()


@pytest.mark.parametrize("bits", [0x7F800001, 0xFFBFFFFF, 0x7FC00123, 0x80000000, 0x00000001])
def test_float32_bits_survive_reading_and_assigning(bits):
    save = fresh()
    save.root.next = save.new("Unit", id=2)
    save = again(save)
    save.column("Unit", "single").view(np.uint32)[0] = bits
    save.root.next.single = save.root.at.x = save.root.single
    save.root.extra = Float32(save.root.single)
    loaded = again(save)
    assert loaded.column("Unit", "single").view(np.uint32).tolist() == [bits, bits]
    assert loaded.column("Unit", "at.x").view(np.uint32)[0] == bits
    assert struct.pack("d", loaded.root.extra) == struct.pack("d", float32(bits))


def test_keys_that_python_would_merge_or_refuse_all_stay():
    save = fresh()
    keys = [1, 1.0, True, Int8(1), Int16(1), Int64(1), Float32(1), 0.0, -0.0, math.nan, None]
    keys += ["a", Char("a"), b"a", "IDLE", save.constant("Job", "IDLE"), [1], [1.0], [], {}]
    save.root.mixed = Set(keys)
    save.root.extra = Map((key, index) for index, key in enumerate(keys))
    root = again(save).root
    assert len(root.mixed) == len(keys)
    assert all(key in root.mixed for key in keys)
    assert [root.extra[key] for key in keys] == list(range(len(keys)))
    assert [type(key) for key in root.mixed][:4] == [Int32, float, bool, Int8]


def test_typed_collections_look_up_by_their_type():
    save = fresh()
    save.root.floats = [0.0, -0.0, 1]
    save.root.jobs = {"SMITH"}
    save.root.counts = {2**40: "big", 1: "small"}
    root = again(save).root
    assert 1 in root.floats and len(root.floats) == 3 and "x" not in root.floats
    assert "SMITH" in root.jobs
    assert root.counts == {1: "small", 2**40: "big"}
    with pytest.raises(savegraph.InvalidValueError, match="expected float64"):
        root.floats.add("x")


def test_keys_that_become_equal_are_refused():
    save = fresh()
    with pytest.raises(savegraph.InvalidValueError, match="the same once saved"):
        save.root.named = {"😀": (0, 0), "\ud83d\ude00": (1, 1)}


def test_arithmetic_in_place_keeps_the_box():
    save = fresh()
    save.roots["score"] = Int64(5)
    save = again(save)
    save.roots["score"] += 1
    score = again(save).roots["score"]
    assert (type(score), score) == (Int64, 6)


def test_a_long_chain_needs_no_stack():
    save = savegraph.create("schema Chain 1\nclass Link 64\nfield Link.next 2 Link?\n")
    link = None
    for _ in range(30_000):
        link = save.new("Link", next=link)
    save.root = link
    link, length = savegraph.from_bytes(save.to_bytes()).root, 0
    while link:
        link, length = link.next, length + 1
    assert length == 30_000


def test_the_deepest_boxes_of_the_deepest_structs_work_as_a_key():
    lines = [f"struct S{n} {64 + n}\nfield S{n}.v 0 S{n + 1}\n" for n in range(30)]
    save = savegraph.create(f"schema Deep 1\n{''.join(lines)}struct S30 95\nfield S30.v 0 any?\n")
    inner = value = save.new("S0")
    for level in range(99):
        for _ in range(30):
            inner = inner.v
        inner.v = save.new("S0") if level < 98 else None
        inner = inner.v
    save.root = Map([(value, None)])
    assert value in savegraph.from_bytes(save.to_bytes()).root
    save.roots["main"] = [save.root]
    with pytest.raises(savegraph.InvalidValueError, match="over 100 deep"):
        save.to_bytes()


def test_a_list_inside_itself_is_refused():
    save = fresh()
    save.root.extra = loop = []
    loop += [loop, loop]
    with pytest.raises(savegraph.InvalidValueError, match=r"extra.*: a value holds itself"):
        save.to_bytes()


def test_one_huge_string_in_many_places_stays_one():
    save = fresh()
    huge = "é" * 2_000_000
    save.root.mixed = Set([[huge] * 5_000])
    (strings,) = again(save).root.mixed
    assert strings[0] == huge and len({id(text) for text in strings}) == 1


def test_references_that_do_not_save_their_target():
    save = fresh()
    root, gone, town = save.root, save.new("Unit", id=2), save.new("Town", name="Ur")
    root.seen, root.watched, root.slots = gone, [gone, root], [gone, root]
    root.ranks = {gone: "dropped", root: "kept"}
    root.home = root.far = town
    with pytest.raises(savegraph.InvalidGraphError, match=r"Unit\.home: .* no longer in the save"):
        save.to_bytes()
    root.home = Outside("Town", "Ur")
    loaded = again(save)
    root = loaded.root
    assert (root.seen, root.watched, root.slots) == (None, [root], [None, root])
    assert root.ranks == {root: "kept"}
    assert (root.home, root.far) == (Outside("Town", "Ur"), Outside("Place", "Ur"))
    assert loaded.all("Item") == [root]
    with pytest.raises(savegraph.UnresolvedReferenceError):
        loaded.resolve(root.far)
    town = loaded.new("Town", name="Ur")
    assert loaded.resolve(root.far) is town


def test_a_crossref_takes_an_object_of_another_save():
    save = fresh()
    save.root.home = fresh().new("Town", name="Ur")
    loaded = again(save)
    assert loaded.root.home == Outside("Town", "Ur")
    assert loaded.all("Place") == []


def test_a_path_is_no_descriptors(tmp_path):
    with pytest.raises(savegraph.IncompatibleSaveError, match="read_text"):
        savegraph.create(tmp_path)


def test_what_cannot_be_saved_is_named():
    text = "schema S 1\nclass A 64\nfield A.other 2 crossref<A>\nfield A.keys 3 set<list<weak<A>>>"
    save = savegraph.create(text)
    save.root = save.new("A")
    with pytest.raises(savegraph.InvalidValueError, match=r"\.other: expected crossref<A>"):
        save.to_bytes()
    save.root.other = save.new("A")
    with pytest.raises(savegraph.InvalidGraphError, match=r"A\.other: .* has no key"):
        save.to_bytes()
    save.root.other = save.root
    save.root.keys = [[], [save.new("A")]]
    with pytest.raises(savegraph.InvalidGraphError, match="twice"):
        save.to_bytes()


def test_a_repeated_key_is_refused():
    save = fresh()
    save.root.next = save.new("Hero", id=1)
    with pytest.raises(savegraph.InvalidGraphError, match=r"Item\.id: two objects have the key 1"):
        save.to_bytes()


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("health", "9", "Item.health: expected int32, not '9'"),
        ("health", True, "expected int32"),
        ("health", 1.5, "expected int32"),
        ("small", 128, "-128 to 127"),
        ("huge", -1, "uint64"),
        ("single", 1e300, "range of float32"),
        ("letter", "😀", "one UTF-16 code unit"),
        ("name", None, "expected string, not None"),
        ("job", "BAKER", "'IDLE', 'SMITH'"),
        ("at", (1, 2, 3), "Vec(x, y)"),
        ("line", "abc", "queue<Unit>"),
        ("watched", [None], "watched[0]: expected Unit"),
        ("grid", [[1], ["x"]], "Unit.grid[1][0]: expected float32"),
        ("named", {"a": (1, None)}, "named['a'].y: expected float32"),
        ("home", Outside("Town", 5), "expected string"),
        ("far", Outside("Unit", 5), "link<Place>"),
        ("extra", 2**64, "int64"),
        ("extra", [object()], "expected an object, struct"),
        ("next", fresh().root, "belongs to another save"),
    ],
)
def test_a_wrong_value_is_refused_and_changes_nothing(name, value, message):
    save = again(fresh())
    before = save.to_bytes()
    with pytest.raises(savegraph.InvalidValueError) as caught:
        setattr(save.root, name, value)
    assert message in str(caught.value)
    assert save.to_bytes() == before


def test_a_wrong_item_added_later_is_refused_on_writing():
    save = fresh()
    save.root.line.append(save.new("Chore"))
    with pytest.raises(savegraph.InvalidValueError, match=r"<Unit id=1>\.line\[0\]: expected Unit"):
        save.to_bytes()


def test_misspelt_names_are_errors():
    save = again(fresh())
    for record in (save, save.root, save.root.at, save.new("Hero")):
        with pytest.raises(AttributeError, match="helth"):
            record.helth = 1
    with pytest.raises(KeyError, match="Unit has no field 'helth'"):
        save.root["helth"] = 1
    with pytest.raises(savegraph.InvalidValueError, match="no field 'helth'"):
        save.new("Unit", helth=1)
    with pytest.raises(savegraph.InvalidValueError, match="abstract"):
        save.new("Item")
    with pytest.raises(savegraph.IncompatibleSaveError, match="no class or struct 'Unti'"):
        save.new("Unti")


@pytest.mark.parametrize("kind", ["class", "struct"])
def test_every_name_can_be_a_field(kind):
    names = ["class", "None", "self", "type_name", "mro", "_sg_id", "_sg_2", "__init__", "__x"]
    lines = "".join(f"field T.{name} {slot} int8\n" for slot, name in enumerate(names, 2))
    save = savegraph.create(f"schema S 1\n{kind} T 64\n{lines}")
    values = {name: index for index, name in enumerate(names)}
    save.root = save.new("T", **values)
    root = savegraph.from_bytes(save.to_bytes()).root
    assert savegraph.fields(root) == values == {name: root[name] for name in names}
    assert (root.self, root.mro) == (2, 4)


def test_edits_in_place_are_saved():
    save = again(fresh())
    save.root.at.x = 4
    save.root.grid = rows = []
    rows.append([0.5])
    save.root.named["home"] = copy.copy(save.root.at)
    save.root.named["home"].y = 2
    root = again(save).root
    assert (root.at, root.grid) == (save.new("Vec", x=4), [[0.5]])
    assert root.named == {"home": save.new("Vec", x=4, y=2)}


def test_a_struct_of_another_save_is_copied():
    save, other = fresh(), fresh()
    other.root.at.x = 3
    save.root.at = other.root.at
    other.root.at.x = 4
    assert again(save).root.at.x == 3


def test_an_edit_survives_the_decoding_of_its_neighbours():
    save = again(random_save(1))
    first, second, *_ = save.all("Unit")
    first.name = "edited"
    assert second.name != "edited" and first.name == "edited"


def test_a_column_is_where_the_objects_keep_the_field():
    save = again(random_save(2, 20))
    heroes, health = save.all("Hero"), save.column("Hero", "health")
    assert not health.flags.owndata and np.shares_memory(health, save.column("Item", "health"))
    health += np.arange(len(heroes), dtype=health.dtype)
    heroes[0].health = 7
    expected = [7, *range(101, 100 + len(heroes))]
    assert [hero.health for hero in heroes] == health.tolist() == expected
    assert again(save).column("Hero", "health").tolist() == expected


def test_a_column_follows_created_objects_and_changed_structs():
    save = again(fresh())
    assert save.column("Hero", "at.y").tolist() == []
    assert save.column("Unit", "at.y").tolist() == [1.5]
    save.root.at.y = 2
    save.new("Hero", health=5, job="SMITH")
    assert save.column("Unit", "at.y").tolist() == [2, 1.5]
    assert save.column("Unit", "job").tolist() == [0, 7]
    assert save.column("Item", "health").tolist() == [100, 5]
    assert not save.column("Item", "health").flags.writeable
    with pytest.raises(savegraph.IncompatibleSaveError, match="not a number"):
        save.column("Unit", "name")
    with pytest.raises(savegraph.IncompatibleSaveError, match=r"Leg\? may be null"):
        save.column("Unit", "leg.to")


def test_all_takes_an_interface():
    save = fresh()
    save.root.extra = [save.new("Chore"), save.new("Hero", id=2)]
    assert sorted(type(each).__name__ for each in again(save).all("Task")) == ["Chore", "Hero"]


def test_a_dropped_save_is_freed():
    save = savegraph.from_bytes(random_save(3).to_bytes(), descriptors=DESCRIPTORS)
    save.verify()
    unit = weakref.ref(save.all("Unit")[0])
    del save
    gc.collect()
    assert unit() is None
