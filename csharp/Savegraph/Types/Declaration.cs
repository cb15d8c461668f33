using System.Collections.Generic;
using System.Linq;

namespace Savegraph.Types
{
    /// <summary>A class, struct or enum, or the box of a built-in type.</summary>
    internal sealed class Declaration
    {
        private Field[]? allFields;

        public Declaration(Kind kind, string name, int number)
        {
            Kind = kind;
            Name = name;
            Number = number;
        }

        /// <summary><see cref="Kind.Strong"/> for a class, and else the kind of its values.</summary>
        public Kind Kind { get; }

        public string Name { get; }

        public int Number { get; }

        public bool IsClass => Kind == Kind.Strong;

        public bool IsAbstract { get; set; }

        /// <summary>Whether the schema binds it to a class that a Java program has written itself.</summary>
        public bool IsExistingInJava { get; set; }

        public Declaration? Base { get; set; }

        /// <summary>The direct subclasses, in ascending order of number.</summary>
        public List<Declaration> Subclasses { get; } = new();

        /// <summary>The interfaces that the class lists itself.</summary>
        public HashSet<string> Interfaces { get; } = new();

        /// <summary>The fields that it declares itself.</summary>
        public List<Field> Fields { get; } = new();

        /// <summary>Its own fields by present and former names. A removed name maps to null.</summary>
        public Dictionary<string, Field?> FieldsByName { get; } = new();

        /// <summary>The numbers of its constants by present and former names. A removed name maps to its replacement.</summary>
        public Dictionary<string, int> ConstantsByName { get; } = new();

        public HashSet<string> RemovedConstants { get; } = new();

        public Dictionary<int, string> Constants { get; } = new();

        public int FirstConstant { get; set; }

        /// <summary>The key of a class, its own or inherited.</summary>
        public Field? Key { get; set; }

        /// <summary>The type of the values of anything but a class.</summary>
        public TypeRef? ValueType { get; set; }

        /// <summary>Its lines in the descriptors.</summary>
        public List<string> Lines { get; } = new();

        /// <summary>The fields of an object, those of the topmost base first, or the one field of a box.</summary>
        public Field[] AllFields => allFields ??= IsClass ? Lineage().Reverse().SelectMany(level => level.Fields).ToArray()
            : new[] { new Field(this, "value", 2) { Type = ValueType! } };

        /// <summary>The class and then its bases.</summary>
        public IEnumerable<Declaration> Lineage()
        {
            for (Declaration? level = this; level != null; level = level.Base)
                yield return level;
        }

        /// <summary>Whether a reference to the class or interface of this name can hold an object of this class.</summary>
        public bool IsA(string target) => IsClass
            && (Name == target || Interfaces.Contains(target) || (Base != null && Base.IsA(target)));

        /// <summary>Looks a stored name up here and in the bases. The field is null if the name is removed.</summary>
        public bool TryFindField(string name, out Field? field) => FieldsByName.TryGetValue(name, out field)
            || (Base != null && Base.TryFindField(name, out field));
    }
}
