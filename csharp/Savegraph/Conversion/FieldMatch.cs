using System;
using System.Collections.Generic;
using System.Linq;
using Savegraph.Types;

namespace Savegraph.Conversion
{
    /// <summary>Which stored field each present field of one class or struct takes its values from.</summary>
    internal sealed class FieldMatch
    {
        private readonly List<(LossKind Kind, string Name)> dropped = new();

        public FieldMatch(IReadOnlyList<Field> stored, Declaration present, Findings findings)
        {
            Fields = present.IsClass ? present.AllFields.ToList() : present.Fields.ToList();
            for (int i = 0; i < stored.Count; i++)
            {
                if (stored[i].IsSide)
                    continue;
                bool isKnown = present.TryFindField(stored[i].Name, out Field? field);
                if (field == null)
                    dropped.Add((isKnown ? LossKind.RemovedData : LossKind.UnknownData, stored[i].ToString()));
                else if (!Sources.TryAdd(field, i))
                    findings.Refuse(field.ToString(), $"answers to both {stored[Sources[field]]} and {stored[i]}");
            }
        }

        public List<Field> Fields { get; }

        /// <summary>The position among the stored fields, for each present one that the save has.</summary>
        public Dictionary<Field, int> Sources { get; } = new();

        /// <summary>Counts the removed and unknown fields of some objects or values.</summary>
        public void CountDropped(Findings findings, int count) =>
            dropped.ForEach(field => findings.Lose(field.Kind, field.Name, count));

        /// <summary>Adds the side fields of a class, each where its field or object has gone.</summary>
        public void AddSideFields(Field[] stored, Declaration present, Schema schema, Findings findings)
        {
            var names = new HashSet<string>();
            for (int i = 0; i < stored.Length; i++)
            {
                Field side = stored[i], moved;
                if (!side.IsSide)
                    continue;
                if (side.Name[1] == '$')
                {
                    Declaration? owner = schema.Find(side.Owner.Name);
                    moved = new Field(owner != null && present.Lineage().Contains(owner) ? owner : present, side.Name, side.Slot);
                }
                else if (present.TryFindField(side.Name[1..], out Field? subject) && subject != null)
                {
                    moved = new Field(subject.Owner, "$" + subject.Name, side.Slot);
                }
                else
                {
                    continue;
                }
                moved.Type = Retype(side.Type, schema)!;
                if (moved.Type == null)
                {
                    findings.Refuse(moved.ToString(), $"is a side field of type {side.Type}, which the schema cannot hold");
                }
                else if (names.Add(moved.Name))
                {
                    Fields.Add(moved);
                    Sources[moved] = i;
                }
            }
        }

        /// <summary>A stored type under the present names; null if a struct, an enum or the target of a link is gone.</summary>
        private static TypeRef? Retype(TypeRef stored, Schema schema)
        {
            Declaration? named = schema.Find(stored.Name);
            if (stored.Declaration != null)
                return named?.Kind == stored.Kind ? named.ValueType : null;
            TypeRef?[] parts = Array.ConvertAll(stored.Parts, part => Retype(part, schema));
            bool isGone =
                parts.Contains(null) || named is { IsClass: false } || (stored.Kind == Kind.Link && named?.Key == null);
            return isGone ? null : new TypeRef(stored.Kind, named?.Name ?? stored.Name, null, parts!, stored.HasMark);
        }
    }
}
