using System;
using System.Collections.Generic;
using System.Linq;

namespace Savegraph.Types
{
    /// <summary>Reads descriptors into a schema, and checks every rule that docs/format.md has for them.</summary>
    internal sealed class DescriptorParser
    {
        private const int MaxSlot = 16000;
        private const int MaxNesting = 32;

        private readonly Schema schema;
        private readonly ISet<string> addOns;
        private readonly Dictionary<Declaration, string> baseNames = new();
        private readonly Dictionary<Field, string> typeTexts = new();
        private readonly HashSet<(Declaration, int)> slots = new();

        private DescriptorParser(Schema schema, ISet<string> addOns)
        {
            this.schema = schema;
            this.addOns = addOns;
        }

        /// <exception cref="FormatException">The text breaks a rule.</exception>
        public static void Parse(string text, Schema schema, ISet<string> addOns)
        {
            Syntax.Require(text.All(c => c is '\n' or (>= ' ' and <= '~')), "a line is not printable ASCII");
            string[] lines = text.Split('\n');
            Syntax.Require(lines[^1].Length == 0, "the last line has no end");
            var parser = new DescriptorParser(schema, addOns);
            // Lines come in any order, so all types are declared before the first member is read.
            foreach (string line in lines.SkipLast(1).OrderBy(IsMember))
            {
                var words = new Queue<string>(line.Split(' ', 8));
                Syntax.Require(words.Count >= 3, "a line is too short");
                Declaration owner = IsMember(line) ? parser.ReadMember(words) : parser.ReadType(words);
                Syntax.Require(words.Count == 0, "a line has an unknown word");
                owner.Lines.Add(line);
            }
            parser.Link();
        }

        private static bool IsMember(string line) => line.StartsWith("field ", StringComparison.Ordinal)
            || line.StartsWith("constant ", StringComparison.Ordinal);

        private static bool TakeFlag(Queue<string> words, string flag) => words.Count > 0 && words.Peek() == flag
            && words.TryDequeue(out _);

        private static string? TakeArgument(Queue<string> words, string prefix) => words.Count > 0
            && words.Peek().StartsWith(prefix, StringComparison.Ordinal) ? words.Dequeue()[prefix.Length..] : null;

        private Declaration ReadType(Queue<string> words)
        {
            Kind kind = words.Dequeue() switch
            {
                "class" => Kind.Strong,
                "struct" => Kind.Struct,
                "enum" => Kind.Enum,
                _ => throw new FormatException("a line starts with an unknown word"),
            };
            var type =
                new Declaration(kind, Syntax.QualifiedName(words.Dequeue(), addOns), Syntax.Number(words.Dequeue(), 64, 65535));
            Syntax.Require(!TypeRef.Words.Contains(type.Name), "a type has the name of a built-in one");
            Syntax.Require(
                schema.ByName.TryAdd(type.Name, type) && schema.ByNumber.TryAdd(type.Number, type),
                "two types have one name or number");
            if (type.IsClass)
            {
                type.IsAbstract = TakeFlag(words, "abstract");
                if (TakeArgument(words, "base=") is string baseName)
                    baseNames[type] = baseName;
                string[] interfaces = TakeArgument(words, "is=")?.Split(',', 257) ?? Array.Empty<string>();
                Syntax.Require(interfaces.Length <= 256, "a class lists too many interfaces");
                type.Interfaces.UnionWith(interfaces.Select(name => Syntax.QualifiedName(name, addOns)));
            }
            return type;
        }

        private Declaration ReadMember(Queue<string> words)
        {
            bool isField = words.Dequeue() == "field";
            string[] path = words.Dequeue().Split('.', 2);
            Declaration owner = schema.Find(path[0]) ?? throw new FormatException("the owner of a member is not described");
            Syntax.Require(path.Length == 2 && isField != (owner.Kind == Kind.Enum), "a member does not fit its owner");
            if (isField)
            {
                ReadField(owner, path[1], words);
                return owner;
            }
            int number = Syntax.Number(words.Dequeue(), 0, 65535);
            if (owner.Constants.Count == 0)
                owner.FirstConstant = number;
            Syntax.Require(
                owner.ConstantsByName.TryAdd(Syntax.Name(path[1]), number) && owner.Constants.TryAdd(number, path[1]),
                "two constants have one name or number");
            return owner;
        }

        private void ReadField(Declaration owner, string name, Queue<string> words)
        {
            string slot = words.Dequeue();
            bool isInAnnex = slot.StartsWith('+');
            var field = new Field(
                owner, name,
                isInAnnex ? Field.AnnexBase + Syntax.Number(slot[1..], 0, MaxSlot)
                    : Syntax.Number(slot, owner.IsClass ? 2 : 0, MaxSlot));
            if (name.StartsWith("$$", StringComparison.Ordinal))
                Syntax.Name(name[2..]);
            else
                Syntax.QualifiedName(field.IsSide ? name[1..] : name, addOns);
            string? addOn = field.IsSide ? null : Syntax.AddOnOf(name);
            Syntax.Require(addOn == null || addOn != Syntax.AddOnOf(owner.Name), "an add-on qualifies a field of its own class");
            Syntax.Require(
                isInAnnex == (field.IsSide || addOn != null) && (owner.IsClass || !isInAnnex),
                "a field has the wrong kind of slot");
            Syntax.Require(
                owner.FieldsByName.TryAdd(name, field) && slots.Add((owner, field.Slot)), "two fields have one name or slot");
            Syntax.Require(words.Count > 0, "a field has no type");
            typeTexts[field] = words.Dequeue();
            if (TakeFlag(words, "key"))
            {
                Syntax.Require(owner.IsClass && owner.Key == null && !isInAnnex, "a field cannot be a key");
                owner.Key = field;
            }
            if (TakeArgument(words, "default=") is string value)
            {
                Syntax.Require(!field.IsSide, "a side field has a default");
                field.Default = Literal.Parse(value);
            }
            owner.Fields.Add(field);
        }

        private void Link()
        {
            List<Declaration> types = schema.ByNumber.Values.OrderBy(type => type.Number).ToList();
            foreach (Declaration type in types.Where(baseNames.ContainsKey))
            {
                type.Base = schema.Find(baseNames[type]);
                Syntax.Require(type.Base is { IsClass: true }, "a base is not a described class");
                type.Base!.Subclasses.Add(type);
            }
            Syntax.Require(types.All(type => !type.Lineage().Skip(64).Any()), "a line of inheritance is too long, or a circle");
            schema.InOrderOfIds.AddRange(Schema.BuiltInBoxes);
            types.Where(type => type.Base == null).ToList().ForEach(LinkFamily);
        }

        private void LinkFamily(Declaration type)
        {
            schema.InOrderOfIds.Add(type);
            if (!type.IsClass)
            {
                ValueTypeOf(type, 0);
                return;
            }
            Syntax.Require(type.Interfaces.All(name => schema.Find(name) == null), "an interface is described as another type");
            foreach (Field field in type.Fields)
            {
                Resolve(field, 0);
                Syntax.Require(
                    type.Base == null || !type.Base.TryFindField(field.Name, out _), "a class repeats a field of its base");
                if (field.IsSide)
                {
                    Syntax.Require(field.Type.HasMark || field.Type.IsCollection, "a side field cannot be empty");
                    Syntax.Require(
                        field.Name[1] == '$' || type.FieldsByName.ContainsKey(field.Name[1..]),
                        "a side field belongs to no field of its class");
                }
            }
            if (type.Key?.Type is TypeRef key)
            {
                Syntax.Require(type.Base?.Key == null, "a class has two keys");
                Syntax.Require(key.IsInteger || (key.Kind == Kind.String && !key.HasMark), "a key is no integer or string");
            }
            type.Key ??= type.Base?.Key;
            type.Subclasses.ForEach(LinkFamily);
        }

        private TypeRef ValueTypeOf(Declaration type, int depth)
        {
            if (type.ValueType == null)
            {
                Syntax.Require(type.Fields.Count + type.Constants.Count > 0, "a struct or enum is empty");
                type.ValueType =
                    new TypeRef(type.Kind, type.Name, type, type.Fields.Select(field => Resolve(field, depth + 1)).ToArray());
            }
            return type.ValueType;
        }

        private TypeRef Resolve(Field field, int depth)
        {
            int at = 0;
            string text = typeTexts[field];
            field.Type = ParseType(text, ref at, depth);
            Syntax.Require(at == text.Length, "a type is malformed");
            return field.Type;
        }

        // The depth only ends the recursion. Its bound is one above the limit, which does not count the struct that owns a field.
        private TypeRef ParseType(string text, ref int at, int depth)
        {
            Syntax.Require(depth <= MaxNesting + 1, "a type is nested too deeply, or a struct holds itself");
            string name = TakeName(text, ref at);
            var kind = (Kind)Array.IndexOf(TypeRef.Words, name);
            TypeRef type;
            if (kind < 0)
            {
                type = schema.Find(name) is { IsClass: false } value
                    ? ValueTypeOf(value, depth)
                    : new TypeRef(Kind.Strong, name, null, Array.Empty<TypeRef>());
            }
            else if (kind is Kind.Weak or Kind.Crossref or Kind.Link)
            {
                Expect(text, ref at, '<');
                string target = TakeName(text, ref at);
                Syntax.Require(
                    !TypeRef.Words.Contains(target) && schema.Find(target) is null or { IsClass: true },
                    "a reference names no class or interface");
                Expect(text, ref at, '>');
                type = new TypeRef(kind, target, null, Array.Empty<TypeRef>());
            }
            else
            {
                var parts = new TypeRef[kind == Kind.Map ? 2 : kind >= Kind.List ? 1 : 0];
                for (int i = 0; i < parts.Length; i++)
                {
                    Expect(text, ref at, i == 0 ? '<' : ',');
                    parts[i] = ParseType(text, ref at, depth + 1);
                }
                if (parts.Length > 0)
                    Expect(text, ref at, '>');
                Syntax.Require(kind != Kind.Queue || !parts[0].HasMark, "a queue has optional items");
                type = new TypeRef(kind, parts);
            }
            if (at < text.Length && text[at] == '?')
            {
                Syntax.Require(kind != Kind.Weak, "a weak reference is optional");
                at++;
                type = type.WithMark();
            }
            Syntax.Require(type.Depth <= MaxNesting && type.Size <= 10000, "a type is nested too deeply, or has too many parts");
            return type;
        }

        private string TakeName(string text, ref int at)
        {
            int start = at;
            while (at < text.Length && text[at] is not ('<' or '>' or ',' or '?'))
                at++;
            return Syntax.QualifiedName(text[start..at], addOns);
        }

        private static void Expect(string text, ref int at, char sign) =>
            Syntax.Require(at < text.Length && text[at++] == sign, "a type is malformed");
    }
}
