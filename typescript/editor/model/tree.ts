// A value as a tree whose parts have indices. The editor never changes a value in place: it builds
// a new one along the path, so that undo needs only the old one.
import { Boxed, Outside, type Save, SaveObject, type Type, ValueMap, ValueSet } from "savegraph";
import { Refusal } from "./work.js";

export const STRING: Type = { kind: "string", text: "string" };
export const ANY: Type = { kind: "optional", item: { kind: "any", text: "any" }, text: "any?" };

const BOXES = new Map<string, Type>([
  ...(
    [
      "bool",
      "int32",
      "int64",
      "float64",
      "string",
      "bytes",
      "char",
      "int8",
      "int16",
      "float32",
    ] as const
  ).map((kind): [string, Type] => [kind, { kind, text: kind }]),
  ["list", { kind: "list", item: ANY, text: "list" }],
  ["map", { kind: "map", key: ANY, value: ANY, text: "map" }],
]);
const ANY_OBJECT: Type = { kind: "reference", target: "", text: "object" };

export interface Slot {
  type: Type;
  value: unknown;
}

export function required(type: Type): Type {
  return type.kind === "optional" ? type.item : type;
}

export function boxNames(save: Save): string[] {
  const declared = [...save.types.values()].filter((each) => each.kind !== "class");
  return [...BOXES.keys(), ...declared.map((each) => each.name)];
}

export function boxType(save: Save, name: string): Type {
  const declaration = save.types.get(name);
  return BOXES.get(name) ?? ({ kind: declaration?.kind, declaration, text: name } as Type);
}

/** Looks through `?` and `any`, to the type and content of what is there. */
export function open(save: Save, declared: Type, value: unknown): Slot {
  const type = required(declared);
  if (type.kind !== "any" || value === null) return { type, value };
  if (value instanceof SaveObject) return { type: ANY_OBJECT, value };
  if (value instanceof Boxed) return { type: boxType(save, value.type), value: value.value };
  return { type: boxType(save, plainBoxName(value)), value };
}

function plainBoxName(value: unknown): string {
  if (typeof value === "number") return Object.is(value | 0, value) ? "int32" : "float64";
  if (typeof value === "object")
    return value instanceof Uint8Array ? "bytes" : Array.isArray(value) ? "list" : "map";
  return typeof value === "boolean" ? "bool" : typeof value === "bigint" ? "int64" : "string";
}

/** The reverse of `open`. */
export function close(declared: Type, { type, value }: Slot): unknown {
  const needsBox =
    required(declared).kind === "any" && value !== null && !(value instanceof SaveObject);
  return needsBox ? new Boxed(type.text, value) : value;
}

export function hasParts({ type, value }: Slot): boolean {
  return value !== null && (type.kind === "struct" || type.kind === "map" || "item" in type);
}

/** The members or items of an opened value. A map gives its keys and values in turn. */
export function partsOf({ type, value }: Slot): readonly unknown[] {
  if (type.kind === "struct")
    return type.declaration.fields.map((field) => (value as Record<string, unknown>)[field.name]);
  if (type.kind === "set") return [...(value as Set<unknown>)];
  if (type.kind !== "map") return value as unknown[];
  const parts: unknown[] = [];
  for (const [key, item] of value as Map<unknown, unknown>) parts.push(key, item);
  return parts;
}

export function typeOfPart(type: Type, index: number): Type {
  if (type.kind === "struct") return type.declaration.fields[index].type;
  if (type.kind === "map") return index % 2 ? type.value : type.key;
  return (type as { item: Type }).item;
}

/** The reverse of `partsOf`. It gives undefined if a set or map would have one key twice. */
export function tryWithParts({ type, value }: Slot, parts: readonly unknown[]): unknown {
  if (type.kind === "struct")
    return Object.fromEntries(type.declaration.fields.map((field, i) => [field.name, parts[i]]));
  if (type.kind !== "set" && type.kind !== "map") return parts;
  const entries =
    type.kind === "map"
      ? Array.from(
          { length: parts.length / 2 },
          (_, i) => [parts[2 * i], parts[2 * i + 1]] as const,
        )
      : [];
  const keyed =
    type.kind === "set"
      ? new (value instanceof Set ? Set : ValueSet)(parts)
      : value instanceof Map
        ? new Map(entries)
        : new ValueMap(entries);
  return keyed.size === (type.kind === "set" ? parts : entries).length ? keyed : undefined;
}

export function withParts(slot: Slot, parts: readonly unknown[]): unknown {
  const value = tryWithParts(slot, parts);
  if (value === undefined)
    throw new Refusal(
      slot.type.kind === "set" ? "The set already has this item." : "The map already has this key.",
    );
  return value;
}

function partAt(save: Save, outer: Slot, index: number) {
  const slot = open(save, outer.type, outer.value);
  const parts = hasParts(slot) ? partsOf(slot) : [];
  if (index >= parts.length) throw new Refusal("This value is no longer there.");
  return { slot, parts, part: { type: typeOfPart(slot.type, index), value: parts[index] } };
}

/** The declared type and the value at the end of a path. */
export function descend(save: Save, slot: Slot, path: readonly number[]): Slot {
  return path.reduce((outer, index) => partAt(save, outer, index).part, slot);
}

/** A copy of a value in which the part at the end of the path is replaced. */
export function replace(
  save: Save,
  outer: Slot,
  [index, ...rest]: readonly number[],
  value: unknown,
): unknown {
  if (index === undefined) return value;
  const { slot, parts, part } = partAt(save, outer, index);
  return close(outer.type, {
    type: slot.type,
    value: withParts(slot, parts.with(index, replace(save, part, rest, value))),
  });
}

/** Calls `visit` for each value without parts. It gets one array for all paths, so it must copy it. */
export function visitLeaves(
  save: Save,
  declared: Type,
  value: unknown,
  path: number[],
  visit: (leaf: Slot, path: number[]) => void,
): void {
  const slot = open(save, declared, value);
  if (!hasParts(slot)) {
    if (value !== null) visit(slot, path);
    return;
  }
  const parts = partsOf(slot);
  for (let i = 0; i < parts.length; i++) {
    path.push(i);
    visitLeaves(save, typeOfPart(slot.type, i), parts[i], path, visit);
    path.pop();
  }
}

/** Whether a value of the type can have a leaf that passes the test. An `any` can have all. */
export function mayHold(type: Type, test: (leaf: Type) => boolean): boolean {
  if (type.kind === "struct")
    return type.declaration.fields.some((field) => mayHold(field.type, test));
  if (type.kind === "map") return mayHold(type.key, test) || mayHold(type.value, test);
  return "item" in type ? mayHold(type.item, test) : type.kind === "any" || test(type);
}

export const isReference = (type: Type) => "target" in type;
export const isNumeric = (type: Type) => /int|float/.test(type.kind);
export const isTarget = (value: unknown) => value instanceof SaveObject || value instanceof Outside;
