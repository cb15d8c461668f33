using System;
using System.Buffers;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.CompilerServices;
using Savegraph.Binding;
using Savegraph.Collections;
using Savegraph.Columns;
using Savegraph.Conversion;
using Savegraph.Files;
using Savegraph.Types;

namespace Savegraph.Loading
{
    /// <summary>
    /// Makes the objects of one save: all of them first, and then their fields, so nothing recurses over references.
    /// </summary>
    internal sealed class Loader
    {
        /// <summary>The sets and maps whose keys hold objects. Until they are indexed, a search compares all their keys.</summary>
        private readonly List<(Column Column, int Row, IHashed Table)> unindexed = new();

        private readonly Dictionary<Block, (TypeBinding, ColumnReader[])> readers = new();
        private List<int>? order;
        private int held;

        public Loader(Options options, byte[] bytes, Budget budget)
        {
            Options = options;
            var file = new SaveFile(bytes);
            Graph stored = file.ReadGraph(budget);
            History.Check(file.Schema, file.AddOns, options.Binding.Schema);
            Graph = Converter.Convert(stored, options.Binding.Schema, budget, options.DropsUnknownData, out List<Loss> losses);
            losses.AddRange(file.ReadLosses(budget));
            Objects = ArrayPool<object?>.Shared.Rent(IdCount);
            Array.Clear(Objects, 0, IdCount);
            Result = new SaveData(file.Summary, losses);
            Version = file.Schema.Version;
        }

        public Options Options { get; }

        public Graph Graph { get; }

        public int Version { get; }

        public bool HasHooks { get; private set; }

        public SaveData Result { get; }

        /// <summary>The objects by their IDs, and then the targets of cross references that leave the save.</summary>
        public object?[] Objects { get; }

        /// <summary>The values of externs that are stored as objects, by the extern and the ID.</summary>
        public Dictionary<(string, int), object?> Externs { get; } = new();

        /// <summary>The second steps of adapters, which wait until the objects have their fields.</summary>
        public List<Action> ExternFills { get; } = new();

        private int IdCount => Graph.ObjectCount + 1 + Graph.Outside.Count;

        /// <summary>The IDs that the roots reach, in the order of their hooks.</summary>
        private List<int> Order => order ??= Traversal.PostOrder(Graph, out held);

        /// <summary>The content of an <c>any</c>.</summary>
        public object? ValueOf(int id)
        {
            if (id == 0 || Objects[id] != null)
                return Objects[id];
            RuntimeHelpers.EnsureSufficientExecutionStack();
            Block box = Graph.BlockOf(id);
            (TypeBinding binding, ColumnReader[] columns) = ReaderOf(box);
            binding.Read(columns, id - box.FirstId, Objects.AsSpan(id, 1));
            return Objects[id];
        }

        /// <summary>
        /// Indexes a set or map: at once, or, if the hashes of its keys may read objects, once those have their fields.
        /// </summary>
        public void Index(Column column, int row, IHashed table)
        {
            if (!column.Parts[0].Type.HoldsObjects)
                IndexNow(column, row, table);
            else if (!column.IsBlank(row))
                unindexed.Add((column, row, table));
        }

        public void CreateObjects()
        {
            foreach (Block block in Graph.Blocks.Where(block => block.Type.IsClass))
            {
                foreach ((int from, int to) in Graph.Runs(block))
                {
                    TypeBinding binding = Options.Binding.Of(block.Type);
                    int id = block.FirstId + from;
                    try
                    {
                        // A span, unlike an array, does not check the type of what is stored.
                        for (Span<object?> objects = Objects.AsSpan(0, block.FirstId + to); id < objects.Length; id++)
                            objects[id] = binding.Create();
                    }
                    catch (Exception e) when (Fault.IsOfApplication(e))
                    {
                        throw new Fault(id, $"failed in its constructor: {e.Message}", e) { Error = Fault.OfBinding };
                    }
                    HasHooks |= Objects[id - 1] is IAfterLoad;
                }
            }
        }

        /// <summary>The objects with keys that the roots hold by plain references.</summary>
        public IEnumerable<KeyValuePair<(Field, Key), object>> KeyedObjects()
        {
            foreach (int id in Order.Take(held))
            {
                Block block = Graph.BlockOf(id);
                if (block.KeyColumn is Column keys)
                    yield return new((block.Type.Key!, Graph.KeyAt(keys, id - block.FirstId)), Objects[id]!);
            }
        }

        public void FillObjects()
        {
            foreach (Block block in Graph.Blocks.Where(block => block.Type.IsClass))
            {
                foreach ((int from, int to) in Graph.Runs(block))
                {
                    (TypeBinding binding, ColumnReader[] columns) = ReaderOf(block);
                    binding.Read(columns, from, Objects.AsSpan(block.FirstId + from, to - from));
                    if (block.Fields.Length == block.Type.AllFields.Length)
                        continue;
                    binding.HasLoadedSideFields = true;
                    for (int row = from; row < to; row++)
                        KeptSideFields.Read(this, block, row, Objects[block.FirstId + row]!);
                }
            }
            for (int i = 0; i < Graph.Roots[0]; i++)
                Result[Graph.Strings[Graph.Roots.Parts[0][i]]!] = ValueOf(Graph.Roots.Parts[1][i]);
        }

        public void IndexWaiting() => unindexed.ForEach(waiting => IndexNow(waiting.Column, waiting.Row, waiting.Table));

        public void RunHooks(LoadContext context)
        {
            for (int i = 0; HasHooks && i < Order.Count; i++)
            {
                try
                {
                    (Objects[Order[i]] as IAfterLoad)?.AfterLoad(context);
                }
                catch (Exception e) when (Fault.IsOfApplication(e))
                {
                    throw new Fault(Order[i], $"failed in AfterLoad: {e.Message}", e) { Error = Fault.OfBinding };
                }
            }
        }

        /// <summary>
        /// Empties the large arrays. The collector takes those for old, and would keep all that they hold until a full
        /// collection. Nothing may use the loader afterwards.
        /// </summary>
        public void Release()
        {
            Array.Clear(Objects, 0, IdCount);
            ArrayPool<object?>.Shared.Return(Objects);
            Graph.Strings.Clear();
        }

        private static void IndexNow(Column column, int row, IHashed table)
        {
            try
            {
                if (!table.Index())
                    throw new Fault(column, row, "has keys that are equal once they are loaded");
            }
            catch (Exception e) when (Fault.IsOfApplication(e))
            {
                string problem = $"has a key whose Equals or GetHashCode failed: {e.Message}";
                throw new Fault(column, row, problem, e) { Error = Fault.OfBinding };
            }
        }

        private (TypeBinding, ColumnReader[]) ReaderOf(Block block) => readers.TryGetValue(block, out var reader)
            ? reader
            : readers[block] = (Options.Binding.Of(block.Type), ColumnReader.Of(this, block.Columns));
    }
}
