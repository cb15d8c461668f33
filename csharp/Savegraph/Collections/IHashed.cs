namespace Savegraph.Collections
{
    /// <summary>What the runtime needs of a set or map whose type arguments it does not know.</summary>
    internal interface IHashed
    {
        /// <summary>Hashes the keys that a load has put in, and returns whether they all differ.</summary>
        bool Index();

        /// <summary>Whether another collection has the same entries, in any order.</summary>
        bool HasSameContent(object? other);

        /// <summary>A hash of the entries that does not depend on their order.</summary>
        int HashContent();
    }
}
