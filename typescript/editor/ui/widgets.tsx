import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Name } from "../protocol.js";
import { useEditor } from "./context.js";
import { showObject } from "./navigation.js";

const ICONS = {
  logo: "M9 6.5a2.5 2.5 0 1 1-5 0 2.5 2.5 0 0 1 5 0M21 9.5a2.5 2.5 0 1 1-5 0 2.5 2.5 0 0 1 5 0M12.5 18.5a2.5 2.5 0 1 1-5 0 2.5 2.5 0 0 1 5 0M9 7l7 2M7 9l2.5 7M17 11.5l-5.2 5.2",
  back: "M15 5l-7 7 7 7",
  forward: "M9 5l7 7-7 7",
  undo: "M9 5L4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  redo: "M15 5l5 5-5 5M20 10H10a5 5 0 0 0 0 10h3",
  open: "M3 6h6l2 3h10v10H3z",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  search: "M17 10.5a6.5 6.5 0 1 1-13 0 6.5 6.5 0 0 1 13 0M15.5 15.5L20 20",
  menu: "M4 7h16M4 12h16M4 17h16",
  add: "M12 5v14M5 12h14",
  close: "M6 6l12 12M18 6L6 18",
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  edit: "M4 20l1-5L16 4l4 4L9 19z",
  overview: "M4 4h9v16H4zM13 4h7v9h-7zM13 13h7v7h-7z",
  compare: "M4 8h14M14 4l4 4-4 4M20 16H6M10 12l-4 4 4 4",
  key: "M11 12a4 4 0 1 1-8 0 4 4 0 0 1 8 0M11 12h10M18 12v4",
  theme: "M20 12a8 8 0 1 1-16 0 8 8 0 0 1 16 0M12 4v16M12 9l6.5-1.5M12 13l8-2M12 17l7-2",
};
type IconName = keyof typeof ICONS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={ICONS[name]} />
    </svg>
  );
}

export function IconButton(props: {
  icon: IconName;
  label: string;
  onClick(): void;
  disabled?: boolean;
  class?: string;
}) {
  return (
    <button
      type="button"
      class={`icon-button ${props.class ?? ""}`}
      title={props.label}
      aria-label={props.label}
      disabled={props.disabled}
      onClick={props.onClick}
    >
      <Icon name={props.icon} />
    </button>
  );
}

export const number = (count: number) => count.toLocaleString("en");

export function bytes(count: number): string {
  if (count < 1000) return `${count} B`;
  return count < 999_950 ? `${(count / 1e3).toFixed(1)} kB` : `${(count / 1e6).toFixed(1)} MB`;
}

/** The style that gives a class its colour. Steps of the golden angle keep neighbours apart. */
export function useTint(): (className: string) => Record<string, number> {
  const { classes } = useEditor().overview;
  return (className) => {
    const index = classes.findIndex((each) => each.name === className);
    return {
      "--hue": Math.round(255 + 137.5 * Math.max(0, index)) % 360,
      "--chroma": index < 0 ? 0.15 : 1,
    };
  };
}

/** What an object calls itself, then its class and key. */
export function NameText({ name }: { name: Name }) {
  const identity = `${name.className} ${name.key}`;
  return (
    <span class="name tinted" style={useTint()(name.className)}>
      <span class="dot" />
      <bdi class="title">{name.title || identity}</bdi>
      {name.title && name.className && <bdi class="identity">{identity}</bdi>}
    </span>
  );
}

export function NameLink({ name, reveal }: { name: Name; reveal?: number[] }) {
  return (
    <button type="button" class="link" onClick={() => showObject(name.id, reveal)}>
      <NameText name={name} />
    </button>
  );
}

/** Steps through a long list. The first number can be typed, to jump. */
export function Pager({
  start,
  size,
  total,
  onStart,
  firstNumber = 1,
}: {
  start: number;
  size: number;
  total: number;
  onStart(start: number): void;
  firstNumber?: number;
}) {
  if (total <= size && start === 0) return null;
  const go = (to: number) => onStart(Math.max(0, Math.min(Math.floor(to) || 0, total - 1)));
  return (
    <span class="pager">
      <IconButton
        icon="back"
        label="Previous page"
        disabled={start === 0}
        onClick={() => go(start - size)}
      />
      <input
        aria-label="First row of the page"
        inputMode="numeric"
        style={{ width: `${String(total).length + 2.5}ch` }}
        value={start + firstNumber}
        onChange={(event) => go(Number(event.currentTarget.value) - firstNumber)}
      />
      <span>
        to {number(Math.min(start + size, total) - 1 + firstNumber)} of {number(total)}
      </span>
      <IconButton
        icon="forward"
        label="Next page"
        disabled={start + size >= total}
        onClick={() => go(start + size)}
      />
    </span>
  );
}

export function Tabs<T extends string>({
  tabs,
  chosen,
  onChoose,
}: {
  tabs: [T, string][];
  chosen: T;
  onChoose(tab: T): void;
}) {
  return (
    <div class="tabs">
      {tabs.map(([tab, label]) => (
        <button
          key={tab}
          type="button"
          aria-pressed={tab === chosen}
          onClick={() => tab !== chosen && onChoose(tab)}
        >
          {label}
        </button>
      ))}
    </div>
  );
}

export function Card({
  title,
  aside,
  children,
}: {
  title: string;
  aside?: ComponentChildren;
  children: ComponentChildren;
}) {
  return (
    <section class="card" aria-label={title}>
      <header>
        <h2>{title}</h2>
        {aside}
      </header>
      {children}
    </section>
  );
}

/** What a view shows until its answer is there, or in its place. */
export function Waiting({ error }: { error?: string | undefined }) {
  return error ? (
    <p class="empty problem" role="alert">
      {error}
    </p>
  ) : (
    <p class="empty waiting">Working…</p>
  );
}

/** A modal dialog. With `action` it asks a question, and else it has only a button that closes it. */
export function Dialog(props: {
  title: string;
  onClose(): void;
  action?: { label: string; run(): void; isDanger?: boolean } | undefined;
  closeLabel?: string;
  children: ComponentChildren;
}) {
  const { title, onClose, action, children } = props;
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const [element, opener] = [dialog.current, document.activeElement as HTMLElement | null];
    element?.showModal();
    return () => {
      element?.close();
      opener?.focus();
    };
  }, []);
  return (
    <dialog ref={dialog} aria-label={title} onCancel={onClose}>
      <h2>{title}</h2>
      {children}
      <footer>
        <button type="button" class="button" onClick={onClose}>
          {props.closeLabel ?? (action ? "Cancel" : "Close")}
        </button>
        {action && (
          <button
            type="button"
            class={`button ${action.isDanger ? "danger" : "primary"}`}
            onClick={action.run}
          >
            {action.label}
          </button>
        )}
      </footer>
    </dialog>
  );
}
