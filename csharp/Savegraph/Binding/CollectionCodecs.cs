using System;
using System.Collections.Generic;
using System.Linq;
using Savegraph.Columns;

namespace Savegraph.Binding
{
    internal sealed class ListCodec<T> : CollectionCodec<List<T>>
    {
        private readonly Codec<T> item;

        public ListCodec(Codec<T> item) => this.item = item;

        public override bool Equals(List<T> x, List<T> y) => Contents.InOrder(x, y, item);

        public override int GetHashCode(List<T> obj) => Contents.Hash(obj, item);

        internal override List<T> Create(int capacity) => new(capacity);

        internal override void Fill(Loader loader, Column column, int row, List<T> collection)
        {
            int first = column.Begin(row), end = column[row];
            collection.Clear();
            collection.Capacity = Math.Max(collection.Capacity, end - first);
            for (int i = first; i < end; i++)
                collection.Add(item.Read(loader, column.Parts[0], i));
        }

        internal override void WriteItems(Saver saver, Column column, List<T> collection)
        {
            Column items = column.Parts[0];
            for (int i = 0; i < collection.Count; i++)
                item.Write(saver, items, collection[i]);
        }
    }

    internal sealed class QueueCodec<T> : CollectionCodec<Queue<T>>
    {
        private readonly Codec<T> item;

        public QueueCodec(Codec<T> item) => this.item = item;

        public override bool Equals(Queue<T> x, Queue<T> y) => Contents.InOrder(x, y, item);

        public override int GetHashCode(Queue<T> obj) => Contents.Hash(obj, item);

        internal override Queue<T> Create(int capacity) => new(capacity);

        internal override void Fill(Loader loader, Column column, int row, Queue<T> collection)
        {
            collection.Clear();
            for (int i = column.Begin(row), end = column[row]; i < end; i++)
                collection.Enqueue(item.Read(loader, column.Parts[0], i));
        }

        internal override void WriteItems(Saver saver, Column column, Queue<T> collection)
        {
            foreach (T value in collection)
                item.Write(saver, column.Parts[0], value);
        }
    }

    internal sealed class ArrayCodec<T> : Codec<T[]>
    {
        private readonly Codec<T> item;

        public ArrayCodec(Codec<T> item) => this.item = item;

        internal override bool NeedsComparer => true;

        public override bool Equals(T[] x, T[] y) => Contents.InOrder(x, y, item);

        public override int GetHashCode(T[] obj) => Contents.Hash(obj, item);

        internal override T[] Read(Loader loader, Column column, int row)
        {
            int first = column.Begin(row);
            var items = new T[column[row] - first];
            for (int i = 0; i < items.Length; i++)
                items[i] = item.Read(loader, column.Parts[0], first + i);
            return items;
        }

        internal override void Write(Saver saver, Column column, T[] value)
        {
            if (value == null)
                saver.Note(Validator.UnexpectedNull(column, column.Count));
            for (int i = 0; i < value?.Length; i++)
                item.Write(saver, column.Parts[0], value![i]);
            column.EndRow();
        }
    }

    internal sealed class SetCodec<T> : CollectionCodec<HashSet<T>>
    {
        private readonly Codec<T> item;

        public SetCodec(Codec<T> item) => this.item = item;

        public override bool Equals(HashSet<T> x, HashSet<T> y) => x == y
            || (x != null && x.Count == y?.Count && x.All(y.Contains));

        public override int GetHashCode(HashSet<T> obj) =>
            obj?.Aggregate(0, (hash, value) => hash + HashCode.Combine(item.GetHashCode(value))) ?? 0;

        internal override HashSet<T> Create(int capacity) => new(item.Comparer);

        internal override void Fill(Loader loader, Column column, int row, HashSet<T> collection)
        {
            int first = column.Begin(row);
            var items = new T[column[row] - first];
            for (int i = 0; i < items.Length; i++)
                items[i] = item.Read(loader, column.Parts[0], first + i);
            collection.Clear();
            collection.EnsureCapacity(items.Length);
            loader.FillHashed(
                column, row, () => collection.Count == items.Length && items.All(collection.Contains),
                () =>
                {
                    collection.Clear();
                    collection.UnionWith(items);
                    return collection.Count;
                });
        }

        internal override void WriteItems(Saver saver, Column column, HashSet<T> collection)
        {
            Contents.CheckComparer(saver, column, collection.Comparer);
            foreach (T value in collection)
                item.Write(saver, column.Parts[0], value);
        }
    }

    internal sealed class MapCodec<TKey, TValue> : CollectionCodec<Dictionary<TKey, TValue>>
        where TKey : notnull
    {
        private readonly Codec<TKey> key;
        private readonly Codec<TValue> value;
        private readonly IEqualityComparer<TKey> standard = EqualityComparer<TKey>.Default;

        public MapCodec(Codec<TKey> key, Codec<TValue> value)
        {
            this.key = key;
            this.value = value;
        }

        public override bool Equals(Dictionary<TKey, TValue> x, Dictionary<TKey, TValue> y) => x == y
            || (x != null && x.Count == y?.Count
                && x.All(entry => y.TryGetValue(entry.Key, out TValue other) && value.Equals(entry.Value, other)));

        public override int GetHashCode(Dictionary<TKey, TValue> obj) =>
            obj?.Aggregate(
                0, (hash, entry) => hash + HashCode.Combine(key.GetHashCode(entry.Key), value.GetHashCode(entry.Value)))
            ?? 0;

        internal override Dictionary<TKey, TValue> Create(int capacity) => new(key.Comparer);

        internal override void Fill(Loader loader, Column column, int row, Dictionary<TKey, TValue> collection)
        {
            int first = column.Begin(row), end = column[row];
            collection.Clear();
            if (first == end)
                return;
            collection.EnsureCapacity(end - first);
            if (key is not StringCodec)
            {
                FillWithAnyKeys(loader, column, row, collection);
                return;
            }
            // Strings are the common keys, and the validator has found them distinct already.
            for (int i = first; i < end; i++)
                collection.Add(key.Read(loader, column.Parts[0], i), value.Read(loader, column.Parts[1], i));
        }

        internal override void WriteItems(Saver saver, Column column, Dictionary<TKey, TValue> collection)
        {
            if (collection.Comparer != standard)
                Contents.CheckComparer(saver, column, collection.Comparer);
            foreach (KeyValuePair<TKey, TValue> entry in collection)
            {
                key.Write(saver, column.Parts[0], entry.Key);
                value.Write(saver, column.Parts[1], entry.Value);
            }
        }

        private void FillWithAnyKeys(Loader loader, Column column, int row, Dictionary<TKey, TValue> collection)
        {
            int first = column.Begin(row);
            var entries = new (TKey Key, TValue Value)[column[row] - first];
            for (int i = 0; i < entries.Length; i++)
                entries[i] = (key.Read(loader, column.Parts[0], first + i), value.Read(loader, column.Parts[1], first + i));
            loader.FillHashed(
                column, row, () => collection.Count == entries.Length && entries.All(entry => collection.ContainsKey(entry.Key)),
                () =>
                {
                    collection.Clear();
                    Array.ForEach(entries, entry => collection.TryAdd(entry.Key, entry.Value));
                    return collection.Count;
                });
        }
    }

    /// <summary>What the codecs of collections share.</summary>
    internal static class Contents
    {
        public static bool InOrder<T>(IEnumerable<T>? x, IEnumerable<T>? y, Codec<T> item) => x == y
            || (x != null && y != null && x.SequenceEqual(y, item));

        public static int Hash<T>(IEnumerable<T>? items, Codec<T> item) =>
            items?.Aggregate(0, (hash, value) => HashCode.Combine(hash, item.GetHashCode(value))) ?? 0;

        public static void CheckComparer<T>(Saver saver, Column column, IEqualityComparer<T> comparer)
        {
            if (comparer != EqualityComparer<T>.Default && comparer is not Codec<T> && (object)comparer != StringComparer.Ordinal)
            {
                saver.Note(new Fault(
                    column, column.Count,
                    $"has a comparer of its own, {comparer.GetType()}, which a load would not give it again"));
            }
        }
    }
}
