import { LimitError } from "./errors.js";

export const MAX_FILE = 2 ** 31 - 1;

/** Counts the memory that a file makes its reader allocate, before it is allocated. */
export class Budget {
  used = 0;

  constructor(readonly limit: number) {}

  charge(bytes: number, what: string): void {
    if (this.used + bytes > this.limit) {
      const limit = this.limit.toLocaleString("en");
      throw new LimitError(`${what} would take the save past its memory limit of ${limit} bytes`);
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
