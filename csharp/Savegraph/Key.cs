using System;
using System.Globalization;
using Savegraph.Columns;

namespace Savegraph
{
    /// <summary>The key of an object. Integers of any width and strings convert to it.</summary>
    public readonly struct Key : IEquatable<Key>
    {
        /// <summary>An integer key.</summary>
        public Key(long number) => (Number, Text) = (number, null);

        /// <summary>A string key.</summary>
        public Key(string text) => (Number, Text) = (0, text ?? throw new ArgumentNullException(nameof(text)));

        /// <summary>An integer key, or the bits of a <c>uint64</c>; 0 for a string.</summary>
        public long Number { get; }

        /// <summary>A string key; null for an integer.</summary>
        public string? Text { get; }

        /// <summary>An integer key.</summary>
        public static implicit operator Key(int number) => new(number);

        /// <summary>An integer key.</summary>
        public static implicit operator Key(uint number) => new(number);

        /// <summary>An integer key.</summary>
        public static implicit operator Key(long number) => new(number);

        /// <summary>An integer key.</summary>
        public static implicit operator Key(ulong number) => new((long)number);

        /// <summary>A string key.</summary>
        public static implicit operator Key(string text) => new(text);

        /// <summary>Whether two keys are equal.</summary>
        public static bool operator ==(Key left, Key right) => left.Equals(right);

        /// <summary>Whether two keys differ.</summary>
        public static bool operator !=(Key left, Key right) => !left.Equals(right);

        /// <inheritdoc/>
        public bool Equals(Key other) => Number == other.Number && Text == other.Text;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is Key other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => Text?.GetHashCode() ?? HashCode.Combine((int)Number, (int)(Number >> 32));

        /// <inheritdoc/>
        public override string ToString() => Spell(false);

        internal string Spell(bool isUnsigned) => Text != null ? Paths.Quote(Text)
            : isUnsigned ? ((ulong)Number).ToString(CultureInfo.InvariantCulture)
            : Number.ToString(CultureInfo.InvariantCulture);
    }
}
