namespace Savegraph.Binding
{
    /// <summary>The adapters of a format, for generated code that gets a key whose type is an extern.</summary>
    public readonly struct KeyAdapters
    {
        private readonly Options options;

        internal KeyAdapters(Options options) => this.options = options;

        /// <summary>The stored form of a value of the extern of this name.</summary>
        public TStored ToStored<T, TStored>(string name, T value) => Adapter<T, TStored>.In(options, name, false).ToStored(value);
    }
}
