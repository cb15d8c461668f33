using System;
using Town;

namespace Savegraph.Benchmark
{
    /// <summary>
    /// The floor for a load: plain code that makes the objects of a town, and reads no bytes. It shares the strings.
    /// </summary>
    internal sealed class DeepCopy(World world)
    {
        private readonly Item[] byId = new Item[world.People.Count + world.Points.Count];

        public World Make()
        {
            var copy = new World();
            copy.People.Capacity = copy.Plans.Capacity = world.People.Count;
            foreach (AgentPoint point in world.Points)
                copy.Points.Add(Keep(new AgentPoint { Id = point.Id }));
            foreach (Person p in world.People)
                copy.People.Add(Keep(
                    new Person { Id = p.Id, Name = p.Name, Position = p.Position, Health = p.Health, Job = p.Job }));
            foreach (Person person in world.People)
            {
                Person twin = CopyOf(person)!;
                (twin.Partner, twin.Target) = (CopyOf(person.Partner), CopyOf(person.Target));
                foreach ((string name, AgentPoint place) in person.Places)
                    twin.Places.Add(name, CopyOf(place)!);
            }
            foreach (AgentPoint point in world.Points)
            {
                foreach (AgentInPoint visit in point.Agents)
                    CopyOf(point)!.Agents.Enqueue(new AgentInPoint { Agent = CopyOf(visit.Agent)!, EnterTime = visit.EnterTime });
            }
            foreach (PersonPlan plan in world.Plans)
            {
                copy.Plans.Add(new PersonPlan { Person = CopyOf(plan.Person)! });
                foreach (AgentPoint stop in plan.DayPlan)
                    copy.Plans[^1].DayPlan.Enqueue(CopyOf(stop)!);
            }
            Array.Clear(byId);
            return copy;
        }

        private T Keep<T>(T item)
            where T : Item => (T)(byId[item.Id] = item);

        private T? CopyOf<T>(T? item)
            where T : Item => item == null ? null : (T)byId[item.Id];
    }
}
