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
        private readonly Saver saver;
        private readonly Column column;

        /// <summary>Null unless the column has IDs of objects.</summary>
        private readonly ReferenceWriter? references;

        /// <summary>The column that has a cell for each row of this one, which a struct has not.</summary>
        private readonly ColumnWriter counted;

        internal ColumnWriter(Saver saver, Column column)
        {
            this.saver = saver;
            this.column = column;
            references = column.Type.IsId && column.Type.HoldsObjects ? new ReferenceWriter(saver, column) : null;
            Parts = Of(saver, column.Parts);
            counted = column.Type.Kind == Kind.Struct ? Parts[0].counted : this;
        }

        /// <summary>The columns of the items, of the keys and values, or of the fields of a struct.</summary>
        public ColumnWriter[] Parts { get; }

        /// <summary>The column for the value of a <c>T?</c> that is not null.</summary>
        public ColumnWriter Present => column.Type.HasEnds ? Parts[0] : this;

        private int Count => counted.references?.Count ?? counted.column.Count;

        /// <summary>Writes a <c>bool</c>, a <c>char</c>, a number or an enum.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void Scalar<T>(T value)
            where T : struct => column.Add(value);

        /// <summary>Writes a string.</summary>
        public void Text(string? value) => column.Add(saver.IndexOf(value));

        /// <summary>Writes a plain, weak or cross reference to a class.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void Reference(IMarked? target) => references!.AddLater(target);

        /// <summary>The same for a reference to an interface, which any class may implement.</summary>
        public void Reference(object? target) => references!.Add(target);

        /// <summary>Writes an <c>any</c>.</summary>
        public void Any(object? value) => references!.AddAny(value);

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
            else if (isNull && references != null)
                references.Add(null);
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
                saver.EndBatches();
                column.AddBlank();
                stored = default!;
                return false;
            }
        }

        internal static ColumnWriter[] Of(Saver saver, Column[] columns) =>
            Array.ConvertAll(columns, column => new ColumnWriter(saver, column));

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
