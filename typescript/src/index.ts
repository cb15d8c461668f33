export {
  DamagedSaveError,
  IncompatibleSaveError,
  InvalidGraphError,
  InvalidValueError,
  LimitError,
  NotASaveError,
  SaveError,
  TooNewError,
  UnresolvedReferenceError,
} from "./errors.js";
export type { NumberArray } from "./file/columns.js";
export { emptyValue } from "./objects/defaults.js";
export { ValueMap, ValueSet } from "./objects/keyed.js";
export { classOf, fields, idOf, peek, SaveObject } from "./objects/object.js";
export { Boxed, ExactNaN, Outside } from "./objects/values.js";
export {
  type AnyTypes,
  create,
  type Descriptors,
  type LoadOptions,
  load,
  type PartSize,
  Save,
  type WriteOptions,
} from "./save.js";
export type { AddOn } from "./schema/history.js";
export {
  allFields,
  type ClassDef,
  type Declaration,
  type EnumDef,
  type Field,
  isA,
  type StructDef,
  type Type,
} from "./schema/types.js";
