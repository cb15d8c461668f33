package dev.savegraph.tools;

import dev.savegraph.internal.io.AtomicFile;
import dev.savegraph.tools.internal.json.JsonSaveWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;

/** Writes a save as JSON from which {@link JsonImport} makes the same save again. */
public final class JsonExport {
  private JsonExport() {}

  /** Replaces a file atomically. If this fails, the old file is whole. */
  public static void write(CheckedSave save, Path file) throws IOException {
    AtomicFile.writeFrom(file, out -> write(save, out));
  }

  /** Writes UTF-8 and flushes it. The stream stays open. */
  public static void write(CheckedSave save, OutputStream stream) throws IOException {
    JsonSaveWriter.write(save.file, save.graph, stream);
  }
}
