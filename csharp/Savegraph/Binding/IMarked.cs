namespace Savegraph.Binding
{
    /// <summary>
    /// A generated class. A save notes its number for an object in the object itself, which spares it a hash table. This is
    /// an interface so that the user's half of a class may still name a base class.
    /// </summary>
    public interface IMarked
    {
        /// <summary>The number. Any value is harmless, such as one from an earlier save, or from the original of a clone.</summary>
        ref int Mark { get; }
    }
}
