using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;

namespace Savegraph.Types
{
    /// <summary>The spelling of names, numbers and steps. What is misspelt is a <see cref="FormatException"/>.</summary>
    internal static class Syntax
    {
        public static void Require(bool condition, string problem)
        {
            if (!condition)
                throw new FormatException(problem);
        }

        public static string Name(string text)
        {
            Require(text.Length is > 0 and <= 128 && !IsDigit(text[0]) && text.All(IsNamePart), "a name is malformed");
            return text;
        }

        /// <summary>Checks a name that may have one of these add-ons and a colon in front.</summary>
        public static string QualifiedName(string text, ISet<string> addOns)
        {
            string? addOn = AddOnOf(text);
            Require(addOn == null || addOns.Contains(addOn), "a name belongs to an add-on that is not listed");
            Name(addOn == null ? text : text[(addOn.Length + 1)..]);
            return text;
        }

        public static string? AddOnOf(string name) => name.Contains(':') ? name[..name.IndexOf(':')] : null;

        public static int Number(string text, int least, int most)
        {
            Require(text.Length is > 0 and <= 5 && text.All(IsDigit), "a number is malformed");
            int number = int.Parse(text, CultureInfo.InvariantCulture);
            Require(number >= least && number <= most, "a number is out of range");
            return number;
        }

        public static bool IsNamedStep(string step) => !step.Contains('@');

        /// <summary>The name of a named step, or the number of a numbered one.</summary>
        public static string StepLabel(string step) => step.Split('@')[0];

        public static void CheckSteps(string[] steps, int version)
        {
            var labels = new HashSet<string>();
            foreach (string step in steps)
            {
                string label = StepLabel(step);
                Require(labels.Add(label), "a step is listed twice");
                if (IsNamedStep(step))
                {
                    Name(step);
                    continue;
                }
                string identity = step[(label.Length + 1)..];
                Require(
                    label.All(IsDigit) && int.TryParse(label, NumberStyles.None, CultureInfo.InvariantCulture, out int number)
                        && label[0] != '0' && number <= version,
                    "the number of a step is malformed or above the version");
                Require(
                    identity.Length is >= 8 and <= 32 && identity.All(c => IsDigit(c) || c is >= 'a' and <= 'f'),
                    "the identity of a step is malformed");
            }
        }

        private static bool IsDigit(char c) => c is >= '0' and <= '9';

        private static bool IsNamePart(char c) => IsDigit(c) || c is '_' or (>= 'a' and <= 'z') or (>= 'A' and <= 'Z');
    }
}
