using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.CompilerServices;
using Savegraph.Columns;

namespace Savegraph
{
    /// <summary>The named roots of a save, with its summary. A root is anything that an <c>any</c> can hold.</summary>
    public sealed class SaveData
    {
        /// <summary>The name of a lone root.</summary>
        public const string Main = "main";

        /// <summary>For each root that was loaded alone, the save that it came from, if that held more.</summary>
        private static readonly ConditionalWeakTable<object, SaveData> Origins = new();

        private readonly OrderedMap<string, object?> roots = new();

        /// <summary>Starts with no roots and an empty summary.</summary>
        public SaveData() : this(new Summary(), Array.Empty<Loss>())
        {
        }

        internal SaveData(Summary summary, IReadOnlyList<Loss> losses)
        {
            Summary = summary;
            Losses = losses;
        }

        /// <summary>What a list of saves shows of this one.</summary>
        public Summary Summary { get; }

        /// <summary>What the load left out.</summary>
        public IReadOnlyList<Loss> Losses { get; }

        /// <summary>The names of the roots.</summary>
        public IReadOnlyCollection<string> Names => (IReadOnlyCollection<string>)roots.Keys;

        /// <summary>A root. Asking for one that is missing is an <see cref="IncompatibleSaveException"/>.</summary>
        public object? this[string name]
        {
            get => roots.TryGetValue(name, out object? root) ? root
                : throw new IncompatibleSaveException(
                    $"the save has no root {Paths.Quote(name)}; it has [{string.Join(", ", Names.Take(20).Select(Paths.Quote))}]");
            set => roots[name ?? throw new ArgumentNullException(nameof(name))] = value;
        }

        /// <summary>A root that must be there, and of this type.</summary>
        public T Get<T>(string name) => this[name] is T root
            ? root
            : throw new IncompatibleSaveException(
                  $"the root {Paths.Quote(name)} is {this[name]?.GetType().ToString() ?? "null"}, not {typeof(T)}");

        /// <summary>Whether there is a root of this name.</summary>
        public bool Contains(string name) => roots.ContainsKey(name);

        /// <summary>Takes a root away, and returns whether it was there.</summary>
        public bool Remove(string name) => roots.Remove(name);

        /// <summary>What a save of this root holds.</summary>
        internal static SaveData Of(object root) => root as SaveData
            ?? (Origins.TryGetValue(root ?? throw new ArgumentNullException(nameof(root)), out SaveData origin)
                ? origin
                : new SaveData { [Main] = root });

        /// <summary>Gives the main root, and keeps the other roots and the summary for when it is saved again.</summary>
        internal T TakeMain<T>()
        {
            // A value has no identity by which it could be known again.
            bool hasMore = roots.Count > 1 || !Summary.IsEmpty;
            if (hasMore && this[Main] is not (null or string or ValueType) and object root)
                Origins.Add(root, this);
            return Get<T>(Main);
        }
    }
}
