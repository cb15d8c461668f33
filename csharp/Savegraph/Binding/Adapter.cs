using System;
using Savegraph.Columns;

namespace Savegraph.Binding
{
    /// <summary>
    /// How the values of an extern are stored. It has either <see cref="FromStored"/>, or the two steps that allow cycles.
    /// </summary>
    internal sealed class Adapter<T, TStored>
    {
        public Adapter(Func<T, TStored> toStored) => ToStored = toStored;

        public Func<T, TStored> ToStored { get; }

        public Func<TStored, T>? FromStored { get; set; }

        public Func<T>? Create { get; set; }

        public Action<T, TStored>? Fill { get; set; }

        /// <summary>The adapter that a format has for the extern of this name.</summary>
        public static Adapter<T, TStored> In(Options options, string name, bool holdsObjects)
        {
            Adapter<T, TStored> adapter = options.Find<Adapter<T, TStored>>()
                ?? throw new BindingException(
                    $"the extern {name} has no adapter; give WithAdapter one from {typeof(T)} to {typeof(TStored)}");
            if (holdsObjects && adapter.Fill == null)
            {
                throw new BindingException(
                    $"the extern {name} holds objects, which have no fields yet when it is made; "
                    + "give WithAdapter a create and a fill for it");
            }
            return adapter;
        }

        /// <summary>Runs a function of an adapter, and turns its failure into the fault of a cell.</summary>
        public static void Run(string name, Column column, int row, Action function)
        {
            try
            {
                function();
            }
            catch (Exception e) when (Fault.IsOfApplication(e))
            {
                throw new Fault(column, row, $"made the adapter of {name} fail: {e.Message}", e) { Error = Fault.OfBinding };
            }
        }
    }
}
