using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using Savegraph.Columns;
using Savegraph.Types;

namespace Savegraph.Conversion
{
    /// <summary>
    /// Turns a stored graph into one of the present schema, by docs/conversion.md. Objects keep their IDs, and a column
    /// that needs no change is shared with the file.
    /// </summary>
    internal sealed class Converter
    {
        private readonly Graph stored;
        private readonly Schema present;
        private readonly Budget budget;
        private readonly Findings findings = new();
        private readonly BitArray dropped;
        private readonly Defaults defaults;
        private readonly ValueConverter values;
        private readonly Dictionary<Declaration, bool> unchangedValues = new();
        private readonly bool hasSameOutside;
        private bool hasDropped;
        private bool hasChanged;

        private Converter(Graph stored, Schema present, Budget budget)
        {
            this.stored = stored;
            this.present = present;
            this.budget = budget;
            dropped = new BitArray(stored.ObjectCount + 1);
            defaults = new Defaults(stored.Strings, budget, findings);
            values = new ValueConverter(stored, present, (_, id) => dropped[id], defaults, findings);
            stored.Blocks.ForEach(MarkDropped);
            hasSameOutside = stored.Outside.Select(outside => outside.Type).Distinct().All(HasSamePlace);
            hasChanged = hasDropped || !hasSameOutside;
        }

        public static Graph Convert(Graph stored, Schema present, Budget budget, bool dropsUnknown, out List<Loss> losses)
        {
            var converter = new Converter(stored, present, budget);
            List<Block> blocks = stored.Blocks.ConvertAll(converter.ConvertBlock);
            Column roots = converter.ConvertColumn(stored.Roots, TypeRef.Roots, null, "roots", 0);
            losses = converter.findings.Conclude(dropsUnknown);
            var result = new Graph(present, blocks, roots, stored.Strings, converter.values.Outside);
            if (!converter.hasChanged)
                return result;
            Pruning.Prune(result, converter.defaults, converter.findings);
            losses = converter.findings.Conclude(dropsUnknown);
            try
            {
                Validator.Check(result);
            }
            catch (Fault fault)
            {
                throw new IncompatibleSaveException(
                    "the save does not fit the schema: after its conversion, " + fault.Describe(result));
            }
            return result;
        }

        private Declaration? PresentTypeOf(Declaration type) => type.Number < 64 ? type
            : present.Find(type.Name) is { IsAbstract: false } found && found.Kind == type.Kind ? found
            : null;

        private void MarkDropped(Block block)
        {
            Declaration? type = PresentTypeOf(block.Type);
            if (type == null)
            {
                for (int id = block.FirstId; id < block.EndId; id++)
                    dropped[id] = hasDropped = true;
                if (present.Find(block.Type.Name) == null)
                    findings.LoseType(present, block.Type.Name, block.Count);
                else
                    findings.Refuse(block.Type.Name, "has objects or values in the save, but is now abstract or of another kind");
            }
            else if (type.Kind == Kind.Enum)
            {
                for (int row = 0; row < block.Count; row++)
                {
                    string constant = block.Type.Constants[(int)block.Columns[0].Bits(row)];
                    if (type.ConstantsByName.ContainsKey(constant))
                        continue;
                    dropped[block.FirstId + row] = hasDropped = true;
                    findings.Lose(LossKind.UnknownData, $"{block.Type.Name}.{constant}");
                }
            }
        }

        /// <summary>Whether a class has the same name, bases, interfaces and key as it had.</summary>
        private bool HasSamePlace(Declaration type) => present.Find(type.Name) is { IsClass: true } now && now.Name == type.Name
            && now.Base?.Name == type.Base?.Name && now.Interfaces.IsSupersetOf(type.Interfaces)
            && now.Key?.ToString() == type.Key?.ToString() && now.Key?.Type.Kind == type.Key?.Type.Kind
            && (type.Base == null || HasSamePlace(type.Base));

        private Block ConvertBlock(Block block)
        {
            Declaration? type = PresentTypeOf(block.Type);
            if (type == null)
                return new Block(
                    new Declaration(Kind.Strong, block.Type.Name, 0), block.FirstId, block.Count, Array.Empty<Field>(),
                    Array.Empty<Column>());
            if (!type.IsClass)
            {
                hasChanged |= type.Name != block.Type.Name;
                Column boxes = ConvertColumn(block.Columns[0], type.ValueType!, null, type.Name + " in any", block.FirstId);
                return new Block(type, block.FirstId, block.Count, type.AllFields, new[] { boxes });
            }
            hasChanged |= !HasSamePlace(block.Type);
            var match = new FieldMatch(block.Fields, type, findings);
            match.AddSideFields(block.Fields, type, present, findings);
            match.CountDropped(findings, block.Count);
            hasChanged |= match.Sources.Count < block.Fields.Length;
            var columns = new List<Column>();
            foreach (Field field in match.Fields)
            {
                if (match.Sources.TryGetValue(field, out int source))
                {
                    columns.Add(ConvertColumn(block.Columns[source], field.Type, field, field.ToString(), block.FirstId));
                }
                else
                {
                    budget.ChargeBlock(0, new[] { field });
                    columns.Add(new Column(field.Type));
                    defaults.Add(field, columns[^1], block.Count);
                }
            }
            AbsentFields.List(type, match, columns, block.Count, stored.Strings, budget);
            return new Block(type, block.FirstId, block.Count, match.Fields.ToArray(), columns.ToArray());
        }

        private Column ConvertColumn(Column from, TypeRef type, Field? field, string subject, int firstId)
        {
            if (IsUnchanged(from.Type, type))
                return from.As(type);
            hasChanged = true;
            budget.ChargeValues(from);
            return values.ConvertColumn(from, type, field, subject, row => !dropped[firstId + row]);
        }

        /// <summary>Whether the cells of a stored column mean the same under a present type.</summary>
        private bool IsUnchanged(TypeRef from, TypeRef to)
        {
            if (from.Kind != to.Kind || from.HasMark != to.HasMark || from.Name != to.Name)
                return false;
            if (from.IsId)
                return !hasDropped && (hasSameOutside || from.Kind < Kind.Crossref);
            if (from.Declaration is not Declaration was)
                return from.Parts.Zip(to.Parts, IsUnchanged).All(same => same);
            if (!unchangedValues.TryGetValue(was, out bool isUnchanged))
            {
                Declaration now = to.Declaration!;
                unchangedValues[was] = isUnchanged =
                    was.Fields.Select(field => field.Name).SequenceEqual(now.Fields.Select(field => field.Name))
                    && from.Parts.Zip(to.Parts, IsUnchanged).All(same => same)
                    && was.Constants.All(
                        constant => now.ConstantsByName.GetValueOrDefault(constant.Value, -1) == constant.Key
                            && !now.RemovedConstants.Contains(constant.Value));
            }
            return isUnchanged;
        }
    }
}
