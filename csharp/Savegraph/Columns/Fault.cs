using System;

namespace Savegraph.Columns
{
    /// <summary>Something that is wrong with a cell or an object. Its path is worked out only once it is reported.</summary>
    internal sealed class Fault : Exception
    {
        public Fault(Column column, int row, string problem, Exception? cause = null) : base(problem, cause)
        {
            Column = column;
            Row = row;
        }

        public Fault(int id, string problem, Exception? cause = null) : base(problem, cause) => Row = id;

        /// <summary>Null if the fault is that of a whole object.</summary>
        public Column? Column { get; }

        /// <summary>The row in the column, or else the ID of the object.</summary>
        public int Row { get; set; }

        /// <summary>A second cell, whose path ends the message.</summary>
        public (Column Column, int Row)? Other { get; set; }

        /// <summary>Makes the error to report, where that does not depend on whether a save or a load found the fault.</summary>
        public Func<string, Exception?, SaveException>? Error { get; set; }

        public static SaveException OfBinding(string message, Exception? cause) => new BindingException(message, cause);

        public static SaveException OfGraph(string message, Exception? cause) => new InvalidGraphException(message, cause);

        public static SaveException OfLimit(string message, Exception? cause) => new LimitException(message, cause);

        /// <summary>Whether an exception from the application's code is its own failure, rather than a want of memory.</summary>
        public static bool IsOfApplication(Exception e) =>
            e is not (OutOfMemoryException or InsufficientExecutionStackException or Fault);

        public string Describe(Graph graph) => $"{Paths.To(graph, Column, Row)} {Message}"
            + (Other is (Column column, int row) ? $" {Paths.To(graph, column, row)}" : "");

        public SaveException Report(Graph graph, Func<string, Exception?, SaveException> otherwise) =>
            (Error ?? otherwise)(Describe(graph), InnerException);
    }
}
