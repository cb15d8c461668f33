using System;
using System.Collections.Generic;
using System.Text.RegularExpressions;

namespace Savegraph.Types
{
    /// <summary>A default value: a text, a list of items, or null if it has neither.</summary>
    internal sealed class Literal
    {
        private const int MaxDepth = 33;

        private static readonly Regex Escape = new(@"\\(u[0-9a-f]{4})?");

        public string? Text { get; private set; }

        public List<Literal>? Items { get; private set; }

        /// <exception cref="FormatException">The text is no default value.</exception>
        public static Literal Parse(string text)
        {
            int at = 0;
            Literal value = Parse(text, ref at, 1);
            return at == text.Length ? value : throw Malformed();
        }

        private static Literal Parse(string text, ref int at, int depth)
        {
            if (Take(text, ref at, "null"))
                return new Literal();
            if (Take(text, ref at, "\""))
            {
                int start = at;
                at = text.IndexOf('"', start) + 1;
                return at > 0 ? new Literal { Text = Escape.Replace(text[start..(at - 1)], Unescape) } : throw Malformed();
            }
            if (depth > MaxDepth || !Take(text, ref at, "["))
                throw Malformed();
            var items = new List<Literal>();
            while (!Take(text, ref at, "]"))
            {
                if (items.Count > 0 && !Take(text, ref at, ","))
                    throw Malformed();
                items.Add(Parse(text, ref at, depth + 1));
            }
            return new Literal { Items = items };
        }

        private static string Unescape(Match escape) => escape.Length
            > 1 ? ((char)Convert.ToInt32(escape.Value[2..], 16)).ToString() : throw Malformed();

        private static bool Take(string text, ref int at, string word)
        {
            bool found = string.CompareOrdinal(text, at, word, 0, word.Length) == 0;
            at += found ? word.Length : 0;
            return found;
        }

        private static FormatException Malformed() => new("a default is malformed");
    }
}
