using System;
using System.Linq;

namespace Savegraph.Types
{
    /// <summary>The type of a field, or of a part of one.</summary>
    internal sealed class TypeRef
    {
        /// <summary>The word for each kind in descriptors; empty if it has none.</summary>
        public static readonly string[] Words = ("bool char int8 int16 int32 int64 uint8 uint16 uint32 uint64 float32 float64  "
                                                 + "string any  weak crossref link   bytes list queue set array map")
                                                    .Split(' ');

        private static readonly int[] Widths = { 1, 2, 1, 2, 4, 8, 1, 2, 4, 8, 4, 8, 2 };

        public readonly Kind Kind;

        /// <summary>The name of the enum or struct, or of the target of a reference.</summary>
        public readonly string Name;

        /// <summary>The declaration of an enum or struct.</summary>
        public readonly Declaration? Declaration;

        /// <summary>The item, the key and value, or the fields of a struct.</summary>
        public readonly TypeRef[] Parts;

        /// <summary>
        /// Whether it is written with a question mark. Strings and references have one without being
        /// <see cref="Kind.Optional"/>, as their 0 is null.
        /// </summary>
        public readonly bool HasMark;

        /// <summary>The bytes of one cell of its vector; 0 for a struct, which has none.</summary>
        public readonly int Width;

        /// <summary>How many collections, optionals and structs lie around its innermost value.</summary>
        public readonly int Depth;

        /// <summary>Its number of parts, as the format counts them for its limit.</summary>
        public readonly int Size;

        /// <summary>In the keys of how many maps its deepest value lies.</summary>
        public readonly int KeyDepth;

        /// <summary>Whether a value can contain an ID.</summary>
        public readonly bool HoldsIds;

        /// <summary>Whether a value can contain an object, which a link does not.</summary>
        public readonly bool HoldsObjects;

        public TypeRef(Kind kind, params TypeRef[] parts) : this(kind, "", null, parts, kind == Kind.Optional)
        {
        }

        public TypeRef(Kind kind, string name, Declaration? declaration, TypeRef[] parts, bool hasMark = false)
        {
            Kind = kind;
            Name = name;
            Declaration = declaration;
            HasMark = hasMark;
            Parts = kind == Kind.Bytes ? new[] { new TypeRef(Kind.UInt8) } : parts;
            Width = kind <= Kind.Enum ? Widths[(int)kind] : kind == Kind.Struct ? 0 : 4;
            HoldsIds = IsId || parts.Any(part => part.HoldsIds);
            HoldsObjects = (IsId && kind != Kind.Link) || parts.Any(part => part.HoldsObjects);
            Size = 1;
            if (kind >= Kind.Struct && kind != Kind.Bytes)
            {
                Depth = 1 + parts.Max(part => part.Depth);
                Size = (kind == Kind.Struct ? 1 : 2) + parts.Sum(part => part.Size);
                KeyDepth = Math.Max(parts.Max(part => part.KeyDepth), kind == Kind.Map ? parts[0].KeyDepth + 1 : 0);
            }
        }

        /// <summary>The type of the column that holds the roots of a save.</summary>
        public static TypeRef Roots { get; } = new(Kind.Map, new TypeRef(Kind.String), new TypeRef(Kind.Any).WithMark());

        public bool IsInteger => Kind >= Kind.Int8 && Kind <= Kind.UInt64;

        public bool IsSigned => Kind >= Kind.Int8 && Kind <= Kind.Int64;

        public bool IsId => Kind >= Kind.Any && Kind <= Kind.Link;

        /// <summary>Whether its vector holds the end of each row within its parts.</summary>
        public bool HasEnds => Kind >= Kind.Optional;

        public bool IsCollection => Kind >= Kind.List;

        public TypeRef WithMark() => Kind == Kind.String || IsId ? new TypeRef(Kind, Name, null, Parts, true)
            : new TypeRef(Kind.Optional, this);

        public override string ToString()
        {
            string word = Words[(int)Kind];
            string plain = Kind == Kind.Optional ? Parts[0].ToString()
                : word.Length == 0 ? Name
                : IsCollection ? $"{word}<{string.Join(",", Parts.AsEnumerable())}>"
                : Name.Length > 0 ? $"{word}<{Name}>"
                : word;
            return HasMark ? plain + "?" : plain;
        }
    }
}
