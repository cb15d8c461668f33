import { useEffect, useRef } from "preact/hooks";
import type { Place, Row } from "../protocol.js";
import { api } from "./client.js";
import { useEditor, useQuery } from "./context.js";
import { trail, useRemembered } from "./navigation.js";
import { Picker } from "./picker.js";
import { Line, Value } from "./value.js";
import { Icon, IconButton, Pager, Waiting } from "./widgets.js";

const PAGE = 25;
/** Collections and structs up to this size start unfolded, where they are a field. */
const SMALL = 8;

/** If the view is to reveal a value at or below this path, the rest of the way to it. */
function wayOn(path: number[]): number[] | undefined {
  const { route } = trail.current;
  const reveal = "reveal" in route ? route.reveal : undefined;
  return reveal && path.every((step, i) => reveal[i] === step)
    ? reveal.slice(path.length)
    : undefined;
}

interface RowProps {
  id: number;
  row: Row;
  /** The label of the row that holds this one, if that is a collection. */
  itemOf?: string | undefined;
  onRemoved?: () => void;
}

/** A field, member, item or entry, and below it its parts. */
export function RowView({ id, row, itemOf, onRemoved }: RowProps) {
  const { attempt } = useEditor();
  const { cell, path, inline } = row;
  const place = { id, path };
  const keyPlace = { id, path: path.with(-1, path[path.length - 1] - 1) };
  const label = itemOf === undefined ? row.label : `${itemOf}[${row.key?.text ?? row.label}]`;
  const way = wayOn(path);
  const hasKeyParts = row.key?.size !== undefined;
  const unfolds = (cell.size !== undefined && !inline) || hasKeyParts;
  const isRevealed = Boolean(
    (way && (!way.length || !unfolds)) || (row.key && wayOn(keyPlace.path)),
  );
  const [isOpen, setOpen] = useRemembered(
    `open ${path}`,
    Boolean(way) || (path.length === 1 && (cell.size ?? 0) <= SMALL),
  );
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (isRevealed) element.current?.scrollIntoView({ block: "center" });
  }, [isRevealed]);

  return (
    <>
      <div
        ref={element}
        class={`row${isRevealed ? " revealed" : ""}${row.isEdited ? " edited" : ""}${row.key ? " entry" : ""}`}
      >
        <div class="label">
          {unfolds ? (
            <button
              type="button"
              class="icon-button twisty"
              aria-label={`Parts of ${label}`}
              aria-expanded={isOpen}
              onClick={() => setOpen(!isOpen)}
            >
              <Icon name="forward" />
            </button>
          ) : (
            <span class="twisty" />
          )}
          {row.key ? (
            <Value cell={row.key} place={keyPlace} label={`Key of ${label}`} />
          ) : (
            <span class={itemOf === undefined ? "field" : "index"} title={row.label}>
              {row.label}
            </span>
          )}
          {row.isKey && (
            <span class="key" title="The key, which no other object of this kind has">
              <Icon name="key" />
            </span>
          )}
        </div>
        <div class="content">
          {inline && cell.boxed === undefined && !cell.nullable ? null : (
            <Value cell={inline ? { ...cell, text: "" } : cell} place={place} label={label} />
          )}
          {inline?.map((member) => (
            <span key={member.label} class="member">
              <span class="index">{member.label}</span>
              <Line
                cell={member.cell}
                place={{ id, path: member.path }}
                label={`${label}.${member.label}`}
              />
            </span>
          ))}
        </div>
        {itemOf === undefined ? (
          <code class="type" title={cell.type}>
            {cell.type}
          </code>
        ) : (
          <IconButton
            class="quiet"
            icon="trash"
            label={`Remove ${label}`}
            onClick={() => attempt(api.removeItem(place)).then(onRemoved)}
          />
        )}
      </div>
      {isOpen && row.key && hasKeyParts && (
        <Parts place={keyPlace} cell={row.key} label={`Key of ${label}`} caption="key" />
      )}
      {isOpen && cell.size !== undefined && !inline && (
        <Parts
          place={place}
          cell={cell}
          label={label}
          caption={hasKeyParts ? "value" : undefined}
        />
      )}
    </>
  );
}

/** The members of a struct, or one page of a collection. */
export function Parts({
  place,
  cell,
  label,
  caption,
}: {
  place: Place;
  cell: Row["cell"];
  label: string;
  caption?: string | undefined;
}) {
  const { attempt, showDialog } = useEditor();
  const size = cell.size ?? 0;
  const isCollection = cell.kind !== "struct";
  const pageOf = (index: number) => Math.max(0, index - (index % PAGE));
  const revealed = (wayOn(place.path)?.[0] ?? 0) >> Number(cell.kind === "map");
  const [wanted, setStart] = useRemembered(`start ${place.path}`, pageOf(revealed));
  const start = wanted < size ? wanted : pageOf(size - 1);
  const { data, error } = useQuery(() => api.parts(place, start, PAGE), [place, start]);
  const addButton = useRef<HTMLButtonElement>(null);
  const showEnd = () => size >= start + PAGE && setStart(pageOf(size));
  const add = () => {
    if (cell.itemPicks)
      showDialog(
        <Picker
          picks={cell.itemPicks}
          onPick={(choice) => api.addItem(place, choice).then(showEnd)}
        />,
      );
    else attempt(api.addItem(place).then(showEnd));
  };
  // The last row takes the focus with it when it goes, so that moves on to the next control.
  const keepFocus = (row: Row) => () => row === data?.at(-1) && addButton.current?.focus();
  return (
    <div class="parts">
      {caption && <div class="caption">{caption}</div>}
      {error && <Waiting error={error} />}
      {data?.map((row) => (
        <RowView
          key={String(row.path)}
          id={place.id}
          row={row}
          itemOf={isCollection ? label : undefined}
          onRemoved={keepFocus(row)}
        />
      ))}
      {(isCollection || size > PAGE) && (
        <div class="row-tools">
          {isCollection && (
            <button
              ref={addButton}
              type="button"
              class="small button"
              aria-label={`Add to ${label}`}
              onClick={add}
            >
              <Icon name="add" /> Add
            </button>
          )}
          <Pager start={start} size={PAGE} total={size} onStart={setStart} firstNumber={0} />
        </div>
      )}
    </div>
  );
}
