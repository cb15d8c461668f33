using System;
using System.Collections.Generic;
using System.Linq;
using System.Text;
using Savegraph.Columns;
using Savegraph.Types;

namespace Savegraph.Files
{
    /// <summary>Lays a graph out as the tables of a file, and describes the types that it uses.</summary>
    internal sealed class GraphWriter
    {
        private readonly Graph graph;

        /// <summary>For each class or box with a table, the blocks that make up its rows.</summary>
        private readonly Dictionary<Declaration, List<Block>> tables = new();

        /// <summary>The side fields of each class that has some.</summary>
        private readonly Dictionary<Declaration, List<Field>> annexes = new();

        private readonly HashSet<Declaration> used = new();
        private readonly List<string?> strings;
        private readonly List<long> outsideTexts = new();
        private readonly List<long> inexact = new();

        public GraphWriter(Graph graph, Budget budget)
        {
            this.graph = graph;
            foreach (Block block in graph.Blocks)
            {
                budget.ChargeBlock(block.Count, block.Fields);
                Array.ForEach(block.Columns, budget.ChargeValues);
                Use(block.Type);
                foreach (Declaration level in block.Type.Lineage())
                    ListOf(tables, level).Add(block);
                foreach (Field side in block.Fields.Where(field => field.IsSide && !ListOf(annexes, field.Owner).Contains(field)))
                {
                    annexes[side.Owner].Add(side);
                    Use(side.Type);
                }
            }
            strings = graph.Outside.Count == 0 ? graph.Strings : new List<string?>(graph.Strings);
            foreach (Outside outside in graph.Outside)
            {
                Use(outside.Type);
                outsideTexts.Add(outside.Key.Text == null ? 0 : strings.Count);
                if (outside.Key.Text != null)
                    strings.Add(outside.Key.Text);
            }
            for (int i = 1; i < strings.Count; i++)
            {
                budget.ChargeString(strings[i]!);
                if (HasLoneSurrogate(strings[i]!))
                    inexact.Add(i);
            }
            Descriptors = Describe();
            budget.ChargeDescriptors(Descriptors.Length);
            budget.ChargeOutside(graph.Outside.Count);
            budget.ChargeValues(graph.Roots);
        }

        public string Descriptors { get; }

        public bool HasSideFields => annexes.Count > 0;

        public static bool HasLoneSurrogate(string text)
        {
            for (int i = 0; i < text.Length; i++)
            {
                if (char.IsSurrogate(text[i]) && !char.IsSurrogatePair(text, i++))
                    return true;
            }
            return false;
        }

        /// <summary>Writes the graph, for the offset at <paramref name="from"/>.</summary>
        public void Write(FlatWriter writer, int from)
        {
            var classes = tables.Keys.Select(type => Entry(type.Number, at => WriteTable(writer, at, type)));
            if (HasSideFields)
            {
                var sides = annexes.Keys.Select(type => Entry(type.Number, at => WriteAnnex(writer, at, type)));
                classes = classes.Append((63, at => writer.Table(at, Pages(writer, 0, sides))));
            }
            writer.Table(
                from,
                Pages(writer, 4, classes)
                    .Concat(new (int, Action<int>?)[] {
                        (2, at => WriteColumn(writer, at, new List<Column> { graph.Roots })),
                        (3, graph.Outside.Count == 0 ? null : at => WriteOutside(writer, at)),
                        (1, inexact.Count == 0 ? null : at => WriteExactStrings(writer, at)),
                        (0, at => writer.Texts(at, strings)),
                    }));
            // A reader accepts no more objects than the buffer has bytes.
            writer.Skip(Math.Max(0, graph.ObjectCount - writer.Position));
        }

        private static List<T> ListOf<T>(Dictionary<Declaration, List<T>> lists, Declaration type) =>
            lists.TryGetValue(type, out List<T>? list) ? list : lists[type] = new List<T>();

        /// <summary>Side fields keep their slots, unless fields from several saves or classes have come to share one.</summary>
        private static int[] SlotsOf(List<Field> sides)
        {
            int[] kept = sides.Select(side => side.Slot - Field.AnnexBase).Distinct().ToArray();
            return kept.Length == sides.Count ? kept : Enumerable.Range(0, sides.Count).ToArray();
        }

        private static (int, Action<int>?) Entry(int number, Action<int>? write) => (number, write);

        /// <summary>Groups tables by their numbers into pages of 64.</summary>
        private static IEnumerable<(int, Action<int>?)> Pages(
            FlatWriter writer, int firstSlot, IEnumerable<(int Number, Action<int>? Write)> entries) =>
            entries.GroupBy(entry => entry.Number / 64)
                .Select(
                    page => Entry(
                        firstSlot + page.Key,
                        at => writer.Table(at, page.Select(entry => Entry(entry.Number % 64, entry.Write)))));

        /// <summary>Writes columns of one type as one, with the rows of each in turn.</summary>
        private static void WriteColumn(FlatWriter writer, int from, List<Column> pieces)
        {
            TypeRef type = pieces[0].Type;
            if (type.Kind < Kind.Struct)
            {
                WriteVector(writer, from, pieces);
                return;
            }
            int[] slots = type.HasEnds ? Enumerable.Range(0, 1 + type.Parts.Length).ToArray()
                : type.Declaration!.Fields.Select(field => field.Slot).ToArray();
            int fields = writer.Table(from, slots);
            if (type.HasEnds)
            {
                WriteVector(writer, fields, pieces);
                fields += 4;
            }
            for (int i = 0; i < type.Parts.Length; i++)
                WriteColumn(writer, fields + (4 * i), pieces.ConvertAll(piece => piece.Parts[i]));
        }

        private static void WriteVector(FlatWriter writer, int from, List<Column> pieces)
        {
            TypeRef type = pieces[0].Type;
            long count = pieces.Sum(piece => (long)piece.Count);
            int at = writer.Vector(from, count, type.Width), itemsBefore = 0;
            if (writer.IsMeasuring)
                return;
            writer.Vectors.Add((at, type.Width, (int)count));
            foreach (Column piece in pieces)
            {
                piece.Cells.CopyTo(writer.At(at));
                for (int row = 0; itemsBefore > 0 && row < piece.Count; row++)
                    writer.Put(at + (4 * row), itemsBefore + piece[row]);
                itemsBefore += type.HasEnds ? piece.Parts[0].Count : 0;
                at += piece.Cells.Length;
            }
        }

        private void WriteTable(FlatWriter writer, int from, Declaration type)
        {
            List<Block> blocks = tables[type];
            IReadOnlyList<Field> own = type.IsClass ? type.Fields : type.AllFields;
            int inherited = type.Lineage().Skip(1).Sum(level => level.Fields.Count);
            int fields = writer.Table(from, own.Select(field => field.Slot).Prepend(1).Prepend(0).ToArray());
            writer.Put(fields, blocks[0].FirstId);
            writer.Put(fields + 4, blocks[^1].EndId - blocks[0].FirstId);
            for (int i = 0; i < own.Count; i++)
                WriteColumn(writer, fields + 8 + (4 * i), blocks.ConvertAll(block => block.Columns[inherited + i]));
        }

        private void WriteAnnex(FlatWriter writer, int from, Declaration type)
        {
            List<Field> sides = annexes[type];
            int fields = writer.Table(from, SlotsOf(sides));
            for (int i = 0; i < sides.Count; i++)
                WriteColumn(
                    writer, fields + (4 * i),
                    tables[type].ConvertAll(block => block.Columns[Array.IndexOf(block.Fields, sides[i])]));
        }

        private void WriteOutside(FlatWriter writer, int from)
        {
            int fields = writer.Table(from, 0, 1, 2);
            writer.Numbers(fields, graph.Outside.ConvertAll(outside => (long)outside.Type.Number), 2);
            writer.Numbers(fields + 4, graph.Outside.ConvertAll(outside => outside.Key.Number), 8);
            writer.Numbers(fields + 8, outsideTexts, 4);
        }

        private void WriteExactStrings(FlatWriter writer, int from)
        {
            int fields = writer.Table(from, 0, 1, 2);
            long end = 0;
            writer.Numbers(fields, inexact, 4);
            writer.Numbers(fields + 4, inexact.ConvertAll(index => end += strings[(int)index]!.Length), 4);
            writer.Numbers(fields + 8, inexact.SelectMany(index => strings[(int)index]!.Select(unit => (long)unit)).ToList(), 2);
        }

        private void Use(Declaration? type)
        {
            if (type == null || !used.Add(type))
                return;
            Use(type.Base);
            type.Fields.ForEach(field => Use(field.Type));
        }

        private void Use(TypeRef type)
        {
            if (type.Declaration != null)
                Use(type.Declaration);
            else
                Array.ForEach(type.Parts, Use);
        }

        private string Describe()
        {
            var text = new StringBuilder();
            foreach (Declaration type in used.OrderBy(type => type.Number))
            {
                type.Lines.ForEach(line => text.Append(line).Append('\n'));
                List<Field>? sides = annexes.GetValueOrDefault(type);
                int[]? slots = sides == null ? null : SlotsOf(sides);
                for (int i = 0; i < sides?.Count; i++)
                    text.Append($"field {sides[i]} +{slots![i]} {sides[i].Type}\n");
            }
            return text.Length <= SaveFile.MaxDescriptors
                ? text.ToString()
                : throw new LimitException("the descriptors of a save can have at most 16 MiB");
        }
    }
}
