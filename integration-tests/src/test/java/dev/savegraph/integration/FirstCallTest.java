package dev.savegraph.integration;

import static org.assertj.core.api.Assertions.assertThat;

import dev.savegraph.integration.disk.Child;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import town.AgentPoint;
import town.Person;
import town.TownSchema;
import town.World;

/** A plain save and load use none of the parts of the JDK whose first use delays a new JVM. */
final class FirstCallTest {
  /** The classes that a lambda, a record's own methods, a stream and the like load first. */
  private static final List<String> SLOW_TO_START =
      List.of(
          "java.lang.invoke.StringConcatFactory",
          "$$Lambda",
          "java.lang.runtime.",
          "java.util.stream.",
          "java.util.regex.",
          "java.util.Formatter");

  /** The parts of the runtime that generated classes of the current version do not need. */
  private static final List<String> NOT_NEEDED =
      List.of(
          "dev.savegraph.internal.reflect.",
          "dev.savegraph.internal.extern.",
          "dev.savegraph.internal.shape.",
          "dev.savegraph.internal.migration.",
          "dev.savegraph.dynamic.");

  @Test
  void aPlainSaveAndLoadLoadNoSlowClass(@TempDir Path folder)
      throws IOException, InterruptedException {
    List<String> loaded =
        Child.run(Program.class, "-Xlog:class+load:stdout:none", folder.resolve("town.sav"))
            .lines()
            .dropWhile(line -> !line.startsWith(Program.class.getName()))
            // JDK 25 has lambdas of its own where it opens a jar or lists a folder.
            .filter(line -> !line.startsWith("java.util.zip.") && !line.startsWith("sun.nio.fs."))
            .toList();

    assertThat(loaded).anyMatch(line -> line.contains(".SaveFormat ")).contains("Ann");
    for (int i = 0; i < loaded.size(); i++) {
      assertThat(loaded.get(i))
          .as("the class loaded after %s", loaded.subList(Math.max(0, i - 8), i))
          .doesNotContain(SLOW_TO_START)
          .doesNotContain(NOT_NEEDED);
    }
  }

  public static final class Program {
    private Program() {}

    public static void main(String[] arguments) throws IOException {
      World world = Towns.couple();
      Person ann = world.people.get(0);
      ann.target = ann.partner;
      world.points.add(new AgentPoint());
      Path file = Path.of(arguments[0]);

      World copy = TownSchema.FORMAT.fromBytes(TownSchema.FORMAT.toBytes(world), World.class);
      TownSchema.FORMAT.save(copy, file);
      TownSchema.FORMAT.save(copy, file);

      System.out.println(TownSchema.FORMAT.load(file, World.class).people.get(0).name);
    }
  }
}
