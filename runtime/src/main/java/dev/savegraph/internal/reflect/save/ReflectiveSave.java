package dev.savegraph.internal.reflect.save;

import dev.savegraph.error.InvalidGraphException;
import dev.savegraph.internal.codec.WriteContext;
import dev.savegraph.internal.column.CellFault;
import dev.savegraph.internal.column.VectorColumn;
import dev.savegraph.internal.note.Note;
import dev.savegraph.internal.reflect.bind.ExistingBindings;
import dev.savegraph.internal.reflect.bind.ReflectedSchema;
import dev.savegraph.internal.reflect.field.JavaField;
import dev.savegraph.internal.reflect.jdk.CollectionKind;
import dev.savegraph.internal.reflect.jdk.SerialProbe;
import dev.savegraph.internal.reflect.jdk.View;
import dev.savegraph.internal.text.Quoting;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** All that one save learns of existing classes beside their plain values, and its last checks. */
public final class ReflectiveSave implements WriteContext.Notes {
  /**
   * How many items may be written again for the further holders of shared values, so that other
   * languages see them. It grows with the save, which therefore stays linear.
   */
  private static final int FIRST_ALLOWANCE = 4096;

  final ExistingBindings bindings;
  final ReflectedSchema types;
  final WriteContext context;
  final SerialProbe probe = new SerialProbe();
  final TableOrder order = new TableOrder(this);
  final StaticNames statics = new StaticNames(this);
  final ValueWriter writer = new ValueWriter(this);

  final SeenValues seen;

  /** What {@code writeReplace} gave of its own class, which is not replaced again. */
  final Set<Object> replacements = Collections.newSetFromMap(new IdentityHashMap<>());

  final List<ConstructorCheck.Claim> claims = new ArrayList<>();

  /** Collections of the JDK that a save cannot make, unless they turn out to be views of a map. */
  final List<ValueNode> views = new ArrayList<>();

  /** For each wrapper whose backing only shows a stand-in, the node of the copy that it wraps. */
  final List<ValueNode> hidden = new ArrayList<>();

  long allowance = FIRST_ALLOWANCE;

  /** The objects whose fields are being read. */
  @Nullable SavedBlock block;

  private final List<ValueNode> noted = new ArrayList<>();
  private int numbers;

  /** The fields in which the one constructor makes a map in the order of insertion. */
  private final Set<JavaField> inInsertionOrder = new HashSet<>();

  /** For each side field, a row whose plain value a load without notes might take for another. */
  private final Map<VectorColumn, ValueNode.Site> ambiguous = new LinkedHashMap<>();

  private ReflectiveSave(ExistingBindings bindings, WriteContext context) {
    this.bindings = bindings;
    this.context = context;
    types = bindings.types;
    seen = new SeenValues(this);
  }

  public static ReflectiveSave of(ExistingBindings bindings, WriteContext context) {

    if (context.notes == null) {
      context.notes = new ReflectiveSave(bindings, context);
    }
    return (ReflectiveSave) context.notes;
  }

  boolean isRoot(Object object) {
    for (Object root : context.rootValues) {
      if (root == object) {
        return true;
      }
    }
    return false;
  }

  InvalidGraphException refusal(Object object, String problem, @Nullable Throwable cause) {
    return new InvalidGraphException(
        String.valueOf(context.refusal(context.find(object), problem).getMessage()), cause);
  }

  /** Finding this out takes a copy of the map, so it is done once for all of one constructor. */
  @SuppressWarnings("NonApiType")
  boolean isAccessOrdered(LinkedHashMap<?, ?> map, JavaField field, boolean isCertain) {
    if (isCertain && inInsertionOrder.contains(field)) {
      return false;
    }
    boolean isSuch = probe.isAccessOrdered(map);
    if (isCertain && !isSuch) {
      inInsertionOrder.add(field);
    }
    return isSuch;
  }

  /**
   * Savegraph 0.1.0 wrote no notes, so a save without any takes some collections from the
   * constructor. A save that has such a field must therefore have a note.
   */
  void requireANote(FieldRows rows, @Nullable Object[] values, int count) {
    boolean isAmbiguous =
        noted.isEmpty()
            && rows.field.isAmbiguousWithoutNotes
            && rows.block != null
            && (rows.block.type.runsConstructor() || rows.block.type.hasFactory)
            && !rows.isCertain();
    for (int i = 0; isAmbiguous && i < count && !ambiguous.containsKey(rows.notes); i++) {
      if (values[i] != null) {
        ambiguous.put(Objects.requireNonNull(rows.notes), rows.site(i));
      }
    }
  }

  /** Spells out the class of one collection, in the side field that takes the least room. */
  private void noteOneCollection() {
    VectorColumn column = null;
    for (VectorColumn other : ambiguous.keySet()) {
      column = column == null || other.rows() < column.rows() ? other : column;
    }
    if (column != null) {
      ValueNode.Site site = Objects.requireNonNull(ambiguous.get(column));
      CollectionKind kind = Objects.requireNonNull(site.field.valueType.rule).kind;
      column.ints()[site.row] = context.internString(Objects.requireNonNull(kind).word);
    }
  }

  void note(ValueNode node, Note form) {
    node.form = form;
    mark(node);
  }

  void mark(ValueNode node) {
    node.mark(noted);
  }

  /** Makes a node another occurrence of a value. */
  void share(ValueNode node, ValueNode first) {
    number(first, node);
    node.first = first;
    mark(node);
  }

  /** The number under which {@code node} is to find the value of {@code first}. */
  private int number(ValueNode first, ValueNode node) {
    if (node.site.notes == null || first.site.notes == null) {
      throw new CellFault(
          node.site.column,
          node.site.row,
          "holds the same " + node.value.getClass().getTypeName() + " as",
          first.site.column,
          first.site.row,
          ", and a load would make two of it, as one lies in a struct. If that is fine, mark the field `@copied`;"
              + " if not, make the struct a class");
    } else if (first.number == 0) {
      first.number = ++numbers;
      mark(first);
    }
    return first.number;
  }

  /** Settles what needed the whole walk, and writes the notes. */
  public void finish() {
    if (!views.isEmpty()) {
      findViews();
    }
    if (!hidden.isEmpty()) {
      findHiddenBackings();
    }
    if (!claims.isEmpty()) {
      new ConstructorCheck(this).run(claims);
    }
    order.checkUnbound();
    seen.release();
    if (noted.isEmpty()) {
      noteOneCollection();
    }
    IdentityHashMap<Note, Integer> pooled = new IdentityHashMap<>();
    for (ValueNode node : noted) {
      VectorColumn column = node.site.notes;
      Note note = node.toNote();
      if (column == null) {
        throw node.fault(
            "would not load as it is ("
                + Quoting.line(note.toString())
                + "), as a struct keeps only plain"
                + " collections and values; make the struct a class");
      } else if (!note.isWithinLimit()) {
        throw node.fault("is wrapped in too many views; hold a copy");
      }
      Integer index = pooled.get(note);
      if (index == null) {
        index = context.internString(note.toString());
        pooled.put(note, index);
      }
      column.ints()[node.site.row] = index;
    }
  }

  private void findViews() {
    IdentityHashMap<Object, Integer> maps = new IdentityHashMap<>();
    IdentityHashMap<Object, View> kinds = new IdentityHashMap<>();
    for (int i = 1; i < seen.end(); i++) {
      for (View view : View.values()) {
        Object made = view.of(seen.value(i));
        if (made != null && kinds.putIfAbsent(made, view) == null) {
          maps.put(made, i);
        }
      }
    }
    for (ValueNode node : views) {
      Integer map = maps.get(node.value);
      if (map == null) {
        throw node.fault(
            "is a "
                + node.value.getClass().getName()
                + ", which a load cannot make, or a view of something"
                + " that is not saved. Hold the collection behind it, and make the view where it is"
                + " used. If it need not follow that collection, mark the field `@copied`");
      }
      int number = number(seen.node(map), node);
      note(node, new Note(Objects.requireNonNull(kinds.get(node.value)).word, number));
    }
  }

  private void findHiddenBackings() {
    List<Object> wrappers = new ArrayList<>();
    for (ValueNode copy : hidden) {
      wrappers.add(Objects.requireNonNull(copy.parent).value);
    }
    List<Object> candidates = new ArrayList<>();
    IdentityHashMap<Object, Integer> numberOf = new IdentityHashMap<>();
    for (int i = 1; i < seen.end(); i++) {
      if (seen.value(i) instanceof EnumSet<?> set) {
        candidates.add(set);
        numberOf.put(set, i);
      }
    }
    @Nullable Object[] backings = SerialProbe.backings(wrappers, candidates);
    for (int i = 0; i < backings.length; i++) {
      Integer first = numberOf.get(backings[i]);
      if (first != null) {
        share(hidden.get(i), seen.node(first));
        hidden.get(i).isBorrowed = true;
      }
    }
  }
}
