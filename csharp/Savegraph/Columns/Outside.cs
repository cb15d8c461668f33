using Savegraph.Types;

namespace Savegraph.Columns
{
    /// <summary>An object that is named by its class and key.</summary>
    internal readonly struct Outside
    {
        public Outside(Declaration type, Key key)
        {
            Type = type;
            Key = key;
        }

        public Declaration Type { get; }

        public Key Key { get; }

        public override string ToString() => $"{Type.Name} {Key.Spell(Type.Key!.Type.Kind == Kind.UInt64)}";
    }
}
