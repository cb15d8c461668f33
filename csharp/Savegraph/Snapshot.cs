using System;
using System.IO;
using Savegraph.Binding;
using Savegraph.Columns;
using Savegraph.Files;

namespace Savegraph
{
    /// <summary>
    /// The state of some objects at one moment. It shares nothing mutable with them, and any thread may write it, any
    /// number of times.
    /// </summary>
    public sealed class Snapshot
    {
        private readonly Graph graph;
        private readonly Summary summary;
        private readonly Options options;

        internal Snapshot(Graph graph, Summary summary, Options options)
        {
            this.graph = graph;
            this.summary = summary;
            this.options = options;
        }

        /// <summary>Replaces a file, atomically and durably.</summary>
        public void Write(string path) => AtomicFile.Write(path, ToBytes());

        /// <summary>Writes the save to a stream, which stays open.</summary>
        public void Write(Stream stream)
        {
            byte[] bytes = ToBytes();
            stream.Write(bytes, 0, bytes.Length);
            stream.Flush();
        }

        /// <summary>The bytes of the save.</summary>
        public byte[] ToBytes() => Budget.Guard(
            () =>
            {
                try
                {
                    Validator.Check(graph);
                }
                catch (Fault fault)
                {
                    throw fault.Report(graph, Fault.OfGraph);
                }
                return SaveFile.Write(graph, summary, options.IsPacked, new Budget(options.MemoryLimit));
            });

        /// <summary>Lets the next save use its memory. This is only for a snapshot that the application has never seen.</summary>
        internal void Release() => graph.Blocks.ForEach(block => Array.ForEach(block.Columns, column => column.Release()));
    }
}
