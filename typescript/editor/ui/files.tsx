import type { Failure } from "../protocol.js";
import { showObject } from "./navigation.js";
import { Dialog, Icon } from "./widgets.js";

export function chooseFile(use: (file: File) => void): void {
  const input = Object.assign(document.createElement("input"), { type: "file" });
  input.onchange = () => input.files?.[0] && use(input.files[0]);
  input.click();
}

export function offerDownload(bytes: Uint8Array<ArrayBuffer>, name: string): void {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

const EXPLANATIONS: Record<string, string> = {
  NotASaveError:
    "This is not a Savegraph save. It may be another kind of file, or a save that the game has wrapped or encrypted.",
  DamagedSaveError:
    "This save is damaged. Try a backup of it, or ask a developer whether savegraph salvage can rescue it.",
  TooNewError:
    "This save is from a later release of Savegraph. Open it with the editor of that release.",
  LimitError: "This save is too large for the editor.",
  IncompatibleSaveError: "These are not the types of this save, as savegraph describe prints them.",
  InvalidGraphError: "Something must be mended first. Your edits are still here.",
  InvalidValueError: "Something must be mended first. Your edits are still here.",
};

/** Says in plain words what went wrong, with the exact cause below for a developer. */
export function FailureDialog({
  title,
  failure: { kind, message, holder },
  onClose,
}: {
  title: string;
  failure: Failure;
  onClose(): void;
}) {
  const show = () => {
    onClose();
    showObject(holder?.id ?? 0);
  };
  return (
    <Dialog
      title={title}
      onClose={onClose}
      closeLabel="Close"
      action={holder && { label: "Show the object", run: show }}
    >
      <p>{EXPLANATIONS[kind] ?? message}</p>
      {kind in EXPLANATIONS && <code class="detail">{message}</code>}
    </Dialog>
  );
}

export function Welcome({ onOpen, isBusy }: { onOpen(): void; isBusy: boolean }) {
  return (
    <main class="welcome">
      <div class="brand">
        <Icon name="logo" />
      </div>
      <h1>Savegraph Editor</h1>
      <p class="hint">Look inside a save, change it, and compare it with another.</p>
      <div class="card dropzone">
        <b>Drop a save here</b>
        <button type="button" class="button primary" disabled={isBusy} onClick={onOpen}>
          <Icon name="open" /> Choose a file…
        </button>
      </div>
      <p class="hint">The save stays on this computer. Nothing is sent anywhere.</p>
    </main>
  );
}
