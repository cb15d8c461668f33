using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text;
using Savegraph.Types;

namespace Savegraph.Columns
{
    /// <summary>
    /// Works out the way from a root to a cell, such as <c>World.people[17].places["home"]</c>. The graph need not be
    /// valid.
    /// </summary>
    internal sealed class Paths
    {
        private const int Roots = 0;
        private const int StepsAtEachEnd = 8;

        private readonly Graph graph;

        private Paths(Graph graph) => this.graph = graph;

        /// <summary>The path to a cell, or to the object with the ID <paramref name="row"/> if there is no column.</summary>
        public static string To(Graph graph, Column? column, int row)
        {
            var paths = new Paths(graph);
            if (column == null)
                return $"the {graph.BlockOf(row).Type.Name} at {paths.ToObject(row, "")}";
            for (int id = Roots; id <= graph.ObjectCount; id++)
            {
                if (paths.Within(id, (other, otherRow) => other == column && otherRow == row) is string rest)
                    return paths.ToObject(id, rest);
            }
            return "a value";
        }

        /// <summary>A text from a save, cut short and made safe for a terminal.</summary>
        public static string Quote(string text)
        {
            var quoted = new StringBuilder("\"");
            foreach (char c in text.Take(60))
            {
                bool isPlain = c is not ('"' or '\\')
                    && char.GetUnicodeCategory(c) is < UnicodeCategory.LineSeparator or > UnicodeCategory.PrivateUse;
                quoted.Append(isPlain ? c.ToString() : $"\\u{(int)c:x4}");
            }
            return quoted.Append(text.Length > 60 ? "...\"" : "\"").ToString();
        }

        private string ToObject(int id, string rest)
        {
            int[] holders = Holders();
            var chain = new List<int>();
            for (int at = id; at > Roots; at = holders[at])
                chain.Add(at);
            chain.Reverse();
            var path = new StringBuilder();
            for (int i = 0; i < chain.Count; i++)
            {
                int target = chain[i];
                if (holders[target] < 0)
                    path.Append($"{graph.BlockOf(target).Type.Name}#{target}");
                else if (i < StepsAtEachEnd || i >= chain.Count - StepsAtEachEnd)
                    path.Append(Within(holders[target], (column, row) => column.Type.IsId && column[row] == target));
                else if (i == StepsAtEachEnd)
                    path.Append($"...({chain.Count - (2 * StepsAtEachEnd)} more)..");
            }
            const string Main = "roots[\"main\"]";
            bool startsAtMain = chain.Count > 0 && graph.BlockOf(chain[0]).Type.IsClass
                && path.ToString().StartsWith(Main, StringComparison.Ordinal);
            return (startsAtMain ? path.Remove(0, Main.Length).Insert(0, graph.BlockOf(chain[0]).Type.Name) : path) + rest;
        }

        /// <summary>
        /// For each ID, the one before it on a shortest way from the roots, or -1. Plain references are preferred.
        /// </summary>
        private int[] Holders()
        {
            var holders = new int[graph.ObjectCount + 1];
            Array.Fill(holders, -1);
            var queue = new List<int> { Roots };
            var targets = new List<int>();
            var ignored = new List<int>();
            foreach (List<int> loose in new[] { ignored, targets })
            {
                for (int i = 0; i < queue.Count; i++)
                {
                    targets.Clear();
                    ignored.Clear();
                    if (i == 0)
                        Traversal.AddTargets(graph.Roots, 0, targets, loose, loose);
                    else
                        Traversal.AddTargets(graph, queue[i], targets, loose, loose);
                    foreach (int target in targets)
                    {
                        if (graph.IsObject(target) && holders[target] < 0)
                        {
                            holders[target] = queue[i];
                            queue.Add(target);
                        }
                    }
                }
            }
            return holders;
        }

        /// <summary>The way from an object, or from the roots, to its first cell that passes a test.</summary>
        private string? Within(int id, Func<Column, int, bool> isWanted)
        {
            if (id == Roots)
                return Within(graph.Roots, 0, isWanted) is string way ? "roots" + way : null;
            Block block = graph.BlockOf(id);
            for (int i = 0; i < block.Columns.Length; i++)
            {
                if (Within(block.Columns[i], id - block.FirstId, isWanted) is string rest)
                    return block.Type.IsClass ? $".{block.Fields[i].Name}{rest}" : rest;
            }
            return null;
        }

        private string? Within(Column column, int row, Func<Column, int, bool> isWanted)
        {
            if (isWanted(column, row))
                return "";
            (int first, int end) = column.PartRows(row, row + 1);
            for (int i = 0; i < column.Parts.Length; i++)
            {
                for (int item = first; item < end; item++)
                {
                    if (Within(column.Parts[i], item, isWanted) is not string rest)
                        continue;
                    return column.Type.Kind switch
                    {
                        Kind.Struct => $".{column.Type.Declaration!.Fields[i].Name}{rest}",
                        Kind.Optional => rest,
                        Kind.Map when i == 0 => $".keys[{item - first}]{rest}",
                        Kind.Map => (Spell(column.Parts[0], item) is string key ? $"[{key}]" : $".values[{item - first}]") + rest,
                        _ => $"[{item - first}]{rest}",
                    };
                }
            }
            return null;
        }

        private string? Spell(Column keys, int row) => keys.Type.Kind == Kind.String
            ? (graph.Strings.ElementAtOrDefault(keys[row]) is string text ? Quote(text) : null)
            : keys.Type.Kind == Kind.Enum ? keys.Type.Declaration!.Constants.GetValueOrDefault((int)keys.Bits(row))
            : keys.Type.IsInteger ? graph.KeyAt(keys, row).Spell(keys.Type.Kind == Kind.UInt64)
            : null;
    }
}
