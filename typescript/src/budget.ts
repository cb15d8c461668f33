import { LimitError } from "./errors.js";

export const MAX_FILE = 2 ** 31 - 1;

/** What engines tell of their heap: Node, a page in Chromium, and a worker there. */
interface Engine {
  process?: {
    getBuiltinModule?(name: "node:v8"): { getHeapStatistics(): { heap_size_limit: number } };
  };
  performance?: { memory?: { jsHeapSizeLimit: number } };
  navigator?: { deviceMemory?: number };
}

/** An engine that runs out of heap ends the program, so a save gets half of it, up to 2 GiB. */
export function defaultLimit(): number {
  const { process, performance, navigator } = globalThis as Engine;
  const heap =
    process?.getBuiltinModule?.("node:v8").getHeapStatistics().heap_size_limit ??
    performance?.memory?.jsHeapSizeLimit ??
    // V8 takes a quarter of the device's memory, which is stated in GiB.
    (navigator?.deviceMemory ?? 4) * 2 ** 28;
  return Math.min(2 ** 31, Math.floor(heap / 2));
}

/** Counts the memory that a file makes its reader allocate, before it is allocated. */
export class Budget {
  used = 0;

  constructor(readonly limit: number) {}

  charge(bytes: number, what: string): void {
    if (this.used + bytes > this.limit) {
      const limit = this.limit.toLocaleString("en");
      throw new LimitError(
        `${what} would take the save past its memory limit of ${limit} bytes; maxMemory sets that`,
      );
    }
    this.used += bytes;
  }
}

/** Engines report a failed allocation, or a full `Map` or `Set`, as a `RangeError`. */
export function asLimit(error: unknown): unknown {
  return error instanceof RangeError
    ? new LimitError(`the save is too large for this JavaScript engine: ${error.message}`)
    : error;
}
