import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { create, load, type Save } from "savegraph";
import { descriptors } from "../../compiler/src/test/golden/typescript/Town.js";

export const repository = (path: string) =>
  fileURLToPath(new URL(`../../${path}`, import.meta.url));

export const caseFile = (path: string) =>
  readFileSync(repository(`conformance-tests/cases/${path}`));

/** The save as a later load sees it. */
export function reloaded<Types>(save: Save<Types>): Save<Types> {
  return load<Types>(save.toBytes());
}

/** A save whose root has one field, `value`, of this type. */
export function holderOf(type: string, moreLines = "") {
  const save = create(`schema Test 1\nclass Holder 64\nfield Holder.value 2 ${type}\n${moreLines}`);
  save.root = save.new("Holder");
  return save;
}

export function smallTown() {
  const save = create(descriptors);
  const market = save.new("AgentPoint", { id: 10 });
  const ann = save.new("Person", { id: 1, name: "Ann", places: new Map([["work", market]]) });
  const bo = save.new("Person", { id: 2, name: "Bo", job: "SMITH", partner: ann, target: ann });
  ann.partner = bo;
  const world = save.new("World", { people: [ann, bo], points: [market] });
  save.root = world;
  return { save, world, ann, bo, market };
}
