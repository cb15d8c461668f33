package dev.savegraph.integration.manual;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.commonmark.node.Node;
import org.commonmark.parser.IncludeSourceSpans;
import org.commonmark.parser.Parser;

/** A Markdown file, named by its path from the root of the repository. */
record Page(String name, Node document) {
  static final Path ROOT = Path.of("..");

  private static final Parser PARSER =
      Parser.builder().includeSourceSpans(IncludeSourceSpans.BLOCKS_AND_INLINES).build();

  static Page of(String name, String markdown) {
    return new Page(name, PARSER.parse(markdown));
  }

  static Page read(Path file) {
    try {
      return of(ROOT.relativize(file).toString().replace('\\', '/'), Files.readString(file));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The pages at the root and under docs. */
  static List<Page> manual() throws IOException {
    try (Stream<Path> top = Files.list(ROOT);
        Stream<Path> docs = Files.walk(ROOT.resolve("docs"))) {
      return Stream.concat(top, docs)
          .filter(file -> file.toString().endsWith(".md"))
          .sorted()
          .map(Page::read)
          .toList();
    }
  }

  /** The nodes of one kind below a node, in the order of the text. */
  static <T> List<T> find(Node parent, Class<T> kind) {
    List<T> found = new ArrayList<>();
    for (Node node = parent.getFirstChild(); node != null; node = node.getNext()) {
      if (kind.isInstance(node)) {
        found.add(kind.cast(node));
      }
      found.addAll(find(node, kind));
    }
    return found;
  }

  /** The line on which a node starts, from 1. */
  static int line(Node node) {
    return node.getSourceSpans().get(0).getLineIndex() + 1;
  }

  String place(Node node) {
    return name + ":" + line(node);
  }

  Path file() {
    return ROOT.resolve(name);
  }

  @Override
  public String toString() {
    return name;
  }
}
