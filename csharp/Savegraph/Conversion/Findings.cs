using System.Collections.Generic;
using System.Linq;
using Savegraph.Types;

namespace Savegraph.Conversion
{
    /// <summary>What a conversion refuses, and what it loses.</summary>
    internal sealed class Findings
    {
        private const int MaxListed = 50;

        private readonly Dictionary<string, string> refusals = new();
        private readonly Dictionary<(LossKind Kind, string Subject), long> losses = new();

        public void Refuse(string subject, string problem) => refusals.TryAdd(subject, problem);

        public void Lose(LossKind kind, string subject, int count = 1) => losses[(kind, subject)] =
            losses.GetValueOrDefault((kind, subject)) + count;

        public void LoseType(Schema present, string name, int count) =>
            Lose(present.ByName.ContainsKey(name) ? LossKind.RemovedData : LossKind.UnknownData, name, count);

        /// <summary>The losses, unless something stands in the way of the load.</summary>
        public List<Loss> Conclude(bool dropsUnknown)
        {
            List<Loss> all = losses.Select(loss => new Loss(loss.Key.Kind, loss.Key.Subject, loss.Value)).ToList();
            List<string> lines = refusals.Select(refusal => $"{refusal.Key} {refusal.Value}")
                                     .Concat(all.Where(loss => loss.Kind == LossKind.UnknownData && !dropsUnknown)
                                                 .Select(loss => $"{loss.Subject} is in the save, but not in the schema"))
                                     .ToList();
            if (lines.Count == 0)
                return all;
            string more = lines.Count > MaxListed ? $"\n  and {lines.Count - MaxListed} more" : "";
            throw new IncompatibleSaveException(
                $"the save does not fit the schema:\n  {string.Join("\n  ", lines.Take(MaxListed))}{more}");
        }
    }
}
