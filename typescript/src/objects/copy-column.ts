import { IncompatibleSaveError, quote } from "../errors.js";
import { type Column, type NumberArray, storageOf } from "../file/columns.js";
import { allFields, type ClassDef, type Field, isA, isScalar } from "../schema/types.js";
import { CLASS, type SaveObject, VALUES } from "./object.js";
import type { Store } from "./store.js";

/** The loaded column of a numeric field, with the edits laid over it and the created objects after it. */
export function copyColumn(store: Store, declaration: ClassDef, path: string): NumberArray {
  const steps = numericPath(declaration, path);
  const [field, ...members] = steps;
  const { type, array } = storageOf((steps.at(-1) as Field).type);
  const { graph, created } = store;
  const range = graph.extent(declaration.number);
  const fresh = created.filter((object) => isA(object[CLASS], declaration.name));
  const result = new array((range?.count ?? 0) + fresh.length);
  const overlay = (object: SaveObject | undefined, row: number) => {
    let value = object?.[VALUES]?.[field.index];
    if (value === undefined) return;
    store.accept(field.type, value);
    for (const member of members) value = (value as Record<string, unknown>)[member.name];
    if (type.kind === "enum") value = type.declaration.numbers.get(value as string);
    if (type.kind === "char") value = (value as string).charCodeAt(0);
    result[row] = type.kind.endsWith("int64") ? BigInt(value as bigint) : Number(value);
  };
  const owner = graph.extent(field.owner.number);
  if (range && owner) {
    const column = members.reduce(
      (outer, member) => outer.parts[member.index],
      owner.columns.get(field) as Column,
    );
    const start = range.first - owner.first;
    result.set(column.data.subarray(start, start + range.count) as never);
    for (let row = 0; row < range.count; row++) overlay(store.madeObject(range.first + row), row);
  }
  for (const [i, object] of fresh.entries()) overlay(object, (range?.count ?? 0) + i);
  return result;
}

/** The field and the struct members that a path such as `position.x` names. */
function numericPath(declaration: ClassDef, path: string): Field[] {
  const missing = () =>
    new IncompatibleSaveError(`${declaration.name} has no numeric field ${quote(path)}`);
  let candidates = allFields(declaration);
  const steps = path.split(".").map((name) => {
    const field = candidates.find((each) => each.name === name);
    if (!field) throw missing();
    candidates = field.type.kind === "struct" ? field.type.declaration.fields : [];
    return field;
  });
  const { type } = steps.at(-1) as Field;
  if (!isScalar(type) && type.kind !== "enum") throw missing();
  return steps;
}
