"""Steps, add-ons, side fields and the annex."""

import struct

import pytest

import savegraph
from savegraph import AddOn

PERSON = """class Person 64
field Person.name 2 string key
field Person.items 3 list<any>
"""
SIDES = """field Person.$items +0 list<any?>
field Person.$$constant +16000 string?
"""
HISTORY = """step 2@0123abcd
step Age
add-on Magic 3 base=Town steps=3@00000000,Recharge
add-on Runes 0 base=Magic
"""
MAGIC = """field Person.Magic:mana +2 int32 default="10"
class Magic:Wand 49152 is=Magic:Focus
field Magic:Wand.owner 2 Person?
field Magic:Wand.Runes:rune +0 Magic:Focus?
"""


def town(lines):
    save = savegraph.create("schema Town 2\n" + lines)
    save.root = save.new("Person", name="Ann")
    return save


def stated_format(data):
    (root,) = struct.unpack_from("<I", data)
    vtable = root - struct.unpack_from("<i", data, root)[0]
    return data[root + struct.unpack_from("<H", data, vtable + 4)[0]]


@pytest.mark.parametrize("packed", [False, True])
def test_an_edit_keeps_steps_add_ons_and_side_fields(packed):
    save = town(HISTORY + PERSON + SIDES + MAGIC)
    wand = save.new("Magic:Wand", owner=save.root)
    wand["Runes:rune"] = wand
    save.root["$items"] = ["Vector", wand]
    save.root["$$constant"] = ""

    edited = savegraph.from_bytes(save.to_bytes(packed=packed))
    edited.root.items.append(edited.new("Person", name="Bo"))
    loaded = savegraph.from_bytes(edited.to_bytes())

    assert loaded.steps == ("2@0123abcd", "Age")
    assert loaded.add_ons == (
        AddOn("Magic", 3, ("3@00000000", "Recharge"), "Town"),
        AddOn("Runes", 0, (), "Magic"),
    )
    assert loaded.descriptors == save.descriptors
    (wand,) = loaded.all("Magic:Focus")
    assert loaded.root["$items"] == ["Vector", wand]
    assert (wand.owner, wand["Runes:rune"], loaded.root["$$constant"]) == (loaded.root, wand, "")
    (bo,) = loaded.root.items
    assert (bo["$items"], bo["$$constant"]) == ([], None)
    assert loaded.column("Person", "Magic:mana").tolist() == [10, 10]
    assert [*savegraph.fields(bo)] == ["name", "items", "Magic:mana"]


def test_empty_side_fields_leave_no_trace():
    save = town(PERSON + SIDES)
    save.root["$items"].append(1)
    loaded = savegraph.from_bytes(save.to_bytes())
    loaded.root["$items"].clear()

    assert stated_format(save.to_bytes()) == 2
    assert loaded.to_bytes() == town(PERSON).to_bytes()


@pytest.mark.parametrize(
    ("history", "expected"),
    [("", 1), ("step 2@0123abcd\n", 1), ("step Age\n", 2), ("add-on Magic 0\n", 2)],
)
def test_a_file_states_the_lowest_format_that_it_needs(history, expected):
    assert stated_format(town(history + PERSON).to_bytes()) == expected


@pytest.mark.parametrize(
    ("history", "problem"),
    [("step Age\n", "has not had the step Age"), ("add-on Magic 1\n", "lacks the add-on Magic")],
)
def test_descriptors_from_after_a_step_do_not_fit_a_save_from_before(history, problem):
    with pytest.raises(savegraph.IncompatibleSaveError, match=problem):
        savegraph.from_bytes(
            town(PERSON).to_bytes(), descriptors="schema Town 2\n" + history + PERSON
        )
