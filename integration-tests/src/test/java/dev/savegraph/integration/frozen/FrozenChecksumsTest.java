package dev.savegraph.integration.frozen;

import static org.assertj.core.api.Assertions.assertThat;

import dev.savegraph.integration.harness.Workspace;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FrozenChecksumsTest {
  private static final String LIST = "SHA256SUMS";

  /** The SHA-256 of each release's list, so that a list cannot follow its files. Only add here. */
  private static final Map<String, String> RELEASES =
      Map.of(
          "0.1.0",
          "fc8c118f7cf14b04f0e7358ef418615cbece2174273b3d2c9a3c3644689ab491",
          "0.2.0",
          "df8af54ce274ceda7b6c704d8079367804f9373be0df6e470bd701832e7c50a8");

  private static final String WHY =
      "Frozen files stand for what users have stored, so they never change. Restore them from"
          + " version control and mend the code; new files go into the folder of a new release,"
          + " as conformance-tests/frozen/README.md says";

  @Test
  void noFrozenFileHasChanged() throws Exception {
    assertThat(Frozen.releases())
        .as(WHY)
        .map(release -> release.folder().getFileName().toString())
        .containsExactlyInAnyOrderElementsOf(RELEASES.keySet());
    for (Map.Entry<String, String> release : RELEASES.entrySet()) {
      assertThat(changes(Frozen.ROOT.resolve(release.getKey()), release.getValue()))
          .as("%s: %s", release.getKey(), WHY)
          .isEmpty();
    }
  }

  @Test
  void everyKindOfChangeIsNoticed(@TempDir Path folder) throws Exception {
    String sum = sha256(Files.writeString(folder.resolve("kept"), "one"));
    String list = "%1$s  kept\n%1$s  edited\n%1$s  gone\n".formatted(sum);
    String listSum = sha256(Files.writeString(folder.resolve(LIST), list));
    Files.writeString(folder.resolve("edited"), "two");
    Files.writeString(folder.resolve("new"), "one");

    assertThat(changes(folder, listSum))
        .containsExactlyInAnyOrder("edited was changed", "new was added", "gone was deleted");
    assertThat(changes(folder, sum)).contains(LIST + " was changed");
  }

  private static List<String> changes(Path folder, String listSum) throws Exception {
    if (!Files.exists(folder.resolve(LIST))) {
      return List.of(LIST + " was deleted");
    }
    Map<String, String> listed = new TreeMap<>(Map.of(LIST, listSum));
    Frozen.rows(folder.resolve(LIST), "  ").forEach(row -> listed.put(row[1], row[0]));
    List<String> changes = new ArrayList<>();
    for (Path file : Workspace.files(folder)) {
      String name = folder.relativize(file).toString().replace(File.separatorChar, '/');
      String sum = listed.remove(name);
      if (!sha256(file).equals(sum)) {
        changes.add(name + (sum == null ? " was added" : " was changed"));
      }
    }
    listed.keySet().forEach(name -> changes.add(name + " was deleted"));
    return changes;
  }

  private static String sha256(Path file) throws IOException, NoSuchAlgorithmException {
    byte[] digest = MessageDigest.getInstance("SHA-256").digest(Files.readAllBytes(file));
    return HexFormat.of().formatHex(digest);
  }
}
