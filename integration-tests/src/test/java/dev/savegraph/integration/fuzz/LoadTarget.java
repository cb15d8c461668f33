package dev.savegraph.integration.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.savegraph.SaveData;
import dev.savegraph.SaveFormat;
import dev.savegraph.SaveInfo;
import dev.savegraph.dynamic.DynamicGraph;
import dev.savegraph.error.InvalidGraphException;
import dev.savegraph.error.SaveException;
import dev.savegraph.internal.file.SaveFile;
import dev.savegraph.tools.CheckedSave;
import dev.savegraph.tools.JsonExport;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.zip.Deflater;

/** Every way to read a save. The seal is made right first, so that validation stands alone. */
final class LoadTarget implements Target {
  private static final SaveFormat STRICT =
      Samples.FORMAT.withMigration(
          1, graph -> graph.all("Hero").forEach(hero -> hero.set("health", 1)));
  private static final SaveFormat LENIENT =
      STRICT.withUnknownDataDropped().withMissingTargetsSkipped();
  private static final SaveFormat KEEPING = LENIENT.withUnknownDataKept();

  /** What docs/format.md has readers accept, though no writer can write it. */
  private static final Pattern ONLY_READABLE =
      Pattern.compile("holds a weak reference|not in the save|of another outside object");

  /**
   * A note can give a collection, an adapter or {@code readObject} values that their own code
   * refuses.
   */
  private static final Pattern BY_OTHER_CODE =
      Pattern.compile(
          "(?s)Chest.*(could not be filled|could not read itself|failed in the adapter)");

  @Override
  public List<byte[]> seeds() {
    List<byte[]> seeds = new ArrayList<>();
    List<byte[]> saves = Samples.inBothFormats(6);
    saves.add(STRICT.toBytes(Existing.withNotes()));
    for (byte[] save : saves) {
      SaveFile file = new SaveFile(save);
      byte[] graph = Envelope.graphBuffer(save);
      // Level 0 leaves the bytes of the graph where the fuzzer can change them.
      byte[] stored = Envelope.deflate(graph, Deflater.NO_COMPRESSION, true);
      seeds.add(save);
      seeds.add(CheckedSave.of(save).toBytes(true));
      if (file.format() > 1) {
        // An envelope has no add-ons, so no reader would get as far as its graph.
        continue;
      }
      seeds.add(Envelope.plain(file.schemaName(), file.version(), file.descriptorText(), graph));
      seeds.add(
          Envelope.packed(
              file.schemaName(), file.version(), file.descriptorText(), stored, graph.length));
    }
    return seeds;
  }

  @Override
  public boolean accepts(byte[] input) throws IOException {
    byte[] file = Envelope.resealed(input);
    SaveInfo info = info(file);
    DynamicGraph graph = unlessRefused(() -> DynamicGraph.open(file));
    if (graph != null) {
      assertThat(info.summary().entries()).isEqualTo(graph.summary());
      JsonExport.write(CheckedSave.of(file), OutputStream.nullOutputStream());
      byte[] again = saved(graph::toBytes);
      assertThat(again == null ? null : DynamicGraph.open(again).toBytes()).isEqualTo(again);
    }
    SaveData data = unlessRefused(() -> LENIENT.read(file));
    if (data != null) {
      unlessRefused(() -> STRICT.read(file));
      byte[] again = saved(() -> STRICT.toBytes(data));
      if (again != null) {
        // A cross reference leaves the new save if only a weak one or none kept its target.
        assertThat(LENIENT.read(again).names()).isEqualTo(data.names());
      }
    }
    if (graph != null) {
      keepsUnknownData(file, graph);
      unlessRefused(() -> KEEPING.withAddOnDropped("Magic").read(file));
    }
    return graph != null;
  }

  /** Whatever loads with dormant data also saves, as a file that loads again and has that data. */
  private static void keepsUnknownData(byte[] file, DynamicGraph stored) {
    SaveData data = unlessRefused(() -> KEEPING.read(file));
    byte[] again = data == null ? null : saved(() -> KEEPING.toBytes(data));
    if (again != null) {
      assertThat(KEEPING.read(again).names()).isEqualTo(data.names());
      assertThat(DynamicGraph.open(again).schema().addOns()).isEqualTo(stored.schema().addOns());
    }
  }

  private static SaveInfo info(byte[] file) throws IOException {
    try {
      return SaveInfo.read(new ByteArrayInputStream(file));
    } catch (SaveException e) {
      return refused(e);
    }
  }

  private static <T> T unlessRefused(Supplier<T> load) {
    try {
      return load.get();
    } catch (SaveException e) {
      return refused(e);
    }
  }

  /** A refusal may not hide a fault of the runtime, nor a lack of memory, as its cause. */
  @SuppressWarnings("TypeParameterUnusedInFormals")
  private static <T> T refused(SaveException refusal) {
    if (BY_OTHER_CODE.matcher(String.valueOf(refusal.getMessage())).find()) {
      return null;
    }
    for (Throwable cause = refusal; cause != null; cause = cause.getCause()) {
      if (!(cause instanceof SaveException || cause instanceof IllegalArgumentException)) {
        throw refusal;
      }
    }
    return null;
  }

  private static byte[] saved(Supplier<byte[]> save) {
    try {
      return save.get();
    } catch (InvalidGraphException e) {
      if (ONLY_READABLE.matcher(e.getMessage()).find()) {
        return null;
      }
      throw e;
    }
  }
}
