package dev.savegraph.integration.disk;

import static dev.savegraph.integration.disk.Towns.FORMAT;
import static dev.savegraph.integration.disk.Towns.day;
import static dev.savegraph.integration.disk.Towns.dayOf;
import static dev.savegraph.integration.disk.Towns.filesIn;
import static dev.savegraph.integration.disk.WatchedFileSystem.watch;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import dev.savegraph.compiler.backend.Backend;
import dev.savegraph.compiler.output.OutputPlan;
import dev.savegraph.internal.io.AtomicFile;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Saves on a file system that ignores case, opens no folder, and has ACLs for permissions. */
class WindowsRulesTest {
  @AutoClose
  private final FileSystem windows =
      Jimfs.newFileSystem(
          Configuration.windows().toBuilder().setAttributeViews("basic", "dos", "acl").build());

  private final Path folder = windows.getPath("C:\\Saved Games\\Town");
  private final Path file = folder.resolve("a.sav");

  @BeforeEach
  void saveTheFirstDay() throws IOException {
    AtomicFile.createFolders(folder);
    FORMAT.save(day(1), file);
  }

  @Test
  void theFileIsSyncedAgainUnderItsNewName() throws IOException {
    List<String> calls = new ArrayList<>();

    FORMAT.save(day(2), watch(file, (call, at) -> calls.add(call + " " + at.getFileName())));

    assertThat(calls).endsWith("open Town", "open a.sav", "sync a.sav", "close a.sav");
    assertThat(dayOf(FORMAT.read(file))).isEqualTo(2);
  }

  @Test
  void aFailureOfThatSyncIsReported() {
    WatchedFileSystem.Hook drive =
        (call, at) -> {
          if (call.equals("sync") && at.equals(file)) {
            throw new IOException("Das Gerät ist nicht bereit");
          }
        };

    assertThatThrownBy(() -> FORMAT.save(day(2), watch(file, drive)))
        .hasMessageContaining("changed, but it could not be synced");
  }

  @Test
  void aScannerThatHoldsTheNewFileFailsNoSave() throws IOException {
    WatchedFileSystem.Hook scanner =
        (call, at) -> {
          if (call.equals("open") && at.equals(file)) {
            throw new AccessDeniedException(at.toString());
          }
        };

    FORMAT.save(day(2), watch(file, scanner));

    assertThat(dayOf(FORMAT.read(file))).isEqualTo(2);
  }

  @Test
  void aDeletionThatIsRefusedForAMomentIsTriedAgain() throws IOException {
    AtomicInteger refusals = new AtomicInteger(3);
    WatchedFileSystem.Hook scanner =
        (call, at) -> {
          if (call.equals("delete") && refusals.getAndDecrement() > 0) {
            throw new FileSystemException(at.toString());
          }
        };

    AtomicFile.delete(watch(file, scanner));

    assertThat(filesIn(folder)).isEmpty();
  }

  @Test
  void anotherSpellingOfThePathReplacesTheSameFile() throws IOException {
    FORMAT.save(day(2), windows.getPath("C:/saved games/TOWN/A.SAV"));

    assertThat(dayOf(FORMAT.read(file))).isEqualTo(2);
    assertThat(filesIn(folder)).hasSize(1);
  }

  @Test
  void generatedFilesStayInAFolderWhoseNameHasAnotherCase() throws IOException {
    Path sources = Files.createDirectories(folder.resolve("src\\Game"));
    generate("game/Hero.java", "game/Old.java");

    generate("game/Hero.java");

    assertThat(filesIn(sources)).containsExactly("Hero.java");
  }

  private void generate(String... names) throws IOException {
    OutputPlan plan = new OutputPlan("Game");
    plan.plan(
        folder.resolve("src"),
        List.of(new Backend.FileType(".java", "//")),
        Stream.of(names).collect(Collectors.toMap(name -> name, name -> "")));
    plan.apply();
  }
}
