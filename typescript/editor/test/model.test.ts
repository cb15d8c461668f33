// Random edits of the conformance cases, which have every kind of value, without a browser.
import assert from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import { test } from "node:test";
import { InvalidGraphError, load } from "savegraph";
import { caseFile, repository } from "../../test/support.js";
import { Document } from "../model/document.js";
import { Session } from "../model/session.js";
import { Refusal } from "../model/work.js";
import type { Cell, Choice, Picks, Place, Row } from "../protocol.js";

// Node 20 lacks these two parts of a browser's worker.
globalThis.postMessage = () => {};
Map.groupBy ??= <K, T>(items: Iterable<T>, keyOf: (item: T, index: number) => K) => {
  const groups = new Map<K, T[]>();
  for (const item of items)
    groups.set(keyOf(item, 0), [...(groups.get(keyOf(item, 0)) ?? []), item]);
  return groups;
};

const TEXTS = ["0", "1", "-1", "255", "1.5", "NaN", "-0", "x", "", "00ff", "9223372036854775807"];

function dice(seed: number) {
  let state = seed;
  return <T>(items: readonly T[]): T => {
    state = (state * 48_271) % 2_147_483_647;
    return items[state % items.length];
  };
}

/** Does one of the things that the page offers for a random value. */
async function editAtRandom(session: Session, pick: ReturnType<typeof dice>): Promise<void> {
  const id = pick([0, ...session.document.ids()]);
  let row: Row | undefined = pick(session.object(id).rows);
  if (!row) return;
  let [cell, place, isItem]: [Cell, Place, boolean] = [row.cell, { id, path: row.path }, false];
  while (cell.size && pick([true, true, false])) {
    row = pick(session.parts(place, 0, 25));
    isItem = cell.kind !== "struct";
    const isKey: boolean = Boolean(row.key) && pick([true, false]);
    [cell, place] = isKey
      ? [row.key as Cell, { id, path: row.path.with(-1, (row.path.at(-1) as number) - 1) }]
      : [row.cell, { id, path: row.path }];
  }
  const choose = async ({ className }: Picks): Promise<Choice> => {
    const { names, creatable } = await session.candidates(className, "", 50);
    const choice = pick<Choice>([...names, ...creatable.map((create) => ({ create }))]);
    if (!choice) throw new Refusal("There is nothing to choose.");
    return "id" in choice ? { id: choice.id } : choice;
  };
  const { kind, picks, itemPicks } = cell;
  const offered = [
    isItem && (() => session.removeItem(place)),
    cell.nullable && kind !== "null" && (() => session.clear(place)),
    cell.boxed !== undefined && (() => session.fill(place, pick(session.overview().boxTypes))),
    picks && (async () => session.setReference(place, await choose(picks))),
    kind === "null" && !picks && cell.boxed === undefined && (() => session.fill(place)),
    (kind === "sequence" || kind === "map") &&
      (async () => session.addItem(place, itemPicks && (await choose(itemPicks)))),
    ["number", "text", "bytes", "bool", "enum"].includes(kind) &&
      (() => session.setText(place, pick(cell.choices ?? TEXTS))),
    id > 0 && pick([true, false, false, false]) && (() => session.deleteObject(id)),
  ].filter((each) => typeof each === "function");
  await pick(offered)?.();
}

const cases = readdirSync(repository("conformance-tests/cases")).filter((name) =>
  existsSync(repository(`conformance-tests/cases/${name}/plain.sav`)),
);

for (const name of cases) {
  test(`${name}: every edit is made or refused, shows in a comparison, and can be undone`, async () => {
    const file = caseFile(`${name}/plain.sav`);
    const session = new Session(new Document(name, file));
    const differences = async () => (await session.differences("all", 0, 10))?.counts.all;
    await session.compareWith();
    assert.equal(await differences(), 0);
    const original = Buffer.from(session.write().bytes);
    const pick = dice(Number(process.env.SEED ?? 1));
    let changed = 0;
    for (let round = 0; round < 30; round++) {
      for (let step = 0; step < 1 + (round % 2) * 8; step++) {
        await editAtRandom(session, pick).catch((error) =>
          assert.ok(error instanceof Refusal, error),
        );
      }
      for (const { name: className } of session.overview().classes) {
        const sort = session.tableHeader(className).columns.length
          ? { column: 0, descending: true }
          : undefined;
        await session.tableRows({ className, filter: "1", sort }, 0, 5);
      }
      await session.search("1", 0, 20);
      await session.neighbourhood(pick(session.document.ids()) ?? 0, [4, 2]);
      try {
        const { bytes } = session.write();
        load(bytes).verify();
        if (!original.equals(bytes)) {
          changed++;
          assert.ok(await differences(), `${session.document.done.map((edit) => edit.label)}`);
        }
      } catch (error) {
        // The page explains a required reference that is not set yet, and the like.
        if (!(error instanceof InvalidGraphError)) throw error;
      }
      while (session.undo());
      assert.ok(original.equals(session.write().bytes));
      assert.equal(session.overview().isDirty, false);
    }
    assert.ok(changed > 0);
  });
}
