import { InvalidGraphError } from "../errors.js";
import { type Column, classTree, dropsEmptyWeak, type Extent, Graph } from "../file/columns.js";
import {
  allFields,
  type ClassDef,
  contains,
  type Field,
  ROOTS,
  type Type,
} from "../schema/types.js";
import { boxOf, Checker, withPlace } from "./check.js";
import { ColumnBuilder } from "./column-builder.js";
import { CLASS, HOME, ID, label, peek, SaveObject, VALUES } from "./object.js";
import type { Store } from "./store.js";
import { Outside } from "./values.js";

/** Marks, by ID, the objects that the roots keep alive, and checks every value that was touched. */
export function reachable(store: Store, roots: Map<string, unknown>): Uint8Array {
  const marks = new Uint8Array(store.idLimit);
  const pending: SaveObject[] = [];
  const checker = new Checker(store.schema, store, (object) => {
    if (!marks[object[ID]]) pending.push(object);
    marks[object[ID]] = 1;
  });
  try {
    checker.check(ROOTS, roots);
  } catch (error) {
    if (error instanceof InvalidGraphError) error.message = `the roots: ${error.message}`;
    throw error;
  }
  const plans = new Map<ClassDef, { field: Field; holdsObjects: boolean }[]>();
  const isStrong = ({ kind }: Type) => kind === "reference" || kind === "any";
  for (let object = pending.pop(); object; object = pending.pop()) {
    let plan = plans.get(object[CLASS]);
    if (!plan) {
      plan = allFields(object[CLASS]).map((field) => ({
        field,
        holdsObjects: contains(field.type, isStrong),
      }));
      plans.set(object[CLASS], plan);
    }
    for (const { field, holdsObjects } of plan) {
      if (!holdsObjects && object[VALUES]?.[field.index] === undefined) continue;
      const value = store.peek(object, field);
      try {
        checker.check(field.type, value);
      } catch (error) {
        throw withPlace(error, object, field);
      }
    }
  }
  return marks;
}

/**
 * Copies the objects that the roots reach into columns. Boxes are counted only as they are met, so
 * cells first hold provisional IDs: an object's present one, and higher ones for boxes and outside
 * objects.
 */
export class Snapshot {
  readonly #marks: Uint8Array;
  readonly #strings = [""];
  readonly #stringIndices = new Map<string, number>();
  readonly #boxes = new Map<number, { column: ColumnBuilder; ids: number[] }>();
  /** A box is filled after its holder, as the two may share one column. */
  readonly #unfilled: { column: ColumnBuilder; content: unknown; place: Place }[] = [];
  readonly #outside = new Map<string, { id: number; declaration: ClassDef; key: Outside["key"] }>();
  #nextId: number;
  #place: Place = {};

  constructor(
    readonly store: Store,
    readonly roots: Map<string, unknown>,
  ) {
    this.#marks = reachable(store, roots);
    this.#nextId = store.idLimit;
  }

  take(): Graph {
    const { tops, subclassesOf } = classTree(this.store.schema);
    const own = this.#objectsByClass();
    const family = (each: ClassDef): SaveObject[] =>
      (own.get(each) ?? []).concat(subclassesOf(each).flatMap(family));
    const roots = new ColumnBuilder(ROOTS);
    const columns = new Map<Field, ColumnBuilder>();
    const counts = new Map<ClassDef, number>();
    try {
      this.#add(roots, this.roots);
      for (const each of this.store.schema.byName.values()) {
        if (each.kind !== "class") continue;
        const objects = family(each);
        counts.set(each, objects.length);
        if (objects.length)
          for (const field of each.fields) this.#addField(field, objects, columns);
      }
      for (const { column, content, place } of this.#unfilled) {
        this.#place = place;
        this.#add(column, content);
      }
    } catch (error) {
      const { object, field } = this.#place;
      throw object && field && error instanceof InvalidGraphError
        ? withPlace(error, object, field)
        : error;
    }

    const finalIds = new Uint32Array(this.#nextId);
    const extents: Extent[] = [];
    let next = 1;
    const numberClass = (declaration: ClassDef) => {
      const [count, objects] = [counts.get(declaration), own.get(declaration) ?? []];
      if (!count) return;
      const kept = declaration.fields.filter((field) => columns.has(field));
      extents.push({
        declaration,
        number: declaration.number,
        first: next,
        count,
        own: objects.length,
        box: undefined,
        columns: new Map(kept.map((field) => [field, columns.get(field) as Column])),
      });
      for (const object of objects) finalIds[object[ID]] = next++;
      subclassesOf(declaration).forEach(numberClass);
    };
    for (const { number, declaration } of tops) {
      if (declaration?.kind === "class") numberClass(declaration);
      const boxes = this.#boxes.get(number);
      if (!boxes) continue;
      const count = boxes.ids.length;
      extents.push({
        declaration,
        number,
        first: next,
        count,
        own: count,
        columns: new Map(),
        box: boxes.column,
      });
      for (const id of boxes.ids) finalIds[id] = next++;
    }
    const count = next - 1;
    const rows = [...this.#outside.values()];
    for (const { id } of rows) finalIds[id] = next++;
    for (const column of [roots, ...columns.values()]) column.finish(finalIds);
    for (const { column } of this.#boxes.values()) column.finish(finalIds);
    const outside = {
      classes: Uint16Array.from(rows, ({ declaration }) => declaration.number),
      integerKeys: BigInt64Array.from(rows, ({ key }) =>
        typeof key === "string" ? 0n : BigInt(key),
      ),
      stringKeys: Uint32Array.from(rows, ({ key }) =>
        typeof key === "string" ? this.#string(key) : 0,
      ),
    };
    const strings = this.#strings;
    return new Graph(extents, count, roots, outside, {
      size: strings.length,
      get: (index) => strings[index],
    });
  }

  #objectsByClass(): Map<ClassDef, SaveObject[]> {
    const own = new Map<ClassDef, SaveObject[]>();
    this.#marks.forEach((mark, id) => {
      if (!mark) return;
      const object = this.store.object(id);
      if (!own.get(object[CLASS])?.push(object)) own.set(object[CLASS], [object]);
    });
    return own;
  }

  #addField(field: Field, objects: SaveObject[], columns: Map<Field, ColumnBuilder>): void {
    const column = new ColumnBuilder(field.type);
    const place: Place = { field };
    this.#place = place;
    for (const object of objects) {
      place.object = object;
      this.#add(column, this.store.peek(object, field));
    }
    // A null and an empty collection both leave a 0.
    if (!field.isSide || (column.data as Uint32Array).some(Boolean)) columns.set(field, column);
  }

  #add(column: ColumnBuilder, value: unknown): void {
    const { type, parts } = column;
    if (type.kind === "struct") {
      const { fields } = type.declaration;
      for (let i = 0; i < parts.length; i++)
        this.#add(parts[i], (value as Record<string, unknown>)[fields[i].name]);
      column.rows++;
    } else if (parts.length) {
      this.#addItems(column, value);
      column.push(parts[0].rows);
    } else if (
      (type.kind === "float32" || type.kind === "float64") &&
      Number.isNaN(Number(value))
    ) {
      column.pushNaN(value);
    } else {
      column.push(value === null ? 0 : this.#cell(type, value));
    }
  }

  #addItems({ type, parts: [items, values] }: ColumnBuilder, value: unknown): void {
    const isLost = (column: ColumnBuilder, item: unknown) =>
      column.type.kind === "weak" &&
      dropsEmptyWeak(type) &&
      (item === null || !this.#marks[(item as SaveObject)[ID]]);
    if (type.kind === "optional") {
      if (value !== null) this.#add(items, value);
    } else if (type.kind === "bytes") {
      const row = items.grow((value as Uint8Array).length);
      (items.data as Uint8Array).set(value as Uint8Array, row);
    } else if (type.kind === "map") {
      for (const [key, item] of value as Map<unknown, unknown>) {
        if (isLost(items, key) || isLost(values, item)) continue;
        this.#add(items, key);
        this.#add(values, item);
      }
    } else {
      for (const item of value as unknown[]) if (!isLost(items, item)) this.#add(items, item);
    }
  }

  #cell(type: Type, value: unknown): number | bigint {
    const object = value as SaveObject;
    switch (type.kind) {
      case "char":
        return (value as string).charCodeAt(0);
      case "int64":
      case "uint64":
        return BigInt(value as bigint);
      case "string":
        return this.#string(value as string);
      case "enum":
        return type.declaration.numbers.get(value as string) as number;
      case "any":
        return value instanceof SaveObject ? value[ID] : this.#box(value);
      case "reference":
      case "weak":
        return object[ID];
      case "link":
        return this.#outsideId(type.target, keyOf(value));
      case "crossref":
        if (value instanceof Outside) return this.#outsideId(value.className, value.key);
        if (object[HOME] !== this.store) return this.#outsideId(object[CLASS].name, keyOf(value));
        if (this.#marks[object[ID]]) return object[ID];
        throw new InvalidGraphError(
          `a crossref leads to ${label(object)}, which the roots do not hold; if another save has it, assign an Outside`,
        );
      default:
        return Number(value);
    }
  }

  #string(text: string): number {
    let index = this.#stringIndices.get(text);
    if (index === undefined) {
      index = this.#strings.push(text) - 1;
      this.#stringIndices.set(text, index);
    }
    return index;
  }

  #box(value: unknown): number {
    const { number, type, content } = boxOf(this.store.schema, value);
    const boxes = this.#boxes.get(number) ?? { column: new ColumnBuilder(type), ids: [] };
    this.#boxes.set(number, boxes);
    this.#unfilled.push({ column: boxes.column, content, place: { ...this.#place } });
    boxes.ids.push(this.#nextId);
    return this.#nextId++;
  }

  #outsideId(className: string, key: Outside["key"]): number {
    const name = `${className} ${key}`;
    const row = this.#outside.get(name) ?? {
      id: this.#nextId++,
      declaration: this.store.schema.byName.get(className) as ClassDef,
      key,
    };
    this.#outside.set(name, row);
    return row.id;
  }
}

/** The field that is being copied, for a message. It is empty for the roots. */
interface Place {
  object?: SaveObject;
  field?: Field;
}

function keyOf(target: unknown): Outside["key"] {
  if (target instanceof Outside) return target.key;
  return peek(target as SaveObject, (target as SaveObject)[CLASS].key as Field) as Outside["key"];
}
