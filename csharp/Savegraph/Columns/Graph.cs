using System;
using System.Collections.Generic;
using Savegraph.Types;

namespace Savegraph.Columns
{
    /// <summary>The content of a save, as columns.</summary>
    internal sealed class Graph
    {
        /// <summary>The position in <see cref="Blocks"/> for each ID. There are no more blocks than type numbers.</summary>
        private readonly ushort[] blockOfId;

        public Graph(Schema schema, List<Block> blocks, Column roots, List<string?> strings, List<Outside> outside)
        {
            Schema = schema;
            Blocks = blocks;
            Roots = roots;
            Strings = strings;
            Outside = outside;
            ObjectCount = blocks.Count == 0 ? 0 : blocks[^1].EndId - 1;
            blockOfId = new ushort[ObjectCount + 1];
            for (int i = 0; i < blocks.Count; i++)
                blockOfId.AsSpan(blocks[i].FirstId, blocks[i].Count).Fill((ushort)i);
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

        public Block BlockOf(int id) => Blocks[blockOfId[id]];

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

    /// <summary>The objects of exactly one class or box, with a column for each field, inherited ones included.</summary>
    internal sealed class Block
    {
        public Block(Declaration type, int firstId, int count, Field[] fields, Column[] columns)
        {
            Type = type;
            FirstId = firstId;
            Count = count;
            Fields = fields;
            Columns = columns;
        }

        public Declaration Type { get; }

        public int FirstId { get; }

        public int Count { get; }

        public int EndId => FirstId + Count;

        public Field[] Fields { get; }

        public Column[] Columns { get; }

        /// <summary>The type of the last reference that was found to admit this class, which spares the next test.</summary>
        public TypeRef? LastAdmittedBy { get; set; }

        public Column? KeyColumn => Type.Key == null ? null : Columns[Array.IndexOf(Fields, Type.Key)];
    }

    /// <summary>An object that is named by its class and key.</summary>
    internal readonly struct Outside
    {
        public Outside(Declaration type, Key key)
        {
            Type = type;
            Key = key;
        }

        public Declaration Type { get; }

        public Key Key { get; }

        public override string ToString() => $"{Type.Name} {Key.Spell(Type.Key!.Type.Kind == Kind.UInt64)}";
    }
}
