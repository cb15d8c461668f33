import { type GraphBranch, HEADER } from "../protocol.js";
import { nameOf, spellPath } from "./display.js";
import type { References } from "./references.js";

/** The objects on each side of one, with at most `limits[n]` branches at the distance `n + 1`. */
export async function neighbourhood(
  references: References,
  center: number,
  limits: number[],
): Promise<{ incoming: GraphBranch; outgoing: GraphBranch }> {
  const { document } = references;
  const holders = await references.holders();
  const incoming = (id: number, limit: number) => {
    const ids = holders(id).filter((each) => id === center || each !== center);
    const groups = [...Map.groupBy(ids, (each) => document.fieldsOf(each)).values()];
    return {
      total: ids.length,
      shown: takeEvenly(groups, limit).map((each) => references.holding(each, id)),
    };
  };
  const outgoing = (id: number, limit: number) => {
    const seen = new Set<number>(id === center ? [] : [center]);
    const groups = new Map<number, { target: number; path: number[] }[]>();
    let total = 0;
    references.visit(id, (target, path) => {
      if (seen.has(target)) return;
      seen.add(target);
      total++;
      const group = groups.get(path[0]) ?? [];
      if (group.length < limit) groups.set(path[0], [...group, { target, path: [...path] }]);
    });
    const shown = takeEvenly([...groups.values()], limit).map(({ target, path }) => ({
      name: nameOf(document, target),
      via: spellPath(document, { id, path }),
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
