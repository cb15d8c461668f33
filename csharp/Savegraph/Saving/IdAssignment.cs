using System;
using System.Buffers;
using System.Collections.Generic;
using System.Linq;
using Savegraph.Binding;
using Savegraph.Columns;
using Savegraph.Types;

namespace Savegraph.Saving
{
    /// <summary>
    /// Turns what a <see cref="Saver"/> has collected into a graph: gives the IDs, and settles weak and cross references.
    /// </summary>
    internal sealed class IdAssignment
    {
        private readonly Saver saver;

        /// <summary>The ID for each provisional number; 0 for an object that is not in the save.</summary>
        private readonly int[] ids;

        private IdAssignment(Saver saver)
        {
            this.saver = saver;
            ids = ArrayPool<int>.Shared.Rent(saver.Objects.Count + 1);
            Array.Clear(ids, 0, saver.Objects.Count + 1);
        }

        public static Graph Finish(Saver saver)
        {
            var assignment = new IdAssignment(saver);
            List<Block> blocks = assignment.MakeBlocks();
            // Taking entries out would move the cell of a fault that the walk has found.
            bool isSound = saver.FirstFault == null;
            foreach (Column column in blocks.SelectMany(block => block.Columns).Append(saver.Roots))
                assignment.Renumber(column, isSound);
            var strings = new List<string?>(saver.Strings.Count + 1) { null };
            for (int index = 1; index <= saver.Strings.Count; index++)
                strings.Add((string)saver.Strings[index].Value);
            var graph = new Graph(saver.Options.Binding.Schema, blocks, saver.Roots, strings, saver.Outside);
            saver.Release();
            if (saver.FirstFault is { Column: null } ofObject)
                ofObject.Row = assignment.ids[ofObject.Row];
            ArrayPool<int>.Shared.Return(assignment.ids);
            return saver.FirstFault is Fault fault ? throw fault.Report(graph, Fault.OfGraph) : graph;
        }

        private List<Block> MakeBlocks()
        {
            var blocks = new List<Block>();
            Dictionary<Declaration, Draft> drafts =
                saver.Drafts.Where(draft => draft.Count > 0).ToDictionary(draft => draft.Binding.Declaration);
            ILookup<Declaration, Field> sides =
                saver.SideFields.Values.OrderBy(field => field.Slot).ToLookup(field => field.Owner);
            foreach (Declaration type in saver.Options.Binding.Schema.InOrderOfIds.Where(drafts.ContainsKey))
            {
                Draft draft = drafts[type];
                draft.NextId = blocks.Count == 0 ? 1 : blocks[^1].EndId;
                Field[] own = type.Lineage().SelectMany(level => sides[level]).ToArray();
                Column[] columns = draft.Columns.Concat(own.Select(side => KeptSideFields.ColumnOf(draft, side))).ToArray();
                blocks.Add(new Block(type, draft.NextId, draft.Count, type.AllFields.Concat(own).ToArray(), columns));
            }
            foreach (int number in saver.Held.Numbers)
                ids[number] = saver.Drafts[saver.Objects[number].Draft - 1].NextId++;
            return blocks;
        }

        private void Renumber(Column column, bool dropsEntries)
        {
            TypeRef type = column.Type;
            if (!type.HoldsIds)
                return;
            if (dropsEntries && type.IsCollection && type.Kind != Kind.Array && type.Parts.Any(part => part.Kind == Kind.Weak))
                DropDeadEntries(column);
            foreach (Column part in column.Parts)
                Renumber(part, dropsEntries);
            Span<int> cells = type.IsId ? column.Numbers : default;
            Kind kind = type.Kind;
            for (int row = 0; row < cells.Length; row++)
            {
                int number = cells[row];
                if (kind == Kind.Link)
                    cells[row] = number == 0 ? 0 : saver.Held.Count + number;
                else if (kind == Kind.Crossref && ids[number] == 0 && number != 0)
                    cells[row] = OutsideId(column, row, saver.Objects[number].Value);
                else
                    cells[row] = ids[number];
            }
        }

        private void DropDeadEntries(Column column)
        {
            Column[] before = (Column[])column.Parts.Clone();
            Column[] weak = Array.FindAll(before, part => part.Type.Kind == Kind.Weak);
            for (int i = 0; i < before.Length; i++)
                column.Parts[i] = new Column(before[i].Type);
            for (int row = 0, item = 0; row < column.Count; row++)
            {
                for (; item < column[row]; item++)
                {
                    bool stays = ids[weak[0][item]] != 0 && ids[weak[^1][item]] != 0;
                    for (int i = 0; stays && i < before.Length; i++)
                        column.Parts[i].AddCopy(before[i], item);
                }
                column[row] = column.Parts[0].Count;
            }
        }

        private int OutsideId(Column column, int row, object target)
        {
            if (saver.FirstFault != null)
                return 0;
            Options options = saver.Options;
            if (options.IdentityOf(target) is not (Field, Key) identity)
            {
                saver.Note(new Fault(
                    column, row,
                    $"is a cross reference to a {target.GetType()} that is not in the save, and has no key in the schema"));
                return 0;
            }
            var outside = new Outside(options.Binding.Find(target.GetType())!.Declaration, identity.Key);
            if (!options.AllowsOutsideTargets && options.Registry?.Find(identity)?.GetType() != target.GetType())
            {
                saver.Note(new Fault(
                    column, row,
                    $"is a cross reference to {outside}, which is neither in the save nor in the registry; "
                    + "if it is meant to be elsewhere, use WithOutsideTargets"));
                return 0;
            }
            return saver.Held.Count + saver.OutsideRow(outside.Type, outside.Key);
        }
    }
}
