using System;
using Town;

namespace Savegraph.Benchmark
{
    internal static class TownBuilder
    {
        private const int Objects = 100_000;
        private const int District = 100;

        /// <summary>
        /// The fresh town of the Java benchmarks: 3.25 objects a person, with references that stay in their district.
        /// </summary>
        public static World Build()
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
