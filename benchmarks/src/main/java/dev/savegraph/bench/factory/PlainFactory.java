package dev.savegraph.bench.factory;

import com.esotericsoftware.kryo.serializers.TaggedFieldSerializer.Tag;
import dev.savegraph.bench.Mirror.Identity;
import dev.savegraph.bench.Twin;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import org.apache.fory.annotation.Ref;
import org.jspecify.annotations.Nullable;

/** The twins of {@code factory.save} for the other serializers, and their deep copy. */
@SuppressWarnings({"NullAway.Init", "SameNameButDifferent", "serial"})
public final class PlainFactory {
  private PlainFactory() {}

  public static final class Load extends Twin<Load> {
    @Tag(1)
    public Ware ware;

    @Tag(2)
    public float progress;
  }

  public abstract static class Part extends Twin<Part> implements Identity {
    @Tag(1)
    public int x;

    @Tag(2)
    public int y;
  }

  public static final class Belt extends Part {
    @Tag(3)
    public @Nullable Part next;

    @Tag(4)
    public @Ref(enable = false) ArrayDeque<@Ref(enable = false) Load> loads;
  }

  public static final class Assembler extends Part {
    @Tag(3)
    public String recipe;

    @Tag(4)
    public @Ref(enable = false) LinkedHashMap<String, Integer> stock;

    @Tag(5)
    public @Nullable Belt output;

    @Tag(6)
    public @Nullable String label;
  }

  public static final class Grid extends Twin<Grid> implements Identity {
    @Tag(1)
    public String name;

    @Tag(2)
    public double charge;

    @Tag(3)
    public @Ref(enable = false) float[] history;

    @Tag(4)
    public @Ref(enable = false) ArrayList<@Ref Assembler> members;
  }

  public static final class Plant implements Identity {
    @Tag(1)
    public long ticks;

    @Tag(2)
    public @Ref(enable = false) ArrayList<@Ref Grid> grids;
  }

  /** A line of belts ends at an assembler of its grid, whose place in the grid is its {@code y}. */
  static Plant copy(Plant plant) {
    Plant copy = new Plant();
    copy.ticks = plant.ticks;
    copy.grids = new ArrayList<>(plant.grids.size());
    for (Grid original : plant.grids) {
      Grid grid = original.twin();
      grid.history = grid.history.clone();
      grid.members = new ArrayList<>(grid.members);
      grid.members.replaceAll(member -> (Assembler) member.twin());
      for (Assembler member : grid.members) {
        member.stock = new LinkedHashMap<>(member.stock);
        member.output = member.output == null ? null : copyLine(member.output, grid);
      }
      copy.grids.add(grid);
    }
    return copy;
  }

  private static Belt copyLine(Belt original, Grid grid) {
    Belt belt = (Belt) original.twin();
    belt.loads = new ArrayDeque<>(original.loads.size());
    original.loads.forEach(load -> belt.loads.add(load.twin()));
    if (original.next instanceof Belt next) {
      belt.next = copyLine(next, grid);
    } else if (original.next != null) {
      belt.next = grid.members.get(original.next.y);
    }
    return belt;
  }
}
