package dev.savegraph.internal.dormant;

import dev.savegraph.error.IncompatibleSaveException;
import dev.savegraph.error.Loss;
import dev.savegraph.internal.codec.ClassModels;
import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.column.Layouts;
import dev.savegraph.internal.convert.NameResolver;
import dev.savegraph.internal.file.DescriptorCache;
import dev.savegraph.internal.file.Descriptors;
import dev.savegraph.internal.file.SaveFile;
import dev.savegraph.internal.memory.Budget;
import dev.savegraph.type.Declaration;
import dev.savegraph.type.Named;
import dev.savegraph.type.Schema;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The part of one save's load that sets unknown data aside, and later attaches it to the objects.
 * The save is converted to {@link #target} as to any other schema, migrations included, so all that
 * changes the known data changes the dormant data alike.
 */
public final class KeptLoad {
  private final Layouts known;
  private final Layouts wide;
  private final Layouts target;
  private final Budget budget;

  private @Nullable DormantData data;

  /** For each object that the loader gets, its ID in the whole graph. */
  private int[] wholeIds = new int[0];

  /**
   * A load that keeps all that a file declares beyond the known schema. Null if the file is just
   * what that schema writes, or cannot load in any case.
   */
  public static @Nullable KeptLoad of(
      SaveFile file, DescriptorCache descriptorCache, Layouts known, Budget budget) {
    Schema schema = known.schema();
    if (!file.schemaName().equals(schema.name()) || file.version() > schema.version()) {
      return null;
    }
    Descriptors.requireRoom(file.descriptorText(), budget);
    Descriptors stored = descriptorCache.descriptorsOf(file);
    return stored.layouts() == known ? null : new KeptLoad(known, stored.described(), budget);
  }

  private KeptLoad(Layouts known, Schema stored, Budget budget) {
    this.known = known;
    this.budget = budget;
    try {
      Schema schema = UnionSchema.of(known.schema(), stored, /* suspectsRenames= */ true);
      wide = schema == known.schema() ? known : new Layouts(schema);
      target = RelaxedReferences.relax(wide, known.schema());
    } catch (IllegalArgumentException e) {
      throw refusal(e);
    }
  }

  private IncompatibleSaveException refusal(IllegalArgumentException cause) {
    return new IncompatibleSaveException(
        "the save holds unknown data that "
            + known.schema()
            + " cannot keep: "
            + cause.getMessage()
            + ". Load it with the build or the add-ons that wrote it");
  }

  /** The schema to convert the save to. */
  public Layouts target() {
    return target;
  }

  /** The keys of the objects that lie dormant, if any data does. */
  public @Nullable DormantKeys keys(ClassModels bindings) {
    return data == null ? null : new DormantKeys(data.split, bindings);
  }

  /** Completes the conversion, and leaves out these add-ons and those that extend them. */
  public ColumnGraph finishConversion(ColumnGraph converted, Set<String> names, List<Loss> losses) {
    ColumnGraph whole = RelaxedReferences.enforce(converted, wide, losses);
    try {
      return AddOnRemoval.remove(whole, known.schema(), names, losses);
    } catch (IllegalArgumentException e) {
      throw new IncompatibleSaveException(
          "the save cannot do without " + String.join(", ", names) + ": " + e.getMessage());
    }
  }

  /**
   * Sets the unknown part of a converted graph aside, and returns the known part.
   *
   * @param untold what the file says that earlier saves had to drop
   * @param losses gains those of them that are about known data
   */
  public ColumnGraph setAside(
      ColumnGraph whole, List<Loss> untold, boolean overwrites, List<Loss> losses) {
    if (whole.layouts() == known) {
      losses.addAll(untold);
      return whole;
    }
    List<Loss> later = new ArrayList<>();
    NameResolver names = new NameResolver(known.schema());
    // What this load's conversion has taken from unknown data concerns that data's owner too.
    for (Loss loss : losses) {
      boolean isDropped =
          loss.kind() == Loss.Kind.DROPPED_TARGET || loss.kind() == Loss.Kind.DROPPED_OBJECT;
      if (isDropped && isUnknown(loss.what(), names)) {
        later.add(loss);
      }
    }
    for (Loss loss : untold) {
      (isUnknown(loss.what(), names) ? later : losses).add(loss);
    }
    budget.charge(whole.valueCount(), "the known part of the save");
    try {
      DormantPartition split = new DormantPartition(whole, known);
      DormantPartition.Shown shown = split.settle();
      split.requireMainRoot();
      DormantNotes.check(split, later, budget);
      wholeIds = shown.wholeIds();
      data = new DormantData(split, later, overwrites, budget);
      return DormantNotes.withoutHiddenEntries(split, shown.graph(), budget);
    } catch (IllegalArgumentException e) {
      throw refusal(e);
    }
  }

  /**
   * Whether the subject of a loss, such as {@code Wand.owner} or {@code list in any}, is unknown.
   */
  private static boolean isUnknown(String subject, NameResolver names) {
    String[] parts = subject.replace(" in any", "").split("\\.", 2);
    Named type = names.type(parts[0]);
    if (type instanceof Declaration owner && parts.length == 2) {
      return names.member(owner, parts[1]) == null;
    }
    return type == null && !Set.of("roots", "list", "map").contains(parts[0]);
  }

  /** Notes that only these objects of the known part are left, under new IDs. */
  public void keepOnly(BitSet ids) {
    if (data != null) {
      int[] before = wholeIds;
      wholeIds = ids.stream().map(id -> before[id]).toArray();
    }
  }

  /**
   * Adds the dormant data, if there is any, to what the objects of the load are to host.
   *
   * @param objects gives the object that the load has made or filled for an ID
   */
  public void assign(
      HostAssignment hosts,
      ColumnGraph shown,
      IntFunction<@Nullable Object> objects,
      Map<String, @Nullable Object> roots) {
    if (data != null) {
      hosts.assign(data, shown, wholeIds, objects, roots);
    }
  }
}
