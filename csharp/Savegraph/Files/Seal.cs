using System;
using System.Buffers.Binary;
using System.Text;

namespace Savegraph.Files
{
    /// <summary>The identifier, length and checksum that tell a whole save from a damaged one, and from any other file.</summary>
    internal static class Seal
    {
        public const int HeadLength = 24;
        public const int TailLength = 8;

        private static readonly byte[] Head = Encoding.ASCII.GetBytes("SAVGSAVGseal");
        private static readonly byte[] Tail = Encoding.ASCII.GetBytes("SAVG.end");
        private static readonly uint[] CrcTables = MakeCrcTables();

        /// <summary>Seals a file that has room at both ends.</summary>
        public static void Apply(byte[] file)
        {
            Head.CopyTo(file, 4);
            Tail.CopyTo(file, file.Length - TailLength);
            BinaryPrimitives.WriteInt32LittleEndian(file.AsSpan(16), file.Length);
            BinaryPrimitives.WriteUInt32LittleEndian(file.AsSpan(20), FileCrc(file));
        }

        /// <summary>Checks the seal, and returns whether the file has one.</summary>
        public static bool Check(byte[] file)
        {
            if (file.Length < 8 || !file.AsSpan(4, 4).SequenceEqual(Head.AsSpan(0, 4)))
            {
                bool hasTraces =
                    file.AsSpan().EndsWith(Tail) || (file.Length >= 16 && file.AsSpan(8, 8).SequenceEqual(Head.AsSpan(4)));
                FlatTable.Require(!hasTraces, "its identifier is wrong");
                throw new NotASaveException(file.Length == 0 ? "the file is empty" : "the file is not a save");
            }
            if (!file.AsSpan(4).StartsWith(Head))
            {
                FlatTable.Require(FlatTable.Root(file).Start < HeadLength, "its seal is missing");
                return false;
            }
            FlatTable.Require(file.Length >= HeadLength + TailLength, "it is cut short");
            uint length = BinaryPrimitives.ReadUInt32LittleEndian(file.AsSpan(16));
            FlatTable.Require(length == file.Length, $"it has {file.Length} bytes, but was written with {length}");
            FlatTable.Require(file.AsSpan().EndsWith(Tail), "its end is overwritten");
            FlatTable.Require(BinaryPrimitives.ReadUInt32LittleEndian(file.AsSpan(20)) == FileCrc(file), "the checksum is wrong");
            return true;
        }

        /// <summary>
        /// The CRC-32 of zlib, which .NET Standard does not offer. It takes eight bytes in a step, with a table for each.
        /// </summary>
        public static uint Crc(ReadOnlySpan<byte> bytes, uint before = 0)
        {
            uint[] t = CrcTables;
            uint crc = ~before;
            for (; bytes.Length >= 8; bytes = bytes[8..])
            {
                uint low = crc ^ BinaryPrimitives.ReadUInt32LittleEndian(bytes);
                crc = t[0x300 + bytes[4]] ^ t[0x200 + bytes[5]] ^ t[0x100 + bytes[6]] ^ t[bytes[7]] ^ t[0x700 + (byte)low]
                    ^ t[0x600 + (byte)(low >> 8)] ^ (t[0x500 + (byte)(low >> 16)] ^ t[0x400 + (low >> 24)]);
            }
            foreach (byte next in bytes)
                crc = t[(byte)(crc ^ next)] ^ (crc >> 8);
            return ~crc;
        }

        private static uint FileCrc(byte[] file) => Crc(file.AsSpan(HeadLength), Crc(file.AsSpan(0, 20)));

        private static uint[] MakeCrcTables()
        {
            var tables = new uint[8 * 256];
            for (uint i = 0; i < tables.Length; i++)
            {
                uint crc = i < 256 ? i : tables[i - 256];
                for (int bit = 0; bit < 8; bit++)
                    crc = (crc >> 1) ^ ((crc & 1) * 0xEDB88320);
                tables[i] = crc;
            }
            return tables;
        }
    }
}
