using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using Savegraph.Binding;
using Savegraph.Collections;

namespace Savegraph
{
    /// <summary>
    /// A set that iterates in the order in which its items were added, for the same reason as
    /// <see cref="OrderedMap{TKey, TValue}"/>. It compares its items as that compares keys.
    /// </summary>
    public sealed class OrderedSet<T> : ISet<T>, IReadOnlyCollection<T>, IHashed
    {
        internal OrderedTable<T, bool> Table;

        /// <summary>An empty set.</summary>
        public OrderedSet()
        {
        }

        /// <summary>A set with these items.</summary>
        public OrderedSet(IEnumerable<T> items) => UnionWith(items);

        /// <summary>The number of items.</summary>
        public int Count => Table.Count;

        bool ICollection<T>.IsReadOnly => false;

        /// <inheritdoc/>
        public bool Add(T item) => Table.Put(item, false, false);

        /// <inheritdoc/>
        public bool Contains(T item) => Table.Find(item) >= 0;

        /// <inheritdoc/>
        public bool Remove(T item) => Table.Remove(item, out _);

        /// <summary>Takes away the items that pass a test, and returns how many those were.</summary>
        public int RemoveWhere(Predicate<T> match) => this.Count(item => match(item) && Remove(item));

        /// <inheritdoc/>
        public void Clear() => Table.Clear();

        /// <inheritdoc/>
        public void CopyTo(T[] array, int arrayIndex) => Items.Copy(this, array, arrayIndex);

        /// <inheritdoc/>
        public void UnionWith(IEnumerable<T> other)
        {
            foreach (T item in other)
                Add(item);
        }

        /// <inheritdoc/>
        public void ExceptWith(IEnumerable<T> other)
        {
            foreach (T item in other)
                Remove(item);
        }

        /// <inheritdoc/>
        public void IntersectWith(IEnumerable<T> other)
        {
            OrderedSet<T> kept = SetOf(other);
            RemoveWhere(item => !kept.Contains(item));
        }

        /// <inheritdoc/>
        public void SymmetricExceptWith(IEnumerable<T> other) => UnionWith(SetOf(other).Where(item => !Remove(item)));

        /// <inheritdoc/>
        public bool Overlaps(IEnumerable<T> other) => other.Any(Contains);

        /// <inheritdoc/>
        public bool IsSupersetOf(IEnumerable<T> other) => other.All(Contains);

        /// <inheritdoc/>
        public bool IsSubsetOf(IEnumerable<T> other) => SetOf(other).IsSupersetOf(this);

        /// <inheritdoc/>
        public bool IsProperSupersetOf(IEnumerable<T> other) => SetOf(other) is var set && Count > set.Count && IsSupersetOf(set);

        /// <inheritdoc/>
        public bool IsProperSubsetOf(IEnumerable<T> other) => SetOf(other).IsProperSupersetOf(this);

        /// <inheritdoc/>
        public bool SetEquals(IEnumerable<T> other) => SetOf(other) is var set && Count == set.Count && IsSupersetOf(set);

        /// <summary>Goes through the items. Meanwhile they may be removed, but none may be added.</summary>
        public Enumerator GetEnumerator() => new(this);

        IEnumerator<T> IEnumerable<T>.GetEnumerator() => GetEnumerator();

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        void ICollection<T>.Add(T item) => Add(item);

        bool IHashed.Index() => Table.Index();

        bool IHashed.HasSameContent(object? other) => other is OrderedSet<T> set && SetEquals(set);

        int IHashed.HashContent() => this.Aggregate(0, (hash, item) => hash + HashCode.Combine(Equality.Hash(item)));

        private static OrderedSet<T> SetOf(IEnumerable<T> items) => items as OrderedSet<T> ?? new(items);

        /// <summary>Goes through a set without making garbage.</summary>
        public struct Enumerator : IEnumerator<T>
        {
            private readonly OrderedSet<T> set;
            private readonly int version;
            private int next;

            internal Enumerator(OrderedSet<T> set) => (this.set, version, next, Current) = (set, set.Table.Version, 0, default!);

            /// <inheritdoc/>
            public T Current { get; private set; }

            readonly object? IEnumerator.Current => Current;

            /// <inheritdoc/>
            public bool MoveNext()
            {
                if (!set.Table.Advance(ref next, version))
                    return false;
                Current = set.Table.KeyAt(next - 1);
                return true;
            }

            void IEnumerator.Reset() => next = 0;

            /// <inheritdoc/>
            public readonly void Dispose()
            {
            }
        }
    }
}
