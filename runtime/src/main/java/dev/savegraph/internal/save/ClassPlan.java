package dev.savegraph.internal.save;

import dev.savegraph.internal.codec.FieldsCodec;
import dev.savegraph.internal.codec.LoopPlan;
import dev.savegraph.internal.column.ClassRange;
import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.Layouts;
import dev.savegraph.internal.column.TableColumn;
import dev.savegraph.internal.walk.ClassBucket;
import dev.savegraph.type.ClassDef;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What follows from the set of classes in a save: their order, and how their columns are joined.
 */
final class ClassPlan {
  /** The classes and their bases, in the order of IDs. */
  private final List<ClassDef> classes;

  /** For each class, its bucket if it has objects of its own. */
  final @Nullable ClassBucket[] buckets;

  /** For each class, the columns that it declares: its own, and those of its subclasses. */
  private final TableColumn[][] parts;

  /** For each class with several parts, the columns that they were last joined into. */
  private final @Nullable TableColumn[] joined;

  /** For each class, its generated loops if it has any. */
  private final @Nullable LoopPlan[] loops;

  ClassPlan(Layouts layouts, List<ClassBucket> used) {
    Map<String, ClassBucket> byName = new HashMap<>();
    Map<String, List<TableColumn>> partsByName = new HashMap<>();
    Map<String, LoopPlan> loopsByName = new HashMap<>();
    List<ClassDef> types = new ArrayList<>();
    for (ClassBucket bucket : used) {
      types.add(bucket.model.type);
      byName.put(bucket.model.type.name(), bucket);
    }
    classes = ClassRange.inIdOrder(layouts.schema(), types);
    buckets = new ClassBucket[classes.size()];
    for (int i = 0; i < buckets.length; i++) {
      String name = classes.get(i).name();
      partsByName.put(name, new ArrayList<>());
      ClassBucket bucket = byName.get(name);
      buckets[i] = bucket;
      for (int level = 0; bucket != null && level < bucket.levels.length; level++) {
        FieldsCodec fields = bucket.model.levels[level];
        Objects.requireNonNull(partsByName.get(fields.type.name())).add(bucket.levels[level]);
        if (fields.loops != null) {
          loopsByName.put(fields.type.name(), fields.loops);
        }
      }
    }
    parts = new TableColumn[buckets.length][];
    joined = new TableColumn[buckets.length];
    loops = new LoopPlan[buckets.length];
    for (int i = 0; i < parts.length; i++) {
      String name = classes.get(i).name();
      parts[i] = Objects.requireNonNull(partsByName.get(name)).toArray(new TableColumn[0]);
      loops[i] = loopsByName.get(name);
    }
  }

  /** Whether this is the plan for just these buckets, each of which has objects. */
  boolean isFor(List<ClassBucket> used) {
    int found = 0;
    for (ClassBucket bucket : buckets) {
      if (bucket != null && bucket.count == 0) {
        return false;
      }
      found += bucket == null ? 0 : 1;
    }
    return found == used.size();
  }

  /** Gives the classes their IDs and their joined columns, and leaves the buckets as they are. */
  List<ClassRange> join() {
    int[] counts = new int[buckets.length];
    for (int i = 0; i < counts.length; i++) {
      ClassBucket bucket = buckets[i];
      counts[i] = bucket == null ? 0 : bucket.count;
    }
    List<ClassRange> ranges = ClassRange.number(classes, counts);
    for (int i = 0; i < counts.length; i++) {
      Column[] columns = ranges.get(i).columns();
      Column[] fields = (parts[i].length == 1 ? parts[i][0] : join(i)).children();
      for (int field = 0; field < columns.length; field++) {
        columns[field] = fields[field];
      }
    }
    return ranges;
  }

  private TableColumn join(int index) {
    TableColumn whole = joined[index];
    if (whole == null) {
      whole = (TableColumn) Column.concat(Arrays.<Column>asList(parts[index]));
      joined[index] = whole;
      return whole;
    }
    whole.setRows(0);
    Column[] fields = whole.children();
    for (int field = 0; field < fields.length; field++) {
      for (TableColumn part : parts[index]) {
        Column rows = part.children()[field];
        fields[field].appendRows(rows, 0, rows.rows());
      }
    }
    return whole;
  }

  /** The columns that need validation although no generated loop has failed. */
  List<Column> unproved(List<ClassRange> ranges) {
    List<Column> found = new ArrayList<>();
    for (int i = 0; i < loops.length; i++) {
      LoopPlan plan = loops[i];
      Column[] columns = ranges.get(i).columns();
      for (int field = 0; field < columns.length; field++) {
        if (plan == null || !plan.isProved[field]) {
          found.add(columns[field]);
        }
      }
    }
    return found;
  }

  long bytesHeld() {
    long bytes = 0;
    for (TableColumn columns : joined) {
      bytes += columns == null ? 0 : columns.bytesHeld();
    }
    return bytes;
  }
}
