package dev.savegraph.bench.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReportTest {
  @Test
  void ratiosAreAgainstTheFasterPeerAndLossesShow() {
    List<Figure> figures = new ArrayList<>();
    add(figures, "town", 1, 8, 9);
    add(figures, "scene", 4, 3, 2);
    add(figures, "text", 100, 1, 1);

    assertThat(Tables.of("small", figures))
        .contains("| town 10 | 1.00 s | 8.00 s | 9.00 s | 8.00× |")
        .contains("| scene 10 | 4.00 s | 3.00 s | 2.00 s | **0.50×, slower** |")
        .contains("| mean without text |  |  |  | 2.00× |");
  }

  @Test
  void aFurtherJdkHasOnlyItsRatios() {
    List<Figure> figures = new ArrayList<>();
    add(figures, "town", 4, 3, 2);
    for (Figure each : List.copyOf(figures)) {
      figures.add(Figure.parse(each.line().replace("JDK 17", "JDK 25")));
    }

    assertThat(Tables.of("small", figures))
        .contains("| town 10 | 4.00 s |", "| town 10 | **0.50×, slower** / **0.50×, slower** |");
  }

  @Test
  void eachPartReplacesOnlyItsOwnPlaceInThePage() throws IOException {
    String page = Files.readString(Path.of("../docs/performance.md"));
    for (String part : Plan.PARTS) {
      page = Main.fill(Main.fill(page, part, "stale"), part, "fresh " + part);
    }

    assertThat(page).doesNotContain("stale");
    for (String part : Plan.PARTS) {
      assertThat(page).contains("fresh " + part);
    }
  }

  private static void add(List<Figure> figures, String workload, double... seconds) {
    List<String> contenders = List.of("savegraph", "fory", "kryo");
    for (int i = 0; i < seconds.length; i++) {
      for (String name : List.of("save", "load")) {
        figures.add(
            new Figure(
                "small", "a machine", "JDK 17", workload, 10, contenders.get(i), name, seconds[i]));
      }
    }
  }
}
