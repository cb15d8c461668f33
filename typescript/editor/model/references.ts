import { idOf, type Outside, type SaveObject } from "savegraph";
import type { Neighbour, Place } from "../protocol.js";
import { nameOf, spellPath } from "./display.js";
import type { Document, Member } from "./document.js";
import { isReference, isTarget, mayHold, visitLeaves } from "./tree.js";
import { forEach } from "./work.js";

/** Finds who refers to an object, and whom it refers to. */
export class References {
  /** For each target a chain of edges, as the file had them. Edited objects are searched anew. */
  #index: Promise<{ first: Uint32Array; next: number[]; holder: number[] }> | undefined;
  readonly #referring = new Map<Member[], Member[]>();

  constructor(readonly document: Document) {}

  /** The fields of an object that can hold a reference. */
  fieldsOf(id: number): Member[] {
    const all = this.document.fieldsOf(id);
    if (!this.#referring.has(all))
      this.#referring.set(
        all,
        all.filter((field) => mayHold(field.type, isReference)),
      );
    return this.#referring.get(all) as Member[];
  }

  /** Visits the target of each reference in an object, with the path to the reference. */
  visit(id: number, visit: (target: number, path: number[]) => void): void {
    const { document } = this;
    for (const field of this.fieldsOf(id)) {
      visitLeaves(
        document.save,
        field.type,
        document.get(id, field),
        [field.index],
        ({ value }, path) => {
          const target = isTarget(value) && document.resolve(value as SaveObject | Outside);
          if (target) visit(idOf(target), path);
        },
      );
    }
  }

  async #build() {
    const index = { first: new Uint32Array(this.document.idLimit()), next: [0], holder: [0] };
    const { first, next, holder } = index;
    // An object that is deleted now may come back, so it counts as edited.
    for (const id of this.document.hidden) this.document.touched.add(id);
    await forEach("Finding references", this.document.ids(), (id) => {
      this.visit(id, (target) => {
        if (target >= first.length || holder[first[target]] === id) return;
        holder.push(id);
        first[target] = next.push(first[target]) - 1;
      });
    });
    return index;
  }

  /** Gives a function that lists the holders of any object, and that is right until the next edit. */
  async holders(): Promise<(target: number) => number[]> {
    this.#index ??= this.#build();
    const { first, next, holder } = await this.#index;
    const { touched, hidden } = this.document;
    const edited = new Map<number, Set<number>>();
    for (const id of touched) {
      if (!hidden.has(id))
        this.visit(
          id,
          (target) => edited.get(target)?.add(id) ?? edited.set(target, new Set([id])),
        );
    }
    return (target) => {
      const ids = [...(edited.get(target) ?? [])];
      for (let edge = first[target]; edge; edge = next[edge]) {
        if (!touched.has(holder[edge]) && !hidden.has(holder[edge])) ids.push(holder[edge]);
      }
      return ids.sort((a, b) => a - b);
    };
  }

  /** Describes a holder by the first place at which it refers to the target. */
  holding(holder: number, target: number): Neighbour {
    let place: Place = { id: holder, path: [] };
    let count = 0;
    this.visit(holder, (found, path) => {
      if (found === target && count++ === 0) place = { id: holder, path: [...path] };
    });
    const via = spellPath(this.document, place) + (count > 1 ? ` +${count - 1}` : "");
    return { name: nameOf(this.document, holder), via, place };
  }
}
