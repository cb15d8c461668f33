package dev.savegraph.bench.report;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs the benchmark, and fills in the marked places of {@code docs/performance.md} and the README.
 */
public final class Main {
  private Main() {}

  public static void main(String[] args) throws InterruptedException {
    try {
      run(new Options(List.of(args)));
    } catch (IllegalArgumentException e) {
      System.err.println(e.getMessage() + "\n" + Options.USAGE);
      System.exit(2);
    } catch (IOException e) {
      System.err.println(e);
      System.exit(1);
    }
  }

  private static void run(Options options) throws IOException, InterruptedException {
    Path store = Files.createDirectories(options.work()).resolve("figures.tsv");
    List<Figure> figures = new ArrayList<>();
    if (Files.exists(store)) {
      Files.readAllLines(store).forEach(line -> figures.add(Figure.parse(line)));
    }
    for (String part : options.parts) {
      for (Path jdk :
          Plan.ON_EVERY_JDK.contains(part) ? options.jdks : options.jdks.subList(0, 1)) {
        List<Figure> measured = new Plan(options, jdk, part).run();
        figures.removeIf(old -> old.part().equals(part) && old.jdk().equals(measured.get(0).jdk()));
        figures.addAll(measured);
        Files.write(store, figures.stream().map(Figure::line).toList());
      }
    }
    Path docs = options.root.resolve("docs");
    Path out = options.isSmoke ? options.work() : docs;
    String page = Files.readString(docs.resolve("performance.md"));
    for (String part : Plan.PARTS) {
      List<Figure> own = figures.stream().filter(each -> each.part().equals(part)).toList();
      if (!own.isEmpty()) {
        page = fill(page, part, Tables.of(part, own));
        if (part.equals("warm")) {
          Files.writeString(out.resolve("performance.svg"), Chart.of(Cell.of(own)));
          String readme =
              fill(
                  Files.readString(options.root.resolve("README.md")),
                  "summary",
                  Tables.of("summary", own));
          Files.writeString((options.isSmoke ? out : options.root).resolve("README.md"), readme);
        }
      }
    }
    System.out.println("wrote " + Files.writeString(out.resolve("performance.md"), page));
  }

  /** Replaces what lies between a part's two marks. */
  static String fill(String page, String part, String text) throws IOException {
    String mark = "<!-- " + part + " -->";
    int start = page.indexOf(mark);
    int end = page.indexOf("<!-- end -->", start);
    if (start < 0 || end < 0) {
      throw new IOException("the page lacks " + mark + " or its end");
    }
    return page.substring(0, start) + mark + "\n" + text + page.substring(end);
  }
}
