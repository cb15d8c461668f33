import { quote } from "../errors.js";
import { type Declaration, SCALAR_ARRAYS, type Type, valueType } from "./types.js";

/** A fault in descriptors. The caller knows whether that means a damaged file or a bad argument. */
export class DescriptorError extends Error {}

export function demand(condition: unknown, problem: string): asserts condition {
  if (!condition) throw new DescriptorError(problem);
}

export const NAME = "[A-Za-z_][A-Za-z0-9_]{0,127}";
const QUALIFIED = `(?:${NAME}:)?${NAME}`;
const NUMBER = "[0-9]{1,5}";
const whole = (pattern: string) => new RegExp(`^${pattern}$`);

export const IS_NAME = whole(NAME);
export const IS_QUALIFIED = whole(QUALIFIED);
export const TYPE_LINE = whole(
  `(class|struct|enum) (${QUALIFIED}) (${NUMBER})( abstract)?(?: base=(${QUALIFIED}))?(?: is=([!-~]+))?`,
);
export const FIELD_LINE = whole(
  `field (${QUALIFIED})\\.(\\$\\$${NAME}|\\$?${QUALIFIED}) (\\+?)(${NUMBER}) ([!-~]+)( key)?(?: default=([!-~]+))?`,
);
export const CONSTANT_LINE = whole(`constant (${QUALIFIED})\\.(${NAME}) (${NUMBER})`);

export const MAX_TYPE_DEPTH = 32;
const SIMPLE = new Set([...Object.keys(SCALAR_ARRAYS), "string", "bytes", "any"]);
const GENERIC = new Set(["list", "queue", "set", "array", "map", "crossref", "weak", "link"]);

export function isTypeWord(name: string): boolean {
  return SIMPLE.has(name) || GENERIC.has(name);
}

/** The add-on of a qualified name, or of the field that a side field belongs to. */
export function addOnOf(name: string): string | undefined {
  return /^\$?([^:]+):/.exec(name)?.[1];
}

/** Parses a `TYPE`. `find` is asked for every name in it that is no word of the syntax. */
export function parseType(text: string, find: (name: string) => Declaration | undefined): Type {
  const malformed = `the type ${quote(text)} is malformed`;
  const names = new RegExp(QUALIFIED, "y");
  let at = 0;

  const take = (mark: string) => text[at] === mark && ++at > 0;

  function name(): string {
    names.lastIndex = at;
    const found = names.exec(text)?.[0];
    demand(found, malformed);
    at += found.length;
    return found;
  }

  function required(depth: number): Type {
    const start = at;
    const word = name();
    if (SIMPLE.has(word)) return { kind: word, text: word } as Type;
    if (!GENERIC.has(word) || !take("<")) {
      const declaration = find(word);
      return declaration && declaration.kind !== "class"
        ? valueType(declaration)
        : { kind: "reference", target: word, text: word };
    }
    let parts: object;
    if (word === "crossref" || word === "weak" || word === "link") {
      const target = name();
      const isClass = !SIMPLE.has(target) && (find(target)?.kind ?? "class") === "class";
      demand(isClass, `${word}<${target}> does not name a class or interface`);
      parts = { target };
    } else if (word === "map") {
      const key = type(depth + 1);
      demand(take(","), malformed);
      parts = { key, value: type(depth + 1) };
    } else {
      const item = type(depth + 1);
      demand(word !== "queue" || item.kind !== "optional", "a queue cannot hold null");
      parts = { item };
    }
    demand(take(">"), malformed);
    return { kind: word, ...parts, text: text.slice(start, at) } as Type;
  }

  function type(depth: number): Type {
    demand(depth <= MAX_TYPE_DEPTH, `a type is nested more than ${MAX_TYPE_DEPTH} deep`);
    const item = required(depth);
    if (!take("?")) return item;
    demand(item.kind !== "weak", malformed);
    return { kind: "optional", item, text: `${item.text}?` };
  }

  const result = type(0);
  demand(at === text.length, malformed);
  return result;
}

/** A default as descriptors spell it. */
export type Literal = null | string | Literal[];

export function parseLiteral(text: string): Literal {
  const malformed = `the default ${quote(text)} is malformed`;
  const shape = text.replace(/\\u[0-9a-f]{4}/g, "_").replace(/"[^"\\]*"|null/g, " ");
  let depth = 0;
  for (const mark of shape) {
    depth += Number(mark === "[") - Number(mark === "]");
    demand("[], ".includes(mark) && depth <= MAX_TYPE_DEPTH + 1, malformed);
  }
  try {
    return JSON.parse(text);
  } catch {
    throw new DescriptorError(malformed);
  }
}
