using System;
using System.Buffers;
using System.Buffers.Binary;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using Savegraph.Types;

namespace Savegraph.Columns
{
    /// <summary>
    /// The values of one type, a row each: a vector of cells, with further columns for items or for the fields of a struct.
    /// It is either a view of a file, or grows as rows are added.
    /// </summary>
    internal sealed class Column
    {
        public readonly TypeRef Type;
        public readonly Column[] Parts;

        private readonly int width;
        private byte[] bytes = Array.Empty<byte>();
        private int start;
        private int cells;

        /// <summary>Where the items of row 0 begin, which is above 0 only in a slice.</summary>
        private int firstItem;

        /// <summary>An empty column.</summary>
        public Column(TypeRef type)
        {
            Type = type;
            width = type.Width;
            Parts = Array.ConvertAll(type.Parts, part => new Column(part));
        }

        public Column(TypeRef type, byte[] bytes, int start, int cells, Column[] parts)
        {
            Type = type;
            width = type.Width;
            Parts = parts;
            this.bytes = bytes;
            this.start = start;
            this.cells = cells;
        }

        /// <summary>
        /// Whether these references were plain ones before a conversion, so that their targets still count as held.
        /// </summary>
        public bool WasPlain { get; set; }

        public int Count => width == 0 ? Parts[0].Count : cells;

        public ReadOnlySpan<byte> Cells => new(bytes, start, cells * width);

        /// <summary>The cells of a column of IDs, string indices or ends.</summary>
        public Span<int> Numbers => MemoryMarshal.Cast<byte, int>(bytes.AsSpan(start, 4 * cells));

        /// <summary>One of the <see cref="Numbers"/>.</summary>
        public int this[int row]
        {
            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            get => BinaryPrimitives.ReadInt32LittleEndian(new ReadOnlySpan<byte>(bytes, start + (4 * row), 4));
            set => BinaryPrimitives.WriteInt32LittleEndian(new Span<byte>(bytes, start + (4 * row), 4), value);
        }

        /// <summary>The first item of a row of a collection. Its items end where those of the next row begin.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public int Begin(int row) => row == 0 ? firstItem : this[row - 1];

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public T Get<T>(int row)
            where T : struct => MemoryMarshal.Read<T>(new ReadOnlySpan<byte>(bytes, start + (row * width), width));

        /// <summary>The bits of a cell, with the sign extended if its type has one.</summary>
        public long Bits(int row) => width switch
        {
            1 => Type.IsSigned ? Get<sbyte>(row) : Get<byte>(row),
            2 => Type.IsSigned ? Get<short>(row) : Get<ushort>(row),
            4 => Type.IsSigned ? Get<int>(row) : Get<uint>(row),
            _ => Get<long>(row),
        };

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void Add<T>(T value)
            where T : struct
        {
            int used = cells * width;
            if (used > bytes.Length - width)
                Reserve((long)used + width);
            cells++;
            MemoryMarshal.Write(new Span<byte>(bytes, used, width), ref value);
        }

        /// <summary>Adds a cell with as many of the low bits as fit.</summary>
        public void AddBits(long bits)
        {
            Span<byte> cell = Grow(1);
            for (int i = 0; i < cell.Length; i++)
                cell[i] = (byte)(bits >> (8 * i));
        }

        /// <summary>Adds a row that holds the items which were added to the parts since the last one.</summary>
        public void EndRow() => Add(Parts[0].Count);

        /// <summary>Adds a row that is zero, null or empty.</summary>
        public void AddBlank()
        {
            if (Type.Kind == Kind.Struct)
                Array.ForEach(Parts, part => part.AddBlank());
            else if (Type.HasEnds)
                EndRow();
            else
                AddBits(0);
        }

        /// <summary>Adds a row of a column of the same layout.</summary>
        public void AddCopy(Column from, int row)
        {
            if (Type.Kind == Kind.Struct)
            {
                for (int i = 0; i < Parts.Length; i++)
                    Parts[i].AddCopy(from.Parts[i], row);
            }
            else if (Type.HasEnds)
            {
                for (int i = 0; i < Parts.Length; i++)
                {
                    for (int item = from.Begin(row); item < from[row]; item++)
                        Parts[i].AddCopy(from.Parts[i], item);
                }
                EndRow();
            }
            else
            {
                AddBits(from.Bits(row));
            }
        }

        /// <summary>Keeps only the first rows.</summary>
        public void Truncate(int rows)
        {
            cells = rows;
            foreach (Column part in Parts)
                part.Truncate(Type.HasEnds ? Begin(rows) : rows);
        }

        /// <summary>Adds cells for the caller to fill.</summary>
        public Span<byte> Grow(int count)
        {
            int used = cells * width;
            long needed = used + ((long)count * width);
            if (needed > bytes.Length)
                Reserve(needed);
            cells += count;
            return new Span<byte>(bytes, used, (int)needed - used);
        }

        /// <summary>A view of some rows, which shares their cells.</summary>
        public Column Slice(int from, int count) => Type.Kind == Kind.Struct
            ? new Column(Type, bytes, 0, 0, Array.ConvertAll(Parts, part => part.Slice(from, count)))
            : new Column(Type, bytes, start + (from * width), count, Parts) { firstItem = Type.HasEnds ? Begin(from) : 0 };

        /// <summary>A view of the same cells as a type of another schema that has the same layout.</summary>
        public Column As(TypeRef type) =>
            new(type, bytes, start, cells, Parts.Zip(type.Parts, (part, its) => part.As(its)).ToArray()) { firstItem = firstItem };

        /// <summary>The rows of the parts that belong to some rows of this column.</summary>
        public (int From, int To) PartRows(int from, int to) => Type.HasEnds ? (Begin(from), Begin(to)) : (from, to);

        /// <summary>Whether a string, reference or optional is null, or a collection empty.</summary>
        public bool IsBlank(int row) => this[row] == (Type.HasEnds ? Begin(row) : 0);

        /// <summary>
        /// Gives the memory of a column that has grown back to the pool. Nothing may use the column afterwards.
        /// </summary>
        public void Release()
        {
            ArrayPool<byte>.Shared.Return(bytes);
            bytes = Array.Empty<byte>();
            Array.ForEach(Parts, part => part.Release());
        }

        // Each large array that becomes garbage brings a full collection nearer, so these come from the pool.
        [MethodImpl(MethodImplOptions.NoInlining)]
        private void Reserve(long needed)
        {
            long wanted = Math.Max(32, (bytes.Length < 1 << 18 ? 4L : 2L) * bytes.Length);
            byte[] larger = ArrayPool<byte>.Shared.Rent(
                Math.Max(Budget.CheckFileLength(needed), (int)Math.Min(Budget.MaxFileLength, wanted)));
            Cells.CopyTo(larger);
            ArrayPool<byte>.Shared.Return(bytes);
            bytes = larger;
        }
    }
}
