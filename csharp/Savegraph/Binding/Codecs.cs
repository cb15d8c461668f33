using System;
using System.Collections.Generic;

namespace Savegraph.Binding
{
    /// <summary>The codec of each kind of type, for generated code. Applications do not use this namespace.</summary>
    public static class Codecs
    {
        /// <summary>For a <c>string</c>.</summary>
        public static Codec<string> Text { get; } = new StringCodec();

        /// <summary>For a <c>float32</c>.</summary>
        public static Codec<float> Float32 { get; } =
            new HashedScalarCodec<float>(value => float.IsNaN(value) ? -1 : (uint)BitConverter.SingleToInt32Bits(value));

        /// <summary>For a <c>float64</c>.</summary>
        public static Codec<double> Float64 { get; } =
            new HashedScalarCodec<double>(value => double.IsNaN(value) ? -1 : BitConverter.DoubleToInt64Bits(value));

        /// <summary>For <c>bytes</c>.</summary>
        public static Codec<byte[]> Bytes { get; } = new ScalarArrayCodec<byte>();

        /// <summary>For an <c>any</c>.</summary>
        public static Codec<object> Any { get; } = new AnyCodec();

        /// <summary>For the list in an <c>any</c>.</summary>
        internal static Codec<List<object?>> AnyList { get; } = List(Optional(Any));

        /// <summary>For the map in an <c>any</c>.</summary>
        internal static Codec<Dictionary<object, object?>> AnyMap { get; } = Map(new AnyKeyCodec(), Optional(Any));

        /// <summary>For a <c>bool</c>, a <c>char</c> or an enum.</summary>
        public static Codec<T> Scalar<T>()
            where T : struct => new ScalarCodec<T>();

        /// <summary>For an integer, given the way to its bits.</summary>
        public static Codec<T> Whole<T>(Func<T, long> bits)
            where T : struct => new HashedScalarCodec<T>(bits);

        /// <summary>For a plain, weak or cross reference.</summary>
        public static Codec<T> Reference<T>()
            where T : class => new ReferenceCodec<T>();

        /// <summary>For a <c>link</c>.</summary>
        public static Codec<Link<T>> Link<T>()
            where T : class => new LinkCodec<T>();

        /// <summary>For a struct.</summary>
        public static Codec<T> Struct<T>(Func<RowReader, T> read, Action<RowWriter, T> write)
            where T : struct => new StructCodec<T>(read, write);

        /// <summary>For a <c>T?</c> of a reference type.</summary>
        public static Codec<T?> Optional<T>(Codec<T> value)
            where T : class => new OptionalCodec<T>(value);

        /// <summary>For a <c>T?</c> of a value type. The second parameter only sets the overloads apart.</summary>
        public static Codec<T?> Optional<T>(Codec<T> value, T? _ = null)
            where T : struct => new NullableCodec<T>(value);

        /// <summary>For the key of a map, if it may be null.</summary>
        public static Codec<NullableKey<T>> NullableKey<T>(Codec<T> key) => new NullableKeyCodec<T>(key);

        /// <summary>For a <c>list</c>.</summary>
        public static CollectionCodec<List<T>> List<T>(Codec<T> item) => new ListCodec<T>(item);

        /// <summary>For a <c>queue</c>.</summary>
        public static CollectionCodec<Queue<T>> Queue<T>(Codec<T> item) => new QueueCodec<T>(item);

        /// <summary>For an <c>array</c>.</summary>
        public static Codec<T[]> Array<T>(Codec<T> item) => new ArrayCodec<T>(item);

        /// <summary>For an <c>array</c> of numbers, which is copied in one piece.</summary>
        public static Codec<T[]> ScalarArray<T>()
            where T : struct => new ScalarArrayCodec<T>();

        /// <summary>For a <c>set</c>.</summary>
        public static CollectionCodec<HashSet<T>> Set<T>(Codec<T> item) => new SetCodec<T>(item);

        /// <summary>For a <c>map</c>.</summary>
        public static CollectionCodec<Dictionary<TKey, TValue>> Map<TKey, TValue>(Codec<TKey> key, Codec<TValue> value)
            where TKey : notnull => new MapCodec<TKey, TValue>(key, value);

        /// <summary>For an extern, whose adapter the format supplies.</summary>
        public static Codec<T> Extern<T, TStored>(string name, Codec<TStored> stored) =>
            new ExternCodec<T, TStored>(name, stored);
    }
}
