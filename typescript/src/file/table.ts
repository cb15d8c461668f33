import { DamagedSaveError } from "../errors.js";

const decoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

export function damaged(where: string, problem: string): DamagedSaveError {
  return new DamagedSaveError(`${where}: ${problem}`);
}

export function utf8(bytes: Uint8Array, where: string): string {
  try {
    return decoder.decode(bytes);
  } catch (error) {
    throw error instanceof TypeError ? damaged(where, "a string is not UTF-8") : error;
  }
}

/** A FlatBuffer whose every read is checked, which the stock JavaScript library does not do. */
export class FlatBuffer {
  readonly view: DataView;

  constructor(readonly bytes: Uint8Array) {
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  need(at: number, size: number, where: string): void {
    if (at < 0 || at + size > this.bytes.length) throw damaged(where, "it lies outside the file");
  }

  uint32(at: number, where: string): number {
    this.need(at, 4, where);
    return this.view.getUint32(at, true);
  }

  /** The position to which the offset at `at` leads. */
  follow(at: number, where: string): number {
    const offset = this.uint32(at, where);
    if (offset === 0) throw damaged(where, "an offset is 0");
    return at + offset;
  }

  /** The number of items of the vector at `at`, which start 4 bytes later. */
  length(at: number, width: number, where: string): number {
    const length = this.uint32(at, where);
    this.need(at + 4, length * width, where);
    return length;
  }

  vector(at: number, width: number, where: string): Uint8Array {
    return this.bytes.subarray(at + 4, at + 4 + this.length(at, width, where) * width);
  }

  root(where: string): Table {
    return new Table(this, this.follow(0, where), where);
  }
}

export class Table {
  readonly vtable: number;
  readonly #vtableSize: number;

  constructor(
    readonly buffer: FlatBuffer,
    readonly position: number,
    where: string,
  ) {
    this.vtable = position - (buffer.uint32(position, where) | 0);
    buffer.need(this.vtable, 4, where);
    this.#vtableSize = buffer.view.getUint16(this.vtable, true);
    if (this.#vtableSize < 4 || this.#vtableSize % 2) throw damaged(where, "a vtable is malformed");
    buffer.need(this.vtable, this.#vtableSize, where);
  }

  /** The position of a field, or 0 if it is absent. */
  #field(slot: number): number {
    const entry = 4 + 2 * slot;
    const offset =
      entry < this.#vtableSize && this.buffer.view.getUint16(this.vtable + entry, true);
    return offset ? this.position + offset : 0;
  }

  #target(slot: number, where: string): number {
    if (!this.has(slot)) throw damaged(where, "a required part is absent");
    return this.buffer.follow(this.#field(slot), where);
  }

  has(slot: number): boolean {
    return this.#field(slot) !== 0;
  }

  uint16(slot: number, where: string): number {
    if (!this.has(slot)) return 0;
    this.buffer.need(this.#field(slot), 2, where);
    return this.buffer.view.getUint16(this.#field(slot), true);
  }

  uint32(slot: number, where: string): number {
    return this.has(slot) ? this.buffer.uint32(this.#field(slot), where) : 0;
  }

  table(slot: number, where: string): Table {
    return new Table(this.buffer, this.#target(slot, where), where);
  }

  optionalTable(slot: number, where: string): Table | undefined {
    return this.has(slot) ? this.table(slot, where) : undefined;
  }

  /** The bytes of a vector whose items have `width` bytes each. */
  vector(slot: number, width: number, where: string): Uint8Array {
    return this.buffer.vector(this.#target(slot, where), width, where);
  }

  string(slot: number, where: string): string {
    return utf8(this.vector(slot, 1, where), where);
  }

  /** The positions of the items of a vector of strings or tables. An absent vector is empty. */
  positions(slot: number, where: string): Float64Array {
    if (!this.has(slot)) return new Float64Array();
    const at = this.#target(slot, where);
    const positions = new Float64Array(this.buffer.length(at, 4, where));
    for (let i = 0; i < positions.length; i++)
      positions[i] = this.buffer.follow(at + 4 + 4 * i, where);
    return positions;
  }
}
