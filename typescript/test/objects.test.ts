import assert from "node:assert/strict";
import { test } from "node:test";
import { inspect } from "node:util";
import {
  create,
  fields,
  IncompatibleSaveError,
  InvalidGraphError,
  load,
  Outside,
  UnresolvedReferenceError,
} from "savegraph";
import * as features from "../../compiler/src/test/golden/typescript/Features.js";
import * as reserved from "../../compiler/src/test/golden/typescript/Reserved.js";
import { descriptors } from "../../compiler/src/test/golden/typescript/Town.js";
import { holderOf, reloaded, smallTown } from "./support.js";

test("edits at any depth are saved, and identity survives", () => {
  const save = reloaded(smallTown().save);
  const [ann] = save.rootAs("World").people;
  ann.name = "Anne";
  ann.position.x += 1.5;
  ann.places.set("home", save.all("AgentPoint")[0]);
  save.rootAs("World").people.push(save.new("Person", { id: 3, partner: ann }));
  const { people } = reloaded(save).rootAs("World");
  assert.deepEqual([people[0].name, people[0].position.x, people[2].health], ["Anne", 1.5, 100]);
  assert.equal(people[2].partner, people[0]);
  assert.equal(people[0].places.get("home"), people[0].places.get("work"));
});

test("a save does not share memory with the bytes that it was loaded from", () => {
  const bytes = Buffer.concat([Buffer.of(0), smallTown().save.toBytes()]).subarray(1);
  const save = load(bytes);
  bytes.fill(0);
  assert.deepEqual([save.root.people[1].name, save.root.people[1].id], ["Bo", 2]);
});

test("the same graph gives the same bytes, packed or not", () => {
  const bytes = smallTown().save.toBytes();
  assert.deepEqual(load(bytes).toBytes(), bytes);
  assert.deepEqual(load(load(bytes).toBytes({ packed: true })).toBytes({ packed: false }), bytes);
});

test("a wrong value is refused by the compiler and on assignment", () => {
  const { save, ann, market } = smallTown();
  const refuses = (message: RegExp, edit: () => unknown) =>
    assert.throws(edit, { name: "InvalidValueError", message });
  refuses(/job of Person 1: "MAGE" does not fit Job, which has IDLE/, () =>
    Object.assign(ann, { job: "MAGE" }),
  );
  // @ts-expect-error: There is no such constant.
  refuses(/job of a new Person/, () => save.new("Person", { job: "MAGE" }));
  refuses(/AgentPoint 10 does not fit Person/, () => Object.assign(ann, { partner: market }));
  refuses(/to 2147483647/, () => Object.assign(ann, { health: 2 ** 31 }));
  refuses(/whole number/, () => Object.assign(ann, { health: 0.5 }));
  refuses(/no field "nmae"; it has id, name/, () => Object.assign(ann, { nmae: "A" }));
  refuses(/lacks its field z/, () => Object.assign(ann, { position: { x: 1, y: 2 } }));
  refuses(/another save/, () => Object.assign(ann, { partner: smallTown().bo }));
  // @ts-expect-error: There is no such field.
  refuses(/no field "age"/, () => save.new("Person", { age: 3 }));
  assert.equal(reloaded(save).all("Person")[0].health, 100);
});

test("a write names what is wrong with the graph, and works once that is mended", () => {
  const { save, world, ann, bo, market } = smallTown();
  ann.position.x = "far" as never;
  assert.throws(() => save.toBytes(), { message: /position of Person 1/, holder: ann });
  ann.position.x = 0;
  bo.id = 10;
  assert.throws(() => save.toBytes(), { name: "InvalidGraphError", message: /have the key 10/ });
  bo.id = 2;
  market.agents.push(save.new("AgentInPoint"));
  assert.throws(() => save.toBytes(), /a required Agent is not set/);
  market.agents[0].agent = ann;
  world.points = [];
  assert.throws(() => save.toBytes(), /places of Person 1: a crossref leads to AgentPoint 10/);
  ann.places.set("work", new Outside("AgentPoint", 10));
  assert.deepEqual(
    reloaded(save).all("Person")[0].places.get("work"),
    new Outside("AgentPoint", 10),
  );
  assert.equal(save.unreachable().length, 2);
});

test("weak references to what is not saved become null or leave their collection", () => {
  const save = create(features.descriptors);
  const [kept, lost] = ["kept", "lost"].map((name) =>
    save.new("Hero", { name, home: new Outside("Hero", "far") }),
  );
  Object.assign(kept, {
    rival: lost,
    friends: [lost, kept, null],
    party: [lost, kept],
    born: lost,
  });
  save.root = kept;
  const hero = reloaded(save).rootAs("Hero");
  assert.deepEqual(
    [hero.rival, hero.friends.length, hero.party[0], hero.born],
    [null, 1, null, new Outside("Entity", "lost")],
  );
});

test("keys that become equal in the file fail the write", () => {
  const save = holderOf("set<float32>");
  save.root.value = new Set([0.1, Math.fround(0.1)]);
  assert.throws(() => save.toBytes(), InvalidGraphError);
});

test("a column follows edits and created objects", () => {
  const save = reloaded(smallTown().save);
  save.all("Person")[1].position.y = 2.5;
  save.new("Person", { id: 3, job: "FARMER", health: 7 });
  assert.deepEqual(save.column("Agent", "health"), Int32Array.of(100, 100, 7));
  assert.deepEqual(save.column("Person", "position.y"), Float32Array.of(0, 2.5, 0));
  assert.deepEqual(save.column("Person", "job"), Uint16Array.of(0, 2, 1));
  assert.deepEqual(save.column("AgentPoint", "id"), Int32Array.of(10));
  assert.equal(save.count("Agent"), 3);
  assert.throws(() => save.column("Person", "name"), IncompatibleSaveError);
});

test("resolve follows changed keys", () => {
  const { save, ann } = smallTown();
  assert.equal(save.resolve(new Outside("Item", 1)), ann);
  ann.id = 5;
  assert.equal(save.resolve(new Outside("Person", 5)), ann);
  assert.throws(() => save.resolve(new Outside("Person", 1)), UnresolvedReferenceError);
  assert.throws(() => save.resolve(new Outside("Person", 10)), UnresolvedReferenceError);
});

test("a file whose values would belie the static types is refused", () => {
  const bytes = holderOf("int16").toBytes();
  const typed = (fields: string) => `schema Test 1\nclass Holder 64\n${fields}\n`;
  for (const [fields, message] of [
    ["field Holder.value 2 int64", /Holder.value is int16.*savegraph upgrade/],
    ["field Holder.amount 2 int16", /no field Holder.amount/],
  ] as const) {
    assert.throws(() => load(bytes, { descriptors: typed(fields) }), message);
    assert.equal(load(bytes, { extraTypes: typed(fields) }).root.value, 0);
  }
  assert.equal(load(bytes, { descriptors: typed("field Holder.value 2 int32?") }).root.value, 0);
});

test("descriptors add the types that a file does not use", () => {
  const bytes = smallTown().save.toBytes();
  assert.throws(() => load(bytes).new("PersonPlan"), /pass the schema's descriptors/);
  const save = load(bytes, { descriptors });
  save.rootAs("World").plans.push(save.new("PersonPlan", { person: save.all("Person")[1] }));
  assert.equal(reloaded(save).root.plans[0].person.name, "Bo");
  assert.equal(
    load(bytes, { descriptors: `\uFEFF${descriptors.replaceAll("\n", "\r\n")}` }).all("PersonPlan")
      .length,
    0,
  );
  assert.throws(
    () => load(bytes, { descriptors: features.descriptors }),
    /file is of Town version 1/,
  );
  assert.throws(
    () => load(bytes, { descriptors: `${descriptors}step Aging\n` }),
    /not had the step Aging/,
  );
});

test("new objects take the defaults of the schema", () => {
  const save = create(features.descriptors);
  const scalars = save.new("Scalars");
  assert.deepEqual(
    [scalars.letter, scalars.u64, scalars.f32, scalars.f64, scalars.text, scalars.blob],
    ["'", 2n ** 64n - 1n, -0, Number.NaN, "Zoë\n", Uint8Array.of(0xca, 0xfe)],
  );
  const containers = save.new("Containers");
  assert.ok(containers.visited.has({ x: 1, y: -1 }));
  assert.deepEqual(containers.prices.get("RED"), [1]);
  assert.notEqual(containers.numbers, save.new("Containers").numbers);
});

test("names that mean something in JavaScript are plain fields", () => {
  const save = create(reserved.descriptors);
  save.root = save.new("Types", { new: "undefined" } as never);
  Reflect.set(save.root.toString, "__proto__", 5);
  const root = reloaded(save).rootAs("Types");
  assert.deepEqual(Object.entries(root.toString), [
    ["__proto__", 5],
    ["constructor", "`$" + "{1}\\"],
  ]);
  assert.equal(root.new, "undefined");
});

test("steps, add-ons and side fields are kept, and empty side fields are left out", () => {
  const side = "field Holder.$value +0 list<any?>\n";
  const save = holderOf(
    "list<int8>",
    `${side}step Aging\nadd-on Magic 2 base=Test steps=Recharge\nfield Holder.Magic:mana +1 int32 default="10"`,
  );
  assert.ok(!reloaded(save).descriptors.includes(side));
  save.root.$value.push("Vector");
  const again = reloaded(reloaded(save));
  assert.deepEqual(again.root.$value, ["Vector"]);
  assert.deepEqual(fields(again.root), { value: [], "Magic:mana": 10 });
  assert.deepEqual(
    [again.steps, again.addOns],
    [["Aging"], [{ name: "Magic", version: 2, base: "Test", steps: ["Recharge"] }]],
  );
});

test("a long chain saves, loads and prints", () => {
  const save = holderOf("Holder?");
  for (let i = 0; i < 100_000; i++) save.root = save.new("Holder", { value: save.root });
  const again = reloaded(save);
  assert.equal(again.all("Holder").length, 100_001);
  assert.equal(inspect(again.root), "Holder { value: [Holder #100000] }");
});
