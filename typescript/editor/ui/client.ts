import type { Calls } from "../model/worker.js";
import type { Failure, Progress, Reply, Request } from "../protocol.js";

/** The build puts the text of the worker here, since the editor is a single file. */
declare const WORKER_SOURCE: string;

export type Api = {
  [Name in keyof Calls]: (
    ...args: Parameters<Calls[Name]>
  ) => Promise<Awaited<ReturnType<Calls[Name]>>>;
};

const worker = new Worker(
  URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" })),
);
const pending = new Map<
  number,
  { resolve(result: unknown): void; reject(failure: Failure): void }
>();
let lastCall = 0;
let onProgress: (progress: Progress | undefined) => void = () => {};

/** Reports the worker's progress, and undefined once it has answered everything. */
export function watchProgress(listener: typeof onProgress): void {
  onProgress = listener;
}

worker.onmessage = ({ data }: MessageEvent<Reply>) => {
  if ("progress" in data) {
    onProgress(data.progress);
    return;
  }
  if (data.failure) pending.get(data.call)?.reject(data.failure);
  else pending.get(data.call)?.resolve(data.result);
  pending.delete(data.call);
  if (!pending.size) onProgress(undefined);
};

/** The calls of the worker. One that fails rejects with a `Failure`. */
export const api = new Proxy({} as Api, {
  get:
    (_, method: string) =>
    (...args: unknown[]) =>
      new Promise((resolve, reject) => {
        pending.set(++lastCall, { resolve, reject });
        worker.postMessage({ call: lastCall, method, args } satisfies Request);
      }),
});
