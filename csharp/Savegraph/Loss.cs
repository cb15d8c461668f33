using System;
using System.Globalization;
using System.Linq;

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

        /// <summary>A line of the losses that a file lists, or null if it has another form.</summary>
        internal static Loss? Parse(string line)
        {
            string[] words = line.Split(' ', 3);
            var kind = (LossKind)Array.IndexOf(KindNames, words[0]);
            if (words.Length < 3 || kind is not (LossKind.UnknownData or LossKind.DroppedObject or LossKind.DroppedTarget))
                return null;
            string count = words[1], subject = words[2];
            bool isCount = count.Length is > 0 and <= 12 && count[0] != '0' && count.All(c => c is >= '0' and <= '9');
            bool isSubject = subject.Length is > 0 and <= 600 && subject.All(c => c is >= ' ' and <= '~');
            return isCount && isSubject ? new Loss(kind, subject, long.Parse(count, CultureInfo.InvariantCulture)) : null;
        }
    }
}
