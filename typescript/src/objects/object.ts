import { InvalidValueError, quote } from "../errors.js";
import { allFields, type ClassDef, type Field } from "../schema/types.js";

/** Where the objects of one save get and put their values. */
export interface Home {
  get(object: SaveObject, field: Field): unknown;
  peek(object: SaveObject, field: Field): unknown;
  set(object: SaveObject, field: Field, value: unknown): void;
}

// The state of an object is kept under symbols, since a field may have any name.
export const ID = Symbol("id");
export const VALUES = Symbol("values");
export const CLASS = Symbol("class");
export const HOME = Symbol("home");

/** An object of a save. Its fields are its properties. */
export class SaveObject {
  /** Its ID in the loaded file. Created objects are numbered on from there. */
  readonly [ID]: number;
  /** By the index of the field: what was assigned, and the mutable values that were handed out. */
  [VALUES]: unknown[] | undefined;
  declare readonly [CLASS]: ClassDef;
  declare readonly [HOME]: Home;

  constructor(id: number) {
    this[ID] = id;
  }

  [Symbol.for("nodejs.util.inspect.custom")](
    depth: number,
    options: object,
    inspect: (value: unknown, options: object) => string,
  ): string {
    if (depth < 1) return `[${label(this)}]`;
    const shown = allFields(this[CLASS])
      .filter((field) => !field.isSide)
      .map((field) => [field.name, peek(this, field)]);
    return `${this[CLASS].name} ${inspect(Object.fromEntries(shown), { ...options, depth: Math.min(depth, 2) - 1 })}`;
  }

  static {
    // Only an assignment to a name that is no field gets this far up the chain of prototypes.
    const guard = new Proxy(
      {},
      {
        set(_, name, __, object: SaveObject): never {
          throw noSuchField(object[CLASS], String(name));
        },
      },
    );
    Object.setPrototypeOf(SaveObject.prototype, guard);
  }
}

export function noSuchField(owner: Field["owner"], name: string): InvalidValueError {
  const names = allFields(owner)
    .filter((field) => !field.isSide)
    .map((field) => field.name);
  const listed = names.slice(0, 20).join(", ") + (names.length > 20 ? ", …" : "");
  return new InvalidValueError(
    `${owner.name} has no field ${quote(name)}; it has ${listed || "none"}`,
  );
}

/** Makes the JavaScript class for the objects of one class of one save. */
export function defineClass(
  declaration: ClassDef,
  base: typeof SaveObject,
  home: Home,
): typeof SaveObject {
  const defined = class extends base {};
  Object.defineProperty(defined, "name", { value: declaration.name });
  Object.defineProperties(defined.prototype, {
    [CLASS]: { value: declaration },
    [HOME]: { value: home },
  });
  for (const field of declaration.fields) {
    Object.defineProperty(defined.prototype, field.name, {
      enumerable: !field.isSide,
      get() {
        return home.get(this, field);
      },
      set(value) {
        home.set(this, field, value);
      },
    });
  }
  return defined;
}

/** The class of an object. */
export function classOf(object: SaveObject): ClassDef {
  return object[CLASS];
}

/** A positive number that no other object of the same `Save` has. A write does not keep it. */
export function idOf(object: SaveObject): number {
  return object[ID];
}

/** The values of an object by the names of its fields, without the side fields. */
export function fields(object: SaveObject): Record<string, unknown> {
  const shown = allFields(object[CLASS]).filter((field) => !field.isSide);
  return Object.fromEntries(shown.map((field) => [field.name, object[HOME].get(object, field)]));
}

/** Reads a field of the object's class without keeping the value in memory. Do not change it. */
export function peek(object: SaveObject, field: Field): unknown {
  return object[HOME].peek(object, field);
}

/** How messages name an object. */
export function label(object: SaveObject): string {
  const { name, key } = object[CLASS];
  if (!key) return `${name} #${object[ID]}`;
  const value = peek(object, key);
  return `${name} ${typeof value === "string" ? quote(value) : value}`;
}
