using System;
using System.Diagnostics.CodeAnalysis;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using Savegraph.Columns;
using Savegraph.Saving;
using Savegraph.Types;

namespace Savegraph.Binding
{
    /// <summary>
    /// A column of a save that is being taken, for generated code. Each value adds exactly one row. A bad one is noted with
    /// the saver, and its row is left blank.
    /// </summary>
    public sealed class ColumnWriter
    {
        private const int BatchSize = 64;

        private readonly Saver saver;
        private readonly Column column;

        /// <summary>The targets of the last references, which have no cells yet. They are numbered together.</summary>
        private Target[] batch = Array.Empty<Target>();

        private int batched;

        /// <summary>The size of a batch while the saver knows that this column may have one, and else 0.</summary>
        private int room;

        private ColumnWriter(Saver saver, Column column)
        {
            this.saver = saver;
            this.column = column;
            Parts = Of(saver, column.Parts);
        }

        /// <summary>The columns of the items, of the keys and values, or of the fields of a struct.</summary>
        public ColumnWriter[] Parts { get; }

        /// <summary>The column for the value of a <c>T?</c> that is not null.</summary>
        public ColumnWriter Present => column.Type.HasEnds ? Parts[0] : this;

        private int Count => column.Type.Kind == Kind.Struct ? Parts[0].Count : column.Count + batched;

        /// <summary>Writes a <c>bool</c>, a <c>char</c>, a number or an enum.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void Scalar<T>(T value)
            where T : struct => column.Add(value);

        /// <summary>Writes a string.</summary>
        public void Text(string? value) => column.Add(saver.IndexOf(value));

        /// <summary>Writes a plain, weak or cross reference.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void Reference(object? value)
        {
            if (batched == room)
                StartBatch();
            batch[batched++].Value = value;
        }

        /// <summary>Writes an <c>any</c>.</summary>
        public void Any(object? value) => column.Add(saver.NumberOfAny(value, column));

        /// <summary>Writes a link.</summary>
        public void Link<T>(Link<T>? value)
            where T : class => column.Add(value == null ? 0 : saver.MentionLink(value.Key, column));

        /// <summary>Writes <c>bytes</c> or an array of scalars, in one piece.</summary>
        public void Scalars<T>(T[]? value)
            where T : struct
        {
            if (Admits(value))
                MemoryMarshal.AsBytes(value.AsSpan()).CopyTo(column.Parts[0].Grow(value.Length));
            EndRow();
        }

        /// <summary>Whether a collection can be saved. Its row must be ended either way.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public bool Admits<T>([NotNullWhen(true)] T? collection)
            where T : class => (collection != null && collection.GetType() == typeof(T)) || AdmitsOther(collection);

        /// <summary>Ends the row of a collection whose items have been written to the parts.</summary>
        public void EndRow() => column.Add(Parts[0].Count);

        /// <summary>Ends the row of a <c>T?</c>, whose value, if it has one, has been written to <see cref="Present"/>.</summary>
        public void EndOptional(bool isNull)
        {
            if (column.Type.HasEnds)
                EndRow();
            else if (isNull && column.Type.Kind is Kind.Strong or Kind.Weak or Kind.Crossref)
                Reference(null);
            else if (isNull)
                column.Add(0);
        }

        /// <summary>Gives the stored form of a value of the extern of this name, or else fails and adds the row itself.</summary>
        public bool Adapts<T, TStored>(string name, T value, out TStored stored)
        {
            var adapter = Adapter<T, TStored>.In(saver.Options, name, column.Type.HoldsObjects);
            TStored Adapt()
            {
                TStored result = default!;
                Adapter<T, TStored>.Run(name, column, Count, () => result = adapter.ToStored(value));
                return result;
            }

            try
            {
                stored = value == null ? throw Validator.UnexpectedNull(column, Count)
                    : column.Type.Kind == Kind.Strong ? (TStored)saver.StoredFormOf(name, value, () => Adapt())!
                    : Adapt();
                return true;
            }
            catch (Fault fault)
            {
                saver.Note(fault);
                saver.NumberBatches();
                column.AddBlank();
                stored = default!;
                return false;
            }
        }

        internal static ColumnWriter[] Of(Saver saver, Column[] columns) =>
            Array.ConvertAll(columns, column => new ColumnWriter(saver, column));

        /// <summary>Gives the references of the batch their cells, and leaves the saver's list of columns that have one.</summary>
        internal void EndBatch()
        {
            NumberBatch();
            room = 0;
        }

        private void StartBatch()
        {
            if (room > 0)
            {
                NumberBatch();
                return;
            }
            room = BatchSize;
            if (batch.Length == 0)
                batch = new Target[BatchSize];
            saver.Batching.Add(this);
        }

        private void NumberBatch()
        {
            saver.AddReferences(batch.AsSpan(0, batched), column);
            batched = 0;
        }

        /// <summary>An array of a subclass is admitted, since it cannot have fields or methods of its own.</summary>
        private bool AdmitsOther(object? collection)
        {
            if (collection is Array)
                return true;
            saver.Note(collection == null
                ? Validator.UnexpectedNull(column, Count)
                : new Fault(column, Count, $"is a {collection.GetType()}, which a load would turn into a plain {column.Type}"));
            return false;
        }
    }
}
