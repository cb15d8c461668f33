namespace Savegraph
{
    /// <summary>Why a load left something out.</summary>
    public enum LossKind
    {
        /// <summary>The schema does not know a type, field or constant, and the format was told to drop such data.</summary>
        UnknownData,

        /// <summary>A <c>removed</c> line of the schema drops or replaces a type, field or constant.</summary>
        RemovedData,

        /// <summary>Only dropped data held these objects.</summary>
        DroppedObject,

        /// <summary>A field referred to objects that were dropped.</summary>
        DroppedTarget,
    }

    /// <summary>Something that a load left out.</summary>
    public sealed class Loss
    {
        private static readonly string[] KindNames = { "unknown-data", "removed-data", "dropped-object", "dropped-target" };

        internal Loss(LossKind kind, string subject, long count)
        {
            Kind = kind;
            Subject = subject;
            Count = count;
        }

        /// <summary>Why it was left out.</summary>
        public LossKind Kind { get; }

        /// <summary>The type, field or constant, by its name in the schema or the save.</summary>
        public string Subject { get; }

        /// <summary>How many objects or values it concerns.</summary>
        public long Count { get; }

        /// <inheritdoc/>
        public override string ToString() => $"{KindNames[(int)Kind]} {Count} {Subject}";
    }
}
