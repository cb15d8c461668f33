using System;

namespace Town
{
    /// <summary>The data of a person is generated, and the behaviour is here.</summary>
    public partial class Person
    {
        private const float Stride = 12;

        /// <summary>Takes a step towards a place, and tells whether that was the last one.</summary>
        internal bool WalkTowards(AgentPoint place)
        {
            var goal = new Vec3(place.Id % 8 * 20f, 0, place.Id / 8 % 8 * 20f);
            float east = goal.X - Position.X, north = goal.Z - Position.Z;
            // C# may calculate with more precision than a float has, unless a cast rounds each step as Java does.
            float distance = (float)Math.Sqrt((float)((float)(east * east) + (float)(north * north)));
            float part = (float)(Stride / distance);
            Position =
                distance <= Stride ? goal : new Vec3(Position.X + (float)(east * part), 0, Position.Z + (float)(north * part));
            return distance <= Stride;
        }

        /// <summary>Gets what a place has to give, and remembers who is next in its queue.</summary>
        internal void BeServed(AgentPoint place, Agent? next)
        {
            Health = place == Places["work"] ? Health - (Job == Job.Smith ? 9 : 5) : Math.Min(100, Health + 3);
            Target = next;
        }
    }
}
