using System;
using System.Collections.Generic;
using System.Linq;
using Savegraph.Columns;
using Savegraph.Types;

namespace Savegraph.Conversion
{
    /// <summary>Drops the objects of a converted graph that nothing holds any more, and the cross references to them.</summary>
    internal static class Pruning
    {
        private const int MaxRounds = 100;

        public static void Prune(Graph graph, Defaults defaults, Findings findings)
        {
            for (int round = 1; DropLostReferences(graph, defaults, findings); round++)
            {
                if (round > MaxRounds)
                    throw new LimitException($"dropping the objects that nothing holds takes more than {MaxRounds} rounds");
            }
            // The block of a dropped class has a stand-in for its type, which the schema does not know.
            foreach (Block block in graph.Blocks.Where(
                         block => block.Type.IsClass && graph.Schema.Find(block.Type.Name) == block.Type))
            {
                int gone = block.Count - graph.Runs(block).Sum(run => run.To - run.From);
                if (gone > 0)
                    findings.Lose(LossKind.DroppedObject, block.Type.Name, gone);
            }
        }

        /// <summary>Marks what the roots reach, and returns whether any cross reference in that was lost.</summary>
        private static bool DropLostReferences(Graph graph, Defaults defaults, Findings findings)
        {
            var cross = new List<int>();
            List<int> order = Traversal.PostOrder(graph, out int held, cross);
            bool[] reached = graph.Reached = new bool[graph.ObjectCount + 1];
            var isUnheld = new bool[reached.Length];
            Array.Fill(isUnheld, true);
            for (int i = 0; i < order.Count; i++)
                (reached[order[i]], isUnheld[order[i]]) = (true, i >= held);
            if (!cross.Any(id => graph.IsObject(id) && isUnheld[id]))
                return false;
            var values =
                new ValueConverter(graph, graph.Schema, (kind, id) => kind == Kind.Crossref && isUnheld[id], defaults, findings);
            foreach (Block block in graph.Blocks)
            {
                for (int i = 0; i < block.Columns.Length; i++)
                {
                    Field field = block.Fields[i];
                    if (field.Type.HoldsObjects)
                        block.Columns[i] = values.ConvertColumn(
                            block.Columns[i], field.Type, field, field.ToString(), row => reached[block.FirstId + row]);
                }
            }
            return true;
        }
    }
}
