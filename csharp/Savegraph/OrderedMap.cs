using System;
using System.Collections;
using System.Collections.Generic;
using System.Diagnostics.CodeAnalysis;
using System.Linq;
using Savegraph.Binding;
using Savegraph.Collections;

namespace Savegraph
{
    /// <summary>
    /// A dictionary that iterates in the order in which its keys were added, as a map does in Java. The standard one puts a
    /// new entry into the gap that a removed one has left. A save cannot see those gaps, so its order would change with a
    /// load. Keys may be null, and are compared as the file format compares them.
    /// </summary>
    public sealed class OrderedMap<TKey, TValue> : IDictionary<TKey, TValue>, IReadOnlyDictionary<TKey, TValue>, IHashed
    {
        internal OrderedTable<TKey, TValue> Table;

        /// <summary>An empty map.</summary>
        public OrderedMap()
        {
        }

        /// <summary>A map with these entries, whose keys must differ.</summary>
        public OrderedMap(IEnumerable<KeyValuePair<TKey, TValue>> entries)
        {
            foreach ((TKey key, TValue value) in entries)
                Add(key, value);
        }

        /// <summary>The number of entries.</summary>
        public int Count => Table.Count;

        /// <summary>A view of the keys.</summary>
        public ICollection<TKey> Keys => new View<TKey>(this, entry => entry.Key, ContainsKey);

        /// <summary>A view of the values.</summary>
        public ICollection<TValue> Values => new View<TValue>(this, entry => entry.Value, ContainsValue);

        IEnumerable<TKey> IReadOnlyDictionary<TKey, TValue>.Keys => Keys;

        IEnumerable<TValue> IReadOnlyDictionary<TKey, TValue>.Values => Values;

        bool ICollection<KeyValuePair<TKey, TValue>>.IsReadOnly => false;

        /// <summary>The value of a key. A key that gets a new value keeps its place.</summary>
        public TValue this[TKey key]
        {
            get => TryGetValue(key, out TValue? value) ? value : throw new KeyNotFoundException($"the map has no key {key}");
            set => Table.Put(key, value, true);
        }

        /// <inheritdoc/>
        public void Add(TKey key, TValue value)
        {
            if (!TryAdd(key, value))
                throw new ArgumentException($"the map has the key {key} already", nameof(key));
        }

        /// <summary>Adds an entry unless its key is there, and returns whether it did.</summary>
        public bool TryAdd(TKey key, TValue value) => Table.Put(key, value, false);

        /// <summary>Whether the map has a key.</summary>
        public bool ContainsKey(TKey key) => Table.Find(key) >= 0;

        /// <summary>Whether any key has this value.</summary>
        public bool ContainsValue(TValue value) => this.Any(entry => EqualityComparer<TValue>.Default.Equals(entry.Value, value));

        /// <summary>Gives the value of a key, and returns whether the map has that key.</summary>
        public bool TryGetValue(TKey key, [MaybeNullWhen(false)] out TValue value)
        {
            int position = Table.Find(key);
            value = position < 0 ? default : Table.ValueAt(position);
            return position >= 0;
        }

        /// <inheritdoc/>
        public bool Remove(TKey key) => Table.Remove(key, out _);

        /// <summary>Takes a key away and gives its value, and returns whether it was there.</summary>
        public bool Remove(TKey key, [MaybeNullWhen(false)] out TValue value) => Table.Remove(key, out value);

        /// <inheritdoc/>
        public void Clear() => Table.Clear();

        /// <summary>Goes through the entries. Meanwhile they may be removed or given new values, but none may be added.</summary>
        public Enumerator GetEnumerator() => new(this);

        IEnumerator<KeyValuePair<TKey, TValue>> IEnumerable<KeyValuePair<TKey, TValue>>.GetEnumerator() => GetEnumerator();

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        bool IDictionary<TKey, TValue>.TryGetValue(TKey key, out TValue value) => TryGetValue(key, out value!);

        bool IReadOnlyDictionary<TKey, TValue>.TryGetValue(TKey key, out TValue value) => TryGetValue(key, out value!);

        void ICollection<KeyValuePair<TKey, TValue>>.Add(KeyValuePair<TKey, TValue> item) => Add(item.Key, item.Value);

        bool ICollection<KeyValuePair<TKey, TValue>>.Contains(KeyValuePair<TKey, TValue> item) =>
            Has(item, EqualityComparer<TValue>.Default);

        bool ICollection<KeyValuePair<TKey, TValue>>.Remove(KeyValuePair<TKey, TValue> item) =>
            Has(item, EqualityComparer<TValue>.Default) && Remove(item.Key);

        void ICollection<KeyValuePair<TKey, TValue>>.CopyTo(KeyValuePair<TKey, TValue>[] array, int arrayIndex) =>
            Items.Copy(this, array, arrayIndex);

        bool IHashed.Index() => Table.Index();

        bool IHashed.HasSameContent(object? other) =>
            other is OrderedMap<TKey, TValue> map && map.Count == Count && this.All(entry => map.Has(entry, Equality.Of<TValue>()));

        int IHashed.HashContent() =>
            this.Aggregate(0, (hash, entry) => hash + HashCode.Combine(Equality.Hash(entry.Key), Equality.Hash(entry.Value)));

        private bool Has(KeyValuePair<TKey, TValue> entry, IEqualityComparer<TValue> values) =>
            TryGetValue(entry.Key, out TValue? value) && values.Equals(value, entry.Value);

        /// <summary>Goes through a map without making garbage.</summary>
        public struct Enumerator : IEnumerator<KeyValuePair<TKey, TValue>>
        {
            private readonly OrderedMap<TKey, TValue> map;
            private readonly int version;
            private int next;

            internal Enumerator(OrderedMap<TKey, TValue> map) =>
                (this.map, version, next, Current) = (map, map.Table.Version, 0, default);

            /// <inheritdoc/>
            public KeyValuePair<TKey, TValue> Current { get; private set; }

            readonly object IEnumerator.Current => Current;

            /// <inheritdoc/>
            public bool MoveNext()
            {
                if (!map.Table.Advance(ref next, version))
                    return false;
                Current = new(map.Table.KeyAt(next - 1), map.Table.ValueAt(next - 1));
                return true;
            }

            void IEnumerator.Reset() => next = 0;

            /// <inheritdoc/>
            public readonly void Dispose()
            {
            }
        }

        private sealed class View<T> : ICollection<T>, IReadOnlyCollection<T>
        {
            private readonly OrderedMap<TKey, TValue> map;
            private readonly Func<KeyValuePair<TKey, TValue>, T> select;
            private readonly Func<T, bool> contains;

            public View(OrderedMap<TKey, TValue> map, Func<KeyValuePair<TKey, TValue>, T> select, Func<T, bool> contains) =>
                (this.map, this.select, this.contains) = (map, select, contains);

            public int Count => map.Count;

            public bool IsReadOnly => true;

            public bool Contains(T item) => contains(item);

            public void CopyTo(T[] array, int arrayIndex) => Items.Copy(this, array, arrayIndex);

            public IEnumerator<T> GetEnumerator() => map.Select(select).GetEnumerator();

            IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

            public void Add(T item) => throw ReadOnly();

            public bool Remove(T item) => throw ReadOnly();

            public void Clear() => throw ReadOnly();

            private static NotSupportedException ReadOnly() => new("the keys and values of a map change only through the map");
        }
    }
}
