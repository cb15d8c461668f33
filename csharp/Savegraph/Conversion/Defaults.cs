using System;
using System.Collections.Generic;
using System.Globalization;
using Savegraph.Columns;
using Savegraph.Types;

namespace Savegraph.Conversion
{
    /// <summary>The values of fields that a save lacks.</summary>
    internal sealed class Defaults
    {
        private readonly List<string?> strings;
        private readonly Budget budget;
        private readonly Findings findings;

        /// <summary>Each default as a column of one row.</summary>
        private readonly Dictionary<Field, Column> made = new();

        public Defaults(List<string?> strings, Budget budget, Findings findings)
        {
            this.strings = strings;
            this.budget = budget;
            this.findings = findings;
        }

        public void Add(Field field, Column to, int count = 1)
        {
            if (!made.TryGetValue(field, out Column? value))
            {
                made[field] = value = new Column(field.Type);
                if (!Make(value, field.Default) || field == field.Owner.Key)
                    findings.Refuse(field.ToString(), "is not in the save, and has no default");
            }
            budget.Charge(count * Budget.CostOf(value, 0, 1));
            for (int i = 0; i < count; i++)
                to.AddCopy(value, 0);
        }

        private static long ParseScalar(TypeRef type, string text)
        {
            CultureInfo culture = CultureInfo.InvariantCulture;
            // The sign is set apart, as Mono reads -0.0 as 0.0. NaN is spelled out, as that of .NET has its sign set.
            bool isNegative = text[0] == '-';
            return type.Kind switch
            {
                Kind.Bool => text == "true" ? 1 : 0,
                Kind.Enum => type.Declaration!.ConstantsByName[text],
                Kind.Float32 => text == "NaN"
                    ? 0x7FC00000
                    : BitConverter.SingleToInt32Bits(float.Parse(text, culture)) | (isNegative ? int.MinValue : 0),
                Kind.Float64 => text == "NaN"
                    ? 0x7FF8L << 48
                    : BitConverter.DoubleToInt64Bits(double.Parse(text, culture)) | (isNegative ? long.MinValue : 0),
                _ => isNegative ? long.Parse(text, culture) : (long)ulong.Parse(text, culture),
            };
        }

        /// <summary>
        /// Adds the value of a literal, or without one the default of the type, and returns whether there is one.
        /// </summary>
        private bool Make(Column to, Literal? literal)
        {
            TypeRef type = to.Type;
            bool exists = true;
            if (type.IsId || (type.HasMark && literal?.Text == null && literal?.Items == null))
            {
                to.AddBlank();
                return type.HasMark || type.Kind == Kind.Weak;
            }
            if (type.Kind == Kind.Struct)
            {
                for (int i = 0; i < to.Parts.Length; i++)
                    exists &= Make(to.Parts[i], literal?.Items![i] ?? type.Declaration!.Fields[i].Default);
            }
            else if (type.Kind == Kind.String)
            {
                to.Add(strings.Count);
                strings.Add(literal?.Text ?? "");
            }
            else if (type.HasEnds)
            {
                if (type.Kind == Kind.Optional)
                    Make(to.Parts[0], literal);
                for (int i = 0; type.Kind == Kind.Bytes && i < literal?.Text!.Length; i += 2)
                    to.Parts[0].Add(Convert.ToByte(literal!.Text!.Substring(i, 2), 16));
                for (int i = 0; type.IsCollection && i < literal?.Items!.Count; i++)
                    Make(to.Parts[i % to.Parts.Length], literal!.Items![i]);
                to.EndRow();
            }
            else
            {
                to.AddBits(literal == null ? type.Declaration?.FirstConstant ?? 0 : ParseScalar(type, literal.Text!));
            }
            return exists;
        }
    }
}
