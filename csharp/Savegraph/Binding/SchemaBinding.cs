using System;
using System.Collections.Generic;
using System.Linq;
using Savegraph.Types;

namespace Savegraph.Binding
{
    /// <summary>A schema with the C# types that were generated for it.</summary>
    public sealed class SchemaBinding
    {
        /// <summary>The generated code that this runtime understands.</summary>
        private const int Contract = 1;

        private readonly Dictionary<Type, TypeBinding> byType = new();
        private readonly Dictionary<Declaration, TypeBinding> byDeclaration = new();

        private SchemaBinding(Schema schema, TypeBinding[] types)
        {
            Schema = schema;
            foreach (TypeBinding type in BuiltInBoxes.Bind().Concat(types))
            {
                type.Declaration = schema.Find(type.Name) ?? Schema.BuiltInBoxes.Single(box => box.Name == type.Name);
                byType[type.Type] = byDeclaration[type.Declaration] = type;
            }
        }

        internal Schema Schema { get; }

        /// <summary>
        /// The size of the last save, for which the next one makes room at once. It is only a guess, so threads may race.
        /// </summary>
        internal int LastObjectCount { get; set; }

        internal int LastStringCount { get; set; }

        /// <summary>Makes the format of a schema.</summary>
        /// <param name="contract">The kind of code that the compiler has generated.</param>
        /// <param name="name">The name of the schema.</param>
        /// <param name="version">Its version.</param>
        /// <param name="steps">For each step of its history, its name and its former names, with spaces between them.</param>
        /// <param name="descriptors">The lines that describe all its types.</param>
        /// <param name="history">A line for each former or removed name, and for each existing class of Java.</param>
        /// <param name="types">The bindings of its classes, structs and enums.</param>
        public static SaveFormat CreateFormat(
            int contract, string name, int version, string[] steps, string[] descriptors, string[] history, TypeBinding[] types)
        {
            if (contract != Contract)
                throw new BindingException(
                    $"the code for {name} was generated for another release of the runtime; generate it again");
            if (!BitConverter.IsLittleEndian)
                throw new PlatformNotSupportedException("Savegraph needs a little-endian processor");
            var schema = new Schema(name, version, Array.ConvertAll(steps, step => step.Split(' ')[0]));
            foreach (string[] names in steps.Select(step => step.Split(' ')))
                Array.ForEach(names, each => schema.StepsByName[each] = names[0]);
            DescriptorParser.Parse(string.Concat(descriptors.Select(line => line + "\n")), schema, new HashSet<string>());
            schema.AddHistory(history);
            return new SaveFormat(new Options(new SchemaBinding(schema, types)));
        }

        internal TypeBinding? Find(Type type) => byType.GetValueOrDefault(type);

        internal TypeBinding Of(Declaration type) => byDeclaration[type];
    }
}
