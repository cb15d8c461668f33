using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.CompilerServices;
using Savegraph.Types;

namespace Savegraph.Columns
{
    /// <summary>
    /// Gives the values of a valid graph numbers, so that two values of one type are equal exactly if their numbers are.
    /// </summary>
    internal sealed class ValueNumbering : IEqualityComparer<long[]>
    {
        private readonly Graph graph;
        private readonly Dictionary<string, int> texts = new();
        private readonly Dictionary<long[], int> composites;
        private readonly Dictionary<int, long> boxes = new();
        private int[]? poolNumbers;

        public ValueNumbering(Graph graph)
        {
            this.graph = graph;
            composites = new Dictionary<long[], int>(this);
        }

        /// <summary>Gives the numbers of the rows from <paramref name="from"/> on.</summary>
        public void Number(Column column, int from, Span<long> numbers)
        {
            // Nearly all keys are of these two kinds.
            Kind kind = column.Type.Kind;
            for (int i = 0; i < numbers.Length; i++)
                numbers[i] = kind == Kind.Int32 ? column[from + i]
                    : kind == Kind.String ? OfString(column[from + i]) : Of(column, from + i);
        }

        private long Of(Column column, int row) => column.Type.Kind switch
        {
            Kind.Float32 when float.IsNaN(column.Get<float>(row)) => -1,
            Kind.Float64 when double.IsNaN(column.Get<double>(row)) => -1,
            Kind.String => OfString(column[row]),
            <= Kind.Enum => column.Bits(row),
            <= Kind.Link => OfId(column[row]),
            _ => OfComposite(column, row),
        };

        bool IEqualityComparer<long[]>.Equals(long[] x, long[] y) => x.AsSpan().SequenceEqual(y);

        int IEqualityComparer<long[]>.GetHashCode(long[] numbers) =>
            numbers.Aggregate(0, (hash, number) => HashCode.Combine(hash, (int)number, (int)(number >> 32)));

        private int OfString(int index)
        {
            poolNumbers ??= new int[graph.Strings.Count];
            if (index != 0 && poolNumbers[index] == 0)
                poolNumbers[index] = OfText(graph.Strings[index]!);
            return poolNumbers[index];
        }

        private int OfText(string text) => texts.TryAdd(text, texts.Count + 1) ? texts.Count : texts[text];

        // An object is its ID. Outside objects and boxes get negative numbers, by their content.
        private long OfId(int id)
        {
            if (id > graph.ObjectCount)
            {
                Outside outside = graph.OutsideAt(id);
                return -Intern(outside.Type.Number, outside.Key.Text is string text ? OfText(text) : outside.Key.Number);
            }
            if (id == 0 || graph.BlockOf(id).Type.IsClass)
                return id;
            if (!boxes.TryGetValue(id, out long number))
            {
                RuntimeHelpers.EnsureSufficientExecutionStack();
                Block box = graph.BlockOf(id);
                boxes[id] = number = -Intern(box.Type.Number, Of(box.Columns[0], id - box.FirstId));
            }
            return number;
        }

        private long OfComposite(Column column, int row)
        {
            (int first, int end) = column.PartRows(row, row + 1);
            var numbers = new long[column.Type.HasEnds ? end - first : column.Parts.Length];
            for (int i = 0; i < numbers.Length; i++)
            {
                numbers[i] = column.Type.Kind switch
                {
                    Kind.Struct => Of(column.Parts[i], row),
                    Kind.Map => Intern(Of(column.Parts[0], first + i), Of(column.Parts[1], first + i)),
                    _ => Of(column.Parts[0], first + i),
                };
            }
            if (column.Type.Kind is Kind.Set or Kind.Map)
                Array.Sort(numbers);
            return Intern(numbers);
        }

        private int Intern(params long[] numbers) => composites.TryAdd(numbers, composites.Count + 1) ? composites.Count
            : composites[numbers];
    }
}
