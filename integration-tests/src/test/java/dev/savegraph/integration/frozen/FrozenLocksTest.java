package dev.savegraph.integration.frozen;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.savegraph.compiler.SchemaCompiler;
import dev.savegraph.schema.diagnostic.Diagnostic;
import dev.savegraph.schema.diagnostic.SchemaException;
import dev.savegraph.schema.lock.Lock;
import dev.savegraph.schema.source.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The present compiler takes the locks of every release at their word. */
class FrozenLocksTest {
  static List<Path> schemas() throws IOException {
    List<Path> all = new ArrayList<>();
    for (Frozen release : Frozen.releases()) {
      all.addAll(release.schemas());
    }
    return all;
  }

  static List<Arguments> refusedEdits() throws IOException {
    List<Arguments> all = new ArrayList<>();
    for (Frozen release : Frozen.releases()) {
      Path schema = release.newestSchema();
      for (String[] row : Frozen.rows(schema.resolve("refused-edits.txt"), " \\| ")) {
        all.add(Arguments.of(schema, row[0], row[1], row[2]));
      }
    }
    return all;
  }

  @ParameterizedTest
  @MethodSource("schemas")
  void aLockIsNotStale(Path schema) throws Exception {
    Lock lock = compile(textOf(schema), schema);

    assertThat(lock.isStale()).isFalse();
    assertThat(lock.notes()).isEmpty();
    assertThat(facts(lock.text())).isEqualTo(facts(lockOf(schema)));
  }

  @ParameterizedTest
  @MethodSource("schemas")
  void aNewTypeTakesAnUnusedNumberAndLeavesTheRest(Path schema) throws Exception {
    List<String> before = facts(lockOf(schema));
    List<String> after =
        facts(compile("%sclass Added {}".formatted(textOf(schema)), schema).text());

    assertThat(after).containsAll(before).hasSize(before.size() + 1);
    String added = after.stream().filter(line -> !before.contains(line)).findAny().orElseThrow();
    assertThat(added).matches("class Added \\d+");
    String number = added.substring("class Added ".length());
    assertThat(before).noneMatch(line -> line.matches("\\w+ \\w+ " + number + "\\b.*"));
  }

  /** Types that a version adds are left out: only a lock that has them fixes their numbers. */
  @ParameterizedTest
  @MethodSource("dev.savegraph.integration.frozen.Frozen#releases")
  void anOlderLockLeadsToTheNext(Frozen release) throws Exception {
    List<Path> schemas = release.schemas();
    for (int i = 1; i < schemas.size(); i++) {
      String upgraded = compile(textOf(schemas.get(i - 1)), schemas.get(i - 1)).text();
      List<String> next = facts(compile(textOf(schemas.get(i)), upgraded).text());

      assertThat(next)
          .containsAll(
              facts(lockOf(schemas.get(i))).stream()
                  .filter(line -> line.matches("(retired|removed) .*|.* was=.*"))
                  .toList());
    }
  }

  @ParameterizedTest
  @MethodSource("refusedEdits")
  void aHarmfulEditIsRefused(Path schema, String code, String piece, String edit) throws Exception {
    assertThat(textOf(schema)).containsOnlyOnce(piece);
    String edited = textOf(schema).replace(piece, edit);
    // Without the lock, nothing is wrong with it.
    Lock.update(SchemaCompiler.analyze(List.of(new Source("frozen.save", edited))).checked(), null);

    SchemaException refusal = assertThrows(SchemaException.class, () -> compile(edited, schema));
    assertThat(refusal.diagnostics()).map(Diagnostic::code).contains(code);
  }

  private static Lock compile(String text, Path lockFolder) throws IOException, SchemaException {
    return compile(text, lockOf(lockFolder));
  }

  private static Lock compile(String text, String lock) throws SchemaException {
    return Lock.update(
        SchemaCompiler.analyze(List.of(new Source("frozen.save", text))).checked(),
        new Source(Lock.FILE_NAME, lock));
  }

  private static String textOf(Path schema) throws IOException {
    return Files.readString(schema.resolve("frozen.save"));
  }

  static String lockOf(Path schema) throws IOException {
    return Files.readString(schema.resolve(Lock.FILE_NAME));
  }

  /** What a lock says of names, types and numbers, whatever its format and its order. */
  private static List<String> facts(String lock) {
    return lock.lines()
        .filter(line -> !line.isEmpty() && !line.matches("(#|format|history|step|before|after) .*"))
        .map(line -> line.replaceAll(" default=.*", ""))
        .sorted()
        .toList();
  }
}
