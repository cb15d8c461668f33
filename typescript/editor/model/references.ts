import { idOf, type Outside, type SaveObject } from "savegraph";
import { type GraphBranch, HEADER, type Neighbour, type Place } from "../protocol.js";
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

  #visit(id: number, visit: (target: number, path: number[]) => void): void {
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
      this.#visit(id, (target) => {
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
        this.#visit(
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
    this.#visit(holder, (found, path) => {
      if (found === target && count++ === 0) place = { id: holder, path: [...path] };
    });
    const via = spellPath(this.document, place) + (count > 1 ? ` +${count - 1}` : "");
    return { name: nameOf(this.document, holder), via, place };
  }

  /** The objects on each side of one, with at most `limits[n]` branches at the distance `n + 1`. */
  async neighbourhood(
    center: number,
    limits: number[],
  ): Promise<{ incoming: GraphBranch; outgoing: GraphBranch }> {
    const holders = await this.holders();
    const incoming = (id: number, limit: number) => {
      const ids = holders(id).filter((each) => id === center || each !== center);
      const groups = [...Map.groupBy(ids, (each) => this.document.fieldsOf(each)).values()];
      return {
        total: ids.length,
        shown: takeEvenly(groups, limit).map((each) => this.holding(each, id)),
      };
    };
    const outgoing = (id: number, limit: number) => {
      const seen = new Set<number>(id === center ? [] : [center]);
      const groups = new Map<number, { target: number; path: number[] }[]>();
      let total = 0;
      this.#visit(id, (target, path) => {
        if (seen.has(target)) return;
        seen.add(target);
        total++;
        const group = groups.get(path[0]) ?? [];
        if (group.length < limit) groups.set(path[0], [...group, { target, path: [...path] }]);
      });
      const shown = takeEvenly([...groups.values()], limit).map(({ target, path }) => ({
        name: nameOf(this.document, target),
        via: spellPath(this.document, { id, path }),
        place: { id, path },
      }));
      return { total, shown };
    };
    const branch = (side: typeof incoming, id: number, [limit, ...rest]: number[]): GraphBranch => {
      if (limit === undefined || id === HEADER) return { nodes: [], hidden: 0 };
      const { total, shown } = side(id, limit);
      return {
        nodes: shown.map((each) => ({ ...each, next: branch(side, each.name.id, rest) })),
        hidden: total - shown.length,
      };
    };
    return {
      incoming: branch(incoming, center, limits),
      outgoing: branch(outgoing, center, limits),
    };
  }
}

/** Up to `limit` items, such that a large group does not crowd out the small ones. */
function takeEvenly<T>(groups: T[][], limit: number): T[] {
  const counts = groups.map(() => 0);
  for (let round = 0, left = limit; round < limit; round++) {
    groups.forEach((group, i) => {
      if (left > 0 && round < group.length) [counts[i], left] = [round + 1, left - 1];
    });
  }
  return groups.flatMap((group, i) => group.slice(0, counts[i]));
}
