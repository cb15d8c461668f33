package dev.savegraph.integration.bound;

import static org.assertj.core.api.Assertions.assertThat;

import dev.savegraph.SaveFormat;
import dev.savegraph.internal.concurrent.SecondThread;
import dev.savegraph.schema.diagnostic.SchemaException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/**
 * In newer JDKs, such as 25, a second thread that reads an object by reflection waits for the
 * static initialiser of its class. {@code SecondThreadTest} stalls that thread on any JDK.
 */
class StaticInitialiserTest {
  private static volatile SaveFormat format;

  @AutoClose private final Formats formats = new Formats(StaticInitialiserTest.class);

  private static final class Tile {
    static final List<?> COPIES;

    private int height;

    static {
      List<Tile> tiles = new ArrayList<>();
      for (int i = 0; i < 200_000; i++) {
        tiles.add(new Tile());
        tiles.get(i).height = i;
      }
      COPIES = format.fromBytes(format.toBytes(tiles), List.class);
    }
  }

  @Test
  void aClassSavesAndLoadsItsOwnObjectsWhileItIsInitialised()
      throws SchemaException, InterruptedException, ExecutionException, TimeoutException {
    format = formats.of("#class Tile { height: int32; }");

    CompletableFuture<List<?>> copies =
        CompletableFuture.supplyAsync(
            () -> {
              SecondThread.inject(StaticInitialiserTest::startDaemon);
              return Tile.COPIES;
            },
            StaticInitialiserTest::startDaemon);

    assertThat(((Tile) copies.get(2, TimeUnit.MINUTES).get(199_999)).height).isEqualTo(199_999);
  }

  private static void startDaemon(Runnable task) {
    Thread thread = new Thread(task);
    thread.setDaemon(true);
    thread.start();
  }
}
