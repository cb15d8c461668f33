package dev.savegraph.integration.disk;

import static dev.savegraph.integration.disk.Towns.FORMAT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.savegraph.SaveData;
import dev.savegraph.SaveInfo;
import dev.savegraph.error.DamagedSaveException;
import dev.savegraph.error.NotASaveException;
import java.io.ByteArrayInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SaveInfoTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void tellsWhatASaveIs(boolean packed) throws IOException {
    byte[] image = Towns.day(2, 700_000).get("ballast", byte[].class);
    SaveData data = Towns.day(12, 100_000);
    data.summary().put("hero", "美咲").setThumbnail(image);
    Path file = folder.resolve("a.sav");
    (packed ? FORMAT.withPacking() : FORMAT).save(data, file);

    SaveInfo info = SaveInfo.read(file);

    assertThat(info.schemaName()).isEqualTo("Town");
    assertThat(info.version()).isEqualTo(1);
    assertThat(info.isPacked()).isEqualTo(packed);
    assertThat(info.summary().entries()).isEqualTo(Map.of("title", "Day 12", "hero", "美咲"));
    assertThat(info.summary().thumbnail()).isEqualTo(image);
  }

  @Test
  void theTrailerIsFoundWhereverTheHeadEnds() throws IOException {
    for (int size = 0; size < 2200; size++) {
      SaveData data = new SaveData().put("ballast", new byte[size]);
      data.summary().put("title", "x".repeat(size % 2 * 900));
      InputStream in = new ByteArrayInputStream(FORMAT.toBytes(data));

      assertThat(SaveInfo.read(in).summary().entries()).isEqualTo(data.summary().entries());
    }
  }

  @Test
  void readsAPipeThatGivesFewBytesAndCannotSkip() throws IOException {
    InputStream pipe =
        new FilterInputStream(new ByteArrayInputStream(FORMAT.toBytes(Towns.day(3, 50_000)))) {
          @Override
          public int read(byte[] bytes, int at, int count) throws IOException {
            return in.read(bytes, at, Math.min(count, 7));
          }

          @Override
          public long skip(long count) throws IOException {
            throw new IOException("Illegal seek");
          }
        };

    assertThat(SaveInfo.read(pipe).summary().get("title")).isEqualTo("Day 3");
  }

  @Test
  void saysWhatIsWrongWithAFile() throws IOException {
    Path file = folder.resolve("a.sav");
    byte[] whole = FORMAT.toBytes(Towns.day(3, 50_000));

    assertThatThrownBy(() -> SaveInfo.read(file)).isInstanceOf(NoSuchFileException.class);
    Files.writeString(file, "a text that is no save, and is long enough for one");
    assertThatThrownBy(() -> SaveInfo.read(file)).isInstanceOf(NotASaveException.class);
    Files.write(file, Arrays.copyOf(whole, 20_000));
    assertThatThrownBy(() -> SaveInfo.read(file))
        .isInstanceOf(DamagedSaveException.class)
        .hasMessageContaining("shorter than the " + whole.length + " bytes");
  }
}
