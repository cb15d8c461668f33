import { quote } from "../errors.js";
import type { Schema } from "../schema/schema.js";
import { isA, isId, MAX_BOX_DEPTH } from "../schema/types.js";
import { type Column, dropsEmptyWeak, type Graph } from "./columns.js";
import { damaged } from "./table.js";

const MAX_KEY_DEPTH = 8;
const KEYS_TOO_DEEP = `more than ${MAX_KEY_DEPTH} maps lie in each other's keys`;

/** Checks what the cells of a graph hold. Repeats in sets and maps show when those are made. */
export function validate(graph: Graph, schema: Schema): void {
  checkOutside(graph, schema);
  for (const { column, where, field } of graph.columns()) {
    checkColumn(graph, schema, column, where, false, 0);
    if (field?.isKey) checkUnique(graph, column, where, "two objects have the key");
  }
  checkUnique(graph, graph.roots.parts[0], "the roots", "two have the name");
  if (graph.extents.some((extent) => extent.box)) checkBoxes(graph);
}

function isKeyPart(column: Column, index: number): number {
  return Number(column.type.kind === "map" && index === 0);
}

function checkColumn(
  graph: Graph,
  schema: Schema,
  column: Column,
  where: string,
  isEntry: boolean,
  keysAround: number,
): void {
  const { type } = column;
  const data = column.data as Uint32Array;
  column.parts.forEach((part, i) => {
    checkColumn(
      graph,
      schema,
      part,
      where,
      dropsEmptyWeak(type),
      keysAround + isKeyPart(column, i),
    );
  });
  if (data.length && keysAround > MAX_KEY_DEPTH) throw damaged(where, KEYS_TOO_DEEP);
  const refuse = (row: number, problem: string) => {
    if (row >= 0) throw damaged(`${where}, cell ${row}`, problem);
  };
  if (type.kind === "bool") {
    refuse(firstAbove(data, 1), "a bool is neither 0 nor 1");
  } else if (type.kind === "optional") {
    refuse(
      data.findIndex((end, i) => end - (i && data[i - 1]) > 1),
      "an optional has two values",
    );
  } else if (type.kind === "enum") {
    const { names } = type.declaration;
    refuse(
      data.findIndex((number) => !names.has(number)),
      `${type.text} has no such constant`,
    );
  } else if (type.kind === "string" || isId(type)) {
    if (!column.zeroIsNull && (type.kind !== "weak" || isEntry))
      refuse(data.indexOf(0), `null is no ${type.text}`);
    if (type.kind === "string") {
      refuse(firstAbove(data, graph.pool.size - 1), "there is no such string");
      return;
    }
    const mayLeave = type.kind === "crossref" || type.kind === "link";
    refuse(
      firstAbove(data, mayLeave ? graph.numbers.length - 1 : graph.count),
      "there is no such object",
    );
    if ("target" in type) {
      refuse(
        firstWrongTarget(graph, schema, data, type.target, type.kind === "link"),
        `the target is no ${type.text}`,
      );
    }
  }
}

function firstAbove(data: Uint32Array, limit: number): number {
  for (let i = 0; i < data.length; i++) if (data[i] > limit) return i;
  return -1;
}

function firstWrongTarget(
  graph: Graph,
  schema: Schema,
  ids: Uint32Array,
  target: string,
  isLink: boolean,
): number {
  const accepted = new Set<number>();
  const { numbers, count } = graph;
  for (let i = 0, last = -1; i < ids.length; i++) {
    if (ids[i] === 0) continue;
    if (isLink && ids[i] <= count) return i;
    const number = numbers[ids[i]];
    if (number !== last && !accepted.has(number)) {
      const found = schema.byNumber.get(number);
      if (found?.kind !== "class" || !(isLink ? found.name === target : isA(found, target)))
        return i;
      accepted.add(number);
    }
    last = number;
  }
  return -1;
}

function checkOutside({ outside, pool }: Graph, schema: Schema): void {
  outside.classes.forEach((number, row) => {
    const where = `outside object ${row}`;
    const found = schema.byNumber.get(number);
    if (found?.kind !== "class" || !found.key)
      throw damaged(where, `${number} is not a class with a key`);
    const index = outside.stringKeys[row];
    const fits =
      found.key.type.kind === "string"
        ? index > 0 && index < pool.size && outside.integerKeys[row] === 0n
        : index === 0;
    if (!fits) throw damaged(where, "its key does not fit its class");
  });
}

function checkUnique(graph: Graph, column: Column, where: string, problem: string): void {
  if (column.type.kind === "string") {
    const seen = new Set<string>();
    for (const index of column.data as Uint32Array) {
      const text = graph.pool.get(index);
      if (seen.has(text)) throw damaged(where, `${problem} ${quote(text)}`);
      seen.add(text);
    }
    return;
  }
  const sorted = column.data.slice().sort();
  for (let i = 1; i < sorted.length; i++) {
    if (sorted[i] === sorted[i - 1]) throw damaged(where, `${problem} ${sorted[i]}`);
  }
}

function keyDepth(column: Column): number {
  return column.parts.reduce(
    (most, part, i) => Math.max(most, isKeyPart(column, i) + keyDepth(part)),
    0,
  );
}

/** Checks that the boxes form shallow trees. */
function checkBoxes(graph: Graph): void {
  const [NO_BOX, FREE, HELD] = [0, 1, 2];
  const states = new Uint8Array(graph.count + 1);
  const outerBox = new Uint32Array(graph.count + 1);
  const keysAround = new Uint8Array(graph.count + 1);
  for (const { box, first, count } of graph.extents)
    if (box) states.fill(FREE, first, first + count);

  /** `path` has the ends of the collections around the column, innermost first. */
  function noteHolders(column: Column, firstBox: number, path: Uint32Array[], keys: number): void {
    const data = column.data as Uint32Array;
    column.parts.forEach((part, i) => {
      noteHolders(
        part,
        firstBox,
        column.type.kind === "struct" ? path : [data, ...path],
        keys + isKeyPart(column, i),
      );
    });
    if (column.type.kind !== "any") return;
    const rows = path.map(() => 0);
    data.forEach((id, cell) => {
      if (states[id] === NO_BOX) return;
      if (states[id] === HELD) throw damaged(`box ${id}`, "it is in two places");
      let row = cell;
      path.forEach((ends, level) => {
        while (ends[rows[level]] <= row) rows[level]++;
        row = rows[level];
      });
      states[id] = HELD;
      keysAround[id] = keys;
      outerBox[id] = firstBox && firstBox + row;
    });
  }
  for (const { column, extent } of graph.columns())
    noteHolders(column, extent?.box ? extent.first : 0, [], 0);

  for (const { box, first, count } of graph.extents) {
    if (!box) continue;
    const ownKeys = keyDepth(box);
    for (let id = first; id < first + count; id++) {
      for (let at = id, depth = 1, keys = ownKeys; at; at = outerBox[at], depth++) {
        keys += keysAround[at];
        if (depth > MAX_BOX_DEPTH)
          throw damaged(`box ${id}`, `it lies inside itself, or more than ${MAX_BOX_DEPTH} deep`);
        if (keys > MAX_KEY_DEPTH) throw damaged(`box ${id}`, KEYS_TOO_DEEP);
      }
    }
  }
}
