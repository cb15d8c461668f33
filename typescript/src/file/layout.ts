import { MAX_FILE } from "../budget.js";
import { LimitError } from "../errors.js";
import type { NumberArray } from "./columns.js";

/** A table: its fields by slot, with holes for the absent ones. */
export class TableNode {
  /** The slots whose contents are written after all others. */
  last: readonly number[] = [];

  constructor(readonly fields: (Node | number | undefined)[] = []) {}

  /** The table in a slot, which is made if there is none yet. */
  child(slot: number): TableNode {
    this.fields[slot] ??= new TableNode();
    return this.fields[slot] as TableNode;
  }
}

/** What an offset can lead to. An array is a vector of offsets. */
export type Node = TableNode | NumberArray | string | readonly Node[];

/** Where a vector of numbers has landed in the buffer. */
export interface Placed {
  readonly offset: number;
  readonly numbers: NumberArray;
}

const encoder = new TextEncoder();

/**
 * Writes a FlatBuffer from front to back, each table before its fields. The stock builder for
 * JavaScript cannot copy a typed array in one step, and does not grow past 1 GiB.
 */
export class Layout {
  readonly vectors: Placed[] = [];
  #bytes = new Uint8Array(4096);
  #view = new DataView(this.#bytes.buffer);
  #end: number;

  /** Leaves `header` bytes at the start, of which the first four are the offset of the root. */
  constructor(root: TableNode, header: number) {
    this.#end = header;
    this.#point(0, root);
  }

  /** The buffer, padded to at least `minimum` bytes, and then with `tail` more that are zero. */
  finish(minimum = 0, tail = 0): Uint8Array<ArrayBuffer> {
    this.#take(Math.max(0, minimum - this.#end), 1);
    this.#take(tail, 8);
    return this.#bytes.slice(0, this.#end);
  }

  /** Claims `size` bytes, such that the one `skew` bytes into them is aligned. */
  #take(size: number, alignment: number, skew = 0): number {
    const at = Math.ceil((this.#end + skew) / alignment) * alignment - skew;
    this.#end = at + size;
    if (this.#end > MAX_FILE) throw new LimitError("a save must be smaller than 2 GiB");
    this.#reserve(this.#end);
    return at;
  }

  #reserve(size: number): void {
    if (size <= this.#bytes.length) return;
    const larger = new Uint8Array(Math.min(MAX_FILE, 2 * size));
    larger.set(this.#bytes);
    this.#bytes = larger;
    this.#view = new DataView(larger.buffer);
  }

  #point(from: number, node: Node): void {
    const target = this.#write(node);
    this.#view.setUint32(from, target - from, true);
  }

  #write(node: Node): number {
    if (typeof node === "string") return this.#string(node);
    if (node instanceof TableNode) return this.#table(node);
    const width = ArrayBuffer.isView(node) ? node.BYTES_PER_ELEMENT : 4;
    const at = this.#take(4 + node.length * width, Math.max(4, width), 4);
    this.#view.setUint32(at, node.length, true);
    if (ArrayBuffer.isView(node)) {
      this.#bytes.set(new Uint8Array(node.buffer, node.byteOffset, node.byteLength), at + 4);
      this.vectors.push({ offset: at + 4, numbers: node });
    } else {
      for (let i = 0; i < node.length; i++) this.#point(at + 4 + 4 * i, node[i]);
    }
    return at;
  }

  #string(text: string): number {
    const at = this.#take(4, 4);
    this.#reserve(at + 4 + 3 * text.length);
    const { written } = encoder.encodeInto(text, this.#bytes.subarray(at + 4));
    this.#view.setUint32(at, written, true);
    this.#take(written + 1, 1);
    return at;
  }

  /** Every field takes 4 bytes. That also serves for a `ushort`, as numbers are little-endian. */
  #table({ fields, last }: TableNode): number {
    const present: [number, Node | number][] = [];
    fields.forEach((field, slot) => {
      if (field !== undefined) present.push([slot, field]);
    });
    const vtableSize = 4 + 2 * ((present.at(-1)?.[0] ?? -1) + 1);
    present.sort(([a], [b]) => Number(last.includes(a)) - Number(last.includes(b)));
    const vtable = this.#take(vtableSize, 2);
    const at = this.#take(4 + 4 * present.length, 4);
    this.#view.setUint16(vtable, vtableSize, true);
    this.#view.setUint16(vtable + 2, 4 + 4 * present.length, true);
    this.#view.setInt32(at, at - vtable, true);
    present.forEach(([slot, field], i) => {
      const offset = 4 + 4 * i;
      this.#view.setUint16(vtable + 4 + 2 * slot, offset, true);
      if (typeof field === "number") this.#view.setUint32(at + offset, field, true);
      else this.#point(at + offset, field);
    });
    return at;
  }
}
