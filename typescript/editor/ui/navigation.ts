import { useEffect, useState } from "preact/hooks";

export type Route =
  | { view: "overview"; reveal?: number[] | undefined }
  | { view: "object"; id: number; reveal?: number[] | undefined }
  | { view: "graph"; id: number }
  | { view: "table"; className: string }
  | { view: "search"; query: string }
  | { view: "compare" };

interface Entry {
  key: number;
  route: Route;
  /** What the view was like, for a return to it. */
  memory: Map<string, unknown>;
}

let lastKey = Date.now();
const entryOf = (route: Route): Entry => ({ key: ++lastKey, route, memory: new Map() });

/** The visited views. They mirror the browser's history, so its own buttons and keys work. */
class Trail {
  entries = [entryOf({ view: "overview" })];
  index = 0;
  onChange = () => {};

  constructor() {
    addEventListener("popstate", ({ state }) => {
      // Leaving a field commits what is typed in it, which removing it from the page would not.
      (document.activeElement as HTMLElement | null)?.blur();
      // An entry from before the present save was opened leads to its overview.
      this.index = Math.max(
        0,
        this.entries.findIndex((entry) => entry.key === state),
      );
      this.onChange();
    });
  }

  get current(): Entry {
    return this.entries[this.index];
  }

  go(route: Route): void {
    this.entries = [...this.entries.slice(0, ++this.index), entryOf(route)];
    history.pushState(this.current.key, "");
    this.onChange();
  }

  reset(): void {
    this.entries = [entryOf({ view: "overview" })];
    this.index = 0;
    history.replaceState(this.current.key, "");
    this.onChange();
  }
}

export const trail = new Trail();

/** Shows an object, with the value at `reveal` unfolded and marked. */
export function showObject(id: number, reveal?: number[]): void {
  trail.go(id ? { view: "object", id, reveal } : { view: "overview", reveal });
}

/** State that is still there when the user comes back to this view. */
export function useRemembered<T>(name: string, initial: T): [T, (value: T) => void] {
  const { memory } = trail.current;
  const [value, set] = useState(memory.has(name) ? (memory.get(name) as T) : initial);
  useEffect(() => {
    memory.set(name, value);
  }, [memory, name, value]);
  return [value, set];
}
