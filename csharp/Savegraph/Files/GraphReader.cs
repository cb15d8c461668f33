using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;
using Savegraph.Columns;
using Savegraph.Types;

namespace Savegraph.Files
{
    /// <summary>
    /// Finds the columns of a graph in its buffer, and checks their lengths. <see cref="Validator"/> checks their values.
    /// </summary>
    internal sealed class GraphReader
    {
        private readonly FlatTable graph;
        private readonly Budget budget;
        private readonly List<Block> blocks = new();

        /// <summary>
        /// What is left of the buffer's length for columns and strings, which bounds the work for those that overlap.
        /// </summary>
        private long room;

        private GraphReader(FlatTable graph, Budget budget)
        {
            this.graph = graph;
            this.budget = budget;
            room = graph.Bytes.Length;
        }

        private int NextId => blocks.Count == 0 ? 1 : blocks[^1].EndId;

        public static Graph Read(FlatTable table, Schema schema, Budget budget)
        {
            var reader = new GraphReader(table, budget);
            List<string?> strings = reader.ReadStrings();
            foreach (Declaration type in schema.InOrderOfIds.Where(type => type.Base == null))
                reader.ReadFamily(type, new List<Level>());
            Column roots = reader.ReadColumn(table, 2, TypeRef.Roots, 1);
            budget.ChargeValues(roots);
            return new Graph(schema, reader.blocks, roots, strings, reader.ReadOutside(schema, strings));
        }

        private FlatTable? TableOf(Declaration type) => graph.Table(4 + (type.Number / 64))?.Table(type.Number % 64);

        private FlatTable AnnexOf(Declaration type) =>
            graph.RequiredTable(4).RequiredTable(63).RequiredTable(type.Number / 64).RequiredTable(type.Number % 64);

        private void ReadFamily(Declaration type, List<Level> bases)
        {
            FlatTable? table = TableOf(type);
            if (table == null)
            {
                foreach (Declaration subclass in type.Subclasses)
                {
                    FlatTable.Require(TableOf(subclass) == null, "a class has objects, but its base has none");
                    ReadFamily(subclass, bases);
                }
                return;
            }
            int firstId = NextId;
            long count = table.UInt32(1),
                 own = count - type.Subclasses.Sum(subclass => (long)(TableOf(subclass)?.UInt32(1) ?? 0));
            FlatTable.Require(table.UInt32(0) == firstId && count > 0 && own >= 0, $"the IDs of {type.Name} are out of order");
            FlatTable.Require(
                firstId - 1 + count <= Math.Min(graph.Bytes.Length, Budget.MaxObjects), "it has more objects than it can hold");
            FlatTable.Require(own == 0 || !type.IsAbstract, $"the abstract class {type.Name} has objects");
            Field[] fields = type.IsClass ? type.Fields.ToArray() : type.AllFields;
            Column[] columns = Array.ConvertAll(
                fields,
                field => ReadColumn(
                    field.Slot < Field.AnnexBase ? table : AnnexOf(type), field.Slot % Field.AnnexBase, field.Type, (int)count));
            bases.Add(new Level { FirstId = firstId, Columns = columns });
            if (own > 0)
            {
                budget.ChargeBlock((int)own, type.AllFields);
                Column[] slices =
                    bases.SelectMany(level => level.Columns.Select(column => column.Slice(firstId - level.FirstId, (int)own)))
                        .ToArray();
                Array.ForEach(slices, budget.ChargeValues);
                blocks.Add(new Block(type, firstId, (int)own, type.AllFields, slices));
            }
            foreach (Declaration subclass in type.Subclasses)
                ReadFamily(subclass, bases);
            bases.RemoveAt(bases.Count - 1);
        }

        private Column ReadColumn(FlatTable owner, int slot, TypeRef type, int rows)
        {
            if (type.Kind < Kind.Struct)
                return ReadVector(owner, slot, type, rows, Array.Empty<Column>());
            FlatTable table = owner.RequiredTable(slot);
            Claim(0);
            var parts = new Column[type.Parts.Length];
            Column column = type.HasEnds ? ReadVector(table, 0, type, rows, parts) : new Column(type, graph.Bytes, 0, 0, parts);
            int begin = 0, mostItems = type.Kind == Kind.Optional ? 1 : int.MaxValue;
            foreach (int end in column.Numbers)
            {
                FlatTable.Require(end >= begin && end - begin <= mostItems, "the ends of a collection are out of order");
                begin = end;
            }
            for (int i = 0; i < parts.Length; i++)
            {
                parts[i] = type.HasEnds ? ReadColumn(table, 1 + i, type.Parts[i], column.Begin(rows))
                    : ReadColumn(table, type.Declaration!.Fields[i].Slot, type.Parts[i], rows);
            }
            return column;
        }

        /// <summary>Reads a vector with this many rows, or with any number if that is negative.</summary>
        private Column ReadVector(FlatTable owner, int slot, TypeRef type, int rows, Column[] parts)
        {
            (int start, int count) = owner.Vector(slot, type.Width);
            FlatTable.Require(rows < 0 || count == rows, "a column has the wrong number of rows");
            Claim(count * type.Width);
            return new Column(type, graph.Bytes, start, count, parts);
        }

        private Column ReadNumbers(FlatTable owner, int slot, Kind kind, int rows) =>
            ReadVector(owner, slot, new TypeRef(kind), rows, Array.Empty<Column>());

        private void Claim(int length) => FlatTable.Require((room -= 4L + length) >= 0, "its columns or strings overlap");

        private List<string?> ReadStrings()
        {
            (int start, int count) = graph.Vector(0, 4);
            Action<int> claim = Claim;
            FlatTable.Require(
                count > 0 && graph.TextAt(start, claim).Length == 0, "the pool of strings does not start with an empty one");
            var strings = new List<string?>(count) { null };
            for (int i = 1; i < count; i++)
            {
                strings.Add(graph.TextAt(start + (4 * i), claim));
                budget.ChargeString(strings[i]!);
            }
            if (graph.Table(1) is not FlatTable exact)
                return strings;
            Claim(0);
            Column indices = ReadNumbers(exact, 0, Kind.Int32, -1), ends = ReadNumbers(exact, 1, Kind.Int32, indices.Count),
                   units = ReadNumbers(exact, 2, Kind.Char, -1);
            FlatTable.Require(ends.Begin(ends.Count) == units.Count, "the exact strings have the wrong length");
            for (int i = 0; i < indices.Count; i++)
            {
                FlatTable.Require(
                    indices[i] > indices.Begin(i) && indices[i] < count && ends[i] >= ends.Begin(i) && ends[i] <= units.Count,
                    "the exact strings are out of order");
                strings[indices[i]] =
                    new string(MemoryMarshal.Cast<byte, char>(units.Cells[(2 * ends.Begin(i))..(2 * ends[i])].ToArray()));
            }
            return strings;
        }

        private List<Outside> ReadOutside(Schema schema, List<string?> strings)
        {
            var outside = new List<Outside>();
            if (graph.Table(3) is not FlatTable table)
                return outside;
            Claim(0);
            Column classes = ReadNumbers(table, 0, Kind.UInt16, -1), integers = ReadNumbers(table, 1, Kind.Int64, classes.Count),
                   texts = ReadNumbers(table, 2, Kind.Int32, classes.Count);
            budget.ChargeOutside(classes.Count);
            for (int row = 0; row < classes.Count; row++)
            {
                Declaration? type = schema.ByNumber.GetValueOrDefault((int)classes.Bits(row));
                FlatTable.Require(type?.Key != null, "an outside object has no class with a key");
                bool isText = type!.Key!.Type.Kind == Kind.String;
                FlatTable.Require(
                    isText ? integers.Bits(row) == 0 && texts[row] > 0 && texts[row] < strings.Count : texts[row] == 0,
                    "an outside object has the wrong kind of key");
                outside.Add(new Outside(type, isText ? new Key(strings[texts[row]]!) : new Key(integers.Bits(row))));
            }
            return outside;
        }

        /// <summary>The table of one class in a line of inheritance.</summary>
        private struct Level
        {
            public int FirstId;
            public Column[] Columns;
        }
    }
}
