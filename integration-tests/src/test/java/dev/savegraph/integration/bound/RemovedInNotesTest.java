package dev.savegraph.integration.bound;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.savegraph.SaveFormat;
import dev.savegraph.error.SaveException;
import dev.savegraph.schema.diagnostic.SchemaException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.TreeSet;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** A note that needs a removed type is refused by a load and by an upgrade alike. */
@SuppressWarnings("UnusedVariable")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class RemovedInNotesTest {
  @AutoClose private final Formats formats = new Formats(RemovedInNotesTest.class);
  private SaveFormat first;
  private SaveFormat second;

  private enum Job {
    SMITH
  }

  private static final class Backwards implements Comparator<String> {
    @Override
    public int compare(String one, String other) {
      return other.compareTo(one);
    }
  }

  private static final class Camp {
    Object thing;
  }

  @BeforeAll
  void build() throws SchemaException {
    String camp = "#class Camp { thing: any?; } ";
    first = formats.of(camp + "#enum Job { SMITH } #class Backwards {}");
    second = formats.of("migration Step; " + camp + "removed Job; removed Backwards;");
  }

  private void assertRefused(Object thing, String cause) throws IOException {
    Camp camp = new Camp();
    camp.thing = thing;
    byte[] save = first.toBytes(camp);
    SaveFormat idle = second.withMigration("Step", graph -> {});
    ByteArrayOutputStream out = new ByteArrayOutputStream();

    assertThatThrownBy(() -> idle.read(save))
        .isInstanceOf(SaveException.class)
        .hasMessageContainingAll("Camp.thing", cause);
    assertThatThrownBy(() -> idle.upgrade(save, out))
        .isInstanceOf(SaveException.class)
        .hasMessageContainingAll("Camp.thing", cause, "$thing");

    second.withMigration("Step", graph -> graph.root().set("$thing", null)).upgrade(save, out);
    assertThat(idle.fromBytes(out.toByteArray(), Camp.class).thing).isNotNull();
    assertThat(first.upgrade(save, out)).isEmpty();
  }

  @Test
  void theClassOfAnArrayOrOfAnEnumSet() throws IOException {
    assertRefused(new Backwards[][] {{}}, "\"Backwards");
    assertRefused(EnumSet.noneOf(Job.class), "\"Job\"");
  }

  @Test
  void aComparator() throws IOException {
    assertRefused(new TreeSet<>(new Backwards()), "comparator");
    assertRefused(new TreeSet<>(new Backwards().reversed()), "comparator");
  }
}
