package dev.savegraph.bench.tiles;

import com.esotericsoftware.kryo.serializers.TaggedFieldSerializer.Tag;
import dev.savegraph.bench.Mirror.Identity;
import dev.savegraph.bench.Twin;
import java.util.ArrayList;
import org.apache.fory.annotation.Ref;

/** The twins of {@code tiles.save} for the other serializers, and their deep copy. */
@SuppressWarnings({"NullAway.Init", "SameNameButDifferent", "serial"})
public final class PlainTiles {
  private PlainTiles() {}

  public static final class Tile extends Twin<Tile> {
    @Tag(1)
    public short kind;

    @Tag(2)
    public byte variant;

    @Tag(3)
    public boolean solid;

    @Tag(4)
    public float moisture;
  }

  public static final class Chunk extends Twin<Chunk> implements Identity {
    @Tag(1)
    public int x;

    @Tag(2)
    public int y;

    @Tag(3)
    public @Ref(enable = false) ArrayList<@Ref(enable = false) Tile> tiles;

    @Tag(4)
    public @Ref(enable = false) float[] heights;

    @Tag(5)
    public @Ref(enable = false) int[] owners;

    @Tag(6)
    public @Ref(enable = false) byte[] light;
  }

  public static final class TileMap implements Identity {
    @Tag(1)
    public String name;

    @Tag(2)
    public @Ref(enable = false) ArrayList<@Ref Chunk> chunks;
  }

  static TileMap copy(TileMap map) {
    TileMap copy = new TileMap();
    copy.name = map.name;
    copy.chunks = new ArrayList<>(map.chunks.size());
    for (Chunk original : map.chunks) {
      Chunk chunk = original.twin();
      chunk.tiles = new ArrayList<>(original.tiles.size());
      for (Tile tile : original.tiles) {
        chunk.tiles.add(tile.twin());
      }
      chunk.heights = chunk.heights.clone();
      chunk.owners = chunk.owners.clone();
      chunk.light = chunk.light.clone();
      copy.chunks.add(chunk);
    }
    return copy;
  }
}
