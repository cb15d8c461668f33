using System;
using System.Buffers;
using System.Runtime.CompilerServices;

namespace Savegraph.Saving
{
    /// <summary>
    /// Numbers objects from 1 by their identity, or strings by their text. It is the hot spot of a save, so it does without
    /// the comparer of a dictionary, and leaves no garbage.
    /// </summary>
    internal sealed class IdentityTable
    {
        private Entry[] entries;

        /// <summary>
        /// The numbers, by open addressing. At most half of the slots are in use. The bits above a number are those of its
        /// hash, so that a search passes other objects without fetching their entries from memory.
        /// </summary>
        private int[] slots;

        /// <summary>A power of two. The arrays come from the pool, and may be longer.</summary>
        private int capacity = 64;

        /// <summary>Nothing reads this. It keeps the compiler from removing the read of a prefetch.</summary>
        private int prefetched;

        public IdentityTable(int expected)
        {
            while (capacity <= expected + 1)
                capacity *= 2;
            (entries, slots) = (ArrayPool<Entry>.Shared.Rent(capacity), RentSlots(capacity));
        }

        public int Count { get; private set; }

        public ref Entry this[int number] => ref entries[number];

        public static int HashOf(object? value) => Spread(RuntimeHelpers.GetHashCode(value));

        /// <summary>Brings the slots for some hashes into the processor's cache.</summary>
        public void Prefetch(ReadOnlySpan<int> hashes)
        {
            int sum = 0, mask = (2 * capacity) - 1;
            foreach (int hash in hashes)
                sum += slots[hash & mask];
            prefetched = sum;
        }

        /// <summary>The number of an object, which is <see cref="Count"/> if it is new.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public int NumberOf(object value, int hash) => NumberOf(value, hash, false);

        /// <summary>The same for a table of strings, in which equal ones share a number.</summary>
        public int NumberOfText(string text) => NumberOf(text, Spread(text.GetHashCode()), true);

        /// <summary>Gives a value a number of its own, by which alone it can be found.</summary>
        public int Append(object value, int hash = -1)
        {
            entries[++Count] = new Entry { Value = value, Hash = hash };
            if (Count + 1 == capacity)
                Grow();
            return Count;
        }

        /// <summary>Gives the arrays back to the pool, without the objects. Nothing may use the table afterwards.</summary>
        public void Release()
        {
            Array.Clear(entries, 0, Count + 1);
            ArrayPool<Entry>.Shared.Return(entries);
            ArrayPool<int>.Shared.Return(slots);
        }

        private static int[] RentSlots(int capacity)
        {
            int[] slots = ArrayPool<int>.Shared.Rent(2 * capacity);
            Array.Clear(slots, 0, 2 * capacity);
            return slots;
        }

        /// <summary>An identity hash has only 26 bits, and Mono's hashes of similar strings lie side by side.</summary>
        private static int Spread(int hash)
        {
            hash *= -1640531535;
            return (hash ^ (hash >> 15)) & int.MaxValue;
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private int NumberOf(object value, int hash, bool isText)
        {
            int high = hash & -capacity, mask = (2 * capacity) - 1, slot = hash & mask;
            for (int content; (content = slots[slot]) != 0; slot = (slot + 1) & mask)
            {
                int number = content ^ high;
                if (number < capacity && (entries[number].Value == value || (isText && value.Equals(entries[number].Value))))
                    return number;
            }
            slots[slot] = high | (Count + 1);
            return Append(value, hash);
        }

        private void Grow()
        {
            if (Count >= Columns.Budget.MaxObjects)
                throw new LimitException("a save can have at most 500,000,000 objects, and as many strings");
            capacity *= capacity < 1 << 16 ? 4 : 2;
            Entry[] larger = ArrayPool<Entry>.Shared.Rent(capacity);
            Array.Copy(entries, larger, Count + 1);
            Release();
            (entries, slots) = (larger, RentSlots(capacity));
            for (int number = 1, mask = (2 * capacity) - 1; number <= Count; number++)
            {
                if (entries[number].Hash == -1)
                    continue;
                int slot = entries[number].Hash & mask;
                while (slots[slot] != 0)
                    slot = (slot + 1) & mask;
                slots[slot] = (entries[number].Hash & -capacity) | number;
            }
        }

        internal struct Entry
        {
            public object Value;
            public int Hash;

            /// <summary>One more than the position of its draft; 0 while only weak or cross references have named it.</summary>
            public int Draft;
        }
    }
}
