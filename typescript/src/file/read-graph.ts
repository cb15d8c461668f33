import type { Budget } from "../budget.js";
import type { Schema } from "../schema/schema.js";
import { type ClassDef, type Field, ROOTS, type Type } from "../schema/types.js";
import {
  ANNEXES_SLOT,
  type Column,
  classTree,
  copyAs,
  type Extent,
  Graph,
  type NumberArray,
  type OutsideRows,
  type Pool,
  slotOfPart,
  storageOf,
} from "./columns.js";
import { damaged, type Table, utf8 } from "./table.js";

const MAX_OBJECTS = 500_000_000;

/** The strings of a file, each decoded on its first use. */
export class StoredPool implements Pool {
  readonly #texts: (string | undefined)[];

  constructor(
    readonly bytes: Uint8Array,
    readonly ends: Uint32Array,
  ) {
    this.#texts = new Array(ends.length);
  }

  get size(): number {
    return this.ends.length;
  }

  get(index: number): string {
    this.#texts[index] ??= utf8(
      this.bytes.subarray(index && this.ends[index - 1], this.ends[index]),
      "the strings",
    );
    return this.#texts[index];
  }

  replace(index: number, text: string): void {
    this.#texts[index] = text;
  }
}

/** Copies the columns out of a `Graph` table, and checks their shapes and the ranges of IDs. */
export class GraphReader {
  readonly #extents: Extent[] = [];
  /** How many more bytes the columns and strings may have, which stops them from overlapping. */
  #room: number;

  constructor(
    readonly table: Table,
    readonly schema: Schema,
    readonly budget: Budget,
  ) {
    this.#room = table.buffer.bytes.length;
  }

  read(): Graph {
    const count = this.#readExtents();
    this.budget.charge(72 * count, "the objects");
    const roots = this.#column(this.table, 2, ROOTS, 1, "the roots");
    return new Graph(this.#extents, count, roots, this.#outside(), this.#pool());
  }

  #spend(bytes: number, where: string): void {
    this.#room -= 4 + bytes;
    if (this.#room < 0) throw damaged(where, "columns or strings overlap");
  }

  #part(parent: Table, slot: number, where: string): Table {
    this.#spend(0, where);
    return parent.table(slot, where);
  }

  /** With `rows` undefined, the vector may have any length. */
  #vector<T extends NumberArray>(
    table: Table,
    slot: number,
    array: { new (buffer: ArrayBuffer): T; BYTES_PER_ELEMENT: number },
    rows: number | undefined,
    where: string,
  ): T {
    const bytes = table.vector(slot, array.BYTES_PER_ELEMENT, where);
    const found = bytes.length / array.BYTES_PER_ELEMENT;
    if (found !== (rows ?? found)) throw damaged(where, `it has ${found} rows instead of ${rows}`);
    this.#spend(bytes.length, where);
    this.budget.charge(256 + bytes.length, where);
    return copyAs(array, bytes);
  }

  #column(parent: Table, slot: number, declared: Type, rows: number, where: string): Column {
    const { type, zeroIsNull, array, parts } = storageOf(declared);
    if (!parts.length) {
      return {
        type,
        zeroIsNull,
        data: this.#vector<NumberArray>(parent, slot, array, rows, where),
        parts: [],
      };
    }
    const table = this.#part(parent, slot, where);
    const isStruct = type.kind === "struct";
    const data = isStruct ? new Uint32Array() : this.#vector(table, 0, Uint32Array, rows, where);
    const items = isStruct ? rows : lastEnd(data, where);
    return {
      type,
      zeroIsNull,
      data,
      parts: parts.map((part, i) => this.#column(table, slotOfPart(type, i), part, items, where)),
    };
  }

  /** The table of a class or box and the IDs that it states, or undefined if it has none. */
  #range(number: number, where: string) {
    const table = this.table
      .optionalTable(4 + (number >> 6), where)
      ?.optionalTable(number % 64, where);
    if (!table) return undefined;
    const count = table.uint32(1, where);
    if (count === 0 || count > Math.min(MAX_OBJECTS, table.buffer.bytes.length)) {
      throw damaged(where, `it cannot have ${count} objects`);
    }
    return { table, count, first: table.uint32(0, where) };
  }

  #readExtents(): number {
    const { tops, subclassesOf } = classTree(this.schema);
    const countOf = (each: ClassDef) => this.#range(each.number, each.name)?.count ?? 0;

    /** Reads a class and its subclasses, whose IDs must start at `first`, and returns their count. */
    const readClass = (declaration: ClassDef, first: number): number => {
      const { name, number, isAbstract } = declaration;
      const range = this.#range(number, name);
      const count = range?.count ?? 0;
      const own = subclassesOf(declaration).reduce((rest, each) => rest - countOf(each), count);
      if (own < 0) throw damaged(name, "its subclasses have more objects than its range");
      if (own > 0 && isAbstract) throw damaged(name, "an abstract class has objects");
      if (range) {
        if (range.first !== first)
          throw damaged(name, `its IDs start at ${range.first}, not at ${first}`);
        const columns = this.#fields(declaration, range.table, count);
        this.#extents.push({ declaration, number, first, count, own, columns, box: undefined });
      }
      subclassesOf(declaration).reduce((next, each) => next + readClass(each, next), first + own);
      return count;
    };

    let next = 1;
    for (const { number, declaration, box } of tops) {
      if (declaration?.kind === "class") next += readClass(declaration, next);
      const where = `the boxes of ${box?.text}`;
      const range = box && this.#range(number, where);
      if (!range) continue;
      const { table, first, count } = range;
      if (first !== next) throw damaged(where, `their IDs start at ${first}, not at ${next}`);
      this.#extents.push({
        declaration,
        number,
        first,
        count,
        own: count,
        columns: new Map(),
        box: this.#column(table, 2, box, count, where),
      });
      next += count;
    }
    if (next - 1 > Math.min(MAX_OBJECTS, this.table.buffer.bytes.length)) {
      throw damaged("the graph", "it has more objects than bytes");
    }
    return next - 1;
  }

  #fields({ name, number, fields }: ClassDef, table: Table, rows: number): Map<Field, Column> {
    const where = `the annex of ${name}`;
    const annex = () =>
      this.table
        .table(4, where)
        .table(ANNEXES_SLOT, where)
        .table(number >> 6, where)
        .table(number % 64, where);
    return new Map(
      fields.map((field) => [
        field,
        this.#column(
          field.inAnnex ? annex() : table,
          field.slot,
          field.type,
          rows,
          `${name}.${field.name}`,
        ),
      ]),
    );
  }

  #outside(): OutsideRows {
    const where = "the outside objects";
    if (!this.table.has(3)) {
      return {
        classes: new Uint16Array(),
        integerKeys: new BigInt64Array(),
        stringKeys: new Uint32Array(),
      };
    }
    const table = this.#part(this.table, 3, where);
    const classes = this.#vector(table, 0, Uint16Array, undefined, where);
    return {
      classes,
      integerKeys: this.#vector(table, 1, BigInt64Array, classes.length, where),
      stringKeys: this.#vector(table, 2, Uint32Array, classes.length, where),
    };
  }

  #pool(): StoredPool {
    const where = "the strings";
    const { buffer } = this.table;
    const positions = this.table.positions(0, where);
    const ends = new Uint32Array(positions.length);
    let size = 0;
    for (let i = 0; i < ends.length; i++) {
      const length = buffer.length(positions[i], 1, where);
      this.#spend(length, where);
      size += length;
      ends[i] = size;
    }
    if (ends[0] !== 0) throw damaged(where, "the first must be there, and empty");
    this.budget.charge(3 * size + 32 * ends.length, where);
    const pool = new StoredPool(new Uint8Array(size), ends);
    const [source, target] = [buffer.bytes, pool.bytes];
    for (let i = 0, to = 0; i < ends.length; i++) {
      let seen = 0;
      for (let from = positions[i] + 4; to < ends[i]; to++, from++) {
        target[to] = source[from];
        seen |= source[from];
      }
      // ASCII is valid as it is. All else is decoded now, which validates it.
      if (seen > 0x7f) pool.get(i);
    }
    if (this.table.has(1)) this.#readExact(pool);
    return pool;
  }

  #readExact(pool: StoredPool): void {
    const where = "the exact strings";
    const table = this.#part(this.table, 1, where);
    const indices = this.#vector(table, 0, Uint32Array, undefined, where);
    const ends = this.#vector(table, 1, Uint32Array, indices.length, where);
    const units = this.#vector(table, 2, Uint16Array, lastEnd(ends, where), where);
    indices.forEach((index, i) => {
      if (index <= (indices[i - 1] ?? 0) || index >= pool.size)
        throw damaged(where, "an index is out of order or range");
      // A TextDecoder would replace the halves of surrogate pairs.
      let text = "";
      for (let at = ends[i - 1] ?? 0; at < ends[i]; at += 4096) {
        text += String.fromCharCode(...units.subarray(at, Math.min(at + 4096, ends[i])));
      }
      pool.replace(index, text);
    });
  }
}

function lastEnd(ends: Uint32Array, where: string): number {
  let last = 0;
  for (let i = 0; i < ends.length; i++) {
    if (ends[i] < last) throw damaged(where, `its ends fall at row ${i}`);
    last = ends[i];
  }
  return last;
}
