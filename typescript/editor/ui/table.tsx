// biome-ignore-all lint/a11y/useSemanticElements lint/a11y/useFocusableInteractive lint/a11y/useKeyWithClickEvents: A table element cannot place its rows freely, and the grid as a whole takes the keys.
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Cell, TableQuery } from "../protocol.js";
import { api } from "./client.js";
import { useEditor, useQuery, useSettled } from "./context.js";
import { showObject, useRemembered } from "./navigation.js";
import { Icon, NameText, number, Waiting } from "./widgets.js";

const ROW = 32;
/** Browsers limit the height of an element. Beyond this, the scroll bar is scaled. */
const TALLEST = 10_000_000;
/** Rows are fetched in whole blocks, with one to spare on each side. */
const BLOCK = 8;

/** The objects of a class. Only the rows in sight are on the page. */
export function TableView({ className }: { className: string }) {
  const { overview, attempt } = useEditor();
  const info = overview.classes.find((each) => each.name === className);
  const [typed, setTyped] = useRemembered("filter", "");
  const [sort, setSort] = useRemembered<TableQuery["sort"]>("sort", undefined);
  const [scroll, setScroll] = useRemembered("scroll", 0);
  const [active, setActive] = useRemembered("active", 0);
  const [height, setHeight] = useState(innerHeight);
  const [total, setTotal] = useRemembered("total", info?.count ?? 0);
  const query = { className, filter: useSettled(typed), sort };
  const grid = useRef<HTMLDivElement>(null);

  const sight = height - ROW;
  const bodyHeight = Math.min(total * ROW, TALLEST);
  const scale = total * ROW > TALLEST ? (total * ROW - sight) / (TALLEST - sight) : 1;
  const start = Math.max(0, (Math.floor((scroll * scale) / ROW / BLOCK) - 1) * BLOCK);
  const count = Math.ceil(height / ROW) + 3 * BLOCK;
  const { columns, nameLength = 0 } =
    useQuery(() => api.tableHeader(className), [className]).data ?? {};
  const { data, error } = useQuery(() => api.tableRows(query, start, count), [query, start, count]);
  const isStale = !error && JSON.stringify(data?.query) !== JSON.stringify(query);
  useLayoutEffect(() => data && setTotal(data.total), [data, setTotal]);

  // The position is restored only once.
  useLayoutEffect(() => {
    const element = grid.current as HTMLDivElement;
    element.scrollTop = scroll;
    const observer = new ResizeObserver(() => setHeight(element.clientHeight));
    observer.observe(element);
    return () => observer.disconnect();
  }, []);

  const moveTo = (wanted: number) => {
    const row = Math.max(0, Math.min(wanted, total - 1));
    setActive(row);
    const top = Math.min(Math.max(scroll * scale, (row + 1) * ROW - sight), row * ROW);
    grid.current?.scrollTo({ top: top / scale });
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.target !== grid.current || event.altKey) return;
    const page = Math.floor(sight / ROW);
    const step = {
      ArrowDown: 1,
      ArrowUp: -1,
      PageDown: page,
      PageUp: -page,
      Home: -total,
      End: total,
    }[event.key];
    const row = data?.rows[active - data.start];
    if (step) {
      event.preventDefault();
      moveTo(active + step);
    } else if (event.key === "Enter" && row) {
      showObject(row.name.id);
    }
  };
  const sortBy = (column: number) => {
    setSort(
      sort?.column !== column
        ? { column, descending: false }
        : sort.descending
          ? undefined
          : { column, descending: true },
    );
    moveTo(0);
  };
  // A column grows to fit the rows that come into sight, and never shrinks, so the table stays calm.
  const widths = useRef<number[]>([]).current;
  columns?.forEach(({ name, length, isNumeric }, i) => {
    const longest = Math.max(
      name.length + 1,
      length,
      ...(data?.rows.map((row) => row.cells[i].text.length) ?? []),
    );
    widths[i] = Math.max(widths[i] ?? 0, Math.min(300, 30 + (isNumeric ? 8.8 : 7.6) * longest));
  });
  const layout = {
    gridTemplateColumns: [
      `min(${Math.min(300, Math.max(180, 64 + 7 * nameLength))}px, 38vw)`,
      ...widths.map((width) => `${width}px`),
      "1fr",
    ].join(" "),
  };
  const example = columns?.findLast((column) => column.isNumeric)?.name;

  return (
    <div class="page fill">
      <header class="page-head">
        <div>
          <div class="crumbs">{info?.isAbstract ? "Abstract class" : "Class"}</div>
          <h1>
            {className}
            <span class="count" role="status">
              {total === info?.count
                ? number(total)
                : `${number(total)} of ${number(info?.count ?? 0)}`}
            </span>
          </h1>
        </div>
        <div class="tools">
          <input
            type="search"
            class="filter"
            aria-label="Filter"
            placeholder={example ? `Filter by text, or ${example} > 10` : "Filter by text"}
            title="Text, or a column with = != < <= > >= and a value. Commas join several."
            value={typed}
            onInput={(event) => {
              setTyped(event.currentTarget.value);
              moveTo(0);
            }}
          />
          {!info?.isAbstract && (
            <button
              type="button"
              class="button"
              onClick={() => attempt(api.createObject(className).then(showObject))}
            >
              <Icon name="add" /> New
            </button>
          )}
        </div>
      </header>
      <div
        ref={grid}
        class="card grid"
        role="grid"
        aria-label={className}
        aria-busy={isStale}
        aria-rowcount={total + 1}
        aria-activedescendant={`row-${active}`}
        tabIndex={0}
        onKeyDown={onKeyDown}
        onScroll={(event) => setScroll(event.currentTarget.scrollTop)}
      >
        <div class="grid-row head" role="row" style={layout}>
          <div role="columnheader">Object</div>
          {columns?.map(({ name, type, isNumeric }, i) => (
            <div
              key={name}
              role="columnheader"
              class={isNumeric ? "number" : ""}
              aria-sort={sort?.column !== i ? "none" : sort.descending ? "descending" : "ascending"}
            >
              <button type="button" title={`${name}: ${type}`} onClick={() => sortBy(i)}>
                {name}
              </button>
            </div>
          ))}
        </div>
        {error ? (
          <Waiting error={error} />
        ) : (
          data?.total === 0 && (
            <p class="empty">
              {query.filter ? "No object matches the filter." : "This class has no objects."}
            </p>
          )
        )}
        <div class="grid-body" style={{ height: error ? 0 : bodyHeight }}>
          {data?.rows.map(({ name, cells }, i) => {
            const row = data.start + i;
            return (
              <div
                key={row}
                id={`row-${row}`}
                class="grid-row"
                role="row"
                aria-rowindex={row + 2}
                aria-selected={row === active}
                style={{ ...layout, top: row * ROW - scroll * (scale - 1) }}
                onClick={() => {
                  setActive(row);
                  showObject(name.id);
                }}
              >
                <div role="gridcell">
                  <NameText name={name} />
                </div>
                <Cells cells={cells} />
              </div>
            );
          })}
        </div>
      </div>
    </div>
  );
}

/** The cells of a row are drawn again only when they change, and not for every step of scrolling. */
function Cells({ cells }: { cells: Cell[] }) {
  return useMemo(
    () => (
      <>
        {cells.map((cell, column) => (
          <GridCell key={column} cell={cell} />
        ))}
      </>
    ),
    [cells],
  );
}

function GridCell({ cell }: { cell: Cell }) {
  const style =
    cell.kind === "null"
      ? "null"
      : cell.size !== undefined || cell.kind === "bytes"
        ? "preview"
        : cell.kind;
  return (
    <div role="gridcell" class={style}>
      {cell.target ? <NameText name={cell.target} /> : <bdi>{cell.text}</bdi>}
    </div>
  );
}
