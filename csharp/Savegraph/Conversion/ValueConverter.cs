using System;
using System.Collections.Generic;
using System.Linq;
using Savegraph.Columns;
using Savegraph.Types;

namespace Savegraph.Conversion
{
    /// <summary>Converts single values to their present types.</summary>
    internal sealed class ValueConverter
    {
        private readonly Graph stored;
        private readonly Schema present;

        /// <summary>Whether a reference of some kind to an ID is lost.</summary>
        private readonly Func<Kind, int, bool> isLost;
        private readonly Defaults defaults;
        private readonly Findings findings;
        private readonly Dictionary<Declaration, FieldMatch> structs = new();

        /// <summary>The present field whose value is being converted; null for the roots and for a box.</summary>
        private Field? field;
        private string subject = "";

        public ValueConverter(Graph stored, Schema present, Func<Kind, int, bool> isLost, Defaults defaults, Findings findings)
        {
            this.stored = stored;
            this.present = present;
            this.isLost = isLost;
            this.defaults = defaults;
            this.findings = findings;
            Outside = stored.Outside.ConvertAll(row => new Outside(present.Find(row.Type.Name) ?? row.Type, row.Key));
        }

        private enum Place
        {
            Field,
            ArrayItem,

            /// <summary>An item of a list or queue, or a value of a map.</summary>
            Item,

            /// <summary>An item of a set, or a key of a map.</summary>
            Key,
        }

        /// <summary>
        /// The stored outside objects under their present classes, and then those that links have come to need.
        /// </summary>
        public List<Outside> Outside { get; }

        /// <summary>Converts the column of a field, of a box or of the roots. The rows that are not kept become blank.</summary>
        public Column ConvertColumn(Column from, TypeRef type, Field? target, string name, Func<int, bool> isKept)
        {
            var to = new Column(type);
            for (int row = 0; row < from.Count; row++)
            {
                if (isKept(row))
                    ConvertField(from, row, to, target, name);
                else
                    to.AddBlank();
            }
            return to;
        }

        private void ConvertField(Column from, int row, Column to, Field? target, string name)
        {
            (Field?, string) outer = (field, subject);
            (field, subject) = (target, name);
            Convert(from, row, Place.Field, to, Place.Field);
            (field, subject) = outer;
        }

        /// <summary>
        /// The present number of a stored constant, or -1 if it is unknown. It counts a removed or unknown one.
        /// </summary>
        private int PresentConstant(Column from, int row, Declaration type)
        {
            string name = from.Type.Declaration!.Constants[(int)from.Bits(row)];
            int number = type.ConstantsByName.GetValueOrDefault(name, -1);
            if (number < 0 || type.RemovedConstants.Contains(name))
                findings.Lose(number < 0 ? LossKind.UnknownData : LossKind.RemovedData, $"{from.Type.Name}.{name}");
            return number;
        }

        private static bool AdmitsNull(TypeRef type, Place place) => type.HasMark
            || (type.Kind == Kind.Weak && place <= Place.ArrayItem);

        private static Place PlaceOf(TypeRef collection, int part) => collection.Kind == Kind.Array ? Place.ArrayItem
            : collection.Kind is Kind.Set or Kind.Map && part == 0 ? Place.Key
            : Place.Item;

        private static bool Widens(TypeRef from, TypeRef to) => from.Kind == to.Kind
            || (from.IsInteger && to.IsInteger && to.Width > from.Width && (to.IsSigned || !from.IsSigned))
            || ((from.IsInteger || from.Kind == Kind.Float32) && to.Kind is Kind.Float32 or Kind.Float64
                && to.Width > from.Width);

        /// <summary>Adds one row, and returns whether the entry that holds the value stays in its collection.</summary>
        private bool Convert(Column from, int row, Place fromPlace, Column to, Place place)
        {
            bool admitsNull = AdmitsNull(to.Type, place);
            if (AdmitsNull(from.Type, fromPlace))
            {
                if (!admitsNull)
                    return Refuse(from, to);
                if (from.IsBlank(row))
                    return Blank(to, true);
            }
            bool hasMark = from.Type.HasMark || to.Type.HasMark;
            if (from.Type.Kind == Kind.Optional)
                (from, row) = (from.Parts[0], from.Begin(row));
            Column inner = to.Type.Kind == Kind.Optional ? to.Parts[0] : to;
            if (from.Type.IsId && inner.Type.IsId)
                return ConvertReference(from, row, to, place, admitsNull);
            if (from.Type.Kind == Kind.Enum && AnswersTo(inner.Type, from.Type))
            {
                int number = PresentConstant(from, row, inner.Type.Declaration!);
                if (number < 0 && admitsNull)
                    return Blank(to, true);
                if (number < 0 && place >= Place.Item)
                    return Blank(to, false);
                if (number < 0 && place == Place.Field)
                    defaults.Add(field!, to);
                else
                    inner.AddBits(number < 0 ? inner.Type.Declaration!.FirstConstant : number);
            }
            else if (!ConvertValue(from, row, inner, hasMark))
            {
                return Refuse(from, to);
            }
            if (inner != to)
                to.EndRow();
            return true;
        }

        private bool AnswersTo(TypeRef type, TypeRef storedType) => type.Kind == storedType.Kind
            && present.Find(storedType.Name) == type.Declaration;

        /// <summary>Adds a value that is no reference or constant, unless there is no rule for it.</summary>
        private bool ConvertValue(Column from, int row, Column to, bool hasMark)
        {
            TypeRef was = from.Type, now = to.Type;
            if (was.IsCollection && now.IsCollection)
            {
                bool hasRule =
                    was.Kind == now.Kind || (was.Kind != Kind.Map && now.Kind is Kind.List or Kind.Queue or Kind.Array);
                if (!hasRule && (hasMark || !from.IsBlank(row)))
                    return false;
                ConvertItems(from, row, to);
            }
            else if (was.Kind == Kind.Struct && AnswersTo(now, was))
            {
                ConvertStruct(from, row, to);
            }
            else if (was.Declaration != null || !Widens(was, now))
            {
                return false;
            }
            else if (was.Kind == now.Kind || now.IsInteger)
            {
                to.AddCopy(from, row);
            }
            else if (now.Kind == Kind.Float32)
            {
                to.Add((float)from.Bits(row));
            }
            else
            {
                to.Add(was.IsInteger ? from.Bits(row) : (double)from.Get<float>(row));
            }
            return true;
        }

        private void ConvertItems(Column from, int row, Column to)
        {
            for (int item = from.Begin(row); item < from[row]; item++)
            {
                int kept = to.Parts[0].Count;
                bool stays = true;
                for (int i = 0; i < to.Parts.Length; i++)
                    stays &= Convert(from.Parts[i], item, PlaceOf(from.Type, i), to.Parts[i], PlaceOf(to.Type, i));
                for (int i = 0; !stays && i < to.Parts.Length; i++)
                    to.Parts[i].Truncate(kept);
            }
            to.EndRow();
        }

        private void ConvertStruct(Column from, int row, Column to)
        {
            Declaration was = from.Type.Declaration!;
            if (!structs.TryGetValue(was, out FieldMatch? match))
                structs[was] = match = new FieldMatch(was.Fields, to.Type.Declaration!, findings);
            match.CountDropped(findings, 1);
            for (int i = 0; i < to.Parts.Length; i++)
            {
                Field part = match.Fields[i];
                if (match.Sources.TryGetValue(part, out int source))
                    ConvertField(from.Parts[source], row, to.Parts[i], part, part.ToString());
                else
                    defaults.Add(part, to.Parts[i]);
            }
        }

        private bool ConvertReference(Column from, int row, Column to, Place place, bool admitsNull)
        {
            Kind was = from.Type.Kind, now = to.Type.Kind;
            if (was != now && (was is not (Kind.Strong or Kind.Weak) || now == Kind.Link))
                return Refuse(from, to);
            int id = from[row];
            if (stored.IsObject(id))
            {
                id = isLost(was, id) ? 0 : id;
                to.WasPlain = from.WasPlain || was == Kind.Strong;
            }
            else if (now == Kind.Link)
            {
                id = ConvertOutside(id, present.Find(to.Type.Name));
            }
            else
            {
                string name = stored.OutsideAt(id).Type.Name;
                Declaration? type = present.Find(name);
                if (type == null)
                    findings.LoseType(present, name, 1);
                id = type == null ? 0 : ConvertOutside(id, type);
            }
            to.Add(id);
            if (id != 0)
                return true;
            findings.Lose(LossKind.DroppedTarget, subject);
            return place == Place.Field || (admitsNull && place != Place.Key);
        }

        private int ConvertOutside(int id, Declaration? type)
        {
            Outside was = stored.OutsideAt(id);
            Field key = was.Type.Key!;
            Declaration? successor = was.Type.IsAbstract ? null : present.Find(was.Type.Name);
            if (type?.Key == null
            || !type.Key.Owner.TryFindField(key.Name, out Field? answering) || answering != type.Key
            || !Widens(key.Type, type.Key.Type)
            || (successor is { IsClass: true } && !successor.Lineage().Contains(type)))
            {
                findings.Refuse(subject, $"names an object by the key {key}, which its present target does not have");
            }
            else if (Outside[id - stored.ObjectCount - 1].Type != type)
            {
                Outside.Add(new Outside(type, was.Key));
                return stored.ObjectCount + Outside.Count;
            }
            return id;
        }

        private bool Refuse(Column from, Column to)
        {
            findings.Refuse(subject, $"cannot take a stored {from.Type} as {to.Type}");
            return Blank(to, true);
        }

        private static bool Blank(Column to, bool stays)
        {
            to.AddBlank();
            return stays;
        }
    }
}
