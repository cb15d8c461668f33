using System.Collections.Generic;
using System.Linq;

namespace Town
{
    /// <summary>The rules of the town, as examples/town has them in Java.</summary>
    internal static class Simulation
    {
        public const int TicksPerDay = 48;

        private const int ServiceTicks = 6;

        public static void Run(World world, long fromTick, long toTick)
        {
            for (long tick = fromTick; tick < toTick; tick++)
            {
                world.Points.ForEach(point => Serve(point, tick));
                HashSet<Agent> waiting = world.Points.SelectMany(point => point.Agents).Select(entry => entry.Agent).ToHashSet();
                foreach (PersonPlan plan in world.Plans.Where(plan => !waiting.Contains(plan.Person)))
                    Follow(plan, tick);
            }
        }

        private static void Serve(AgentPoint point, long tick)
        {
            if (point.Agents.Count > 0 && tick - point.Agents.Peek().EnterTime >= ServiceTicks)
            {
                var served = (Person)point.Agents.Dequeue().Agent;
                served.BeServed(point, point.Agents.FirstOrDefault()?.Agent);
            }
        }

        private static void Follow(PersonPlan plan, long tick)
        {
            Person person = plan.Person;
            if (plan.DayPlan.Count == 0)
            {
                if (person.Job != Job.Idle && person.Health > 60)
                    plan.DayPlan.Enqueue(person.Places["work"]);
                plan.DayPlan.Enqueue(person.Places["market"]);
                plan.DayPlan.Enqueue((person.Partner ?? person).Places["home"]);
            }
            if (person.WalkTowards(plan.DayPlan.Peek()))
                plan.DayPlan.Dequeue().Agents.Enqueue(new AgentInPoint { Agent = person, EnterTime = tick });
        }
    }
}
