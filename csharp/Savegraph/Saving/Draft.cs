using System;
using System.Collections.Generic;
using Savegraph.Binding;
using Savegraph.Columns;
using Savegraph.Types;

namespace Savegraph.Saving
{
    /// <summary>The rows of one class or box while a save is being taken.</summary>
    internal sealed class Draft
    {
        public Draft(Saver saver, TypeBinding binding, bool hasHook)
        {
            Binding = binding;
            IsBox = !binding.Declaration.IsClass;
            HasHook = hasHook && !IsBox;
            MayHaveSideFields = binding.HasLoadedSideFields;
            Columns = Array.ConvertAll(binding.Declaration.AllFields, field => new Column(field.Type));
            Writers = ColumnWriter.Of(saver, Columns);
        }

        public TypeBinding Binding { get; }

        public bool IsBox { get; }

        public bool HasHook { get; }

        public bool MayHaveSideFields { get; }

        public Column[] Columns { get; }

        public ColumnWriter[] Writers { get; }

        /// <summary>The side fields that some of its objects have. Their columns end at the last such object.</summary>
        public Dictionary<Field, Column> Sides { get; } = new();

        public int Count { get; set; }

        public int NextId { get; set; }
    }
}
