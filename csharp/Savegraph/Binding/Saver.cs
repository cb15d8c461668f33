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
        private readonly Dictionary<Type, int> draftsByType = new();
        private readonly Dictionary<(Declaration, Key), int> outsideRows = new();
        private readonly Dictionary<string, IdentityTable> externs = new();
        private readonly Dictionary<(string, int), object?> storedForms = new();

        /// <summary>For each box within a box, the number of the outer one.</summary>
        private readonly Dictionary<int, int> outerBoxes = new();

        /// <summary>The references whose cells wait for their numbers.</summary>
        private readonly Reference[] batch = new Reference[64];

        private int batched;

        /// <summary>The number of the box whose value is being written, or 0.</summary>
        private int box;

        private Type? lastType;
        private int lastDraft;

        public Saver(Options options)
        {
            Options = options;
            Objects = new IdentityTable(options.Binding.LastObjectCount);
            Strings = new IdentityTable(options.Binding.LastStringCount);
            Held = new List<int>(options.Binding.LastObjectCount);
        }

        public Options Options { get; }

        public IdentityTable Objects { get; }

        /// <summary>The numbers of the objects and boxes in the save, in the order of their rows.</summary>
        public List<int> Held { get; }

        public List<Draft> Drafts { get; } = new();

        public Column Roots { get; } = new(TypeRef.Roots);

        public IdentityTable Strings { get; }

        public List<Outside> Outside { get; } = new();

        /// <summary>The side fields that the objects have brought along, by their class and name.</summary>
        public Dictionary<(Declaration, string), Field> SideFields { get; } = new();

        public Fault? FirstFault { get; private set; }

        public void Walk(SaveData data, bool runsHooks)
        {
            foreach (string name in data.Names)
            {
                Roots.Parts[0].Add(IndexOf(name));
                AddAny(data[name], Roots.Parts[1]);
            }
            Roots.EndRow();
            var context = new SaveContext(Options);
            for (int i = 0; i < Held.Count || NumberBatch(); i++)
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
            (Options.Binding.LastObjectCount, Options.Binding.LastStringCount) = (Objects.Count, Strings.Count);
        }

        /// <summary>Gives the tables back to the pool. Nothing may use them afterwards.</summary>
        public void Release()
        {
            Objects.Release();
            Strings.Release();
        }

        public void Note(Fault fault) => FirstFault ??= fault;

        public int IndexOf(string? text) => text == null ? 0 : Strings.NumberOfText(text);

        /// <summary>Adds a row to a column of references. It gets its number with the next batch.</summary>
        public void AddReference(object? value, Column column)
        {
            int row = column.Count;
            column.Add(0);
            if (value == null)
                return;
            ref Reference reference = ref batch[batched++];
            (reference.Target, reference.Column, reference.Row) = (value, column, row);
            if (batched == batch.Length)
                NumberBatch();
        }

        /// <summary>Adds a row to a column of type <c>any</c>.</summary>
        public void AddAny(object? value, Column column)
        {
            int draft = value == null ? 0 : DraftOf(value, column, column.Count);
            if (draft == 0)
                column.Add(0);
            else if (Drafts[draft - 1].IsBox)
                column.Add(HoldBox(value!, draft, column));
            else
                AddReference(value, column);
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
                externs[name] = values = new IdentityTable(0);
            (string, int) key = (name, values.NumberOf(value, IdentityTable.HashOf(value)));
            return storedForms.TryGetValue(key, out object? stored) ? stored : storedForms[key] = adapt();
        }

        /// <summary>
        /// Numbers the waiting references, and returns whether the save has grown. Each needs its target and a slot of the
        /// table from memory, and in short loops of their own the processor waits for many of those at once.
        /// </summary>
        private bool NumberBatch()
        {
            int before = Held.Count;
            Span<Reference> references = batch.AsSpan(0, batched);
            foreach (ref Reference reference in references)
                reference.Hash = IdentityTable.HashOf(reference.Target);
            foreach (ref Reference reference in references)
                Objects.Prefetch(reference.Hash);
            foreach (ref Reference reference in references)
            {
                Column column = reference.Column;
                int number = Objects.NumberOf(reference.Target, reference.Hash);
                column[reference.Row] = column.Type.Kind > Kind.Strong || Objects[number].Draft != 0
                    ? number
                    : Hold(number, DraftOf(reference.Target, column, reference.Row));
            }
            batched = 0;
            return Held.Count > before;
        }

        private int HoldBox(object value, int draft, Column column)
        {
            // The waiting references go first, so that the order of the rows does not depend on where a batch ends.
            NumberBatch();
            int depth = 1;
            for (int outer = box; outer != 0; outer = outerBoxes.GetValueOrDefault(outer))
            {
                if (++depth > Validator.MaxBoxDepth || Objects[outer].Value == value)
                {
                    Note(new Fault(column, column.Count, Validator.TooDeep) { Error = Fault.OfLimit });
                    return 0;
                }
            }
            int number = Objects.Append(value);
            if (box != 0)
                outerBoxes[number] = box;
            return Hold(number, draft);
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
        private int DraftOf(object value, Column column, int row)
        {
            Type type = value.GetType();
            if (type == lastType)
                return lastDraft;
            if (!draftsByType.TryGetValue(type, out int draft))
            {
                if (Options.Binding.Find(type) is not TypeBinding binding)
                {
                    Note(new Fault(column, row, $"is a {type}, which the schema does not name; {Remedy(type, column)}"));
                    return 0;
                }
                Drafts.Add(new Draft(binding, value is IBeforeSave));
                draftsByType[type] = draft = Drafts.Count;
            }
            lastType = type;
            return lastDraft = draft;
        }

        private string Remedy(Type unknown, Column column)
        {
            for (Type? type = unknown.BaseType; type != null; type = type.BaseType)
            {
                if (Options.Binding.Find(type) != null)
                    return $"declare it in the schema, or move its members into your own half of the partial class {type}";
            }
            if (column.Type.Kind != Kind.Any)
                return "declare it in the schema";
            return (column == Roots.Parts[1] ? "a root is an object of the schema, or else a value of type any, and " : "")
                + "the collections in an any are List<object?> and Dictionary<object, object?>";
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

        private struct Reference
        {
            public object Target;
            public Column Column;
            public int Row;
            public int Hash;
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
