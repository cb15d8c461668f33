using System;
using System.IO;
using Savegraph.Columns;

namespace Savegraph.Files
{
    /// <summary>Gives the bytes of a save, and refuses one that is too large for the budget before it is read.</summary>
    internal delegate byte[] SaveSource(Budget budget);

    /// <summary>The places from which a save can come.</summary>
    internal static class SaveSources
    {
        public static SaveSource Of(byte[] bytes) => _ => bytes;

        public static SaveSource Of(Stream stream) => budget => ReadAll(stream, budget);

        public static SaveSource Of(string path) => budget =>
        {
            using var file = new FileStream(path, FileMode.Open, FileAccess.Read, FileShare.Read | FileShare.Delete);
            return ReadAll(file, budget);
        };

        private static byte[] ReadAll(Stream stream, Budget budget)
        {
            long expected = stream.CanSeek ? Math.Max(0, stream.Length - stream.Position) : 0;
            using var bytes = new MemoryStream(budget.RequireRoomForFile(expected));
            var buffer = new byte[1 << 16];
            for (int count; (count = stream.Read(buffer, 0, buffer.Length)) > 0;)
            {
                budget.RequireRoomForFile(bytes.Length + count);
                bytes.Write(buffer, 0, count);
            }
            return bytes.Length == bytes.Capacity ? bytes.GetBuffer() : bytes.ToArray();
        }
    }
}
