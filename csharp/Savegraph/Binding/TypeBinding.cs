using System;
using Savegraph.Types;

namespace Savegraph.Binding
{
    /// <summary>Ties a class, struct or enum of the schema to its C# type.</summary>
    public abstract class TypeBinding
    {
        private TypeBinding(string name, Type type)
        {
            Name = name;
            Type = type;
        }

        internal string Name { get; }

        internal Type Type { get; }

        internal Declaration Declaration { get; set; } = null!;

        /// <summary>
        /// Whether any object of the class was ever loaded with side fields. If not, a save need not look for them.
        /// </summary>
        internal bool HasLoadedSideFields { get; set; }

        internal Func<object, KeyAdapters, Key>? KeyOf { get; private set; }

        /// <summary>Binds a class. An abstract one has nothing to create.</summary>
        public static TypeBinding OfClass<T>(
            string name, Func<T>? create, Action<ColumnReader[], int, T> read, Action<ColumnWriter[], T> write)
            where T : class => new ClassBinding<T>(name, create, read, write);

        /// <summary>Binds a struct or enum, so that an <c>any</c> can hold it.</summary>
        public static TypeBinding OfValue<T>(string name, Func<ColumnReader, int, T> read, Action<ColumnWriter, T> write) =>
            new BoxBinding<T>(name, read, write);

        /// <summary>Says how to get the key of an object, for a class that declares an integer as its key.</summary>
        public TypeBinding WithKey<T>(Func<T, KeyAdapters, long> key)
        {
            KeyOf = (value, adapters) => key((T)value, adapters);
            return this;
        }

        /// <summary>The same for a key that is a string.</summary>
        public TypeBinding WithKey<T>(Func<T, KeyAdapters, string> key)
        {
            KeyOf = (value, adapters) => key((T)value, adapters) ?? throw new InvalidGraphException("the key of an object is null");
            return this;
        }

        internal abstract void Write(ColumnWriter[] columns, object value);

        /// <summary>Makes an object without its stored fields. Boxes are made only when they are read.</summary>
        internal virtual object? Create() => null;

        /// <summary>Gives objects their fields, or makes the values of boxes, from the rows that start at this one.</summary>
        internal abstract void Read(ColumnReader[] columns, int row, Span<object?> targets);

        private sealed class ClassBinding<T> : TypeBinding
            where T : class
        {
            private readonly Func<T>? create;
            private readonly Action<ColumnReader[], int, T> read;
            private readonly Action<ColumnWriter[], T> write;

            public ClassBinding(string name, Func<T>? create, Action<ColumnReader[], int, T> read, Action<ColumnWriter[], T> write)
                : base(name, typeof(T)) => (this.create, this.read, this.write) = (create, read, write);

            internal override void Write(ColumnWriter[] columns, object value) => write(columns, (T)value);

            internal override object? Create() => create!();

            internal override void Read(ColumnReader[] columns, int row, Span<object?> targets)
            {
                foreach (object? target in targets)
                    read(columns, row++, (T)target!);
            }
        }

        private sealed class BoxBinding<T> : TypeBinding
        {
            private readonly Func<ColumnReader, int, T> read;
            private readonly Action<ColumnWriter, T> write;

            public BoxBinding(string name, Func<ColumnReader, int, T> read, Action<ColumnWriter, T> write)
                : base(name, typeof(T)) => (this.read, this.write) = (read, write);

            internal override void Write(ColumnWriter[] columns, object value) => write(columns[0], (T)value);

            internal override void Read(ColumnReader[] columns, int row, Span<object?> targets)
            {
                foreach (ref object? target in targets)
                    target = read(columns[0], row++);
            }
        }
    }
}
