using System;
using System.Collections.Generic;
using Savegraph.Binding;
using Savegraph.Types;

namespace Savegraph
{
    /// <summary>For a class that has something to do before it is saved.</summary>
    public interface IBeforeSave
    {
        /// <summary>Runs once for each object in a save, before its fields are read.</summary>
        void BeforeSave(SaveContext context);
    }

    /// <summary>For a class that has something to do after it is loaded.</summary>
    public interface IAfterLoad
    {
        /// <summary>Runs once all objects have their fields, and after the hooks of the objects that this one holds.</summary>
        void AfterLoad(LoadContext context);
    }

    /// <summary>What a hook can ask for during a save.</summary>
    public sealed class SaveContext
    {
        private readonly Options options;

        internal SaveContext(Options options) => this.options = options;

        /// <summary>What <see cref="SaveFormat.WithService"/> was given for this type.</summary>
        public T Service<T>()
            where T : class => options.Service<T>();
    }

    /// <summary>What a hook can ask for during a load.</summary>
    public sealed class LoadContext
    {
        private readonly Options options;
        private readonly Func<(Field, Key), object?> find;

        internal LoadContext(Options options, int version, IReadOnlyList<Loss> losses, Func<(Field, Key), object?> find)
        {
            this.options = options;
            this.find = find;
            Version = version;
            Losses = losses;
        }

        /// <summary>The version of the schema that wrote the save.</summary>
        public int Version { get; }

        /// <summary>What this load leaves out.</summary>
        public IReadOnlyList<Loss> Losses { get; }

        /// <summary>What <see cref="SaveFormat.WithService"/> was given for this type.</summary>
        public T Service<T>()
            where T : class => options.Service<T>();

        /// <summary>The target of a link in this load or in the registry, or null.</summary>
        public T? Find<T>(Link<T> link)
            where T : class => find((options.KeyField<T>(), link.Key)) as T;
    }
}
