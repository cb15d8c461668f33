import type { Type } from "savegraph";
import { Refusal } from "./work.js";

/** The value that the user means by a text, or a refusal that says what the type takes. */
export function parse(type: Type, text: string): unknown {
  switch (type.kind) {
    case "string":
    case "enum":
      return text;
    case "bool":
      return text === "true";
    case "char":
      if (text.length !== 1)
        throw new Refusal("Enter exactly one character. An emoji counts as two.");
      return text;
    case "bytes": {
      const digits = text.replace(/\s/g, "");
      if (digits.length % 2 || /[^0-9a-f]/i.test(digits))
        throw new Refusal("Enter two hex digits for each byte, such as 00 ff 7a.");
      return Uint8Array.from(digits.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16));
    }
    case "float32":
    case "float64":
      return parseFloating(type.kind, text.trim());
    default:
      return parseInteger(type.kind, text.trim());
  }
}

export const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;

function parseFloating(kind: "float32" | "float64", text: string): number {
  if (/^(NaN|-?Infinity)$/.test(text)) return Number(text);
  if (!DECIMAL.test(text))
    throw new Refusal("Enter a number with a decimal point, such as 1.5 or -2e3.");
  const value = kind === "float32" ? Math.fround(Number(text)) : Number(text);
  if (!Number.isFinite(value)) throw new Refusal(`This is too large for a ${kind}.`);
  return value;
}

export function rangeOf(kind: string): [bigint, bigint] {
  const bits = BigInt(kind.replace(/\D/g, ""));
  return kind.startsWith("u")
    ? [0n, (1n << bits) - 1n]
    : [-(1n << (bits - 1n)), (1n << (bits - 1n)) - 1n];
}

function parseInteger(kind: string, text: string): number | bigint {
  const [low, high] = rangeOf(kind);
  const value = /^[+-]?\d{1,30}$/.test(text) ? BigInt(text) : undefined;
  if (value === undefined || value < low || value > high)
    throw new Refusal(`Enter a whole number from ${low} to ${high}.`);
  return kind.endsWith("64") ? value : Number(value);
}
