using System;
using System.Collections.Generic;
using System.Diagnostics.CodeAnalysis;
using Savegraph.Binding;

namespace Savegraph.Collections
{
    /// <summary>
    /// The hash table of a set or map. Its entries lie in the order in which they were added. A removed one leaves a gap,
    /// which is closed once the array is full, so nothing that a program can see depends on the gaps.
    /// </summary>
    internal struct OrderedTable<TKey, TValue>
    {
        /// <summary>Up to this capacity, comparing all keys is as fast as hashing one, and needs no buckets.</summary>
        private const int MaxUnindexed = 8;

        private const int Removed = -1;

        /// <summary>Null while the capacity is 0.</summary>
        private Entry[] entries;

        /// <summary>
        /// For each hash, one more than the position of its last entry. Without buckets, a search compares all keys.
        /// </summary>
        private int[]? buckets;

        /// <summary>All entries before this position are removed.</summary>
        private int first;

        private int end;

        public int Count { get; private set; }

        /// <summary>Changes when an entry is added.</summary>
        public int Version { get; private set; }

        private readonly int Capacity => entries?.Length ?? 0;

        public readonly TKey KeyAt(int position) => entries[position].Key;

        public readonly TValue ValueAt(int position) => entries[position].Value;

        /// <summary>Moves an enumerator's position to just behind the next entry, and returns whether there is one.</summary>
        public readonly bool Advance(ref int position, int version)
        {
            if (version != Version)
                throw new InvalidOperationException("a set or map got a new entry while it was being enumerated");
            for (position = Math.Max(position, first); position < end;)
            {
                if (entries[position++].Next != Removed)
                    return true;
            }
            return false;
        }

        /// <summary>The position of a key, or -1.</summary>
        public readonly int Find(TKey key) => Find(key, buckets == null ? 0 : HashOf(key), end);

        /// <summary>Returns whether the key is new.</summary>
        public bool Put(TKey key, TValue value, bool replaces)
        {
            bool isIndexed = buckets != null;
            int hash = isIndexed ? HashOf(key) : 0, position = Find(key, hash, end);
            if (position >= 0)
            {
                if (replaces)
                    entries[position].Value = value;
                return false;
            }
            if (end == Capacity)
                Rebuild(2L * Count < end ? entries : new Entry[Math.Max(4, checked(2 * end))]);
            if (buckets != null && !isIndexed)
                hash = HashOf(key);
            Append(key, value);
            Link(end - 1, hash);
            return true;
        }

        public bool Remove(TKey key, [MaybeNullWhen(false)] out TValue value)
        {
            int position = Find(key);
            value = position < 0 ? default! : entries[position].Value;
            if (position < 0)
                return false;
            if (buckets != null)
            {
                ref int link = ref buckets[entries[position].Hash & (buckets.Length - 1)];
                while (link != position + 1)
                    link = ref entries[link - 1].Next;
                link = entries[position].Next;
            }
            entries[position] = new Entry { Next = Removed };
            Count--;
            while (first < end && entries[first].Next == Removed)
                first++;
            return true;
        }

        public void Clear()
        {
            if (end == 0)
                return;
            Array.Clear(entries, 0, end);
            buckets.AsSpan().Clear();
            first = end = Count = 0;
        }

        /// <summary>Empties the table for a load, which appends this many entries and then calls <see cref="Index"/>.</summary>
        public void Restart(int capacity)
        {
            entries = capacity == 0 ? null! : new Entry[capacity];
            buckets = null;
            first = end = Count = 0;
        }

        /// <summary>Adds an entry without a look at its key, which may be an object that has no fields yet.</summary>
        public void Append(TKey key, TValue value)
        {
            ref Entry entry = ref entries[end++];
            entry.Key = key;
            entry.Value = value;
            Count++;
            Version++;
        }

        /// <summary>Hashes the keys anew, and returns whether they all differ.</summary>
        public bool Index()
        {
            buckets = null;
            if (Capacity > MaxUnindexed)
                Rebuild(entries);
            for (int i = first + 1; i < end; i++)
            {
                if (entries[i].Next != Removed && Find(entries[i].Key, entries[i].Hash, i) >= 0)
                    return false;
            }
            return true;
        }

        /// <summary>The seed of this process goes into the hash, so that no crafted file can fill one bucket.</summary>
        private static int HashOf(TKey key) => HashCode.Combine(Equality.Hash(key));

        private readonly int Find(TKey key, int hash, int before)
        {
            IEqualityComparer<TKey> keys = Equality.Of<TKey>();
            if (buckets == null)
            {
                for (int i = first; i < before; i++)
                {
                    if (entries[i].Next != Removed && keys.Equals(entries[i].Key, key))
                        return i;
                }
                return -1;
            }
            for (int i = buckets[hash & (buckets.Length - 1)] - 1; i >= 0; i = entries[i].Next - 1)
            {
                if (entries[i].Hash == hash && i < before && keys.Equals(entries[i].Key, key))
                    return i;
            }
            return -1;
        }

        /// <summary>Moves the entries to the front of an array, which may be their own. Whatever can fail comes first.</summary>
        private void Rebuild(Entry[] target)
        {
            int size = MaxUnindexed;
            while (size < Math.Min(target.Length, 1 << 30))
                size *= 2;
            int[]? heads = size == MaxUnindexed ? null : size == buckets?.Length ? buckets : new int[size];
            for (int i = first; heads != null && buckets == null && i < end; i++)
            {
                if (entries[i].Next != Removed)
                    entries[i].Hash = HashOf(entries[i].Key);
            }
            heads.AsSpan().Clear();
            Span<Entry> old = entries.AsSpan(first, end - first);
            (entries, buckets, first, end) = (target, heads, 0, 0);
            foreach (Entry entry in old)
            {
                if (entry.Next == Removed)
                    continue;
                entries[end] = entry;
                Link(end++, entry.Hash);
            }
            Array.Clear(entries, end, entries.Length - end);
        }

        private readonly void Link(int position, int hash)
        {
            if (buckets == null)
                return;
            ref int head = ref buckets[hash & (buckets.Length - 1)];
            (entries[position].Hash, entries[position].Next) = (hash, head);
            head = position + 1;
        }

        private struct Entry
        {
            public TKey Key;
            public TValue Value;
            public int Hash;

            /// <summary>One more than the position of the entry before it in its bucket, or <see cref="Removed"/>.</summary>
            public int Next;
        }
    }
}
