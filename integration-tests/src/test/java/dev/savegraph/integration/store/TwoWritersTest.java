package dev.savegraph.integration.store;

import static dev.savegraph.integration.disk.Towns.FORMAT;
import static dev.savegraph.integration.disk.Towns.day;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import dev.savegraph.integration.disk.Child;
import dev.savegraph.store.SaveStore;
import dev.savegraph.store.Storage;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.prefs.Preferences;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Two stores or processes on one folder both succeed, and never see half of a commit. */
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD) // Against deadlocks.
class TwoWritersTest {
  @Test
  void twoStoresWriteAThousandTimesEach() throws Exception {
    Path folder = Jimfs.newFileSystem(Configuration.unix()).getPath("/saves");
    FutureTask<Void> other =
        new FutureTask<>(
            () -> {
              Writer.play(Storage.directory(folder), 10_000, 1000);
              return null;
            });
    new Thread(other).start();

    Writer.play(Storage.directory(folder), 0, 1000);
    other.get();

    checkEnd(folder, 1000);
  }

  @Test
  void twoProcessesWriteAndCommit(@TempDir Path folder) throws Exception {
    race(folder, 80);

    checkEnd(folder, 80);
  }

  @Test
  @EnabledOnOs(value = OS.LINUX, disabledReason = "elsewhere these would be the user's own")
  void twoProcessesShareTheJdksPreferences(@TempDir Path folder) throws Exception {
    race("preferences", 24, "-Djava.util.prefs.userRoot=" + folder);
  }

  @Test
  void aWriteWaitsForALockThatAnotherClassLoaderHolds(@TempDir Path folder) throws Exception {
    SaveStore store = SaveStore.directory(folder, FORMAT);
    FutureTask<Void> write =
        new FutureTask<>(
            () -> {
              store.write("auto", day(1));
              return null;
            });
    Thread writer = new Thread(write);
    try (FileChannel other = FileChannel.open(folder.resolve(".savegraph.lock"), CREATE, WRITE)) {
      other.lock();
      writer.start();
      while (writer.isAlive() && writer.getState() != Thread.State.TIMED_WAITING) {
        Thread.sleep(1);
      }

      assertThat(folder.resolve("auto.sav")).doesNotExist();
    }
    write.get();
    assertThat(Histories.of(store, "auto")).containsExactly(1);
  }

  @Test
  void aLockFileThatCannotBeOpenedStopsWritesButNotReads(@TempDir Path folder) throws Exception {
    SaveStore store = SaveStore.directory(folder, FORMAT);
    store.write("auto", day(1));
    Files.delete(folder.resolve(".savegraph.lock"));
    Files.createDirectory(folder.resolve(".savegraph.lock"));

    assertThatThrownBy(() -> store.write("auto", day(2))).hasMessageContaining(".savegraph.lock");
    assertThat(Histories.of(store, "auto")).containsExactly(1);
  }

  private static void race(Object... arguments) throws Exception {
    List<Process> both =
        List.of(Child.start(Writer.class, arguments), Child.start(Writer.class, arguments));
    try {
      for (Process each : both) {
        assertThat(each.inputReader(UTF_8).lines().anyMatch("ready"::equals)).isTrue();
      }
      for (int i = 0; i < 2; i++) {
        try (OutputStream start = both.get(i).getOutputStream()) {
          start.write(i);
        }
      }
      for (Process each : both) {
        List<String> output = each.inputReader(UTF_8).lines().toList();
        assertThat(each.waitFor()).as("%s", output).isZero();
      }
    } finally {
      both.forEach(Process::destroyForcibly);
    }
  }

  private static void checkEnd(Path folder, int writes) throws IOException {
    List<Integer> days = Histories.of(SaveStore.directory(folder, FORMAT), "auto");
    assertThat(days).hasSizeBetween(3, 5).doesNotHaveDuplicates();
    assertThat(days.get(0)).isIn(writes, 10_000 + writes);
  }

  static final class Writer {
    public static void main(String[] args) throws IOException {
      Storage storage =
          args[0].equals("preferences")
              ? Storage.preferences(Preferences.userRoot().node("my.game"))
              : Storage.directory(Path.of(args[0]));
      System.out.println("ready");
      play(storage, 10_000 * System.in.read(), Integer.parseInt(args[1]));
    }

    static void play(Storage storage, int start, int writes) throws IOException {
      try (SaveStore store = SaveStore.of(storage, FORMAT)) {
        for (int day = start + 1; day <= start + writes; day++) {
          store.write("auto", day(day));
          if (day % 8 == 1) {
            store.commit(CommitTest.set(day, 0));
          } else if (day % 2 == 0) {
            CommitTest.dayOfSet(store);
          }
        }
      }
    }
  }
}
