using System;
using System.Buffers.Binary;
using System.Collections.Generic;
using System.Linq;
using System.Text;
using Savegraph.Columns;

namespace Savegraph.Files
{
    /// <summary>
    /// Writes a FlatBuffer from front to back: a table first, and then what its fields point to. The content is
    /// written twice, the first time only to measure it, so that the one array made has the right size.
    /// </summary>
    internal sealed class FlatWriter
    {
        private readonly byte[]? bytes;

        private FlatWriter(byte[]? bytes) => this.bytes = bytes;

        public int Position { get; private set; }

        public bool IsMeasuring => bytes == null;

        /// <summary>The vectors of numbers written so far, for packing.</summary>
        public List<(int Start, int Width, int Count)> Vectors { get; } = new();

        /// <summary>Makes a buffer. The root offset is at position 0, and is reserved already.</summary>
        public static byte[] Build(Action<FlatWriter> content)
        {
            var measure = new FlatWriter(null) { Position = 4 };
            content(measure);
            var bytes = new byte[measure.Position];
            content(new FlatWriter(bytes) { Position = 4 });
            return bytes;
        }

        /// <summary>Leaves room, and returns where it starts.</summary>
        public int Skip(long length)
        {
            int start = Position;
            Position = Budget.CheckFileLength(start + length);
            return start;
        }

        public Span<byte> At(int position) => bytes.AsSpan(position);

        public void Put(int position, int value)
        {
            if (bytes != null)
                BinaryPrimitives.WriteInt32LittleEndian(At(position), value);
        }

        /// <summary>
        /// Writes a table to which the offset at <paramref name="from"/> points. Field i takes 4 bytes at the result plus
        /// 4i.
        /// </summary>
        public int Table(int from, params int[] slots)
        {
            int vtableSize = 4 + (2 * (slots.DefaultIfEmpty(-1).Max() + 1));
            Skip(-(Position + vtableSize) & 3);
            int vtable = Skip(vtableSize);
            int table = Skip(4 + (4 * slots.Length));
            Put(from, table - from);
            Put(table, table - vtable);
            Put(vtable, vtableSize | ((Position - table) << 16));
            for (int i = 0; bytes != null && i < slots.Length; i++)
                BinaryPrimitives.WriteUInt16LittleEndian(At(vtable + 4 + (2 * slots[i])), (ushort)(4 + (4 * i)));
            return table + 4;
        }

        /// <summary>
        /// Writes a table of those fields that are present, each by its own action, which gets the position of the field.
        /// </summary>
        public void Table(int from, IEnumerable<(int Slot, Action<int>? Write)> fields)
        {
            var present = fields.Where(field => field.Write != null).ToList();
            int first = Table(from, present.Select(field => field.Slot).ToArray());
            for (int i = 0; i < present.Count; i++)
                present[i].Write!(first + (4 * i));
        }

        /// <summary>
        /// Starts a vector to which the offset at <paramref name="from"/> points, and returns where its cells go.
        /// </summary>
        public int Vector(int from, long count, int width, int alignment = 4)
        {
            Skip(-(Position + 4) & (Math.Max(alignment, width) - 1));
            int at = Skip(4 + (count * width));
            Put(from, at - from);
            Put(at, (int)count);
            return at + 4;
        }

        public void Numbers(int from, IReadOnlyList<long> numbers, int width)
        {
            int start = Vector(from, numbers.Count, width);
            for (int i = 0; bytes != null && i < numbers.Count * width; i++)
                bytes[start + i] = (byte)(numbers[i / width] >> (8 * (i % width)));
        }

        public void Bytes(int from, byte[] content)
        {
            int start = Vector(from, content.Length, 1, 8);
            if (bytes != null)
                content.CopyTo(bytes, start);
        }

        public void Text(int from, string text)
        {
            int start = Vector(from, 0, 1);
            int length = bytes == null ? Encoding.UTF8.GetByteCount(text)
                : Encoding.UTF8.GetBytes(text, 0, text.Length, bytes, start);
            Put(start - 4, length);
            Skip(length + 1L);
        }

        public void Texts(int from, IReadOnlyList<string?> texts)
        {
            int start = Vector(from, texts.Count, 4);
            Vectors.Add((start, 4, texts.Count));
            for (int i = 0; i < texts.Count; i++)
                Text(start + (4 * i), texts[i] ?? "");
        }
    }
}
