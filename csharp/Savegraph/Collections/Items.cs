using System;
using System.Collections.Generic;

namespace Savegraph.Collections
{
    internal static class Items
    {
        /// <summary>Does <see cref="ICollection{T}.CopyTo"/>. LINQ cannot help with that, since it calls it.</summary>
        public static void Copy<T>(ICollection<T> items, T[] array, int index)
        {
            if (index < 0 || items.Count > array.Length - index)
                throw new ArgumentException("the items do not fit into the array", nameof(array));
            foreach (T item in items)
                array[index++] = item;
        }
    }
}
