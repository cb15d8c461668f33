package dev.savegraph.integration.disk;

import static dev.savegraph.integration.disk.Towns.FORMAT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.savegraph.SaveData;
import dev.savegraph.SaveInfo;
import dev.savegraph.error.DamagedSaveException;
import dev.savegraph.error.NotASaveException;
import dev.savegraph.error.SaveException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** All the damage of each kind that a sealed save can suffer. */
class DamageTest {
  static List<Named<byte[]>> samples() {
    SaveData town = Towns.day(1).put(SaveData.MAIN, Towns.world(33));
    town.summary().setThumbnail(new byte[] {1, 2, 3});
    return List.of(
        Named.of("plain", FORMAT.toBytes(town)),
        Named.of("packed", FORMAT.withPacking().toBytes(town)),
        Named.of("plain and empty", FORMAT.toBytes(new SaveData())),
        Named.of("packed and empty", FORMAT.withPacking().toBytes(new SaveData())));
  }

  @ParameterizedTest
  @MethodSource("samples")
  void everyOtherLengthIsRefusedEvenWithoutTheGraph(byte[] whole) {
    for (int length = 0; length < whole.length + 20; length++) {
      byte[] file = Arrays.copyOf(whole, length);
      // The identifier ends at byte 8.
      Class<? extends SaveException> refusal =
          length < 8 ? NotASaveException.class : DamagedSaveException.class;
      if (length != whole.length) {
        assertThrows(refusal, () -> FORMAT.read(file), "length " + length);
        assertThrows(refusal, () -> info(file), "length " + length);
      }
    }
  }

  @ParameterizedTest
  @MethodSource("samples")
  void everyFlippedBitIsRefused(byte[] whole) throws IOException {
    SaveInfo right = info(whole);
    byte[] file = whole.clone();
    for (int bit = 0; bit < 8 * file.length; bit++) {
      file[bit / 8] ^= (byte) (1 << (bit % 8));
      assertThrows(DamagedSaveException.class, () -> FORMAT.read(file), "bit " + bit);
      assertNoWrongSummary(file, right);
      file[bit / 8] = whole[bit / 8];
    }
  }

  @ParameterizedTest
  @MethodSource("samples")
  void everyZeroedBlockIsRefused(byte[] whole) throws IOException {
    SaveInfo right = info(whole);
    for (int size : new int[] {1, 4, 8, 16, 24, 512, whole.length}) {
      for (int at = 0; at < whole.length; at++) {
        byte[] file = whole.clone();
        int end = Math.min(file.length, at + size);
        Arrays.fill(file, at, end, (byte) 0);
        // Without identifier, marker and trailer, nothing says that it was a save.
        Class<? extends SaveException> refusal =
            at > 0 && at < 8 && end > file.length - 8
                ? NotASaveException.class
                : DamagedSaveException.class;
        if (!Arrays.equals(file, whole)) {
          assertThrows(refusal, () -> FORMAT.read(file), size + " at " + at);
          assertNoWrongSummary(file, right);
        }
        if (end == file.length) {
          assertThrows(refusal, () -> info(file), "tail from " + at);
        }
      }
    }
  }

  private static void assertNoWrongSummary(byte[] file, SaveInfo right) throws IOException {
    SaveInfo info;
    try {
      info = info(file);
    } catch (SaveException refused) {
      return;
    }
    // Damage to the root's vtable can hide the summary, but not change it.
    if (!info.summary().entries().isEmpty()) {
      assertThat(info.summary().entries()).isEqualTo(right.summary().entries());
      assertThat(info.summary().thumbnail()).isEqualTo(right.summary().thumbnail());
    }
  }

  private static SaveInfo info(byte[] file) throws IOException {
    return SaveInfo.read(new ByteArrayInputStream(file));
  }
}
