import type { Budget } from "../budget.js";
import { DamagedSaveError, LimitError, TooNewError } from "../errors.js";
import { type History, isNamedStep, MAX_ADD_ONS, MAX_STEPS } from "../schema/history.js";
import { Schema } from "../schema/schema.js";
import { DescriptorError } from "../schema/syntax.js";
import type { Field } from "../schema/types.js";
import type { Graph } from "./columns.js";
import { unpack } from "./packing.js";
import { GraphReader } from "./read-graph.js";
import { crc32, openSeal } from "./seal.js";
import { damaged, FlatBuffer, Table, utf8 } from "./table.js";
import { validate } from "./validate.js";

const LATEST_FORMAT = 2;
export const MAX_DESCRIPTORS = 16 << 20;

/** All that a file holds. */
export interface Contents {
  schema: Schema;
  graph: Graph;
  summary: Map<string, string>;
  thumbnail: Uint8Array | null;
  packed: boolean;
  losses: string[];
}

/** The lowest format that has room for this history and these fields. */
export function formatFor(history: History, fields: readonly Field[]): number {
  return history.steps.some(isNamedStep) ||
    history.addOns.length ||
    fields.some((field) => field.inAnnex)
    ? 2
    : 1;
}

/** Reads and validates a file. Nothing in the result shares memory with it. */
export function readFile(file: Uint8Array, budget: Budget, cautious: boolean): Contents {
  const { root, sealed } = openSeal(file);
  const format = root.uint16(0, "the format");
  if (format > LATEST_FORMAT) {
    throw new TooNewError(
      `the file has format ${format}, and this release reads up to format ${LATEST_FORMAT}`,
    );
  }
  const schema = readSchema(root, budget);
  const fields = [...schema.byName.values()].flatMap((each) =>
    each.kind === "class" ? each.fields : [],
  );
  const needed = formatFor(schema.history, fields);
  if (format < needed)
    throw new DamagedSaveError(`the file states format ${format}, but needs format ${needed}`);
  const summary = readSummary(root, sealed, budget);
  const report = root.has(10) ? root.vector(10, 1, "the losses") : new Uint8Array();
  budget.charge(32 * report.length, "the losses");
  const losses = utf8(report, "the losses").split("\n").slice(0, -1);
  const packed = root.has(7);
  if (root.has(6) === packed)
    throw new DamagedSaveError("the file must have exactly one of graph and packed");
  const table = packed
    ? new FlatBuffer(unpack(root.table(7, "the packed graph"), budget, cautious)).root("the graph")
    : root.table(6, "the graph");
  const graph = new GraphReader(table, schema, budget).read();
  validate(graph, schema);
  return { schema, graph, ...summary, packed, losses };
}

function readSchema(root: Table, budget: Budget): Schema {
  const where = "the descriptors";
  const text = root.vector(3, 1, where);
  if (text.length > MAX_DESCRIPTORS) throw new LimitError(`${where} take more than 16 MiB`);
  budget.charge(32 * text.length, where);
  const lines = utf8(text, where).split("\n");
  if (lines.pop()) throw damaged(where, "the last line has no end");
  try {
    return new Schema(readHistory(root), lines);
  } catch (error) {
    throw error instanceof DescriptorError ? damaged(where, error.message) : error;
  }
}

function readHistory(root: Table): History {
  const where = "the schema's name, steps and add-ons";
  const { buffer } = root;
  // Lists and names may overlap in the file, so their sizes are checked before they are decoded.
  const name = (bytes: Uint8Array) => {
    if (bytes.length > 128) throw damaged(where, "a name is too long");
    return utf8(bytes, where);
  };
  let stepCount = 0;
  const steps = (table: Table, slot: number) => {
    const positions = table.positions(slot, where);
    stepCount += positions.length;
    if (stepCount > MAX_STEPS) throw damaged(where, `there are more than ${MAX_STEPS} steps`);
    return Array.from(positions, (at) => name(buffer.vector(at, 1, where)));
  };
  const addOns = Array.from(root.positions(9, where).subarray(0, MAX_ADD_ONS + 1), (at) => {
    const table = new Table(buffer, at, where);
    return {
      name: name(table.vector(0, 1, where)),
      version: table.uint32(1, where),
      steps: steps(table, 2),
      base: table.has(3) ? name(table.vector(3, 1, where)) : undefined,
    };
  });
  return {
    name: name(root.vector(1, 1, where)),
    version: root.uint32(2, where),
    steps: steps(root, 8),
    addOns,
  };
}

function readSummary(root: Table, sealed: boolean, budget: Budget) {
  const where = "the summary";
  if (!root.has(4)) return { summary: new Map<string, string>(), thumbnail: null };
  const buffer = new FlatBuffer(root.vector(4, 1, where));
  if (sealed && crc32(buffer.bytes) !== root.uint32(5, where))
    throw damaged(where, "its checksum is wrong");
  const table = buffer.root(where);
  let room = buffer.bytes.length;
  const [keys, values] = [0, 1].map((slot) =>
    Array.from(table.positions(slot, where), (at) => {
      const bytes = buffer.vector(at, 1, where);
      room -= 4 + bytes.length;
      if (room < 0) throw damaged(where, "its strings overlap");
      budget.charge(64 + 2 * bytes.length, where);
      return utf8(bytes, where);
    }),
  );
  const summary = new Map(keys.map((key, i) => [key, values[i]]));
  if (
    table.has(0) !== table.has(1) ||
    keys.length !== values.length ||
    summary.size !== keys.length
  ) {
    throw damaged(where, "a key repeats, or keys and values differ in number");
  }
  const thumbnail = table.has(2) ? table.vector(2, 1, where) : null;
  budget.charge(thumbnail?.length ?? 0, where);
  return { summary, thumbnail: thumbnail && new Uint8Array(thumbnail) };
}
