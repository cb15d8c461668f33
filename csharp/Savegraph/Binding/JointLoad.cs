using System;
using System.Collections.Generic;
using System.Linq;
using Savegraph.Columns;
using Savegraph.Types;

namespace Savegraph.Binding
{
    /// <summary>Takes the saves of one call through the stages of a load, so that they can refer to each other.</summary>
    internal sealed class JointLoad
    {
        /// <summary>
        /// How often the sets and maps of objects are filled again, while the hash of one key depends on another of them.
        /// </summary>
        private const int MaxRounds = 64;

        private readonly Options options;
        private readonly List<Loader> loaders;
        private Dictionary<(Field, Key), object>? keyed;

        private JointLoad(Options options, IEnumerable<Func<Budget, byte[]>> sources)
        {
            var budget = new Budget(options.MemoryLimit);
            this.options = options;
            loaders = sources.Select(source => new Loader(options, source(budget), budget)).ToList();
        }

        /// <summary>The keyed objects of all the saves. Most loads never ask for them.</summary>
        private Dictionary<(Field, Key), object> Keyed => keyed ??=
            Registry.Index(loaders.SelectMany(loader => loader.KeyedObjects()));

        /// <summary>Loads saves. The check may refuse each one's roots, before any hook runs.</summary>
        public static List<SaveData> Run(Options options, Action<SaveData>? check, params Func<Budget, byte[]>[] sources)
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
            ForEach(loader => loader.Resolve(Find));
            ForEach(loader => loader.FillObjects());
            ForEach(loader => check?.Invoke(loader.Result));
            if (loaders.Any(loader => loader.ExternFills.Count > 0))
            {
                // Adapters may read sets, and the hashes of keys may read externs, so the sets are filled both before and after.
                FillWaiting();
                ForEach(loader => loader.ExternFills.ForEach(fill => fill()));
            }
            if (FillWaiting() is (Loader unsettled, Fault fault))
                throw fault.Report(unsettled.Graph, Fault.OfGraph);
            ForEach(loader => loader.RunHooks(new LoadContext(options, loader.Version, loader.Result.Losses, Find)));
            return loaders.ConvertAll(loader => loader.Result);
        }

        /// <summary>
        /// Fills the sets and maps of objects until all of them find their keys, or else returns the fault of one that does
        /// not.
        /// </summary>
        private (Loader?, Fault?) FillWaiting()
        {
            for (int round = 1; ; round++)
            {
                (Loader?, Fault? Fault) last = loaders.ConvertAll(loader => (loader, Fault: loader.FillWaiting())).FindLast(result => result.Fault != null);
                if (last.Fault == null || round == MaxRounds)
                    return last;
            }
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
