using System;
using System.Collections.Generic;
using System.Linq;
using Savegraph.Types;

namespace Savegraph.Columns
{
    /// <summary>The memory that one load may take. A save makes the same charges, so that whatever saves also loads.</summary>
    internal sealed class Budget
    {
        public const int MaxFileLength = 0x7FFFFFC7;
        public const int MaxObjects = 500_000_000;

        private readonly long limit;
        private long used;

        public Budget(long limit) => this.limit = limit;

        public static int CheckFileLength(long length) => length <= MaxFileLength
            ? (int)length
            : throw new LimitException("a save must be smaller than 2 GiB");

        /// <summary>Runs a public call, for which a full heap is an ordinary failure.</summary>
        public static T Guard<T>(Func<T> call)
        {
            try
            {
                return call();
            }
            catch (OutOfMemoryException e)
            {
                throw new LimitException("the memory ran out", e);
            }
            catch (InsufficientExecutionStackException e)
            {
                throw new LimitException("the values are nested too deeply for the stack of this thread", e);
            }
        }

        /// <summary>An estimate of the memory that the values of some rows take once they are loaded.</summary>
        public static long CostOf(Column column, int from, int to)
        {
            long cost = (long)(to - from) * (column.Type.IsCollection ? 48 : column.Type.IsId ? 8 : column.Type.Width);
            (int first, int end) = column.PartRows(from, to);
            foreach (Column part in column.Parts)
                cost += CostOf(part, first, end);
            return cost;
        }

        public void Charge(long bytes)
        {
            used += bytes;
            if (used > limit)
                throw new LimitException(
                    $"the save needs more memory than the limit of {limit} bytes; WithMemoryLimit sets another");
        }

        /// <summary>Refuses a file before it is read. Its charge comes once it is opened.</summary>
        public int RequireRoomForFile(long length)
        {
            Charge(CheckFileLength(length));
            used -= length;
            return (int)length;
        }

        public void ChargeDescriptors(int length) => Charge(16L * length);

        public void ChargeString(string text) => Charge(32 + (2L * text.Length));

        public void ChargeOutside(int count) => Charge(32L * count);

        /// <summary>For the objects of a block and the views of its columns, before either is made.</summary>
        public void ChargeBlock(int count, IEnumerable<Field> fields) =>
            Charge((32L * count) + fields.Where(field => !field.IsSide).Sum(field => 64L * field.Type.Size));

        public void ChargeValues(Column column) => Charge(CostOf(column, 0, column.Count));
    }
}
