import { asLimit, Budget, defaultLimit } from "./budget.js";
import {
  DamagedSaveError,
  IncompatibleSaveError,
  InvalidGraphError,
  quote,
  UnresolvedReferenceError,
} from "./errors.js";
import { byteSizes, Graph, type NumberArray } from "./file/columns.js";
import { type Contents, readFile } from "./file/read.js";
import { StoredPool } from "./file/read-graph.js";
import { validate } from "./file/validate.js";
import { writeFile } from "./file/write.js";
import { ColumnBuilder } from "./objects/column-builder.js";
import { copyColumn } from "./objects/copy-column.js";
import { initialValue } from "./objects/defaults.js";
import { CLASS, HOME, ID, noSuchField, peek, SaveObject } from "./objects/object.js";
import { reachable, Snapshot } from "./objects/snapshot.js";
import { notDescribed, Store } from "./objects/store.js";
import type { Outside } from "./objects/values.js";
import { type AddOn, printHistory } from "./schema/history.js";
import { firstMismatch } from "./schema/same-types.js";
import { describe, Schema } from "./schema/schema.js";
import { DescriptorError } from "./schema/syntax.js";
import { allFields, type Declaration, type Field, isA, ROOTS } from "./schema/types.js";

// biome-ignore lint/suspicious/noExplicitAny: Without generated types, only the file knows the shapes.
type Untyped = any;

/** The static types of a save whose schema the program does not know. */
export type AnyTypes = Record<string, Untyped>;

declare const TYPES: unique symbol;

/** The text that `savegraph describe` prints. Generated code attaches the static types to it. */
export type Descriptors<Types = AnyTypes> = string & { readonly [TYPES]?: Types };

export interface LoadOptions<Types = AnyTypes> {
  /** Adds the types and constants that the file does not use. Those that it uses must fit. */
  descriptors?: Descriptors<Types> | undefined;
  /** The same without static types, so the types that the file uses may be older. */
  extraTypes?: string | undefined;
  /** The bytes that the save may take in memory, beyond the file itself. Half the heap by default. */
  maxMemory?: number | undefined;
}

export interface WriteOptions {
  /** Overrides `save.packed`. */
  packed?: boolean | undefined;
}

/** How many bytes one part of the loaded graph has, unpacked. */
export interface PartSize {
  /** A class, or `boxes`, `strings` or `roots` in brackets. */
  readonly owner: string;
  readonly part: string;
  readonly bytes: number;
}

/** Validates a whole file. Its objects and values are made on first use. */
export function load<Types = AnyTypes>(
  bytes: Uint8Array | ArrayBuffer,
  { descriptors, extraTypes, maxMemory }: LoadOptions<Types> = {},
): Save<Types> {
  const file = bytes instanceof ArrayBuffer ? new Uint8Array(bytes) : bytes;
  if (!ArrayBuffer.isView(file))
    throw new TypeError(
      "load takes the bytes of a save; for a path, use loadFile of savegraph/node",
    );
  try {
    const budget = new Budget(maxMemory ?? defaultLimit());
    // A plain view, since the `slice` of a Node Buffer does not copy.
    const contents = readFile(
      new Uint8Array(file.buffer, file.byteOffset, file.byteLength),
      budget,
      maxMemory === undefined,
    );
    if (descriptors !== undefined)
      withDescriptors(descriptors, (schema) => extendTyped(contents.schema, schema));
    if (extraTypes !== undefined)
      withDescriptors(extraTypes, (schema) => contents.schema.extend(schema));
    return new Save(contents, budget);
  } catch (error) {
    throw asLimit(error);
  }
}

/** Starts a save that has no objects. */
export function create<Types = AnyTypes>(descriptors: Descriptors<Types>): Save<Types> {
  const roots = new ColumnBuilder(ROOTS);
  roots.push(0);
  const outside = {
    classes: new Uint16Array(),
    integerKeys: new BigInt64Array(),
    stringKeys: new Uint32Array(),
  };
  const graph = new Graph([], 0, roots, outside, { size: 1, get: () => "" });
  const schema = withDescriptors(descriptors, (parsed) => parsed);
  return new Save(
    { schema, graph, summary: new Map(), thumbnail: null, packed: false, losses: [] },
    new Budget(defaultLimit()),
  );
}

function extendTyped(file: Schema, given: Schema): void {
  file.extend(given);
  const mismatch = firstMismatch(file, given);
  if (mismatch) {
    throw new IncompatibleSaveError(
      `the save does not fit the descriptors: ${mismatch}. Convert it with savegraph upgrade, or pass them as extraTypes to read it as it is`,
    );
  }
}

function withDescriptors<T>(descriptors: string, use: (schema: Schema) => T): T {
  try {
    return use(Schema.parse(descriptors));
  } catch (error) {
    throw error instanceof DescriptorError
      ? new IncompatibleSaveError(`the given descriptors: ${error.message}`)
      : error;
  }
}

/** A graph of objects with its types. `Types` maps the names of those to their static types. */
export class Save<Types = AnyTypes> {
  /** The roots by name. A save of one object calls it `main`. */
  readonly roots: Map<string, Untyped>;
  /** Text that a list of saves can show without loading them. */
  summary: Map<string, string>;
  thumbnail: Uint8Array | null;
  /** Whether it is written compressed. */
  packed: boolean;
  /** What earlier saves took from dormant data, for the program that knows it to report. */
  losses: string[];
  readonly #store: Store;
  /** For `resolve`: the objects by the text of their key, for each key field that was asked for. */
  readonly #byKey = new Map<Field, Map<string, SaveObject>>();

  /** @internal Use `load` or `create`. */
  constructor({ schema, graph, summary, thumbnail, packed, losses }: Contents, budget: Budget) {
    this.#store = new Store(schema, graph, budget);
    this.roots = this.#store.cell(graph.roots, 0) as Map<string, unknown>;
    this.summary = summary;
    this.thumbnail = thumbnail;
    this.packed = packed;
    this.losses = losses;
  }

  /** The name of the schema. */
  get schema(): string {
    return this.#store.schema.history.name;
  }

  get version(): number {
    return this.#store.schema.history.version;
  }

  /** The changes of the schema that the save has had. */
  get steps(): readonly string[] {
    return this.#store.schema.history.steps;
  }

  get addOns(): readonly AddOn[] {
    return this.#store.schema.history.addOns;
  }

  /** The known classes, structs and enums by name. Do not change them. */
  get types(): ReadonlyMap<string, Declaration> {
    return this.#store.schema.byName;
  }

  /** The known types, as text for `create`. */
  get descriptors(): Descriptors<Types> {
    return (
      printHistory(this.#store.schema.history) +
      [...this.types.values()].map((each) => describe(each)).join("")
    );
  }

  /** The root named `main`. */
  get root(): Untyped {
    if (!this.roots.has("main")) {
      const names = [...this.roots.keys()].slice(0, 20).map(quote).join(", ");
      throw new IncompatibleSaveError(`the save has no root "main"; it has ${names || "none"}`);
    }
    return this.roots.get("main");
  }

  set root(value: Untyped) {
    this.roots.set("main", value);
  }

  /** The root named `main`, which must be of this class or interface. */
  rootAs<Name extends keyof Types & string>(name: Name): Types[Name] {
    const root: unknown = this.root;
    if (!this.is(root, name)) throw new IncompatibleSaveError(`the root of the save is no ${name}`);
    return root;
  }

  /** Whether a value is an object of a class, of one of its subclasses, or of an interface. */
  is<Name extends keyof Types & string>(value: unknown, name: Name): value is Types[Name] {
    return value instanceof SaveObject && isA(value[CLASS], name);
  }

  /** A new object or struct. The fields that `values` lacks take their defaults. */
  new<Name extends keyof Types & string>(
    name: Name,
    values: Partial<Types[Name]> = {},
  ): Types[Name] {
    const declaration = this.types.get(name);
    if (!declaration) throw notDescribed(name);
    if (declaration.kind === "enum" || (declaration.kind === "class" && declaration.isAbstract)) {
      throw new IncompatibleSaveError(`${name} is abstract or an enum, so there is no new one`);
    }
    const given = new Map<string, unknown>(Object.entries(values));
    const fields = allFields(declaration);
    const accepted = fields.map((field) => {
      const value = given.has(field.name) ? given.get(field.name) : initialValue(field);
      given.delete(field.name);
      try {
        return this.#store.accept(field.type, value);
      } catch (error) {
        if (error instanceof InvalidGraphError)
          error.message = `${field.name} of a new ${name}: ${error.message}`;
        throw error;
      }
    });
    for (const unknown of given.keys()) throw noSuchField(declaration, unknown);
    const made =
      declaration.kind === "class"
        ? this.#store.create(declaration, accepted)
        : Object.fromEntries(fields.map((field, i) => [field.name, accepted[i]]));
    return made as Types[Name];
  }

  /** The objects of a class or interface: loaded ones, then created ones. */
  all<Name extends keyof Types & string>(name: Name): Types[Name][] {
    return this.#store.all(name) as Types[Name][];
  }

  /** The length of `all` for a class, without making its objects. */
  count(className: keyof Types & string): number {
    const declaration = this.types.get(className);
    if (declaration?.kind !== "class") throw notDescribed(className);
    const { graph, created } = this.#store;
    return (
      (graph.extent(declaration.number)?.count ?? 0) +
      created.filter((object) => isA(object[CLASS], className)).length
    );
  }

  /** The reverse of `idOf`. */
  byId(id: number): SaveObject | undefined {
    const { graph } = this.#store;
    const isObject =
      Number.isInteger(id) && id > 0 && (id > graph.count || !graph.extentOf(id).box);
    return isObject ? this.#store.object(id) : undefined;
  }

  /** A copy of a numeric field of a class, such as `position.x`, in the order of `all`. */
  column(className: keyof Types & string, path: string): NumberArray {
    const declaration = this.types.get(className);
    if (declaration?.kind !== "class") throw notDescribed(className);
    return copyColumn(this.#store, declaration, path);
  }

  /** The object that an `Outside` names. An object of this save is returned as it is. */
  resolve(target: Outside | SaveObject): Untyped {
    if (target instanceof SaveObject && target[HOME] === this.#store) return target;
    const className = target instanceof SaveObject ? target[CLASS].name : target.className;
    const declaration = this.types.get(className);
    const field = declaration?.kind === "class" ? declaration.key : undefined;
    const key = String(
      target instanceof SaveObject
        ? target[CLASS].key && peek(target, target[CLASS].key)
        : target.key,
    );
    if (field) {
      if (this.#store.changedKeys.delete(field) || !this.#byKey.has(field)) {
        this.#byKey.set(
          field,
          new Map(
            this.#store.all(field.owner.name).map((each) => [String(peek(each, field)), each]),
          ),
        );
      }
      const found = this.#byKey.get(field)?.get(key);
      if (found && isA(found[CLASS], className)) return found;
    }
    throw new UnresolvedReferenceError(`the save has no ${className} with the key ${quote(key)}`);
  }

  /** The objects that a write would leave out, because the roots do not reach them. */
  unreachable(): SaveObject[] {
    const marks = reachable(this.#store, this.roots);
    const tops = [...this.types.values()].filter((each) => each.kind === "class" && !each.base);
    return tops.flatMap((top) => this.#store.all(top.name).filter((object) => !marks[object[ID]]));
  }

  /** Where the bytes of the loaded graph go. Edits do not change this. */
  sizes(): PartSize[] {
    const { graph } = this.#store;
    const sizes = [...graph.columns()].flatMap(({ column, extent, field }) => {
      const owner = field?.owner.name ?? (extent ? "(boxes)" : "(roots)");
      return byteSizes(column, field?.name ?? column.type.text).map((size) => ({ owner, ...size }));
    });
    if (graph.pool instanceof StoredPool) {
      // Each string also has an offset, a length, a NUL and some padding.
      sizes.push({
        owner: "(strings)",
        part: "text",
        bytes: graph.pool.bytes.length + 10 * graph.pool.size,
      });
    }
    return sizes;
  }

  /** Checks now that no set or map of the loaded file has a repeat. Reading one checks it too. */
  verify(): void {
    this.#store.verify();
  }

  /** The sealed file of all that the roots reach. */
  toBytes({ packed = this.packed }: WriteOptions = {}): Uint8Array<ArrayBuffer> {
    const { schema } = this.#store;
    try {
      const graph = new Snapshot(this.#store, this.roots).take();
      checkLoadable(graph, schema);
      const { summary, thumbnail, losses } = this;
      return writeFile({ schema, graph, summary, thumbnail, packed, losses });
    } catch (error) {
      throw asLimit(error);
    }
  }
}

/** Puts a new graph to the checks of a load, so that whatever saves also loads. */
function checkLoadable(graph: Graph, schema: Schema): void {
  try {
    validate(graph, schema);
    new Store(schema, graph, new Budget(Number.POSITIVE_INFINITY)).verify();
  } catch (error) {
    throw error instanceof DamagedSaveError ? new InvalidGraphError(error.message) : error;
  }
}
