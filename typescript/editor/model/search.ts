import { classOf, Outside, type Type } from "savegraph";
import { HEADER, type Hit, type Name, type Place } from "../protocol.js";
import { nameOf, oneLine, spell, spellName, spellPath } from "./display.js";
import type { Document, Member } from "./document.js";
import { DECIMAL } from "./parse.js";
import { isNumeric, mayHold, open, type Slot, visitLeaves } from "./tree.js";
import { forEach, LastResult } from "./work.js";

/** No one pages through more hits than this, so later ones are only counted. */
const KEPT = 10_000;

export class Search {
  readonly #last = new LastResult<{ total: number; places: Place[] }>();

  constructor(readonly document: Document) {}

  async hits(
    query: string,
    start: number,
    count: number,
  ): Promise<{ total: number; kept: number; hits: Hit[] }> {
    const { document } = this;
    const { total, places } = await this.#last.get([query, document.revision], () =>
      this.#find(query.trim()),
    );
    const hits = places.slice(start, start + count).map((place) => {
      const { type, value } = document.at(place);
      const text = spell(open(document.save, type, value));
      const from = Math.max(0, text.toLowerCase().indexOf(query.trim().toLowerCase()) - 40);
      return {
        name: nameOf(document, place.id),
        place,
        where: spellPath(document, place),
        text: (from ? "…" : "") + oneLine(text.slice(from)),
      };
    });
    return { total, kept: places.length, hits };
  }

  /** Finds text that contains the query and numbers that equal it. Objects with it as key come first. */
  async #find(query: string): Promise<{ total: number; places: Place[] }> {
    const { document } = this;
    const needle = query.toLowerCase();
    const number = DECIMAL.test(query) ? Number(query) : undefined;
    const integer = /^[+-]?\d+$/.test(query) ? BigInt(query) : undefined;
    const matches = ({ type, value }: Slot) => {
      if (typeof value === "string") return value.toLowerCase().includes(needle);
      if (typeof value === "number")
        return value === (type.kind === "float32" ? Math.fround(number ?? Number.NaN) : number);
      return value instanceof Outside
        ? String(value.key).toLowerCase() === needle
        : value === integer;
    };
    const canMatch = (type: Type) =>
      isNumeric(type)
        ? number !== undefined
        : ["string", "char", "enum", "link", "crossref"].includes(type.kind);
    const searched = new Map<Member[], Member[]>();
    const [keys, others]: Place[][] = [[], []];
    let total = 0;
    await forEach("Searching", [HEADER].concat(document.ids()), (id) => {
      const all = document.fieldsOf(id);
      if (!searched.has(all))
        searched.set(
          all,
          all.filter((field) => !field.isSide && (field.isKey || mayHold(field.type, canMatch))),
        );
      for (const field of searched.get(all) as Member[]) {
        const value = document.get(id, field);
        if (field.isKey && this.#namesKey(id, String(value).toLowerCase(), needle)) {
          keys.push({ id, path: [field.index] });
          total++;
          continue;
        }
        visitLeaves(document.save, field.type, value, [field.index], (leaf, path) => {
          if (matches(leaf) && total++ < KEPT) others.push({ id, path: [...path] });
        });
      }
    });
    return { total, places: keys.concat(others) };
  }

  /** Whether the query is the key, or the class and the key as in `Person 17`. */
  #namesKey(id: number, key: string, query: string): boolean {
    if (!query.endsWith(key)) return false;
    const prefix = query.slice(0, query.length - key.length);
    return (
      prefix === "" ||
      prefix.replace(/[ :]$/, "") === classOf(this.document.object(id)).name.toLowerCase()
    );
  }

  /** The objects that a reference could lead to, by a part of their name or key. */
  async candidates(
    className: string,
    query: string,
    limit: number,
  ): Promise<{ total: number; names: Name[] }> {
    const { document } = this;
    const needle = query.trim().toLowerCase();
    const ids = document.ids(className);
    if (!needle)
      return { total: ids.length, names: ids.slice(0, limit).map((id) => nameOf(document, id)) };
    const [exact, partial]: Name[][] = [[], []];
    let total = 0;
    await forEach("Looking for objects", ids, (id) => {
      const name = nameOf(document, id);
      if (!spellName(name).toLowerCase().includes(needle)) return;
      total++;
      const list =
        name.key.toLowerCase() === needle || name.title.toLowerCase() === needle ? exact : partial;
      if (list.length < limit) list.push(name);
    });
    return { total, names: [...exact, ...partial].slice(0, limit) };
  }
}
