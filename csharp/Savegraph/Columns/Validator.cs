using System;
using System.Collections.Generic;
using System.Linq;
using Savegraph.Types;

namespace Savegraph.Columns
{
    /// <summary>Checks the values of a graph against its types, on the way in and on the way out.</summary>
    internal sealed class Validator
    {
        public const int MaxBoxDepth = 100;
        public const string TooDeep = "lies in itself, or in more than 100 values of type any";

        private const int MaxKeyDepth = 8;
        private const string TooDeepInKeys = "nests more than 8 maps in each other's keys";

        private readonly Graph graph;
        private readonly List<(Column Column, int From, int To)> keyed = new();

        /// <summary>
        /// For each box that a cell refers to: the box around that cell or else 0, and in the keys of how many maps the
        /// cell lies.
        /// </summary>
        private readonly Dictionary<int, (int Holder, int KeyDepth)> boxes = new();

        private int holder;

        private Validator(Graph graph) => this.graph = graph;

        /// <param name="graph">The graph.</param>
        /// <param name="repeat">The error for a set or map with a repeat, if it is not that for other faults.</param>
        /// <exception cref="Fault">The graph breaks a rule.</exception>
        public static void Check(Graph graph, Func<string, Exception?, SaveException>? repeat = null)
        {
            var validator = new Validator(graph);
            validator.CheckCells(graph.Roots, 0, 1, false, 0);
            foreach (Block block in graph.Blocks)
                validator.CheckBlock(block);
            validator.CheckBoxes();
            // Comparing values follows IDs and boxes, so it comes after those are known to be sound.
            var repeats = new RepeatCheck(graph);
            repeats.CheckKeys();
            foreach ((Column column, int from, int to) in validator.keyed)
                repeats.CheckEntries(column, from, to, column == graph.Roots ? null : repeat);
        }

        public static Fault UnexpectedNull(Column column, int row) => new(column, row, $"is null, but its type is {column.Type}");

        private void CheckBlock(Block block)
        {
            foreach ((int from, int to) in graph.Runs(block))
            {
                bool mayHoldBoxes = !block.Type.IsClass && block.Columns[0].Type.HoldsIds;
                for (int row = from, step = mayHoldBoxes ? 1 : to - from; row < to; row += step)
                {
                    holder = mayHoldBoxes ? block.FirstId + row : 0;
                    foreach (Column column in block.Columns)
                        CheckCells(column, row, row + step, false, 0);
                }
            }
        }

        private void CheckCells(Column column, int from, int to, bool isEntry, int keyDepth)
        {
            TypeRef type = column.Type;
            if (from == to)
                return;
            if (keyDepth > MaxKeyDepth)
                throw new Fault(column, from, TooDeepInKeys) { Error = Fault.OfLimit };
            if (type.IsId)
            {
                CheckIds(column, from, to, type.HasMark || (type.Kind == Kind.Weak && !isEntry), keyDepth);
            }
            else if (type.Kind == Kind.String)
            {
                CheckStrings(column, from, to);
            }
            else if (type.Kind is Kind.Bool or Kind.Enum)
            {
                CheckConstants(column, from, to);
            }
            else if (type.Kind is Kind.Set or Kind.Map)
            {
                keyed.Add((column, from, to));
            }
            (int first, int end) = column.PartRows(from, to);
            for (int i = 0; i < column.Parts.Length; i++)
            {
                CheckCells(
                    column.Parts[i], first, end, type.IsCollection && type.Kind != Kind.Array,
                    keyDepth + (type.Kind == Kind.Map && i == 0 ? 1 : 0));
            }
        }

        private static void CheckConstants(Column column, int from, int to)
        {
            // Most enums are small, and a bit for each value that has passed spares its next look-up.
            ulong passed = 0;
            for (int row = from; row < to; row++)
            {
                int value = column.Type.Kind == Kind.Bool ? column.Get<byte>(row) : column.Get<ushort>(row);
                ulong bit = value < 64 ? 1UL << value : 0;
                if ((passed & bit) == 0 && !(column.Type.Declaration?.Constants.ContainsKey(value) ?? value <= 1))
                    throw new Fault(column, row, $"is {value}, which is no {column.Type}");
                passed |= bit;
            }
        }

        private void CheckStrings(Column column, int from, int to)
        {
            ReadOnlySpan<int> indices = column.Numbers[..to];
            for (int row = from, count = graph.Strings.Count; row < indices.Length; row++)
            {
                if (indices[row] == 0 && !column.Type.HasMark)
                    throw UnexpectedNull(column, row);
                if ((uint)indices[row] >= (uint)count)
                    throw new Fault(column, row, "names no string");
            }
        }

        private void CheckIds(Column column, int from, int to, bool admitsNull, int keyDepth)
        {
            ReadOnlySpan<int> ids = column.Numbers[..to];
            int first = 0, count = 0;
            for (int row = from; row < ids.Length; row++)
            {
                // Nulls and objects alternate at random, so one test passes both, which the processor can predict.
                int id = ids[row];
                bool passes = ((uint)(id - first) < (uint)count) | ((id == 0) & admitsNull);
                if (!passes && CheckId(column, row, keyDepth) is Block block)
                    (first, count) = (block.FirstId, block.Count);
            }
        }

        /// <summary>Checks a cell that may not be null, and returns a block all of whose objects it could name, or null.</summary>
        private Block? CheckId(Column column, int row, int keyDepth)
        {
            TypeRef type = column.Type;
            int id = column[row];
            if (id == 0)
                throw UnexpectedNull(column, row);
            if (graph.IsObject(id) && type.Kind != Kind.Link)
            {
                Block block = graph.BlockOf(id);
                if (type.Kind == Kind.Any && !block.Type.IsClass)
                    return boxes.TryAdd(id, (holder, keyDepth)) ? null
                        : throw new Fault(column, row, "shares its box with another value");
                if (type.Kind != Kind.Any && block.LastAdmittedBy != type && !block.Type.IsA(type.Name))
                    throw new Fault(column, row, $"is a {block.Type.Name}, but its type is {type}");
                block.LastAdmittedBy = type;
                return block;
            }
            bool isOutside = id > graph.ObjectCount && id - graph.ObjectCount <= graph.Outside.Count;
            if (!isOutside || type.Kind is not (Kind.Crossref or Kind.Link))
                throw new Fault(column, row, $"has the ID {(uint)id}, which it cannot name");
            Declaration target = graph.OutsideAt(id).Type;
            if (type.Kind == Kind.Link ? target.Name != type.Name : !target.IsA(type.Name))
                throw new Fault(column, row, $"names a {target.Name}, but its type is {type}");
            return null;
        }

        private void CheckBoxes()
        {
            foreach (Block block in graph.Blocks.Where(block => !block.Type.IsClass))
            {
                for (int id = block.FirstId; id < block.EndId; id++)
                {
                    int level = 0, keyDepth = block.Type.ValueType!.KeyDepth;
                    for (int at = graph.Has(id) ? id : 0; at != 0;)
                    {
                        (int outer, int depthInOuter) = boxes.GetValueOrDefault(at);
                        keyDepth += depthInOuter;
                        if (++level > MaxBoxDepth || keyDepth > MaxKeyDepth)
                            throw new Fault(block.Columns[0], id - block.FirstId, level > MaxBoxDepth ? TooDeep : TooDeepInKeys)
                            {
                                Error = Fault.OfLimit
                            };
                        at = outer;
                    }
                }
            }
        }
    }
}
