using System.Collections.Generic;
using Savegraph.Types;

namespace Savegraph.Columns
{
/// <summary>Follows the references of a graph, with a work list in place of recursion.</summary>
internal static class Traversal {
/// <summary>
/// The IDs that the roots reach, each after all that it holds, except where a cycle leads back to it.
/// The first <paramref name="held"/> are those that plain references reach.
/// </summary>
public static List<int> PostOrder(Graph graph, out int held) {
var order = new List<int>();
var seen = new bool[graph.ObjectCount + 1];
var pending = new List<int>();
var loose = new List<int>();
AddTargets(graph.Roots, 0, 1, pending, loose);
held = -1;
do {
pending.Reverse();
while (pending.Count > 0) {
int id = pending[^1];
pending.RemoveAt(pending.Count - 1);
if (id < 0) {
order.Add(-id);
} else if (graph.IsObject(id) && !seen[id]) {
// The negated ID stays below the object's targets, and marks the moment when they are done.
seen[id] = true;
pending.Add(-id);
int first = pending.Count;
AddTargets(graph, id, pending, loose);
pending.Reverse(first, pending.Count - first);
}
}
held = held < 0 ? order.Count : held;
(pending, loose) = (loose, pending);
}
while (pending.Count > 0);
return order;
}

public static void AddTargets(Graph graph, int id, List<int> plain, List<int> loose) {
Block block = graph.BlockOf(id);
foreach (Column column in block.Columns) AddTargets(column, id - block.FirstId, id - block.FirstId + 1, plain, loose);
}

/// <summary>Adds the IDs in some rows: those of weak and cross references to <paramref name="loose"/>, and the others to <paramref name="plain"/>.</summary>
public static void AddTargets(Column column, int from, int to, List<int> plain, List<int> loose) {
if (!column.Type.HoldsObjects) return;
for (int row = from; row < to; row++) {
if (column.Type.IsId) {
(column.Type.Kind is Kind.Strong or Kind.Any ? plain : loose).Add(column[row]);
continue;
}
(int first, int end) = column.PartRows(row, row + 1);
for (int item = first; item < end; item++) {
foreach (Column part in column.Parts) AddTargets(part, item, item + 1, plain, loose);
}
}
}
}
}
