import {
  allFields,
  type ClassDef,
  classOf,
  type Field,
  idOf,
  isA,
  load,
  type Outside,
  peek,
  type Save,
  SaveObject,
} from "savegraph";
import { HEADER, type Place } from "../protocol.js";
import { ANY, descend, replace, type Slot, STRING } from "./tree.js";
import { Refusal } from "./work.js";

/** What the editor needs to know of a field, which also fits those of the header. */
export type Member = Pick<Field, "name" | "type" | "index" | "isKey" | "isSide">;

const HEADER_FIELDS: Member[] = [
  {
    name: "roots",
    index: 0,
    isKey: false,
    isSide: false,
    type: { kind: "map", key: STRING, value: ANY, text: "map<string,any?>" },
  },
  {
    name: "summary",
    index: 1,
    isKey: false,
    isSide: false,
    type: { kind: "map", key: STRING, value: STRING, text: "map<string,string>" },
  },
];

/** Whether a class is, extends or implements what `name` names. An empty name allows every class. */
export function fits(declaration: ClassDef, name: string): boolean {
  return !name || isA(declaration, name);
}

export interface Assignment {
  id: number;
  field: Member;
  value: unknown;
}

/** One step of undo. */
export interface Edit {
  label: string;
  /** Where to look, to see what the edit did. */
  place: Place;
  assignments: Assignment[];
  created?: number[];
  deleted?: number[];
}

/** An open save with its history of edits. */
export class Document {
  readonly save: Save;
  /** The objects whose fields were ever assigned. Indexes over the loaded file are stale for them. */
  readonly touched = new Set<number>([HEADER]);
  /** Objects that are deleted, or whose creation is undone. The package keeps them, but the editor hides them. */
  readonly hidden = new Set<number>();
  readonly done: Edit[] = [];
  readonly undone: Edit[] = [];
  revision = 0;
  #downloaded: Edit | undefined;
  readonly #header: unknown[];
  readonly #fields = new Map<ClassDef, Field[]>();
  readonly #byKey = new Map<Field, Map<string, SaveObject>>();
  /** The first value of each field that was assigned, by the ID of its object and its index. */
  readonly #originals = new Map<string, unknown>();

  constructor(
    readonly fileName: string,
    readonly bytes: Uint8Array,
    readonly descriptors?: string,
  ) {
    this.save = load(bytes, { extraTypes: descriptors });
    this.save.verify();
    this.#header = [new Map(this.save.roots), this.save.summary];
  }

  classes(): ClassDef[] {
    return [...this.save.types.values()].filter((each) => each.kind === "class");
  }

  /** The number of objects of a class and its subclasses. */
  countOf({ name }: ClassDef): number {
    return (
      this.save.count(name) -
      [...this.hidden].filter((id) => this.save.is(this.object(id), name)).length
    );
  }

  /** One more than the highest ID. */
  idLimit(): number {
    return [...this.hidden].concat(this.ids()).reduce((most, id) => Math.max(most, id), 0) + 1;
  }

  object(id: number): SaveObject {
    const object = this.save.byId(id);
    if (!object) throw new Refusal("There is no such object.");
    return object;
  }

  /** The IDs of the objects of a class or interface. An empty name means all. */
  ids(name = ""): number[] {
    const isHighest = (each: ClassDef) => fits(each, name) && !(each.base && fits(each.base, name));
    const lists = this.classes()
      .filter(isHighest)
      .map((each) => this.save.all(each.name).map(idOf));
    return ([] as number[]).concat(...lists).filter((id) => !this.hidden.has(id));
  }

  fieldsOf(id: number): Member[] {
    if (id === HEADER) return HEADER_FIELDS;
    const declaration = classOf(this.object(id));
    if (!this.#fields.has(declaration)) this.#fields.set(declaration, allFields(declaration));
    return this.#fields.get(declaration) as Field[];
  }

  get(id: number, field: Member): unknown {
    return id === HEADER ? this.#header[field.index] : peek(this.object(id), field as Field);
  }

  /** The declared type and the value at a place. */
  at({ id, path: [index, ...rest] }: Place): Slot {
    const field = this.fieldsOf(id)[index];
    // A field that is looked at is kept in memory, as the next page of it is likely to follow.
    const value = id === HEADER ? this.get(id, field) : Reflect.get(this.object(id), field.name);
    return descend(this.save, { type: field.type, value }, rest);
  }

  /** The assignment that puts a value at a place. */
  assignment({ id, path: [index, ...rest] }: Place, value: unknown): Assignment {
    const field = this.fieldsOf(id)[index];
    return { id, field, value: replace(this.save, this.at({ id, path: [index] }), rest, value) };
  }

  isEdited(id: number, field: Member): boolean {
    const name = `${id} ${field.index}`;
    return this.#originals.has(name) && !Object.is(this.#originals.get(name), this.get(id, field));
  }

  /** The objects that share a key field, by the text of their key. */
  byKey(field: Field): Map<string, SaveObject> {
    let index = this.#byKey.get(field);
    if (!index) {
      index = new Map();
      for (const id of this.ids(field.owner.name))
        index.set(String(this.get(id, field)), this.object(id));
      this.#byKey.set(field, index);
    }
    return index;
  }

  /** The object of this save that a reference leads to, if there is one. */
  resolve(target: SaveObject | Outside): SaveObject | undefined {
    if (target instanceof SaveObject) return target;
    const { key } = this.save.types.get(target.className) as ClassDef;
    const found = key && this.byKey(key).get(String(target.key));
    return this.save.is(found, target.className) ? found : undefined;
  }

  /** Makes an object that stays hidden until an edit lists it as created. */
  create(className: string, values: Record<string, unknown>): number {
    const object: SaveObject = this.save.new(className, values);
    const id = idOf(object);
    this.hidden.add(id);
    this.touched.add(id);
    return id;
  }

  get isDirty(): boolean {
    return this.done.at(-1) !== this.#downloaded;
  }

  markDownloaded(): void {
    this.#downloaded = this.done.at(-1);
  }

  commit(edit: Edit): void {
    this.#toggle(edit);
    this.done.push(edit);
    this.undone.length = 0;
  }

  /** Moves the last edit of one list to the other, which is both undo and redo. */
  move(from: Edit[], to: Edit[]): Edit | undefined {
    const edit = from.pop();
    if (edit) {
      this.#toggle(edit);
      to.push(edit);
    }
    return edit;
  }

  /** Swaps the values of an edit with the present ones, so that a second call takes it back. */
  #toggle({ assignments, created = [], deleted = [] }: Edit): void {
    for (const assignment of assignments) {
      const { id, field, value } = assignment;
      const present = this.at({ id, path: [field.index] }).value;
      this.#set(id, field, value);
      assignment.value = present;
      const name = `${id} ${field.index}`;
      if (!this.#originals.has(name)) this.#originals.set(name, present);
    }
    for (const id of [...created, ...deleted]) {
      if (!this.hidden.delete(id)) this.hidden.add(id);
      this.#byKey.delete(classOf(this.object(id)).key as Field);
    }
    this.revision++;
  }

  #set(id: number, field: Member, value: unknown): void {
    if (id === HEADER) {
      this.#header[field.index] = value;
      const [roots, summary] = this.#header as [Map<string, unknown>, Map<string, string>];
      this.save.summary = summary;
      this.save.roots.clear();
      for (const [name, root] of roots) this.save.roots.set(name, root);
      return;
    }
    Reflect.set(this.object(id), field.name, value);
    this.touched.add(id);
    this.#byKey.delete(field as Field);
  }
}
