package dev.savegraph.bench.factory;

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
    public Ware ware;
    public float progress;
  }

  public abstract static class Part extends Twin<Part> implements Identity {
    public int x;
    public int y;
  }

  public static final class Belt extends Part {
    public @Nullable Part next;
    public @Ref(enable = false) ArrayDeque<@Ref(enable = false) Load> loads;
  }

  public static final class Assembler extends Part {
    public String recipe;
    public @Ref(enable = false) LinkedHashMap<String, Integer> stock;
    public @Nullable Belt output;
    public @Nullable String label;
  }

  public static final class Grid extends Twin<Grid> implements Identity {
    public String name;
    public double charge;
    public @Ref(enable = false) float[] history;
    public @Ref(enable = false) ArrayList<@Ref Assembler> members;
  }

  public static final class Plant implements Identity {
    public long ticks;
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
