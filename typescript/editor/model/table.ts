import { allFields, type ClassDef, type Field, idOf, SaveObject, type Type } from "savegraph";
import type { TableQuery } from "../protocol.js";
import { brief, cellOf, nameOf, spell, spellName } from "./display.js";
import type { Document } from "./document.js";
import { DECIMAL } from "./parse.js";
import { hasParts, isNumeric, open } from "./tree.js";
import { forEach, LastResult, Refusal, report } from "./work.js";

interface TableColumn {
  name: string;
  type: Type;
  read(id: number): unknown;
}

type SortKey = number | bigint | string | null;

const collator = new Intl.Collator(undefined, { numeric: true });

/** The objects of a class as rows that sort and filter. */
export class Tables {
  readonly #order = new LastResult<number[]>();

  constructor(readonly document: Document) {}

  /** A column for each field. A small struct gets one for each of its members. */
  #columns(className: string): TableColumn[] {
    const fields = allFields(this.document.save.types.get(className) as ClassDef).filter(
      (field) => !field.isSide,
    );
    return fields.flatMap((field: Field) => {
      const read = (id: number) => this.document.get(id, field);
      if (field.type.kind !== "struct" || field.type.declaration.fields.length > 4)
        return { name: field.name, type: field.type, read };
      return field.type.declaration.fields.map(({ name, type }) => ({
        name: `${field.name}.${name}`,
        type,
        read: (id: number) => (read(id) as Record<string, unknown>)[name],
      }));
    });
  }

  /** The columns, each with the length of its longest text in a sample of the rows. */
  header(className: string) {
    const sample = this.document
      .ids(className)
      .filter((_, i, all) => i % Math.ceil(all.length / 100) === 0);
    const names = sample.map((id) => spellName(nameOf(this.document, id)).length);
    const columns = this.#columns(className).map(({ name, type, read }) => ({
      name,
      type: type.text,
      isNumeric: isNumeric(type),
      length: Math.max(0, ...sample.map((id) => brief(this.document, type, read(id)).length)),
    }));
    return { nameLength: Math.max(0, ...names), columns };
  }

  async rows(query: TableQuery, start: number, count: number) {
    const ids = await this.#order.get([query, this.document.revision], () => this.#arrange(query));
    const columns = this.#columns(query.className);
    const rows = ids.slice(start, start + count).map((id) => ({
      name: nameOf(this.document, id),
      cells: columns.map(({ type, read }) => cellOf(this.document, type, read(id))),
    }));
    return { query, total: ids.length, start, rows };
  }

  async #arrange({ className, filter, sort }: TableQuery): Promise<number[]> {
    const columns = this.#columns(className);
    const tests = filter
      .split(",")
      .map((term) => term.trim())
      .filter(Boolean)
      .map((term) => this.#test(term, columns));
    const ids: number[] = [];
    const keys: SortKey[] = [];
    await forEach("Reading the table", this.document.ids(className), (id) => {
      if (!tests.every((test) => test(id))) return;
      ids.push(id);
      if (sort) keys.push(this.#sortKey(columns[sort.column], id));
    });
    if (!sort) return ids;
    report({ label: "Sorting", fraction: undefined });
    const sign = sort.descending ? -1 : 1;
    return [...ids.keys()].sort((a, b) => sign * compare(keys[a], keys[b])).map((row) => ids[row]);
  }

  /** A collection counts as its size, and an object as its name. */
  #sortKey({ type, read }: TableColumn, id: number): SortKey {
    const slot = open(this.document.save, type, read(id));
    const { value } = slot;
    if (value === null || typeof value === "bigint" || typeof value === "string") return value;
    if (isNumeric(slot.type)) return Number.isNaN(Number(value)) ? null : Number(value);
    if (value instanceof SaveObject) {
      const { title, className, key } = nameOf(this.document, idOf(value));
      return title || `${className} ${key}`;
    }
    if (slot.type.kind === "struct" || !(hasParts(slot) || value instanceof Uint8Array))
      return brief(this.document, slot.type, value);
    return (value as unknown[]).length ?? (value as Set<unknown>).size;
  }

  /** A term is a condition such as `health < 50`, or else a text that some column must contain. */
  #test(term: string, columns: TableColumn[]): (id: number) => boolean {
    const [, name, operator, operand] = /^([\w.:]+)\s*(<=|>=|!=|=|<|>)\s*(.*)$/.exec(term) ?? [];
    if (!operator) {
      const needle = term.toLowerCase();
      const searched = columns.filter(
        ({ type }) =>
          !("item" in type && type.kind !== "optional") &&
          type.kind !== "map" &&
          (!isNumeric(type) || /^[-\d.]+$/.test(needle)),
      );
      return (id) =>
        searched.some((column) => {
          const key = this.#sortKey(column, id);
          return (
            key !== null && spell({ type: column.type, value: key }).toLowerCase().includes(needle)
          );
        });
    }
    const column = columns.find((each) => each.name.toLowerCase() === name.toLowerCase());
    if (!column) throw new Refusal(`There is no column “${name}”.`);
    let number: SortKey = /^-?\d+$/.test(operand)
      ? BigInt(operand)
      : DECIMAL.test(operand)
        ? Number(operand)
        : null;
    if (number !== null && column.type.text.startsWith("float32"))
      number = Math.fround(Number(number));
    return (id) => {
      const key = this.#sortKey(column, id);
      if (key === null || operand === "null")
        return operator === (key === null && operand === "null" ? "=" : "!=");
      if (typeof key !== "string" && number === null) return operator === "!=";
      const order =
        typeof key === "string"
          ? compare(key.toLowerCase(), operand.toLowerCase())
          : compare(key, number);
      return order === 0
        ? operator.includes("=") && operator !== "!="
        : operator === "!=" || operator.startsWith(order < 0 ? "<" : ">");
    };
  }
}

/** Null comes first, then numbers, then text. */
function compare(a: SortKey, b: SortKey): number {
  if (typeof a === "string" && typeof b === "string") return collator.compare(a, b);
  if (a === null || b === null) return Number(b === null) - Number(a === null);
  if (typeof a === "string" || typeof b === "string") return typeof a === "string" ? 1 : -1;
  return a < b ? -1 : a > b ? 1 : 0;
}
