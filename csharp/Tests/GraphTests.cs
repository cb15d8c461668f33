using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;
using Game;

namespace Savegraph.Tests
{
    using static Check;

    internal static class GraphTests
    {
        public static void AChainOfFiveMillionNeedsNoStack()
        {
            int length = 0;
            var thread = new Thread(
                () =>
                {
                    var head = new Node();
                    for (int i = 1; i < 5_000_000; i++)
                        head = new Node { Next = head };
                    for (Node? node = Reload(head); node != null; node = node.Next)
                        length++;
                },
                256 * 1024);
            thread.Start();
            thread.Join();
            That(length == 5_000_000);
        }

        public static void EqualObjectsStayTwo()
        {
            List<object?> loaded = Reload(new List<object?> { new Member(), new Member() });
            That(loaded[0]!.Equals(loaded[1]) && !ReferenceEquals(loaded[0], loaded[1]));
        }

        public static void ACloneAndASaveWithinAHookDoNotConfuseTheMarks()
        {
            Node first = new(), second = new() { Next = first };
            var hooked = new Hooked();
            hooked.WhenSaved = () =>
            {
                That(Reload(new List<object?> { second, first }) is [Node a, Node b] && a.Next == b);
                (hooked.Extra["clone"], hooked.Extra["first"]) = (first.Clone(), first);
            };
            List<object?> loaded = Format.WithService(new List<string>())
                .FromBytes<List<object?>>(Format.ToBytes(new List<object?> { first, hooked, second }));
            OrderedMap<string, object> extra = ((Hooked)loaded[1]!).Extra;
            That(extra["first"] == loaded[0] && extra["clone"] != loaded[0] && ((Node)loaded[2]!).Next == loaded[0]);
        }

        public static void ASubclassOutsideTheSchemaIsNeverSliced() => Fails<InvalidGraphException>(
            () => Format.ToBytes(new Node { Next = new Node { Next = new Stranger() } }), "Node.next.next is a", "Stranger");

        public static void NumbersKeepTheirBits()
        {
            long[] bits = [long.MinValue, 0x7FF0000000000123, -1, 0x7FF0000000000000];
            var values = new Values
            {
                Singles = Array.ConvertAll([0x7FA00001, int.MinValue], BitConverter.Int32BitsToSingle),
                Big = ulong.MaxValue,
                Least = long.MinValue,
                Zeros = { 0.0, -0.0 }
            };
            values.Doubles.AddRange(bits.Select(BitConverter.Int64BitsToDouble));
            Values loaded = Reload(values);
            Same(loaded.Doubles.Select(BitConverter.DoubleToInt64Bits), bits);
            Same(loaded.Singles.Select(BitConverter.SingleToInt32Bits), 0x7FA00001, int.MinValue);
            That(loaded.Big == ulong.MaxValue && loaded.Least == long.MinValue && loaded.Zeros.Count == 2);
        }

        public static void TextsAndNullsStayAsTheyAre()
        {
            string?[] texts = ["", null, "cut \ud83d", "a\0b", new string('é', 10_000_000)];
            var values = new Values
            {
                Deep = [[], null],
                ByName = { [null] = 1, [""] = 2 },
                Thing = new OrderedMap<object?, object?> { [null] = null }
            };
            values.Texts.AddRange(texts);
            Values loaded = Reload(values);
            That(loaded.Texts.SequenceEqual(texts) && loaded.Deep is [[], null] && Reload(new Values()).Deep == null);
            That(loaded.ByName[null] == 1 && loaded.ByName[""] == 2);
            That(((OrderedMap<object?, object?>)loaded.Thing!).ContainsKey(null));
        }

        public static void ErrorsHaveThePathOfTheValue()
        {
            var bo = new Person { Id = 2, Places = { ["home"] = null! } };
            var ann = new Person { Id = 1, Friends = { bo } };
            Fails<InvalidGraphException>(() => Format.ToBytes(ann), "Person.friends[0].places[\"home\"] is null");
            bo.Places.Clear();
            bo.Job = (Job)9;
            Fails<InvalidGraphException>(
                () => Format.ToBytes(new SaveData { ["her"] = ann }), "roots[\"her\"].friends[0].job is 9");
            (bo.Job, bo.Id) = (Job.Idle, 1);
            Fails<InvalidGraphException>(() => Format.ToBytes(ann), "Person.friends[0].id repeats the key 1 of Person.id");
        }

        public static void ATypeThatTheSchemaLacksIsRefusedWithTheRemedy()
        {
            Fails<InvalidGraphException>(() => Format.ToBytes(new Stranger()), "your own half of the partial class Game.Node");
            Fails<InvalidGraphException>(() => Format.ToBytes(new List<Person>()), "a root is an object of the schema");
        }

        public static void TheBytesDoNotDependOnTheSaveBefore()
        {
            var ann = new Person();
            ann.Friends.AddRange(Enumerable.Range(1, 5000).Select(id => new Person { Id = id, Name = $"P{id % 3000}" }));
            byte[] small = Format.ToBytes(new Person()), grown = Format.ToBytes(ann);
            That(Format.ToBytes(ann).SequenceEqual(grown) && Format.ToBytes(new Person()).SequenceEqual(small));
            Person loaded = Format.FromBytes<Person>(grown);
            That(loaded.Friends.Select(friend => friend.Name).SequenceEqual(ann.Friends.Select(friend => friend.Name)));
            That(ReferenceEquals(loaded.Friends[0].Name, loaded.Friends[3000].Name));
        }

        public static void OneGraphGivesTheSameBytesOnAnyThreadAndAfterAFailure()
        {
            var ann = new Person { Name = null! };
            ann.Friends.AddRange(Enumerable.Range(1, 2000).Select(id => new Person { Id = id, Name = $"P{id}", Watched = ann }));
            Fails<InvalidGraphException>(() => Format.ToBytes(ann), "Person.name is null");
            ann.Name = "Ann";
            byte[] first = Format.ToBytes(ann);
            Parallel.For(
                0, 8,
                _ => That(
                    Format.ToBytes(ann).AsSpan().SequenceEqual(first)
                    && Format.ToBytes(Reload(ann)).AsSpan().SequenceEqual(first)));
        }

        public static void ASnapshotKeepsItsState()
        {
            var values = new Values { Singles = [1] };
            var data = new SaveData { ["main"] = values, Summary = { Thumbnail = [1], Entries = { ["title"] = "Day 1" } } };
            Snapshot snapshot = Format.WithPacking().Snapshot(data);
            (values.Singles[0], data.Summary.Thumbnail![0], data.Summary.Entries["title"]) = (2, 2, "Day 2");
            byte[] bytes = Task.Run(snapshot.ToBytes).Result;
            That(Format.FromBytes<Values>(bytes).Singles is [1]);
            That(
                SaveInfo.Read(bytes) is { SchemaName: "Game", IsPacked: true, Summary.Thumbnail: [1] } info
                && info.Summary.Entries["title"] == "Day 1");
        }

        public static void ARootThatWasLoadedAloneIsSavedWithTheOtherRootsAndTheSummary()
        {
            var bo = new Person { Id = 2 };
            byte[] bytes = Format.ToBytes(new SaveData
            {
                ["tick"] = 7L,
                ["main"] = new Person { Id = 1, Friends = { bo } },
                ["player"] = bo,
                Summary = { Thumbnail = [1], Entries = { ["title"] = "Day 1" } },
            });
            Person ann = Format.FromBytes<Person>(bytes);
            ann.Friends[0].Name = "Bo";
            SaveData edited = Format.Read(Format.ToBytes(ann));
            Same(edited.Names, "tick", "main", "player");
            That(edited["tick"] is 7L && edited.Summary is { Thumbnail: [1] } && edited.Summary.Entries["title"] == "Day 1");
            That(edited["player"] is Person { Name: "Bo" } && edited["player"] == edited.Get<Person>("main").Friends[0]);
            Same(Format.Read(Format.ToBytes(new SaveData { ["main"] = ann })).Names, "main");
        }

        public static void HooksRunForWhatAnObjectHoldsFirst()
        {
            var root = new Hooked
            {
                Name = "root",
                Children = { new Hooked { Name = "a", Children = { new Hooked { Name = "bb" } } }, new Hooked { Name = "c" } }
            };
            root.Children[0].Children.Add(root);
            var log = new List<string>();
            Format.WithService(log).FromBytes<Hooked>(Format.ToBytes(root));
            Same(log, "bb2", "a1", "c1", "root4");
            Fails<BindingException>(
                () => Reload(root), "the Hooked at Hooked.children[0].children[0] failed in AfterLoad", "WithService");
            root.Children[1].WhenSaved = () => throw new InvalidOperationException("not now");
            That(
                Fails<BindingException>(() => Format.ToBytes(root), "Hooked.children[1] failed in BeforeSave")
                    .InnerException is InvalidOperationException);
        }

        public static void ExternsKeepTheirIdentityAndCycles()
        {
            SaveFormat format =
                Format.WithAdapter<Guid, string>(id => id.ToString(), Guid.Parse)
                    .WithAdapter<LinkedList<Node>, List<Node>>(
                        nodes => [.. nodes], () => new(), (nodes, stored) => stored.ForEach(node => nodes.AddLast(node)))
                    .WithAdapter<Mesh, MeshState>(
                        mesh => new() { Name = mesh.Name, Owner = mesh.Owner }, () => new(),
                        (mesh, state) => (mesh.Name, mesh.Owner) = (state.Name, state.Owner));
            var scene = new Scene { Id = new Guid(1, 2, 3, new byte[8]), Nodes = new([new Node()]), Made = "today" };
            scene.First = scene.Second = new Mesh { Name = "oak", Owner = scene };
            Scene loaded = format.FromBytes<Scene>(format.ToBytes(scene));
            That(loaded.Id == scene.Id && loaded.Spare == null && loaded.Nodes.Count == 1 && loaded.Made == "today");
            That(loaded.First == loaded.Second && loaded.First.Name == "oak" && loaded.First.Owner == loaded);
            That(format.LinkTo(scene).Key == scene.Id.ToString());
            Fails<BindingException>(() => Format.ToBytes(scene), "Uuid has no adapter");
            Fails<BindingException>(
                () => format.WithAdapter<Mesh, MeshState>(_ => new(), _ => new()).ToBytes(scene), "a create and a fill");
            SaveFormat unreadable = format.WithAdapter<Guid, string>(_ => "?", Guid.Parse);
            Fails<BindingException>(() => unreadable.Read(unreadable.ToBytes(scene)), "Scene.id made the adapter of Uuid fail");
            scene.First = null!;
            Fails<InvalidGraphException>(() => format.ToBytes(scene), "Scene.first is null");
        }

        public static void NewObjectsHaveTheDefaults()
        {
            Defaults made = Reload(new Defaults());
            That(made is
            {
                Letter: '\'',
                Most: ulong.MaxValue,
                Least: long.MinValue,
                Odder: null,
                Blob: [0xCA, 0xFE],
                Job: Job.Smith,
                Rows: [[1], null]
            });
            That(
                made.Text == "*/ \\u0041 $L {0} %s \"\u2028\ud83d\ude00" && made.Cell == new Cell(2, 1.5f)
                && made.Plain == new Cell(0, 1.5f) && made.Line.Peek() == -1);
            Same(made.Odd.Select(BitConverter.SingleToInt32Bits), 0x7FC00000, unchecked((int)0xFF800000), int.MinValue, 1);
            That(made.Prices[null].Contains([1]) && made.Prices[1.5].Count == 0);
        }

        public static void AwkwardNamesAndLargeSchemasWork()
        {
            var text = Reload(new Game.System.Con.String { A1 = 1, A1_ = 2, A1__ = 3, Class = "c", ToString_ = "t", Table_ = 4 });
            That(text is { A1: 1, A1_: 2, A1__: 3, Class: "c", ToString_: "t", Table_: 4 });
            var wide = new Big.Wide { F2000 = 7, Last = Big.Many.K1000, Flat = { F300 = 3 }, Other = new Big.C2000() };
            Big.Wide loaded = Big.BigSchema.Format.FromBytes<Big.Wide>(Big.BigSchema.Format.ToBytes(wide));
            That(loaded is { F2000: 7, Last: Big.Many.K1000, Other: Big.C2000 } && loaded.Flat == wide.Flat);
        }

        private sealed class Stranger : Node
        {
        }
    }
}
