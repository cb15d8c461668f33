import type { Type } from "../schema/types.js";
import { SaveObject } from "./object.js";
import { Boxed, ExactNaN, Outside } from "./values.js";

/** Gives equal values one short name, so that a native `Map` can find them. */
class Names {
  readonly #atoms = new Map<unknown, number>();
  readonly #compounds = new Map<unknown, number>();

  /** Without `learn`, a value that was never seen gets a name that no entry has. */
  of(value: unknown, learn: boolean): string {
    if (typeof value === "string" || value instanceof SaveObject)
      return `a${numberOf(this.#atoms, value, learn)}`;
    if (typeof value === "bigint") return `${value}n`;
    if (Object.is(value, -0)) return "-0";
    if (typeof value !== "object" || value === null || value instanceof ExactNaN)
      return String(value);
    return `c${numberOf(this.#compounds, this.#spell(value, learn), learn)}`;
  }

  #spell(value: object, learn: boolean): string {
    const name = (part: unknown) => this.of(part, learn);
    const pairs = (entries: Iterable<[unknown, unknown]>) =>
      Array.from(entries, ([key, item]) => `${name(key)}=${name(item)}`).sort();
    if (value instanceof Outside)
      return `outside ${name(value.className)} ${name(String(value.key))}`;
    if (value instanceof Boxed) return `box ${name(value.type)} ${name(value.value)}`;
    if (value instanceof Uint8Array) return `bytes ${value}`;
    if (Array.isArray(value)) return `list ${value.map(name)}`;
    if (isSet(value)) return `set ${Array.from(value, name).sort()}`;
    return isMap(value) ? `map ${pairs(value)}` : `struct ${pairs(Object.entries(value))}`;
  }
}

function numberOf(numbers: Map<unknown, number>, value: unknown, learn: boolean): number {
  if (learn && !numbers.has(value)) numbers.set(value, numbers.size);
  return numbers.get(value) ?? -1;
}

/**
 * A map that compares keys as the file format does: structs and collections by their content, and
 * `0` apart from `-0`. It keeps the order of insertion. Do not change a key that is in it.
 */
export class ValueMap<K, V> implements Iterable<[K, V]> {
  #names = new Names();
  readonly #entries = new Map<string, [K, V]>();

  constructor(entries: Iterable<readonly [K, V]> = []) {
    for (const [key, value] of entries) this.set(key, value);
  }

  get size(): number {
    return this.#entries.size;
  }

  has(key: K): boolean {
    return this.#entries.has(this.#names.of(key, false));
  }

  get(key: K): V | undefined {
    return this.#entries.get(this.#names.of(key, false))?.[1];
  }

  set(key: K, value: V): this {
    this.#entries.set(this.#names.of(key, true), [key, value]);
    return this;
  }

  delete(key: K): boolean {
    return this.#entries.delete(this.#names.of(key, false));
  }

  clear(): void {
    this.#entries.clear();
    this.#names = new Names();
  }

  *keys(): IterableIterator<K> {
    for (const [key] of this.#entries.values()) yield key;
  }

  *values(): IterableIterator<V> {
    for (const [, value] of this.#entries.values()) yield value;
  }

  *entries(): IterableIterator<[K, V]> {
    for (const [key, value] of this.#entries.values()) yield [key, value];
  }

  [Symbol.iterator](): IterableIterator<[K, V]> {
    return this.entries();
  }
}

/** A set that compares its items as a `ValueMap` compares its keys. */
export class ValueSet<T> implements Iterable<T> {
  readonly #map = new ValueMap<T, null>();

  constructor(items: Iterable<T> = []) {
    for (const item of items) this.add(item);
  }

  get size(): number {
    return this.#map.size;
  }

  has(item: T): boolean {
    return this.#map.has(item);
  }

  add(item: T): this {
    this.#map.set(item, null);
    return this;
  }

  delete(item: T): boolean {
    return this.#map.delete(item);
  }

  clear(): void {
    this.#map.clear();
  }

  values(): IterableIterator<T> {
    return this.#map.keys();
  }

  [Symbol.iterator](): IterableIterator<T> {
    return this.values();
  }
}

export function isSet(value: unknown): value is Set<unknown> | ValueSet<unknown> {
  return value instanceof Set || value instanceof ValueSet;
}

export function isMap(value: unknown): value is Map<unknown, unknown> | ValueMap<unknown, unknown> {
  return value instanceof Map || value instanceof ValueMap;
}

const BY_IDENTITY = new Set([
  "bool",
  "char",
  "int8",
  "int16",
  "int32",
  "int64",
  "uint8",
  "uint16",
  "uint32",
  "uint64",
  "string",
  "enum",
  "reference",
  "weak",
]);

/** Whether JavaScript's own equality is right for keys of this type. */
function comparesNatively(key: Type): boolean {
  return BY_IDENTITY.has((key.kind === "optional" ? key.item : key).kind);
}

export function newSet(item: Type, items: Iterable<unknown>): Set<unknown> | ValueSet<unknown> {
  return comparesNatively(item) ? new Set(items) : new ValueSet(items);
}

export function newMap(
  key: Type,
  entries: Iterable<[unknown, unknown]>,
): Map<unknown, unknown> | ValueMap<unknown, unknown> {
  return comparesNatively(key) ? new Map(entries) : new ValueMap(entries);
}

export function hasRepeat(key: Type, keys: unknown[]): boolean {
  // A save may have a million small maps, and scanning a few keys is far quicker than hashing them.
  if (keys.length <= 8 && comparesNatively(key))
    return keys.some((each, i) => keys.indexOf(each) < i);
  return newSet(key, keys).size < keys.length;
}
