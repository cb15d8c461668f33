using System;
using System.Buffers;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.CompilerServices;
using Savegraph.Columns;
using Savegraph.Conversion;
using Savegraph.Files;
using Savegraph.Types;

namespace Savegraph.Binding
{
    /// <summary>
    /// Makes the objects of one save: all of them first, and then their fields, so nothing recurses over references.
    /// </summary>
    internal sealed class Loader
    {
        private readonly List<(Column Column, int Row, Func<bool> IsRight, Func<int> Fill)> hashed = new();
        private List<int>? order;
        private int held;

        public Loader(Options options, byte[] bytes, Budget budget)
        {
            Options = options;
            var file = new SaveFile(bytes);
            Graph stored = file.ReadGraph(budget);
            History.Check(file.Schema, file.AddOns, options.Binding.Schema);
            Graph = Converter.Convert(stored, options.Binding.Schema, budget, options.DropsUnknownData, out List<Loss> losses);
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
            return Options.Binding.Of(box.Type).Read(this, box.Columns, id - box.FirstId, null);
        }

        /// <summary>
        /// Fills a set or map: at once, or, if the hashes of its keys may read objects, once those have their fields.
        /// </summary>
        public void FillHashed(Column column, int row, Func<bool> isRight, Func<int> fill)
        {
            int count = column[row] - column.Begin(row);
            if (count > 0 && column.Parts[0].Type.HoldsObjects)
                hashed.Add((column, row, isRight, fill));
            else if (fill() != count)
                throw Unsettled(column, row, null);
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
                        for (; id < block.FirstId + to; id++)
                            Objects[id] = binding.Create();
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

        /// <summary>Finds the targets of the cross references that leave the save.</summary>
        public void Resolve(Func<(Field, Key), object?> find)
        {
            var missing = new HashSet<int>();
            void ResolveCell(Column column, int row)
            {
                Outside outside = Graph.OutsideAt(column[row]);
                object? target = Objects[column[row]] ??= find((outside.Type.Key!, outside.Key));
                // A target may have another class than it had when the save was written, but it must fit its field.
                if (target == null)
                    missing.Add(column[row]);
                else if (!Options.Binding.Find(target.GetType())!.Declaration.IsA(column.Type.Name))
                {
                    throw new UnresolvedReferenceException(
                        $"{Paths.To(Graph, column, row)} names {outside}, which is now a {target.GetType()}");
                }
            }

            foreach (Block block in Graph.Blocks.Where(
                         _ => Graph.Outside.Count > 0))
            {
                foreach ((int from, int to) in Graph.Runs(block))
                    Array.ForEach(block.Columns, column => ForEachOutside(column, from, to, ResolveCell));
            }
            if (missing.Count > 0)
            {
                string list = string.Join(", ", missing.Take(20).Select(Graph.OutsideAt))
                    + (missing.Count > 20 ? $" and {missing.Count - 20} more" : "");
                throw new UnresolvedReferenceException(
                    $"the save has cross references to objects that are neither loaded with it nor in the registry: {list}");
            }
        }

        public void FillObjects()
        {
            foreach (Block block in Graph.Blocks.Where(block => block.Type.IsClass))
            {
                foreach ((int from, int to) in Graph.Runs(block))
                {
                    TypeBinding binding = Options.Binding.Of(block.Type);
                    for (int row = from; row < to; row++)
                        binding.Read(this, block.Columns, row, Objects[block.FirstId + row]);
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

        /// <summary>
        /// Fills each waiting set and map that does not find all its keys, and returns the fault of the last such one.
        /// </summary>
        public Fault? FillWaiting()
        {
            Fault? unsettled = null;
            foreach ((Column column, int row, Func<bool> isRight, Func<int> fill) in hashed)
            {
                try
                {
                    if (isRight())
                        continue;
                    unsettled = Unsettled(column, row, null);
                    fill();
                }
                catch (Exception e) when (Fault.IsOfApplication(e))
                {
                    // The hash may have read a set that is still empty, so the next round tries again.
                    unsettled = Unsettled(column, row, e);
                }
            }
            return unsettled;
        }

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

        private static Fault Unsettled(Column column, int row, Exception? cause) => cause == null
            ? new Fault(column, row, "has keys that are equal once they are loaded, or whose hashes keep changing")
            : new Fault(column, row, $"has a key whose Equals or GetHashCode failed: {cause.Message}", cause)
            {
                Error = Fault.OfBinding
            };

        private void ForEachOutside(Column column, int from, int to, Action<Column, int> visit)
        {
            for (int row = from; column.Type.Kind == Kind.Crossref && row < to; row++)
            {
                if (column[row] > Graph.ObjectCount)
                    visit(column, row);
            }
            (int first, int end) = column.PartRows(from, to);
            foreach (Column part in column.Parts)
                ForEachOutside(part, first, end, visit);
        }
    }
}
