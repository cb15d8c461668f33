using System;
using System.Collections.Generic;
using System.Linq;
using System.Text;
using Savegraph.Columns;
using Savegraph.Types;

namespace Savegraph.Files
{
    /// <summary>The root table of a save: all that surrounds its graph.</summary>
    internal sealed class SaveFile
    {
        public const int MaxDescriptors = 16 << 20;

        private const int LatestFormat = 2;
        private const int MaxSteps = 65535;
        private const int MaxAddOns = 4096;
        private const int MaxName = 128;

        private readonly FlatTable root;
        private readonly int format;

        /// <summary>Checks the seal, and reads all but the descriptors and the graph.</summary>
        public SaveFile(byte[] bytes)
        {
            bool isSealed = Seal.Check(bytes);
            root = FlatTable.Root(bytes);
            format = root.UInt16(0);
            if (format > LatestFormat)
                throw new TooNewException($"the save has file format {format}, and this release reads up to {LatestFormat}");
            FlatTable.Require(format > 0, "its format is 0");
            try
            {
                Schema = ReadHistory(root, 1, 2, 8, MaxSteps);
                ReadAddOns();
            }
            catch (FormatException e)
            {
                throw FlatTable.Damage(e.Message);
            }
            RequireFormat(AddOns.Count > 0 || Schema.Steps.Any(Syntax.IsNamedStep));
            FlatTable.Require(root.Has(3) && root.Has(6) != IsPacked, "it lacks its descriptors, or has not exactly one graph");
            if (root.ByteVector(4) is byte[] summary)
            {
                FlatTable.Require(!isSealed || Crc32.Of(summary) == root.UInt32(5), "the checksum of the summary is wrong");
                ReadSummary(FlatTable.Root(summary));
            }
        }

        /// <summary>The stored schema, which has its types once the graph is read.</summary>
        public Schema Schema { get; }

        public List<string> AddOns { get; } = new();

        public Summary Summary { get; } = new();

        public bool IsPacked => root.Has(7);

        public static byte[] Write(Graph graph, Summary summary, bool isPacked, Budget budget)
        {
            var content = new GraphWriter(graph, budget);
            Schema schema = graph.Schema;
            byte[]? summaryBytes = WriteSummary(summary);
            var runs = new List<long>();
            byte[]? buffer = null, packed = null;
            if (isPacked)
            {
                List<(int, int, int)> vectors = null!;
                buffer = FlatWriter.Build(
                    writer =>
                    {
                        content.Write(writer, 0);
                        vectors = writer.Vectors;
                    });
                packed = Packing.Pack(buffer, vectors, runs);
            }
            byte[] file = FlatWriter.Build(
                writer =>
                {
                    void WritePacked(int from)
                    {
                        int fields = writer.Table(from, 0, 1, 2);
                        writer.Put(fields, buffer!.Length);
                        writer.Numbers(fields + 4, runs, 4);
                        writer.Bytes(fields + 8, packed!);
                    }

                    writer.Skip(Seal.HeadLength - writer.Position);
                    writer.Table(
                        0,
                        new (int, Action<int>?)[] {
                            (0, at => writer.Put(at, content.HasSideFields || schema.Steps.Any(Syntax.IsNamedStep) ? 2 : 1)),
                            (1, at => writer.Text(at, schema.Name)),
                            (2, at => writer.Put(at, schema.Version)),
                            (8, schema.Steps.Length == 0 ? null : at => writer.Texts(at, schema.Steps)),
                            (4, summaryBytes == null ? null : at => writer.Bytes(at, summaryBytes)),
                            (5, summaryBytes == null ? null : at => writer.Put(at, (int)Crc32.Of(summaryBytes))),
                            (3, at => writer.Text(at, content.Descriptors)),
                            (6, isPacked ? null : at => content.Write(writer, at)),
                            (7, isPacked ? WritePacked : null),
                        });
                    writer.Skip((-writer.Position & 7) + Seal.TailLength);
                });
            budget.Charge((long)file.Length + (buffer?.Length ?? 0));
            Seal.Apply(file);
            return file;
        }

        /// <summary>What earlier saves had to take from data that they did not know, for this load to report.</summary>
        public IEnumerable<Loss> ReadLosses(Budget budget)
        {
            string text = root.Text(10, int.MaxValue) ?? "";
            budget.Charge(16L * text.Length);
            return text.Split('\n').SkipLast(1).Select(Loss.Parse).OfType<Loss>();
        }

        /// <summary>Reads the graph, and checks it against its own descriptors.</summary>
        public Graph ReadGraph(Budget budget)
        {
            budget.Charge(root.Bytes.Length);
            string descriptors = root.Text(3, MaxDescriptors)!;
            budget.ChargeDescriptors(descriptors.Length);
            try
            {
                DescriptorParser.Parse(descriptors, Schema, AddOns.ToHashSet());
            }
            catch (FormatException e)
            {
                throw FlatTable.Damage("in its descriptors, " + e.Message);
            }
            RequireFormat(Schema.ByNumber.Values.Any(type => type.Fields.Any(field => field.Slot >= Field.AnnexBase)));
            FlatTable table = IsPacked ? FlatTable.Root(Packing.Unpack(root.RequiredTable(7), budget)) : root.RequiredTable(6);
            Graph graph = GraphReader.Read(table, Schema, budget);
            try
            {
                Validator.Check(graph, Fault.OfGraph);
            }
            catch (Fault fault)
            {
                throw fault.Error == Fault.OfGraph ? fault.Report(graph, Fault.OfGraph) : FlatTable.Damage(fault.Describe(graph));
            }
            return graph;
        }

        private static Schema ReadHistory(FlatTable table, int nameSlot, int versionSlot, int stepsSlot, int maxSteps)
        {
            string[] steps =
                table.Texts(stepsSlot, maxSteps, length => FlatTable.Require(length <= MaxName, "a step is too long"));
            var schema = new Schema(Syntax.Name(table.Text(nameSlot, MaxName) ?? ""), (int)table.UInt32(versionSlot), steps);
            FlatTable.Require(schema.Version >= 0, "a version is too high");
            Syntax.CheckSteps(steps, schema.Version);
            return schema;
        }

        private static byte[]? WriteSummary(Summary summary)
        {
            string[] keys = summary.Entries.Keys.ToArray(), values = summary.Entries.Values.ToArray();
            if (keys.Concat(values).Any(text => text == null || GraphWriter.HasLoneSurrogate(text)))
                throw new InvalidGraphException("a text of the summary is null, or has half of a surrogate pair");
            return summary.IsEmpty
                ? null
                : FlatWriter.Build(
                      writer => writer.Table(
                          0,
                          new (int, Action<int>?)[] {
                              (0, at => writer.Texts(at, keys)),
                              (1, at => writer.Texts(at, values)),
                              (2, summary.Thumbnail == null ? null : at => writer.Bytes(at, summary.Thumbnail)),
                          }));
        }

        private void RequireFormat(bool needsFormat2) =>
            FlatTable.Require(format >= 2 || !needsFormat2, "it states format 1, but uses format 2");

        private void ReadAddOns()
        {
            var names = new HashSet<string> { Schema.Name };
            int steps = Schema.Steps.Length;
            foreach (FlatTable table in root.Tables(9, MaxAddOns))
            {
                Schema addOn = ReadHistory(table, 0, 1, 2, MaxSteps - steps);
                steps += addOn.Steps.Length;
                FlatTable.Require(
                    table.Text(3, MaxName) is not string extended || names.Contains(extended),
                    "an add-on extends nothing that is listed before it");
                FlatTable.Require(names.Add(addOn.Name), "an add-on is listed twice");
                AddOns.Add(addOn.Name);
            }
        }

        private void ReadSummary(FlatTable table)
        {
            long room = table.Bytes.Length;
            void Claim(int length) => FlatTable.Require((room -= 4L + length) >= 0, "the texts of the summary overlap");
            string[] keys = table.Texts(0, int.MaxValue, Claim), values = table.Texts(1, int.MaxValue, Claim);
            FlatTable.Require(
                keys.Length == values.Length && table.Has(0) == table.Has(1), "the summary has not as many values as keys");
            for (int i = 0; i < keys.Length; i++)
                FlatTable.Require(Summary.Entries.TryAdd(keys[i], values[i]), "the summary has a key twice");
            Summary.Thumbnail = table.ByteVector(2);
        }
    }
}
