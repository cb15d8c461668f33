import type { Difference } from "../protocol.js";
import { api } from "./client.js";
import { useEditor, useQuery } from "./context.js";
import { useRemembered } from "./navigation.js";
import { Icon, NameLink, NameText, number, Pager, Tabs, Waiting } from "./widgets.js";

const PAGE = 30;
const STATUSES = { all: "All", changed: "Changed", added: "Added", removed: "Removed" } as const;
type Status = keyof typeof STATUSES;

export function CompareView() {
  const { overview, attempt, withFile } = useEditor();
  const [status, setStatus] = useRemembered<Status>("status", "all");
  const [start, setStart] = useRemembered("start", 0);
  const { data, error } = useQuery(() => api.differences(status, start, PAGE), [status, start]);
  const compareWith = (file?: File) => api.compareWith(file).then(() => setStart(0));
  const buttons = (
    <div class="tools">
      <button
        type="button"
        class={`button ${data === null ? "primary" : ""}`}
        onClick={() => withFile(compareWith)}
      >
        <Icon name="open" /> Choose a save…
      </button>
      <button type="button" class="button" onClick={() => attempt(compareWith())}>
        Review my edits
      </button>
    </div>
  );
  return (
    <div class="page">
      <header class="page-head">
        <div>
          <div class="crumbs">
            {data ? (
              <span>
                From{" "}
                <del>
                  <bdi>{data.otherName}</bdi>
                </del>{" "}
                to{" "}
                <ins>
                  <bdi>{overview.fileName}</bdi>
                </ins>
              </span>
            ) : (
              "Two saves"
            )}
          </div>
          <h1>Compare</h1>
        </div>
        {data && buttons}
      </header>
      {data === undefined && <Waiting error={error} />}
      {data === null && (
        <div class="card invitation">
          <Icon name="compare" />
          <p>
            Choose an earlier save of {overview.schema}, or drop one here. Objects are matched by
            their keys, and those without a key by where they are held.
          </p>
          {buttons}
        </div>
      )}
      {data && (
        <>
          <div class="page-head">
            <Tabs
              tabs={Object.entries(STATUSES).map(([key, label]) => [
                key as Status,
                `${label} ${number(data.counts[key as Status])}`,
              ])}
              chosen={status}
              onChoose={(chosen) => {
                setStatus(chosen);
                setStart(0);
              }}
            />
            <Pager start={start} size={PAGE} total={data.counts[status]} onStart={setStart} />
          </div>
          <section class="card" aria-label="Differences">
            {!data.shown.length && (
              <p class="empty">
                {data.counts.all ? "There are none of these." : "The two saves hold the same."}
              </p>
            )}
            {data.shown.map((each) => (
              <DifferenceView key={`${each.status} ${each.name.id}`} {...each} />
            ))}
          </section>
        </>
      )}
    </div>
  );
}

function DifferenceView({ status, name, heldAt, changes, more }: Difference) {
  return (
    <div class="difference">
      <div class="subject">
        <span class={`badge ${status}`}>{status}</span>
        {status === "removed" ? <NameText name={name} /> : <NameLink name={name} />}
        {heldAt && <bdi class="identity">{heldAt}</bdi>}
      </div>
      {changes.map(({ where, before, after }) => (
        <div key={`${where} ${before} ${after}`} class="change">
          <code class="via" title={where}>
            {where}
          </code>
          <span>
            {before !== undefined && (
              <del>
                <bdi>{before || "“”"}</bdi>
              </del>
            )}
            {before !== undefined && after !== undefined && <Icon name="forward" />}
            {after !== undefined && (
              <ins>
                <bdi>{after || "“”"}</bdi>
              </ins>
            )}
          </span>
        </div>
      ))}
      {more > 0 && <div class="change hint">and {number(more)} more</div>}
    </div>
  );
}
