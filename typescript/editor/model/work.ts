import type { Progress, Reply } from "../protocol.js";

/** A request that cannot be granted, with a message for the user. */
export class Refusal extends Error {
  override name = "Refusal";
}

/** Ends work whose result is no longer wanted. */
export class Superseded extends Error {
  override name = "Superseded";
}

export function report(progress: Progress): void {
  postMessage({ progress } satisfies Reply);
}

const SLICE_MS = 25;
const latest = new Map<string, object>();

/** Lets waiting requests run. Unlike a timer, a message is not delayed in a background tab. */
function pause(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(null);
  }).finally(() => port1.close());
}

/** Visits items in short slices, with progress. Later work with the same label ends this one. */
export async function forEach<T>(
  label: string,
  items: readonly T[],
  visit: (item: T, index: number) => void,
): Promise<void> {
  const token = {};
  latest.set(label, token);
  let sliceEnd = performance.now() + SLICE_MS;
  for (let i = 0; i < items.length; i++) {
    visit(items[i], i);
    if (i % 256 === 0 && performance.now() > sliceEnd) {
      report({ label, fraction: i / items.length });
      await pause();
      if (latest.get(label) !== token) throw new Superseded();
      sliceEnd = performance.now() + SLICE_MS;
    }
  }
}

/** Remembers one result, so that paging through it does not compute it again. */
export class LastResult<T> {
  #key = "";
  #result: Promise<T> | undefined;

  get(key: unknown[], compute: () => Promise<T>): Promise<T> {
    const text = JSON.stringify(key);
    if (!this.#result || text !== this.#key) {
      this.#key = text;
      const result = compute();
      this.#result = result;
      result.catch(() => {
        if (this.#result === result) this.#result = undefined;
      });
    }
    return this.#result;
  }
}
