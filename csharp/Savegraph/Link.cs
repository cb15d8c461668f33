using System;

namespace Savegraph
{
    /// <summary>
    /// Names an object by its key alone, so it stays valid while that object is not loaded. A <see cref="Registry"/> looks
    /// it up.
    /// </summary>
    public sealed class Link<T> : IEquatable<Link<T>>
        where T : class
    {
        /// <summary>A link to the object with this key.</summary>
        public Link(Key key) => Key = key;

        /// <summary>The key of the target.</summary>
        public Key Key { get; }

        /// <summary>Whether two links name the same object.</summary>
        public static bool operator ==(Link<T>? left, Link<T>? right) => left?.Key == right?.Key;

        /// <summary>Whether two links name different objects.</summary>
        public static bool operator !=(Link<T>? left, Link<T>? right) => !(left == right);

        /// <inheritdoc/>
        public bool Equals(Link<T>? other) => this == other;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => Equals(obj as Link<T>);

        /// <inheritdoc/>
        public override int GetHashCode() => Key.GetHashCode();

        /// <inheritdoc/>
        public override string ToString() => $"link to {Key}";
    }
}
