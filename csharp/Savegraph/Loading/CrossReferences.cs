using System;
using System.Collections.Generic;
using System.Linq;
using Savegraph.Columns;
using Savegraph.Types;

namespace Savegraph.Loading
{
    /// <summary>Finds the targets of the cross references that leave a save, and puts them behind its own objects.</summary>
    internal sealed class CrossReferences
    {
        private const int MaxListed = 20;

        private readonly Loader loader;
        private readonly Graph graph;
        private readonly Func<(Field, Key), object?> find;
        private readonly HashSet<int> missing = new();

        private CrossReferences(Loader loader, Func<(Field, Key), object?> find) =>
            (this.loader, graph, this.find) = (loader, loader.Graph, find);

        public static void Resolve(Loader loader, Func<(Field, Key), object?> find)
        {
            if (loader.Graph.Outside.Count > 0)
                new CrossReferences(loader, find).ResolveAll();
        }

        private void ResolveAll()
        {
            foreach (Block block in graph.Blocks)
            {
                foreach ((int from, int to) in graph.Runs(block))
                    Array.ForEach(block.Columns, column => ResolveRows(column, from, to));
            }
            if (missing.Count == 0)
                return;
            string list = string.Join(", ", missing.Take(MaxListed).Select(graph.OutsideAt))
                + (missing.Count > MaxListed ? $" and {missing.Count - MaxListed} more" : "");
            throw new UnresolvedReferenceException(
                $"the save has cross references to objects that are neither loaded with it nor in the registry: {list}");
        }

        private void ResolveRows(Column column, int from, int to)
        {
            for (int row = from; column.Type.Kind == Kind.Crossref && row < to; row++)
            {
                if (column[row] > graph.ObjectCount)
                    ResolveCell(column, row);
            }
            (int first, int end) = column.PartRows(from, to);
            foreach (Column part in column.Parts)
                ResolveRows(part, first, end);
        }

        private void ResolveCell(Column column, int row)
        {
            Outside outside = graph.OutsideAt(column[row]);
            object? target = loader.Objects[column[row]] ??= find((outside.Type.Key!, outside.Key));
            if (target == null)
            {
                missing.Add(column[row]);
            }
            else if (!loader.Options.Binding.Find(target.GetType())!.Declaration.IsA(column.Type.Name))
            {
                // A target may have another class than it had when the save was written, but it must fit its field.
                throw new UnresolvedReferenceException(
                    $"{Paths.To(graph, column, row)} names {outside}, which is now a {target.GetType()}");
            }
        }
    }
}
