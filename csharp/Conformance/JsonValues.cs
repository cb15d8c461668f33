using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Reflection;
using Savegraph.Binding;
using Savegraph.Types;

namespace Savegraph.Conformance
{
    /// <summary>
    /// Prints loaded objects as docs/json.md says. It reads their fields by reflection, so it shares no code with a save.
    /// </summary>
    internal sealed class JsonValues
    {
        private readonly Options options;
        private readonly Dictionary<object, int> ids = new(ReferenceEqualityComparer.Instance);
        private readonly List<object> held = new();
        private readonly HashSet<Field> sides = new();

        private JsonValues(Options options) => this.options = options;

        public static string Print(SaveFormat format, SaveData data)
        {
            var printer = new JsonValues(format.Options);
            Schema schema = format.Options.Binding.Schema;
            // The first pass only finds the objects, which the second needs to know for weak and cross references.
            string roots = "";
            var objects = new List<string>();
            for (int pass = 0; pass < 2; pass++)
            {
                roots = Members(data.Names.Select(name => (name, printer.Value(TypeRef.Roots.Parts[1], data[name]))));
                objects.Clear();
                for (int i = 0; i < printer.held.Count; i++)
                    objects.Add(printer.Object(printer.held[i]));
            }
            return Members(new (string, string?)[] {
                ("schema", Quote(schema.Name)),
                ("version", $"{schema.Version}"),
                ("steps", schema.Steps.Length == 0 ? null : Items(schema.Steps.Select(Quote))),
                ("descriptors",
                 printer.sides.Count == 0
                     ? null
                     : Items(printer.sides.OrderBy(side => side.Slot)
                                 .Select(side => Quote($"field {side} +{side.Slot - Field.AnnexBase} {side.Type}"))
                                 .Distinct())),
                ("summary", Members(data.Summary.Entries.Select(entry => (entry.Key, (string?)Quote(entry.Value))))),
                ("thumbnail", data.Summary.Thumbnail is byte[] image ? Quote(Convert.ToBase64String(image)) : null),
                ("roots", roots),
                ("objects", Items(objects)),
            });
        }

        private static string Quote(string text) =>
            $"\"{string.Concat(text.Select(c => c is < ' ' or > '~' or '"' or '\\' ? $"\\u{(int)c:x4}" : c.ToString()))}\"";

        private static string Items(IEnumerable<string?> items) => $"[{string.Join(",", items)}]";

        private static string Members(IEnumerable<(string Name, string? Value)> members) =>
            "{" + string.Join(",",
                members.Where(each => each.Value != null).Select(each => $"{Quote(each.Name)}:{each.Value}")) + "}";

        private static string Member(string name, string? value) => Members([(name, value)]);

        private static IEnumerable<object?> FieldsOf(object value, Type? type) => type == null
            ? []
            : FieldsOf(value, type.BaseType)
                  .Concat(type.GetFields(BindingFlags.Public | BindingFlags.Instance | BindingFlags.DeclaredOnly)
                              .OrderBy(field => field.MetadataToken)
                              .Select(field => field.GetValue(value)));

        private static object? Property(object value, string name) => value.GetType().GetProperty(name)!.GetValue(value);

        private static string Number(double value, string text, string nanBits) => double.IsNaN(value)
            ? Quote(nanBits is "7fc00000" or "7ff8000000000000" ? "NaN" : "NaN:" + nanBits)
            : double.IsInfinity(value) || text == "-0" ? Quote(text == "-0" ? "-0.0" : text)
            : text;

        private static string KeyOf(Declaration type, Key key) => key.Text != null
            ? Quote(key.Text)
            : Integer(type.Key!.Type, key.Spell(type.Key.Type.Kind == Kind.UInt64));

        private static string Integer(TypeRef type, string digits) => type.Width == 8 ? Quote(digits) : digits;

        private Declaration TypeOf(object value) => options.Binding.Find(value.GetType())!.Declaration;

        private string Object(object value)
        {
            List<(Field Field, object? Value)> kept = KeptSideFields.Kept.TryGetValue(value, out var found) ? found : [];
            sides.UnionWith(kept.Select(side => side.Field));
            string? side = kept.Count == 0 ? null
                : Members(kept.Select(side => (side.Field.Name, Value(side.Field.Type, side.Value, true))));
            return Members([
                ("$id", $"\"{ids[value]}\""),
                ("$class", Quote(TypeOf(value).Name)),
                .. Fields(TypeOf(value).AllFields, FieldsOf(value, value.GetType()), false),
                ("$side", side)
            ]);
        }

        private IEnumerable<(string, string?)> Fields(IEnumerable<Field> fields, IEnumerable<object?> values, bool isKept) =>
            fields.Zip(values, (field, value) => (field.Name, Value(field.Type, value, isKept)));

        /// <summary>Prints a field's value, or one in the form in which side fields are kept.</summary>
        private string? Value(TypeRef type, object? value, bool isKept = false)
        {
            if (value is null)
                return "null";
            CultureInfo culture = CultureInfo.InvariantCulture;
            switch (type.Kind)
            {
                case Kind.Bool:
                    return Convert.ToBoolean(value, culture) ? "true" : "false";
                case Kind.Char or Kind.String:
                    return Quote(value as string ?? Convert.ToChar(value, culture).ToString());
                case Kind.Float32:
                    float single = value as float? ?? BitConverter.Int32BitsToSingle((int)(long)value);
                    return Number(single, single.ToString(culture), $"{BitConverter.SingleToInt32Bits(single):x8}");
                case Kind.Float64:
                    double number = value as double? ?? BitConverter.Int64BitsToDouble((long)value);
                    return Number(number, number.ToString(culture), $"{BitConverter.DoubleToInt64Bits(number):x16}");
                case Kind.Enum:
                    return Quote(type.Declaration!.Constants[Convert.ToInt32(value, culture)]);
                case < Kind.Enum:
                    return Integer(
                        type, Convert.ToString(isKept && type.Kind == Kind.UInt64 ? (ulong)(long)value : value, culture)!);
                case Kind.Bytes:
                    return Quote(Convert.ToBase64String((byte[])value));
                case Kind.Struct:
                    return Members(
                        Fields(type.Declaration!.Fields, isKept ? (object?[])value : FieldsOf(value, value.GetType()), isKept));
                case Kind.Optional:
                    return Value(type.Parts[0], isKept ? ((object?[])value).SingleOrDefault() : value, isKept);
                case Kind.Link:
                    return Member(
                        "$link", KeyOf(options.Binding.Schema.Find(type.Name)!, value as Key? ?? (Key)Property(value, "Key")!));
                case Kind.Any when TypeOf(value) is { IsClass: false } box:
                    string? content = Value(box.ValueType!, value);
                    return box.Kind is Kind.Bool or Kind.Int32 or Kind.String or Kind.List ? content : Member(box.Name, content);
                case < Kind.Link:
                    return Reference(type, value);
                default:
                    return Collection(type, value, isKept);
            }
        }

        private string Reference(TypeRef type, object target)
        {
            if (type.Kind <= Kind.Strong && ids.TryAdd(target, ids.Count))
                held.Add(target);
            if (ids.TryGetValue(target, out int id))
                return Member("$ref", $"\"{id}\"");
            return type.Kind == Kind.Crossref && options.IdentityOf(target) is (_, Key key)
                ? Members([("$class", Quote(TypeOf(target).Name)), ("$key", KeyOf(TypeOf(target), key))])
                : "null";
        }

        private string Collection(TypeRef type, object value, bool isKept)
        {
            IEnumerable<object?> items = ((IEnumerable)value).Cast<object?>();
            // A kept map has its keys and values in turn.
            IEnumerable<object?[]> entries = type.Kind == Kind.Map && !isKept
                ? items.Select(pair => new[] { Property(pair!, "Key"), Property(pair!, "Value") })
                : items.Chunk(type.Parts.Length);
            bool IsLive(string?[] texts) =>
                type.Kind == Kind.Array
                    || !type.Parts.Zip(texts).Any(part => part.First.Kind == Kind.Weak && part.Second == "null");
            return Items(entries.Select(entry => type.Parts.Zip(entry, (part, item) => Value(part, item, isKept)).ToArray())
                .Where(IsLive)
                .Select(texts => type.Kind == Kind.Map ? Items(texts) : texts[0]));
        }
    }
}
