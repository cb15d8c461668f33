package dev.savegraph.integration.disk;

import static dev.savegraph.integration.disk.Towns.FORMAT;
import static dev.savegraph.integration.disk.Towns.day;
import static dev.savegraph.integration.disk.Towns.dayOf;
import static dev.savegraph.integration.disk.Towns.filesIn;
import static dev.savegraph.integration.disk.WatchedFileSystem.watch;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.savegraph.store.SaveStore;
import dev.savegraph.store.Slot;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@DisabledOnOs(value = OS.WINDOWS, disabledReason = "expects POSIX permissions and folder syncs")
class FaultInjectionTest {
  @TempDir Path folder;

  /** Fails one call and, if the disk stays broken, all after it. */
  private static final class Fault implements WatchedFileSystem.Hook {
    final int index;
    final boolean lasts;
    int calls;
    String failed;

    Fault(int index, boolean lasts) {
      this.index = index;
      this.lasts = lasts;
    }

    @Override
    public void before(String call, Path file) throws IOException {
      if (calls++ == index) {
        failed = Files.isDirectory(file) ? call + " folder" : call;
      } else if (!lasts || failed == null) {
        return;
      }
      throw new IOException("No space left on device");
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void eachCallOfASaveFailsInTurn(boolean lasts) throws IOException {
    Path file = folder.resolve("a.sav");
    Set<String> reported = new TreeSet<>();
    for (int index = 0; ; index++) {
      FORMAT.save(day(1), file);
      assertThat(filesIn(folder)).containsExactly("a.sav");
      Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r-----"));
      Fault fault = new Fault(index, lasts);

      Throwable thrown = catchThrowable(() -> FORMAT.save(day(2, 300_000), watch(file, fault)));

      // Only the folder's sync comes after the rename.
      boolean replaced = thrown == null || thrown.getMessage().contains("changed, but");
      assertThat(dayOf(FORMAT.read(file))).as(fault.failed).isEqualTo(replaced ? 2 : 1);
      assertThat(lasts || filesIn(folder).size() == 1).as(fault.failed).isTrue();
      if (fault.failed == null) {
        assertThat(thrown).isNull();
        break;
      } else if (thrown != null) {
        assertThat(thrown).isInstanceOf(IOException.class).hasMessageContaining("No space left");
        reported.add(fault.failed);
      } else {
        assertThat(fault.failed).isNotIn("write", "sync", "close", "rename", "sync folder");
      }
    }
    assertThat(reported)
        .contains("open", "setPermissions", "write", "sync", "close", "rename", "sync folder");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void eachCallOfAStoresWriteFailsInTurn(boolean lasts) throws IOException {
    for (int index = 0; ; index++) {
      Path slots = Files.createDirectory(folder.resolve("run" + index));
      Files.write(slots.resolve("a.sav.2"), FORMAT.toBytes(day(1)));
      Files.write(slots.resolve("a.sav.1"), FORMAT.toBytes(day(2)));
      Files.write(slots.resolve("a.sav"), FORMAT.toBytes(day(3)));
      Fault fault = new Fault(index, lasts);

      Throwable thrown =
          catchThrowable(() -> SaveStore.directory(watch(slots, fault), FORMAT).write("a", day(4)));

      SaveStore store = SaveStore.directory(slots, FORMAT);
      List<Integer> days = new ArrayList<>(List.of(dayOf(store.read("a"))));
      for (Slot backup : store.backups("a")) {
        days.add(dayOf(store.readBackup("a", backup.backup())));
      }
      assertThat(days.get(0)).isIn(thrown == null ? List.of(4) : List.of(3, 4));
      assertThat(days).hasSizeGreaterThan(1).isSortedAccordingTo(Comparator.reverseOrder());
      if (fault.failed == null) {
        assertThat(days).containsExactly(4, 3, 2);
        break;
      } else if (thrown != null) {
        assertThat(thrown).isInstanceOf(IOException.class);
      }
    }
  }

  @Test
  void aSlotHasItsFileBeforeEveryCall() throws IOException {
    SaveStore.directory(folder, FORMAT).write("a", day(0));
    Set<Integer> seen = new TreeSet<>();
    WatchedFileSystem.Hook read =
        (call, at) -> seen.add(dayOf(FORMAT.read(folder.resolve("a.sav"))));

    for (int i = 1; i <= 3; i++) {
      SaveStore.directory(watch(folder, read), FORMAT).write("a", day(i));
    }

    assertThat(seen).containsExactly(0, 1, 2, 3);
  }

  @Test
  void theFileIsSyncedBeforeTheRenameAndTheFolderAfterIt() throws IOException {
    List<String> calls = new ArrayList<>();

    FORMAT.save(day(1), watch(folder.resolve("a.sav"), (call, at) -> calls.add(call)));

    assertThat(calls).endsWith("write", "sync", "close", "rename", "open", "sync", "close");
  }

  @Test
  void aRenameThatIsRefusedForAMomentIsTriedAgain() throws IOException {
    Path file = folder.resolve("a.sav");
    FORMAT.save(day(1), file);

    FORMAT.save(day(2), watch(file, refusingRenames(4)));
    assertThatThrownBy(() -> FORMAT.save(day(3), watch(file, refusingRenames(100))))
        .isInstanceOf(AccessDeniedException.class)
        .hasMessageContaining("a.sav");

    assertThat(dayOf(FORMAT.read(file))).isEqualTo(2);
    assertThat(filesIn(folder)).containsExactly("a.sav");
  }

  private static WatchedFileSystem.Hook refusingRenames(int count) {
    AtomicInteger left = new AtomicInteger(count);
    return (call, at) -> {
      assertThat(call.equals("delete") && at.endsWith("a.sav")).isFalse();
      if (call.equals("rename") && left.getAndDecrement() > 0) {
        throw new AccessDeniedException(at.toString());
      }
    };
  }

  @ParameterizedTest
  @ValueSource(strings = {"Invalid argument", "Das Argument ist ungültig"})
  void aDriveWithoutLocksOrFolderSyncsIsFine(String words) throws IOException {
    WatchedFileSystem.Hook drive =
        (call, at) -> {
          if (call.equals("lock") || (call.equals("sync") && Files.isDirectory(at))) {
            throw new IOException(words);
          }
        };

    FORMAT.save(day(1), watch(folder.resolve("a.sav"), drive));

    SaveStore store = SaveStore.directory(watch(folder.resolve("slots"), drive), FORMAT);
    for (int i = 1; i <= 4; i++) {
      store.write("a", day(i));
      assertThat(dayOf(store.read("a"))).isEqualTo(i);
    }
    store.delete("a");

    assertThat(dayOf(FORMAT.read(folder.resolve("a.sav")))).isEqualTo(1);
  }

  @Test
  void aDriveThatSyncsNothingAfterTheRenameIsReported() {
    WatchedFileSystem.Hook drive =
        (call, at) -> {
          if (call.equals("sync") && Files.exists(folder.resolve("a.sav"))) {
            throw new IOException("Eingabe-/Ausgabefehler");
          }
        };

    assertThatThrownBy(() -> FORMAT.save(day(1), watch(folder.resolve("a.sav"), drive)))
        .hasMessageContaining("a.sav: changed, but it could not be synced: Eingabe");
  }

  @Test
  void anInterruptBeforeAnyCallStopsNothingAndStaysPending() throws IOException {
    Path file = folder.resolve("a.sav");
    for (int index = 0; ; index++) {
      AtomicInteger left = new AtomicInteger(index);
      WatchedFileSystem.Hook interrupt =
          (call, at) -> {
            if (left.getAndDecrement() == 0) {
              Thread.currentThread().interrupt();
            }
          };

      FORMAT.save(day(index), watch(file, interrupt));

      assertThat(dayOf(FORMAT.read(file))).isEqualTo(index);
      assertThat(Thread.interrupted()).isEqualTo(left.get() < 0);
      assertThat(filesIn(folder)).containsExactly("a.sav");
      if (left.get() >= 0) {
        break;
      }
    }
  }

  @Test
  void theNewFileIsNeverMoreOpenThanTheOld() throws IOException {
    Path file = folder.resolve("a.sav");
    FORMAT.save(day(1), file);
    var narrow = PosixFilePermissions.fromString("r--r-----");
    Files.setPosixFilePermissions(file, narrow);
    WatchedFileSystem.Hook check =
        (call, at) -> {
          for (String name : filesIn(folder)) {
            assertThat(narrow).containsAll(Files.getPosixFilePermissions(folder.resolve(name)));
          }
        };

    FORMAT.save(day(2), watch(file, check));

    assertThat(Files.getPosixFilePermissions(file)).isEqualTo(narrow);
  }

  @Test
  void otherWritersLeaveTheFileOfALiveOneAlone() throws IOException {
    List<String> calls = new ArrayList<>();
    WatchedFileSystem.Hook others =
        (call, at) -> {
          calls.add(call);
          if (call.equals("write")) {
            FORMAT.save(day(2), folder.resolve("thread.sav"));
            assertThat(catchThrowable(() -> Child.run(Save.class, folder.resolve("process.sav"))))
                .isNull();
            assertThat(at).exists();
          }
        };

    FORMAT.save(day(1), watch(folder.resolve("a.sav"), others));

    assertThat(Collections.frequency(calls, "write")).isEqualTo(1);
    assertThat(filesIn(folder)).containsExactly("a.sav", "process.sav", "thread.sav");
  }

  @Test
  void aWriterWhoseFileIsSweptAwayStartsAgain() throws IOException {
    AtomicInteger renames = new AtomicInteger();
    WatchedFileSystem.Hook sweep =
        (call, at) -> {
          if (call.equals("rename") && renames.getAndIncrement() == 0) {
            Files.delete(at);
          }
        };

    FORMAT.save(day(1), watch(folder.resolve("a.sav"), sweep));

    assertThat(dayOf(FORMAT.read(folder.resolve("a.sav")))).isEqualTo(1);
  }

  static final class Save {
    public static void main(String[] args) throws IOException {
      FORMAT.save(day(3), Path.of(args[0]));
    }
  }
}
