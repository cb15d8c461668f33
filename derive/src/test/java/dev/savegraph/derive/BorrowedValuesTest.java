package dev.savegraph.derive;

import static org.assertj.core.api.Assertions.assertThat;

import dev.savegraph.SaveFormat;
import java.net.URLClassLoader;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A load changes nothing that a constructor has only borrowed for a field. */
class BorrowedValuesTest extends ProjectTest {
  private static final String GAME =
      """
      public class World {
        Style byField = Theme.INSTANCE.heading;
        Style byGetter = Theme.get().heading();
        Style byKey = Theme.get().named.get("body");
        int[] byIndex = Theme.INSTANCE.margins[0];
        Style untouched = Theme.INSTANCE.footer;
        Style made = Theme.fresh();
        List<String> names = new ArrayList<>();
        final transient List<String> shown = Collections.unmodifiableList(names);

        public World() {}

        public void play() {
          byField = Theme.fresh(); byGetter = Theme.fresh(); byKey = made = Theme.fresh();
          byField.size = 1; byGetter.size = 2; byKey.size = 3; byIndex = new int[] {4};
          names.add("Ann");
        }

        @Override public String toString() {
          Theme all = Theme.INSTANCE;
          return List.of(byField.size, byGetter.size, byKey.size, byIndex[0], made == byKey, shown, untouched == all.footer)
              + " " + List.of(all.heading.size, all.named.get("body").size, all.margins[0][0]);
        }
      }
      class Style { int size; }
      class Theme {
        static final Theme INSTANCE = new Theme();
        final Style heading = new Style();
        final Style footer = new Style();
        final Map<String, Style> named = Map.of("body", new Style());
        final int[][] margins = {{0}};
        static Theme get() { return INSTANCE; }
        static Style fresh() { return new Style(); }
        Style heading() { return heading; }
      }
      """;

  @Test
  void aFieldThatGetsAnotherValueLaterIsReplaced() throws Exception {
    java(GAME);
    assertThat(derive().problems()).isEmpty();
    assertThat(derive().written()).isEmpty();
    assertThat(schema()).contains("@replaces(\"byField\", \"byGetter\", \"byKey\", \"byIndex\")");
    compile();
    javac(List.of(), sources, generated);

    try (URLClassLoader loader = loader()) {
      SaveFormat format = format(loader);
      Object world = newWorld(loader);
      world.getClass().getMethod("play").invoke(world);

      assertThat(format.fromBytes(format.toBytes(world), Object.class))
          .hasToString("[1, 2, 3, 4, true, [Ann], true] [0, 0, 0]");
    }
  }
}
