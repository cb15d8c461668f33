using System;
using System.Collections.Generic;
using System.Linq;
using Savegraph.Columns;
using Savegraph.Types;

namespace Savegraph.Binding
{
    /// <summary>
    /// Copies objects into columns, with a work list in place of recursion. References hold provisional numbers until
    /// <see cref="Numbering"/> gives the IDs. The walk goes on after a fault, since its path is found in whole columns.
    /// </summary>
    internal sealed class Saver
    {
        private readonly Dictionary<string, int> indices = new();
        private readonly Dictionary<Type, int> draftsByType = new();
        private readonly Dictionary<(Declaration, Key), int> outsideRows = new();
        private readonly Dictionary<string, IdentityTable> externs = new();
        private readonly Dictionary<(string, int), object?> storedForms = new();

        /// <summary>For each box within a box, the number of the outer one.</summary>
        private readonly Dictionary<int, int> outerBoxes = new();

        /// <summary>The number of the box whose value is being written, or 0.</summary>
        private int box;

        private Type? lastType;
        private int lastDraft;

        public Saver(Options options) => Options = options;

        public Options Options { get; }

        public IdentityTable Objects { get; } = new();

        /// <summary>The numbers of the objects and boxes in the save, in the order of their rows.</summary>
        public List<int> Held { get; } = new();

        public List<Draft> Drafts { get; } = new();

        public Column Roots { get; } = new(TypeRef.Roots);

        public List<string?> Strings { get; } = new() { null };

        public List<Outside> Outside { get; } = new();

        /// <summary>The side fields that the objects have brought along, by their class and name.</summary>
        public Dictionary<(Declaration, string), Field> SideFields { get; } = new();

        public Fault? FirstFault { get; private set; }

        public void Walk(SaveData data, bool runsHooks)
        {
            foreach (string name in data.Names)
            {
                Roots.Parts[0].Add(IndexOf(name));
                Roots.Parts[1].Add(MentionAny(data[name], Roots.Parts[1]));
            }
            Roots.EndRow();
            var context = new SaveContext(Options);
            for (int i = 0; i < Held.Count; i++)
            {
                int number = Held[i];
                IdentityTable.Entry entry = Objects[number];
                Draft draft = Drafts[entry.Draft - 1];
                box = draft.IsBox ? number : 0;
                if (runsHooks && draft.HasHook && FirstFault == null)
                    RunHook((IBeforeSave)entry.Value, number, context);
                draft.Binding.Write(this, draft.Columns, entry.Value);
                if (draft.MayHaveSideFields)
                    KeptSideFields.Write(this, draft, entry.Value, number);
                draft.Count++;
            }
        }

        public void Note(Fault fault) => FirstFault ??= fault;

        public int IndexOf(string? text)
        {
            if (text == null)
                return 0;
            if (indices.TryGetValue(text, out int index))
                return index;
            indices.Add(text, Strings.Count);
            Strings.Add(text);
            return Strings.Count - 1;
        }

        /// <summary>The number for the next row of a column of references.</summary>
        public int Mention(object? value, Column column)
        {
            if (value == null)
                return 0;
            int number = Objects.NumberOf(value);
            return column.Type.Kind > Kind.Strong || Objects[number].Draft != 0 ? number : Hold(number, DraftOf(value, column));
        }

        public int MentionAny(object? value, Column column)
        {
            int draft = value == null ? 0 : DraftOf(value, column);
            if (draft == 0)
                return 0;
            if (!Drafts[draft - 1].IsBox)
                return Mention(value, column);
            int depth = 1;
            for (int outer = box; outer != 0; outer = outerBoxes.GetValueOrDefault(outer))
            {
                if (++depth > Validator.MaxBoxDepth || Objects[outer].Value == value)
                {
                    Note(new Fault(column, column.Count, Validator.TooDeep) { Error = Fault.OfLimit });
                    return 0;
                }
            }
            int number = Objects.Append(value!);
            if (box != 0)
                outerBoxes[number] = box;
            return Hold(number, draft);
        }

        public int MentionLink(Key key, Column column)
        {
            Declaration type = Options.Binding.Schema.Find(column.Type.Name)!;
            if (key.Text != null == (type.Key!.Type.Kind == Kind.String))
                return OutsideRow(type, key);
            Note(new Fault(column, column.Count, $"has the key {key}, but the key of {type.Name} is of type {type.Key.Type}"));
            return 0;
        }

        /// <summary>The row of an outside object, counted from 1.</summary>
        public int OutsideRow(Declaration type, Key key)
        {
            if (outsideRows.TryAdd((type, key), Outside.Count + 1))
                Outside.Add(new Outside(type, key));
            return outsideRows[(type, key)];
        }

        /// <summary>Adapts each value of an extern only once, so that it stays one object.</summary>
        public object? StoredFormOf(string name, object value, Func<object?> adapt)
        {
            if (!externs.TryGetValue(name, out IdentityTable? values))
                externs[name] = values = new IdentityTable();
            (string, int) key = (name, values.NumberOf(value));
            return storedForms.TryGetValue(key, out object? stored) ? stored : storedForms[key] = adapt();
        }

        private int Hold(int number, int draft)
        {
            if (draft == 0)
                return 0;
            Objects[number].Draft = draft;
            Held.Add(number);
            return number;
        }

        /// <summary>One more than the position of the draft for a value, or 0 if the schema has no type for it.</summary>
        private int DraftOf(object value, Column column)
        {
            Type type = value.GetType();
            if (type == lastType)
                return lastDraft;
            if (!draftsByType.TryGetValue(type, out int draft))
            {
                if (Options.Binding.Find(type) is not TypeBinding binding)
                {
                    string hint = column.Type.Kind == Kind.Any
                        ? "; the collections in an any are List<object?> and Dictionary<object, object?>"
                        : "";
                    Note(new Fault(column, column.Count, $"is a {type}, which the schema does not name{hint}"));
                    return 0;
                }
                Drafts.Add(new Draft(binding, value is IBeforeSave));
                draftsByType[type] = draft = Drafts.Count;
            }
            lastType = type;
            return lastDraft = draft;
        }

        private void RunHook(IBeforeSave value, int number, SaveContext context)
        {
            try
            {
                value.BeforeSave(context);
            }
            catch (Exception e) when (Fault.IsOfApplication(e))
            {
                Note(new Fault(number, $"failed in BeforeSave: {e.Message}", e) { Error = Fault.OfBinding });
            }
        }
    }

    /// <summary>The rows of one class or box while a save is being taken.</summary>
    internal sealed class Draft
    {
        public Draft(TypeBinding binding, bool hasHook)
        {
            Binding = binding;
            IsBox = !binding.Declaration.IsClass;
            HasHook = hasHook && !IsBox;
            MayHaveSideFields = binding.HasLoadedSideFields;
            Columns = Array.ConvertAll(binding.Declaration.AllFields, field => new Column(field.Type));
        }

        public TypeBinding Binding { get; }

        public bool IsBox { get; }

        public bool HasHook { get; }

        public bool MayHaveSideFields { get; }

        public Column[] Columns { get; }

        /// <summary>The side fields that some of its objects have. Their columns end at the last such object.</summary>
        public Dictionary<Field, Column> Sides { get; } = new();

        public int Count { get; set; }

        public int NextId { get; set; }
    }
}
