using System.Runtime.CompilerServices;
using Savegraph.Columns;

namespace Savegraph.Binding
{
    /// <summary>The columns of one object or struct, from which generated code reads its fields by position.</summary>
    public readonly struct RowReader
    {
        private readonly Loader loader;
        private readonly Column[] columns;
        private readonly int row;

        internal RowReader(Loader loader, Column[] columns, int row)
        {
            this.loader = loader;
            this.columns = columns;
            this.row = row;
        }

        /// <summary>Reads the field at a position.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public T Read<T>(int field, Codec<T> codec) => codec.Read(loader, columns[field], row);

        /// <summary>Replaces the content of a collection by that of the field at a position.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void Refill<T>(int field, CollectionCodec<T> codec, T collection)
            where T : class => codec.Fill(loader, columns[field], row, collection);
    }

    /// <summary>The columns of one object or struct, to which generated code writes its fields by position.</summary>
    public readonly struct RowWriter
    {
        private readonly Saver saver;
        private readonly Column[] columns;

        internal RowWriter(Saver saver, Column[] columns)
        {
            this.saver = saver;
            this.columns = columns;
        }

        /// <summary>Writes the field at a position.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void Write<T>(int field, Codec<T> codec, T value) => codec.Write(saver, columns[field], value);
    }
}
