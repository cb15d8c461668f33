using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Savegraph.Binding;
using Savegraph.Columns;
using Savegraph.Files;
using Savegraph.Loading;
using Savegraph.Saving;

namespace Savegraph
{
    /// <summary>
    /// Saves and loads the objects of one schema. The generated class of the schema has one in <c>Format</c>.
    /// It is immutable and thread-safe, and each <c>With</c> method gives a configured copy.
    /// </summary>
    public sealed class SaveFormat
    {
        internal SaveFormat(Options options) => Options = options;

        internal Options Options { get; }

        /// <summary>Replaces a file, atomically and durably, by a save of a root or of a <see cref="SaveData"/>.</summary>
        public void Save(object root, string path) => AtomicFile.Write(path, ToBytes(root));

        /// <summary>Writes a save to a stream, which stays open.</summary>
        public void Save(object root, Stream stream)
        {
            Snapshot snapshot = Snapshot(root);
            snapshot.Write(stream);
            snapshot.Release();
        }

        /// <summary>The bytes of a save.</summary>
        public byte[] ToBytes(object root)
        {
            Snapshot snapshot = Snapshot(root);
            byte[] bytes = snapshot.ToBytes();
            snapshot.Release();
            return bytes;
        }

        /// <summary>Copies the state of the objects, so that another thread can write it while they change.</summary>
        public Snapshot Snapshot(object root) => Budget.Guard(
            () =>
            {
                SaveData data = SaveData.Of(root);
                var saver = new Saver(Options);
                saver.Walk(data, true);
                return new Snapshot(IdAssignment.Finish(saver), data.Summary.Copy(), Options);
            });

        /// <summary>
        /// Loads the root named <c>main</c> from a file. The other roots and the summary stay with it, and are written again
        /// when it is saved.
        /// </summary>
        public T Load<T>(string path) => Main<T>(SaveSources.Of(path));

        /// <summary>The same for the rest of a stream, which stays open.</summary>
        public T Load<T>(Stream stream) => Main<T>(SaveSources.Of(stream));

        /// <summary>The same for the bytes of a save.</summary>
        public T FromBytes<T>(byte[] bytes) => Main<T>(SaveSources.Of(bytes));

        /// <summary>Loads all roots of a file, and its summary.</summary>
        public SaveData Read(string path) => ReadTogether(path)[0];

        /// <summary>Loads all roots and the summary from the rest of a stream, which stays open.</summary>
        public SaveData Read(Stream stream) => JointLoad.Run(Options, null, SaveSources.Of(stream))[0];

        /// <summary>Loads all roots and the summary from the bytes of a save.</summary>
        public SaveData Read(byte[] bytes) => JointLoad.Run(Options, null, SaveSources.Of(bytes))[0];

        /// <summary>Loads files that may have cross references to each other: all of them, or none.</summary>
        public IReadOnlyList<SaveData> ReadTogether(params string[] paths) =>
            JointLoad.Run(Options, null, paths.Select(SaveSources.Of).ToArray());

        /// <summary>A link to an object whose class has a key.</summary>
        public Link<T> LinkTo<T>(T target)
            where T : class => new(Registry.IdentityOf(Options, target).Item2);

        /// <summary>A format that compresses the graph in what it saves. Every format loads both kinds.</summary>
        public SaveFormat WithPacking() => With(options => options.IsPacked = true);

        /// <summary>
        /// A format whose loads may take this many bytes, in place of 4 GiB. It refuses to save what it could not load.
        /// </summary>
        public SaveFormat WithMemoryLimit(long bytes) => With(options => options.MemoryLimit = bytes);

        /// <summary>
        /// A format that drops data which the schema does not know, and lists it in <see cref="SaveData.Losses"/>.
        /// </summary>
        public SaveFormat WithUnknownDataDropped() => With(options => options.DropsUnknownData = true);

        /// <summary>
        /// A format that saves a cross reference even if its target is neither in the save nor in the registry.
        /// </summary>
        public SaveFormat WithOutsideTargets() => With(options => options.AllowsOutsideTargets = true);

        /// <summary>A format that finds the targets of cross references in a registry, and adds what it loads to it.</summary>
        public SaveFormat WithRegistry(Registry registry) => registry.Options.Binding == Options.Binding
            ? With(options => options.Registry = registry)
            : throw new ArgumentException("the registry is for another schema", nameof(registry));

        /// <summary>A format whose hooks get this object when they ask for the service <typeparamref name="T"/>.</summary>
        public SaveFormat WithService<T>(T service)
            where T : class => With(options => options.Supply(service));

        /// <summary>
        /// A format that stores the externs of type <typeparamref name="T"/> as <typeparamref name="TStored"/>.
        /// </summary>
        public SaveFormat WithAdapter<T, TStored>(Func<T, TStored> toStored, Func<TStored, T> fromStored) =>
            With(options => options.Supply(new Adapter<T, TStored>(toStored) { FromStored = fromStored }));

        /// <summary>
        /// The same for an extern that holds objects. A load creates it empty, and fills it once the objects have their
        /// fields.
        /// </summary>
        public SaveFormat WithAdapter<T, TStored>(Func<T, TStored> toStored, Func<T> create, Action<T, TStored> fill)
            where T : class => With(options => options.Supply(new Adapter<T, TStored>(toStored) { Create = create, Fill = fill }));

        // The root is checked before any hook runs and before the registry changes.
        private T Main<T>(SaveSource source) =>
            JointLoad.Run(Options, data => data.Get<T>(SaveData.Main), source)[0].TakeMain<T>();

        private SaveFormat With(Action<Options> change)
        {
            Options copy = Options.Copy();
            change(copy);
            return new SaveFormat(copy);
        }
    }
}
