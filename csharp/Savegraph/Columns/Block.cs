using System;
using Savegraph.Types;

namespace Savegraph.Columns
{
    /// <summary>The objects of exactly one class or box, with a column for each field, inherited ones included.</summary>
    internal sealed class Block
    {
        public Block(Declaration type, int firstId, int count, Field[] fields, Column[] columns)
        {
            Type = type;
            FirstId = firstId;
            Count = count;
            Fields = fields;
            Columns = columns;
        }

        public Declaration Type { get; }

        public int FirstId { get; }

        public int Count { get; }

        public int EndId => FirstId + Count;

        public Field[] Fields { get; }

        public Column[] Columns { get; }

        /// <summary>The type of the last reference that was found to admit this class, which spares the next test.</summary>
        public TypeRef? LastAdmittedBy { get; set; }

        public Column? KeyColumn => Type.Key == null ? null : Columns[Array.IndexOf(Fields, Type.Key)];
    }
}
