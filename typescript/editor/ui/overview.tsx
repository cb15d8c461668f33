import { hierarchy, treemap } from "d3-hierarchy";
import { useEffect, useState } from "preact/hooks";
import type { PartSize } from "savegraph";
import { HEADER, ROOTS_FIELD, type Row, SUMMARY_FIELD } from "../protocol.js";
import { api } from "./client.js";
import { useEditor, useQuery, useWidth } from "./context.js";
import { trail } from "./navigation.js";
import { Parts } from "./rows.js";
import { bytes, Card, number, useTint } from "./widgets.js";

export function OverviewView() {
  const { overview, withFile } = useEditor();
  const contents = useQuery(() => api.contents(), []).data;
  const header = useQuery(() => api.object(HEADER), []).data?.rows;
  const { fileName, schema, version, steps, addOns, packed } = overview;
  const facts = {
    Schema: schema,
    Version: number(version),
    Objects: number(overview.objectCount),
    [packed ? "Size, packed" : "Size"]: bytes(overview.fileSize),
  };
  const entries = (row: Row | undefined, label: string) =>
    row && <Parts place={{ id: HEADER, path: row.path }} cell={row.cell} label={label} />;
  const addTypes = () => withFile((file) => api.addTypes(file).then(() => trail.reset()));
  return (
    <div class="page">
      <header class="page-head">
        <div>
          <div class="crumbs">Overview</div>
          <h1>
            <bdi>{fileName}</bdi>
          </h1>
        </div>
        <button
          type="button"
          class="button"
          disabled={Boolean(overview.undo ?? overview.redo)}
          title="A save knows only the classes that it uses. Before your first edit, you can add the others from the output of savegraph describe."
          onClick={addTypes}
        >
          Add the schema’s types…
        </button>
      </header>
      <div class="facts">
        {contents?.thumbnail && <Thumbnail image={contents.thumbnail} />}
        <dl>
          {Object.entries(facts).map(([name, text]) => (
            <div key={name} class="card">
              <dt>{name}</dt>
              <dd>{text}</dd>
            </div>
          ))}
        </dl>
      </div>
      <div class="halves">
        <Card title="Roots">{entries(header?.[ROOTS_FIELD], "roots")}</Card>
        <Card title="Summary">{entries(header?.[SUMMARY_FIELD], "summary")}</Card>
        {addOns.length > 0 && (
          <Card title="Add-ons">
            {addOns.map((each) => (
              <div key={each.name} class="item">
                <span>
                  <b>{each.name}</b> version {each.version}
                </span>
                <span class="hint">
                  {[
                    each.base && `extends ${each.base}`,
                    each.steps.length && `steps: ${each.steps.join(", ")}`,
                  ]
                    .filter(Boolean)
                    .join(" · ")}
                </span>
              </div>
            ))}
          </Card>
        )}
        {steps.length > 0 && (
          <Card title="Steps that the save has had">
            <div class="choices padded">
              {steps.map((step) => (
                <code key={step} class="badge">
                  {step}
                </code>
              ))}
            </div>
          </Card>
        )}
      </div>
      {contents && <Sizes sizes={contents.sizes} />}
    </div>
  );
}

function Thumbnail({ image }: { image: Uint8Array }) {
  const [url, setUrl] = useState<string>();
  const [isBroken, setBroken] = useState(false);
  useEffect(() => {
    // Without a media type, a browser shows raster images only, and never runs an SVG.
    const made = URL.createObjectURL(new Blob([image as Uint8Array<ArrayBuffer>]));
    setUrl(made);
    return () => URL.revokeObjectURL(made);
  }, [image]);
  return isBroken ? (
    <p class="card thumbnail empty">
      The thumbnail of {bytes(image.length)} is no image that this browser knows.
    </p>
  ) : (
    <img
      class="card thumbnail"
      src={url}
      alt="The save’s thumbnail"
      onError={() => setBroken(true)}
    />
  );
}

interface Area {
  owner: string;
  part?: string;
  bytes?: number;
  children?: Area[];
}

const MAP_HEIGHT = 300;
const LISTED_OWNERS = 9;

/** A tile for each column, with an area that shows its bytes, and the sum for each class. */
function Sizes({ sizes }: { sizes: PartSize[] }) {
  const { classes, packed } = useEditor().overview;
  const tint = useTint();
  const [frame, width] = useWidth();
  const owners = [...Map.groupBy(sizes, (size) => size.owner)].map(([owner, children]) => ({
    owner,
    children,
  }));
  const tree = hierarchy<Area>({ owner: "", children: owners })
    .sum((area) => area.bytes ?? 0)
    .sort((a, b) => (b.value ?? 0) - (a.value ?? 0));
  const root = treemap<Area>().size([width, MAP_HEIGHT]).paddingInner(2).round(true)(tree);
  const share = (count = 0) => `${((100 * count) / (root.value || 1)).toFixed(1)}%`;
  const isClass = (name: string) => classes.some((each) => each.name === name);
  const plain = (owner: string) => (isClass(owner) ? owner : owner.slice(1, -1));
  return (
    <Card
      title="Where the bytes go"
      aside={
        <span class="hint">
          {bytes(root.value ?? 0)} of data{packed ? ", unpacked" : ""}
        </span>
      }
    >
      <div class="sizes">
        <div
          ref={frame}
          class="treemap"
          style={{ height: MAP_HEIGHT }}
          role="img"
          aria-label="The bytes of each field, as areas"
        >
          {root
            .leaves()
            .filter((leaf) => leaf.x1 > leaf.x0 && leaf.y1 > leaf.y0)
            .map(({ data, x0, x1, y0, y1 }) => (
              <div
                key={`${x0} ${y0}`}
                class={x1 - x0 > 56 ? "tile tinted" : "tile tinted upright"}
                style={{ left: x0, top: y0, width: x1 - x0, height: y1 - y0, ...tint(data.owner) }}
                title={`${plain(data.owner)}, ${data.part}: ${bytes(data.bytes ?? 0)} (${share(data.bytes)})`}
              >
                {Math.max(x1 - x0, y1 - y0) > 56 && Math.min(x1 - x0, y1 - y0) > 22 && (
                  <b>{isClass(data.owner) ? data.part : plain(data.owner)}</b>
                )}
                {x1 - x0 > 56 && y1 - y0 > 44 && <span>{bytes(data.bytes ?? 0)}</span>}
              </div>
            ))}
        </div>
        <div class="legend">
          {root.children?.slice(0, LISTED_OWNERS).map(({ data: { owner }, value }) => (
            <button
              key={owner}
              type="button"
              class="tinted"
              style={tint(owner)}
              disabled={!isClass(owner)}
              onClick={() => trail.go({ view: "table", className: owner })}
            >
              <span class="dot" />
              <span class="title">{plain(owner)}</span>
              <span>{bytes(value ?? 0)}</span>
              <span class="hint">{share(value)}</span>
            </button>
          ))}
        </div>
      </div>
    </Card>
  );
}
