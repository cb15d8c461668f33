import { InvalidGraphError, InvalidValueError, quote, SaveError } from "../errors.js";
import type { Schema } from "../schema/schema.js";
import {
  BOXES,
  type ClassDef,
  type Field,
  isA,
  MAX_BOX_DEPTH,
  type ReferenceKind,
  type StructDef,
  type Type,
  valueType,
} from "../schema/types.js";
import { isMap, isSet } from "./keyed.js";
import { CLASS, HOME, type Home, label, noSuchField, SaveObject } from "./object.js";
import { Boxed, ExactNaN, isInt32, Outside } from "./values.js";

/** The lowest and highest value of each integer type. */
const INTEGER_RANGES: Readonly<Record<string, readonly [bigint, bigint]>> = Object.fromEntries(
  [8n, 16n, 32n, 64n].flatMap((bits) => [
    [`int${bits}`, [-(1n << (bits - 1n)), (1n << (bits - 1n)) - 1n]],
    [`uint${bits}`, [0n, (1n << bits) - 1n]],
  ]),
);

const BOX_NUMBERS = new Map(BOXES.map((type, number) => [type.kind as string, number]));

/** Puts the object and field in front of the message of one of our errors. */
export function withPlace(error: unknown, object: SaveObject, field: Field): unknown {
  if (error instanceof SaveError)
    error.message = `${field.name} of ${label(object)}: ${error.message}`;
  if (error instanceof InvalidGraphError) error.holder = object;
  return error;
}

function show(value: unknown): string {
  if (typeof value === "string") return quote(value);
  if (value instanceof SaveObject) return label(value);
  if (value instanceof Outside) return `the outside ${value.className} ${show(value.key)}`;
  if (Array.isArray(value)) return "an array";
  return typeof value === "object" && value !== null
    ? `this ${value.constructor?.name ?? "object"}`
    : String(value);
}

function wrong(type: Type, value: unknown, hint = ""): InvalidValueError {
  return new InvalidValueError(
    `${show(value)} does not fit ${type.text}${hint && `, which ${hint}`}`,
  );
}

function fitsInteger(kind: string, value: unknown): boolean {
  const [low, high] = INTEGER_RANGES[kind];
  const isWhole = Number.isSafeInteger(value) || (typeof value === "bigint" && kind.endsWith("64"));
  return isWhole && (value as bigint) >= low && (value as bigint) <= high;
}

/** The box that holds a value of an `any` which is not an object of the save. */
export function boxOf(
  schema: Schema,
  value: unknown,
): { number: number; type: Type; content: unknown } {
  const name = value instanceof Boxed ? value.type : plainBoxName(value);
  const content = value instanceof Boxed ? value.value : value;
  if (name === undefined)
    throw new InvalidValueError(
      `${show(value)} does not fit any; a struct needs new Boxed(type, value)`,
    );
  const number = BOX_NUMBERS.get(name);
  if (number !== undefined) return { number, type: BOXES[number], content };
  const declaration = schema.byName.get(name);
  if (!declaration || declaration.kind === "class")
    throw new InvalidValueError(`${quote(name)} is not a type that an any can hold`);
  return { number: declaration.number, type: valueType(declaration), content };
}

function plainBoxName(value: unknown): string | undefined {
  if (typeof value === "number") return isInt32(value) ? "int32" : "float64";
  if (value instanceof ExactNaN) return `float${value.width}`;
  if (value instanceof Uint8Array) return "bytes";
  if (Array.isArray(value)) return "list";
  if (isMap(value)) return "map";
  return ({ boolean: "bool", bigint: "int64", string: "string" } as Record<string, string>)[
    typeof value
  ];
}

/** Checks values against their types, and on request reports the objects that they keep alive. */
export class Checker {
  /** With `reach`, the values are about to be saved, so a required reference must be set. */
  constructor(
    readonly schema: Schema,
    readonly home: Home,
    readonly reach?: (object: SaveObject) => void,
  ) {}

  check(type: Type, value: unknown, boxes = 0): void {
    switch (type.kind) {
      case "optional":
        if (value !== null) this.check(type.item, value, boxes);
        return;
      case "bool":
        if (typeof value !== "boolean") throw wrong(type, value);
        return;
      case "char":
        if (typeof value !== "string" || value.length !== 1)
          throw wrong(type, value, "is one UTF-16 unit");
        return;
      case "string":
        if (typeof value !== "string") throw wrong(type, value);
        return;
      case "bytes":
        if (!(value instanceof Uint8Array)) throw wrong(type, value, "is a Uint8Array");
        return;
      case "float32":
      case "float64":
        if (typeof value !== "number" && !(value instanceof ExactNaN)) throw wrong(type, value);
        if (
          type.kind === "float32" &&
          Number.isFinite(value) &&
          !Number.isFinite(Math.fround(value as number))
        ) {
          throw wrong(type, value, "ends near 3.4e38");
        }
        return;
      case "enum":
        if (!type.declaration.numbers.has(value as string)) {
          throw wrong(
            type,
            value,
            `has ${[...type.declaration.numbers.keys()].slice(0, 20).join(", ")}`,
          );
        }
        return;
      case "struct":
        if (typeof value !== "object" || value === null || value instanceof SaveObject)
          throw wrong(type, value);
        this.#struct(type.declaration, value as Record<string, unknown>, boxes);
        return;
      case "list":
      case "queue":
      case "array":
      case "set":
        if (!(type.kind === "set" ? isSet(value) : Array.isArray(value))) {
          throw wrong(type, value, type.kind === "set" ? "is a Set or ValueSet" : "is an array");
        }
        for (const item of value as Iterable<unknown>) this.check(type.item, item, boxes);
        return;
      case "map":
        if (!isMap(value)) throw wrong(type, value, "is a Map or ValueMap");
        for (const [key, item] of value) {
          this.check(type.key, key, boxes);
          this.check(type.value, item, boxes);
        }
        return;
      case "any":
      case "reference":
      case "weak":
      case "crossref":
      case "link":
        if (value === null) {
          if (this.reach && type.kind !== "weak")
            throw new InvalidValueError(`a required ${type.text} is not set`);
        } else if (type.kind !== "any") this.#reference(type, value);
        else if (value instanceof SaveObject) this.#own(value, true);
        else this.#box(value, boxes + 1);
        return;
      default:
        if (!fitsInteger(type.kind, value)) {
          const [low, high] = INTEGER_RANGES[type.kind];
          throw wrong(
            type,
            value,
            `is a ${type.kind.endsWith("64") ? "bigint" : "whole number"} from ${low} to ${high}`,
          );
        }
    }
  }

  #struct(declaration: StructDef, value: Record<string, unknown>, boxes: number): void {
    for (const { name, type } of declaration.fields) {
      if (!Object.hasOwn(value, name))
        throw new InvalidValueError(`a ${declaration.name} lacks its field ${name}`);
      this.check(type, value[name], boxes);
    }
    const names = Object.keys(value);
    if (names.length > declaration.fields.length) {
      throw noSuchField(
        declaration,
        names.find((name) => !declaration.fields.some((field) => field.name === name)) as string,
      );
    }
  }

  #box(value: unknown, depth: number): void {
    if (depth > MAX_BOX_DEPTH)
      throw new InvalidValueError(
        `a value holds itself, or lies in more than ${MAX_BOX_DEPTH} others`,
      );
    const { type, content } = boxOf(this.schema, value);
    this.check(type, content, depth);
  }

  #own(object: SaveObject, isStrong: boolean): void {
    if (object[HOME] !== this.home)
      throw new InvalidValueError(`${label(object)} belongs to another save`);
    if (isStrong) this.reach?.(object);
  }

  #reference(type: Type & { kind: ReferenceKind; target: string }, value: unknown): void {
    const mayLeave = type.kind === "crossref" || type.kind === "link";
    if (value instanceof SaveObject) {
      if (!isA(value[CLASS], type.target)) throw wrong(type, value);
      if (!mayLeave) this.#own(value, type.kind === "reference");
      else if (type.kind === "link" || value[HOME] !== this.home) {
        if (!value[CLASS].key)
          throw wrong(type, value, "needs a key to name an object of another save");
        this.#keyedClass(type.kind === "link" ? type.target : value[CLASS].name);
      }
    } else if (value instanceof Outside && mayLeave) {
      const named = this.#keyedClass(value.className);
      const { kind } = (named.key as Field).type;
      // A file may hold any 64 bits as an integer key, and must be able to keep them.
      const fits =
        kind === "string"
          ? typeof value.key === "string"
          : fitsInteger(kind === "uint64" ? kind : "int64", value.key);
      if (!fits || !isA(named, type.target)) throw wrong(type, value);
      if (type.kind === "link") this.#keyedClass(type.target);
    } else {
      throw wrong(type, value);
    }
  }

  #keyedClass(name: string): ClassDef {
    const found = this.schema.byName.get(name);
    if (found?.kind !== "class" || !found.key) {
      throw new InvalidValueError(`the save describes no class ${quote(String(name))} with a key`);
    }
    return found;
  }
}
