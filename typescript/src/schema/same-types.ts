import type { Schema } from "./schema.js";
import { allFields, type Declaration, isA, type Type } from "./types.js";

/** The first way in which a file's values would belie the static types of a schema, if any. */
export function firstMismatch(file: Schema, given: Schema): string | undefined {
  for (const wanted of given.byName.values()) {
    const stored = file.byName.get(wanted.name);
    const found = stored && mismatch(stored, wanted);
    if (found) return found;
  }
  return undefined;
}

function mismatch(stored: Declaration, wanted: Declaration): string | undefined {
  if (stored.kind === "enum" && wanted.kind === "enum") {
    const other = [...stored.numbers.keys()].find((name) => !wanted.numbers.has(name));
    return other && `it has the constant ${stored.name}.${other}`;
  }
  if (stored.kind === "enum" || wanted.kind === "enum") return undefined;
  if (stored.kind === "class" && wanted.kind === "class") {
    const supertypes = [...wanted.interfaces, ...(wanted.base ? [wanted.base.name] : [])];
    const missing = supertypes.find((name) => !isA(stored, name));
    if (missing) return `its ${stored.name} is no ${missing}`;
  }
  const types = new Map(allFields(stored).map((field) => [field.name, field.type]));
  for (const { name, type, isSide } of wanted.fields) {
    const found = types.get(name);
    if (!found && !isSide) return `it has no field ${wanted.name}.${name}`;
    if (found && !readsAs(found, type)) return `its ${wanted.name}.${name} is ${found.text}`;
  }
  return undefined;
}

function readsAs(stored: Type, wanted: Type): boolean {
  const [from, to] = [stored, wanted].map(({ text }) =>
    text.replace(/\bu?int64\b/g, "#bigint").replace(/\b(u?int|float)(8|16|32|64)\b/g, "#number"),
  );
  return to === from || to === `${from}?`;
}
