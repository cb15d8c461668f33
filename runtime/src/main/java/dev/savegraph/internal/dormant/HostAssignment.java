package dev.savegraph.internal.dormant;

import dev.savegraph.internal.codec.ObjectTable;
import dev.savegraph.internal.column.Boxes;
import dev.savegraph.internal.column.ClassRange;
import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.column.VectorColumn;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * What one load changes in who hosts dormant data. Making it takes all the memory, so that {@link
 * #commit} cannot fail.
 */
public final class HostAssignment {
  private final List<Hosting> overwritten = new ArrayList<>();
  private final List<Hosting> ofRoots = new ArrayList<>();
  private final Set<String> classes = new HashSet<>();
  private @Nullable DormantData data;
  private ObjectTable hosts = new ObjectTable(1);
  private int[] hostIds = new int[0];
  private int hostCount;

  /**
   * Makes the objects of a load lose what they have hosted, as some of them were live before.
   *
   * @param objects gives the object that the load has made or filled for an ID
   */
  public void overwrite(ColumnGraph shown, IntFunction<@Nullable Object> objects) {
    for (ClassRange range : shown.classes()) {
      int end = range.firstId() + (Hosting.mayBeIn(range.type().name()) ? range.ownCount() : 0);
      for (int id = range.firstId(); id < end; id++) {
        Hosting hosting = Hosting.find(Objects.requireNonNull(objects.apply(id)));
        if (hosting != null) {
          overwritten.add(hosting);
        }
      }
    }
  }

  /**
   * Gives the objects of a load their dormant data.
   *
   * @param wholeIds for each of them, its ID in the whole graph
   */
  void assign(
      DormantData data,
      ColumnGraph shown,
      int[] wholeIds,
      IntFunction<@Nullable Object> objects,
      Map<String, @Nullable Object> roots) {
    this.data = data;
    hosts = new ObjectTable(data.hostCount);
    hostIds = new int[data.hostCount];
    for (ClassRange range : shown.classes()) {
      int before = hostCount;
      for (int id = range.firstId(), end = id + range.ownCount(); id < end; id++) {
        if (data.isTracked(wholeIds[id])) {
          track(data, wholeIds[id], Objects.requireNonNull(objects.apply(id)));
        }
      }
      if (hostCount > before) {
        classes.add(range.type().name());
      }
    }
    findRootHosts(shown, roots);
    Hosting.announce(data, classes);
  }

  private void track(DormantData data, int id, Object object) {
    data.remember(id, object);
    if (data.isHost(id)) {
      hostIds[hostCount] = id;
      hosts.set(hostCount++, Hosting.of(object));
    }
  }

  /** Each root that has an identity hosts the dormant roots. If none has, their map does. */
  private void findRootHosts(ColumnGraph shown, Map<String, @Nullable Object> roots) {
    int[] names = ((VectorColumn) shown.roots().keys()).ints();
    int[] ids = ((VectorColumn) shown.roots().values()).ints();
    boolean anyObject = false;
    for (int row = 0; row < shown.roots().keys().rows(); row++) {
      Object root = roots.get(shown.strings()[names[row]]);
      if (root != null && !Boxes.isBox(shown.rangeOf(ids[row]).type())) {
        classes.add(shown.rangeOf(ids[row]).type().name());
        ofRoots.add(Hosting.of(root));
        anyObject = true;
      } else if (root instanceof Collection || root instanceof Map) {
        ofRoots.add(Hosting.of(root));
      }
    }
    if (!anyObject) {
      ofRoots.add(Hosting.of(roots));
    }
  }

  /** It allocates nothing, not even an iterator. */
  public void commit() {
    synchronized (Hosting.LOCK) {
      for (int i = 0; i < overwritten.size(); i++) {
        overwritten.get(i).data = null;
        overwritten.get(i).roots = null;
      }
      for (int i = 0; i < hostCount; i++) {
        Hosting hosting = (Hosting) Objects.requireNonNull(hosts.known(i));
        hosting.data = data;
        hosting.id = hostIds[i];
      }
      for (int i = 0; i < ofRoots.size(); i++) {
        ofRoots.get(i).roots = data;
      }
    }
  }
}
