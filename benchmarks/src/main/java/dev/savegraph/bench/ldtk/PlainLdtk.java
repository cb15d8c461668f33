package dev.savegraph.bench.ldtk;

import com.esotericsoftware.kryo.serializers.TaggedFieldSerializer.Tag;
import dev.savegraph.bench.Mirror.Identity;
import dev.savegraph.bench.Twin;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.fory.annotation.Ref;
import org.jspecify.annotations.Nullable;

/** The twins of {@code ldtk.save} for the other serializers, and their deep copy. */
@SuppressWarnings({"NullAway.Init", "SameNameButDifferent", "serial"})
public final class PlainLdtk {
  private PlainLdtk() {}

  public static final class Tileset extends Twin<Tileset> implements Identity {
    @Tag(1)
    public int uid;

    @Tag(2)
    public String name;

    @Tag(3)
    public String path;

    @Tag(4)
    public int width;

    @Tag(5)
    public int height;

    @Tag(6)
    public int gridSize;
  }

  public static final class Tile extends Twin<Tile> {
    @Tag(1)
    public int x;

    @Tag(2)
    public int y;

    @Tag(3)
    public int sourceX;

    @Tag(4)
    public int sourceY;

    @Tag(5)
    public byte flip;

    @Tag(6)
    public int id;

    @Tag(7)
    public int rule;

    @Tag(8)
    public int cell;

    @Tag(9)
    public float alpha;
  }

  public static final class Property extends Twin<Property> {
    @Tag(1)
    public String name;

    @Tag(2)
    public String type;

    @Tag(3)
    public String value;
  }

  public static final class Entity extends Twin<Entity> implements Identity {
    @Tag(1)
    public String iid;

    @Tag(2)
    public String name;

    @Tag(3)
    public int x;

    @Tag(4)
    public int y;

    @Tag(5)
    public int width;

    @Tag(6)
    public int height;

    @Tag(7)
    public @Ref(enable = false) ArrayList<@Ref(enable = false) Property> properties;

    @Tag(8)
    public @Nullable Entity link;
  }

  public static final class Layer extends Twin<Layer> implements Identity {
    @Tag(1)
    public String iid;

    @Tag(2)
    public String name;

    @Tag(3)
    public String type;

    @Tag(4)
    public int columns;

    @Tag(5)
    public int rows;

    @Tag(6)
    public int gridSize;

    @Tag(7)
    public float opacity;

    @Tag(8)
    public boolean visible;

    @Tag(9)
    public int seed;

    @Tag(10)
    public @Nullable Tileset tileset;

    @Tag(11)
    public @Ref(enable = false) int[] grid;

    @Tag(12)
    public @Ref(enable = false) ArrayList<@Ref(enable = false) Tile> tiles;

    @Tag(13)
    public @Ref(enable = false) ArrayList<@Ref Entity> entities;
  }

  public static final class Neighbour extends Twin<Neighbour> {
    @Tag(1)
    public Level level;

    @Tag(2)
    public String direction;
  }

  public static final class Level extends Twin<Level> implements Identity {
    @Tag(1)
    public String iid;

    @Tag(2)
    public String name;

    @Tag(3)
    public int x;

    @Tag(4)
    public int y;

    @Tag(5)
    public int depth;

    @Tag(6)
    public int width;

    @Tag(7)
    public int height;

    @Tag(8)
    public String color;

    @Tag(9)
    public @Ref(enable = false) ArrayList<@Ref Layer> layers;

    @Tag(10)
    public @Ref(enable = false) ArrayList<@Ref(enable = false) Neighbour> neighbours;
  }

  public static final class Project implements Identity {
    @Tag(1)
    public String iid;

    @Tag(2)
    public @Ref(enable = false) ArrayList<@Ref Tileset> tilesets;

    @Tag(3)
    public @Ref(enable = false) ArrayList<@Ref Level> levels;
  }

  /** Only the 40 tilesets, levels and entities go through a table. */
  static Project copy(Project project) {
    Map<Object, Object> copies = new HashMap<>();
    Project copy = new Project();
    copy.iid = project.iid;
    copy.tilesets = each(project.tilesets, tileset -> once(tileset, copies, Tileset::twin));
    copy.levels = each(project.levels, level -> once(level, copies, Level::twin));
    for (Level level : copy.levels) {
      level.neighbours = each(level.neighbours, Neighbour::twin);
      level.neighbours.forEach(next -> next.level = once(next.level, copies, Level::twin));
      level.layers = each(level.layers, layer -> copyLayer(layer, copies));
    }
    return copy;
  }

  private static Layer copyLayer(Layer original, Map<Object, Object> copies) {
    Layer layer = original.twin();
    layer.tileset = layer.tileset == null ? null : once(layer.tileset, copies, Tileset::twin);
    layer.grid = layer.grid.clone();
    layer.tiles = new ArrayList<>(original.tiles.size());
    for (Tile tile : original.tiles) {
      layer.tiles.add(tile.twin());
    }
    layer.entities = each(layer.entities, entity -> once(entity, copies, Entity::twin));
    for (Entity entity : layer.entities) {
      entity.properties = each(entity.properties, Property::twin);
      entity.link = entity.link == null ? null : once(entity.link, copies, Entity::twin);
    }
    return layer;
  }

  @SuppressWarnings("NonApiType") // The fields have the concrete type.
  private static <T> ArrayList<T> each(List<T> items, Function<T, T> copy) {
    ArrayList<T> copies = new ArrayList<>(items.size());
    for (T item : items) {
      copies.add(copy.apply(item));
    }
    return copies;
  }

  @SuppressWarnings("unchecked") // A copy has the class of its original.
  private static <T> T once(T original, Map<Object, Object> copies, Function<T, T> copy) {
    return (T) copies.computeIfAbsent(original, unused -> copy.apply(original));
  }
}
