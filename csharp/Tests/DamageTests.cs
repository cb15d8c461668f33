using System;
using System.Collections.Generic;
using System.IO;
using System.IO.Compression;
using System.Linq;
using Game;
using Savegraph.Binding;
using Savegraph.Files;

namespace Savegraph.Tests
{
    using static Check;

    internal static class DamageTests
    {
        public static void OtherFilesGetMessagesOfTheirOwn()
        {
            Fails<NotASaveException>(() => Format.Read([]), "empty");
            Fails<NotASaveException>(() => Format.Read([0x89, .. "PNG\r\n\x1a\n and more"u8]), "not a save");
            Fails<IncompatibleSaveException>(() => Format.Read(FormatOf("Other", 1).ToBytes(1)), "schema Other, not Game");
            Fails<TooNewException>(() => Format.Read(FormatOf("Game", 2).ToBytes(1)), "version 2");
        }

        public static void ASaveHasExactlyTheStepsOfItsSchema()
        {
            SaveFormat stepped = FormatOf("Game", 2, "2@0123abcd", "AgeFromBirth");
            byte[] bytes = stepped.ToBytes(1);
            Same(SaveInfo.Read(bytes).Steps, "2@0123abcd", "AgeFromBirth");
            That(
                stepped.FromBytes<int>(bytes) == 1
                && stepped.FromBytes<int>(FormatOf("Game", 2, "AgeFromBirth").ToBytes(1)) == 1);
            Fails<IncompatibleSaveException>(
                () => stepped.Read(FormatOf("Game", 2).ToBytes(1)), "AgeFromBirth", "savegraph upgrade");
            Fails<IncompatibleSaveException>(() => FormatOf("Game", 2).Read(Format.ToBytes(1)), "version 1", "savegraph upgrade");
            That(FormatOf("Game", 2, "Named 2@0123abcd", "Age AgeFromBirth").FromBytes<int>(bytes) == 1);
            Fails<TooNewException>(() => FormatOf("Game", 2, "2@0123abcd").Read(bytes), "AgeFromBirth");
            Fails<IncompatibleSaveException>(() => FormatOf("Game", 2, "2@ffffffff", "AgeFromBirth").Read(bytes), "2@0123abcd");
        }

        public static void ASaveWithAddOnsIsRefusedByTheirNames() => Fails<IncompatibleSaveException>(
            () => FormatOf("Town", 3).Read("../conformance-tests/cases/add-ons/plain.sav"), "add-ons", "Magic");

        public static void EveryCutFlipAndZeroedBlockIsRefused()
        {
            foreach (SaveFormat format in new[] { Format, Format.WithPacking() })
            {
                byte[] whole = format.ToBytes(new Person { Name = "Ann" });
                for (int at = 8; at < whole.Length; at++)
                {
                    byte[] flipped = [.. whole], zeroed = [.. whole];
                    flipped[at] ^= 4;
                    zeroed.AsSpan(at).Clear();
                    Array.ForEach([whole[..at], flipped, zeroed], bytes => Fails<DamagedSaveException>(() => Format.Read(bytes)));
                }
            }
        }

        public static void TheChecksumIsThatOfZlibAtEveryLength()
        {
            var bytes = new byte[20_000];
            new Random(32).NextBytes(bytes);
            // Lengths around those at which the method changes: 300 words, and 1,024 more.
            foreach (int length in Enumerable.Range(2390, 30).Concat(Enumerable.Range(10_580, 30)).Append(1).Append(20_000))
            {
                using var gzip = new MemoryStream();
                using (var deflater = new GZipStream(gzip, CompressionLevel.NoCompression))
                    deflater.Write(bytes, 0, length);
                uint expected = BitConverter.ToUInt32(gzip.ToArray().AsSpan(^8));
                That(Crc32.Of(bytes.AsSpan(0, length)) == expected);
                That(Crc32.Of(bytes.AsSpan(1..length), Crc32.Of([bytes[0]])) == expected);
            }
        }

        public static void WhateverSavesUnderALimitLoadsUnderIt()
        {
            var ann = new Person { Name = "Ann", Pal = new(4), Friends = { new Person { Id = 1 } } };
            var root = new List<object?>(Enumerable.Range(0, 5000).Select(_ => new Blank())) { ann, new Defaults() };
            foreach (SaveFormat format in new[] { Format, Format.WithPacking() })
            {
                long refused = 0, accepted = 1 << 24;
                while (accepted - refused > 1)
                {
                    long limit = (refused + accepted) / 2;
                    try
                    {
                        format.WithMemoryLimit(limit).ToBytes(root);
                        accepted = limit;
                    }
                    catch (LimitException)
                    {
                        refused = limit;
                    }
                }
                That(format.WithMemoryLimit(accepted).FromBytes<List<object?>>(format.ToBytes(root)).Count == root.Count);
                Fails<LimitException>(() => format.WithMemoryLimit(refused).Read(format.ToBytes(root)), "WithMemoryLimit");
            }
        }

        public static void ADeflateBombIsRefusedBeforeItIsInflated()
        {
            byte[] bomb = Format.WithPacking().ToBytes(new byte[50_000_000]);
            long before = GC.GetAllocatedBytesForCurrentThread();
            Fails<LimitException>(() => Format.WithMemoryLimit(1 << 20).Read(bomb));
            That(GC.GetAllocatedBytesForCurrentThread() - before < 1 << 20);
        }

        public static void AGraphPastTwoGibibytesIsRefusedOnSave() =>
            Fails<LimitException>(() => FlatWriter.Build(writer => writer.Vector(0, 300_000_000, 8)), "2 GiB");

        public static void KeysThatDotNetHashesAlikeAreSpread()
        {
            var values = new Values();
            for (long i = 0; i < 40_000; i++)
                That(values.Grid.Add((i << 32) | i) && values.Cells.Add(new Cell((i << 32) | i, 0)));
            Values loaded = Reload(values);
            That(loaded.Grid.Select(Equality.Hash).Distinct().Count() > 39_900);
            That(loaded.Cells.Select(key => key.GetHashCode()).Distinct().Count() > 39_900);
        }

        private static SaveFormat FormatOf(string name, int version, params string[] steps) =>
            SchemaBinding.CreateFormat(1, name, version, steps, [], [], []);
    }
}
