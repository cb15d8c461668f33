package dev.savegraph.bench.tiles;

import dev.savegraph.SaveFormat;
import dev.savegraph.bench.Workload;
import java.util.Random;

/** Chunks of 16 by 16 tiles. Each tile counts as an object, and has an item in three arrays. */
public final class TilesWorkload implements Workload {

  private static final int TILES = 256;

  @Override
  public TileMap build(int objects) {
    Random random = new Random(objects);
    TileMap map = new TileMap();
    map.name = "Overworld";
    for (int i = 0; i * TILES < objects; i++) {
      Chunk chunk = new Chunk();
      chunk.x = i % 64;
      chunk.y = i / 64;
      chunk.heights = new float[TILES];
      chunk.owners = new int[TILES];
      chunk.light = new byte[TILES];
      int kind = 0;
      float height = random.nextFloat() * 100;
      for (int at = 0; at < TILES; at++) {
        kind = random.nextInt(8) == 0 ? random.nextInt(400) : kind;
        height += random.nextFloat() - 0.5f;
        chunk.tiles.add(
            new Tile(
                (short) kind, (byte) random.nextInt(4), kind % 3 == 0, random.nextInt(64) / 64f));
        chunk.heights[at] = height;
        chunk.owners[at] = kind % 5 == 0 ? i : 0;
        chunk.light[at] = (byte) random.nextInt(16);
      }
      map.chunks.add(chunk);
    }
    return map;
  }

  @Override
  public SaveFormat format() {
    return TilesSchema.FORMAT;
  }

  @Override
  public SaveFormat plainFormat() {
    return PlainTilesSchema.FORMAT;
  }

  @Override
  public Class<?> plainClasses() {
    return PlainTiles.class;
  }

  @Override
  public Object copy(Object plainRoot) {
    return PlainTiles.copy((PlainTiles.TileMap) plainRoot);
  }
}
