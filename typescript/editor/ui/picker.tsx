import { useState } from "preact/hooks";
import type { Choice, Failure, Picks } from "../protocol.js";
import { api } from "./client.js";
import { useEditor, useQuery, useSettled } from "./context.js";
import { Dialog, Icon, NameText, number, Waiting } from "./widgets.js";

const SHOWN = 50;

/** Asks for the target of a reference: an object of the save, a new one, or a key in another save. */
export function Picker({
  picks,
  onPick,
}: {
  picks: Picks;
  onPick(choice: Choice): Promise<unknown>;
}) {
  const { apply, showDialog } = useEditor();
  const [typed, setTyped] = useState("");
  const [active, setActive] = useState(0);
  const [problem, setProblem] = useState("");
  const query = useSettled(typed);
  const { data, error } = useQuery(() => api.candidates(picks.className, query, SHOWN), [query]);
  const pick = (choice: Choice) =>
    apply(onPick(choice)).then(
      () => showDialog(null),
      ({ message }: Failure) => setProblem(message),
    );

  async function onKeyDown(event: KeyboardEvent) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step || event.key === "Enter") event.preventDefault();
    if (step) {
      const next = Math.max(0, Math.min(active + step, (data?.names.length ?? 1) - 1));
      setActive(next);
      document.getElementById(`candidate-${next}`)?.scrollIntoView({ block: "nearest" });
    } else if (event.key === "Enter") {
      // The list on the screen may still be that of an earlier text.
      const name = (await api.candidates(picks.className, typed, SHOWN)).names[active];
      if (name) pick({ id: name.id });
    }
  }

  return (
    <Dialog
      title={`Choose ${picks.className || "an object"}`}
      closeLabel="Cancel"
      onClose={() => showDialog(null)}
    >
      <input
        class="wide"
        role="combobox"
        aria-label="Name or key"
        aria-expanded
        aria-controls="candidates"
        aria-activedescendant={`candidate-${active}`}
        placeholder="Type a name or a key"
        value={typed}
        onInput={(event) => {
          setTyped(event.currentTarget.value);
          setActive(0);
        }}
        onKeyDown={onKeyDown}
      />
      <div class="candidates" id="candidates" role="listbox" aria-label="Objects" tabIndex={-1}>
        {!data && <Waiting error={error} />}
        {data?.names.map((name, i) => (
          <button
            key={name.id}
            id={`candidate-${i}`}
            type="button"
            role="option"
            aria-selected={i === active}
            tabIndex={-1}
            onClick={() => pick({ id: name.id })}
          >
            <NameText name={name} />
          </button>
        ))}
        {data && data.total > SHOWN && (
          <p class="empty">{number(data.total - SHOWN)} more. Type to narrow them down.</p>
        )}
        {data?.total === 0 && <p class="empty">No object matches.</p>}
      </div>
      <div class="choices">
        {data?.creatable.map((create) => (
          <button key={create} type="button" class="button" onClick={() => pick({ create })}>
            <Icon name="add" /> New {create}
          </button>
        ))}
        {picks.mayLeave &&
          typed &&
          data?.keyed.map((className) => (
            <button
              key={className}
              type="button"
              class="button"
              onClick={() => pick({ className, key: typed })}
            >
              {className} {typed} in another save
            </button>
          ))}
      </div>
      {problem && (
        <p class="problem" role="alert">
          {problem}
        </p>
      )}
    </Dialog>
  );
}
