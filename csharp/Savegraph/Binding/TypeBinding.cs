using System;
using Savegraph.Columns;
using Savegraph.Types;

namespace Savegraph.Binding
{
    /// <summary>Ties a class, struct or enum of the schema to its C# type.</summary>
    public abstract class TypeBinding
    {
        internal TypeBinding(string name, Type type)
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

        /// <summary>Binds a class. An abstract one has nothing to create.</summary>
        public static TypeBinding OfClass<T>(string name, Func<T>? create, Action<RowReader, T> read, Action<RowWriter, T> write)
            where T : class => new ClassBinding<T>(name, create, read, write);

        /// <summary>Binds a struct or enum, so that an <c>any</c> can hold it.</summary>
        public static TypeBinding OfValue<T>(string name, Codec<T> codec) => new BoxBinding<T>(name, codec);

        /// <summary>Says how to get the key of an object, for a class that declares one.</summary>
        public TypeBinding WithKey<T, TKey>(Codec<TKey> codec, Func<T, TKey> key)
        {
            KeyOf = (value, options) => codec.ToKey(key((T)value), options);
            return this;
        }

        internal Func<object, Options, Key>? KeyOf { get; private set; }

        internal abstract void Write(Saver saver, Column[] columns, object value);

        /// <summary>Makes an object without its stored fields. Boxes are made only when they are read.</summary>
        internal virtual object? Create() => null;

        /// <summary>Gives an object its fields, or makes the value of a box.</summary>
        internal abstract object? Read(Loader loader, Column[] columns, int row, object? target);

        private sealed class ClassBinding<T> : TypeBinding
            where T : class
        {
            private readonly Func<T>? create;
            private readonly Action<RowReader, T> read;
            private readonly Action<RowWriter, T> write;

            public ClassBinding(string name, Func<T>? create, Action<RowReader, T> read, Action<RowWriter, T> write)
                : base(name, typeof(T))
            {
                this.create = create;
                this.read = read;
                this.write = write;
            }

            internal override void Write(Saver saver, Column[] columns, object value) =>
                write(new RowWriter(saver, columns), (T)value);

            internal override object? Create() => create!();

            internal override object? Read(Loader loader, Column[] columns, int row, object? target)
            {
                read(new RowReader(loader, columns, row), (T)target!);
                return target;
            }
        }

        private sealed class BoxBinding<T> : TypeBinding
        {
            private readonly Codec<T> codec;

            public BoxBinding(string name, Codec<T> codec) : base(name, typeof(T)) => this.codec = codec;

            internal override void Write(Saver saver, Column[] columns, object value) => codec.Write(saver, columns[0], (T)value);

            internal override object? Read(Loader loader, Column[] columns, int row, object? target) =>
                codec.Read(loader, columns[0], row);
        }
    }
}
