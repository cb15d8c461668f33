using System;
using System.Buffers;
using System.Runtime.CompilerServices;
using Savegraph.Columns;

namespace Savegraph.Saving
{
    /// <summary>
    /// Numbers objects from 1 by their identity, or strings by their text. It is the hot spot of a save, so it does without
    /// the comparer of a dictionary, and leaves no garbage. Each value must always be looked up in the same way.
    /// </summary>
    internal sealed class NumberTable
    {
        private const int Unhashed = -1;

        private Entry[] entries;

        /// <summary>
        /// The numbers of the values that go by a hash, by open addressing; null while there are none. At most half of the
        /// slots are in use. The bits above a number are those of its hash, so that a search passes other values without
        /// fetching their entries from memory.
        /// </summary>
        private int[]? slots;

        /// <summary>A power of two. The arrays come from the pool, and may be longer.</summary>
        private int capacity = 64;

        public NumberTable(int expected)
        {
            while (capacity <= expected + 1)
                capacity *= 2;
            entries = ArrayPool<Entry>.Shared.Rent(capacity);
        }

        public int Count { get; private set; }

        public ref Entry this[int number] => ref entries[number];

        /// <summary>Whether an object has this number, which may be any.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public bool Has(int number, object? value) => (uint)number <= (uint)Count && entries[number].Value == value;

        /// <summary>The number of an object, by a mark that nobody else changes meanwhile.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public int NumberOf(object value, ref int mark) => Has(mark, value) ? mark : mark = Append(value);

        /// <summary>The number of an object, by its identity hash.</summary>
        public int NumberOf(object value) => Find(value, RuntimeHelpers.GetHashCode(value), false);

        /// <summary>The number of a string, which equal ones share.</summary>
        public int NumberOfText(string text) => Find(text, text.GetHashCode(), true);

        /// <summary>Gives a value a new number.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public int Append(object value, int hash = Unhashed)
        {
            ref Entry entry = ref entries[++Count];
            (entry.Value, entry.Hash) = (value, hash);
            if (Count + 1 == capacity)
                Grow();
            return Count;
        }

        /// <summary>Gives the arrays back to the pool, without the objects. Nothing may use the table afterwards.</summary>
        public void Release()
        {
            Array.Clear(entries, 0, Count + 1);
            ArrayPool<Entry>.Shared.Return(entries);
            if (slots != null)
                ArrayPool<int>.Shared.Return(slots);
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private int Find(object value, int hash, bool isText)
        {
            // An identity hash has only 26 bits, and Mono's hashes of similar strings lie side by side.
            hash *= -1640531535;
            hash = (hash ^ (hash >> 15)) & int.MaxValue;
            slots ??= MakeSlots();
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

        private int[] MakeSlots()
        {
            int[] made = ArrayPool<int>.Shared.Rent(2 * capacity);
            Array.Clear(made, 0, 2 * capacity);
            for (int number = 1, mask = (2 * capacity) - 1; number <= Count; number++)
            {
                if (entries[number].Hash == Unhashed)
                    continue;
                int slot = entries[number].Hash & mask;
                while (made[slot] != 0)
                    slot = (slot + 1) & mask;
                made[slot] = (entries[number].Hash & -capacity) | number;
            }
            return made;
        }

        private void Grow()
        {
            if (Count >= Budget.MaxObjects)
                throw new LimitException("a save can have at most 500,000,000 objects, and as many strings");
            capacity *= capacity < 1 << 16 ? 4 : 2;
            Entry[] larger = ArrayPool<Entry>.Shared.Rent(capacity);
            Array.Copy(entries, larger, Count + 1);
            Release();
            (entries, slots) = (larger, null);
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
