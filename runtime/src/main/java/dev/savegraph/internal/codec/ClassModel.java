package dev.savegraph.internal.codec;

import dev.savegraph.binding.ClassBinding;
import dev.savegraph.error.BindingException;
import dev.savegraph.internal.column.Layout;
import dev.savegraph.internal.column.ReferenceRules;
import dev.savegraph.internal.column.TableColumn;
import dev.savegraph.internal.schema.NameSyntax;
import dev.savegraph.type.ClassDef;
import org.jspecify.annotations.Nullable;

/** All that saving and loading know of one class or box. */
public final class ClassModel {
  public final ClassDef type;
  public final boolean isBox;
  public final boolean hasSaveHook;

  /** A box or a record: it cannot be made empty and filled later. */
  public final boolean isConstructed;

  /** The fields of each class of the lineage, the topmost first. */
  public final FieldsCodec[] levels;

  /** Whether some field has a collection or an optional struct that holds objects. */
  public final boolean isContainer;

  private final @Nullable ClassBinding binding;
  private volatile @Nullable Boolean ownEquality;

  /** A box has no binding. */
  ClassModel(
      ClassDef type,
      @Nullable ClassBinding binding,
      FieldsCodec[] levels,
      FormatCallbacks callbacks) {
    this.type = type;
    this.binding = binding;
    this.levels = levels;
    isBox = binding == null;
    boolean found = false;
    for (FieldsCodec level : levels) {
      for (Layout.Child field : level.layout.children()) {
        found |= !NameSyntax.isSide(field.name()) && holdsMany(field.layout(), false);
      }
    }
    isContainer = found;
    isConstructed = levels[0].constructs();
    hasSaveHook = binding != null && callbacks.hasSaveHook(binding.javaType());
  }

  private static boolean holdsMany(Layout layout, boolean isItem) {
    if (layout instanceof Layout.Table table) {
      boolean found = false;
      for (Layout.Child child : table.children()) {
        found |= holdsMany(child.layout(), isItem || table.hasEnds());
      }
      return found;
    }
    return isItem && ReferenceRules.isStrong(layout.type());
  }

  /** The binding of a class that is no box. */
  public ClassBinding binding() {
    if (binding == null) {
      throw new IllegalStateException(type.name() + " is a box");
    }
    return binding;
  }

  /** Empty columns for each class of the lineage. */
  public TableColumn[] newColumns() {
    TableColumn[] columns = new TableColumn[levels.length];
    for (int i = 0; i < columns.length; i++) {
      columns[i] = new TableColumn(levels[i].layout);
    }
    return columns;
  }

  /** An object's key as a {@link Long} or a {@link String}; null if it is null or there is none. */
  public @Nullable Object keyOf(Object object) {
    return keysOf(new Object[] {object})[0];
  }

  /** The same for each of some objects of exactly this class. */
  public @Nullable Object[] keysOf(Object[] objects) {
    for (FieldsCodec level : levels) {
      int field = ((ClassDef) level.type).keyIndex();
      if (field >= 0) {
        return level.keys(objects, field);
      }
    }
    return new Object[objects.length];
  }

  /** Whether the Java class has its own {@code hashCode} or {@code equals}. */
  public boolean hasOwnEquality() {
    Boolean known = ownEquality;
    if (known == null) {
      known = binding != null && (overrides("hashCode") || overrides("equals", Object.class));
      ownEquality = known;
    }
    return known;
  }

  private boolean overrides(String method, Class<?>... parameters) {
    try {
      return binding().javaType().getMethod(method, parameters).getDeclaringClass() != Object.class;
    } catch (NoSuchMethodException e) {
      throw new BindingException(binding().javaType().getName() + " is no class", e);
    }
  }
}
