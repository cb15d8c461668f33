"""A write copies the rows that were never read. That must not show in the file."""

import random
from itertools import pairwise

import pytest
from support import random_save, reseal

import savegraph
from savegraph import _cells

TOWN = """schema Town 1
class Person 64
field Person.id 2 int32 key
field Person.name 3 string
field Person.child 4 Person?
field Person.rivals 5 list<weak<Person>>
field Person.tags 6 set<int32>
field Person.boss 7 crossref<Person>?
class World 65
field World.people 2 list<Person>
"""


def written(save):
    try:
        return save.to_bytes()
    except savegraph.InvalidGraphError:
        return None


@pytest.mark.parametrize("seed", range(25))
def test_reading_does_not_change_what_is_written(seed, monkeypatch):
    monkeypatch.setattr(_cells, "_BLOCK", 1)
    data = random_save(seed).to_bytes()
    results = []
    for reads_all in (False, True):
        save, rng = savegraph.from_bytes(data), random.Random(seed)
        if reads_all:
            save.verify()
        objects = save.all(max(save._store.extents, key=lambda each: len(each.fields)).name)
        for name in rng.sample(sorted(objects[0]._sg_properties), 4):
            rng.choice(objects)[name] = rng.choice(objects)[name]
        results.append(written(save))
    assert results[0] == results[1]


def town():
    save = savegraph.create(TOWN)
    people = [save.new("Person", id=i, name=f"P{i % 700}") for i in range(2000)]
    for parent, child in pairwise(people[999:]):
        parent.child = child
    people[0].rivals = [people[1500], people[5]]
    people[1].tags = [0x11223344, 0x11223345]
    people[2].boss = people[998]
    save.root = save.new("World", people=people[:1000])
    return save.to_bytes()


def test_rows_that_were_not_read_follow_an_edit_elsewhere():
    save = savegraph.from_bytes(town())
    people = save.root.people
    people[999].child = save.new("Person", id=-1, name="P3")
    people[700].name = "Ann"
    data = save.to_bytes()
    loaded = savegraph.from_bytes(data)
    assert [each.id for each in loaded.all("Person")] == [*range(1000), -1]
    assert [each.id for each in loaded.root.people[0].rivals] == [5]
    assert [each.name for each in loaded.root.people[699:702]] == ["P699", "Ann", "P1"]
    assert data.count(b"P3\0") == 1


def test_an_unread_crossref_to_a_removed_object_fails_the_write():
    save = savegraph.from_bytes(town())
    del save.root.people[998]
    with pytest.raises(savegraph.InvalidGraphError, match="no longer in the save"):
        save.to_bytes()


def test_an_unread_set_with_a_repeat_is_not_passed_on():
    data = town().replace(b"\x45\x33\x22\x11", b"\x44\x33\x22\x11")
    with pytest.raises(savegraph.DamagedSaveError, match="twice"):
        savegraph.from_bytes(reseal(bytearray(data))).to_bytes()
