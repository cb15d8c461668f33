using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Game;

namespace Savegraph.Tests
{
    using static Check;

    internal static class RegionTests
    {
        public static void WeakReferencesLetGo()
        {
            Person gone = new() { Id = 2 }, kept = new() { Id = 3 };
            Person loaded =
                Reload(new Person { Watched = gone, Friends = { kept }, Seen = { [gone] = "gone", [kept] = "kept" } });
            That(loaded.Watched == null && loaded.Seen.Count == 1 && loaded.Seen[loaded.Friends[0]] == "kept");
        }

        public static void SomethingMustVouchForTheTargetOfACrossReference()
        {
            var boss = new Person { Id = 7 };
            var ann = new Person { Id = 1, Boss = boss };
            Fails<InvalidGraphException>(
                () => Format.ToBytes(ann), "Person.boss is a cross reference to Person 7", "WithOutsideTargets");
            byte[] bytes = Format.WithOutsideTargets().ToBytes(ann);
            var live = new Registry(Format);
            SaveFormat format = Format.WithRegistry(live);
            Fails<UnresolvedReferenceException>(() => format.Read(bytes), "Person 7");
            That(live.Find<Person>(1) == null);
            live.Add(boss);
            That(format.FromBytes<Person>(format.ToBytes(ann)).Boss == boss);
            live.Remove(boss);
            Fails<InvalidGraphException>(() => format.ToBytes(ann), "Person.boss");
        }

        public static void SavesThatNameEachOtherLoadTogether(string folder)
        {
            Person north = new() { Id = 1 }, south = new() { Id = 2, Boss = north };
            north.Boss = south;
            string[] paths = [Path.Combine(folder, "north.sav"), Path.Combine(folder, "south.sav")];
            Format.WithOutsideTargets().Save(north, paths[0]);
            Format.WithOutsideTargets().Save(south, paths[1]);
            Person[] both = Format.ReadTogether(paths).Select(data => data.Get<Person>("main")).ToArray();
            That(both[0].Boss == both[1] && both[1].Boss == both[0]);
            Fails<InvalidGraphException>(() => Format.ReadTogether(paths[0], paths[0]), "two objects are Person 1");
        }

        public static void LinksOutliveTheirTargets()
        {
            var bo = new Person { Id = 2, Friends = { new Person { Id = 3 } } };
            Link<Person> pal = Reload(new Person { Pal = Format.LinkTo(bo) }).Pal!;
            var live = new Registry(Format);
            var calls = new List<Person>();
            live.WhenLive(pal, calls.Add);
            live.WhenLive(pal, calls.Add).Dispose();
            SaveFormat format = Format.WithRegistry(live);
            byte[] bytes = format.ToBytes(bo);
            Fails<IncompatibleSaveException>(() => format.FromBytes<Node>(bytes), "Game.Person, not Game.Node");
            That(pal == new Link<Person>(2) && live.Find(pal) == null && calls.Count == 0);
            Person loaded = format.FromBytes<Person>(bytes);
            That(live.Find(pal) == loaded && live.Find<Person>(3) == loaded.Friends[0]);
            Fails<InvalidGraphException>(() => format.Read(bytes), "evict it first");
            live.Evict(loaded);
            That(live.Find<Person>(3) == null);
            live.AddAll(bo);
            That(live.Find(pal) == bo);
            Same(calls, loaded);
        }
    }
}
