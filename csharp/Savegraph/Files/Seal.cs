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

        private static uint FileCrc(byte[] file) => Crc32.Of(file.AsSpan(HeadLength), Crc32.Of(file.AsSpan(0, 20)));
    }
}
