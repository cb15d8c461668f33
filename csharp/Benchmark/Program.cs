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
    /// <summary>Times saves and loads of a town in memory. The script run has the arguments.</summary>
    internal static class Program
    {
        private static readonly JsonSerializerOptions Json =
            new() { ReferenceHandler = ReferenceHandler.Preserve, IncludeFields = true, MaxDepth = 100_000 };

        private static readonly string[] Calls = ["savegraph save", "savegraph load", "json save", "json load", "deep copy"];

        private static void Main(string[] arguments)
        {
            if (arguments is ["serve", string call, string town])
                Serve(call, File.ReadAllBytes(town));
            else
                Compare(arguments[0], arguments[1], arguments[2], int.Parse(arguments[3], null));
        }

        /// <summary>The contenders take turns, so that a slow spell of the machine falls on all of them.</summary>
        private static void Compare(string town, string classPath, string javaSource, int turns)
        {
            TownSchema.Format.Save(TownBuilder.Build(), town);
            List<Contender> contenders =
            [
                new("java save", Command("java", "-cp", classPath, javaSource, "save", town)),
                new("java load", Command("java", "-cp", classPath, javaSource, "load", town)),
                .. Calls.Select(call => new Contender(call, Server(call, town))),
                .. Calls.Select(call => new Contender($"{call}, roomy", Roomy(Server(call, town)))),
            ];
            // The first pass is the warm-up.
            for (int pass = 0; pass < 2; pass++)
            {
                contenders.ForEach(contender => contender.Reset());
                for (int turn = 0; turn < turns; turn++)
                    contenders.ForEach(contender => contender.TakeTurn());
            }
            contenders.ForEach(Console.WriteLine);
            contenders.ForEach(contender => contender.Dispose());
        }

        private static ProcessStartInfo Command(string program, params string[] arguments) =>
            new(program, arguments) { RedirectStandardInput = true, RedirectStandardOutput = true };

        private static ProcessStartInfo Server(string call, string town) =>
            Command(Environment.ProcessPath!, typeof(Program).Assembly.Location, "serve", call, town);

        /// <summary>Gives .NET a young generation of 256 MiB, in which it also makes arrays of up to 512 KiB.</summary>
        private static ProcessStartInfo Roomy(ProcessStartInfo start)
        {
            start.Environment["DOTNET_GCgen0size"] = "0x10000000";
            start.Environment["DOTNET_GCLOHThreshold"] = "0x80000";
            return start;
        }

        /// <summary>Each contender has one town in its heap, beside what it makes.</summary>
        private static void Serve(string call, byte[] bytes)
        {
            SaveFormat format = TownSchema.Format;
            World? world = format.FromBytes<World>(bytes);
            PlainWorld? plain = null;
            if (call.StartsWith("json", StringComparison.Ordinal))
            {
                (plain, world) = (PlainWorld.Copy(world), null);
                bytes = JsonSerializer.SerializeToUtf8Bytes(plain, Json);
            }
            Contender.Serve(call switch
            {
                "savegraph save" => () => format.ToBytes(world!),
                "savegraph load" => () => format.FromBytes<World>(bytes),
                "json save" => () => JsonSerializer.SerializeToUtf8Bytes(plain, Json),
                "json load" => () => JsonSerializer.Deserialize<PlainWorld>(bytes, Json)!,
                _ => new DeepCopy(world!).Make,
            });
            GC.KeepAlive(world);
            GC.KeepAlive(plain);
        }
    }
}
