/** The typed array that holds a column of each scalar type. */
export const SCALAR_ARRAYS = {
  bool: Uint8Array,
  char: Uint16Array,
  int8: Int8Array,
  int16: Int16Array,
  int32: Int32Array,
  int64: BigInt64Array,
  uint8: Uint8Array,
  uint16: Uint16Array,
  uint32: Uint32Array,
  uint64: BigUint64Array,
  float32: Float32Array,
  float64: Float64Array,
} as const;

export type ScalarKind = keyof typeof SCALAR_ARRAYS;
export type SequenceKind = "list" | "queue" | "set" | "array";
export type ReferenceKind = "reference" | "weak" | "crossref" | "link";

/** The type of a field, or of a part of one. `text` spells it as descriptors do. */
export type Type = { readonly text: string } & (
  | { readonly kind: ScalarKind }
  | { readonly kind: "string" }
  | { readonly kind: "bytes" }
  | { readonly kind: "any" }
  | { readonly kind: "optional"; readonly item: Type }
  | { readonly kind: SequenceKind; readonly item: Type }
  | { readonly kind: "map"; readonly key: Type; readonly value: Type }
  | { readonly kind: ReferenceKind; readonly target: string }
  | { readonly kind: "struct"; readonly declaration: StructDef }
  | { readonly kind: "enum"; readonly declaration: EnumDef }
);

export interface Field {
  readonly name: string;
  readonly type: Type;
  readonly owner: ClassDef | StructDef;
  readonly slot: number;
  readonly inAnnex: boolean;
  readonly isKey: boolean;
  /** Whether it only says how one language rebuilds its own objects. */
  readonly isSide: boolean;
  readonly defaultText: string | undefined;
  /** Its place among the fields of its owner, those of the bases counted first. */
  index: number;
}

export interface ClassDef {
  readonly kind: "class";
  readonly name: string;
  readonly number: number;
  readonly isAbstract: boolean;
  readonly interfaces: ReadonlySet<string>;
  base: ClassDef | undefined;
  /** The key field, which a base may declare. */
  key: Field | undefined;
  /** The fields that this class itself declares. */
  readonly fields: Field[];
}

export interface StructDef {
  readonly kind: "struct";
  readonly name: string;
  readonly number: number;
  readonly fields: Field[];
}

export interface EnumDef {
  readonly kind: "enum";
  readonly name: string;
  readonly number: number;
  readonly numbers: Map<string, number>;
  readonly names: Map<number, string>;
}

export type Declaration = ClassDef | StructDef | EnumDef;

export const MAX_BOX_DEPTH = 100;
export const STRING: Type = { kind: "string", text: "string" };
export const ANY: Type = { kind: "optional", item: { kind: "any", text: "any" }, text: "any?" };
export const ROOTS: Type = { kind: "map", key: STRING, value: ANY, text: "map<string,any?>" };

const SIMPLE_BOXES = [
  "bool",
  "char",
  "int8",
  "int16",
  "int32",
  "int64",
  "float32",
  "float64",
  "string",
  "bytes",
] as const;

/** What the built-in boxes hold, by their numbers. */
export const BOXES: readonly Type[] = [
  ...SIMPLE_BOXES.map((kind) => ({ kind, text: kind })),
  { kind: "list", item: ANY, text: "list<any?>" },
  { kind: "map", key: ANY, value: ANY, text: "map<any?,any?>" },
];

export function valueType(declaration: StructDef | EnumDef): Type {
  return declaration.kind === "struct"
    ? { kind: "struct", declaration, text: declaration.name }
    : { kind: "enum", declaration, text: declaration.name };
}

export function isScalar(type: Type): type is Type & { kind: ScalarKind } {
  return Object.hasOwn(SCALAR_ARRAYS, type.kind);
}

export function isInteger(type: Type): boolean {
  return type.kind.includes("int");
}

/** Whether a cell of the type is an ID. */
export function isId(type: Type): boolean {
  return type.kind === "any" || "target" in type;
}

/** The types directly inside a type, in the order of their columns. */
export function partsOf(type: Type): Type[] {
  if (type.kind === "struct") return type.declaration.fields.map((field) => field.type);
  if (type.kind === "map") return [type.key, type.value];
  return "item" in type ? [type.item] : [];
}

/** Whether the type, or any type inside it, passes the test. */
export function contains(type: Type, test: (part: Type) => boolean): boolean {
  return test(type) || partsOf(type).some((part) => contains(part, test));
}

/** Whether an object of the class may stand where the class or interface `name` is expected. */
export function isA(declaration: ClassDef, name: string): boolean {
  for (let each: ClassDef | undefined = declaration; each; each = each.base) {
    if (each.name === name || each.interfaces.has(name)) return true;
  }
  return false;
}

/** Every field of a class or struct, side fields too, with those of its bases first. */
export function allFields(declaration: ClassDef | StructDef): Field[] {
  return declaration.kind === "class" && declaration.base
    ? [...allFields(declaration.base), ...declaration.fields]
    : declaration.fields;
}
