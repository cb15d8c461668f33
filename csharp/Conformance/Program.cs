using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Text;
using System.Text.Json;
using System.Text.Json.Nodes;
using Savegraph.Columns;
using Savegraph.Files;

namespace Savegraph.Conformance
{
    /// <summary>
    /// The adapter through which the conformance runner tests C#. conformance-tests/README.md has the protocol.
    /// </summary>
    internal static class Program
    {
        private static readonly Dictionary<string, SaveFormat> Formats = new();

        private static void Main()
        {
            using var input = new StreamReader(Console.OpenStandardInput(), Encoding.UTF8);
            var lacks = new Dictionary<string, string>
            {
                ["migrations"] = "a save that needs one is refused, and `savegraph upgrade` runs it",
                ["keeping"] = "a save with steps or add-ons that the schema does not have is refused",
                ["shedding"] = "side fields stay with their objects",
                ["dormancy"] = "unknown data is refused, or dropped on request",
            };
            Console.WriteLine(JsonSerializer.Serialize(new { name = "C#", lacks }));
            while (input.ReadLine() is string line)
                Console.WriteLine(JsonSerializer.Serialize(Answer(JsonNode.Parse(line)!)));
        }

        private static object Answer(JsonNode request)
        {
            try
            {
                string[] losses = (string)request["request"]! switch
                {
                    "prepare" => Prepare(Texts(request["schemas"])),
                    "verify" => Verify((string)request["file"]!),
                    _ => Load(request),
                };
                return new { outcome = "ok", losses };
            }
            catch (SaveException e) when (KindOf(e) is string kind)
            {
                return new { outcome = "refused", kind, message = e.Message };
            }
            catch (Exception e)
            {
                return new { outcome = "crashed", message = e.ToString() };
            }
        }

        private static string? KindOf(SaveException error) => error switch
        {
            NotASaveException => "not-a-save",
            DamagedSaveException => "damaged",
            TooNewException => "too-new",
            IncompatibleSaveException => "incompatible",
            LimitException => "limit",
            InvalidGraphException => "repeat",
            _ => null,
        };

        private static string[] Texts(JsonNode? array) => array!.AsArray().Select(item => (string)item!).ToArray();

        /// <summary>
        /// Builds the code of all schemas as a Unity project would: C# 9 for .NET Standard 2.1. Any warning fails it.
        /// </summary>
        private static string[] Prepare(string[] folders)
        {
            if (folders.Length == 0)
                return [];
            Run("java", [
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                Path.Combine(AppContext.BaseDirectory, "Generate.java"),
                .. folders
            ]);
            string project = Directory.CreateDirectory(Path.Combine(folders[0], "..", "csharp-" + Guid.NewGuid())).FullName;
            File.WriteAllText(Path.Combine(project, "Schemas.csproj"), $"""
                <Project Sdk="Microsoft.NET.Sdk">
                  <PropertyGroup>
                    <TargetFramework>netstandard2.1</TargetFramework>
                    <LangVersion>9</LangVersion>
                    <WarningLevel>9999</WarningLevel>
                    <TreatWarningsAsErrors>true</TreatWarningsAsErrors>
                    <GenerateDocumentationFile>true</GenerateDocumentationFile>
                  </PropertyGroup>
                  <ItemGroup>
                    <Reference Include="{typeof(SaveFormat).Assembly.Location}" />
                    {string.Concat(folders.Select(folder => $"<Compile Include=\"{folder}/csharp/**/*.cs\" />"))}
                  </ItemGroup>
                </Project>
                """);
            Run(Environment.ProcessPath!, [
                "build",
                project,
                "--source",
                project,
                "--output",
                project + "/out",
                "--disable-build-servers",
                "--verbosity",
                "quiet"
            ]);
            Assembly schemas = Assembly.LoadFrom(project + "/out/Schemas.dll");
            foreach (string folder in folders)
            {
                PropertyInfo format =
                    schemas.ExportedTypes
                        .Where(
                            type => string.Equals(type.Namespace, Path.GetFileName(folder), StringComparison.OrdinalIgnoreCase))
                        .Select(type => type.GetProperty("Format"))
                        .OfType<PropertyInfo>()
                        .Single();
                Formats[folder] = (SaveFormat)format.GetValue(null)!;
            }
            return [];
        }

        private static void Run(string program, string[] arguments)
        {
            using Process process = Process.Start(
                new ProcessStartInfo(program, arguments) { RedirectStandardInput = true, RedirectStandardOutput = true })!;
            string output = process.StandardOutput.ReadToEnd();
            process.WaitForExit();
            if (process.ExitCode != 0)
                throw new InvalidOperationException($"{program} failed: {output}");
        }

        private static string[] Verify(string file)
        {
            Budget.Guard(() => new SaveFile(File.ReadAllBytes(file)).ReadGraph(new Budget(1 << 30)));
            return [];
        }

        private static string[] Load(JsonNode request)
        {
            SaveFormat format = Formats[(string)request["schema"]!].WithOutsideTargets();
            format = (bool)request["dropUnknown"]! ? format.WithUnknownDataDropped() : format;
            SaveData data = format.ReadTogether([(string)request["file"]!, .. Texts(request["neighbours"])])[0];
            string folder = (string)request["out"]!;
            try
            {
                File.WriteAllText(Path.Combine(folder, "values.json"), JsonValues.Print(format, data));
                File.WriteAllBytes(Path.Combine(folder, "plain.sav"), format.ToBytes(data));
                File.WriteAllBytes(Path.Combine(folder, "packed.sav"), format.WithPacking().ToBytes(data));
            }
            catch (SaveException e)
            {
                // The file has loaded, so this must not pass for its refusal.
                throw new InvalidOperationException("what was loaded cannot be saved", e);
            }
            return data.Losses.Select(loss => loss.ToString()).ToArray();
        }
    }
}
