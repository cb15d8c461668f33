using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Threading;
using Savegraph.Binding;
using Savegraph.Columns;
using Savegraph.Types;

namespace Savegraph.Saving
{
    /// <summary>
    /// Copies objects into columns, with a work list in place of recursion. References hold provisional numbers until
    /// <see cref="IdAssignment"/> gives the IDs. The walk goes on after a fault, since its path is found in whole columns.
    /// </summary>
    internal sealed class Saver
    {
        /// <summary>1 while a walk uses the marks of objects. Other walks at that time go by identity hashes.</summary>
        private static int areMarksTaken;

        private readonly Dictionary<Type, int> draftsByType = new();
        private readonly Dictionary<(Declaration, Key), int> outsideRows = new();
        private readonly Dictionary<string, NumberTable> externs = new();
        private readonly Dictionary<(string, int), object?> storedForms = new();

        /// <summary>For each box within a box, the number of the outer one.</summary>
        private readonly Dictionary<int, int> outerBoxes = new();

        /// <summary>Strings that were met lately. The keys of maps are mostly the same few objects, and need no hashing.</summary>
        private readonly (string? Text, int Index)[] recentTexts = new (string?, int)[64];

        /// <summary>The number of the box whose value is being written, or 0.</summary>
        private int box;

        public Saver(Options options)
        {
            Options = options;
            Objects = new NumberTable(options.Binding.LastObjectCount);
            Strings = new NumberTable(options.Binding.LastStringCount);
        }

        public Options Options { get; }

        public NumberTable Objects { get; }

        /// <summary>The numbers of the objects and boxes in the save, in the order of their rows.</summary>
        public Column Held { get; } = new(new TypeRef(Kind.Int32));

        /// <summary>The columns that may have references without cells.</summary>
        public List<ReferenceWriter> Batching { get; } = new();

        public bool UsesMarks { get; private set; }

        public List<Draft> Drafts { get; } = new();

        public Column Roots { get; } = new(TypeRef.Roots);

        public NumberTable Strings { get; }

        public List<Outside> Outside { get; } = new();

        /// <summary>The side fields that the objects have brought along, by their class and name.</summary>
        public Dictionary<(Declaration, string), Field> SideFields { get; } = new();

        public Fault? FirstFault { get; private set; }

        public void Walk(SaveData data, bool runsHooks)
        {
            UsesMarks = Interlocked.Exchange(ref areMarksTaken, 1) == 0;
            try
            {
                var roots = new ColumnWriter(this, Roots);
                foreach (string name in data.Names)
                {
                    roots.Parts[0].Text(name);
                    roots.Parts[1].Any(data[name]);
                }
                roots.EndRow();
                WriteHeld(runsHooks ? new SaveContext(Options) : null);
            }
            finally
            {
                if (UsesMarks)
                    Volatile.Write(ref areMarksTaken, 0);
            }
            (Options.Binding.LastObjectCount, Options.Binding.LastStringCount) = (Objects.Count, Strings.Count);
        }

        /// <summary>Gives the tables back to the pool. Nothing may use them afterwards.</summary>
        public void Release()
        {
            Objects.Release();
            Strings.Release();
            Held.Release();
        }

        public void Note(Fault fault) => FirstFault ??= fault;

        /// <summary>The place of a string in the pool.</summary>
        public int IndexOf(string? text)
        {
            if (text == null)
                return 0;
            ref (string? Text, int Index) recent = ref recentTexts[text.Length == 0 ? 0 : (text[0] + (7 * text.Length)) & 63];
            if (!ReferenceEquals(recent.Text, text))
                recent = (text, Strings.NumberOfText(text));
            return recent.Index;
        }

        /// <summary>Gives all references their cells, and returns whether the save has grown by that.</summary>
        public bool EndBatches()
        {
            int before = Held.Count;
            Batching.ForEach(column => column.EndBatch());
            Batching.Clear();
            return Held.Count > before;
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
            if (!externs.TryGetValue(name, out NumberTable? values))
                externs[name] = values = new NumberTable(0);
            (string, int) key = (name, values.NumberOf(value));
            return storedForms.TryGetValue(key, out object? stored) ? stored : storedForms[key] = adapt();
        }

        /// <summary>Puts the value of an <c>any</c> into the save, and returns the number of its box.</summary>
        public int HoldBox(object value, int draft, Column column)
        {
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

        /// <summary>Puts an object into the save, and returns its number, or 0 if it has no draft.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public int Hold(int number, int draft)
        {
            if (draft == 0)
                return 0;
            Objects[number].Draft = draft;
            Held.Add(number);
            return number;
        }

        /// <summary>One more than the position of the draft for a value, or 0 if the schema has no type for it.</summary>
        public int DraftOf(object value, Column column, int row)
        {
            Type type = value.GetType();
            if (draftsByType.TryGetValue(type, out int draft))
                return draft;
            if (Options.Binding.Find(type) is not TypeBinding binding)
            {
                Note(new Fault(column, row, $"is a {type}, which the schema does not name; {Remedy(type, column)}"));
                return 0;
            }
            Drafts.Add(new Draft(this, binding, value is IBeforeSave));
            return draftsByType[type] = Drafts.Count;
        }

        /// <summary>Writes the rows of all that the save holds, which grows meanwhile. Without a context, no hooks run.</summary>
        private void WriteHeld(SaveContext? context)
        {
            for (int i = 0; i < Held.Count || EndBatches(); i++)
            {
                int number = Held[i];
                NumberTable.Entry entry = Objects[number];
                Draft draft = Drafts[entry.Draft - 1];
                box = draft.IsBox ? number : 0;
                if (draft.HasHook && context != null && FirstFault == null)
                    RunHook((IBeforeSave)entry.Value, number, context);
                draft.Binding.Write(draft.Writers, entry.Value);
                if (draft.MayHaveSideFields)
                    KeptSideFields.Write(this, draft, entry.Value, number);
                draft.Count++;
            }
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
                + "the collections in an any are List<object?> and OrderedMap<object?, object?>";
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
}
