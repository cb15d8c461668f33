using System;
using System.Collections.Generic;
using System.IO;
using System.IO.Compression;
using Savegraph.Columns;

namespace Savegraph.Files
{
    /// <summary>The compressed form of a graph: runs of integers are transposed, and then all is deflated.</summary>
    internal static class Packing
    {
        private const int BestRatio = 1032;
        private const int ShortestRun = 16;

        /// <summary>Deflates a buffer, which it changes, and adds the runs that it chose to a list.</summary>
        public static byte[] Pack(byte[] buffer, List<(int Start, int Width, int Count)> vectors, List<long> runs)
        {
            foreach ((int start, int width, int count) in vectors)
            {
                if (width == 1 || count < ShortestRun)
                    continue;
                byte[] plain = buffer.AsSpan(start, width * count).ToArray();
                bool asDifferences = HasSmallDifferences(plain, width);
                ulong before = 0;
                for (int i = 0; i < count; i++)
                {
                    ulong value = Gather(plain, i * width, 1, width);
                    Scatter(buffer, start + i, count, width, value - before);
                    before = asDifferences ? value : 0;
                }
                runs.AddRange(new long[] { start, width, count, asDifferences ? 1 : 0 });
            }
            using var packed = new MemoryStream();
            using (var deflater = new DeflateStream(packed, CompressionLevel.Optimal, true))
                deflater.Write(buffer, 0, buffer.Length);
            return packed.ToArray();
        }

        public static byte[] Unpack(FlatTable packed, Budget budget)
        {
            long length = packed.UInt32(0);
            (int data, int size) = packed.Vector(2, 1);
            FlatTable.Require(
                length <= Budget.MaxFileLength && length <= (long)size * BestRatio,
                "the packed graph cannot have the length that it states");
            budget.Charge(length);
            byte[] buffer = Inflate(new Input(packed.Bytes, data, size), (int)length);
            (int runs, int words) = packed.Has(1) ? packed.Vector(1, 4) : (0, 0);
            FlatTable.Require(words % 4 == 0, "a packed run is incomplete");
            long end = 0;
            for (int at = runs; at < runs + (4 * words); at += 16)
            {
                long Word(int index) => (long)Gather(packed.Bytes, at + (4 * index), 1, 4);
                FlatTable.Require(Word(1) is 1 or 2 or 4 or 8 && Word(3) <= 1 && Word(0) >= end, "a packed run is malformed");
                end = Word(0) + (Word(1) * Word(2));
                FlatTable.Require(end <= length, "a packed run lies outside the graph");
                Undo(buffer, (int)Word(0), (int)Word(1), (int)Word(2), Word(3) == 1);
            }
            return buffer;
        }

        private static void Undo(byte[] buffer, int start, int width, int count, bool asDifferences)
        {
            byte[] transposed = buffer.AsSpan(start, width * count).ToArray();
            ulong value = 0;
            for (int i = 0; i < count; i++)
            {
                value = (asDifferences ? value : 0) + Gather(transposed, i, count, width);
                Scatter(buffer, start + (i * width), 1, width, value);
            }
        }

        private static bool HasSmallDifferences(byte[] plain, int width)
        {
            double values = 0, differences = 0, before = 0;
            for (int at = 0; at < plain.Length; at += width)
            {
                double value = Gather(plain, at, 1, width);
                values += value;
                differences += Math.Abs(value - before);
                before = value;
            }
            return 8 * differences < values;
        }

        private static ulong Gather(byte[] bytes, int at, int stride, int width)
        {
            ulong value = 0;
            for (int i = 0; i < width; i++)
                value |= (ulong)bytes[at + (i * stride)] << (8 * i);
            return value;
        }

        private static void Scatter(byte[] bytes, int at, int stride, int width, ulong value)
        {
            for (int i = 0; i < width; i++)
                bytes[at + (i * stride)] = (byte)(value >> (8 * i));
        }

        private static byte[] Inflate(Input input, int length)
        {
            var buffer = new byte[length];
            using var inflater = new DeflateStream(input, CompressionMode.Decompress);
            try
            {
                for (int done = 0, read; done < length; done += read)
                {
                    read = inflater.Read(buffer, done, length - done);
                    FlatTable.Require(read > 0, "the packed graph is shorter than it states");
                }
                input.HasRunOut = false;
                FlatTable.Require(inflater.ReadByte() < 0, "the packed graph is longer than it states");
            }
            catch (Exception e) when (e is InvalidDataException or IOException)
            {
                throw FlatTable.Damage("the packed graph cannot be inflated", e);
            }
            FlatTable.Require(
                input.Position == input.Length && !input.HasRunOut, "the packed graph does not end where its data does");
            return buffer;
        }

        /// <summary>
        /// <see cref="DeflateStream"/> reports neither input that is left over nor input that ends early. This hands out
        /// the last byte alone, so the first shows as that byte never being read, and the second as a read beyond it.
        /// </summary>
        private sealed class Input : MemoryStream
        {
            public Input(byte[] bytes, int start, int length) : base(bytes, start, length, false)
            {
            }

            public bool HasRunOut { get; set; }

            public override int Read(byte[] buffer, int offset, int count)
            {
                HasRunOut |= Position == Length;
                return base.Read(buffer, offset, (int)Math.Min(count, Math.Max(1, Length - Position - 1)));
            }
        }
    }
}
