using System.Collections.Generic;
using Savegraph.Types;

namespace Savegraph.Columns
{
    /// <summary>The content of a save, as columns.</summary>
    internal sealed class Graph
    {
        private const int Stride = 16;

        /// <summary>For each stride of IDs, the position in <see cref="Blocks"/> at which a search starts.</summary>
        private readonly int[] firstBlocks;

        public Graph(Schema schema, List<Block> blocks, Column roots, List<string?> strings, List<Outside> outside)
        {
            Schema = schema;
            Blocks = blocks;
            Roots = roots;
            Strings = strings;
            Outside = outside;
            ObjectCount = blocks.Count == 0 ? 0 : blocks[^1].EndId - 1;
            firstBlocks = new int[(ObjectCount / Stride) + 1];
            for (int i = 0, stride = 0; i < blocks.Count; i++)
            {
                for (; stride * Stride < blocks[i].EndId; stride++)
                    firstBlocks[stride] = i;
            }
        }

        public Schema Schema { get; }

        /// <summary>In the order of their IDs, which have no gaps.</summary>
        public List<Block> Blocks { get; }

        public Column Roots { get; }

        /// <summary>The pool, whose entry 0 is null.</summary>
        public List<string?> Strings { get; }

        public List<Outside> Outside { get; }

        public int ObjectCount { get; }

        /// <summary>After a conversion, which IDs are still part of the graph; null if all are.</summary>
        public bool[]? Reached { get; set; }

        public Block BlockOf(int id)
        {
            int i = firstBlocks[id / Stride];
            while (Blocks[i].EndId <= id)
                i++;
            return Blocks[i];
        }

        public bool IsObject(int id) => (uint)(id - 1) < (uint)ObjectCount;

        public bool Has(int id) => Reached == null || Reached[id];

        public Outside OutsideAt(int id) => Outside[id - ObjectCount - 1];

        public Key KeyAt(Column column, int row) => column.Type.Kind == Kind.String ? new Key(Strings[column[row]]!)
            : new Key(column.Bits(row));

        /// <summary>The runs of a block's rows that are part of the graph.</summary>
        public IEnumerable<(int From, int To)> Runs(Block block)
        {
            for (int from = 0, to; from < block.Count; from = to + 1)
            {
                to = Reached == null ? block.Count : from;
                while (to < block.Count && Reached![block.FirstId + to])
                    to++;
                if (to > from)
                    yield return (from, to);
            }
        }
    }
}
