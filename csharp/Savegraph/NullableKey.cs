using System;
using System.Collections.Generic;

namespace Savegraph
{
    /// <summary>
    /// The key of a map whose keys may be null, which those of a <see cref="Dictionary{TKey, TValue}"/> may not.
    /// </summary>
    public readonly struct NullableKey<T> : IEquatable<NullableKey<T>>
    {
        /// <summary>Wraps a key or null.</summary>
        public NullableKey(T value) => Value = value;

        /// <summary>The key, or null.</summary>
        public T Value { get; }

        /// <summary>Wraps a key or null.</summary>
        public static implicit operator NullableKey<T>(T value) => new(value);

        /// <summary>Whether two keys are equal.</summary>
        public static bool operator ==(NullableKey<T> left, NullableKey<T> right) => left.Equals(right);

        /// <summary>Whether two keys differ.</summary>
        public static bool operator !=(NullableKey<T> left, NullableKey<T> right) => !left.Equals(right);

        /// <inheritdoc/>
        public bool Equals(NullableKey<T> other) => EqualityComparer<T>.Default.Equals(Value, other.Value);

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is NullableKey<T> other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => Value?.GetHashCode() ?? 0;

        /// <inheritdoc/>
        public override string ToString() => Value?.ToString() ?? "null";
    }
}
