using System;
using System.Collections.Generic;
using System.Linq;
using Game;

namespace Savegraph.Tests
{
    using static Check;

    internal static class CollectionTests
    {
        public static void AfterRemovalsALoadedMapGoesOnAsTheOriginal()
        {
            var values = new Values { ByName = { ["a"] = 1, ["b"] = 2, ["c"] = 3 }, Grid = { 1, 2, 3 } };
            That(values.ByName.Remove("a") && values.Grid.Remove(1));
            foreach (Values each in new[] { Reload(values), values })
            {
                (each.ByName["d"], each.ByName["b"], each.ByName["a"]) = (4, 5, 6);
                each.Grid.UnionWith([4, 2, 1]);
                Same(each.ByName.Keys, "b", "c", "d", "a");
                Same(each.ByName.Values, 5, 3, 4, 6);
                Same(each.Grid, 2, 3, 4, 1);
            }
        }

        public static void RandomEditsWithLoadsBetweenThemKeepTheOrderOfInsertion()
        {
            var random = new Random(20);
            foreach (int range in new[] { 3, 9, 20, 300 })
            {
                var (values, model) = (new Values(), new List<KeyValuePair<string?, int>>());
                for (int step = 0; step < 4000; step++)
                {
                    string? key = random.Next(range) is > 0 and int number ? $"k{number}" : null;
                    int at = model.FindIndex(entry => entry.Key == key), choice = random.Next(1000);
                    That(values.ByName.TryGetValue(key, out int found) ? found == model[at].Value : at < 0);
                    if (choice == 0)
                    {
                        values.ByName.Clear();
                        model.Clear();
                    }
                    else if (choice < 10)
                    {
                        values = Reload(values);
                    }
                    else if (choice < (step / 500 % 2 == 0 ? 300 : 800))
                    {
                        That(values.ByName.Remove(key) == model.RemoveAll(entry => entry.Key == key) > 0);
                    }
                    else
                    {
                        values.ByName[key] = step;
                        model.RemoveAll(entry => entry.Key == key);
                        model.Insert(at < 0 ? model.Count : at, new(key, step));
                    }
                    That(values.ByName.Count == model.Count && values.ByName.SequenceEqual(model));
                }
            }
        }

        public static void ASetDoesWhatTheStandardOneDoes()
        {
            var random = new Random(21);
            int[] Some() => [.. Enumerable.Range(0, random.Next(30)).Select(_ => random.Next(12))];
            object Answers(ISet<int> set, int[] other) => (set.Overlaps(other), set.SetEquals(other), set.IsSubsetOf(other),
                set.IsSupersetOf(other), set.IsProperSubsetOf(other), set.IsProperSupersetOf(other), string.Join(" ", set.Order()));
            Action<ISet<int>, IEnumerable<int>>[] edits =
            [
                (set, other) => set.UnionWith(other),
                (set, other) => set.ExceptWith(other),
                (set, other) => set.IntersectWith(other),
                (set, other) => set.SymmetricExceptWith(other),
            ];
            for (int round = 0; round < 500; round++)
            {
                int[] start = Some(), other = Some();
                ISet<int>[] sets = [new OrderedSet<int>(start), new HashSet<int>(start)];
                That(Answers(sets[0], other).Equals(Answers(sets[1], other)));
                Array.ForEach(sets, set => edits[round % 4](set, round % 5 == 0 ? set : other));
                That(Answers(sets[0], other).Equals(Answers(sets[1], other)));
            }
        }

        public static void ALoopMayRemoveAndReplaceButNotAdd()
        {
            var map = new OrderedMap<int, int>(Enumerable.Range(0, 20).Select(key => KeyValuePair.Create(key, 0)));
            foreach (int key in map.Keys)
                map[key] = map.Remove(key + 1) ? key : -1;
            Same(map.Values, 0, 2, 4, 6, 8, 10, 12, 14, 16, 18);
            Fails<InvalidOperationException>(() => _ = map.Count(entry => map.TryAdd(entry.Key + 1, 0)), "enumerated");
            Fails<ArgumentException>(() => map.Add(0, 0), "key 0 already");
            Fails<KeyNotFoundException>(() => _ = map[99], "no key 99");
        }

        public static void ANestedSetComparesAlikeBeforeAndAfterALoad()
        {
            var defaults = new Defaults { Prices = { [0.0] = [[1, 2]], [-0.0] = [] } };
            var any = new OrderedMap<object?, object?> { [0f] = 1, [-0f] = 2, [new List<object?> { new byte[] { 1 } }] = 3 };
            foreach (Defaults each in new[] { defaults, Reload(defaults) })
                That(each.Prices[0.0].Contains([1, 2]) && !each.Prices[0.0].Contains([2, 1]) && each.Prices[-0.0].Count == 0);
            foreach (OrderedMap<object?, object?> each in new[] { any, Reload(any) })
                That(each[-0f] is 2 && each[new List<object?> { new byte[] { 1 } }] is 3 && !each.ContainsKey(0.0));
        }

        public static void SetsFindKeysWhoseHashesReadObjectsAndOtherSets()
        {
            var chief = new Member { Name = "chief" };
            Member[] members = [.. Enumerable.Range(0, 20).Select(i => new Member { Name = $"M{i}", Owner = chief })];
            chief.Club.UnionWith(members);
            Member ann = members[0];
            foreach (Member member in members.Append(chief))
                ann.Ranks[member] = member.Name.Length;
            Member loaded = Reload(ann);
            That(loaded.Owner!.Club.Count == 20 && loaded.Owner.Club.Contains(loaded) && loaded.Ranks[loaded.Owner] == 5);
            That(members.All(loaded.Ranks.ContainsKey));
            members[1].Name = "M0";
            Fails<InvalidGraphException>(() => Reload(ann), "has keys that are equal once they are loaded");
        }

        public static void WhatALoadWouldChangeIsRefused()
        {
            Fails<InvalidGraphException>(
                () => Format.ToBytes(new Values { Deep = [[], new Scores()] }), "Values.deep[1] is a", "plain list<int32>");
            Fails<InvalidGraphException>(
                () => Format.ToBytes(new Values { Thing = new Dictionary<object, object?>() }),
                "Values.thing is a", "OrderedMap<object?, object?>");
            byte[] changed = [1];
            var map = new OrderedMap<object?, object?> { [new byte[1]] = 1, [changed] = 2 };
            changed[0] = 0;
            Fails<InvalidGraphException>(() => Format.ToBytes(new Values { Thing = map }), "Values.thing has two equal keys");
            var loop = new List<object?>();
            loop.AddRange([loop, loop]);
            Fails<LimitException>(() => Format.ToBytes(loop), "lies in itself");
        }

        private sealed class Scores : List<int>
        {
        }
    }
}
