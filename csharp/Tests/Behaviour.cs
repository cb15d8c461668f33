using System;
using System.Collections.Generic;
using Savegraph;

namespace Game
{
    public partial class Member
    {
        public override bool Equals(object? obj) => obj is Member other && Name == other.Name && Owner?.Name == other.Owner?.Name;

        public override int GetHashCode() => HashCode.Combine(Name, Owner?.Name, Owner == null ? Club.Count : 0);
    }

    public partial class Hooked : IBeforeSave, IAfterLoad
    {
        public Action? WhenSaved { get; set; }

        void IBeforeSave.BeforeSave(SaveContext context)
        {
            WhenSaved?.Invoke();
            Extra["length"] = Name.Length;
        }

        void IAfterLoad.AfterLoad(LoadContext context) => context.Service<List<string>>().Add($"{Name}{Extra["length"]}");
    }

    public partial class Node
    {
        public Node Clone() => (Node)MemberwiseClone();
    }

    /// <summary>The user's half of a class may name a base class.</summary>
    public partial class Blank : EngineObject
    {
    }

    public class EngineObject
    {
    }

    public sealed class Mesh
    {
        public string Name { get; set; } = "";

        public Scene? Owner { get; set; }
    }
}
