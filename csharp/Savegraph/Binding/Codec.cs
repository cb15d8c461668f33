using System;
using System.Collections.Generic;
using Savegraph.Columns;

namespace Savegraph.Binding
{
    /// <summary>
    /// Moves the values of one type to and from a column. It also compares them as the file format does, for the sets
    /// and maps whose keys .NET would compare otherwise.
    /// </summary>
    public abstract class Codec<T> : IEqualityComparer<T>
    {
        internal Codec()
        {
        }

        /// <summary>The comparer for a set of these values; null for the default one.</summary>
        public IEqualityComparer<T>? Comparer => NeedsComparer ? this : null;

        internal virtual bool NeedsComparer => false;

        /// <inheritdoc/>
        public virtual bool Equals(T x, T y) => EqualityComparer<T>.Default.Equals(x, y);

        /// <inheritdoc/>
        public virtual int GetHashCode(T obj) => obj == null ? 0 : obj.GetHashCode();

        internal abstract T Read(Loader loader, Column column, int row);

        /// <summary>Adds exactly one row. A bad value is noted with the saver, and its row left blank.</summary>
        internal abstract void Write(Saver saver, Column column, T value);

        internal virtual Key ToKey(T value, Options options) => throw new InvalidOperationException("this type cannot be a key");
    }

    /// <summary>The codec of a list, queue, set or map, which can fill one that exists.</summary>
    public abstract class CollectionCodec<T> : Codec<T>
        where T : class
    {
        internal CollectionCodec()
        {
        }

        internal override bool NeedsComparer => true;

        internal sealed override T Read(Loader loader, Column column, int row)
        {
            T collection = Create(column[row] - column.Begin(row));
            Fill(loader, column, row, collection);
            return collection;
        }

        internal sealed override void Write(Saver saver, Column column, T value)
        {
            if (value == null)
                saver.Note(Validator.UnexpectedNull(column, column.Count));
            else
                WriteItems(saver, column, value);
            column.EndRow();
        }

        internal abstract T Create(int capacity);

        internal abstract void Fill(Loader loader, Column column, int row, T collection);

        internal abstract void WriteItems(Saver saver, Column column, T collection);
    }
}
