using System.Collections.Generic;
using Savegraph.Columns;
using Savegraph.Files;

namespace Savegraph
{
    /// <summary>What a save of any schema says about itself. Reading it checks the seal, but makes no objects.</summary>
    public sealed class SaveInfo
    {
        private SaveInfo(SaveFile file)
        {
            SchemaName = file.Schema.Name;
            Version = file.Schema.Version;
            Steps = file.Schema.Steps;
            AddOns = file.AddOns;
            IsPacked = file.IsPacked;
            Summary = file.Summary;
        }

        /// <summary>The name of the schema that wrote it.</summary>
        public string SchemaName { get; }

        /// <summary>The version of that schema.</summary>
        public int Version { get; }

        /// <summary>The steps of that schema's history.</summary>
        public IReadOnlyList<string> Steps { get; }

        /// <summary>The names of its add-ons.</summary>
        public IReadOnlyList<string> AddOns { get; }

        /// <summary>Whether its graph is compressed.</summary>
        public bool IsPacked { get; }

        /// <summary>Its summary, which may be empty.</summary>
        public Summary Summary { get; }

        /// <summary>Reads it from a file.</summary>
        public static SaveInfo Read(string path) =>
            Budget.Guard(() => Read(SaveSources.Of(path)(new Budget(long.MaxValue))));

        /// <summary>Reads it from the bytes of a save.</summary>
        public static SaveInfo Read(byte[] bytes) => Budget.Guard(() => new SaveInfo(new SaveFile(bytes)));
    }
}
