package dev.savegraph.conformance.cases;

import dev.savegraph.compiler.SchemaCompiler;
import dev.savegraph.conformance.cases.CaseText.CaseEntry;
import dev.savegraph.conformance.cases.Check.IsRefused;
import dev.savegraph.conformance.cases.Check.Loads;
import dev.savegraph.conformance.protocol.Feature;
import dev.savegraph.schema.diagnostic.SchemaException;
import dev.savegraph.type.Schema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Plays the entries of one conversion case in order, as {@code conversions/README.md} defines them.
 * What a case says of the compiler is checked here, and what it says of a load becomes a check.
 */
final class ConversionCase {
  private static final Pattern ERROR_CODE = Pattern.compile("error\\[([a-z-]+)]");

  private final CaseText text;
  private final Deque<CaseEntry> remaining;
  private final Path work;

  /** Where the schema is edited and compiled, as in a user's project. */
  private final Path project;

  private final List<Check> checks = new ArrayList<>();
  private final List<Path> neighbours = new ArrayList<>();
  private final List<SchemaFolder> keepers = new ArrayList<>();
  private @Nullable Schema schema;
  private @Nullable SchemaFolder published;
  private @Nullable Path save;

  private ConversionCase(CaseText text, Path work) throws IOException {
    this.text = text;
    this.work = work;
    remaining = new ArrayDeque<>(text.entries());
    project = Files.createTempDirectory(work, "case");
  }

  static List<Check> checksOf(CaseText text, Path work) throws IOException {
    ConversionCase played = new ConversionCase(text, work);
    while (!played.remaining.isEmpty()) {
      CaseEntry entry = played.remaining.remove();
      try {
        played.play(entry);
      } catch (IOException | SchemaException | RuntimeException e) {
        throw new IOException(text.file() + ":" + entry.line() + ": " + e.getMessage(), e);
      }
    }
    return played.checks;
  }

  private void play(CaseEntry entry) throws IOException, SchemaException {
    switch (entry.key()) {
      case "row" -> {}
      case "lock" -> Files.writeString(project.resolve(SchemaFolder.LOCK), entry.text() + "\n");
      case "mark" -> Files.copy(project.resolve(SchemaFolder.LOCK), marked(entry));
      case "reset" ->
          Files.copy(
              marked(entry),
              project.resolve(SchemaFolder.LOCK),
              StandardCopyOption.REPLACE_EXISTING);
      case "schema" -> edit(entry.text());
      case "save" -> {
        save = write(entry);
        keepers.clear();
      }
      case "keep" -> keepers.add(publish());
      case "neighbour" -> neighbours.add(write(entry));
      case "loads", "refused" -> addCheck(entry, List.of());
      case "with" -> addCheck(remaining.remove(), List.of(entry.text().split(", ", -1)));
      default -> throw new IOException("`" + entry.key() + "` is unknown or out of place");
    }
  }

  private Path write(CaseEntry graph) throws IOException {
    byte[] bytes = SchemaFolder.toSave(ShortJson.expand(graph.lines(), schema()), schema());
    return Files.write(project.resolve("line" + graph.line() + ".sav"), bytes);
  }

  private Path marked(CaseEntry entry) {
    return project.resolve(entry.text() + ".mark");
  }

  private void edit(String declarations) throws IOException, SchemaException {
    String head = declarations.startsWith("schema ") ? "" : "schema Game version 1;\n";
    Files.writeString(project.resolve("game.save"), head + declarations + "\n");
    published = null;
    List<String> expected = takeIfNext("error");
    try {
      compile();
    } catch (SchemaException e) {
      List<String> codes =
          ERROR_CODE.matcher(e.getMessage()).results().map(it -> it.group(1)).distinct().toList();
      if (!codes.equals(expected)) {
        throw e;
      }
      // A prototype or a mod can make such an edit all the same, so loads must cope with it.
      Files.delete(project.resolve(SchemaFolder.LOCK));
      compile();
      return;
    }
    if (!expected.isEmpty()) {
      throw new IOException("the compiler accepts this, but should report " + expected);
    }
  }

  private void compile() throws IOException, SchemaException {
    var request = new SchemaCompiler.Request(List.of(project), Map.of(), /* locked= */ false);
    schema = SchemaCompiler.compile(request).schema().schema();
  }

  private void addCheck(CaseEntry outcome, List<String> options)
      throws IOException, SchemaException {
    Set<Feature> needs = EnumSet.of(Feature.CONVERSION);
    List<Object> emptySteps = new ArrayList<>();
    for (String option : options) {
      if (option.equals("unknown data dropped")) {
        needs.add(Feature.DROPPING);
      } else if (option.startsWith("empty step from ")) {
        needs.add(Feature.MIGRATIONS);
        emptySteps.add(Integer.valueOf(option.substring(option.lastIndexOf(' ') + 1)));
      } else if (option.startsWith("empty step ")) {
        needs.add(Feature.MIGRATIONS);
        emptySteps.add(option.substring(option.lastIndexOf(' ') + 1));
      } else {
        throw new IOException("the option `" + option + "` is unknown");
      }
    }
    if (!keepers.isEmpty()) {
      needs.add(Feature.DORMANCY);
    }
    SchemaFolder folder = publish();
    String name =
        "conversions/%s:%s %s".formatted(text.file().getFileName(), outcome.line(), text.title());
    Path file = Objects.requireNonNull(save, "a `save` must come first");
    checks.add(
        new Check(
            name,
            folder,
            file,
            List.copyOf(neighbours),
            needs,
            emptySteps,
            List.copyOf(keepers),
            expected(outcome, folder)));
  }

  private SchemaFolder publish() throws IOException, SchemaException {
    published = published != null ? published : SchemaFolder.copyOf(project, work);
    return published;
  }

  private Check.Expectation expected(CaseEntry outcome, SchemaFolder folder) throws IOException {
    if (outcome.key().equals("refused")) {
      List<String> words = List.of(outcome.text().split("\\s+", -1));
      return new IsRefused(words.get(0), words.subList(1, words.size()));
    } else if (outcome.key().equals("loads")) {
      String graph = folder.canonical(ShortJson.expand(outcome.lines(), schema()));
      return new Loads(graph, takeIfNext("losses"));
    }
    throw new IOException("`loads` or `refused` must follow");
  }

  /** The lines of the next entry if it has this key, and else none. */
  private List<String> takeIfNext(String key) {
    boolean isNext = !remaining.isEmpty() && remaining.element().key().equals(key);
    return isNext ? remaining.remove().lines() : List.of();
  }

  private Schema schema() {
    return Objects.requireNonNull(schema, "a `schema` must come first");
  }
}
