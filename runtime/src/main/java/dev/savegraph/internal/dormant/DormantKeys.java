package dev.savegraph.internal.dormant;

import dev.savegraph.internal.codec.ClassModels;
import dev.savegraph.internal.column.ClassRange;
import dev.savegraph.internal.column.VectorColumn;
import dev.savegraph.type.ClassDef;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/** The keys that the dormant objects of one load have taken. */
public final class DormantKeys {
  private final DormantPartition split;
  private final ClassModels bindings;
  private final Map<String, Set<Object>> byOwner = new HashMap<>();

  DormantKeys(DormantPartition split, ClassModels bindings) {
    this.split = split;
    this.bindings = bindings;
  }

  /** Those that an object of this Java class could clash with. */
  public synchronized Set<Object> of(Class<?> javaClass) {
    for (ClassRange range : split.graph.classes()) {
      ClassDef type = split.knownClass(range.type());
      if (type != null
          && type.keyIndex() >= 0
          && bindings.model(type).binding().javaType().isAssignableFrom(javaClass)) {
        return byOwner.computeIfAbsent(type.name(), name -> keysOf(range));
      }
    }
    return Set.of();
  }

  private Set<Object> keysOf(ClassRange range) {
    VectorColumn column = (VectorColumn) range.columns()[range.type().keyIndex()];
    Set<Object> keys = new LinkedHashSet<>();
    split.dormantRows(range, range.count()).stream()
        .forEach(row -> keys.add(column.keyAt(row, split.graph.strings())));
    return Collections.unmodifiableSet(keys);
  }
}
