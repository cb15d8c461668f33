import { type ClassDef, classOf, idOf, SaveObject } from "savegraph";
import type {
  Choice,
  ClassInfo,
  Contents,
  Difference,
  Overview,
  Place,
  TableQuery,
} from "../protocol.js";
import { Comparison, type Group } from "./comparison.js";
import { planDeletion } from "./deletion.js";
import { counted, fieldRows, nameOf, partRows } from "./display.js";
import { Document, fits } from "./document.js";
import * as edits from "./edits.js";
import { neighbourhood } from "./neighbourhood.js";
import { References } from "./references.js";
import { Search } from "./search.js";
import { Tables } from "./table.js";
import { boxNames, open } from "./tree.js";
import { LastResult, Refusal, report } from "./work.js";

/** Reads a file that the user has chosen. */
export async function readDocument(file: File): Promise<Document> {
  report({ label: `Opening ${file.name}`, fraction: undefined });
  if (file.size >= 2 ** 31) throw new Refusal("It is larger than any save can be.");
  const bytes = await file.arrayBuffer().catch(() => {
    throw new Refusal("It could not be read. It may be a folder, or may have been moved.");
  });
  return new Document(file.name, new Uint8Array(bytes));
}

/** All that the page can ask about an open save. Arguments and results are plain data. */
export class Session {
  readonly #references: References;
  readonly #tables: Tables;
  readonly #search: Search;
  readonly #comparison = new LastResult<{ comparison: Comparison; groups: Group[] }>();
  #other: Document | undefined;
  #otherCount = 0;

  constructor(readonly document: Document) {
    this.#references = new References(document);
    this.#tables = new Tables(document);
    this.#search = new Search(document);
  }

  overview(): Overview {
    const { document } = this;
    const { save } = document;
    const subclasses = Map.groupBy(
      document.classes().sort((a, b) => a.name.localeCompare(b.name)),
      (each) => each.base,
    );
    const family = (each: ClassDef, depth: number): ClassInfo[] => [
      { name: each.name, depth, count: document.countOf(each), isAbstract: each.isAbstract },
      ...(subclasses.get(each) ?? []).flatMap((subclass) => family(subclass, depth + 1)),
    ];
    const classes = (subclasses.get(undefined) ?? []).flatMap((top) => family(top, 0));
    const roots = new Set([...save.roots.values()].filter((root) => root instanceof SaveObject));
    return {
      fileName: document.fileName,
      fileSize: document.bytes.length,
      schema: save.schema,
      version: save.version,
      packed: save.packed,
      steps: save.steps,
      addOns: save.addOns,
      classes,
      objectCount: classes.reduce((sum, each) => sum + (each.depth ? 0 : each.count), 0),
      boxTypes: boxNames(save),
      roots: [...roots].slice(0, 8).map((root) => nameOf(document, idOf(root))),
      revision: document.revision,
      isDirty: document.isDirty,
      undo: document.done.at(-1)?.label,
      redo: document.undone.at(-1)?.label,
    };
  }

  contents(): Contents {
    const { save } = this.document;
    const image = save.thumbnail
      ? [{ owner: "(thumbnail)", part: "image", bytes: save.thumbnail.length }]
      : [];
    return { thumbnail: save.thumbnail, sizes: [...save.sizes(), ...image] };
  }

  object(id: number) {
    const { document } = this;
    const lineage: string[] = [];
    for (let each = id ? classOf(document.object(id)) : undefined; each; each = each.base)
      lineage.unshift(each.name);
    return {
      name: nameOf(document, id),
      lineage,
      rows: fieldRows(document, id),
      isDeleted: document.hidden.has(id),
    };
  }

  parts(place: Place, start: number, count: number) {
    const { type, value } = this.document.at(place);
    return partRows(this.document, open(this.document.save, type, value), place.path, start, count);
  }

  async referrers(id: number, start: number, count: number) {
    const holders = (await this.#references.holders())(id);
    return {
      total: holders.length,
      shown: holders
        .slice(start, start + count)
        .map((holder) => this.#references.holding(holder, id)),
    };
  }

  neighbourhood(id: number, limits: number[]) {
    return neighbourhood(this.#references, id, limits);
  }

  tableHeader(className: string) {
    return this.#tables.header(className);
  }

  tableRows(query: TableQuery, start: number, count: number) {
    return this.#tables.rows(query, start, count);
  }

  search(query: string, start: number, count: number) {
    return this.#search.hits(query, start, count);
  }

  /** What a reference to this class or interface can be set to. */
  async candidates(className: string, query: string, limit: number) {
    const classes = this.document.classes().filter((each) => fits(each, className));
    return {
      ...(await this.#search.candidates(className, query, limit)),
      creatable: classes.filter((each) => !each.isAbstract).map((each) => each.name),
      keyed: classes.filter((each) => each.key).map((each) => each.name),
    };
  }

  text(place: Place) {
    return edits.textAt(this.document, place);
  }

  setText(place: Place, text: string) {
    edits.setText(this.document, place, text);
  }

  setReference(place: Place, choice: Choice) {
    edits.setReference(this.document, place, choice);
  }

  clear(place: Place) {
    edits.clear(this.document, place);
  }

  fill(place: Place, boxName?: string) {
    edits.fill(this.document, place, boxName);
  }

  addItem(place: Place, choice?: Choice) {
    edits.addItem(this.document, place, choice);
  }

  removeItem(place: Place) {
    edits.removeItem(this.document, place);
  }

  createObject(className: string) {
    return edits.createObject(this.document, className);
  }

  /** What deleting an object would also do. */
  async previewDeletion(id: number) {
    const { assignments, deleted = [] } = await planDeletion(this.#references, id);
    return { fields: assignments.length, dependants: this.#tally(deleted.slice(1)) };
  }

  async deleteObject(id: number) {
    this.document.commit(await planDeletion(this.#references, id));
  }

  undo() {
    return this.#described(this.document.move(this.document.done, this.document.undone));
  }

  redo() {
    return this.#described(this.document.move(this.document.undone, this.document.done));
  }

  #described(edit: { label: string; place: Place } | undefined) {
    return edit && { label: edit.label, place: edit.place };
  }

  #tally(ids: number[]): string[] {
    const byClass = Map.groupBy(ids, (id) => classOf(this.document.object(id)).name);
    return [...byClass].map(
      ([name, all]) => `${counted(all.length, "object")} of the class ${name}`,
    );
  }

  /** The file, and the objects that it lacks although the user has not deleted them. */
  write() {
    const { save, hidden } = this.document;
    report({ label: "Writing the save", fraction: undefined });
    const bytes = save.toBytes();
    return {
      bytes,
      leftOut: this.#tally(
        save
          .unreachable()
          .map(idOf)
          .filter((id) => !hidden.has(id)),
      ),
      revision: this.document.revision,
    };
  }

  markDownloaded(revision: number) {
    if (revision === this.document.revision) this.document.markDownloaded();
  }

  /** Chooses the earlier save of the comparison. Without a file, it is this one as it was opened. */
  async compareWith(file?: File) {
    const other = file
      ? await readDocument(file)
      : new Document(`${this.document.fileName} as it was opened`, this.document.bytes);
    if (other.save.schema !== this.document.save.schema) {
      throw new Refusal(
        `That is a save of ${other.save.schema}, and this one is of ${this.document.save.schema}. Only saves of one game can be compared.`,
      );
    }
    this.#other = other;
    this.#otherCount++;
  }

  async differences(status: Difference["status"] | "all", start: number, count: number) {
    const other = this.#other;
    if (!other) return null;
    const { comparison, groups } = await this.#comparison.get(
      [this.#otherCount, this.document.revision],
      async () => {
        const fresh = new Comparison(other, this.document);
        return { comparison: fresh, groups: await fresh.run() };
      },
    );
    const counts = { all: groups.length, changed: 0, added: 0, removed: 0 };
    for (const group of groups) counts[group.status]++;
    const chosen = groups.filter((group) => status === "all" || group.status === status);
    return {
      otherName: other.fileName,
      counts,
      shown: chosen.slice(start, start + count).map((group) => comparison.describe(group)),
    };
  }
}
