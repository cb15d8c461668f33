package dev.savegraph.integration.manual;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.commonmark.ext.heading.anchor.IdGenerator;
import org.commonmark.node.Code;
import org.commonmark.node.Heading;
import org.commonmark.node.Image;
import org.commonmark.node.Link;
import org.commonmark.node.Node;
import org.commonmark.node.Text;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LinksTest {
  @Test
  void everyLinkWithinTheRepositoryHasItsFileAndHeading() throws IOException {
    List<String> broken = new ArrayList<>();
    for (Page page : Page.manual()) {
      broken.addAll(brokenLinks(page));
    }
    assertThat(broken).isEmpty();
  }

  @Test
  void aBrokenLinkNamesItsPageAndLine() {
    Page page = Page.of("docs/new.md", "[a](format.md#the-seal)\n[b](format.md#no)\n![c](no.svg)");
    assertThat(brokenLinks(page))
        .containsExactly("docs/new.md:2: format.md#no", "docs/new.md:3: no.svg");
  }

  @ParameterizedTest
  @ValueSource(strings = {"README.md", "docs/README.md"})
  void theReadmeAndTheIndexLeadToEveryPage(String name) throws IOException {
    Page start = Page.read(Page.ROOT.resolve(name));
    List<Path> linked =
        Page.find(start.document(), Link.class).stream()
            .map(link -> URI.create(link.getDestination()))
            .filter(target -> !target.isAbsolute())
            .map(target -> start.file().resolveSibling(target.getPath()).normalize())
            .toList();
    assertThat(linked)
        .containsAll(
            Page.manual().stream()
                .filter(page -> !page.name().equals(name) && !page.name().equals("README.md"))
                .map(Page::file)
                .toList());
  }

  private static List<String> brokenLinks(Page page) {
    List<String> broken = new ArrayList<>();
    for (Node node : Page.find(page.document(), Node.class)) {
      String target =
          node instanceof Link link
              ? link.getDestination()
              : node instanceof Image image ? image.getDestination() : null;
      if (target != null && !resolves(page, URI.create(target))) {
        broken.add(page.place(node) + ": " + target);
      }
    }
    return broken;
  }

  private static boolean resolves(Page page, URI target) {
    if (target.isAbsolute()) {
      return true;
    }
    Path file =
        target.getPath().isEmpty() ? page.file() : page.file().resolveSibling(target.getPath());
    return Files.exists(file)
        && (target.getFragment() == null || anchors(file).contains(target.getFragment()));
  }

  private static List<String> anchors(Path file) {
    IdGenerator ids = IdGenerator.builder().build();
    return Page.find(Page.read(file).document(), Heading.class).stream()
        .map(heading -> Page.find(heading, Node.class).stream().map(LinksTest::words))
        .map(words -> ids.generateId(words.collect(joining())))
        .toList();
  }

  private static String words(Node node) {
    return node instanceof Text text
        ? text.getLiteral()
        : node instanceof Code code ? code.getLiteral() : "";
  }
}
