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
        void IBeforeSave.BeforeSave(SaveContext context) => Extra["length"] = Name == "shy"
            ? throw new InvalidOperationException("not now")
            : Name.Length;

        void IAfterLoad.AfterLoad(LoadContext context) => context.Service<List<string>>().Add($"{Name}{Extra["length"]}");
    }

    public sealed class Mesh
    {
        public string Name { get; set; } = "";

        public Scene? Owner { get; set; }
    }
}
