import { type ComponentChildren, createContext } from "preact";
import { useContext, useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Failure, Overview } from "../protocol.js";

export interface Editor {
  overview: Overview;
  /** Waits for an edit and refreshes every view. It rejects if the edit is refused. */
  apply<T>(edit: Promise<T>): Promise<T>;
  /** The same, but it shows a refusal to the user. */
  attempt(edit: Promise<unknown>): Promise<void>;
  /** Shows a dialog, or with null closes it. */
  showDialog(dialog: ComponentChildren): void;
  /** Lets the user choose a file, and explains it if `use` fails. */
  withFile(use: (file: File) => Promise<unknown>): void;
}

export const EditorContext = createContext(undefined as unknown as Editor);
export const useEditor = () => useContext(EditorContext);

/** Asks the worker, and again after each edit. The last answer stays until the next one is there. */
export function useQuery<T>(
  ask: () => Promise<T>,
  inputs: unknown[],
): { data?: T; error?: string } {
  const { overview } = useEditor();
  const [state, setState] = useState<{ data?: T; error?: string }>({});
  useEffect(() => {
    let wanted = true;
    ask().then(
      (data) => wanted && setState({ data }),
      ({ kind, message }: Failure) =>
        wanted && kind !== "Superseded" && setState({ error: message }),
    );
    return () => {
      wanted = false;
    };
  }, [overview, JSON.stringify(inputs)]);
  return state;
}

/** A value that follows another once the user has paused. */
export function useSettled<T>(value: T): T {
  const [settled, set] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => set(value), 180);
    return () => clearTimeout(timer);
  }, [value]);
  return settled;
}

/** A reference for an element, and the width of that element as it changes. */
export function useWidth() {
  const element = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => setWidth(entry.contentRect.width));
    observer.observe(element.current as Element);
    return () => observer.disconnect();
  }, []);
  return [element, width] as const;
}
