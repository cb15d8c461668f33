import { idOf, SaveObject, type Type } from "savegraph";
import { nameOf, spellName } from "./display.js";
import type { Assignment, Edit } from "./document.js";
import type { References } from "./references.js";
import { close, hasParts, open, partsOf, typeOfPart, withParts } from "./tree.js";
import { Refusal } from "./work.js";

/** Stands for a value that cannot exist without a deleted object. */
const GONE = Symbol("gone");

/**
 * The edit that deletes an object. References to it leave their collections or become null, and an
 * object that requires it is deleted too.
 */
export async function planDeletion(references: References, id: number): Promise<Edit> {
  const { document } = references;
  const holdersOf = await references.holders();
  const doomed = new Set([id]);

  function without(declared: Type, content: unknown, isEntry = false): unknown {
    const slot = open(document.save, declared, content);
    const lost =
      !isEntry && (declared.kind === "optional" || declared.kind === "weak") ? null : GONE;
    if (content instanceof SaveObject) return doomed.has(idOf(content)) ? lost : content;
    if (!hasParts(slot)) return content;
    const { kind } = slot.type;
    const before = partsOf(slot);
    // The items of an array keep their positions where they can.
    let parts = before.map((part, i) =>
      without(typeOfPart(slot.type, i), part, kind !== "struct" && kind !== "array"),
    );
    if (parts.every((part, i) => Object.is(part, before[i]))) return content;
    if (kind === "struct" && parts.includes(GONE)) return lost;
    parts = parts.filter(
      (part, i, all) => part !== GONE && (kind !== "map" || all[i ^ 1] !== GONE),
    );
    return close(declared, { type: slot.type, value: withParts(slot, parts) });
  }

  const holders = new Set<number>();
  // The loop also visits what it adds to the set.
  for (const each of doomed) {
    for (const holder of holdersOf(each)) {
      holders.add(holder);
      const fields = references
        .fieldsOf(holder)
        .filter(({ type }) => !("item" in type) && type.kind !== "map");
      if (fields.some((field) => without(field.type, document.get(holder, field)) === GONE))
        doomed.add(holder);
    }
  }
  const name = spellName(nameOf(document, id));
  for (const root of document.save.roots.values()) {
    if (root instanceof SaveObject && doomed.has(idOf(root))) {
      throw new Refusal(
        `${name} cannot be deleted, because it is a root of the save or a root requires it.`,
      );
    }
  }
  const assignments: Assignment[] = [];
  for (const holder of holders) {
    if (doomed.has(holder)) continue;
    for (const field of references.fieldsOf(holder)) {
      const before = document.get(holder, field);
      const value = without(field.type, before);
      if (value !== before) assignments.push({ id: holder, field, value });
    }
  }
  return { label: `delete ${name}`, place: { id, path: [] }, assignments, deleted: [...doomed] };
}
