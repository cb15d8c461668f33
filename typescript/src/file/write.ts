import { InvalidValueError, LimitError } from "../errors.js";
import { describe, type Schema } from "../schema/schema.js";
import { type Declaration, type Field, partsOf, type Type } from "../schema/types.js";
import { ANNEXES_SLOT, type Column, type Graph, type Pool, slotOfPart } from "./columns.js";
import { Layout, type Node, TableNode } from "./layout.js";
import { pack } from "./packing.js";
import { type Contents, formatFor, MAX_DESCRIPTORS } from "./read.js";
import { crc32, SEAL_END, seal, TAIL } from "./seal.js";

/** Makes a sealed file of a valid graph. */
export function writeFile({
  schema,
  graph,
  summary,
  thumbnail,
  packed,
  losses,
}: Contents): Uint8Array<ArrayBuffer> {
  const { name, version, steps, addOns } = schema.history;
  const { descriptors, fields } = describeUsed(schema, graph);
  const root = new TableNode([formatFor(schema.history, fields), name, version]);
  if (summary.size || thumbnail) {
    const bytes = summaryBytes(summary, thumbnail);
    root.fields[4] = bytes;
    root.fields[5] = crc32(bytes);
  }
  if (steps.length) root.fields[8] = steps;
  if (addOns.length) {
    root.fields[9] = addOns.map(
      (each) => new TableNode([each.name, each.version, each.steps, each.base]),
    );
  }
  if (losses.length) root.fields[10] = `${losses.join("\n")}\n`;
  root.fields[3] = descriptors;
  if (packed) {
    const inner = new Layout(graphTable(graph), 4);
    root.fields[7] = pack(inner.finish(graph.count), inner.vectors);
  } else {
    root.fields[6] = graphTable(graph);
  }
  // A list of saves reads only the start of each file, so the large parts come last.
  root.last = [3, 6, 7, 10];
  const file = new Layout(root, SEAL_END).finish(packed ? 0 : graph.count, TAIL.length);
  seal(file);
  return file;
}

function summaryBytes(summary: Map<string, string>, thumbnail: Uint8Array | null): Uint8Array {
  const [keys, values] = [[...summary.keys()], [...summary.values()]];
  if (![...keys, ...values].every((text) => typeof text === "string" && text.isWellFormed())) {
    throw new InvalidValueError(
      "the summary holds only strings, without halves of surrogate pairs",
    );
  }
  if (thumbnail && !(thumbnail instanceof Uint8Array))
    throw new InvalidValueError("the thumbnail is a Uint8Array, or null");
  return new Layout(new TableNode([keys, values, thumbnail ?? undefined]), 4).finish();
}

/** The lines of the types that the graph uses, and the fields that those lines have. */
function describeUsed(schema: Schema, graph: Graph): { descriptors: string; fields: Field[] } {
  const used = new Set<Declaration | undefined>(graph.extents.map((extent) => extent.declaration));
  for (const number of graph.outside.classes) used.add(schema.byNumber.get(number));
  const keep = (field: Field) =>
    !field.isSide || Boolean(graph.extent(field.owner.number)?.columns.has(field));
  const addTypes = (type: Type) => {
    if ("declaration" in type) used.add(type.declaration);
    else partsOf(type).forEach(addTypes);
  };
  const fields: Field[] = [];
  // The loop also visits what it adds to the set.
  for (const each of used) {
    if (!each || each.kind === "enum") continue;
    if (each.kind === "class") used.add(each.base);
    for (const field of each.fields.filter(keep)) {
      fields.push(field);
      addTypes(field.type);
    }
  }
  const sorted = [...used].filter((each) => each !== undefined).sort((a, b) => a.number - b.number);
  const descriptors = sorted.map((each) => describe(each, keep)).join("");
  if (descriptors.length > MAX_DESCRIPTORS)
    throw new LimitError("the descriptors take more than 16 MiB");
  return { descriptors, fields };
}

function graphTable({ pool, roots, outside, extents }: Graph): TableNode {
  const graph = new TableNode([...poolNodes(pool), columnNode(roots)]);
  if (outside.classes.length)
    graph.fields[3] = new TableNode([outside.classes, outside.integerKeys, outside.stringKeys]);
  for (const { number, first, count, columns, box } of extents) {
    const table = graph.child(4 + (number >> 6)).child(number % 64);
    table.fields.push(first, count, box && columnNode(box));
    for (const [field, column] of columns) {
      const home = field.inAnnex
        ? graph
            .child(4)
            .child(ANNEXES_SLOT)
            .child(number >> 6)
            .child(number % 64)
        : table;
      home.fields[field.slot] = columnNode(column);
    }
  }
  return graph;
}

function columnNode({ type, data, parts }: Column): Node {
  if (!parts.length) return data;
  const table = new TableNode(type.kind === "struct" ? [] : [data]);
  parts.forEach((part, i) => {
    table.fields[slotOfPart(type, i)] = columnNode(part);
  });
  return table;
}

/** The pool, and the exact form of those strings that UTF-8 cannot hold. */
function poolNodes(pool: Pool): [Node, Node | undefined] {
  const strings = Array.from({ length: pool.size }, (_, i) => pool.get(i));
  const indices: number[] = [];
  strings.forEach((text, i) => {
    if (!text.isWellFormed()) indices.push(i);
  });
  if (!indices.length) return [strings, undefined];
  const joined = indices.map((i) => strings[i]).join("");
  const units = new Uint16Array(joined.length).map((_, i) => joined.charCodeAt(i));
  const ends = new Uint32Array(indices.length);
  indices.forEach((index, i) => {
    ends[i] = (ends[i - 1] ?? 0) + strings[index].length;
  });
  return [strings, new TableNode([Uint32Array.from(indices), ends, units])];
}
