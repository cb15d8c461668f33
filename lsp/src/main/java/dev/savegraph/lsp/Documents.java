package dev.savegraph.lsp;

import dev.savegraph.compiler.IoMessages;
import dev.savegraph.schema.diagnostic.Diagnostic;
import dev.savegraph.schema.diagnostic.SchemaException;
import dev.savegraph.schema.source.Source;
import dev.savegraph.schema.source.Span;
import dev.savegraph.schema.syntax.SourceReader;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.jspecify.annotations.Nullable;

/**
 * The text of each file, as the editor has it or else as it is on disk, and the editor's terms for
 * places in it. Both the protocol and a {@link Span} count UTF-16 units.
 */
final class Documents {
  /**
   * A text that is open in the editor.
   *
   * @param path null if it is no file, such as a new text that has never been saved
   * @param content the text with its BOM and line ends, which the source lacks
   */
  record Document(String uri, @Nullable Path path, String content, Source source) {}

  private final Map<String, Document> openByName = new LinkedHashMap<>();

  static @Nullable Path pathOf(String uri) {
    try {
      // Editors differ in what they escape, and this takes both.
      URI parsed = new URI(uri.replace(" ", "%20").replace("[", "%5B").replace("]", "%5D"));
      return "file".equals(parsed.getScheme())
          ? Path.of(URI.create(parsed.toASCIIString())).normalize()
          : null;
    } catch (URISyntaxException | IllegalArgumentException e) {
      return null;
    }
  }

  /** The name of the source that a URI stands for. */
  static String nameOf(String uri) {
    Path path = pathOf(uri);
    return path == null ? uri : path.toString();
  }

  Document put(String uri, String content) {
    Document document = new Document(uri, pathOf(uri), content, new Source(nameOf(uri), content));
    openByName.put(document.source().name(), document);
    return document;
  }

  void close(String uri) {
    openByName.remove(nameOf(uri));
  }

  Collection<Document> open() {
    return openByName.values();
  }

  @Nullable Document find(String name) {
    return openByName.get(name);
  }

  Source read(Path file) throws SchemaException {
    Document document = find(file.toString());
    try {
      return document != null ? document.source() : SourceReader.read(file);
    } catch (IOException e) {
      throw new SchemaException(unreadable(e));
    }
  }

  static Diagnostic unreadable(IOException failure) {
    return Diagnostic.of("unreadable", IoMessages.describe(failure), null);
  }

  /** Null for a text that the editor cannot open, such as one inside a jar. */
  @Nullable Location location(Span span) {
    String name = span.source().name();
    Document document = find(name);
    if (document != null) {
      return new Location(document.uri(), range(span));
    }
    return new File(name).isFile()
        ? new Location(Path.of(name).toUri().toString(), range(span))
        : null;
  }

  Range range(Span span) {
    return new Range(position(span.source(), span.start()), position(span.source(), span.end()));
  }

  /** The index in the source's text. A position beyond a line or the text means its end. */
  int index(Source source, Position position) {
    int end = source.text().length();
    if (position.getLine() >= source.span(end, end).line()) {
      return end;
    }
    Span line = source.line(Math.max(0, position.getLine()) + 1);
    int column = position.getCharacter() - bomWidth(source, position.getLine());
    return line.start() + Math.max(0, Math.min(column, line.end() - line.start()));
  }

  /** The edits for each URI, with the line ends of the file that they go into. */
  WorkspaceEdit edit(List<SourceEdit> edits) {
    Map<String, List<TextEdit>> byUri = new LinkedHashMap<>();
    for (SourceEdit edit : edits) {
      Location place = location(edit.span());
      if (place == null) {
        throw RequestQueue.refusal(edit.span().source() + " cannot be edited");
      }
      Document document = find(edit.span().source().name());
      boolean isCrlf = document != null && document.content().contains("\r\n");
      String text = isCrlf ? edit.text().replace("\n", "\r\n") : edit.text();
      byUri
          .computeIfAbsent(place.getUri(), uri -> new ArrayList<>())
          .add(new TextEdit(place.getRange(), text));
    }
    return new WorkspaceEdit(byUri);
  }

  private Position position(Source source, int index) {
    int line = source.span(index, index).line();
    return new Position(line - 1, index - source.line(line).start() + bomWidth(source, line - 1));
  }

  private int bomWidth(Source source, int line) {
    Document document = line == 0 ? find(source.name()) : null;
    return document != null && document.content().startsWith("\uFEFF") ? 1 : 0;
  }
}
