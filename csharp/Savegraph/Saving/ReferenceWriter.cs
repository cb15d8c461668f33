using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using Savegraph.Binding;
using Savegraph.Columns;
using Savegraph.Types;

namespace Savegraph.Saving
{
    /// <summary>
    /// Adds the numbers of objects to one column, and puts the targets of plain references into the save. Reading a mark
    /// mostly waits for memory, so marks are read in batches, in a loop so short that the processor waits for many at once.
    /// </summary>
    internal sealed class ReferenceWriter
    {
        private const int BatchSize = 64;

        private readonly Saver saver;
        private readonly NumberTable objects;
        private readonly Column column;
        private readonly bool holds;

        /// <summary>The targets of the last references, which have no cells yet.</summary>
        private Target[] batch = Array.Empty<Target>();

        private int batched;

        /// <summary>The size of a batch while the saver knows that this column may have one, and else 0.</summary>
        private int room;

        /// <summary>The class of the last new target, which the next one mostly has too.</summary>
        private Type? lastType;

        private int lastDraft;

        public ReferenceWriter(Saver saver, Column column)
        {
            this.saver = saver;
            this.column = column;
            objects = saver.Objects;
            holds = column.Type.Kind is Kind.Strong or Kind.Any;
        }

        public int Count => column.Count + batched;

        /// <summary>Adds a row, which gets its cell with its batch.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void AddLater(IMarked? target)
        {
            if (batched == room)
                StartBatch();
            batch[batched++].Value = target;
        }

        /// <summary>Adds a row with its cell.</summary>
        public void Add(object? target)
        {
            if (batched > 0)
                WriteBatch();
            int number = target == null ? 0 : target is IMarked marked ? NumberOf(marked) : objects.NumberOf(target);
            column.Add(Hold(number, column.Count));
        }

        public void AddAny(object? value)
        {
            int draft = value == null ? 0 : DraftOf(value, column.Count);
            if (draft != 0 && saver.Drafts[draft - 1].IsBox)
                column.Add(saver.HoldBox(value!, draft, column));
            else
                Add(draft == 0 ? null : value);
        }

        /// <summary>Writes the batch, and leaves the saver's list of columns that may have one.</summary>
        public void EndBatch()
        {
            WriteBatch();
            room = 0;
        }

        private void StartBatch()
        {
            if (room > 0)
            {
                WriteBatch();
                return;
            }
            room = BatchSize;
            if (batch.Length == 0)
                batch = new Target[BatchSize];
            saver.Batching.Add(this);
        }

        private void WriteBatch()
        {
            int row = column.Count;
            Target[] targets = batch;
            Span<int> cells = MemoryMarshal.Cast<byte, int>(column.Grow(batched));
            batched = 0;
            // The marks of another walk are as harmless as old ones. Entry 0 of the table holds null.
            for (int i = 0; i < cells.Length; i++)
                cells[i] = targets[i].Value?.Mark ?? 0;
            for (int i = 0; i < cells.Length; i++)
                cells[i] = Hold(objects.Has(cells[i], targets[i].Value) ? cells[i] : NumberOf(targets[i].Value!), row + i);
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private int NumberOf(IMarked target) =>
            saver.UsesMarks ? objects.NumberOf(target, ref target.Mark) : objects.NumberOf(target);

        /// <summary>Returns the number for a cell, which is 0 if the schema has no class for the target.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private int Hold(int number, int row) => holds && objects[number].Draft == 0 && number != 0
            ? saver.Hold(number, DraftOf(objects[number].Value, row))
            : number;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private int DraftOf(object value, int row)
        {
            Type type = value.GetType();
            if (!ReferenceEquals(type, lastType))
                (lastType, lastDraft) = (type, saver.DraftOf(value, column, row));
            return lastDraft;
        }

        /// <summary>An array of these, unlike one of an interface, does not check the type of what is stored.</summary>
        private struct Target
        {
            public IMarked? Value;
        }
    }
}
