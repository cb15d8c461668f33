using System;
using System.Buffers.Binary;
using System.Text;

namespace Savegraph.Files
{
    /// <summary>A table of a FlatBuffer. Whatever lies outside the buffer is a <see cref="DamagedSaveException"/>.</summary>
    internal sealed class FlatTable
    {
        private static readonly UTF8Encoding StrictUtf8 = new(false, true);

        private readonly int position;
        private readonly int vtable;
        private readonly int vtableSize;

        private FlatTable(byte[] bytes, int position)
        {
            Bytes = bytes;
            this.position = position;
            vtable = Inside((long)position - Int32At(position), 4);
            vtableSize = UInt16At(vtable);
            Require(vtableSize >= 4 && vtableSize % 2 == 0, "a vtable has a wrong size");
            Inside(vtable, vtableSize);
        }

        public byte[] Bytes { get; }

        /// <summary>The lower of the positions of the table and its vtable.</summary>
        public int Start => Math.Min(position, vtable);

        public static FlatTable Root(byte[] bytes)
        {
            Require(bytes.Length >= 4, "a buffer is too short");
            int root = BinaryPrimitives.ReadInt32LittleEndian(bytes);
            Require(root > 0 && root <= bytes.Length - 4, "the root lies outside its buffer");
            return new FlatTable(bytes, root);
        }

        public static void Require(bool condition, string problem)
        {
            if (!condition)
                throw Damage(problem);
        }

        public static DamagedSaveException Damage(string problem, Exception? cause = null) =>
            new("the save is damaged: " + problem, cause);

        public bool Has(int slot) => FieldAt(slot, 0) != 0;

        public int UInt16(int slot) => Has(slot) ? UInt16At(FieldAt(slot, 2)) : 0;

        public uint UInt32(int slot) => Has(slot) ? (uint)Int32At(FieldAt(slot, 4)) : 0;

        public FlatTable? Table(int slot) => Has(slot) ? new FlatTable(Bytes, Follow(FieldAt(slot, 4))) : null;

        public FlatTable RequiredTable(int slot) => Table(slot) ?? throw Damage("a table is missing");

        /// <summary>Where the cells of a required vector start, and how many there are.</summary>
        public (int Start, int Count) Vector(int slot, int width)
        {
            Require(Has(slot), "a vector is missing");
            return VectorAt(FieldAt(slot, 4), width);
        }

        public byte[]? ByteVector(int slot)
        {
            if (!Has(slot))
                return null;
            (int start, int count) = Vector(slot, 1);
            return Bytes.AsSpan(start, count).ToArray();
        }

        public string? Text(int slot, int maxLength) => Has(slot)
            ? TextAt(FieldAt(slot, 4), length => Require(length <= maxLength, "a text is too long"))
            : null;

        /// <summary>
        /// The strings of a vector, or none if it is absent. The length of each goes to a check before it is decoded.
        /// </summary>
        public string[] Texts(int slot, int maxCount, Action<int> checkLength)
        {
            (int start, int count) = Has(slot) ? Vector(slot, 4) : (0, 0);
            Require(count <= maxCount, "a list is too long");
            var texts = new string[count];
            for (int i = 0; i < count; i++)
                texts[i] = TextAt(start + (4 * i), checkLength);
            return texts;
        }

        public FlatTable[] Tables(int slot, int maxCount)
        {
            (int start, int count) = Has(slot) ? Vector(slot, 4) : (0, 0);
            Require(count <= maxCount, "a list is too long");
            var tables = new FlatTable[count];
            for (int i = 0; i < count; i++)
                tables[i] = new FlatTable(Bytes, Follow(start + (4 * i)));
            return tables;
        }

        /// <summary>The string to which the offset at this position points.</summary>
        public string TextAt(int offset, Action<int> checkLength)
        {
            (int start, int length) = VectorAt(offset, 1);
            checkLength(length);
            try
            {
                return StrictUtf8.GetString(Bytes, start, length);
            }
            catch (DecoderFallbackException e)
            {
                throw Damage("a string is not UTF-8", e);
            }
        }

        private (int Start, int Count) VectorAt(int offset, int width)
        {
            int at = Follow(offset);
            uint count = (uint)Int32At(at);
            return (Inside(at + 4L, (long)count * width), (int)count);
        }

        private int FieldAt(int slot, int width)
        {
            int offset = 4 + (2 * slot) < vtableSize ? UInt16At(vtable + 4 + (2 * slot)) : 0;
            return offset == 0 ? 0 : Inside((long)position + offset, width);
        }

        private int Follow(int at)
        {
            uint offset = (uint)Int32At(at);
            Require(offset != 0, "an offset is 0");
            return Inside(at + (long)offset, 4);
        }

        private int Inside(long at, long length) => at >= 0 && at + length <= Bytes.Length
            ? (int)at
            : throw Damage("a part lies outside its buffer");

        private int Int32At(int at) => BinaryPrimitives.ReadInt32LittleEndian(Bytes.AsSpan(at));

        private int UInt16At(int at) => BinaryPrimitives.ReadUInt16LittleEndian(Bytes.AsSpan(at));
    }
}
