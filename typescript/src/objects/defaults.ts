import { IncompatibleSaveError } from "../errors.js";
import { type Literal, parseLiteral } from "../schema/syntax.js";
import { type Field, isId, type Type } from "../schema/types.js";
import { newMap, newSet } from "./keyed.js";

/** The value with which a field of a new object or struct starts. */
export function initialValue({ type, defaultText, owner, name }: Field): unknown {
  if (defaultText === undefined) return emptyValue(type);
  try {
    return fromLiteral(type, parseLiteral(defaultText));
  } catch {
    throw new IncompatibleSaveError(
      `the default of ${owner.name}.${name} does not fit ${type.text}`,
    );
  }
}

/** The value of a type that has no default: zero, empty, null, or the first constant. */
export function emptyValue(type: Type): unknown {
  if (type.kind === "optional" || isId(type)) return null;
  switch (type.kind) {
    case "struct":
      return Object.fromEntries(
        type.declaration.fields.map((field) => [field.name, initialValue(field)]),
      );
    case "enum":
      return type.declaration.numbers.keys().next().value;
    case "string":
    case "bytes":
      return fromLiteral(type, "");
    default:
      return fromLiteral(type, "item" in type || type.kind === "map" ? [] : "0");
  }
}

/** Throws if the literal has the wrong shape, since a reader has checked only its syntax. */
function fromLiteral(type: Type, literal: Literal): unknown {
  if (literal === null) return null;
  if (type.kind === "optional") return fromLiteral(type.item, literal);
  if (typeof literal === "string") return fromText(type, literal);
  if (type.kind === "struct") {
    return Object.fromEntries(
      type.declaration.fields.map((field, i) => [field.name, fromLiteral(field.type, literal[i])]),
    );
  }
  if (type.kind === "map") {
    const keys = literal.filter((_, i) => i % 2 === 0);
    return newMap(
      type.key,
      keys.map((key, i) => [
        fromLiteral(type.key, key),
        fromLiteral(type.value, literal[2 * i + 1]),
      ]),
    );
  }
  if (!("item" in type)) throw new TypeError();
  const items = literal.map((item) => fromLiteral(type.item, item));
  return type.kind === "set" ? newSet(type.item, items) : items;
}

function fromText({ kind }: Type, text: string): unknown {
  switch (kind) {
    case "bool":
      return text === "true";
    case "char":
      return String.fromCharCode(Number(text));
    case "string":
    case "enum":
      return text;
    case "bytes":
      return Uint8Array.from(text.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16));
    case "int64":
    case "uint64":
      return BigInt(text);
    case "float32":
      return Math.fround(Number(text));
    default:
      return Number(text);
  }
}
