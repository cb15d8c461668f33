using System.Collections.Generic;
using Savegraph.Types;

namespace Savegraph.Columns
{
    /// <summary>Follows the references of a graph, with a work list in place of recursion.</summary>
    internal static class Traversal
    {
        /// <summary>The IDs that the roots reach, each after all that it holds, except where a cycle leads back to it.</summary>
        /// <param name="graph">The graph.</param>
        /// <param name="held">How many of them, from the first, plain references reach.</param>
        /// <param name="cross">If given, cross references are not followed, and their IDs are added here.</param>
        public static List<int> PostOrder(Graph graph, out int held, List<int>? cross = null)
        {
            var order = new List<int>();
            var seen = new bool[graph.ObjectCount + 1];
            var pending = new List<int>();
            var loose = new List<int>();
            AddTargets(graph.Roots, 0, pending, loose, cross ?? loose);
            held = -1;
            do
            {
                pending.Reverse();
                while (pending.Count > 0)
                {
                    int id = pending[^1];
                    pending.RemoveAt(pending.Count - 1);
                    if (id < 0)
                    {
                        order.Add(-id);
                    }
                    else if (graph.IsObject(id) && !seen[id])
                    {
                        // The negated ID stays below the object's targets, and marks the moment when they are done.
                        seen[id] = true;
                        pending.Add(-id);
                        int first = pending.Count;
                        AddTargets(graph, id, pending, loose, cross ?? loose);
                        pending.Reverse(first, pending.Count - first);
                    }
                }
                held = held < 0 ? order.Count : held;
                (pending, loose) = (loose, pending);
            } while (pending.Count > 0);
            return order;
        }

        public static void AddTargets(Graph graph, int id, List<int> plain, List<int> weak, List<int> cross)
        {
            Block block = graph.BlockOf(id);
            foreach (Column column in block.Columns)
                AddTargets(column, id - block.FirstId, plain, weak, cross);
        }

        /// <summary>Adds the IDs in one row to the list for their kind of reference.</summary>
        public static void AddTargets(Column column, int row, List<int> plain, List<int> weak, List<int> cross)
        {
            if (!column.Type.HoldsObjects)
                return;
            if (column.Type.IsId)
            {
                bool isPlain = column.Type.Kind <= Kind.Strong || column.WasPlain;
                (isPlain ? plain : column.Type.Kind == Kind.Weak ? weak : cross).Add(column[row]);
                return;
            }
            (int first, int end) = column.PartRows(row, row + 1);
            for (int item = first; item < end; item++)
            {
                foreach (Column part in column.Parts)
                    AddTargets(part, item, plain, weak, cross);
            }
        }
    }
}
