package dev.savegraph.integration.programs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.savegraph.compiler.SchemaCompiler;
import dev.savegraph.derive.SchemaDeriver;
import dev.savegraph.integration.harness.Workspace;
import dev.savegraph.schema.diagnostic.SchemaException;
import java.io.File;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.JavaCompiler;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Ordinary programs, written without Savegraph in mind, go on after a load in a new JVM as they
 * would have without one, on the schema that {@code derive} writes.
 *
 * <p>To add one, put {@code NAME.java} into {@code src/test/programs}, with {@code package NAME}
 * and a class {@code World} that has {@code static World make()} and {@code String play()}. It may
 * also have {@code static SaveFormat setUp(SaveFormat)}. A comment {@code Refused: TEXT} says that
 * its save must fail with that text. {@code -Dprograms=REGEX} picks some, {@code -Dprograms.folder}
 * names another folder, {@code -Dprograms.keep} one for the schemas and saves, and {@code
 * -Dprograms.java} a launcher.
 */
class ProgramsTest {
  private static final Pattern REFUSED = Pattern.compile("Refused: (.*?)\\s*\\*/", Pattern.DOTALL);
  static final String CLASS_PATH = System.getProperty("java.class.path");

  @TempDir static Path temporary;

  final Path work = Path.of(System.getProperty("programs.keep", temporary.toString()));
  final List<String> jvmOptions = new ArrayList<>();
  private final Map<String, String> problems = new HashMap<>();

  @TestFactory
  Stream<DynamicTest> eachGoesOnAfterALoad() throws Exception {
    List<Path> sources = sources();
    play(build(sources), work.resolve("classes") + File.pathSeparator + CLASS_PATH);
    return sources.stream()
        .map(source -> DynamicTest.dynamicTest(nameOf(source), () -> check(source)));
  }

  List<Path> sources() throws IOException {
    List<Path> sources =
        Workspace.files(Path.of(System.getProperty("programs.folder", "src/test/programs")));
    sources.removeIf(file -> !nameOf(file).matches(System.getProperty("programs", ".*")));
    Collections.sort(sources);
    return sources;
  }

  /** Fills the folder {@code classes}, and returns the names of the programs that have a schema. */
  List<String> build(List<Path> sources) throws IOException {
    Path classes = work.resolve("classes");
    compile(sources, classes);
    List<String> names = new ArrayList<>();
    for (Path source : sources) {
      if (derive(nameOf(source), Files.readString(source), classes)) {
        names.add(nameOf(source));
      }
    }
    javac(
        Workspace.files(work.resolve("generated")).stream()
            .filter(it -> it.toString().endsWith(".java"))
            .toList(),
        classes);
    return names;
  }

  void compile(List<Path> sources, Path classes) throws IOException {
    javac(sources, classes);
  }

  void play(List<String> names, String classPath) throws IOException, InterruptedException {
    for (String stage : List.of("save", "load", "reload")) {
      run(stage, names, classPath);
    }
  }

  static String nameOf(Path source) {
    return source.getFileName().toString().replaceAll("\\.\\w+$", "");
  }

  void check(Path source) throws IOException {
    String name = nameOf(source);
    assertThat(problems.get(name)).as("what derive says of " + name).isNull();
    String expected = Files.readString(work.resolve(name + ".save.txt"));
    Matcher refused = REFUSED.matcher(Files.readString(source));
    if (refused.find()) {
      assertThat(expected)
          .startsWith(ProgramRunner.FAILED)
          .contains(refused.group(1).replaceAll("\\s*\\n\\s*\\*\\s*", " "));
      return;
    }
    assertThat(expected).as(name).doesNotStartWith(ProgramRunner.FAILED);
    assertThat(Files.readString(work.resolve(name + ".load.txt")))
        .as(name + " after a load")
        .isEqualTo(expected);
    assertThat(Files.readString(work.resolve(name + ".reload.txt")))
        .as(name + " after a second save and load")
        .isEqualTo(expected);
  }

  /** Each program is derived by itself, with only the libraries that it imports from. */
  private boolean derive(String name, String source, Path classes) throws IOException {
    Path own = work.resolve("own").resolve(name);
    for (Path file : Workspace.files(classes.resolve(name))) {
      Files.copy(file, Files.createDirectories(own.resolve(name)).resolve(file.getFileName()));
    }
    List<Path> classPath = new ArrayList<>(List.of(own));
    classPath.addAll(ProgramLibraries.usedBy(source));
    Path schema = work.resolve("schemas").resolve(name);
    try {
      List<String> said =
          SchemaDeriver.derive(
                  new SchemaDeriver.Request(
                      classPath, "Game", List.of(name + ".World"), List.of(), List.of(), schema))
              .problems();
      if (!said.isEmpty()) {
        problems.put(name, String.join("\n", said));
        return false;
      }
      SchemaCompiler.compile(
          new SchemaCompiler.Request(
              List.of(schema), work.resolve("generated").resolve(name), null));
      return true;
    } catch (SchemaException e) {
      problems.put(name, e.getMessage());
      return false;
    }
  }

  private static void javac(List<Path> sources, Path classes) throws IOException {
    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    StringWriter log = new StringWriter();
    String path = Files.createDirectories(classes) + File.pathSeparator + CLASS_PATH;
    try (var files = javac.getStandardFileManager(null, null, null)) {
      // R8 reads no class files of a JDK that is newer than itself.
      List<String> options =
          List.of("--release=17", "-proc:none", "-nowarn", "-d", classes.toString(), "-cp", path);
      assertThat(
              javac
                  .getTask(
                      log, files, null, options, null, files.getJavaFileObjectsFromPaths(sources))
                  .call())
          .as(log.toString())
          .isTrue();
    }
  }

  void run(String stage, List<String> names, String classPath)
      throws IOException, InterruptedException {
    String java =
        System.getProperty(
            "programs.java", Path.of(System.getProperty("java.home"), "bin", "java").toString());
    List<String> command =
        new ArrayList<>(
            List.of(
                java,
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-cp",
                classPath,
                ProgramRunner.class.getName(),
                stage,
                work.toString()));
    command.addAll(1, jvmOptions);
    command.addAll(names);
    Path log = work.resolve(stage + ".log");
    Process process =
        new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile()).start();
    try {
      assertThat(process.waitFor(5, TimeUnit.MINUTES)).as("the stage " + stage + " ends").isTrue();
    } finally {
      process.destroyForcibly();
    }
    assertThat(Files.readString(log)).as("the output of the stage " + stage).isEmpty();
  }
}
