package dev.savegraph.integration.disk;

import static dev.savegraph.integration.disk.Towns.FORMAT;
import static dev.savegraph.integration.disk.Towns.day;
import static dev.savegraph.integration.disk.Towns.dayOf;
import static dev.savegraph.integration.disk.Towns.filesIn;
import static org.assertj.core.api.Assertions.assertThat;

import dev.savegraph.store.SaveStore;
import dev.savegraph.store.Slot;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Kills a child process that saves in a loop, with SIGKILL where there is one. */
class KillTest {
  @TempDir Path folder;

  @Test
  @Tag("abridged")
  void aFewKillsLeaveTheSlotWhole() throws Exception {
    kill(4);
  }

  @Test
  @Tag("external") // For its time alone.
  void twoHundredKillsLeaveTheSlotWhole() throws Exception {
    assertThat(kill(200)).as("kills in the middle of a write").isGreaterThan(10);
  }

  /** Returns how many of the kills left a temporary file. */
  private int kill(int times) throws IOException, InterruptedException {
    SaveStore store = SaveStore.directory(folder, FORMAT);
    Random random = new Random(times);
    int interruptedWrites = 0;
    int day = 0;
    for (int i = 0; i < times; i++) {
      int confirmed = Child.killAtRandom(random, Saver.class, folder, day);

      day = dayOf(store.read("auto"));
      assertThat(day).isBetween(confirmed, confirmed + 1);
      for (Slot backup : store.backups("auto")) {
        // Beyond the rotating backups come the saves that earlier runs started from.
        int oldest = backup.backup() <= 2 ? day - 3 : 1;
        assertThat(dayOf(store.readBackup("auto", backup.backup()))).isBetween(oldest, day);
      }
      long litter = filesIn(folder).stream().filter(name -> name.endsWith(".tmp")).count();
      assertThat(litter).isLessThanOrEqualTo(1);
      interruptedWrites += (int) litter;
    }
    store.write("auto", day(0));
    assertThat(filesIn(folder))
        .allMatch(name -> name.startsWith("auto.sav") || name.equals(".savegraph.lock"));
    return interruptedWrites;
  }

  static final class Saver {
    public static void main(String[] args) throws IOException {
      SaveStore store = SaveStore.directory(Path.of(args[0]), FORMAT);
      // Printing fails, and so ends this, if the test is gone.
      for (int day = Integer.parseInt(args[1]) + 1; !System.out.checkError(); day++) {
        store.write("auto", day(day, 300_000));
        System.out.print(day + "\n");
      }
    }
  }
}
