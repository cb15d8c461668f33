import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { useEditor } from "./context.js";
import { type Route, showObject, trail } from "./navigation.js";
import { Icon, IconButton, NameText, number, useTint } from "./widgets.js";

export interface Commands {
  open(): void;
  download(): void;
  undo(): void;
  redo(): void;
}

function toggleTheme(): void {
  const { style } = document.documentElement;
  const isDark = style.colorScheme
    ? style.colorScheme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = isDark ? "light" : "dark";
}

/** The toolbar and the list of views, around the present view. */
export function Frame({ commands, children }: { commands: Commands; children: ComponentChildren }) {
  const { overview } = useEditor();
  // In a narrow window the list is a drawer, which is open only for the view that it was opened on.
  const [drawerFor, setDrawerFor] = useState<number>();
  const isDrawerOpen = drawerFor === trail.current.key;
  const search = (event: SubmitEvent) => {
    event.preventDefault();
    const query = String(new FormData(event.currentTarget as HTMLFormElement).get("query")).trim();
    if (query) trail.go({ view: "search", query });
  };
  return (
    <div class={`frame ${isDrawerOpen ? "drawer-open" : ""}`}>
      <header class="toolbar">
        <IconButton
          class="drawer-button"
          icon="menu"
          label="Views and classes"
          onClick={() => setDrawerFor(isDrawerOpen ? undefined : trail.current.key)}
        />
        <div class="file">
          <Icon name="logo" />
          <bdi class="title">{overview.fileName}</bdi>
          {overview.isDirty && <span class="badge changed">edited</span>}
        </div>
        <div class="tools">
          <IconButton
            icon="back"
            label="Back"
            disabled={trail.index === 0}
            onClick={() => history.back()}
          />
          <IconButton
            icon="forward"
            label="Forward"
            disabled={trail.index === trail.entries.length - 1}
            onClick={() => history.forward()}
          />
        </div>
        <form class="search" onSubmit={search}>
          <Icon name="search" />
          <input
            id="search"
            name="query"
            type="search"
            autocomplete="off"
            aria-label="Search"
            placeholder="Search for a text, a number or a key"
          />
          <kbd>/</kbd>
        </form>
        <div class="tools actions">
          <IconButton
            icon="undo"
            label={`Undo ${overview.undo ?? ""}`.trim()}
            disabled={!overview.undo}
            onClick={commands.undo}
          />
          <IconButton
            icon="redo"
            label={`Redo ${overview.redo ?? ""}`.trim()}
            disabled={!overview.redo}
            onClick={commands.redo}
          />
          <IconButton
            class="theme-button"
            icon="theme"
            label="Switch between light and dark"
            onClick={toggleTheme}
          />
          <IconButton icon="open" label="Open another save" onClick={commands.open} />
          <button
            type="button"
            class="button primary"
            aria-label="Download"
            onClick={commands.download}
          >
            <Icon name="download" /> <span class="wide-only">Download</span>
          </button>
        </div>
      </header>
      <Sidebar />
      {children}
    </div>
  );
}

function Sidebar() {
  const { overview } = useEditor();
  const tint = useTint();
  const { route } = trail.current;
  const link = (target: Route, isCurrent: boolean) => ({
    type: "button" as const,
    "aria-current": isCurrent,
    onClick: () => trail.go(target),
  });
  return (
    <nav aria-label="Views and classes">
      <button {...link({ view: "overview" }, route.view === "overview")}>
        <Icon name="overview" /> Overview
      </button>
      <button {...link({ view: "compare" }, route.view === "compare")}>
        <Icon name="compare" /> Compare
      </button>
      {overview.roots.length > 0 && <h2>Roots</h2>}
      {overview.roots.map((name) => (
        <button
          key={name.id}
          type="button"
          aria-current={"id" in route && route.id === name.id}
          onClick={() => showObject(name.id)}
        >
          <NameText name={name} />
        </button>
      ))}
      {overview.classes.length > 0 && <h2>Classes</h2>}
      {overview.classes.map(({ name, depth, count, isAbstract }) => (
        <button
          key={name}
          {...link(
            { view: "table", className: name },
            route.view === "table" && route.className === name,
          )}
          class="tinted"
          style={{ ...tint(name), "--depth": Math.min(depth, 5) }}
        >
          <span class={isAbstract ? "dot hollow" : "dot"} />
          <span class="title">{name}</span>
          <span class="hint">{number(count)}</span>
        </button>
      ))}
    </nav>
  );
}
