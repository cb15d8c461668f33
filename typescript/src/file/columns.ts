import type { Schema } from "../schema/schema.js";
import {
  BOXES,
  type ClassDef,
  type Declaration,
  type Field,
  isId,
  isScalar,
  partsOf,
  SCALAR_ARRAYS,
  type ScalarKind,
  type Type,
  valueType,
} from "../schema/types.js";

export type NumberArray =
  | Uint8Array
  | Uint16Array
  | Uint32Array
  | BigUint64Array
  | Int8Array
  | Int16Array
  | Int32Array
  | BigInt64Array
  | Float32Array
  | Float64Array;
export type ArrayClass = (typeof SCALAR_ARRAYS)[ScalarKind];

/** The cells of one type. */
export interface Column {
  /** Without its `?` if that is stored as a 0, as for strings and references. */
  readonly type: Type;
  readonly zeroIsNull: boolean;
  /** The cells, or the `ends` of a collection. A struct has none. */
  data: NumberArray;
  readonly parts: readonly Column[];
}

/** The objects of a class and its subclasses, or the boxes of one type. */
export interface Extent {
  /** Undefined for a built-in box. */
  readonly declaration: Declaration | undefined;
  readonly number: number;
  readonly first: number;
  readonly count: number;
  /** How many IDs from `first` are not those of subclasses. */
  readonly own: number;
  /** The columns of the fields that a class declares. */
  readonly columns: Map<Field, Column>;
  /** The one column of a box. */
  readonly box: Column | undefined;
}

export interface Pool {
  readonly size: number;
  get(index: number): string;
}

export interface OutsideRows {
  readonly classes: Uint16Array;
  readonly integerKeys: BigInt64Array;
  readonly stringKeys: Uint32Array;
}

/** A graph as a file holds it. */
export class Graph {
  /** The number of the class or box of each ID. */
  readonly numbers: Uint16Array;
  readonly #byNumber: Map<number, Extent>;

  /** `extents` are in the order of their IDs, and `count` includes the boxes. */
  constructor(
    readonly extents: readonly Extent[],
    readonly count: number,
    readonly roots: Column,
    readonly outside: OutsideRows,
    readonly pool: Pool,
  ) {
    this.#byNumber = new Map(extents.map((extent) => [extent.number, extent]));
    this.numbers = new Uint16Array(count + 1 + outside.classes.length);
    this.numbers.set(outside.classes, count + 1);
    for (const { number, first, own } of extents) this.numbers.fill(number, first, first + own);
  }

  extent(number: number): Extent | undefined {
    return this.#byNumber.get(number);
  }

  extentOf(id: number): Extent {
    return this.#byNumber.get(this.numbers[id]) as Extent;
  }

  /** Every column, with its place for a message. */
  *columns(): Generator<{ column: Column; where: string; extent?: Extent; field?: Field }> {
    yield { column: this.roots, where: "the roots" };
    for (const extent of this.extents) {
      if (extent.box)
        yield { column: extent.box, where: `a box of ${extent.box.type.text}`, extent };
      for (const [field, column] of extent.columns) {
        yield { column, where: `${field.owner.name}.${field.name}`, extent, field };
      }
    }
  }
}

/** The field of the page of boxes that leads to the annexes. */
export const ANNEXES_SLOT = 63;

const BYTE: Type = { kind: "uint8", text: "uint8" };

/** How a type is stored: the array class of its cells or ends, and the types of its parts. */
export function storageOf(declared: Type) {
  const zeroIsNull =
    declared.kind === "optional" && (isId(declared.item) || declared.item.kind === "string");
  const type = declared.kind === "optional" && zeroIsNull ? declared.item : declared;
  const array: ArrayClass = isScalar(type)
    ? SCALAR_ARRAYS[type.kind]
    : type.kind === "enum"
      ? Uint16Array
      : Uint32Array;
  return { type, zeroIsNull, array, parts: type.kind === "bytes" ? [BYTE] : partsOf(type) };
}

/** The slot of a part within the table of its column. */
export function slotOfPart(type: Type, index: number): number {
  return type.kind === "struct" ? type.declaration.fields[index].slot : 1 + index;
}

/** Whether a weak reference without a target takes its entry out of a collection of this type. */
export function dropsEmptyWeak({ kind }: Type): boolean {
  return kind === "list" || kind === "queue" || kind === "set" || kind === "map";
}

/** The bytes of a column. The members of its structs are listed apart, as in `tiles.x`. */
export function byteSizes(
  { type, data, parts }: Column,
  part: string,
): { part: string; bytes: number }[] {
  if (type.kind === "struct")
    return parts.flatMap((each, i) =>
      byteSizes(each, `${part}.${type.declaration.fields[i].name}`),
    );
  const inner = parts.flatMap((each) => byteSizes(each, part));
  const own = inner.reduce(
    (sum, each) => sum + (each.part === part ? each.bytes : 0),
    data.byteLength,
  );
  return [{ part, bytes: own }, ...inner.filter((each) => each.part !== part)];
}

/** Copies bytes into a typed array, which needs an alignment that a file does not promise. */
export function copyAs<T>(array: new (buffer: ArrayBuffer) => T, bytes: Uint8Array): T {
  return new array(new Uint8Array(bytes).buffer);
}

/** The order of IDs: the boxes and the classes without a base, and the subclasses of each class. */
export function classTree(schema: Schema) {
  const tops: { number: number; declaration?: Declaration; box?: Type }[] = BOXES.map(
    (box, number) => ({ number, box }),
  );
  const subclasses = new Map<ClassDef, ClassDef[]>();
  for (const declaration of [...schema.byName.values()].sort((a, b) => a.number - b.number)) {
    const { number } = declaration;
    if (declaration.kind !== "class")
      tops.push({ number, declaration, box: valueType(declaration) });
    else if (!declaration.base) tops.push({ number, declaration });
    else if (subclasses.has(declaration.base)) subclasses.get(declaration.base)?.push(declaration);
    else subclasses.set(declaration.base, [declaration]);
  }
  return { tops, subclassesOf: (base: ClassDef) => subclasses.get(base) ?? [] };
}
