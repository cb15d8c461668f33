using System;
using Savegraph.Columns;
using Savegraph.Types;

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
    }

    internal sealed class ExternCodec<T, TStored> : Codec<T>
    {
        private readonly string name;
        private readonly Codec<TStored> stored;

        public ExternCodec(string name, Codec<TStored> stored)
        {
            this.name = name;
            this.stored = stored;
        }

        internal override Key ToKey(T value, Options options) => stored.ToKey(AdapterIn(options, false).ToStored(value), options);

        internal override T Read(Loader loader, Column column, int row)
        {
            Adapter<T, TStored> adapter = AdapterIn(loader.Options, column.Type.HoldsObjects);
            TStored content = stored.Read(loader, column, row);
            if (HasIdentity(column) && loader.Externs.TryGetValue((name, column[row]), out object? known))
                return (T)known!;
            T value = Call(column, row, () => adapter.FromStored != null ? adapter.FromStored(content) : adapter.Create!());
            if (HasIdentity(column))
                loader.Externs[(name, column[row])] = value;
            if (adapter.Fill != null)
            {
                void Fill() => Call(
                    column, row,
                    () =>
                    {
                        adapter.Fill(value, content);
                        return value;
                    });
                if (column.Type.HoldsObjects)
                    loader.ExternFills.Add(Fill);
                else
                    Fill();
            }
            return value;
        }

        internal override void Write(Saver saver, Column column, T value)
        {
            Adapter<T, TStored> adapter = AdapterIn(saver.Options, column.Type.HoldsObjects);
            TStored content;
            try
            {
                if (value == null)
                    throw Validator.UnexpectedNull(column, column.Count);
                TStored Adapt() => Call(column, column.Count, () => adapter.ToStored(value));
                content = HasIdentity(column) ? (TStored)saver.StoredFormOf(name, value, () => Adapt())! : Adapt();
            }
            catch (Fault fault)
            {
                saver.Note(fault);
                column.AddBlank();
                return;
            }
            stored.Write(saver, column, content);
        }

        private static bool HasIdentity(Column column) => column.Type.Kind == Kind.Strong;

        private TResult Call<TResult>(Column column, int row, Func<TResult> adapter)
        {
            try
            {
                return adapter();
            }
            catch (Exception e) when (Fault.IsOfApplication(e))
            {
                throw new Fault(column, row, $"made the adapter of {name} fail: {e.Message}", e) { Error = Fault.OfBinding };
            }
        }

        private Adapter<T, TStored> AdapterIn(Options options, bool holdsObjects)
        {
            Adapter<T, TStored> adapter =
                options.Find<Adapter<T, TStored>>()
                ?? throw new BindingException(
                    $"the extern {name} has no adapter; give WithAdapter one from {typeof(T)} to {typeof(TStored)}");
            return !holdsObjects || adapter.Fill != null
                ? adapter
                : throw new BindingException(
                      $"the extern {name} holds objects, which have no fields yet when it is made; give WithAdapter a create and a fill for it");
        }
    }
}
