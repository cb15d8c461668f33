using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using Savegraph.Collections;

namespace Savegraph.Binding
{
    /// <summary>
    /// Compares values as the file format does, for keys and for the fields of generated structs. Unlike .NET, it keeps
    /// 0.0 and -0.0 apart, and compares collections by their content.
    /// </summary>
    public static class Equality
    {
        /// <summary>Whether two values are equal.</summary>
        public static bool Same<T>(T x, T y) => Of<T>().Equals(x, y);

        /// <summary>A hash that agrees with <see cref="Same"/>.</summary>
        public static int Hash<T>(T value) => value == null ? 0 : Of<T>().GetHashCode(value);

        internal static IEqualityComparer<T> Of<T>() => Chosen<T>.Comparer;

        private static long Bits(float value) => float.IsNaN(value) ? -1 : (uint)BitConverter.SingleToInt32Bits(value);

        private static long Bits(double value) => double.IsNaN(value) ? -1 : BitConverter.DoubleToInt64Bits(value);

        /// <summary>.NET folds the two halves into one, which gives all points on the diagonal of a grid the same hash.</summary>
        private static int HashBits(long bits) => new Key(bits).GetHashCode();

        /// <summary>A class of the user's may be a collection too, but is no value.</summary>
        private static bool IsCollection(Type type) => type.IsArray
            || (type.IsGenericType && type.GetGenericTypeDefinition() is var kind
                && (kind == typeof(List<>) || kind == typeof(Queue<>)
                    || kind == typeof(OrderedSet<>) || kind == typeof(OrderedMap<,>)));

        private static object Choose<T>() =>
            typeof(T) == typeof(float) ? new ByBits<float>(Bits)
            : typeof(T) == typeof(double) ? new ByBits<double>(Bits)
            : typeof(T) == typeof(long) ? new ByBits<long>(value => value)
            : typeof(T) == typeof(ulong) ? new ByBits<ulong>(value => (long)value)
            : typeof(T) == typeof(float?) || typeof(T) == typeof(double?) || typeof(T) == typeof(long?)
                || typeof(T) == typeof(ulong?) || typeof(T) == typeof(object) || IsCollection(typeof(T)) ? new ByContent<T>()
            : (object)EqualityComparer<T>.Default;

        private static class Chosen<T>
        {
            public static readonly IEqualityComparer<T> Comparer = (IEqualityComparer<T>)Choose<T>();
        }

        private sealed class ByBits<T> : IEqualityComparer<T>
        {
            private readonly Func<T, long> bits;

            public ByBits(Func<T, long> bits) => this.bits = bits;

            public bool Equals(T x, T y) => bits(x) == bits(y);

            public int GetHashCode(T obj) => HashBits(bits(obj));
        }

        /// <summary>Goes by the type that each value has at run time.</summary>
        private sealed class ByContent<T> : IEqualityComparer<T>
        {
            public bool Equals(T x, T y) => ((object?)x, (object?)y) switch
            {
                (float a, float b) => Bits(a) == Bits(b),
                (double a, double b) => Bits(a) == Bits(b),
                (byte[] a, byte[] b) => a.AsSpan().SequenceEqual(b),
                (IHashed a, var b) => a.HasSameContent(b),
                (ICollection a, ICollection b) when IsCollection(a.GetType()) && IsCollection(b.GetType()) =>
                    a is Array == b is Array && a.Cast<object>().SequenceEqual(b.Cast<object>(), Of<object>()),
                var (a, b) => object.Equals(a, b),
            };

            public int GetHashCode(T obj) => obj switch
            {
                float number => HashBits(Bits(number)),
                double number => HashBits(Bits(number)),
                long number => HashBits(number),
                ulong number => HashBits((long)number),
                byte[] bytes => bytes.Aggregate(0, HashCode.Combine),
                IHashed table => table.HashContent(),
                ICollection items when IsCollection(items.GetType()) =>
                    items.Cast<object>().Aggregate(0, (hash, item) => HashCode.Combine(hash, Hash(item))),
                _ => obj?.GetHashCode() ?? 0,
            };
        }
    }
}
