namespace Savegraph
{
/// <summary>Why a load left something out.</summary>
public enum LossKind {
/// <summary>The schema does not know a type, field or constant, and the format was told to drop such data.</summary>
UnknownData,

/// <summary>A field referred to objects whose class is removed or unknown.</summary>
DroppedTarget,
}

/// <summary>Something that a load left out.</summary>
public sealed class Loss {
internal Loss(LossKind kind, string subject, long count) {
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
public override string ToString() => $"{(Kind == LossKind.UnknownData ? "unknown-data" : "dropped-target")} {Count} {Subject}";
}
}
