using System;
using System.Buffers;
using System.Collections.Generic;
using System.Linq;
using Savegraph.Types;

namespace Savegraph.Columns
{
    /// <summary>Finds values that must differ and do not, in a graph whose IDs and boxes are known to be sound.</summary>
    internal sealed class RepeatCheck
    {
        private readonly Graph graph;
        private readonly ValueNumbering numbering;

        public RepeatCheck(Graph graph) => (this.graph, numbering) = (graph, new ValueNumbering(graph));

        /// <summary>Checks that no two objects of one family of classes have the same key.</summary>
        public void CheckKeys()
        {
            foreach (var family in graph.Blocks.Where(block => block.Type.Key != null).GroupBy(block => block.Type.Key))
            {
                var runs = family.SelectMany(
                    block => graph.Runs(block).Select(run => (Keys: block.KeyColumn!, run.From, run.To))).ToList();
                long[] numbers = ArrayPool<long>.Shared.Rent(runs.Sum(run => run.To - run.From));
                int count = 0;
                foreach ((Column keys, int from, int to) in runs)
                {
                    numbering.Number(keys, from, numbers.AsSpan(count, to - from));
                    count += to - from;
                }
                int repeat = FindRepeat(numbers, count);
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

        /// <summary>Checks the items of some sets, or the keys of some maps.</summary>
        public void CheckEntries(Column column, int from, int to, Func<string, Exception?, SaveException>? error)
        {
            long[] numbers = Array.Empty<long>();
            ReadOnlySpan<int> ends = column.Numbers;
            Column keys = column.Parts[0];
            string problem = column.Type.Kind == Kind.Set ? "has two equal items" : "has two equal keys";
            for (int row = from, first = column.Begin(from); row < to; first = ends[row++])
            {
                int count = ends[row] - first;
                if (count < 2)
                    continue;
                if (count > numbers.Length)
                    numbers = new long[count];
                numbering.Number(keys, first, numbers.AsSpan(0, count));
                if (FindRepeat(numbers, count) >= 0)
                    throw new Fault(column, row, problem) { Error = error };
            }
        }

        /// <summary>The position of a number that occurs earlier too, or -1.</summary>
        private static int FindRepeat(long[] numbers, int count)
        {
            if (count <= 8)
            {
                for (int i = 1; i < count; i++)
                {
                    for (int earlier = 0; earlier < i; earlier++)
                    {
                        if (numbers[earlier] == numbers[i])
                            return i;
                    }
                }
                return -1;
            }
            long least = long.MaxValue, most = long.MinValue;
            for (int i = 0; i < count; i++)
                (least, most) = (Math.Min(least, numbers[i]), Math.Max(most, numbers[i]));
            // Keys and IDs mostly lie close together, and then a bit for each is much faster than hashing.
            ulong words = ((ulong)(most - least) / 64) + 1;
            ulong[]? bits = words <= (ulong)count ? new ulong[words] : null;
            HashSet<Key>? seen = bits == null ? new HashSet<Key>(count) : null;
            for (int i = 0; i < count; i++)
            {
                long offset = numbers[i] - least;
                if (bits == null ? !seen!.Add(numbers[i]) : (bits[offset >> 6] & (1UL << (int)offset)) != 0)
                    return i;
                if (bits != null)
                    bits[offset >> 6] |= 1UL << (int)offset;
            }
            return -1;
        }
    }
}
