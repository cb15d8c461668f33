using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Text.Json;
using System.Text.Json.Serialization;
using Town;

namespace Savegraph.Benchmark
{
    /// <summary>
    /// Times saves and loads of a town in memory. Arguments: make, savegraph, json or copy; the town's file; the seconds for
    /// each figure.
    /// </summary>
    internal static class Program
    {
        private const int Objects = 100_000;
        private const int District = 100;

        private static readonly JsonSerializerOptions Json =
            new() { ReferenceHandler = ReferenceHandler.Preserve, IncludeFields = true, MaxDepth = 100_000 };

        private static void Main(string[] arguments)
        {
            SaveFormat format = TownSchema.Format;
            if (arguments[0] == "make")
            {
                format.Save(Build(), arguments[1]);
                return;
            }
            byte[] bytes = File.ReadAllBytes(arguments[1]);
            World world = format.FromBytes<World>(bytes);
            var span = TimeSpan.FromSeconds(int.Parse(arguments[2], null));
            void Time(string name, Func<object> call) => Console.WriteLine($"{name,-16} {Measure(call, span)}");
            if (arguments[0] == "json")
            {
                PlainWorld plain = PlainWorld.Copy(world);
                byte[] json = JsonSerializer.SerializeToUtf8Bytes(plain, Json);
                // Every contender has one town in its heap beside the one that it makes.
                world = null!;
                Time("json save", () => JsonSerializer.SerializeToUtf8Bytes(plain, Json));
                Time("json load", () => JsonSerializer.Deserialize<PlainWorld>(json, Json)!);
                GC.KeepAlive(plain);
            }
            else if (arguments[0] == "copy")
            {
                Time("deep copy", new DeepCopy(world).Make);
            }
            else
            {
                Time("savegraph save", () => format.ToBytes(world));
                Time("savegraph load", () => format.FromBytes<World>(bytes));
                GC.KeepAlive(world);
            }
        }

        /// <summary>Times the calls within a span, after as long a warm-up. JavaTimes.java does the same.</summary>
        private static string Measure(Func<object> call, TimeSpan span)
        {
            var times = new List<double>();
            TimeSpan before = default;
            for (int pass = 0; pass < 2; pass++)
            {
                times.Clear();
                before = Process.GetCurrentProcess().TotalProcessorTime;
                for (var all = Stopwatch.StartNew(); all.Elapsed < span || times.Count < 5;)
                {
                    long start = Stopwatch.GetTimestamp();
                    GC.KeepAlive(call());
                    times.Add(Stopwatch.GetElapsedTime(start).TotalMilliseconds);
                }
            }
            double cpu = (Process.GetCurrentProcess().TotalProcessorTime - before).TotalMilliseconds / times.Count;
            times.Sort();
            return FormattableString.Invariant($"mean {times.Average(),6:F1} ms   median {times[times.Count / 2],6:F1}   CPU {cpu,6:F1}");
        }

        /// <summary>
        /// The fresh town of the Java benchmarks: 3.25 objects a person, with references that stay in their district.
        /// </summary>
        private static World Build()
        {
            var random = new Random(Objects);
            var world = new World();
            for (int i = 0, id = 0; i < Objects * 4 / 13; i++)
            {
                if (i % 4 == 0)
                    world.Points.Add(new AgentPoint { Id = id++ });
                var position = new Vec3(random.NextSingle() * 1000, 0, random.NextSingle() * 1000);
                world.People.Add(new Person
                {
                    Name = $"Person {id}",
                    Id = id++,
                    Position = position,
                    Health = random.Next(1, 101),
                    Job = (Job)random.Next(3)
                });
            }
            for (int i = 0; i < world.People.Count; i++)
            {
                int first = i - (i % District);
                int Near() => random.Next(first, Math.Min(first + District, world.People.Count));
                Person person = world.People[i];
                person.Partner = random.Next(2) == 0 ? world.People[Near()] : null;
                person.Target = random.Next(2) == 0 ? world.People[Near()] : null;
                person.Places["home"] = world.Points[Near() / 4];
                person.Places["work"] = world.Points[Near() / 4];
                world.Points[Near() / 4].Agents.Enqueue(
                    new AgentInPoint { Agent = person, EnterTime = 1_000_000 + random.Next(86_400) });
                world.Plans.Add(new PersonPlan { Person = person });
                for (int stop = 0; stop < 4; stop++)
                    world.Plans[i].DayPlan.Enqueue(world.Points[Near() / 4]);
            }
            return world;
        }
    }
}
