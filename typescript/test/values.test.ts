import assert from "node:assert/strict";
import { test } from "node:test";
import {
  Boxed,
  create,
  ExactNaN,
  InvalidValueError,
  LimitError,
  load,
  ValueMap,
  ValueSet,
} from "savegraph";
import { caseFile, holderOf, reloaded } from "./support.js";

function roundTrip(type: string, value: unknown, moreLines?: string) {
  const save = holderOf(type, moreLines);
  save.root.value = value;
  return reloaded(save).root.value;
}

test("values come back exactly", () => {
  const cases: [string, unknown][] = [
    ["list<float64>", [-0, Number.NaN, Number.POSITIVE_INFINITY, 5e-324]],
    ["list<float32>", [new ExactNaN(32, 0x7f800001n)]],
    ["list<uint64>", [2n ** 64n - 1n]],
    ["list<string?>", ["", null, "\uFEFFa\0b", "cut \ud83d", "😀"]],
    ["list<list<int8>?>", [null, [], [-128]]],
    ["bytes?", new Uint8Array()],
    [
      "any",
      [
        1,
        1.5,
        -0,
        2 ** 40,
        1n,
        "a",
        null,
        [true],
        new Boxed("float64", 1),
        new Boxed("char", "c"),
        new Boxed("int8", 3),
      ],
    ],
  ];
  for (const [type, value] of cases) assert.deepEqual(roundTrip(type, value), value, type);
  assert.equal(roundTrip("float64", new ExactNaN(64, 0xfff8n << 48n)).bits, 0xfff8n << 48n);
});

test("an assigned number reads as it will after a load", () => {
  for (const [type, value, expected] of [
    ["float32", 0.1, Math.fround(0.1)],
    ["int64", 5, 5n],
    ["int8", -0, 0],
  ] as const) {
    const save = holderOf(type);
    save.root.value = value;
    assert.equal(save.root.value, expected);
  }
  assert.throws(() => roundTrip("float32", 1e39), InvalidValueError);
  assert.throws(() => roundTrip("int64", 2 ** 60), InvalidValueError);
});

test("value keys compare by content, and keep apart what JavaScript would merge", () => {
  const point = "struct P 65\nfield P.x 0 float32\nfield P.y 1 float32";
  const map = roundTrip(
    "map<P,string>",
    new ValueMap([
      [{ x: 0, y: 1 }, "a"],
      [{ x: -0, y: 1 }, "b"],
    ]),
    point,
  );
  assert.deepEqual(
    [map.get({ y: 1, x: 0 }), map.get({ x: -0, y: 1 }), map.has({ x: 1, y: 1 })],
    ["a", "b", false],
  );
  assert.equal(
    roundTrip("set<any>", new ValueSet([1, 1n, "1", true, new Boxed("float64", 1), [1], 1])).size,
    6,
  );
  assert.equal(new ValueSet([new Set([1, 2]), new Set([2, 1])]).size, 1);
});

test("a value that holds itself is refused", () => {
  const list: unknown[] = [];
  list.push(list, list);
  assert.throws(() => roundTrip("any", list), /holds itself/);
});

test("a save without roots is valid", () => {
  const save = holderOf("list<Holder>");
  const empty = create(save.descriptors);
  assert.equal(load(empty.toBytes({ packed: true })).roots.size, 0);
  assert.throws(() => empty.root, /no root "main"/);
});

test("one budget covers the columns and the values that are made later", () => {
  assert.throws(() => load(caseFile("town/packed.sav"), { maxMemory: 1000 }), LimitError);
  const save = holderOf("list<int8>");
  save.root.value = new Array(100_000).fill(1);
  const tight = load(save.toBytes({ packed: true }), { maxMemory: 500_000 });
  assert.throws(() => tight.root.value, LimitError);
});

test("a word of the type syntax without arguments names a class that has no objects", () => {
  for (const type of ["list?", "weak<map>"]) assert.equal(roundTrip(type, null), null);
});
