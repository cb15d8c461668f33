import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import type { Cell, Choice, Failure, Picks, Place } from "../protocol.js";
import { api } from "./client.js";
import { useEditor } from "./context.js";
import { Picker } from "./picker.js";
import { Dialog, IconButton, NameLink } from "./widgets.js";

interface Props {
  cell: Cell;
  place: Place;
  /** What a screen reader calls the control. */
  label: string;
}

/** The control that shows and changes one value. */
export function Value({ cell, place, label }: Props) {
  const { attempt, showDialog, overview } = useEditor();
  const pick = (picks: Picks) =>
    showDialog(
      <Picker picks={picks} onPick={(choice: Choice) => api.setReference(place, choice)} />,
    );
  const picks = cell.picks;
  const onRetype = (select: HTMLSelectElement) => {
    const name = select.value;
    // The choice shows once the edit is made.
    select.value = cell.boxed ?? "";
    if (name === "object") pick({ className: "", mayLeave: false });
    else attempt(api.fill(place, name));
  };
  return (
    <span class="value">
      {cell.boxed !== undefined && (
        <select
          class="box-type"
          aria-label={`Type of ${label}`}
          value={cell.boxed}
          onChange={(event) => onRetype(event.currentTarget)}
        >
          <option value="" disabled>
            any
          </option>
          {["object", ...overview.boxTypes].map((name) => (
            <option key={name} value={name}>
              {name}
            </option>
          ))}
        </select>
      )}
      <Control cell={cell} place={place} label={label} />
      {picks && cell.kind !== "null" && (
        <IconButton
          class="quiet"
          icon="edit"
          label={`Change ${label}`}
          onClick={() => pick(picks)}
        />
      )}
      {cell.kind === "null" && cell.boxed === undefined && (
        <button
          type="button"
          class="small button"
          aria-label={`Set ${label}`}
          onClick={() => (picks ? pick(picks) : attempt(api.fill(place)))}
        >
          Set
        </button>
      )}
      {cell.nullable && cell.kind !== "null" && (
        <IconButton
          class="quiet"
          icon="close"
          label={`Clear ${label}`}
          onClick={() => attempt(api.clear(place))}
        />
      )}
    </span>
  );
}

function Control({ cell, place, label }: Props) {
  const { attempt, showDialog } = useEditor();
  switch (cell.kind) {
    case "null":
      return cell.isMissing ? (
        <span class="problem">Required</span>
      ) : (
        <span class="null">null</span>
      );
    case "bool":
      return (
        <input
          type="checkbox"
          aria-label={label}
          checked={cell.text === "true"}
          onChange={(event) => attempt(api.setText(place, String(event.currentTarget.checked)))}
        />
      );
    case "enum":
      return (
        <select
          aria-label={label}
          value={cell.text}
          onChange={(event) => attempt(api.setText(place, event.currentTarget.value))}
        >
          {cell.choices?.map((choice) => (
            <option key={choice} value={choice}>
              {choice}
            </option>
          ))}
        </select>
      );
    case "reference":
      return cell.target ? (
        <NameLink name={cell.target} />
      ) : (
        <span class="preview">
          <bdi>{cell.text}</bdi> <span class="badge">in another save</span>
        </span>
      );
    case "struct":
    case "sequence":
    case "map":
      return <bdi class="preview">{cell.text}</bdi>;
    default: {
      const editLong = () => showDialog(<LongText cell={cell} place={place} label={label} />);
      return (
        <>
          {cell.isPreview || cell.kind === "bytes" ? (
            <bdi class="preview">{cell.text}</bdi>
          ) : (
            <Line cell={cell} place={place} label={label} />
          )}
          {cell.kind !== "number" && (
            <IconButton
              class="quiet"
              icon="edit"
              label={`Edit ${label} in a larger box`}
              onClick={editLong}
            />
          )}
        </>
      );
    }
  }
}

/** A line of text that is committed by Enter or by leaving it, and taken back by Escape. */
export function Line({ cell, place, label }: Props) {
  const { apply } = useEditor();
  const [draft, setDraft] = useState<{ text: string; isSent?: boolean; problem?: string }>();
  // A committed draft stays until the worker's own spelling of it arrives, so nothing flickers.
  useLayoutEffect(() => setDraft((present) => (present?.isSent ? undefined : present)), [cell]);
  const commit = () => {
    if (!draft || draft.isSent || draft.problem) return;
    const { text } = draft;
    setDraft({ text, isSent: true });
    apply(api.setText(place, text)).catch(({ message }: Failure) =>
      setDraft({ text, problem: message }),
    );
  };
  return (
    <span class={`line ${cell.kind}`}>
      <input
        aria-label={label}
        aria-invalid={Boolean(draft?.problem)}
        data-draft={draft && !draft.isSent ? "" : undefined}
        spellcheck={false}
        autocomplete="off"
        value={draft?.text ?? cell.text}
        onInput={(event) => setDraft({ text: event.currentTarget.value })}
        onBlur={commit}
        onKeyDown={({ key, isComposing }) => {
          if (key === "Enter" && !isComposing) commit();
          if (key === "Escape") setDraft(undefined);
        }}
      />
      {draft?.problem && (
        <span class="problem" role="alert">
          {draft.problem}
        </span>
      )}
    </span>
  );
}

/** A browser lays out all of a text box at once, and would freeze on more than this. */
const LONGEST_EDITABLE = 300_000;

/** Edits bytes, or text that is long or has several lines. */
function LongText({ cell, place, label }: Props) {
  const { apply, showDialog } = useEditor();
  const [original, setOriginal] = useState<string>();
  const [draft, setDraft] = useState<string>();
  const [problem, setProblem] = useState("");
  const close = () => showDialog(null);
  useEffect(() => {
    api.text(place).then(setOriginal);
  }, [place]);
  const isTooLong = original !== undefined && original.length > LONGEST_EDITABLE;
  const run = () => {
    if (draft === undefined) return close();
    // A text box turns every line ending into LF.
    const text = original?.includes("\r\n") ? draft.replaceAll("\n", "\r\n") : draft;
    apply(api.setText(place, text)).then(close, ({ message }: Failure) => setProblem(message));
  };
  return (
    <Dialog title={label} onClose={close} action={isTooLong ? undefined : { label: "Apply", run }}>
      <textarea
        class={cell.kind}
        aria-label={label}
        spellcheck={false}
        readOnly={isTooLong || original === undefined}
        data-draft={draft === undefined ? undefined : ""}
        value={draft ?? original?.slice(0, isTooLong ? 10_000 : undefined) ?? ""}
        onInput={(event) => setDraft(event.currentTarget.value)}
      />
      {isTooLong && (
        <p class="hint">This is only the start of the value, which is too long to edit here.</p>
      )}
      {problem && (
        <p class="problem" role="alert">
          {problem}
        </p>
      )}
    </Dialog>
  );
}
