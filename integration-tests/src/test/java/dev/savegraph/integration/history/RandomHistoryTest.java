package dev.savegraph.integration.history;

import static dev.savegraph.integration.harness.GraphComparer.assertSameGraph;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.savegraph.SaveFormat;
import dev.savegraph.dynamic.Migration;
import dev.savegraph.error.IncompatibleSaveException;
import dev.savegraph.error.TooNewException;
import dev.savegraph.integration.harness.Dice;
import dev.savegraph.integration.harness.Workspace;
import dev.savegraph.schema.diagnostic.SchemaException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.Tag;
import net.jqwik.api.statistics.Statistics;

/**
 * Grows random histories with branches, hotfixes and merges by git. Whichever releases a save
 * passes through, the last one loads it as it loads the save itself.
 */
@Tag("external")
class RandomHistoryTest {
  private static final Pattern SUGGESTED_NAME = Pattern.compile("@was\\(\"([0-9]+@\\w+)\"\\)");

  /** A build that players have had, with a save that it wrote. */
  private static final class Release {
    final SaveFormat format;
    final byte[] save;
    final List<Release> next = new ArrayList<>();

    Release(SaveFormat format, byte[] save) {
      this.format = format;
      this.save = save;
    }
  }

  /** A branch, and all that it has beside its lock and the families. */
  private static final class Line {
    Branch branch;
    int version = 1;
    Release latest;

    /** The {@code migration} line of each named step, by the step's first name. */
    final Map<String, String> declared = new LinkedHashMap<>();

    /** The text of each family as this branch has it. */
    final Map<Family, String> texts = new LinkedHashMap<>();

    Line fork() {
      Line fork = new Line();
      fork.branch = branch.fork();
      fork.version = version;
      fork.latest = latest;
      fork.declared.putAll(declared);
      fork.texts.putAll(texts);
      return fork;
    }
  }

  private Dice dice;
  private Family left;
  private Family right;
  private List<Release> releases;

  /** By the present and the former name of each step. */
  private Map<String, Migration> code;

  @Property(tries = 6, seed = "16", shrinking = ShrinkingMode.OFF)
  void everyWayToTheLastReleaseGivesTheSameGraph(@ForAll Random random) throws Exception {
    dice = new Dice(random.nextLong());
    left = new Family("Left", dice);
    right = new Family("Right", dice);
    releases = new ArrayList<>();
    code = new HashMap<>();
    try (Workspace workspace = new Workspace()) {
      Line main = new Line();
      main.branch = new Branch(workspace);
      main.texts.put(left, left.text());
      main.texts.put(right, right.text());
      publish(main, null);
      advance(main, List.of(left, right), 1 + dice.below(2));
      for (int merges = 1 + dice.below(2); merges > 0; merges--) {
        branchAndMerge(main);
        advance(main, List.of(left, right), 1 + dice.below(2));
      }
      SaveFormat last = main.latest.format;
      for (Release release : releases) {
        Object direct = last.fromBytes(release.save, Object.class);
        for (byte[] passed : passOn(release, release.save)) {
          assertSameGraph(last.fromBytes(passed, Object.class), direct);
        }
      }
    }
    Statistics.coverage(
        seen ->
            List.of("hotfix", "collision", "clean merge")
                .forEach(kind -> seen.check(kind).count(n -> n > 0)));
  }

  /** What becomes of a save on each way from a release to the last. */
  private static List<byte[]> passOn(Release release, byte[] save) {
    List<byte[]> results = new ArrayList<>(release.next.isEmpty() ? List.of(save) : List.of());
    for (Release next : release.next) {
      results.addAll(passOn(next, Branch.resave(next.format, save)));
    }
    return results;
  }

  private void branchAndMerge(Line main) throws Exception {
    String baseLock = main.branch.lock;
    Line side = main.fork();
    advance(main, List.of(left), 1 + dice.below(2));
    if (dice.oneIn(3)) {
      Statistics.collect("hotfix");
      publishStep(side, right.step(0));
    } else {
      advance(side, List.of(right), 1 + dice.below(2));
    }
    assertRefusedIfForeign(main.latest, side.latest);
    assertRefusedIfForeign(side.latest, main.latest);
    main.branch.merge(side.branch, baseLock);
    Statistics.collect(main.branch.hadConflict ? "conflict" : "clean merge");
    main.version = Math.max(main.version, side.version);
    main.declared.putAll(side.declared);
    main.texts.put(right, side.texts.get(right));
    try {
      publish(main, null);
    } catch (SchemaException e) {
      Statistics.collect("collision");
      assertThat(e.diagnostics()).allMatch(it -> it.code().equals("step-collision"));
      for (MatchResult match : SUGGESTED_NAME.matcher(e.getMessage()).results().toList()) {
        String name = "Named" + code.size();
        code.put(name, code.get(match.group(1)));
        main.declared.put(name, match.group() + " migration " + name + ";");
      }
      publish(main, null);
    }
    side.latest.next.add(main.latest);
  }

  private static void assertRefusedIfForeign(Release writer, Release reader) {
    List<String> foreign = new ArrayList<>(writer.format.schema().steps());
    foreign.removeAll(reader.format.schema().steps());
    if (!foreign.isEmpty()) {
      assertThatThrownBy(() -> reader.format.withUnknownDataDropped().read(writer.save))
          .isInstanceOfAny(TooNewException.class, IncompatibleSaveException.class)
          .satisfies(e -> assertThat(foreign).anyMatch(e.getMessage()::contains));
    }
  }

  private void advance(Line line, List<Family> own, int count) throws Exception {
    for (int i = 0; i < count; i++) {
      Migration migration = null;
      boolean withStep = !dice.oneIn(3);
      for (Family family : own) {
        if (withStep) {
          migration = both(migration, family.step(dice.below(4)));
        } else {
          for (int edits = 2 + dice.below(4); edits > 0; edits--) {
            family.edit(false);
          }
        }
        line.texts.put(family, family.text());
      }
      if (withStep) {
        publishStep(line, migration);
      } else {
        publish(line, null);
      }
    }
  }

  private static Migration both(Migration first, Migration second) {
    return first == null
        ? second
        : graph -> {
          first.migrate(graph);
          second.migrate(graph);
        };
  }

  private void publishStep(Line line, Migration migration) throws Exception {
    if (dice.oneIn(2)) {
      line.version++;
    } else {
      String name = dice.pick(List.of("Add", "Mend", "Split")) + code.size();
      line.declared.put(name, "migration " + name + ";");
    }
    publish(line, migration);
  }

  /** {@code fresh} is the code of the step that this release makes, if it makes one. */
  private void publish(Line line, Migration fresh) throws Exception {
    String text =
        String.join("\n", line.declared.values())
            + String.join("\n", line.texts.values())
            + "class World { left: LeftHolder; right: RightHolder; }";
    SaveFormat format = line.branch.release(line.version, text);
    for (String step : format.schema().steps()) {
      Migration migration = code.computeIfAbsent(step, any -> fresh);
      format =
          step.contains("@")
              ? format.withMigration(Integer.parseInt(step.split("@", -1)[0]) - 1, migration)
              : format.withMigration(step, migration);
    }
    Release release = new Release(format, saveOf(format));
    if (line.latest != null) {
      line.latest.next.add(release);
    }
    line.latest = release;
    releases.add(release);
  }

  private byte[] saveOf(SaveFormat format) {
    return Branch.resave(
        format,
        Branch.save(
            format,
            graph ->
                graph
                    .root()
                    .set("left", left.populate(graph))
                    .set("right", right.populate(graph))));
  }
}
