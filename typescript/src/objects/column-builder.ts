import { type ArrayClass, type Column, type NumberArray, storageOf } from "../file/columns.js";
import { isId, type Type } from "../schema/types.js";
import { ExactNaN, USUAL_NAN } from "./values.js";

/** A column that grows. Its `data` has room to spare until it is trimmed. */
export class ColumnBuilder implements Column {
  readonly type: Type;
  readonly zeroIsNull: boolean;
  readonly parts: ColumnBuilder[];
  readonly #array: ArrayClass;
  data: NumberArray;
  rows = 0;

  constructor(declared: Type) {
    const { type, zeroIsNull, array, parts } = storageOf(declared);
    this.type = type;
    this.zeroIsNull = zeroIsNull;
    this.parts = parts.map((part) => new ColumnBuilder(part));
    this.#array = array;
    this.data = new array(0);
  }

  /** Adds rows, and returns the first of them. */
  grow(rows: number): number {
    this.rows += rows;
    if (this.rows > this.data.length) {
      const larger = new this.#array(2 * this.rows);
      new Uint8Array(larger.buffer).set(new Uint8Array(this.data.buffer));
      this.data = larger;
    }
    return this.rows - rows;
  }

  push(cell: number | bigint): void {
    const row = this.grow(1);
    this.data[row] = cell;
  }

  /** Writes the bits of a NaN, which an assignment to a typed array leaves to the engine. */
  pushNaN(value: unknown): void {
    const width = this.type.kind === "float32" ? 32 : 64;
    const bits = value instanceof ExactNaN && value.width === width ? value.bits : USUAL_NAN[width];
    const row = this.grow(1);
    const view = new DataView(this.data.buffer);
    if (width === 32) view.setUint32(4 * row, Number(bits), true);
    else view.setBigUint64(8 * row, bits, true);
  }

  /** Trims the column, and replaces each provisional ID in it. */
  finish(finalIds: Uint32Array): void {
    this.data = this.data.subarray(0, this.type.kind === "struct" ? 0 : this.rows);
    const ids = this.data as Uint32Array;
    if (isId(this.type)) for (let i = 0; i < ids.length; i++) ids[i] = finalIds[ids[i]];
    for (const part of this.parts) part.finish(finalIds);
  }
}
