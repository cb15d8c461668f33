/** The base of every error that this package raises on purpose. */
export class SaveError extends Error {
  override name = "SaveError";
}

/** The bytes are something other than a save. */
export class NotASaveError extends SaveError {
  override name = "NotASaveError";
}

/** The file breaks a rule of the format. */
export class DamagedSaveError extends SaveError {
  override name = "DamagedSaveError";
}

/** The file has a later format than this package reads. */
export class TooNewError extends SaveError {
  override name = "TooNewError";
}

/** The descriptors are bad or do not fit the file, or there is no such type, column or root. */
export class IncompatibleSaveError extends SaveError {
  override name = "IncompatibleSaveError";
}

/** The save has no object with the class and key of an `Outside`. */
export class UnresolvedReferenceError extends SaveError {
  override name = "UnresolvedReferenceError";
}

/** The save is over 2 GiB, or needs more memory than its budget. */
export class LimitError extends SaveError {
  override name = "LimitError";
}

/** The graph cannot be saved as it is. */
export class InvalidGraphError extends SaveError {
  override name = "InvalidGraphError";
  /** The object that holds the cause, where a single one does. */
  holder: object | undefined;
}

/** A value does not fit the type of its place. */
export class InvalidValueError extends InvalidGraphError {
  override name = "InvalidValueError";
}

/** Text from a file or a caller, made short and printable for a message. */
export function quote(text: string): string {
  const short = text.length > 80 ? `${text.slice(0, 80)}…` : text;
  const escaped = (unit: string) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(short).replace(/[\u007f-\u009f\u2028-\u202e\u2066-\u2069]/g, escaped);
}
