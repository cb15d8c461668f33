using System;
using System.Collections.Generic;
using Savegraph.Types;

namespace Savegraph.Binding
{
    /// <summary>The settings of a format. They change only while a new format is being made.</summary>
    internal sealed class Options
    {
        private Dictionary<Type, object> supplied = new();

        public Options(SchemaBinding binding) => Binding = binding;

        public SchemaBinding Binding { get; }

        public long MemoryLimit { get; set; } = 4L << 30;

        public bool IsPacked { get; set; }

        public bool DropsUnknownData { get; set; }

        public bool AllowsOutsideTargets { get; set; }

        public Registry? Registry { get; set; }

        public Options Copy() => (Options)MemberwiseClone();

        /// <summary>Adds a service or an adapter.</summary>
        public void Supply<T>(T value)
            where T : class => supplied = new Dictionary<Type, object>(supplied) { [typeof(T)] = value };

        public T? Find<T>()
            where T : class => (T?)supplied.GetValueOrDefault(typeof(T));

        public T Service<T>()
            where T : class => Find<T>()
                ?? throw new BindingException($"the format has no service {typeof(T)}; WithService gives it one");

        public Field KeyField<T>() => Binding.Find(typeof(T))?.Declaration.Key
            ?? throw new InvalidGraphException($"{typeof(T)} is no class of the schema that has a key");

        /// <summary>The key of an object, with the field within which it is unique; null if its class has none.</summary>
        public (Field Field, Key Key)? IdentityOf(object value) => Binding.Find(value.GetType())?.Declaration.Key is Field key
            ? (key, Binding.Of(key.Owner).KeyOf!(value, new KeyAdapters(this)))
            : null;
    }
}
