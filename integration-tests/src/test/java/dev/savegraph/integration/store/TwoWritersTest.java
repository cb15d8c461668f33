package dev.savegraph.integration.store;

import static dev.savegraph.integration.disk.Towns.FORMAT;
import static dev.savegraph.integration.disk.Towns.day;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import dev.savegraph.integration.disk.Child;
import dev.savegraph.store.SaveStore;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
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
              Writer.play(folder, 10_000, 1000);
              return null;
            });
    new Thread(other).start();

    Writer.play(folder, 0, 1000);
    other.get();

    checkEnd(folder, 1000);
  }

  @Test
  void twoProcessesWriteAndCommit(@TempDir Path folder) throws Exception {
    Process other = Child.start(Writer.class, folder, 200);
    try (BufferedReader output = other.inputReader(UTF_8)) {
      assertThat(output.readLine()).isEqualTo("ready");

      Writer.play(folder, 0, 200);

      assertThat(output.lines()).isEmpty();
      assertThat(other.waitFor()).isZero();
    } finally {
      other.destroyForcibly();
    }
    checkEnd(folder, 200);
  }

  private static void checkEnd(Path folder, int writes) throws IOException {
    List<Integer> days = Histories.of(SaveStore.directory(folder, FORMAT), "auto");
    assertThat(days).hasSizeBetween(3, 5).doesNotHaveDuplicates();
    assertThat(days.get(0)).isIn(writes, 10_000 + writes);
  }

  static final class Writer {
    public static void main(String[] args) throws IOException {
      play(Path.of(args[0]), 20_000, 1);
      System.out.println("ready");
      play(Path.of(args[0]), 10_000, Integer.parseInt(args[1]));
    }

    static void play(Path folder, int start, int writes) throws IOException {
      try (SaveStore store = SaveStore.directory(folder, FORMAT)) {
        for (int day = start + 1; day <= start + writes; day++) {
          store.write("auto", day(day));
          if (day % 4 == 1) {
            store.commit(CommitTest.set(day, 0));
          }
          CommitTest.dayOfSet(store);
        }
      }
    }
  }
}
