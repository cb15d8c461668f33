using System;
using System.Collections.Generic;
using System.Linq;

namespace Savegraph.Types
{
    /// <summary>A whole schema, or the part of one that a file describes.</summary>
    internal sealed class Schema
    {
        /// <summary>The boxes of the built-in types, by their numbers.</summary>
        public static readonly Declaration[] BuiltInBoxes = MakeBuiltInBoxes();

        public Schema(string name, int version, string[] steps)
        {
            Name = name;
            Version = version;
            Steps = steps;
        }

        public string Name { get; }

        public int Version { get; }

        public string[] Steps { get; }

        /// <summary>The steps of a present schema, by their present and former names.</summary>
        public Dictionary<string, string> StepsByName { get; } = new();

        public Dictionary<int, Declaration> ByNumber { get; } = new();

        /// <summary>The types by present and former names. A removed name maps to null.</summary>
        public Dictionary<string, Declaration?> ByName { get; } = new();

        /// <summary>The classes and boxes, in the order in which their objects get IDs.</summary>
        public List<Declaration> InOrderOfIds { get; } = new();

        public Declaration? Find(string name) => ByName.GetValueOrDefault(name);

        /// <summary>
        /// Adds former and removed names, from lines of the form <c>NAME [was=NAME,...] [removed] [to=CONSTANT]</c>.
        /// A line <c>NAME java</c> names an existing class of Java.
        /// </summary>
        public void AddHistory(IEnumerable<string> lines)
        {
            foreach (string[] words in lines.Select(line => line.Split(' ')))
            {
                string? Argument(string prefix) =>
                             words.FirstOrDefault(word => word.StartsWith(prefix, StringComparison.Ordinal))?[prefix.Length..];
                string[] path = words[0].Split('.');
                if (words[^1] == "java" && words.Length == 2)
                    Find(words[0])!.IsExistingInJava = true;
                bool isRemoved = words.Skip(1).Contains("removed");
                foreach (string name in (Argument("was=")?.Split(',') ?? Array.Empty<string>()).Append(path[^1]))
                {
                    Declaration? type = Find(path[0]);
                    if (isRemoved && path.Length == 2 && type!.Kind == Kind.Enum)
                        type.RemovedConstants.Add(name);
                    if (path.Length == 1)
                        ByName[name] = type;
                    else if (type!.Kind == Kind.Enum)
                        type.ConstantsByName[name] = type.ConstantsByName[Argument("to=") ?? path[1]];
                    else
                        type.FieldsByName[name] = isRemoved ? null : type.FieldsByName[path[1]];
                }
            }
        }

        private static Declaration[] MakeBuiltInBoxes()
        {
            TypeRef any = new TypeRef(Kind.Any).WithMark();
            Kind[] plain = { Kind.Bool,  Kind.Char,    Kind.Int8,    Kind.Int16,  Kind.Int32,
                             Kind.Int64, Kind.Float32, Kind.Float64, Kind.String, Kind.Bytes };
            return plain.Select(kind => new TypeRef(kind))
                .Append(new TypeRef(Kind.List, any))
                .Append(new TypeRef(Kind.Map, any, any))
                .Select((type, number) => new Declaration(type.Kind, TypeRef.Words[(int)type.Kind], number) { ValueType = type })
                .ToArray();
        }
    }
}
