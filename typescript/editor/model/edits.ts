import {
  type ClassDef,
  classOf,
  emptyValue,
  type Field,
  idOf,
  Outside,
  peek,
  type Type,
} from "savegraph";
import type { Choice, Place } from "../protocol.js";
import { nameOf, spell, spellName, spellPath } from "./display.js";
import type { Document } from "./document.js";
import { parse, rangeOf } from "./parse.js";
import {
  boxType,
  close,
  isNumeric,
  open,
  partsOf,
  required,
  type Slot,
  tryWithParts,
  typeOfPart,
} from "./tree.js";
import { Refusal } from "./work.js";

function opened(document: Document, place: Place): Slot {
  const { type, value } = document.at(place);
  return open(document.save, type, value);
}

/** Commits a new content for a place, whose `any` it wraps again. */
function put(
  document: Document,
  verb: string,
  place: Place,
  content: Slot,
  created: number[] = [],
): void {
  const assignment = document.assignment(place, close(document.at(place).type, content));
  document.commit({
    label: `${verb} ${spellPath(document, place)}`,
    place,
    assignments: [assignment],
    created,
  });
}

export function textAt(document: Document, place: Place): string {
  return spell(opened(document, place));
}

export function setText(document: Document, place: Place, text: string): void {
  const present = opened(document, place);
  const value = parse(present.type, text);
  if (spell({ type: present.type, value }) === spell(present)) return;
  const field = document.fieldsOf(place.id)[place.path[0]];
  const owner = field.isKey && document.byKey(field as Field).get(String(value));
  if (owner) throw new Refusal(`${spellName(nameOf(document, idOf(owner)))} already has this key.`);
  put(document, "change", place, { type: present.type, value });
}

export function clear(document: Document, place: Place): void {
  put(document, "clear", place, { ...opened(document, place), value: null });
}

/** Gives an optional its first value, or an `any` one of the named type. */
export function fill(document: Document, place: Place, boxName?: string): void {
  const type = boxName ? boxType(document.save, boxName) : required(document.at(place).type);
  put(document, "set", place, { type, value: emptyValue(type) });
}

export function setReference(document: Document, place: Place, choice: Choice): void {
  const type = required(document.at(place).type);
  const { value, created } = chosen(document, type, choice);
  put(document, "set", place, { type, value }, created);
}

function chosen(
  document: Document,
  type: Type,
  choice: Choice,
): { value: unknown; created: number[] } {
  if ("key" in choice) {
    const declaration = document.save.types.get(choice.className) as ClassDef;
    const key = parse((declaration.key as Field).type, choice.key) as Outside["key"];
    return { value: new Outside(choice.className, key), created: [] };
  }
  const id = "id" in choice ? choice.id : newObject(document, choice.create);
  const object = document.object(id);
  const value =
    type.kind === "link"
      ? new Outside(type.target, peek(object, classOf(object).key as Field) as Outside["key"])
      : object;
  return { value, created: "id" in choice ? [] : [id] };
}

/** Makes an object with its defaults and a key that is free. */
function newObject(document: Document, className: string): number {
  const { key } = document.save.types.get(className) as ClassDef;
  return document.create(className, key ? { [key.name]: freeKey(document, key) } : {});
}

function freeKey(document: Document, field: Field): unknown {
  const taken = document.byKey(field);
  let next = 1n;
  if (field.type.kind === "string") {
    while (taken.has(`new${next}`)) next++;
    return `new${next}`;
  }
  const [low, high] = rangeOf(field.type.kind);
  for (const key of taken.keys()) if (BigInt(key) >= next) next = BigInt(key) + 1n;
  if (next > high) for (next = low; taken.has(String(next)); ) next++;
  if (next > high) throw new Refusal(`Every value of the key ${field.name} is taken.`);
  return parse(field.type, String(next));
}

export function createObject(document: Document, className: string): number {
  const id = newObject(document, className);
  document.commit({
    label: `create ${className}`,
    place: { id, path: [] },
    assignments: [],
    created: [id],
  });
  return id;
}

/** Appends an item or entry. A set or map gets a key that it does not have yet. */
export function addItem(document: Document, place: Place, choice?: Choice): void {
  const slot = opened(document, place);
  const parts = partsOf(slot);
  const type = typeOfPart(slot.type, 0);
  const rest = slot.type.kind === "map" ? [emptyValue(slot.type.value)] : [];
  const picked = choice && chosen(document, required(type), choice);
  // Numbers from the size upwards are likely to be free. The low ones serve small types.
  const size = parts.length / (1 + rest.length);
  const attempts =
    slot.type.kind === "set" || slot.type.kind === "map"
      ? [...Array(64).keys()].flatMap((n) => [size + n, n])
      : [];
  const items = picked
    ? [picked.value]
    : attempts.length
      ? attempts.map((n) => variant(type, n))
      : [emptyValue(type)];
  for (const item of items) {
    const value = tryWithParts(slot, [...parts, item, ...rest]);
    if (value === undefined) continue;
    put(document, "add to", place, { type: slot.type, value }, picked?.created);
    return;
  }
  throw new Refusal(
    picked ? "This one is already there." : "There is no free key for another entry.",
  );
}

/** A value of the type that, where the type allows it, differs for each `n`. */
function variant(declared: Type, n: number): unknown {
  const type = required(declared);
  if (type.kind === "string" || type.kind === "any") return `new${n + 1}`;
  if (type.kind === "bool") return n % 2 === 1;
  if (type.kind === "char") return String.fromCharCode((97 + n) % 0xd800);
  if (type.kind === "enum")
    return [...type.declaration.numbers.keys()][n % type.declaration.numbers.size];
  if (type.kind === "bytes") return Uint8Array.of(n >> 8, n);
  if (isNumeric(type))
    return parse(
      type,
      String(type.kind.startsWith("float") ? n : BigInt(n) % (rangeOf(type.kind)[1] + 1n)),
    );
  if (type.kind === "struct")
    return Object.fromEntries(
      type.declaration.fields.map((field) => [field.name, variant(field.type, n)]),
    );
  const empty = { type, value: emptyValue(type) };
  if (n === 0 || "target" in type) return empty.value;
  return tryWithParts(
    empty,
    type.kind === "map"
      ? [variant(type.key, n), emptyValue(type.value)]
      : [variant(typeOfPart(type, 0), n)],
  );
}

export function removeItem(document: Document, { id, path }: Place): void {
  const place = { id, path: path.slice(0, -1) };
  const slot = opened(document, place);
  const index = path[path.length - 1];
  const parts =
    slot.type.kind === "map"
      ? partsOf(slot).toSpliced(index & ~1, 2)
      : partsOf(slot).toSpliced(index, 1);
  put(document, "remove from", place, { type: slot.type, value: tryWithParts(slot, parts) });
}
