namespace Savegraph.Types
{
    /// <summary>A field of a class or struct.</summary>
    internal sealed class Field
    {
        /// <summary>What is added to the slot of a field whose column lies in the annex of its class.</summary>
        public const int AnnexBase = 16384;

        public Field(Declaration owner, string name, int slot)
        {
            Owner = owner;
            Name = name;
            Slot = slot;
        }

        public Declaration Owner { get; }

        public string Name { get; }

        public int Slot { get; }

        public TypeRef Type { get; set; } = null!;

        public Literal? Default { get; set; }

        public bool IsSide => Name.StartsWith('$');

        public override string ToString() => Owner.Name + "." + Name;
    }
}
