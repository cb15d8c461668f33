using System;
using System.Buffers;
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
            var numbering = new ValueNumbering(graph);
            validator.CheckKeys(numbering);
            validator.CheckDistinct(numbering, repeat);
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
                for (int row = from; row < to; row++)
                {
                    if (column[row] == 0 && !type.HasMark)
                        throw UnexpectedNull(column, row);
                    if ((uint)column[row] >= (uint)graph.Strings.Count)
                        throw new Fault(column, row, "names no string");
                }
            }
            else if (type.Kind is Kind.Bool or Kind.Enum)
            {
                for (int row = from; row < to; row++)
                {
                    int value = (int)column.Bits(row);
                    if (!(type.Declaration?.Constants.ContainsKey(value) ?? value <= 1))
                        throw new Fault(column, row, $"is {value}, which is no {type}");
                }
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

        private void CheckIds(Column column, int from, int to, bool admitsNull, int keyDepth)
        {
            TypeRef type = column.Type;
            int firstAdmitted = 0, admitted = 0;
            for (int row = from; row < to; row++)
            {
                int id = column[row];
                if ((uint)(id - firstAdmitted) < (uint)admitted)
                    continue;
                if (id == 0)
                {
                    if (!admitsNull)
                        throw UnexpectedNull(column, row);
                }
                else if (graph.IsObject(id) && type.Kind != Kind.Link)
                {
                    Block block = graph.BlockOf(id);
                    if (type.Kind == Kind.Any && !block.Type.IsClass)
                    {
                        if (!boxes.TryAdd(id, (holder, keyDepth)))
                            throw new Fault(column, row, "shares its box with another value");
                        continue;
                    }
                    if (type.Kind != Kind.Any && block.LastAdmittedBy != type && !block.Type.IsA(type.Name))
                        throw new Fault(column, row, $"is a {block.Type.Name}, but its type is {type}");
                    block.LastAdmittedBy = type;
                    (firstAdmitted, admitted) = (block.FirstId, block.Count);
                }
                else if (
                    type.Kind is Kind.Crossref or Kind.Link && id > graph.ObjectCount
                    && id - graph.ObjectCount <= graph.Outside.Count)
                {
                    Declaration target = graph.OutsideAt(id).Type;
                    if (type.Kind == Kind.Link ? target.Name != type.Name : !target.IsA(type.Name))
                        throw new Fault(column, row, $"names a {target.Name}, but its type is {type}");
                }
                else
                {
                    throw new Fault(column, row, $"has the ID {(uint)id}, which it cannot name");
                }
            }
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

        private void CheckKeys(ValueNumbering numbering)
        {
            foreach (IGrouping<Field?, Block> family in graph.Blocks.Where(block => block.Type.Key != null).GroupBy(block => block.Type.Key))
            {
                var runs = family.SelectMany(block => graph.Runs(block).Select(run => (Keys: block.KeyColumn!, run.From, run.To))).ToList();
                long[] numbers = ArrayPool<long>.Shared.Rent(runs.Sum(run => run.To - run.From));
                int count = 0;
                foreach ((Column keys, int from, int to) in runs)
                {
                    for (int row = from; row < to; row++)
                        numbers[count++] = numbering.Of(keys, row);
                }
                int repeat = ValueNumbering.FindRepeat(numbers, count);
                if (repeat < 0)
                {
                    ArrayPool<long>.Shared.Return(numbers);
                    continue;
                }
                var cells = runs.SelectMany(run => Enumerable.Range(run.From, run.To - run.From).Select(row => (run.Keys, row)));
                (Column column, int at) = cells.ElementAt(repeat);
                string key = graph.KeyAt(column, at).Spell(column.Type.Kind == Kind.UInt64);
                throw new Fault(column, at, $"repeats the key {key} of")
                {
                    Other = cells.ElementAt(Array.IndexOf(numbers, numbers[repeat]))
                };
            }
        }

        private void CheckDistinct(ValueNumbering numbering, Func<string, Exception?, SaveException>? error)
        {
            long[] numbers = Array.Empty<long>();
            foreach ((Column column, int from, int to) in keyed)
            {
                for (int row = from; row < to; row++)
                {
                    int first = column.Begin(row), count = column[row] - first;
                    if (count < 2)
                        continue;
                    if (count > numbers.Length)
                        numbers = new long[count];
                    for (int i = 0; i < count; i++)
                        numbers[i] = numbering.Of(column.Parts[0], first + i);
                    if (ValueNumbering.FindRepeat(numbers, count) >= 0)
                    {
                        throw new Fault(
                            column, row,
                            column.Type.Kind == Kind.Set ? "has two equal items"
                                : "has two equal keys")
                        { Error = column == graph.Roots ? null : error };
                    }
                }
            }
        }
    }
}
