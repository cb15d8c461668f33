using System.Collections.Generic;
using System.Linq;
using Town;

namespace Savegraph.Benchmark
{
    /// <summary>
    /// The town as System.Text.Json likes it best: settable members, and no inheritance that would need type names.
    /// </summary>
    internal sealed class PlainWorld
    {
        public List<PlainPerson> People = null!;
        public List<PlainPoint> Points = null!;
        public List<PlainPlan> Plans = null!;

        public static PlainWorld Copy(World world)
        {
            var people = world.People.ToDictionary(
                person => (Agent)person,
                person => new PlainPerson
                {
                    Id = person.Id,
                    Name = person.Name,
                    Position = person.Position,
                    Health = person.Health,
                    Job = person.Job
                });
            var points = world.Points.ToDictionary(
                point => point,
                point => new PlainPoint
                {
                    Id = point.Id,
                    Agents = new(point.Agents.Select(
                        visit => new PlainVisit { Agent = people[visit.Agent], EnterTime = visit.EnterTime })),
                });
            foreach (Person person in world.People)
            {
                people[person].Partner = person.Partner == null ? null : people[person.Partner];
                people[person].Target = person.Target == null ? null : people[person.Target];
                people[person].Places = person.Places.ToDictionary(place => place.Key, place => points[place.Value]);
            }
            return new PlainWorld
            {
                People = [.. people.Values],
                Points = [.. points.Values],
                Plans = world.Plans.ConvertAll(
                    plan => new PlainPlan
                    {
                        Person = people[plan.Person],
                        DayPlan = new(plan.DayPlan.Select(point => points[point]))
                    }),
            };
        }
    }

    internal sealed class PlainPerson
    {
        public int Id;
        public string Name = null!;
        public Vec3 Position;
        public int Health;
        public Job Job;
        public PlainPerson? Partner;
        public Dictionary<string, PlainPoint> Places = null!;
        public PlainPerson? Target;
    }

    internal sealed class PlainPoint
    {
        public int Id;
        public Queue<PlainVisit> Agents = null!;
    }

    internal sealed class PlainVisit
    {
        public PlainPerson Agent = null!;
        public long EnterTime;
    }

    internal sealed class PlainPlan
    {
        public PlainPerson Person = null!;
        public Queue<PlainPoint> DayPlan = null!;
    }
}
