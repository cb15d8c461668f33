import {
  type ClassDef,
  classOf,
  ExactNaN,
  type Field,
  idOf,
  Outside,
  peek,
  SaveObject,
  type Type,
} from "savegraph";
import { type Cell, HEADER, type Name, type Picks, type Place, type Row } from "../protocol.js";
import type { Document } from "./document.js";
import { hasParts, isNumeric, open, partsOf, required, type Slot, typeOfPart } from "./tree.js";

const LINE = 200;
const TITLES = ["name", "title", "label", "displayname", "identifier", "code"];
const titleFields = new WeakMap<ClassDef, Field | undefined>();

/** Text on one short line, with a visible stand-in for each character that would hide or reorder. */
export function oneLine(text: string, limit = LINE): string {
  const short = text.length > limit ? `${text.slice(0, limit).replace(/\p{Cs}$/u, "")}…` : text;
  return short.replace(/[\p{Cc}\p{Cs}\u2028-\u202e\u2066-\u2069]/gu, (unit) =>
    unit === "\n" ? "↵" : `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

export function nameOf(document: Document, id: number): Name {
  if (id === HEADER) return { id, className: "", key: "", title: "The save" };
  const object = document.object(id);
  const declaration = classOf(object);
  if (!titleFields.has(declaration)) {
    const texts = (document.fieldsOf(id) as Field[]).filter(
      (field) => required(field.type).kind === "string" && !field.isKey,
    );
    titleFields.set(
      declaration,
      TITLES.map((title) => texts.find((field) => field.name.toLowerCase() === title)).find(
        Boolean,
      ),
    );
  }
  const title = titleFields.get(declaration);
  return {
    id,
    className: declaration.name,
    key: declaration.key ? oneLine(String(peek(object, declaration.key)), 60) : `#${id}`,
    title: oneLine(String((title && peek(object, title)) ?? ""), 80),
  };
}

export function spellName({ className, key, title }: Name): string {
  return title && className ? `${title} (${className} ${key})` : title || `${className} ${key}`;
}

/** The text of a value without parts, as it is typed in. */
export function spell({ type, value }: Slot): string {
  if (value instanceof Uint8Array)
    return Array.from(value, (byte) => byte.toString(16).padStart(2, "0")).join(" ");
  if (value instanceof ExactNaN) return "NaN";
  if (Object.is(value, -0)) return "-0";
  if (type.kind === "float32" && Number.isFinite(value)) {
    // The fewest digits that give the same float32.
    for (let digits = 1; digits <= 9; digits++) {
      const shorter = Number((value as number).toPrecision(digits));
      if (Math.fround(shorter) === value) return String(shorter);
    }
  }
  return String(value);
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}

function sizeOf({ type, value }: Slot): number {
  if (type.kind === "struct") return type.declaration.fields.length;
  return Array.isArray(value) ? value.length : (value as Set<unknown>).size;
}

/** Any value on one line. */
export function brief(document: Document, declared: Type, content: unknown, depth = 1): string {
  const slot = open(document.save, declared, content);
  const { type, value } = slot;
  if (value instanceof SaveObject) return spellName(nameOf(document, idOf(value)));
  if (value instanceof Uint8Array) return counted(value.length, "byte");
  if (!hasParts(slot)) return oneLine(spell(slot));
  if (type.kind === "map") return counted(sizeOf(slot), "entry", "entries");
  if (type.kind !== "struct") return counted(sizeOf(slot), "item");
  if (depth === 0) return type.text;
  const members = partsOf(slot)
    .slice(0, 12)
    .map(
      (part, i) =>
        `${type.declaration.fields[i].name}: ${brief(document, typeOfPart(type, i), part, depth - 1)}`,
    );
  return oneLine(members.join(", "));
}

function picksOf(declared: Type): Picks | undefined {
  const type = required(declared);
  return "target" in type
    ? { className: type.target, mayLeave: type.kind === "crossref" || type.kind === "link" }
    : undefined;
}

export function cellOf(document: Document, declared: Type, content: unknown): Cell {
  const slot = open(document.save, declared, content);
  const { type, value } = slot;
  const nullable = declared.kind === "optional" || declared.kind === "weak";
  const cell: Cell = {
    kind: "text",
    type: declared.text,
    text: brief(document, declared, content),
    nullable,
    picks: picksOf(type),
  };
  if (required(declared).kind === "any") cell.boxed = value === null ? "" : type.text;
  if (value === null) return { ...cell, kind: "null", isMissing: !nullable };
  if (value instanceof SaveObject || value instanceof Outside) {
    const target = document.resolve(value);
    return { ...cell, kind: "reference", target: target && nameOf(document, idOf(target)) };
  }
  if (type.kind === "struct") return { ...cell, kind: "struct", size: sizeOf(slot) };
  if (hasParts(slot)) {
    return {
      ...cell,
      kind: type.kind === "map" ? "map" : "sequence",
      size: sizeOf(slot),
      itemPicks: picksOf(typeOfPart(type, 0)),
    };
  }
  if (type.kind === "enum")
    return { ...cell, kind: "enum", choices: [...type.declaration.numbers.keys()] };
  if (type.kind === "bool" || type.kind === "bytes") return { ...cell, kind: type.kind };
  return isNumeric(type)
    ? { ...cell, kind: "number" }
    : { ...cell, isPreview: cell.text !== value };
}

function rowOf(document: Document, label: string, path: number[], { type, value }: Slot): Row {
  const inner = open(document.save, type, value);
  const isSmall =
    value !== null &&
    inner.type.kind === "struct" &&
    inner.type.declaration.fields.length <= 4 &&
    inner.type.declaration.fields.every((field) => isNumeric(field.type));
  return {
    label,
    path,
    cell: cellOf(document, type, value),
    inline: isSmall ? partRows(document, inner, path, 0, 4) : undefined,
  };
}

/** Some of the members, items or entries of an opened value. */
export function partRows(
  document: Document,
  slot: Slot,
  path: number[],
  start: number,
  count: number,
): Row[] {
  if (!hasParts(slot)) return [];
  const { type } = slot;
  const parts = partsOf(slot);
  const length = Math.max(0, Math.min(count, sizeOf(slot) - start));
  return Array.from({ length }, (_, offset) => {
    const number = start + offset;
    const index = type.kind === "map" ? 2 * number + 1 : number;
    const label = type.kind === "struct" ? type.declaration.fields[index].name : String(number);
    const row = rowOf(document, label, [...path, index], {
      type: typeOfPart(type, index),
      value: parts[index],
    });
    return type.kind === "map"
      ? { ...row, key: cellOf(document, type.key, parts[index - 1]) }
      : row;
  });
}

export function fieldRows(document: Document, id: number): Row[] {
  return document
    .fieldsOf(id)
    .filter((field) => !field.isSide)
    .map((field) => ({
      ...rowOf(document, field.name, [field.index], document.at({ id, path: [field.index] })),
      isKey: field.isKey,
      isEdited: document.isEdited(id, field),
    }));
}

/** A path in words, such as `places[home]` or `tiles[3].x`. */
export function spellPath(document: Document, { id, path: [first, ...rest] }: Place): string {
  if (first === undefined) return "";
  let text = document.fieldsOf(id)[first].name;
  let outer = document.at({ id, path: [first] });
  for (const index of rest) {
    const slot = open(document.save, outer.type, outer.value);
    const parts = partsOf(slot);
    if (slot.type.kind === "struct") text += `.${slot.type.declaration.fields[index].name}`;
    else if (slot.type.kind === "map")
      text += `[${oneLine(brief(document, slot.type.key, parts[index & ~1]), 40)}]`;
    else text += `[${index}]`;
    outer = { type: typeOfPart(slot.type, index), value: parts[index] };
  }
  return text;
}
