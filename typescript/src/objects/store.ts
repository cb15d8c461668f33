import { asLimit, type Budget } from "../budget.js";
import { DamagedSaveError, IncompatibleSaveError, quote } from "../errors.js";
import type { Column, Extent, Graph } from "../file/columns.js";
import { damaged } from "../file/table.js";
import type { Schema } from "../schema/schema.js";
import { type ClassDef, type Field, isA, type Type } from "../schema/types.js";
import { Checker, withPlace } from "./check.js";
import { hasRepeat, newMap, newSet } from "./keyed.js";
import { CLASS, defineClass, type Home, ID, SaveObject, VALUES } from "./object.js";
import { Boxed, ExactNaN, isInt32, Outside, setMember, USUAL_NAN } from "./values.js";

/** The objects of one save: views of the loaded columns, made on first use, and created ones. */
export class Store implements Home {
  readonly created: SaveObject[] = [];
  /** The key fields that were assigned or got a new object. Whoever indexes one takes it out. */
  readonly changedKeys = new Set<Field>();
  readonly #loaded: (SaveObject | undefined)[];
  readonly #classes = new Map<number, typeof SaveObject>();
  readonly #checker: Checker;

  constructor(
    readonly schema: Schema,
    readonly graph: Graph,
    readonly budget: Budget,
  ) {
    this.#loaded = new Array(graph.count + 1);
    this.#checker = new Checker(schema, this);
  }

  /** One more than the highest ID. */
  get idLimit(): number {
    return this.graph.count + 1 + this.created.length;
  }

  object(id: number): SaveObject {
    if (id > this.graph.count) return this.created[id - this.graph.count - 1];
    this.#loaded[id] ??= new (this.#class(this.graph.numbers[id]))(id);
    return this.#loaded[id];
  }

  /** The loaded object with this ID, if it has been used. */
  madeObject(id: number): SaveObject | undefined {
    return this.#loaded[id];
  }

  /** Adds an object with these values, which are not checked. */
  create(declaration: ClassDef, values: unknown[]): SaveObject {
    const object = new (this.#class(declaration.number))(this.idLimit);
    object[VALUES] = values;
    this.created.push(object);
    if (declaration.key) this.changedKeys.add(declaration.key);
    return object;
  }

  #class(number: number): typeof SaveObject {
    let found = this.#classes.get(number);
    if (!found) {
      const declaration = this.schema.byNumber.get(number) as ClassDef;
      found = defineClass(
        declaration,
        declaration.base ? this.#class(declaration.base.number) : SaveObject,
        this,
      );
      this.#classes.set(number, found);
    }
    return found;
  }

  /** The objects of a class or interface: loaded ones in the order of the file, then created ones. */
  all(name: string): SaveObject[] {
    const fits = (each: unknown) =>
      (each as ClassDef | undefined)?.kind === "class" && isA(each as ClassDef, name);
    if (![...this.schema.byName.values()].some(fits)) throw notDescribed(name);
    const objects: SaveObject[] = [];
    for (const { declaration, first, own } of this.graph.extents) {
      if (fits(declaration))
        for (let id = first; id < first + own; id++) objects.push(this.object(id));
    }
    return objects.concat(this.created.filter((object) => fits(object[CLASS])));
  }

  get(object: SaveObject, field: Field): unknown {
    const kept = object[VALUES]?.[field.index];
    if (kept !== undefined) return kept;
    const value = this.#read(object, field);
    if (typeof value === "object" && value !== null && !(value instanceof SaveObject))
      this.#keep(object, field, value);
    return value;
  }

  peek(object: SaveObject, field: Field): unknown {
    const kept = object[VALUES]?.[field.index];
    if (kept !== undefined) return kept;
    const { used } = this.budget;
    try {
      return this.#read(object, field);
    } finally {
      this.budget.used = used;
    }
  }

  set(object: SaveObject, field: Field, value: unknown): void {
    try {
      this.#keep(object, field, this.accept(field.type, value));
      if (field.isKey) this.changedKeys.add(field);
    } catch (error) {
      throw withPlace(error, object, field);
    }
  }

  /** Checks a value, and returns a number as a load would give it. */
  accept(declared: Type, value: unknown): unknown {
    this.#checker.check(declared, value);
    const { kind } = declared.kind === "optional" ? declared.item : declared;
    if (typeof value !== "number" || kind === "any" || kind === "float64") return value;
    if (kind === "float32") return Math.fround(value);
    return kind === "int64" || kind === "uint64" ? BigInt(value) : value + 0;
  }

  #keep(object: SaveObject, field: Field, value: unknown): void {
    object[VALUES] ??= [];
    object[VALUES][field.index] = value;
  }

  #read(object: SaveObject, field: Field): unknown {
    const extent = this.graph.extent(field.owner.number);
    const [column, row] = [extent?.columns.get(field), object[ID] - (extent?.first ?? 0)];
    if (!column || row < 0 || row >= (extent as Extent).count) {
      throw new IncompatibleSaveError(
        `${field.owner.name}.${field.name} is no field of this ${object[CLASS].name}`,
      );
    }
    try {
      return this.cell(column, row);
    } catch (error) {
      throw withPlace(asLimit(error), object, field);
    }
  }

  /** Makes the keys of every set and map for a moment, and so finds one that has a repeat. */
  verify(): void {
    const { used } = this.budget;
    const check = (column: Column, where: string): void => {
      for (const part of column.parts) check(part, where);
      if (column.type.kind !== "set" && column.type.kind !== "map") return;
      const [ends, [keys]] = [column.data as Uint32Array, column.parts];
      for (let row = 0, start = 0; row < ends.length; start = ends[row++]) {
        if (ends[row] - start < 2) continue;
        this.budget.charge(96 * (ends[row] - start), where);
        const list: unknown[] = [];
        for (let i = start; i < ends[row]; i++) list.push(this.cell(keys, i));
        this.budget.used = used;
        if (hasRepeat(keys.type, list)) throw damaged(where, repeatIn(column.type));
      }
    };
    try {
      for (const { column, where } of this.graph.columns()) check(column, where);
    } catch (error) {
      throw asLimit(error);
    } finally {
      this.budget.used = used;
    }
  }

  cell(column: Column, row: number): unknown {
    const { type, parts } = column;
    const cell = column.data[row] as number;
    if (cell === 0 && column.zeroIsNull) return null;
    switch (type.kind) {
      case "bool":
        return cell === 1;
      case "char":
        return String.fromCharCode(cell);
      case "float32":
      case "float64":
        return Number.isNaN(cell) ? nanAt(column.data as Float32Array | Float64Array, row) : cell;
      case "string":
        return this.graph.pool.get(cell);
      case "enum":
        return type.declaration.names.get(cell);
      case "any":
        return this.#any(cell);
      case "reference":
      case "weak":
      case "crossref":
      case "link":
        if (cell === 0) return null;
        return cell > this.graph.count
          ? this.#outside(cell - this.graph.count - 1)
          : this.object(cell);
      case "struct": {
        const { fields } = type.declaration;
        this.budget.charge(48 + 16 * fields.length, "a struct");
        const struct = {};
        for (let i = 0; i < fields.length; i++)
          setMember(struct, fields[i].name, this.cell(parts[i], row));
        return struct;
      }
      default:
        return parts.length
          ? this.#collection(column, row && (column.data[row - 1] as number), cell)
          : cell;
    }
  }

  #collection({ type, parts: [items, values] }: Column, start: number, end: number): unknown {
    const size = end - start;
    if (type.kind === "optional") return size ? this.cell(items, start) : null;
    const isKeyed = type.kind === "set" || type.kind === "map";
    this.budget.charge(
      isKeyed ? 256 + 96 * size : 96 + (type.kind === "bytes" ? 1 : 16) * size,
      "a collection",
    );
    if (type.kind === "bytes") return items.data.slice(start, end);
    const list: unknown[] = new Array(size);
    for (let i = 0; i < size; i++) {
      const item = this.cell(items, start + i);
      list[i] = values ? [item, this.cell(values, start + i)] : item;
    }
    if (!isKeyed) return list;
    const keyed =
      type.kind === "map"
        ? newMap(type.key, list as [unknown, unknown][])
        : newSet(items.type, list);
    if (keyed.size !== size) throw new DamagedSaveError(repeatIn(type));
    return keyed;
  }

  #any(id: number): unknown {
    const { box, first, declaration } = this.graph.extentOf(id);
    if (!box) return this.object(id);
    const value = this.cell(box, id - first);
    const { kind, text } = box.type;
    const isPlain =
      kind === "float64"
        ? typeof value === "number" && !isInt32(value)
        : !declaration && !NEED_A_BOX.has(kind);
    this.budget.charge(48, "a value");
    return isPlain ? value : new Boxed(text, value);
  }

  #outside(row: number): Outside {
    const { outside, pool } = this.graph;
    const { name, key } = this.schema.byNumber.get(outside.classes[row]) as ClassDef;
    const { kind } = (key as Field).type;
    this.budget.charge(64, "a reference");
    if (kind === "string") return new Outside(name, pool.get(outside.stringKeys[row]));
    const integer =
      kind === "uint64" ? BigInt.asUintN(64, outside.integerKeys[row]) : outside.integerKeys[row];
    return new Outside(
      name,
      kind.endsWith("64") || !Number.isSafeInteger(Number(integer)) ? integer : Number(integer),
    );
  }
}

const NEED_A_BOX = new Set(["char", "int8", "int16", "float32"]);

function repeatIn(type: Type): string {
  return `a ${type.text} has one key twice`;
}

function nanAt(floats: Float32Array | Float64Array, row: number): number | ExactNaN {
  const view = new DataView(floats.buffer, floats.byteOffset);
  const width = floats instanceof Float32Array ? 32 : 64;
  const bits =
    width === 32 ? BigInt(view.getUint32(4 * row, true)) : view.getBigUint64(8 * row, true);
  return bits === USUAL_NAN[width] ? Number.NaN : new ExactNaN(width, bits);
}

export function notDescribed(name: string): IncompatibleSaveError {
  return new IncompatibleSaveError(
    `the save describes no such type as ${quote(name)}; a file has only the types that it uses, so pass the schema's descriptors`,
  );
}
