using System.Collections.Generic;
using System.Linq;
using Savegraph.Types;

namespace Savegraph.Conversion
{
/// <summary>Refuses a save whose history is not that of the present schema. There are no migrations in C#.</summary>
internal static class History {
public static void Check(Schema stored, List<string> addOns, Schema present) {
if (stored.Name != present.Name) throw new IncompatibleSaveException($"the save is of schema {stored.Name}, not {present.Name}");
if (stored.Version > present.Version) throw new TooNewException($"the save is of {stored.Name} version {stored.Version}, and this program has version {present.Version}");
Dictionary<string, string> known = present.Steps.ToDictionary(Syntax.StepLabel);
// A numbered step without an identity is not listed, and the version stands for it.
string unknown = string.Join(", ", stored.Steps.Where(step => known.TryGetValue(Syntax.StepLabel(step), out string? own) ? own != step : Syntax.IsNamedStep(step)));
if (unknown.Length > 0) throw new TooNewException($"the save has had steps that this program's schema does not know: {unknown}");
if (addOns.Count > 0) throw new IncompatibleSaveException($"the save has add-ons that this program does not know: {string.Join(", ", addOns)}");
List<string> missing = present.Steps.Where(Syntax.IsNamedStep).Except(stored.Steps).ToList();
if (stored.Version < present.Version && present.Version > 1) missing.Insert(0, $"from version {stored.Version} to {present.Version}");
if (missing.Count > 0) {
throw new IncompatibleSaveException($"the save lacks migrations, which only Java runs ({string.Join(", ", missing)}); bring it up to date with `savegraph upgrade`");
}
}
}
}
