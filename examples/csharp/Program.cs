using System;
using Savegraph;

namespace Town
{
    /// <summary>Loads the town that Java saved, plays two days, and saves it for Java to go on.</summary>
    internal static class Program
    {
        private static void Main(string[] arguments)
        {
            SaveData save = TownSchema.Format.Read(arguments[0]);
            World world = save.Get<World>("world");
            long from = save.Get<long>("tick"), to = from + (2 * Simulation.TicksPerDay);
            Simulation.Run(world, from, to);
            save["tick"] = to;
            TownSchema.Format.WithPacking().Save(save, arguments[0]);
            Console.WriteLine($"Day {to / Simulation.TicksPerDay}: C# has played on with {world.People.Count} people.");
        }
    }
}
