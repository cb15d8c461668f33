using System;
using System.Collections.Generic;
using System.Linq;
using Savegraph.Columns;
using Savegraph.Types;

namespace Savegraph.Conversion
{
    /// <summary>
    /// In an existing class of Java, a field that a save lacks keeps what the constructor gives it. C# has to write a value
    /// for such a field, so it lists the field in the side field <c>$$absent</c>, as docs/java-side-fields.md says.
    /// </summary>
    internal static class AbsentFields
    {
        private const string Name = "$$absent";

        /// <summary>Adds the fields that the match lacks to the lists of its objects, whose columns are given.</summary>
        public static void List(
            Declaration type, FieldMatch match, List<Column> columns, int count, List<string?> strings, Budget budget)
        {
            Declaration? owner = type.Lineage().LastOrDefault(level => level.IsExistingInJava);
            string[] lacking = type.AllFields.Where(field => field.Default == null && !match.Sources.ContainsKey(field))
                .Select(field => field.Name)
                .ToArray();
            int at = match.Fields.FindIndex(field => field.Name == Name);
            if (owner == null || (at < 0 ? lacking.Length == 0 : match.Fields[at].Type.Kind != Kind.String))
                return;
            if (at < 0)
                match.Fields.Add(new Field(owner, Name, Field.AnnexBase) { Type = new TypeRef(Kind.String).WithMark() });

            int Extend(int stored)
            {
                budget.Charge(24L * (strings[stored]?.Length ?? 0));
                IEnumerable<string> before = (strings[stored]?.Split(' ') ?? Array.Empty<string>())
                    .Select(name => type.TryFindField(name, out Field? field) ? field?.Name : null)
                    .OfType<string>();
                string text = string.Join(" ", before.Union(lacking));
                budget.ChargeString(text);
                strings.Add(text);
                return text.Length == 0 ? 0 : strings.Count - 1;
            }

            var extended = new Dictionary<int, int>();
            var lists = new Column(match.Fields[at < 0 ? ^1 : at].Type);
            budget.Charge(4L * count);
            for (int row = 0; row < count; row++)
            {
                int stored = at < 0 ? 0 : columns[at][row];
                if (!extended.TryGetValue(stored, out int index))
                    extended[stored] = index = Extend(stored);
                lists.Add(index);
            }
            if (at < 0)
                columns.Add(lists);
            else
                columns[at] = lists;
        }
    }
}
