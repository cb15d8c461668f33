import { type ComponentChildren, render } from "preact";
import { useEffect, useLayoutEffect, useReducer, useRef, useState } from "preact/hooks";
import type { Failure, Overview, Place, Progress } from "../protocol.js";
import { api, watchProgress } from "./client.js";
import { CompareView } from "./compare.js";
import { type Editor, EditorContext } from "./context.js";
import { chooseFile, FailureDialog, offerDownload, Welcome } from "./files.js";
import { type Commands, Frame } from "./frame.js";
import { showObject, trail } from "./navigation.js";
import { ObjectView } from "./object.js";
import { OverviewView } from "./overview.js";
import { SearchView } from "./search.js";
import { TableView } from "./table.js";
import { Dialog } from "./widgets.js";

interface Notice {
  text: string;
  place?: Place | undefined;
}

/** Text that is typed but not committed is an edit too. */
const draft = () => document.querySelector<HTMLElement>("[data-draft]");

function App() {
  const [overview, setOverview] = useState<Overview>();
  const [dialog, showDialog] = useState<ComponentChildren>(null);
  const [notice, notify] = useState<Notice>();
  const [isOpening, setOpening] = useState(false);
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  trail.onChange = redraw;
  const close = () => showDialog(null);
  const hasEdits = () => Boolean(overview?.isDirty || draft());
  const explain = (title: string) => (failure: Failure) =>
    showDialog(<FailureDialog key={title} title={title} failure={failure} onClose={close} />);

  async function apply<T>(edit: Promise<T>): Promise<T> {
    const result = await edit;
    setOverview(await api.overview());
    return result;
  }

  const attempt = (edit: Promise<unknown>) =>
    apply(edit).then(() => {}, explain("That cannot be done"));
  const feed = (use: (file: File) => Promise<unknown>) => (file: File) =>
    apply(use(file)).catch(explain(`Cannot use ${file.name}`));

  function open(file: File): void {
    const run = async () => {
      close();
      setOpening(true);
      try {
        await api.open(file);
        setOverview(await api.overview());
        notify(undefined);
        trail.reset();
      } catch (failure) {
        explain(`Cannot open ${file.name}`)(failure as Failure);
      }
      setOpening(false);
    };
    if (!hasEdits()) return void run();
    showDialog(
      <Dialog
        title="Discard your edits?"
        onClose={close}
        action={{ label: "Discard and open", run, isDanger: true }}
      >
        <p>You have not downloaded your changes to {overview?.fileName}.</p>
      </Dialog>,
    );
  }

  async function download(): Promise<void> {
    // Leaving a field commits it, and the worker answers in order.
    draft()?.blur();
    const { bytes, leftOut, revision } = await api.write();
    const refused = document.querySelector<HTMLElement>("[aria-invalid=true]");
    if (refused) {
      refused.focus();
      return notify({ text: "Correct this value first, or press Escape to take it back." });
    }
    const run = () => {
      close();
      offerDownload(bytes, (overview as Overview).fileName);
      apply(api.markDownloaded(revision));
      notify({ text: `Downloaded ${overview?.fileName}` });
    };
    if (!leftOut.length) return run();
    showDialog(
      <Dialog
        title="Some objects will be left out"
        onClose={close}
        action={{ label: "Download without them", run }}
      >
        <p>A save holds only what its roots lead to. Nothing leads to:</p>
        <ul>
          {leftOut.map((line) => (
            <li key={line}>{line}</li>
          ))}
        </ul>
      </Dialog>,
    );
  }

  const told = (verb: string) => (edit?: { label: string; place: Place }) =>
    edit && notify({ text: `${verb} ${edit.label}`, place: edit.place });
  const commands: Commands = {
    open: () => chooseFile(open),
    download: () => download().catch(explain("Cannot write the save")),
    undo: () => attempt(api.undo().then(told("Undone:"))),
    redo: () => attempt(api.redo().then(told("Redone:"))),
  };

  useWindowEvent("keydown", (event) =>
    onShortcut(event, overview ? commands : { open: commands.open }),
  );
  useWindowEvent("beforeunload", (event) => hasEdits() && event.preventDefault());
  useWindowEvent(
    "dragover",
    (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(),
  );
  useWindowEvent("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    if (overview && trail.current.route.view === "compare") feed(api.compareWith)(file);
    else open(file);
  });
  useEffect(() => {
    document.title = overview
      ? `${overview.isDirty ? "• " : ""}${overview.fileName} – Savegraph Editor`
      : "Savegraph Editor";
  }, [overview]);
  useEffect(() => {
    const timer = notice && setTimeout(() => notify(undefined), 6000);
    return () => clearTimeout(timer);
  }, [notice]);

  const editor =
    overview &&
    ({
      overview,
      apply,
      attempt,
      showDialog,
      withFile: (use) => chooseFile(feed(use)),
    } satisfies Editor);
  return (
    <EditorContext.Provider value={editor as Editor}>
      {editor ? (
        <div inert={isOpening}>
          <Frame commands={commands}>
            <View key={trail.current.key} />
          </Frame>
        </div>
      ) : (
        <Welcome onOpen={commands.open} isBusy={isOpening} />
      )}
      {dialog}
      <div class="notices" role="status">
        <ProgressBar />
        {notice && (
          <div class="notice">
            <bdi>{notice.text}</bdi>
            {notice.place && (
              <button
                type="button"
                class="link"
                onClick={() => showObject(notice.place?.id ?? 0, notice.place?.path)}
              >
                Show
              </button>
            )}
          </div>
        )}
      </div>
    </EditorContext.Provider>
  );
}

function View() {
  const { route } = trail.current;
  const main = useRef<HTMLElement>(null);
  // The link that was followed is gone, so the keyboard goes on from the new view.
  useLayoutEffect(() => main.current?.focus(), []);
  return (
    <main ref={main} tabIndex={-1}>
      {route.view === "overview" && <OverviewView />}
      {(route.view === "object" || route.view === "graph") && (
        <ObjectView id={route.id} view={route.view} />
      )}
      {route.view === "table" && <TableView className={route.className} />}
      {route.view === "search" && <SearchView query={route.query} />}
      {route.view === "compare" && <CompareView />}
    </main>
  );
}

function ProgressBar() {
  const [progress, setProgress] = useState<Progress>();
  useLayoutEffect(() => watchProgress(setProgress), []);
  if (!progress) return null;
  return (
    <div class="notice working">
      <bdi>{progress.label}…</bdi>
      <progress
        key={String(progress.fraction === undefined)}
        aria-label={progress.label}
        {...(progress.fraction === undefined ? {} : { value: progress.fraction })}
      />
    </div>
  );
}

function useWindowEvent<Type extends keyof WindowEventMap>(
  type: Type,
  listener: (event: WindowEventMap[Type]) => void,
): void {
  useLayoutEffect(() => {
    addEventListener(type, listener);
    return () => removeEventListener(type, listener);
  });
}

function onShortcut(event: KeyboardEvent, commands: Partial<Commands>): void {
  const target = event.target as HTMLElement;
  if (target.closest("dialog") || event.altKey) return;
  const search = () => document.querySelector<HTMLInputElement>("#search")?.focus();
  const key = event.key.toLowerCase();
  let command: (() => void) | undefined;
  if (!event.ctrlKey && !event.metaKey) {
    command = key === "/" && !target.matches("input, select") ? search : undefined;
  } else if (key === "z" || key === "y") {
    // While the user types, these keys belong to the text.
    if (!target.matches("[data-draft], [type=search]"))
      command = key === "y" || event.shiftKey ? commands.redo : commands.undo;
  } else {
    command = { o: commands.open, s: commands.download, k: search }[key];
  }
  if (!command) return;
  event.preventDefault();
  command();
}

render(<App />, document.body);
