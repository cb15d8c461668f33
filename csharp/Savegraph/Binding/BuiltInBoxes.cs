using System.Collections.Generic;

namespace Savegraph.Binding
{
    /// <summary>Does for the built-in types in an <c>any</c> what generated code does for those of a schema.</summary>
    internal static class BuiltInBoxes
    {
        public static TypeBinding[] Bind() => new[]
        {
            OfScalar<bool>("bool"),
            OfScalar<char>("char"),
            OfScalar<sbyte>("int8"),
            OfScalar<short>("int16"),
            OfScalar<int>("int32"),
            OfScalar<long>("int64"),
            OfScalar<float>("float32"),
            OfScalar<double>("float64"),
            TypeBinding.OfValue("string", (column, row) => column.Text(row), (column, value) => column.Text(value)),
            TypeBinding.OfValue("bytes", (column, row) => column.Scalars<byte>(row), (column, value) => column.Scalars(value)),
            TypeBinding.OfValue<List<object?>>("list", ReadList, WriteList),
            TypeBinding.OfValue<OrderedMap<object?, object?>>("map", ReadMap, WriteMap),
        };

        private static TypeBinding OfScalar<T>(string name)
            where T : struct => TypeBinding.OfValue(
                name, (column, row) => column.Scalar<T>(row), (column, value) => column.Scalar(value));

        private static List<object?> ReadList(ColumnReader column, int row)
        {
            var list = new List<object?>(column.End(row) - column.Begin(row));
            for (int item = column.Begin(row), end = column.End(row); item < end; item++)
                list.Add(column.Parts[0].Any(item));
            return list;
        }

        private static void WriteList(ColumnWriter column, List<object?> list)
        {
            list.ForEach(column.Parts[0].Any);
            column.EndRow();
        }

        private static OrderedMap<object?, object?> ReadMap(ColumnReader column, int row)
        {
            var map = new OrderedMap<object?, object?>();
            column.Restart(row, map);
            for (int item = column.Begin(row), end = column.End(row); item < end; item++)
                ColumnReader.Append(map, column.Parts[0].Any(item), column.Parts[1].Any(item));
            column.Finish(row, map);
            return map;
        }

        private static void WriteMap(ColumnWriter column, OrderedMap<object?, object?> map)
        {
            foreach ((object? key, object? value) in map)
            {
                column.Parts[0].Any(key);
                column.Parts[1].Any(value);
            }
            column.EndRow();
        }
    }
}
