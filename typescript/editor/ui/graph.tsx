import { useLayoutEffect, useRef } from "preact/hooks";
import type { GraphBranch, GraphNode, Name } from "../protocol.js";
import { api } from "./client.js";
import { useQuery, useWidth } from "./context.js";
import { showObject, trail, useRemembered } from "./navigation.js";
import { NameText, number, Tabs, useTint, Waiting } from "./widgets.js";

const [HEIGHT, PITCH, MARGIN] = [44, 52, 20];
const LIMITS = { near: [9], far: [4, 2] };

/** A box in the drawing. Without a node, it stands for `hidden` objects that are not drawn. */
interface Box {
  node?: GraphNode;
  hidden?: number;
  /** The object at the inner end of its line. */
  parent: { id: number; y: number };
  column: number;
  y: number;
}

/** Lays out one side as a tree around y = 0. `direction` is -1 for the left. */
function layOut(branch: GraphBranch, center: number, direction: number): Box[] {
  const boxes: Box[] = [];
  let rows = 0;
  const place = ({ nodes, hidden }: GraphBranch, id: number, depth: number): number => {
    const parent = { id, y: 0 };
    const own: Box[] = nodes.map((node) => ({
      node,
      parent,
      column: direction * depth,
      y: place(node.next, node.name.id, depth + 1),
    }));
    if (hidden) {
      own.push({ hidden, parent, column: direction * depth, y: rows - 0.2 });
      rows += 0.6;
    }
    boxes.push(...own);
    parent.y = own.length ? (own[0].y + own[own.length - 1].y) / 2 : rows++;
    return parent.y;
  };
  const middle = place(branch, center, 1);
  return boxes.map((box) => ({
    ...box,
    y: box.y - middle,
    parent: { ...box.parent, y: box.parent.y - middle },
  }));
}

/** Those who refer to an object on its left, and those it refers to on its right. */
export function Graph({ center }: { center: Name }) {
  const [reach, setReach] = useRemembered<keyof typeof LIMITS>("reach", lastReach);
  lastReach = reach;
  const { data, error } = useQuery(
    () => api.neighbourhood(center.id, LIMITS[reach]),
    [center.id, reach],
  );
  const tint = useTint();
  const [canvas, room] = useWidth();
  const middle = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => {
    if (data) middle.current?.scrollIntoView({ block: "center", inline: "center" });
  }, [data, room]);
  const boxes = data
    ? [...layOut(data.incoming, center.id, -1), ...layOut(data.outgoing, center.id, 1)]
    : [];
  const [columns, ys] = [
    [0, ...boxes.map((box) => box.column)],
    [0, ...boxes.map((box) => box.y)],
  ];
  // The columns share the room. Below the least pitch, the drawing scrolls.
  const count = Math.max(...columns) - Math.min(...columns) + 1;
  const pitch = Math.max(count > 3 ? 160 : 116, Math.min(330, (room - 2 * MARGIN) / (count - 0.2)));
  const width = Math.floor(0.8 * pitch) - 1;
  const x = (column: number) => MARGIN + (column - Math.min(...columns)) * pitch;
  const y = (row: number) => MARGIN + HEIGHT / 2 + (row - Math.min(...ys)) * PITCH;
  const size = {
    width: x(Math.max(...columns)) + width + MARGIN,
    height: y(Math.max(...ys)) + HEIGHT / 2 + MARGIN,
  };
  const frame = (column: number, row: number) => ({ left: x(column), top: y(row), width });

  // Every reference runs from left to right.
  const line = ({ column, y: row, parent }: Box) => {
    const [x1, y1, x2, y2] =
      column < 0
        ? [x(column) + width, y(row), x(column + 1), y(parent.y)]
        : [x(column - 1) + width, y(parent.y), x(column), y(row)];
    const bend = (x1 + x2 - 6) / 2;
    return `M${x1} ${y1}C${bend} ${y1} ${bend} ${y2} ${x2 - 6} ${y2}`;
  };

  return (
    <section class="card graph" aria-label="Graph">
      <header>
        <span class="hint">
          Arrows follow references. Choose an object to put it in the middle.
        </span>
        <Tabs
          tabs={[
            ["near", "1 step"],
            ["far", "2 steps"],
          ]}
          chosen={reach}
          onChoose={setReach}
        />
      </header>
      <div ref={canvas} class="canvas">
        {!data && <Waiting error={error} />}
        <div class="drawing" hidden={!data} style={size}>
          <svg width={size.width} height={size.height} aria-hidden="true">
            <marker
              id="arrow"
              viewBox="0 0 6 6"
              refX="0"
              refY="3"
              markerWidth="4.5"
              markerHeight="4.5"
            >
              <path d="M0 0L6 3 0 6z" />
            </marker>
            {boxes.map((box) => (
              <path
                key={`${box.column} ${box.y}`}
                class={box.node ? "edge" : "edge dashed"}
                d={line(box)}
                marker-end="url(#arrow)"
              />
            ))}
          </svg>
          <button
            ref={middle}
            type="button"
            class="node center tinted"
            style={{ ...frame(0, 0), ...tint(center.className) }}
            title="Show its fields"
            onClick={() => showObject(center.id)}
          >
            <NameText name={center} />
          </button>
          {boxes.map(({ node, hidden, column, y: row, parent }) =>
            node ? (
              <button
                key={`${column} ${row}`}
                type="button"
                class="node tinted"
                style={{ ...frame(column, row), ...tint(node.name.className) }}
                onClick={() =>
                  node.name.id ? trail.go({ view: "graph", id: node.name.id }) : showObject(0)
                }
              >
                <NameText name={node.name} />
                <code class="via">{node.via}</code>
              </button>
            ) : (
              <button
                key={`${column} ${row}`}
                type="button"
                class="node more"
                style={frame(column, row)}
                onClick={() => showObject(parent.id)}
              >
                {number(hidden ?? 0)} more
              </button>
            ),
          )}
        </div>
      </div>
    </section>
  );
}

/** A walk through the graph keeps the reach that was chosen last. */
let lastReach: keyof typeof LIMITS = "near";
