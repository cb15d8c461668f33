using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.CompilerServices;
using Savegraph.Columns;
using Savegraph.Loading;
using Savegraph.Saving;
using Savegraph.Types;

namespace Savegraph.Binding
{
    /// <summary>
    /// Keeps the side fields of loaded objects, which mean nothing in C#, until those objects are saved again. Their
    /// values hang on the objects in a weak table, so generated classes need no member for them.
    /// </summary>
    internal static class KeptSideFields
    {
        public static readonly ConditionalWeakTable<object, List<(Field Field, object? Value)>> Kept = new();

        public static void Read(Loader loader, Block block, int row, object target)
        {
            for (int i = block.Type.AllFields.Length; i < block.Fields.Length; i++)
            {
                if (!block.Columns[i].IsBlank(row))
                    Kept.GetValue(target, _ => new()).Add((block.Fields[i], ReadValue(loader, block.Columns[i], row)));
            }
        }

        public static void Write(Saver saver, Draft draft, object source, int number)
        {
            if (!Kept.TryGetValue(source, out List<(Field Field, object? Value)> values))
                return;
            foreach ((Field own, object? value) in values)
            {
                // The objects may come from several loads, each with fields of its own.
                if (!saver.SideFields.TryGetValue((own.Owner, own.Name), out Field? field))
                {
                    bool IsRelated(Field other) => other.Owner.IsA(own.Owner.Name) || own.Owner.IsA(other.Owner.Name);
                    if (saver.SideFields.Values.Any(other => other.Name == own.Name && IsRelated(other)))
                        saver.Note(Clash(own, number));
                    saver.SideFields[(own.Owner, own.Name)] = field = own;
                }
                if (field == own || field.Type.ToString() == own.Type.ToString())
                    WriteValue(saver, ColumnOf(draft, field), value);
                else
                    saver.Note(Clash(own, number));
            }
        }

        /// <summary>The column of a side field, with an empty row for each object so far that has no value in it.</summary>
        public static Column ColumnOf(Draft draft, Field field)
        {
            if (!draft.Sides.TryGetValue(field, out Column? column))
                draft.Sides[field] = column = new Column(field.Type);
            while (column.Count < draft.Count)
                column.AddBlank();
            return column;
        }

        private static Fault Clash(Field field, int number) =>
            new(number, $"has the side field {field}, which objects from another save have with another type or class");

        // A scalar is kept as its bits, and a struct or collection as an array of its parts, a map's keys and values in turn.
        private static object? ReadValue(Loader loader, Column column, int row)
        {
            Kind kind = column.Type.Kind;
            if (kind <= Kind.Enum)
                return column.Bits(row);
            if (kind == Kind.String)
                return loader.Graph.Strings[column[row]];
            if (kind == Kind.Link)
                return column[row] == 0 ? null : (object)loader.Graph.OutsideAt(column[row]).Key;
            if (kind == Kind.Bytes)
                return column.Parts[0].Cells[column.Begin(row)..column[row]].ToArray();
            if (column.Type.IsId)
                return loader.ValueOf(column[row]);
            (int first, int end) = column.PartRows(row, row + 1);
            return Enumerable.Range(first, end - first)
                .SelectMany(item => column.Parts.Select(part => ReadValue(loader, part, item)))
                .ToArray();
        }

        private static void WriteValue(Saver saver, Column column, object? value)
        {
            Kind kind = column.Type.Kind;
            if (value == null)
                column.AddBlank();
            else if (kind <= Kind.Enum)
                column.AddBits((long)value);
            else if (kind == Kind.String)
                column.Add(saver.IndexOf((string)value));
            else if (kind == Kind.Link)
                column.Add(saver.MentionLink((Key)value, column));
            else if (kind == Kind.Bytes)
                new ColumnWriter(saver, column).Scalars((byte[])value);
            else if (kind == Kind.Any)
                new ColumnWriter(saver, column).Any(value);
            else if (column.Type.IsId)
                new ColumnWriter(saver, column).Reference(value);
            else
                WriteParts(saver, column, (object?[])value);
        }

        private static void WriteParts(Saver saver, Column column, object?[] parts)
        {
            for (int i = 0; i < parts.Length; i++)
                WriteValue(saver, column.Parts[i % column.Parts.Length], parts[i]);
            if (column.Type.HasEnds)
                column.EndRow();
        }
    }
}
