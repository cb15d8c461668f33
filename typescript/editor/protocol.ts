// What the page and its worker say to each other. The worker holds the save; the page only ever
// has the few rows that it shows.
import type { AddOn, PartSize } from "savegraph";

/** The ID of the pseudo-object whose two fields are the roots and the summary. */
export const HEADER = 0;
export const ROOTS_FIELD = 0;
export const SUMMARY_FIELD = 1;

/**
 * A value in a save. The path starts with the index of a field, and goes on with the indices of
 * struct members and items. In a map, entry `i` has its key at `2i` and its value at `2i + 1`.
 */
export interface Place {
  id: number;
  path: number[];
}

/** How an object is named on the page. */
export interface Name {
  id: number;
  className: string;
  /** Its key, or its ID after a `#`. */
  key: string;
  /** What it calls itself, if it has a field such as `name`. */
  title: string;
}

/** A value, ready to show. */
export interface Cell {
  kind:
    | "null"
    | "bool"
    | "number"
    | "text"
    | "enum"
    | "bytes"
    | "reference"
    | "struct"
    | "sequence"
    | "map";
  /** The declared type. */
  type: string;
  text: string;
  /** Whether `text` is shortened or has stand-ins, so that it cannot be edited in a line. */
  isPreview?: boolean;
  nullable: boolean;
  /** Whether a value must still be chosen here. */
  isMissing?: boolean;
  /** The number of members, items or entries. */
  size?: number;
  choices?: string[];
  target?: Name | undefined;
  /** Set where a reference can be picked. An empty `className` allows every object. */
  picks?: Picks | undefined;
  /** The same for the items of a sequence, or the keys of a map. */
  itemPicks?: Picks | undefined;
  /** In an `any`, the type of the present value. */
  boxed?: string;
}

export interface Picks {
  className: string;
  mayLeave: boolean;
}

export type Choice = { id: number } | { create: string } | { className: string; key: string };

/** A field, struct member, item or map entry. */
export interface Row {
  label: string;
  path: number[];
  cell: Cell;
  /** The key of a map entry, whose path ends one lower. */
  key?: Cell;
  /** The members of a small struct of numbers, which fit on one line. */
  inline?: Row[] | undefined;
  isKey?: boolean;
  isEdited?: boolean;
}

export interface ClassInfo {
  name: string;
  depth: number;
  count: number;
  isAbstract: boolean;
}

/** All that the frame of the page shows. It is sent again after every edit. */
export interface Overview {
  fileName: string;
  fileSize: number;
  schema: string;
  version: number;
  packed: boolean;
  steps: readonly string[];
  addOns: readonly AddOn[];
  classes: ClassInfo[];
  objectCount: number;
  /** What an `any` can hold. */
  boxTypes: string[];
  roots: Name[];
  revision: number;
  isDirty: boolean;
  undo: string | undefined;
  redo: string | undefined;
}

export interface Contents {
  thumbnail: Uint8Array | null;
  sizes: PartSize[];
}

/** An object at the other end of a reference, and the field that holds the reference. */
export interface Neighbour {
  name: Name;
  via: string;
  /** Where the reference is. */
  place: Place;
}

export interface GraphNode extends Neighbour {
  next: GraphBranch;
}

export interface GraphBranch {
  nodes: GraphNode[];
  hidden: number;
}

export interface TableQuery {
  className: string;
  filter: string;
  sort: { column: number; descending: boolean } | undefined;
}

export interface Hit {
  name: Name;
  place: Place;
  where: string;
  text: string;
}

export interface Change {
  where: string;
  before: string | undefined;
  after: string | undefined;
}

export interface Difference {
  status: "changed" | "added" | "removed";
  name: Name;
  /** For an object without a key, the place by which it was matched. */
  heldAt: string | undefined;
  changes: Change[];
  /** How many more changes there are than are listed. */
  more: number;
}

export interface Progress {
  label: string;
  /** Undefined for work that cannot tell how far it is. */
  fraction: number | undefined;
}

export interface Failure {
  /** The name of the error's class. */
  kind: string;
  message: string;
  holder?: Name | undefined;
}

export type Request = { call: number; method: string; args: unknown[] };
export type Reply = { call: number; result?: unknown; failure?: Failure } | { progress: Progress };
