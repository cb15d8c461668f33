import { deflateRaw, Z_FINISH, Z_STREAM_END, ZStream, zlibInflate, zlibInflateInit2 } from "pako";
import { type Budget, MAX_FILE } from "../budget.js";
import { LimitError } from "../errors.js";
import { copyAs, type NumberArray } from "./columns.js";
import { type Placed, TableNode } from "./layout.js";
import { damaged, type Table } from "./table.js";

const BEST_RATIO = 1032;
const SHORTEST_RUN = 32;

/** Inflates a packed graph. With `cautious`, it refuses what looks like a deflate bomb. */
export function unpack(packed: Table, budget: Budget, cautious: boolean): Uint8Array {
  const where = "the packed graph";
  const length = packed.uint32(0, where);
  const runs = packed.has(1) ? copyAs(Uint32Array, packed.vector(1, 4, where)) : [];
  const data = packed.vector(2, 1, where);
  if (length > MAX_FILE || length > BEST_RATIO * data.length) {
    throw damaged(where, "its stated length is impossible");
  }
  if (cautious && length > Math.max(256 << 20, 100 * data.length)) {
    throw new LimitError(
      `${where} inflates to over 100 times its size; pass maxMemory to allow that`,
    );
  }
  budget.charge(length, where);
  const stream = new ZStream();
  stream.input = data;
  stream.avail_in = data.length;
  stream.output = new Uint8Array(length);
  stream.avail_out = length;
  zlibInflateInit2(stream, -15);
  if (zlibInflate(stream, Z_FINISH) !== Z_STREAM_END || stream.avail_in || stream.avail_out) {
    throw damaged(where, "it does not inflate to its stated length");
  }
  if (runs.length % 4) throw damaged(where, "its last run is incomplete");
  for (let i = 0, end = 0; i < runs.length; i += 4) {
    const [offset, width, count, filter] = runs.slice(i, i + 4);
    if (
      offset < end ||
      offset + width * count > length ||
      ![1, 2, 4, 8].includes(width) ||
      filter > 1
    ) {
      throw damaged(where, `run ${i / 4} is malformed`);
    }
    end = offset + width * count;
    const run = stream.output.subarray(offset, end);
    transpose(run, width, count);
    if (filter) addUp(run, width);
  }
  return stream.output;
}

/** Makes the `Packed` table of a buffer, which it overwrites. */
export function pack(buffer: Uint8Array, vectors: readonly Placed[]): TableNode {
  const runs: number[] = [];
  for (const { offset, numbers } of vectors) {
    const width = numbers.BYTES_PER_ELEMENT;
    if (width === 1 || numbers.length < SHORTEST_RUN) continue;
    const run = buffer.subarray(offset, offset + numbers.byteLength);
    const filter = differencesAreSmaller(numbers);
    if (filter) subtract(run, width);
    transpose(run, numbers.length, width);
    runs.push(offset, width, numbers.length, Number(filter));
  }
  return new TableNode([buffer.length, Uint32Array.from(runs), deflateRaw(buffer, { level: 3 })]);
}

/** Compares, in a sample, the bits that the numbers need with those that their differences need. */
function differencesAreSmaller(numbers: NumberArray): boolean {
  if (numbers instanceof Float32Array || numbers instanceof Float64Array) return false;
  const bits = (value: number) => Math.log2(Math.abs(value) + 1);
  let gain = 0;
  for (let i = 1; i < numbers.length; i += Math.ceil(numbers.length / 256)) {
    const value = Number(numbers[i]);
    gain += bits(value) - bits(value - Number(numbers[i - 1])) - 1;
  }
  return gain > 0;
}

function transpose(bytes: Uint8Array, rows: number, columns: number): void {
  const source = bytes.slice();
  for (let row = 0, from = 0; row < rows; row++) {
    for (let to = row, i = 0; i < columns; i++, to += rows) bytes[to] = source[from++];
  }
}

// The two filters work byte by byte with a carry, which serves every width and alignment.

function addUp(bytes: Uint8Array, width: number): void {
  for (let at = width; at < bytes.length; ) {
    for (let carry = 0, i = 0; i < width; i++, at++, carry >>= 8) {
      carry += bytes[at] + bytes[at - width];
      bytes[at] = carry;
    }
  }
}

function subtract(bytes: Uint8Array, width: number): void {
  for (let start = bytes.length - width; start > 0; start -= width) {
    for (let carry = 0, at = start; at < start + width; at++, carry >>= 8) {
      carry += bytes[at] - bytes[at - width];
      bytes[at] = carry;
    }
  }
}
