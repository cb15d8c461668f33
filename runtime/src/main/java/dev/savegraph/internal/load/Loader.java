package dev.savegraph.internal.load;

import dev.savegraph.binding.ClassBinding;
import dev.savegraph.error.BindingException;
import dev.savegraph.error.LimitException;
import dev.savegraph.error.SaveException;
import dev.savegraph.internal.codec.BlockPool;
import dev.savegraph.internal.codec.ClassModel;
import dev.savegraph.internal.codec.ClassModels;
import dev.savegraph.internal.codec.Codec;
import dev.savegraph.internal.codec.FieldsCodec;
import dev.savegraph.internal.codec.ObjectTable;
import dev.savegraph.internal.codec.ReadContext;
import dev.savegraph.internal.column.CellFault;
import dev.savegraph.internal.column.ClassRange;
import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.column.OutsideTarget;
import dev.savegraph.internal.column.VectorColumn;
import dev.savegraph.internal.keys.PendingEntries;
import dev.savegraph.internal.path.PathFinder;
import dev.savegraph.internal.validate.BoxDepths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Makes objects of a valid graph, in passes that the caller runs in this order: {@link #allocate},
 * {@link #fill}, {@link #fillKeyed}. Before {@code allocate}, {@link #place} can supply objects
 * that exist; before {@code fill}, it must supply the target of each cross reference that leaves.
 */
public final class Loader extends ReadContext {
  /** Makes the Java value of a {@code link}. */
  public interface Linker {
    Object link(OutsideTarget target);
  }

  final ColumnGraph graph;

  private final ClassModels bindings;
  private final Linker linker;
  final ClassModel[] models;
  private final List<ColumnGraph> adopted = new ArrayList<>();
  private final Map<String, @Nullable Object> roots = new LinkedHashMap<>(4);

  private boolean anyPlaced;
  private @Nullable Boolean ownEquality;

  /** The graph must have the layouts of {@code bindings}. */
  public Loader(ClassModels bindings, ColumnGraph graph, Linker linker) {
    super(new ObjectTable(1 + graph.objectCount() + graph.outside().size()), graph.strings());
    this.bindings = bindings;
    this.graph = graph;
    this.linker = linker;

    models = new ClassModel[graph.classes().size()];
    for (int i = 0; i < models.length; i++) {
      models[i] = bindings.model(graph.classes().get(i).type());
    }
  }

  /** A loader of the same objects, for another thread. */
  Loader(Loader first) {
    super(first.objects, first.strings);
    bindings = first.bindings;
    graph = first.graph;
    linker = first.linker;

    models = first.models;
  }

  /** Says which object an ID, inside or outside, stands for. */
  public void place(int id, @Nullable Object object) {
    anyPlaced |= id <= graph.objectCount();
    objects.set(id, object);
  }

  public @Nullable Object object(int id) {
    return objects.get(id);
  }

  public ClassModel model(ClassRange range) {
    return bindings.model(range.type());
  }

  /**
   * Lets the builder, if there is one, supply its objects. It must precede any other allocation.
   */
  void prepare() {
    builder = bindings.codecs().newBuilder(graph, models, this);
    try {
      if (builder != null) {
        builder.allocate();
      }
    } catch (CellFault fault) {
      throw fault.toException(PathFinder.explain(graph, fault));
    }
  }

  /** Creates every object that has not been placed, with no field loaded yet. */
  public void allocate() {
    prepare();
    for (int c = 0; c < models.length; c++) {
      allocate(graph.classes().get(c), models[c]);
    }
  }

  /** Does so for the objects of exactly one class. */
  public void allocate(ClassRange range) {
    allocate(range, model(range));
  }

  private void allocate(ClassRange range, ClassModel model) {
    int end = range.firstId() + (model.isConstructed ? 0 : range.ownCount());
    for (int id = range.firstId(), count; id < end; id += count) {
      count = Math.min(BlockPool.BLOCK - id % BlockPool.BLOCK, end - id);
      allocateBlock(model.binding(), id, count);
    }
  }

  private void allocateBlock(ClassBinding binding, int firstId, int count) {
    @Nullable Object[] page = objects.page(firstId);
    int from = ObjectTable.position(firstId);
    try {
      binding.createAll(page, from, from + count);
    } catch (SaveException e) {
      throw e;
    } catch (RuntimeException e) {
      int failed = Arrays.asList(page).subList(from, from + count).indexOf(null);
      String object = PathFinder.describe(graph, firstId + failed);
      throw new BindingException("the constructor of " + object + " threw " + e, e);
    }
  }

  /** Loads every field, except for what {@link #fillKeyed} does. */
  public void fill() {
    try {
      if (builder != null) {
        builder.fill();
      } else {
        if (graph.hasBoxes()) {
          makeBoxes();
        }
        boolean mayShare =
            bindings.codecs().runsOnlyGeneratedCode() && !anyPlaced && graph.outside().isEmpty();
        new FillPass(this, models).fill(mayShare);
      }
      int[] names = ((VectorColumn) graph.roots().keys()).ints();
      int[] ids = ((VectorColumn) graph.roots().values()).ints();
      for (int row = 0; row < graph.roots().keys().rows(); row++) {
        roots.put(strings[names[row]], objects.get(ids[row]));
      }
    } catch (CellFault fault) {
      throw fault.toException(PathFinder.explain(graph, fault));
    } catch (StackOverflowError e) {
      throw endlessKey(e);
    }
  }

  /** A struct is made with its content, so the boxes inside others come first. */
  private void makeBoxes() {
    byte[] depths = BoxDepths.of(graph);
    int deepest = 0;
    for (byte depth : depths) {
      deepest = Math.max(deepest, depth);
    }
    for (int depth = deepest; depth > 0; depth--) {
      for (int c = 0; c < models.length; c++) {
        if (models[c].isBox) {
          makeBoxes(graph.classes().get(c), models[c].levels[0], depths, depth);
        }
      }
    }
  }

  private void makeBoxes(ClassRange range, FieldsCodec codec, byte[] depths, int depth) {
    int end = range.firstId() + range.count();
    for (int id = range.firstId(); id < end; ) {
      int count = 0;
      while (count < BlockPool.BLOCK && id + count < end && depths[id + count] == depth) {
        count++;
      }
      if (count > 0) {
        @Nullable Object[] block = scratch.borrow();
        codec.read(range.columns(), id - range.firstId(), count, block, this);
        objects.write(id, count, block);
        scratch.release(1);
      }
      id += Math.max(1, count);
    }
  }

  /** Fills the sets and maps whose keys hold objects, now that their {@code hashCode}s work. */
  public void fillKeyed() {
    try {
      if (deferred != null) {
        deferred.finish(waiting);
      } else if (!waiting.isEmpty()) {
        PendingEntries.fillAll(waiting);
      }
    } catch (CellFault fault) {
      for (ColumnGraph other : adopted) {
        if (PathFinder.isIn(other, fault)) {
          throw fault.toException(PathFinder.explain(other, fault));
        }
      }
      throw fault.toException(PathFinder.explain(graph, fault));
    } catch (StackOverflowError e) {
      throw endlessKey(e);
    }
  }

  /** A load itself recurses only as deep as a type nests, but a key's hash follows the data. */
  private static LimitException endlessKey(StackOverflowError cause) {
    return new LimitException(
        "the stack overflowed; a key of a set or map may hold itself, or be nested too deeply",
        cause);
  }

  /** Takes over what another loader, which has filled its objects, leaves to {@link #fillKeyed}. */
  public void adoptKeyed(Loader other) {
    waiting.addAll(other.waiting);
    adopted.add(other.graph);
    if (other.deferred != null) {
      deferred().adopt(other.deferred);
    }
  }

  /** Reads one value that holds no objects, complete with its sets and maps. */
  @Nullable Object readNow(Codec codec, Column column, int row) {
    @Nullable Object[] value = new Object[1];
    try {
      codec.read(column, row, 1, value, this);
    } catch (CellFault fault) {
      throw fault.toException(PathFinder.explain(graph, fault));
    }
    fillKeyed();
    waiting.clear();
    deferred = null;
    return value[0];
  }

  /** The named roots, in their order, once {@link #fill} has run. */
  public Map<String, @Nullable Object> roots() {
    return roots;
  }

  @Override
  public Object link(int id) {
    return linker.link(graph.outside().get(id - graph.objectCount() - 1));
  }

  @Override
  protected boolean hasOwnEquality() {
    if (ownEquality == null) {
      boolean found = !graph.outside().isEmpty();
      for (ClassModel model : models) {
        found |= model.hasOwnEquality();
      }
      ownEquality = found;
    }
    return ownEquality;
  }
}
