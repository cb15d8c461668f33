package dev.savegraph.integration.manual;

import static java.util.stream.Collectors.joining;

import dev.savegraph.integration.harness.Workspace;
import dev.savegraph.schema.diagnostic.SchemaException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.commonmark.node.FencedCodeBlock;

/**
 * Compiles the schema and Java blocks of a page, by the rules in docs/architecture.md. Each block
 * keeps the line numbers that it has on the page, so the compilers' messages point there.
 */
final class Snippets {
  private static final Path CONTEXTS = Path.of("src/test/manual");

  private static final String IMPORTS =
      Stream.of(
              "dev.savegraph",
              "dev.savegraph.dynamic",
              "dev.savegraph.error",
              "dev.savegraph.store",
              "dev.savegraph.tools",
              "java.io",
              "java.nio.file",
              "java.util")
          .map(name -> "import " + name + ".*;")
          .collect(joining());

  private static final Pattern SCHEMA_LINE = Pattern.compile("(?m)^schema \\w+ version");
  private static final Pattern EXTENDS = Pattern.compile("(?m)^schema \\w+ version \\d+ extends");
  private static final Pattern PACKAGE = Pattern.compile("(?m)^package ([\\w.]+);");
  private static final Pattern IMPORT = Pattern.compile("\\bimport [\\w. *]+;");
  private static final Pattern TYPE =
      Pattern.compile("(?m)^(?:[a-z]+ )*(?:class|record|enum|interface) (\\w+)");
  private static final Pattern METHOD = Pattern.compile("(?m)^\\w[\\w<>\\[\\],.? ]* \\w+\\(.*\\{$");

  private final Page page;
  private final Path context;

  /** The latest schema of the page that is no add-on. */
  private String game;

  Snippets(Page page) {
    this.page = page;
    Path own = CONTEXTS.resolve(page.file().getFileName().toString().replace(".md", ""));
    context = Files.isDirectory(own) ? own : CONTEXTS.resolve("default");
  }

  /** Fails with the page and line of each error. A {@code schema} line starts a new program. */
  void compile() throws IOException {
    List<FencedCodeBlock> program = new ArrayList<>();
    for (FencedCodeBlock block : Page.find(page.document(), FencedCodeBlock.class)) {
      if (is(block, "save") && SCHEMA_LINE.matcher(block.getLiteral()).find()) {
        compile(program);
        program.clear();
      }
      if (is(block, "save") || is(block, "java")) {
        program.add(block);
      }
    }
    compile(program);
  }

  private void compile(List<FencedCodeBlock> blocks) throws IOException {
    if (blocks.isEmpty()) {
      return;
    }
    String schema = schema(blocks);
    if (!PACKAGE.matcher(schema).find()) {
      // Nested types cannot be imported from the unnamed package.
      schema += "package manual;";
    }
    String home = packageOf(schema, "manual");
    List<FencedCodeBlock> java = blocks.stream().filter(block -> is(block, "java")).toList();
    Map<String, String> sources = new HashMap<>();
    // The default context names the town's classes, which a page's own schema may not have.
    if (!java.isEmpty() || !context.endsWith("default")) {
      for (Path file : contextFiles(".java")) {
        addFile(sources, home, Files.readString(file), "");
      }
    }
    String imports =
        IMPORT
            .matcher(sources.getOrDefault(home + ".Context", ""))
            .results()
            .map(match -> match.group())
            .collect(joining("", "import " + home + ".Context.*;", ""));
    List<String> files = new ArrayList<>();
    for (FencedCodeBlock block : java) {
      String name = addFile(sources, home, asFile(block), imports);
      files.add(name.substring(name.lastIndexOf('.') + 1) + ".java");
    }
    build(schema, sources, files);
  }

  /** The page with all but its schema blocks blanked, and then the context's schema. */
  private String schema(List<FencedCodeBlock> blocks) throws IOException {
    StringBuilder text = new StringBuilder();
    for (FencedCodeBlock block : blocks) {
      if (is(block, "save")) {
        text.append("\n".repeat(Page.line(block) - (int) text.toString().lines().count()));
        text.append(block.getLiteral());
      }
    }
    for (Path file : contextFiles(".save")) {
      String more = Files.readString(file);
      if (!SCHEMA_LINE.matcher(text).find() || !SCHEMA_LINE.matcher(more).find()) {
        text.append(more);
      }
    }
    return text.toString();
  }

  private static String asFile(FencedCodeBlock block) {
    String code = "\n".repeat(Page.line(block)) + block.getLiteral();
    if (TYPE.matcher(code).find()) {
      return code;
    }
    String members =
        METHOD.matcher(code).find() ? code : "void run() throws Exception {" + code + "}";
    return "class Line" + Page.line(block) + " extends Context {" + members + "}";
  }

  /** Gives a file the package and imports that it does not state, and returns its class's name. */
  private String addFile(Map<String, String> sources, String home, String code, String imports) {
    String type = TYPE.matcher(code).results().findFirst().orElseThrow().group(1);
    String name = packageOf(code, home) + "." + type;
    String head = PACKAGE.matcher(code).find() ? "" : "package " + home + ";" + IMPORTS + imports;
    if (sources.put(name, head + code) != null) {
      throw new AssertionError(page + " and its context declare " + name + " twice");
    }
    return name;
  }

  private void build(String schema, Map<String, String> sources, List<String> blockFiles) {
    try (Workspace workspace = new Workspace()) {
      boolean isAddOn = EXTENDS.matcher(schema).find();
      workspace.build(isAddOn ? game : null, schema, sources);
      game = isAddOn ? game : schema;
    } catch (SchemaException e) {
      throw failure(e, List.of("schema.save"));
    } catch (AssertionError e) {
      throw failure(e, blockFiles);
    }
  }

  private AssertionError failure(Throwable cause, List<String> blockFiles) {
    String message = cause.getMessage();
    for (String file : blockFiles) {
      message =
          message.replaceAll(
              "(?m)^.*[/\\\\]" + Pattern.quote(file) + ":", Matcher.quoteReplacement(page + ":"));
    }
    return new AssertionError(page + " does not compile beside " + context + ":\n" + message);
  }

  private List<Path> contextFiles(String extension) throws IOException {
    try (Stream<Path> files = Files.list(context)) {
      return files.filter(file -> file.toString().endsWith(extension)).sorted().toList();
    }
  }

  private static String packageOf(String code, String otherwise) {
    Matcher line = PACKAGE.matcher(code);
    return line.find() ? line.group(1) : otherwise;
  }

  private static boolean is(FencedCodeBlock block, String language) {
    return block.getInfo().equals(language);
  }
}
