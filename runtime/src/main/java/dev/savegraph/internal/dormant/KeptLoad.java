package dev.savegraph.internal.dormant;

import dev.savegraph.error.IncompatibleSaveException;
import dev.savegraph.error.Loss;
import dev.savegraph.internal.codec.ClassModels;
import dev.savegraph.internal.column.Boxes;
import dev.savegraph.internal.column.ClassRange;
import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.column.Layouts;
import dev.savegraph.internal.column.VectorColumn;
import dev.savegraph.internal.convert.NameResolver;
import dev.savegraph.internal.file.DescriptorCache;
import dev.savegraph.internal.file.Descriptors;
import dev.savegraph.internal.file.SaveFile;
import dev.savegraph.internal.memory.Budget;
import dev.savegraph.type.Declaration;
import dev.savegraph.type.Named;
import dev.savegraph.type.Schema;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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

  private HostTable.Entry[] entries = new HostTable.Entry[0];
  private Object[] overwritten = new Object[0];

  /** A load that keeps nothing. It still detaches the objects that it overwrites. */
  public KeptLoad(Layouts known, Budget budget) {
    this.known = known;
    this.wide = known;
    this.target = known;
    this.budget = budget;
  }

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
      target = RequiredTargets.relax(wide, known.schema());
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
    ColumnGraph whole = RequiredTargets.enforce(converted, wide, losses);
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
      wholeIds = shown.wholeIds();
      data = new DormantData(split, later, overwrites, budget);
      return shown.graph();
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
   * Takes all the memory that {@link #attach} needs.
   *
   * @param objects gives the object that the load has made or filled for an ID
   * @param overwrites whether some of them were live before
   */
  public void prepare(
      ColumnGraph shown,
      IntFunction<@Nullable Object> objects,
      Map<String, @Nullable Object> roots,
      boolean overwrites) {
    List<HostTable.Entry> added = new ArrayList<>();
    List<Object> all = new ArrayList<>();
    Set<String> classes = new HashSet<>();
    for (ClassRange range : shown.classes()) {
      int before = added.size();
      int end = range.firstId() + (Boxes.isBox(range.type()) ? 0 : range.ownCount());
      for (int id = range.firstId(); id < end; id++) {
        if (data != null && data.isTracked(wholeIds[id])) {
          Object object = Objects.requireNonNull(objects.apply(id));
          if (data.isHost(wholeIds[id])) {
            HostTable.Entry entry = new HostTable.Entry(object, data, wholeIds[id]);
            added.add(entry);
            data.objects[wholeIds[id]] = entry;
          } else {
            data.objects[wholeIds[id]] = new WeakReference<>(object);
          }
        }
        if (overwrites) {
          all.add(objects.apply(id));
        }
      }
      if (added.size() > before) {
        classes.add(range.type().name());
      }
    }
    if (data != null) {
      for (Object host : rootHosts(shown, roots, classes)) {
        added.add(new HostTable.Entry(host, data, DormantData.ROOTS));
      }
    }
    entries = added.toArray(new HostTable.Entry[0]);
    overwritten = all.toArray();
    HostTable.prepare(entries.length, classes);
  }

  /** Each root that has an identity hosts the dormant roots. If none has, their map does. */
  private static List<Object> rootHosts(
      ColumnGraph shown, Map<String, @Nullable Object> roots, Set<String> classes) {
    List<Object> hosts = new ArrayList<>();
    int[] names = ((VectorColumn) shown.roots().keys()).ints();
    int[] ids = ((VectorColumn) shown.roots().values()).ints();
    boolean anyObject = false;
    for (int row = 0; row < shown.roots().keys().rows(); row++) {
      Object root = roots.get(shown.strings()[names[row]]);
      if (root != null && !Boxes.isBox(shown.rangeOf(ids[row]).type())) {
        classes.add(shown.rangeOf(ids[row]).type().name());
        hosts.add(root);
        anyObject = true;
      } else if (root instanceof Collection || root instanceof Map) {
        hosts.add(root);
      }
    }
    if (!anyObject) {
      hosts.add(roots);
    }
    return hosts;
  }

  /** Makes the objects the hosts of the dormant data. It allocates nothing, and so cannot fail. */
  public void attach() {
    HostTable.commit(entries, overwritten);
  }
}
