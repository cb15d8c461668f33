using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using Savegraph.Columns;
using Savegraph.Loading;
using Savegraph.Types;

namespace Savegraph.Binding
{
    /// <summary>
    /// A column of a save that is being loaded, for generated code. Applications do not use this namespace. The cells are
    /// read where they lie in the file, and have been validated, so a read gives null only where the type admits it.
    /// </summary>
    public sealed class ColumnReader
    {
        private readonly Loader loader;
        private readonly Column column;
        private readonly object?[] objects;
        private readonly List<string?> strings;

        private ColumnReader(Loader loader, Column column)
        {
            this.loader = loader;
            this.column = column;
            objects = loader.Objects;
            strings = loader.Graph.Strings;
            Parts = Of(loader, column.Parts);
        }

        /// <summary>The columns of the items, of the keys and values, or of the fields of a struct.</summary>
        public ColumnReader[] Parts { get; }

        /// <summary>The column in which the values of a <c>T?</c> lie. Strings and references have no other for that.</summary>
        public ColumnReader Present => column.Type.HasEnds ? Parts[0] : this;

        /// <summary>The row of a value in <see cref="Present"/>.</summary>
        public int PresentRow(int row) => column.Type.HasEnds ? Begin(row) : row;

        /// <summary>Whether a <c>T?</c> is null.</summary>
        public bool IsNull(int row) => column.IsBlank(row);

        /// <summary>The first row of a collection's items in the parts.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public int Begin(int row) => column.Begin(row);

        /// <summary>The row behind a collection's last item.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public int End(int row) => column[row];

        /// <summary>Reads a <c>bool</c>, a <c>char</c>, a number or an enum.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public T Scalar<T>(int row)
            where T : struct => column.Get<T>(row);

        /// <summary>Reads a string.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public string Text(int row) => strings[column[row]]!;

        /// <summary>Reads a plain, weak or cross reference.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public object Reference(int row) => objects[column[row]]!;

        /// <summary>Reads an <c>any</c>.</summary>
        public object Any(int row) => loader.ValueOf(column[row])!;

        /// <summary>Reads a link.</summary>
        public Link<T> Link<T>(int row)
            where T : class => column[row] == 0 ? null! : new(loader.Graph.OutsideAt(column[row]).Key);

        /// <summary>Reads <c>bytes</c> or an array of scalars, in one piece.</summary>
        public T[] Scalars<T>(int row)
            where T : struct
        {
            T[] items = NewArray<T>(row);
            Span<byte> bytes = MemoryMarshal.AsBytes(items.AsSpan());
            column.Parts[0].Cells.Slice(Begin(row) * column.Parts[0].Type.Width, bytes.Length).CopyTo(bytes);
            return items;
        }

        /// <summary>Makes an array with room for the items of a row.</summary>
        public T[] NewArray<T>(int row) => new T[End(row) - Begin(row)];

        /// <summary>Empties a list, and makes room for the items of a row.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void Restart<T>(int row, List<T> list)
        {
            list.Clear();
            list.Capacity = Math.Max(list.Capacity, End(row) - Begin(row));
        }

        /// <summary>Empties a set, and makes room for the items of a row.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void Restart<T>(int row, OrderedSet<T> set) => set.Table.Restart(End(row) - Begin(row));

        /// <summary>Empties a map, and makes room for the entries of a row.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void Restart<TKey, TValue>(int row, OrderedMap<TKey, TValue> map) => map.Table.Restart(End(row) - Begin(row));

        /// <summary>Adds an item to a set that has been restarted.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static void Append<T>(OrderedSet<T> set, T item) => set.Table.Append(item, false);

        /// <summary>Adds an entry to a map that has been restarted.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static void Append<TKey, TValue>(OrderedMap<TKey, TValue> map, TKey key, TValue value) =>
            map.Table.Append(key, value);

        /// <summary>Finishes a set that has all its items.</summary>
        public void Finish<T>(int row, OrderedSet<T> set) => loader.Index(column, row, set);

        /// <summary>Finishes a map that has all its entries.</summary>
        public void Finish<TKey, TValue>(int row, OrderedMap<TKey, TValue> map) => loader.Index(column, row, map);

        /// <summary>Makes the value of the extern of this name from its stored form.</summary>
        public T Extern<T, TStored>(int row, string name, TStored stored)
        {
            var adapter = Adapter<T, TStored>.In(loader.Options, name, column.Type.HoldsObjects);
            bool hasIdentity = column.Type.Kind == Kind.Strong;
            if (hasIdentity && loader.Externs.TryGetValue((name, column[row]), out object? known))
                return (T)known!;
            T value = default!;
            Adapter<T, TStored>.Run(
                name, column, row, () => value = adapter.Create == null ? adapter.FromStored!(stored) : adapter.Create());
            if (hasIdentity)
                loader.Externs[(name, column[row])] = value;
            void Fill() => Adapter<T, TStored>.Run(name, column, row, () => adapter.Fill!(value, stored));
            if (column.Type.HoldsObjects)
                loader.ExternFills.Add(Fill);
            else if (adapter.Fill != null)
                Fill();
            return value;
        }

        internal static ColumnReader[] Of(Loader loader, Column[] columns) =>
            Array.ConvertAll(columns, column => new ColumnReader(loader, column));
    }
}
