package dev.savegraph.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.savegraph.cli.Main;
import dev.savegraph.conformance.cases.CaseFolders;
import dev.savegraph.conformance.cases.CaseText;
import dev.savegraph.conformance.cases.SchemaFolder;
import dev.savegraph.tools.CheckedSave;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The cases are what their READMEs say. */
class CasesTest {
  private static final Path ROOT = Path.of("..");

  @Test
  void everyRowOfTheGuideHasACaseAndNoCaseNamesAnotherRow() throws IOException {
    List<String> rows = new ArrayList<>();
    for (String line : Files.readAllLines(ROOT.resolve("../docs/evolution.md"))) {
      if (line.startsWith("|---")) {
        // The line before was the table's head.
        rows.remove(rows.size() - 1);
      } else if (line.startsWith("|")) {
        rows.add(line.split("\\|", -1)[1].strip().replaceAll("\\[(.*?)]\\(.*?\\)", "$1"));
      }
    }
    List<String> named = new ArrayList<>();
    for (Path file : CaseFolders.list(ROOT.resolve("conversions"), "*.cases")) {
      for (CaseText text : CaseText.read(file)) {
        List<String> keys = text.entries().stream().map(entry -> entry.key()).toList();
        assertThat(keys).as(text.title()).containsAnyOf("loads", "refused", "error");
        text.entries().stream()
            .filter(entry -> entry.key().equals("row"))
            .forEach(entry -> named.add(entry.text()));
      }
    }
    assertThat(rows).isNotEmpty().doesNotHaveDuplicates();
    assertThat(named).hasSameElementsAs(rows);
  }

  static List<Path> graphs() throws IOException {
    return CaseFolders.list(ROOT.resolve("cases"), "*").stream()
        .filter(Files::isDirectory)
        .toList();
  }

  @ParameterizedTest
  @MethodSource("graphs")
  void aGraphHasItsThreeFormsAndACurrentLock(Path folder) throws Exception {
    for (String name : List.of("plain.sav", "packed.sav", "unsealed.sav")) {
      CheckedSave save = CheckedSave.read(folder.resolve(name));
      assertThat(save.isPacked()).isEqualTo(name.equals("packed.sav"));
      assertThat(save.isSealed()).isEqualTo(!name.equals("unsealed.sav"));
    }
    assertLockIsCurrent(folder);
  }

  private static void assertLockIsCurrent(Path folder) {
    assertThat(Main.run(System.out, System.err, "compile", "--locked", folder.toString())).isZero();
  }

  /** The frozen schema has every kind of default, extern and former name. */
  @Test
  void theCopyOfASchemaStoresTheSame(@TempDir Path work) throws Exception {
    Path source = ROOT.resolve("frozen/0.1.0/schemas/2");
    ByteArrayOutputStream described = new ByteArrayOutputStream();
    assertThat(Main.run(described, System.err, "describe", source.toString())).isZero();

    Path copy = SchemaFolder.copyOf(source, work).path();

    assertLockIsCurrent(copy);
    assertThat(copy.resolve("types")).hasBinaryContent(described.toByteArray());
    assertThat(copy.resolve("schema.save")).content().doesNotContain("@java", "extern", "partial");
  }
}
