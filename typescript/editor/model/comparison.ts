import { classOf, ExactNaN, idOf, Outside, peek, SaveObject, type Type } from "savegraph";
import { type Change, type Difference, HEADER } from "../protocol.js";
import { brief, nameOf, oneLine, spellName } from "./display.js";
import type { Document } from "./document.js";
import { hasParts, isReference, mayHold, open, partsOf, type Slot, typeOfPart } from "./tree.js";
import { forEach } from "./work.js";

const LISTED_CHANGES = 25;

/** Two objects that stand for each other. One without a key also has where it was first reached. */
interface Pair {
  before: number;
  after: number;
  held?: { holder: number; where: string };
}

/** The changes of one object. Its ID is that in the later save, unless it was removed. */
export interface Group {
  status: Difference["status"];
  id: number;
  held?: Pair["held"];
  changes: Change[];
  more: number;
}

/**
 * Compares two saves. Objects with keys are matched by them. Those without are matched by where
 * they are first reached from the roots or from a keyed object.
 */
export class Comparison {
  readonly #groups = new Map<number, Group>();
  readonly #removed: Group[] = [];
  readonly #pairs: Pair[] = [{ before: HEADER, after: HEADER }];
  /** For each object of one save, its partner in the other. */
  readonly #partners: { ofBefore: Uint32Array; ofAfter: Uint32Array };
  #current = this.#pairs[0];

  constructor(
    readonly before: Document,
    readonly after: Document,
  ) {
    this.#partners = {
      ofBefore: new Uint32Array(before.idLimit()),
      ofAfter: new Uint32Array(after.idLimit()),
    };
  }

  async run(): Promise<Group[]> {
    const [then, now] = [historyOf(this.before), historyOf(this.after)];
    for (const name of ["version", "steps", "add-ons"] as const) {
      if (then[name] !== now[name])
        this.#note(name, then[name] || undefined, now[name] || undefined);
    }
    const [oldImage, newImage] = [this.before.save.thumbnail, this.after.save.thumbnail];
    if (String(oldImage) !== String(newImage)) {
      this.#note(
        "thumbnail",
        oldImage ? "an image" : undefined,
        newImage ? "a new image" : undefined,
      );
    }
    await this.#matchKeys();
    await forEach("Comparing", this.#pairs, (pair) => this.#objects(pair));
    return [...this.#groups.values(), ...this.#removed].sort(
      (a, b) => a.status.localeCompare(b.status) || a.id - b.id,
    );
  }

  describe({ status, id, held, changes, more }: Group): Difference {
    const name = nameOf(status === "removed" ? this.before : this.after, id);
    const heldAt = held?.holder
      ? `${held.where} of ${spellName(nameOf(this.after, held.holder))}`
      : held?.where;
    return { status, name, heldAt, changes, more };
  }

  async #matchKeys(): Promise<void> {
    const unmatched = new Map<string, number>();
    await forEach("Matching keys", this.before.ids(), (id) => {
      const identity = identityOf(this.before.object(id));
      if (identity) unmatched.set(identity, id);
    });
    await forEach("Matching keys", this.after.ids(), (id) => {
      const identity = identityOf(this.after.object(id));
      if (!identity) return;
      const before = unmatched.get(identity);
      if (before) this.#join({ before, after: id });
      else this.#groups.set(id, { status: "added", id, changes: [], more: 0 });
      unmatched.delete(identity);
    });
    for (const id of unmatched.values())
      this.#removed.push({ status: "removed", id, changes: [], more: 0 });
  }

  #note(where: string, before?: string, after?: string): void {
    const { after: id, held } = this.#current;
    const group = this.#groups.get(id) ?? { status: "changed", id, held, changes: [], more: 0 };
    this.#groups.set(id, group);
    if (group.changes.length < LISTED_CHANGES) group.changes.push({ where, before, after });
    else group.more++;
  }

  #noteValues(where: string, before: Slot | undefined, after: Slot | undefined): void {
    const [then, now] = [
      before && brief(this.before, before.type, before.value),
      after && brief(this.after, after.type, after.value),
    ];
    const [thenType, nowType] = [
      before && open(this.before.save, before.type, before.value).type.text,
      after && open(this.after.save, after.type, after.value).type.text,
    ];
    if (then === now && thenType !== nowType)
      this.#note(where, `${then} (${thenType})`, `${now} (${nowType})`);
    else this.#note(where, then, now);
  }

  #objects(pair: Pair): void {
    const { before, after } = pair;
    this.#current = pair;
    if (before !== HEADER) {
      const [then, now] = [
        classOf(this.before.object(before)).name,
        classOf(this.after.object(after)).name,
      ];
      if (then !== now) this.#note("class", then, now);
    }
    const slots = (document: Document, id: number) =>
      new Map(
        document
          .fieldsOf(id)
          .map((field) => [field.name, { type: field.type, value: document.get(id, field) }]),
      );
    this.#members("", slots(this.before, before), slots(this.after, after));
  }

  #members(prefix: string, before: Map<string, Slot>, after: Map<string, Slot>): void {
    for (const [name, slot] of after) {
      const old = before.get(name);
      if (!old) this.#noteLone(prefix + name, undefined, slot, name);
      else if (!this.#isPlainlySame(old.value, slot.value)) this.#values(prefix + name, old, slot);
    }
    for (const [name, slot] of before)
      if (!after.has(name)) this.#noteLone(prefix + name, slot, undefined, name);
  }

  /** A side field that a file lacks is empty in it, so an empty one in the other file is no change. */
  #noteLone(where: string, before: Slot | undefined, after: Slot | undefined, name: string): void {
    const lone = (before ?? after) as Slot;
    const isEmpty =
      lone.value === null ||
      (lone.type.kind !== "optional" && hasParts(lone) && !partsOf(lone).length);
    if (!(name.startsWith("$") && isEmpty)) this.#noteValues(where, before, after);
  }

  #values(where: string, before: Slot, after: Slot): void {
    const [a, b] = [
      open(this.before.save, before.type, before.value),
      open(this.after.save, after.type, after.value),
    ];
    if (
      a.value instanceof SaveObject &&
      b.value instanceof SaveObject &&
      !classOf(a.value).key &&
      !classOf(b.value).key
    ) {
      if (!this.#pair(where, idOf(a.value), idOf(b.value))) this.#noteValues(where, before, after);
    } else if (!hasParts(a) || !hasParts(b) || shapeOf(a.type) !== shapeOf(b.type)) {
      const isSame =
        (Object.is(a.value, b.value) && a.type.text === b.type.text) ||
        this.#signature(this.before, before, 0) === this.#signature(this.after, after, 0);
      if (!isSame) this.#noteValues(where, before, after);
    } else if (a.type.kind === "struct") {
      this.#members(`${where}.`, membersOf(a), membersOf(b));
    } else {
      this.#collections(where, a, b);
    }
  }

  /** Makes partners of two keyless objects, unless one of them has another already. */
  #pair(where: string, before: number, after: number): boolean {
    const { ofBefore, ofAfter } = this.#partners;
    if (ofBefore[before] || ofAfter[after]) return ofBefore[before] === after;
    this.#join({ before, after, held: { holder: this.#current.after, where } });
    return true;
  }

  #join(pair: Pair): void {
    this.#partners.ofBefore[pair.before] = pair.after;
    this.#partners.ofAfter[pair.after] = pair.before;
    this.#pairs.push(pair);
  }

  /** A quick test that settles most values. It may be false for values that are the same. */
  #isPlainlySame(a: unknown, b: unknown): boolean {
    if (typeof a !== "object" || typeof b !== "object" || !a || !b) return Object.is(a, b);
    if (a instanceof SaveObject)
      return b instanceof SaveObject && this.#partners.ofBefore[idOf(a)] === idOf(b);
    const prototype = Object.getPrototypeOf(a);
    if (prototype !== Object.getPrototypeOf(b)) return false;
    if (Array.isArray(a))
      return (
        a.length === (b as unknown[]).length &&
        a.every((item, i) => this.#isPlainlySame(item, (b as unknown[])[i]))
      );
    if (a instanceof Map) return this.#isPlainlySame([...a], [...(b as typeof a)]);
    return (
      prototype === Object.prototype && this.#isPlainlySame(Object.entries(a), Object.entries(b))
    );
  }

  /** Matches items by their content and map entries by their keys, so an insertion shifts nothing. */
  #collections(where: string, a: Slot, b: Slot): void {
    const [then, now] = [slotsOf(a), slotsOf(b)];
    const isMap = a.type.kind === "map";
    const isOrdered = !isMap && a.type.kind !== "set";
    if (isOrdered && then.length === now.length && !mayHold(a.type, isReference)) {
      for (let i = 0; i < now.length; i++) {
        if (!Object.is(then[i].value, now[i].value))
          this.#values(`${where}[${i}]`, then[i], now[i]);
      }
      return;
    }
    const step = isMap ? 2 : 1;
    const label = (document: Document, slots: Slot[], i: number) =>
      `${where}[${isMap ? oneLine(brief(document, slots[i].type, slots[i].value), 40) : i}]`;
    // All are matched before any is compared, since comparing pairs objects and so changes signatures.
    const matches: (number | undefined)[] = [];
    const removed = new Set([...then.keys()].filter((i) => i % step === 0));
    const matchBy = (describe: (document: Document, slot: Slot) => string) => {
      const waiting = new Map<string, number[]>();
      for (const i of [...removed].reverse()) {
        const text = describe(this.before, then[i]);
        if (text && !waiting.get(text)?.push(i)) waiting.set(text, [i]);
      }
      for (let i = 0; i < now.length && waiting.size; i += step) {
        matches[i] ??= waiting.get(describe(this.after, now[i]))?.pop();
        removed.delete(matches[i] as number);
      }
    };
    matchBy((document, slot) => this.#signature(document, slot, 1));
    matchBy(titleOf);
    let [last, isReordered] = [-1, false];
    for (let i = 0; i < now.length; i += step) {
      // An item that takes the place of another is shown as a change of that one.
      const match = matches[i] ?? (isOrdered && removed.delete(last + 1) ? last + 1 : undefined);
      if (match === undefined) {
        this.#noteValues(label(this.after, now, i), undefined, now[i + step - 1]);
        continue;
      }
      isReordered ||= match < last;
      last = match;
      for (let side = 0; side < step; side++)
        if (!this.#isPlainlySame(then[match + side].value, now[i + side].value))
          this.#values(label(this.after, now, i), then[match + side], now[i + side]);
    }
    for (const i of removed)
      this.#noteValues(label(this.before, then, i), then[i + step - 1], undefined);
    if (isReordered && isOrdered) this.#note(where, "one order", "another order");
  }

  /** Text that is equal for equal values. With a `depth` of 1, an object that has neither key nor partner counts as its plain fields. */
  #signature(document: Document, declared: Slot, depth: number): string {
    const slot = open(document.save, declared.type, declared.value);
    const { type, value } = slot;
    if (value instanceof Outside) return `outside ${value}`;
    if (value instanceof SaveObject) {
      const id = idOf(value);
      const partner =
        document === this.before ? this.#partners.ofBefore[id] : this.#partners.ofAfter[id] && id;
      const identity = partner ? `#${partner}` : identityOf(value);
      if (identity) return identity;
      const plain = depth
        ? document.fieldsOf(id).filter(({ type, isSide }) => !isSide && !/<|^any/.test(type.text))
        : [];
      return `${classOf(value).name}(${plain.map((field) => this.#signature(document, { type: field.type, value: document.get(id, field) }, 0))})`;
    }
    if (hasParts(slot))
      return `[${slotsOf(slot).map((part) => this.#signature(document, part, depth))}]`;
    if (value === null) return "null";
    const text =
      value instanceof ExactNaN ? `NaN ${value.bits}` : Object.is(value, -0) ? "-0" : String(value);
    return `${declared.type.text.startsWith("any") ? type.text : ""}${text.length}:${text}`;
  }
}

function historyOf({ save }: Document) {
  return {
    version: String(save.version),
    steps: save.steps.toSorted().join(", "),
    "add-ons": save.addOns
      .map((each) => [each.name, each.version, ...each.steps].join(" "))
      .join(", "),
  };
}

function identityOf(object: SaveObject): string | undefined {
  const { key } = classOf(object);
  return key && `${key.owner.name} ${peek(object, key)}`;
}

function shapeOf(type: Type): string {
  return type.kind === "struct" ? type.text : type.kind === "map" ? "map" : "sequence";
}

function slotsOf(slot: Slot): Slot[] {
  return partsOf(slot).map((value, i) => ({ type: typeOfPart(slot.type, i), value }));
}

function membersOf(struct: Slot): Map<string, Slot> {
  const { fields } = (struct.type as Type & { kind: "struct" }).declaration;
  return new Map(slotsOf(struct).map((slot, i) => [fields[i].name, slot]));
}

/** What an object without a key calls itself, by which it is found again after it has changed. */
function titleOf(document: Document, { value }: Slot): string {
  return value instanceof SaveObject && !classOf(value).key
    ? nameOf(document, idOf(value)).title
    : "";
}
