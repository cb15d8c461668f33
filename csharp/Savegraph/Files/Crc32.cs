using System;
using System.Runtime.InteropServices;

namespace Savegraph.Files
{
    /// <summary>
    /// The CRC-32 of zlib, which .NET Standard offers no more than it offers the processor's instructions for it.
    /// The CRC's polynomial divides y^300 + y^155 + y^117 + y^89 + 1, where y stands for a shift by one word of 64 bits. So
    /// a word can be taken out of the input if it is added to the words 145, 183, 211 and 300 places further on. That takes
    /// four XORs, and leaves only the last 300 words for the usual table.
    /// </summary>
    internal static class Crc32
    {
        private const int Window = 300;
        private const int Chunk = 1024;

        private static readonly uint[] Table = MakeTable();

        /// <summary>The CRC of some bytes, which continues that of the bytes before them.</summary>
        public static uint Of(ReadOnlySpan<byte> bytes, uint before = 0)
        {
            ReadOnlySpan<ulong> words = MemoryMarshal.Cast<byte, ulong>(bytes);
            if (words.Length <= Window)
                return ~Update(~before, bytes);
            ReadOnlySpan<byte> rest = bytes[(8 * words.Length)..];
            // This holds the last words that were taken out, and room for the next. Its first word reaches only word 0.
            Span<ulong> taken = stackalloc ulong[Window + Chunk];
            taken[0] = ~before;
            while (words.Length > Window)
            {
                int count = Math.Min(Chunk, words.Length - Window);
                AddTaken(words[..count], taken, taken[Window..]);
                taken.Slice(count, Window).CopyTo(taken);
                words = words[count..];
            }
            taken[Window..].Clear();
            Span<ulong> last = taken[^Window..];
            AddTaken(words, taken, last);
            return ~Update(Update(0, MemoryMarshal.AsBytes(last)), rest);
        }

        private static void AddTaken(ReadOnlySpan<ulong> words, ReadOnlySpan<ulong> taken, Span<ulong> sums)
        {
            for (int i = 0; i < words.Length; i++)
                sums[i] = words[i] ^ taken[i + 155] ^ taken[i + 117] ^ taken[i + 89] ^ taken[i];
        }

        private static uint Update(uint crc, ReadOnlySpan<byte> bytes)
        {
            foreach (byte next in bytes)
                crc = Table[(byte)(crc ^ next)] ^ (crc >> 8);
            return crc;
        }

        private static uint[] MakeTable()
        {
            var table = new uint[256];
            for (uint i = 0; i < table.Length; i++)
            {
                table[i] = i;
                for (int bit = 0; bit < 8; bit++)
                    table[i] = (table[i] >> 1) ^ ((table[i] & 1) * 0xEDB88320);
            }
            return table;
        }
    }
}
