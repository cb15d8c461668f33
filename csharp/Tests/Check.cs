using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.CompilerServices;
using Game;

namespace Savegraph.Tests
{
    internal static class Check
    {
        public static SaveFormat Format => GameSchema.Format;

        public static T Reload<T>(T root)
            where T : notnull => Format.FromBytes<T>(Format.ToBytes(root));

        public static void That(bool condition, [CallerArgumentExpression(nameof(condition))] string text = "")
        {
            if (!condition)
                throw new InvalidOperationException("not true: " + text);
        }

        public static void Same<T>(IEnumerable<T> actual, params T[] expected) =>
            That(actual.SequenceEqual(expected), $"[{string.Join(", ", actual)}] is [{string.Join(", ", expected)}]");

        public static T Fails<T>(Action action, params string[] words)
            where T : Exception
        {
            try
            {
                action();
            }
            catch (T e)
            {
                Array.ForEach(
                    words, word => That(e.Message.Contains(word, StringComparison.Ordinal), $"\"{e.Message}\" has \"{word}\""));
                return e;
            }
            throw new InvalidOperationException($"there was no {typeof(T).Name}");
        }
    }
}
