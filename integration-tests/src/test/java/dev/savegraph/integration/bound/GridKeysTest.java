package dev.savegraph.integration.bound;

import static org.assertj.core.api.Assertions.assertThat;

import dev.savegraph.SaveFormat;
import dev.savegraph.schema.diagnostic.SchemaException;
import java.util.LinkedHashSet;
import java.util.Set;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** An existing record keeps the JDK's hash, which is 0 all along a diagonal of packed cells. */
class GridKeysTest {
  @AutoClose private final Formats formats = new Formats(GridKeysTest.class);

  private record Cell(long packed) {}

  private static final class Road {
    Set<Cell> cells = new LinkedHashSet<>();
  }

  @Test
  void aDiagonalOfRecordsIsSaved() throws SchemaException {
    SaveFormat format =
        formats.of("#struct Cell { packed: int64; } #class Road { cells: set<Cell>; }");
    Road road = new Road();
    for (long i = 0; i < 1025; i++) {
      road.cells.add(new Cell(i << 32 | i));
    }

    assertThat(Formats.copy(format, road).cells).containsExactlyElementsOf(road.cells);
  }
}
