package dev.savegraph.integration;

import static org.assertj.core.api.Assertions.assertThat;

import dev.savegraph.integration.harness.Program;
import dev.savegraph.integration.harness.Reflection;
import dev.savegraph.integration.harness.Workspace;
import dev.savegraph.schema.diagnostic.SchemaException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Keeps the page's listing equal to what is written. {@code -Dgolden.update} rewrites it. */
class FormatExampleTest {
  private static final Path PAGE = Path.of("../docs/format-example.md");

  @Test
  void thePageListsWhatTheRuntimeWrites() throws IOException, SchemaException {
    String page = Files.readString(PAGE);
    String listing = explain(save(block(page, "save")));
    if (Boolean.getBoolean("golden.update")) {
      page = page.replace(block(page, "text"), listing);
      Files.writeString(PAGE, page);
    }

    assertThat(block(page, "text")).as("run with -Dgolden.update to refresh").isEqualTo(listing);
    // What the page's prose says, which a refresh does not touch.
    assertThat(listing)
        .contains("roots.keys = [1]", "roots.values = [2]", "animal.name = [3, 2]")
        .contains("dog.age = [7]", "friends.ends = [2]", "friends.items = [1, 2]");
  }

  private static byte[] save(String schema) throws SchemaException {
    try (Workspace workspace = new Workspace()) {
      Program program = workspace.build(schema);
      Object tom = program.create("Animal");
      Reflection.set(tom, "name", "Tom");
      Object rex = program.create("Dog");
      Reflection.set(rex, "name", "Rex");
      Reflection.set(rex, "age", (short) 7);
      Reflection.set(rex, "friends", List.of(tom, rex));
      return program.format().toBytes(rex);
    }
  }

  private static String explain(byte[] file) {
    Listing listing = new Listing(file);
    listing.ascii(4, 4, "file identifier");
    listing.ascii(8, 8, "seal");
    listing.number(16, 4, "  length");
    listing.number(20, 4, "  CRC-32");
    listing.ascii(file.length - 8, 8, "end of the seal");
    Listing.Table save = listing.root("Save").number(0, 2, "format").string(1, "schema");
    Listing.Table graph = save.number(2, 4, "version").string(3, "descriptors").table(6, "graph");
    graph.strings(0, "strings");
    graph.table(2, "roots").numbers(0, 4, "ends").numbers(1, 4, "keys").numbers(2, 4, "values");
    Listing.Table types = graph.table(5, "types1");
    range(types.table(0, "animal")).numbers(2, 4, "name");
    Listing.Table dog = range(types.table(1, "dog")).numbers(2, 2, "age");
    dog.table(3, "friends").numbers(0, 4, "ends").numbers(1, 4, "items");
    return listing.toString();
  }

  private static Listing.Table range(Listing.Table type) {
    return type.number(0, 4, "first_id").number(1, 4, "count");
  }

  private static String block(String page, String language) {
    String fence = "```" + language + "\n";
    int start = page.indexOf(fence) + fence.length();
    return page.substring(start, page.indexOf("```", start));
  }
}
