using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;
using Savegraph.Columns;
using Savegraph.Types;

namespace Savegraph.Binding
{
    internal class ScalarCodec<T> : Codec<T>
        where T : struct
    {
        internal sealed override T Read(Loader loader, Column column, int row) => column.Get<T>(row);

        internal sealed override void Write(Saver saver, Column column, T value) => column.Add(value);
    }

    /// <summary>
    /// A number, compared by its bits. That keeps 0.0 and -0.0 apart. Its hash is mixed with the seed of this process,
    /// so that neither a grid of coordinates nor a crafted file can give many keys one hash.
    /// </summary>
    internal sealed class HashedScalarCodec<T> : ScalarCodec<T>
        where T : struct
    {
        private readonly Func<T, long> bits;

        public HashedScalarCodec(Func<T, long> bits) => this.bits = bits;

        internal override bool NeedsComparer => true;

        public override bool Equals(T x, T y) => bits(x) == bits(y);

        public override int GetHashCode(T obj) => new Key(bits(obj)).GetHashCode();

        internal override Key ToKey(T value, Options options) => bits(value);
    }

    /// <summary>Bytes, or an array of numbers, which is copied in one piece and compared by its bits.</summary>
    internal sealed class ScalarArrayCodec<T> : Codec<T[]>
        where T : struct
    {
        internal override bool NeedsComparer => true;

        public override bool Equals(T[] x, T[] y) => x == null == (y == null)
            && MemoryMarshal.AsBytes(x.AsSpan()).SequenceEqual(MemoryMarshal.AsBytes(y.AsSpan()));

        public override int GetHashCode(T[] obj) => obj?.Aggregate(0, HashCode.Combine) ?? 0;

        internal override T[] Read(Loader loader, Column column, int row)
        {
            var items = new T[column[row] - column.Begin(row)];
            Span<byte> bytes = MemoryMarshal.AsBytes(items.AsSpan());
            column.Parts[0].Cells.Slice(column.Begin(row) * column.Parts[0].Type.Width, bytes.Length).CopyTo(bytes);
            return items;
        }

        internal override void Write(Saver saver, Column column, T[] value)
        {
            if (value == null)
            {
                saver.Note(Validator.UnexpectedNull(column, column.Count));
            }
            else
            {
                Span<byte> cells = column.Parts[0].Grow(value.Length);
                MemoryMarshal.AsBytes(value.AsSpan()).CopyTo(cells);
            }
            column.EndRow();
        }
    }

    internal sealed class StringCodec : Codec<string>
    {
        internal override string Read(Loader loader, Column column, int row) => loader.Graph.Strings[column[row]]!;

        internal override void Write(Saver saver, Column column, string value) => column.Add(saver.IndexOf(value));

        internal override Key ToKey(string value, Options options) => value
            ?? throw new InvalidGraphException("the key of an object is null");
    }

    internal sealed class ReferenceCodec<T> : Codec<T>
        where T : class
    {
        internal override T Read(Loader loader, Column column, int row) => (T)loader.Objects[column[row]]!;

        internal override void Write(Saver saver, Column column, T value) => saver.AddReference(value, column);
    }

    internal sealed class LinkCodec<T> : Codec<Link<T>>
        where T : class
    {
        internal override Link<T> Read(Loader loader, Column column, int row) => new(loader.Graph.OutsideAt(column[row]).Key);

        internal override void Write(Saver saver, Column column, Link<T> value) =>
            column.Add(value == null ? 0 : saver.MentionLink(value.Key, column));
    }

    internal sealed class StructCodec<T> : Codec<T>
        where T : struct
    {
        private readonly Func<RowReader, T> read;
        private readonly Action<RowWriter, T> write;

        public StructCodec(Func<RowReader, T> read, Action<RowWriter, T> write)
        {
            this.read = read;
            this.write = write;
        }

        internal override T Read(Loader loader, Column column, int row) => read(new RowReader(loader, column.Parts, row));

        internal override void Write(Saver saver, Column column, T value) => write(new RowWriter(saver, column.Parts), value);
    }

    /// <summary>
    /// A value or null. Strings and references have their null in their own column, and other values lie in a part of it.
    /// </summary>
    internal abstract class OptionalCodec<TOptional, T> : Codec<TOptional>
    {
        private readonly Codec<T> value;

        protected OptionalCodec(Codec<T> value) => this.value = value;

        internal override bool NeedsComparer => value.NeedsComparer;

        public override bool Equals(TOptional x, TOptional y) => x == null || y == null ? x == null && y == null
            : value.Equals(Unwrap(x), Unwrap(y));

        public override int GetHashCode(TOptional obj) => obj == null ? 0 : value.GetHashCode(Unwrap(obj));

        internal override TOptional Read(Loader loader, Column column, int row) => column.IsBlank(row)
            ? default!
            : Wrap(
                  column.Type.HasEnds ? value.Read(loader, column.Parts[0], column.Begin(row)) : value.Read(loader, column, row));

        internal override void Write(Saver saver, Column column, TOptional optional)
        {
            if (optional != null)
                value.Write(saver, column.Type.HasEnds ? column.Parts[0] : column, Unwrap(optional));
            if (column.Type.HasEnds)
                column.EndRow();
            else if (optional == null)
                column.Add(0);
        }

        protected abstract TOptional Wrap(T value);

        protected abstract T Unwrap(TOptional optional);
    }

    internal sealed class OptionalCodec<T> : OptionalCodec<T?, T>
        where T : class
    {
        public OptionalCodec(Codec<T> value) : base(value)
        {
        }

        protected override T? Wrap(T value) => value;

        protected override T Unwrap(T? optional) => optional!;
    }

    internal sealed class NullableCodec<T> : OptionalCodec<T?, T>
        where T : struct
    {
        public NullableCodec(Codec<T> value) : base(value)
        {
        }

        protected override T? Wrap(T value) => value;

        protected override T Unwrap(T? optional) => optional.GetValueOrDefault();
    }

    internal sealed class NullableKeyCodec<T> : Codec<NullableKey<T>>
    {
        private readonly Codec<T> key;

        public NullableKeyCodec(Codec<T> key) => this.key = key;

        internal override bool NeedsComparer => key.NeedsComparer;

        public override bool Equals(NullableKey<T> x, NullableKey<T> y) => key.Equals(x.Value, y.Value);

        public override int GetHashCode(NullableKey<T> obj) => key.GetHashCode(obj.Value);

        internal override NullableKey<T> Read(Loader loader, Column column, int row) => new(key.Read(loader, column, row));

        internal override void Write(Saver saver, Column column, NullableKey<T> value) => key.Write(saver, column, value.Value);
    }

    internal class AnyCodec : Codec<object>
    {
        internal override bool NeedsComparer => true;

        public override bool Equals(object x, object y) => (x, y) switch
        {
            (float a, float b) => Codecs.Float32.Equals(a, b),
            (double a, double b) => Codecs.Float64.Equals(a, b),
            (byte[] a, byte[] b) => Codecs.Bytes.Equals(a, b),
            (List<object?> a, List<object?> b) => Codecs.AnyList.Equals(a, b),
            (Dictionary<object, object?> a, Dictionary<object, object?> b) => Codecs.AnyMap.Equals(a, b),
            _ => object.Equals(x, y),
        };

        public override int GetHashCode(object obj) => obj switch
        {
            float number => Codecs.Float32.GetHashCode(number),
            double number => Codecs.Float64.GetHashCode(number),
            int number => new Key(number).GetHashCode(),
            long number => new Key(number).GetHashCode(),
            byte[] bytes => Codecs.Bytes.GetHashCode(bytes),
            List<object?> list => Codecs.AnyList.GetHashCode(list),
            Dictionary<object, object?> map => Codecs.AnyMap.GetHashCode(map),
            _ => base.GetHashCode(obj),
        };

        internal override object Read(Loader loader, Column column, int row) => loader.ValueOf(column[row])!;

        internal override void Write(Saver saver, Column column, object value) => saver.AddAny(value, column);
    }

    /// <summary>
    /// The key of a map in an <c>any</c>. A dictionary takes no null key, so <see cref="DBNull"/> stands for it.
    /// </summary>
    internal sealed class AnyKeyCodec : AnyCodec
    {
        internal override object Read(Loader loader, Column column, int row) => loader.ValueOf(column[row]) ?? DBNull.Value;

        internal override void Write(Saver saver, Column column, object value) =>
            saver.AddAny(value is DBNull ? null : value, column);
    }
}
