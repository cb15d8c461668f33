using System;
using System.Buffers;
using System.Runtime.CompilerServices;

namespace Savegraph.Binding
{
    /// <summary>
    /// Numbers objects from 1 by their identity. It is the hot spot of a save, so it does without the comparer of a
    /// dictionary.
    /// </summary>
    internal sealed class IdentityTable
    {
        private const int FirstCapacity = 64;

        private Entry[] entries = ArrayPool<Entry>.Shared.Rent(FirstCapacity);

        /// <summary>The numbers, by open addressing. At most half of the slots are in use.</summary>
        private int[] slots = RentSlots(FirstCapacity);

        /// <summary>A power of two. The arrays come from the pool, and may be longer.</summary>
        private int capacity = FirstCapacity;

        public int Count { get; private set; }

        public ref Entry this[int number] => ref entries[number];

        /// <summary>The number of an object, which is <see cref="Count"/> if it is new.</summary>
        public int NumberOf(object value)
        {
            int hash = RuntimeHelpers.GetHashCode(value), mask = (2 * capacity) - 1, slot = hash & mask;
            for (int number; (number = slots[slot]) != 0; slot = (slot + 1) & mask)
            {
                if (entries[number].Value == value)
                    return number;
            }
            slots[slot] = Count + 1;
            return Append(value, hash);
        }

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

        private void Grow()
        {
            if (Count >= Columns.Budget.MaxObjects)
                throw new LimitException("a save can have at most 500,000,000 objects");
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
                slots[slot] = number;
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
