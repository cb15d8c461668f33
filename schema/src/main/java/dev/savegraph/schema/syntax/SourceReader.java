package dev.savegraph.schema.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.savegraph.schema.diagnostic.Diagnostic;
import dev.savegraph.schema.diagnostic.DiagnosticCode;
import dev.savegraph.schema.diagnostic.SchemaException;
import dev.savegraph.schema.source.Source;
import dev.savegraph.schema.source.Span;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Reads files as UTF-8 text, and says so if one has another encoding. */
public final class SourceReader {
  /** The size of the largest file that is read. */
  public static final int MAX_BYTES = 16 << 20;

  private static final String SAVE_AS_UTF8 = "save the file with the encoding UTF-8";

  private SourceReader() {}

  /**
   * Reads a UTF-8 file, named by its path.
   *
   * @throws SchemaException if the file has another encoding or is too large
   */
  public static Source read(Path file) throws IOException, SchemaException {
    try (InputStream in = Files.newInputStream(file)) {
      return decode(file.toString(), in.readNBytes(MAX_BYTES + 1));
    }
  }

  /** Reads each file as {@link #read} does, and reports all that fail together. */
  public static List<Source> readAll(List<Path> files) throws IOException, SchemaException {
    List<Source> sources = new ArrayList<>();
    List<Diagnostic> problems = new ArrayList<>();
    for (Path file : files) {
      try {
        sources.add(read(file));
      } catch (SchemaException e) {
        problems.addAll(e.diagnostics());
      }
    }
    if (!problems.isEmpty()) {
      throw new SchemaException(problems);
    }
    return sources;
  }

  /** As {@link #read}, for the content of a file. */
  public static Source decode(String name, byte[] bytes) throws SchemaException {
    Span start = new Source(name, "").span(0, 0);
    if (bytes.length > MAX_BYTES) {
      throw new SchemaException(
          DiagnosticCode.TOO_LARGE
              .at(start, "the file is larger than " + (MAX_BYTES >> 20) + " MiB")
              .withHint("split it into several files"));
    }
    // Without a BOM, UTF-16 is often valid UTF-8, so only its zero bytes give it away.
    if (IntStream.range(0, bytes.length).anyMatch(i -> bytes[i] == 0)) {
      throw new SchemaException(
          DiagnosticCode.NOT_UTF8
              .at(start, "the file is not UTF-8 text: it has zero bytes, as UTF-16 and binaries do")
              .withHint(SAVE_AS_UTF8));
    }
    ByteBuffer in = ByteBuffer.wrap(bytes);
    CharBuffer out = CharBuffer.allocate(bytes.length);
    if (UTF_8.newDecoder().decode(in, out, true).isError()) {
      int offset = new Source(name, out.flip().toString()).text().length();
      throw new SchemaException(
          DiagnosticCode.NOT_UTF8
              .at(
                  new Source(name, new String(bytes, UTF_8)).span(offset, offset + 1),
                  "the file is not UTF-8 text: byte 0x%02X belongs to another encoding"
                      .formatted(in.get()))
              .withHint(SAVE_AS_UTF8));
    }
    return new Source(name, out.flip().toString());
  }
}
