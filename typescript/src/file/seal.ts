import crc from "crc-32";
import { MAX_FILE } from "../budget.js";
import { DamagedSaveError, LimitError, NotASaveError } from "../errors.js";
import { FlatBuffer, type Table } from "./table.js";

const IDENTIFIER = "SAVG";
const MARKER = "SAVGseal";
export const TAIL = "SAVG.end";
export const SEAL_END = 24;

export function crc32(bytes: Uint8Array, start = 0): number {
  return crc.buf(bytes, start) >>> 0;
}

function checksum(file: Uint8Array): number {
  return crc32(file.subarray(SEAL_END), crc32(file.subarray(0, SEAL_END - 4)));
}

function holds(file: Uint8Array, at: number, text: string): boolean {
  return String.fromCharCode(...file.subarray(at, at + text.length)) === text;
}

/** Checks the identifier and the seal, and returns the root table. */
export function openSeal(file: Uint8Array): { root: Table; sealed: boolean } {
  const sealed = holds(file, 8, MARKER);
  if (!file.length) throw new NotASaveError("not a save: the file is empty");
  if (!sealed && !holds(file, 4, IDENTIFIER)) {
    throw new NotASaveError(`not a save: the file lacks the identifier ${IDENTIFIER}`);
  }
  if (file.length > MAX_FILE) throw new LimitError("a save is smaller than 2 GiB");
  const buffer = new FlatBuffer(file);
  if (sealed) {
    if (file.length < SEAL_END + TAIL.length)
      throw new DamagedSaveError(`the file is cut off after ${file.length} bytes`);
    const [found, stated] = [file.length, buffer.uint32(16, "the seal")].map((size) =>
      size.toLocaleString("en"),
    );
    if (found !== stated)
      throw new DamagedSaveError(`the file has ${found} bytes, but was saved with ${stated}`);
    if (!holds(file, 4, IDENTIFIER) || !holds(file, file.length - TAIL.length, TAIL)) {
      throw new DamagedSaveError("the start or the end of the file is damaged");
    }
    if (checksum(file) !== buffer.uint32(20, "the seal"))
      throw new DamagedSaveError("the file's checksum is wrong");
  }
  const root = buffer.root("the root table");
  if (!sealed && Math.min(root.position, root.vtable) >= SEAL_END)
    throw new DamagedSaveError("the seal's marker is damaged");
  return { root, sealed };
}

/** Fills in the identifier, the seal and the tail, for which the file has left room. */
export function seal(file: Uint8Array): void {
  const encoder = new TextEncoder();
  file.set(encoder.encode(IDENTIFIER + MARKER), 4);
  file.set(encoder.encode(TAIL), file.length - TAIL.length);
  const { view } = new FlatBuffer(file);
  view.setUint32(16, file.length, true);
  view.setUint32(20, checksum(file), true);
}
