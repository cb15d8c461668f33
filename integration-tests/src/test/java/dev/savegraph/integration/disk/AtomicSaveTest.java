package dev.savegraph.integration.disk;

import static dev.savegraph.integration.disk.Towns.FORMAT;
import static dev.savegraph.integration.disk.Towns.day;
import static dev.savegraph.integration.disk.Towns.dayOf;
import static dev.savegraph.integration.disk.Towns.filesIn;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.savegraph.store.SaveStore;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class AtomicSaveTest {
  @TempDir Path folder;

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void linksSurviveEvenBeforeTheirFileExists() throws IOException {
    Path cloud = Files.createDirectory(folder.resolve("cloud"));
    Path inner = Files.createSymbolicLink(cloud.resolve("inner"), Path.of("real.sav"));
    Path link = Files.createSymbolicLink(folder.resolve("a.sav"), Path.of("cloud/inner"));

    for (int day = 1; day <= 2; day++) {
      FORMAT.save(day(day), link);

      assertThat(link).isSymbolicLink();
      assertThat(inner).isSymbolicLink();
      assertThat(dayOf(FORMAT.read(cloud.resolve("real.sav")))).isEqualTo(day);
    }
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aLoopOfLinksIsRefused() throws IOException {
    Path link = Files.createSymbolicLink(folder.resolve("a.sav"), Path.of("a.sav"));

    assertThatThrownBy(() -> FORMAT.save(day(1), link)).hasMessageContaining("a.sav");
    assertThat(link).isSymbolicLink();
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void permissionsSurviveAndReachTheBackups() throws IOException {
    Path linked = Files.createSymbolicLink(folder.resolve("linked"), folder);
    SaveStore store = SaveStore.directory(linked, FORMAT);
    store.write("a", day(0));
    assertThat(Files.getPosixFilePermissions(folder.resolve("a.sav")))
        .isEqualTo(Files.getPosixFilePermissions(Files.createFile(folder.resolve("plain"))));
    int day = 1;
    for (String mode : new String[] {"rw-------", "rw-rw-rw-", "r--------"}) {
      var permissions = PosixFilePermissions.fromString(mode);
      Files.setPosixFilePermissions(folder.resolve("a.sav"), permissions);

      store.write("a", day(day++));

      assertThat(Files.getPosixFilePermissions(folder.resolve("a.sav"))).isEqualTo(permissions);
      assertThat(Files.getPosixFilePermissions(folder.resolve("a.sav.1"))).isEqualTo(permissions);
    }
  }

  @Test
  @Tag("external") // Java cannot set an ACL, so Python does.
  @EnabledOnOs(OS.LINUX)
  void anAclSurvivesAndReachesTheBackups() throws Exception {
    // user::rw-, user:12345:rw-, group::---, mask::rw-, other::---
    String acl =
        "0200000001000600ffffffff020006003930000004000000ffffffff10000600ffffffff20000000ffffffff";
    SaveStore store = SaveStore.directory(folder, FORMAT);
    store.write("a", day(0));
    python("os.setxattr('a.sav', name, bytes.fromhex('" + acl + "'))");

    store.write("a", day(1));

    assertThat(dayOf(store.read("a"))).isEqualTo(1);
    assertThat(python("print(os.getxattr('a.sav', name).hex())")).isEqualTo(acl);
    assertThat(python("print(os.getxattr('a.sav.1', name).hex())")).isEqualTo(acl);
  }

  private String python(String statement) throws Exception {
    String script = "import os; name = 'system.posix_acl_access'; " + statement;
    ProcessBuilder command = new ProcessBuilder("python3", "-c", script);
    Process process = command.directory(folder.toFile()).redirectErrorStream(true).start();
    String output = process.inputReader().readLine();
    assertThat(process.waitFor()).as(statement).isZero();
    return output;
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aPipeOrDeviceIsWrittenToAndNotReplaced() throws Exception {
    Path pipe = folder.resolve("pipe");
    assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor()).isZero();
    FutureTask<Integer> reader = new FutureTask<>(() -> dayOf(FORMAT.read(pipe)));
    Thread thread = new Thread(reader);
    thread.setDaemon(true);
    thread.start();

    FORMAT.save(day(1), pipe);

    assertThat(Files.readAttributes(pipe, BasicFileAttributes.class).isOther()).isTrue();
    assertThat(reader.get(1, TimeUnit.MINUTES)).isEqualTo(1);
  }

  @Test
  void aFolderIsNotReplacedAndAMissingOneIsNamed() throws IOException {
    Path empty = Files.createDirectory(folder.resolve("a.sav"));
    Path lost = folder.resolve("missing/b.sav");

    assertThatThrownBy(() -> FORMAT.save(day(1), empty)).hasMessage(empty + ": it is a folder");
    assertThatThrownBy(() -> FORMAT.save(day(1), lost))
        .isInstanceOf(NoSuchFileException.class)
        .hasMessage(lost + ": no such folder");
    assertThat(empty).isEmptyDirectory();
    assertThat(filesIn(folder)).containsExactly("a.sav");
  }

  @Test
  void theLongestNameIsFine() throws IOException {
    Path file = folder.resolve("x".repeat(255));

    FORMAT.save(day(1), file);

    assertThat(dayOf(FORMAT.read(file))).isEqualTo(1);
  }

  @Test
  void aFileInAnArchiveIsReplaced() throws IOException {
    try (FileSystem zip =
        FileSystems.newFileSystem(folder.resolve("a.zip"), Map.of("create", "true"))) {
      FORMAT.save(day(1), zip.getPath("a.sav"));
      FORMAT.save(day(2), zip.getPath("a.sav"));

      assertThat(dayOf(FORMAT.read(zip.getPath("a.sav")))).isEqualTo(2);
      assertThat(filesIn(zip.getPath("/"))).containsExactly("a.sav");
    }
  }

  @Test
  void aSaveSweepsOnlyWhatWritersLeft() throws IOException {
    Files.createFile(folder.resolve(".savegraph-1234.tmp"));
    Files.createFile(folder.resolve("notes.tmp"));

    FORMAT.save(day(1), folder.resolve("a.sav"));

    assertThat(filesIn(folder)).containsExactly("a.sav", "notes.tmp");
  }

  @Test
  void threadsThatShareAFileEachLeaveItWhole() throws Exception {
    Path file = folder.resolve("a.sav");
    var tasks =
        IntStream.range(0, 4)
            .mapToObj(day -> new FutureTask<>(() -> saveAndLoad(day, file)))
            .toList();
    tasks.forEach(task -> new Thread(task).start());

    for (FutureTask<Integer> task : tasks) {
      assertThat(task.get()).isBetween(0, 3);
    }
    assertThat(filesIn(folder)).containsExactly("a.sav");
  }

  private static int saveAndLoad(int day, Path file) throws IOException {
    int found = -1;
    for (int i = 0; i < 10; i++) {
      FORMAT.save(day(day, 100_000 * day), file);
      found = dayOf(FORMAT.read(file));
    }
    return found;
  }

  @Test
  void aLargeSaveLeavesNoLargeNativeBuffer() throws IOException {
    Path file = folder.resolve("a.sav");
    long before = nativeBytes();

    FORMAT.save(day(1, 8 << 20), file);
    try (OutputStream out = Files.newOutputStream(file)) {
      FORMAT.save(day(2, 8 << 20), out);
    }

    assertThat(dayOf(FORMAT.read(file))).isEqualTo(2);
    assertThat(nativeBytes() - before).isLessThan(1 << 20);
  }

  private static long nativeBytes() {
    return ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class).stream()
        .mapToLong(BufferPoolMXBean::getMemoryUsed)
        .sum();
  }
}
