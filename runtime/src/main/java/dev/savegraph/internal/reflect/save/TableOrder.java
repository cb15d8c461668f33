package dev.savegraph.internal.reflect.save;

import dev.savegraph.internal.extern.LibraryHashTables;
import dev.savegraph.internal.reflect.bind.ExistingClass;
import dev.savegraph.internal.reflect.classes.Reflection;
import dev.savegraph.internal.reflect.field.JavaField;
import dev.savegraph.internal.reflect.jdk.CollectionForm;
import dev.savegraph.internal.reflect.jdk.CollectionKind;
import dev.savegraph.internal.reflect.jdk.FixedCollection;
import dev.savegraph.internal.reflect.jdk.Items;
import dev.savegraph.internal.reflect.jdk.OrderedTables;
import dev.savegraph.internal.reflect.jdk.StableHash;
import dev.savegraph.internal.reflect.jdk.View;
import dev.savegraph.internal.reflect.jdk.Wrapper;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Collections;
import java.util.ConcurrentModificationException;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Sees to it that a hash table iterates after a load as it did before. Where the same keys in a
 * table of the same size would not, a load makes one that keeps the saved order, and a table that
 * cannot be replaced in that way is refused.
 */
final class TableOrder {
  /** How many references may lie between an unsaved field and a table that it is bound to. */
  private static final int MAX_DEPTH = 5;

  private static final String CAUSE =
      "is a hash table that would load in another order, as its keys hash by identity or crowd one slot, and ";

  private final ReflectiveSave save;
  private final StableHash hashes = new StableHash();

  /** The tables that a load will replace and their views, with the node of each that has one. */
  private final IdentityHashMap<Object, @Nullable ValueNode> replaced = new IdentityHashMap<>();

  /** The least depth at which each unsaved value has been searched. */
  private final IdentityHashMap<Object, Integer> visited = new IdentityHashMap<>();

  private final Map<Class<?>, List<Field>> referenceFields = new HashMap<>();

  TableOrder(ReflectiveSave save) {
    this.save = save;
  }

  /** Decides whether one of the JDK's tables, where this class is declared, must be replaced. */
  void settle(CollectionForm form, Object table, Class<?> declared, ValueNode node) {
    JavaField field = node.site.field;
    boolean isSelf = field.isSuper() && node.parent == null;
    boolean matters =
        !field.isUnordered && !(isSelf && Objects.requireNonNull(node.site.ownerClass).isUnordered);
    form.keepsSavedOrder = matters && !form.reproduces(Items.keys(table), hashes);
    if (!form.keepsSavedOrder) {
      return;
    } else if (isSelf) {
      throw node.fault(
          CAUSE
              + "no other class can take its place. Extend a linked or sorted collection, or "
              + optOut("class"));
    } else if (!OrderedTables.fits(form.kind, declared)) {
      throw node.fault(
          CAUSE
              + "no "
              + form.kind.word
              + " can keep that order. Declare the field as a Map, a ConcurrentMap or a Set, or "
              + optOut("field"));
    }
    replaced.put(table, node);
    replaced.put(node.value, node);
    for (View view : View.values()) {
      replaced.put(view.of(table), node);
    }
  }

  /** The same for a table that an adapter saves. It tells whether that must be replaced. */
  boolean mustReplace(Object table, ExistingClass type, boolean isConstant) {
    LibraryHashTables tables = type.hashTables();
    if (tables == null || type.isUnordered || !tables.losesOrder(table, hashes::mayHoldFor)) {
      return false;
    } else if (isConstant || tables.newOrderKeeper(type.javaClass) == null) {
      throw save.refusal(
          table,
          CAUSE
              + "no other class can take its place. Use an ordered table, or "
              + optOut("class " + type.type.name()),
          null);
    }
    replaced.put(table, null);
    return true;
  }

  private static String optOut(String subject) {
    return "mark the " + subject + " `@unordered` if its order does not matter";
  }

  /** Refuses a table that something unsaved refers to, which would not follow its replacement. */
  void checkUnbound() {
    if (replaced.isEmpty()) {
      return;
    }
    for (Object object : save.context.objects()) {
      ExistingClass type =
          replaced.containsKey(object) ? null : save.bindings.existing(object.getClass());
      for (Field field : type == null ? List.<Field>of() : type.unsaved) {
        search(Reflection.valueOf(field, object), field.getName(), 0);
      }
    }
    for (ConstructorCheck.Claim claim : save.claims) {
      search(claim.code(), claim.node().site.field.name, 0);
    }
  }

  private void search(@Nullable Object value, String from, int depth) {
    if (value == null || Items.isScalar(value) || value instanceof Enum) {
      return;
    } else if (replaced.containsKey(value)) {
      ValueNode node = replaced.get(value);
      String problem =
          CAUSE
              + "`"
              + from
              + "` is bound to it, which is not saved. Use a linked or sorted collection, or "
              + optOut(node == null ? "table's class" : "field");
      throw node == null ? save.refusal(value, problem, null) : node.fault(problem);
    } else if (depth == MAX_DEPTH
        || save.context.find(value) != 0
        || save.seen.has(value)
        || visited.getOrDefault(value, MAX_DEPTH) <= depth) {
      return;
    }
    visited.put(value, depth);
    for (Object part : referentsOf(value)) {
      search(part, from, depth + 1);
    }
  }

  private List<@Nullable Object> referentsOf(Object value) {
    List<@Nullable Object> referents = new ArrayList<>();
    if (Wrapper.of(value) != null) {
      referents.add(save.probe.firstReferent(value));
    } else if (value instanceof Object[]
        || CollectionKind.of(value) != null
        || FixedCollection.of(value) != null) {
      try {
        Collections.addAll(referents, Items.parts(value));
      } catch (ConcurrentModificationException e) {
        // Another thread is using it, so it belongs to a service and not to one saved object.
      }
    } else if (Reflection.isFromJdk(value.getClass())) {
      List<@Nullable Object> captured =
          value.getClass().isSynthetic() ? save.probe.capturedBy(value) : null;
      referents.addAll(captured == null ? List.of() : captured);
    } else {
      for (Field field :
          referenceFields.computeIfAbsent(value.getClass(), TableOrder::referenceFieldsOf)) {
        referents.add(Reflection.valueOf(field, value));
      }
    }
    return referents;
  }

  private static List<Field> referenceFieldsOf(Class<?> type) {
    List<Field> fields = new ArrayList<>();
    try {
      fields.addAll(Reflection.instanceFields(type, null));
    } catch (LinkageError e) {
      // A library's class may have a field whose type is in an optional jar.
    }
    fields.removeIf(
        it ->
            it.getType().isPrimitive()
                || Reflection.isFromJdk(it.getDeclaringClass())
                || !Reflection.open(it));
    return fields;
  }
}
