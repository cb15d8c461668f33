import { Fragment } from "preact";
import type { Name } from "../protocol.js";
import { api } from "./client.js";
import { useEditor, useQuery } from "./context.js";
import { Graph } from "./graph.js";
import { showObject, trail, useRemembered } from "./navigation.js";
import { RowView } from "./rows.js";
import { Card, Dialog, Icon, NameText, number, Pager, Tabs, useTint, Waiting } from "./widgets.js";

/** One object, as its fields or as the middle of a graph. */
export function ObjectView({ id, view }: { id: number; view: "object" | "graph" }) {
  const { data, error } = useQuery(() => api.object(id), [id]);
  const tint = useTint();
  if (!data) return <Waiting error={error} />;
  const { name, lineage, rows, isDeleted } = data;
  return (
    <div class={`page ${view === "graph" ? "fill" : ""}`}>
      <header class="page-head">
        <div>
          <div class="crumbs">
            {lineage.map((className, i) => (
              <Fragment key={className}>
                {i > 0 && <Icon name="forward" />}
                <button
                  type="button"
                  class="link"
                  onClick={() => trail.go({ view: "table", className })}
                >
                  {className}
                </button>
              </Fragment>
            ))}
          </div>
          <h1 class="tinted" style={tint(name.className)}>
            <bdi>{name.title || `${name.className} ${name.key}`}</bdi>
            {name.title && (
              <bdi class="tag">
                {name.className} {name.key}
              </bdi>
            )}
          </h1>
        </div>
        {!isDeleted && (
          <div class="tools">
            <Tabs
              tabs={[
                ["object", "Fields"],
                ["graph", "Graph"],
              ]}
              chosen={view}
              onChoose={(tab) => trail.go({ view: tab, id })}
            />
            <DeleteButton name={name} />
          </div>
        )}
      </header>
      {isDeleted ? (
        <p class="card empty">
          This object is not in the save any more. Undo or redo brings it back.
        </p>
      ) : view === "graph" ? (
        <Graph center={name} />
      ) : (
        <div class="columns">
          <Card title="Fields">
            {rows.map((row) => (
              <RowView key={row.label} id={id} row={row} />
            ))}
            {!rows.length && <p class="empty">This class has no fields.</p>}
          </Card>
          <Referrers id={id} />
        </div>
      )}
    </div>
  );
}

const PAGE = 12;

function Referrers({ id }: { id: number }) {
  const [start, setStart] = useRemembered("referrers", 0);
  const { data, error } = useQuery(() => api.referrers(id, start, PAGE), [id, start]);
  return (
    <Card title="Referred to by" aside={data && <span class="count">{number(data.total)}</span>}>
      {!data && <Waiting error={error} />}
      {data?.total === 0 && (
        <p class="empty">Nothing refers to this object, so a download leaves it out.</p>
      )}
      {data?.shown.map(({ name, via, place }) => (
        <button
          key={name.id}
          type="button"
          class="item"
          onClick={() => showObject(name.id, place.path)}
        >
          <NameText name={name} />
          <code class="via">{via}</code>
        </button>
      ))}
      {data && (data.total > PAGE || start > 0) && (
        <div class="row-tools">
          <Pager start={start} size={PAGE} total={data.total} onStart={setStart} />
        </div>
      )}
    </Card>
  );
}

function DeleteButton({ name }: { name: Name }) {
  const { attempt, showDialog } = useEditor();
  const ask = async () => {
    const { fields, dependants } = await api.previewDeletion(name.id);
    const run = () => {
      showDialog(null);
      attempt(api.deleteObject(name.id));
    };
    showDialog(
      <Dialog
        title={`Delete ${name.title || `${name.className} ${name.key}`}?`}
        onClose={() => showDialog(null)}
        action={{ label: "Delete", run, isDanger: true }}
      >
        <p>
          {fields
            ? `References are taken out of ${number(fields)} ${fields === 1 ? "field" : "fields"} of other objects.`
            : "No field of another object changes."}{" "}
          You can undo this.
        </p>
        {dependants.length > 0 && <p>These require it, and are deleted too:</p>}
        <ul>
          {dependants.map((line) => (
            <li key={line}>{line}</li>
          ))}
        </ul>
      </Dialog>,
    );
  };
  return (
    <button type="button" class="button" onClick={() => attempt(ask())}>
      <Icon name="trash" /> Delete
    </button>
  );
}
