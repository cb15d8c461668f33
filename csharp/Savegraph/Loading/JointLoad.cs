using System;
using System.Collections.Generic;
using System.Linq;
using Savegraph.Binding;
using Savegraph.Columns;
using Savegraph.Files;
using Savegraph.Types;

namespace Savegraph.Loading
{
    /// <summary>Takes the saves of one call through the stages of a load, so that they can refer to each other.</summary>
    internal sealed class JointLoad
    {
        private readonly Options options;
        private readonly List<Loader> loaders;
        private Dictionary<(Field, Key), object>? keyed;

        private JointLoad(Options options, IEnumerable<SaveSource> sources)
        {
            var budget = new Budget(options.MemoryLimit);
            this.options = options;
            loaders = sources.Select(source => new Loader(options, source(budget), budget)).ToList();
        }

        /// <summary>The keyed objects of all the saves. Most loads never ask for them.</summary>
        private Dictionary<(Field, Key), object> Keyed => keyed ??=
            Registry.Index(loaders.SelectMany(loader => loader.KeyedObjects()));

        /// <summary>Loads saves. The check may refuse each one's roots, before any hook runs.</summary>
        public static List<SaveData> Run(Options options, Action<SaveData>? check, params SaveSource[] sources)
        {
            JointLoad load = Budget.Guard(() => new JointLoad(options, sources));
            List<SaveData> results = Budget.Guard(() => load.MakeObjects(check));
            options.Registry?.Admit(load.Keyed);
            // A hook may have kept its context, which finds objects through the loaders.
            if (!load.loaders.Any(loader => loader.HasHooks))
                load.loaders.ForEach(loader => loader.Release());
            return results;
        }

        private List<SaveData> MakeObjects(Action<SaveData>? check)
        {
            ForEach(loader => loader.CreateObjects());
            if (options.Registry != null || loaders.Count > 1)
            {
                // Indexing finds a key that two of the saves hold.
                Dictionary<(Field, Key), object> arriving = Keyed;
                options.Registry?.RequireFree(arriving);
            }
            ForEach(loader => CrossReferences.Resolve(loader, Find));
            ForEach(loader => loader.FillObjects());
            ForEach(loader => check?.Invoke(loader.Result));
            ForEach(loader => loader.ExternFills.ForEach(fill => fill()));
            ForEach(loader => loader.IndexWaiting());
            ForEach(loader => loader.RunHooks(new LoadContext(options, loader.Version, loader.Result.Losses, Find)));
            return loaders.ConvertAll(loader => loader.Result);
        }

        private object? Find((Field, Key) identity) => Keyed.GetValueOrDefault(identity) ?? options.Registry?.Find(identity);

        private void ForEach(Action<Loader> stage)
        {
            foreach (Loader loader in loaders)
            {
                try
                {
                    stage(loader);
                }
                catch (Fault fault)
                {
                    throw fault.Report(loader.Graph, Fault.OfGraph);
                }
            }
        }
    }
}
