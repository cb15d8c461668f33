namespace Savegraph.Saving
{
    /// <summary>What a reference names. Storing into an array of these spares the type check that an array of objects makes.</summary>
    internal struct Target
    {
        public object? Value;
    }
}
