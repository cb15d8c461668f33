using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using Savegraph.Types;

namespace Savegraph.Conversion
{
    /// <summary>Refuses a save whose history is not that of the present schema, since only Java runs migrations.</summary>
    internal static class History
    {
        public static void Check(Schema stored, List<string> addOns, Schema present)
        {
            if (stored.Name != present.Name)
                throw new IncompatibleSaveException($"the save is of schema {stored.Name}, not {present.Name}");
            if (stored.Version > present.Version)
                throw new TooNewException(
                    $"the save is of {stored.Name} version {stored.Version}, and this program has version {present.Version}");
            string[] unknown = stored.Steps.Where(step => !present.StepsByName.ContainsKey(step)).ToArray();
            if (unknown.Length > 0)
            {
                string message =
                    $"the save has had steps that this program's schema does not know: {string.Join(", ", unknown.Take(50))}";
                throw unknown.Any(Syntax.IsNamedStep) ? new TooNewException(message) : new IncompatibleSaveException(message);
            }
            if (addOns.Count > 0)
                throw new IncompatibleSaveException(
                    $"the save has add-ons that this program does not know: {string.Join(", ", addOns)}");
            List<string> missing = MissingSteps(stored, present);
            if (missing.Count > 0)
            {
                throw new IncompatibleSaveException(
                    $"the save, of version {stored.Version}, lacks migrations or does not show that it has had them: "
                    + $"{string.Join(", ", missing)}; "
                    + "bring it up to date with `savegraph upgrade`");
            }
        }

        private static List<string> MissingSteps(Schema stored, Schema present)
        {
            ILookup<int, string> byNumber =
                present.StepsByName.Where(name => char.IsDigit(name.Key[0]))
                    .Select(
                        name => (Number: int.Parse(Syntax.StepLabel(name.Key), CultureInfo.InvariantCulture), Step: name.Value))
                    .Distinct()
                    .ToLookup(step => step.Number, step => step.Step);
            HashSet<string> had = stored.Steps.Select(step => present.StepsByName[step]).ToHashSet();
            // A save that goes by its version alone has had the step of such a number, if nothing in its types speaks against that.
            bool isCurrent = stored.ByNumber.Values.All(
                type => present.Find(type.Name) is Declaration now && Traits(type).ToHashSet().SetEquals(Traits(now)));
            foreach (IGrouping<int, string> steps in byNumber)
            {
                if (steps.Key <= stored.Version && steps.Count() == 1 && isCurrent)
                    had.UnionWith(steps);
                if (steps.Key == 1 && stored.Version == 0)
                    had.UnionWith(steps.Where(step => !Syntax.IsNamedStep(step)));
            }
            List<string> missing = present.Steps.Except(had).ToList();
            int first = Math.Max(1, stored.Version);
            if (present.Version - first > byNumber.Count(steps => steps.Key > first))
                missing.Add($"from version {stored.Version} to {present.Version}");
            return missing;
        }

        /// <summary>What the descriptors say of a type, apart from numbers, slots, defaults and side fields.</summary>
        private static IEnumerable<string> Traits(Declaration type) =>
            type.Fields.Where(field => !field.IsSide)
                .Select(field => $"{field} {field.Type}")
                .Concat(type.Constants.Values)
                .Concat(type.Interfaces)
                .Append($"{type.Kind} {type.Name} {type.IsAbstract} {type.Base?.Name} {type.Key}");
    }
}
