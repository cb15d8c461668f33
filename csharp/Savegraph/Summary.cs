namespace Savegraph
{
    /// <summary>Texts and an image that are stored apart from the graph, so that <see cref="SaveInfo"/> can show them.</summary>
    public sealed class Summary
    {
        /// <summary>The texts, by their names.</summary>
        public OrderedMap<string, string> Entries { get; private set; } = new();

        /// <summary>An image in any format, or null.</summary>
        public byte[]? Thumbnail { get; set; }

        internal bool IsEmpty => Entries.Count == 0 && Thumbnail == null;

        internal Summary Copy() => new() { Entries = new(Entries), Thumbnail = (byte[]?)Thumbnail?.Clone() };
    }
}
