using System.Collections.Generic;
using System.IO;
using System.Linq;
using Savegraph.Columns;
using Savegraph.Files;

namespace Savegraph.Tests
{
    using static Check;

    internal static class SideFieldTests
    {
        private const string Saved = "../conformance-tests/cases/side-fields/plain.sav";

        public static void SideFieldsStayWithTheirObjectsThroughAnEdit()
        {
            SaveFormat format = Sides.TownSchema.Format;
            SaveData data = format.Read(Saved);
            List<object?> children = data.Get<List<object?>>("children");
            children.Insert(0, new Sides.Child { Name = "New" });
            children.Reverse();
            byte[] edited = format.ToBytes(new SaveData { ["children"] = children, ["main"] = data["main"] });
            Same(SideFieldsIn(edited), "Ann: $$constant $$friend $id", "Bo: $$count $toys", "Cy: ", "New: ");
        }

        public static void SideFieldsFollowARenameAndGoWithARemovedField()
        {
            SaveFormat format = Later.TownSchema.Format;
            Same(SideFieldsIn(format.ToBytes(format.Read(Saved))), "Ann: $$constant $$friend", "Bo: $$count $games", "Cy: ");
        }

        public static void AFieldThatJavaTakesFromItsConstructorStaysAbsent()
        {
            SaveFormat format = Existing.TownSchema.Format;
            byte[] converted = format.ToBytes(format.Read(Saved));
            foreach (byte[] file in new[] { converted, format.ToBytes(format.Read(converted)) })
            {
                Graph graph = new SaveFile(file).ReadGraph(new Budget(1 << 20));
                IEnumerable<string> lists =
                    from block in graph.Blocks
                    let at = System.Array.FindIndex(block.Fields, field => field.Name == "$$absent")
                    where at >= 0
                    from row in Enumerable.Range(0, block.Count)
                    select $"{graph.Strings[block.Columns[0][row]]}: {graph.Strings[block.Columns[at][row]]}";
                Same(lists.Order().ToList(), "Ann: stamina", "Bo: stamina pocket", "Cy: stamina pocket");
            }
        }

        private static List<string> SideFieldsIn(byte[] file)
        {
            Graph graph = new SaveFile(file).ReadGraph(new Budget(1 << 20));
            string Describe(Block block, int row) => $"{graph.Strings[block.Columns[0][row]]}: " + string.Join(
                " ",
                block.Fields.Where((field, i) => field.IsSide && !block.Columns[i].IsBlank(row)).Select(field => field.Name).Order());
            return graph.Blocks.Where(block => block.Fields is [{ Name: "name" }, ..])
                .SelectMany(block => Enumerable.Range(0, block.Count).Select(row => Describe(block, row)))
                .Order()
                .ToList();
        }
    }
}
