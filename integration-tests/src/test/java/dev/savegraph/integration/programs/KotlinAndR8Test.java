package dev.savegraph.integration.programs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.savegraph.integration.harness.Workspace;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jetbrains.kotlin.cli.common.ExitCode;
import org.jetbrains.kotlin.cli.jvm.K2JVMCompiler;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;

/**
 * Runs the programs of {@code src/test/kotlin} and some in Java, first as they are compiled and
 * then as R8 leaves them. Both compilers are slow, so each runs once for all programs.
 */
@Tag("external")
class KotlinAndR8Test extends ProgramsTest {
  private static final String IN_JAVA =
      "records|constants|static_tables|own_serialization|inner_classes|evicting_cache|ashley_engine";

  @Override
  List<Path> sources() throws IOException {
    List<Path> sources = super.sources();
    sources.removeIf(file -> !nameOf(file).matches(IN_JAVA));
    sources.addAll(Workspace.files(Path.of("src/test/kotlin")));
    return sources;
  }

  @Override
  void compile(List<Path> sources, Path classes) throws IOException {
    super.compile(sources.stream().filter(file -> !isKotlin(file)).toList(), classes);
    List<String> arguments =
        new ArrayList<>(List.of("-no-stdlib", "-no-reflect", "-jvm-target", "17"));
    arguments.addAll(
        List.of(
            "-cp",
            ProgramLibraries.homeOf(kotlin.Unit.class).toString(),
            "-d",
            classes.toString()));
    sources.stream()
        .filter(KotlinAndR8Test::isKotlin)
        .forEach(file -> arguments.add(file.toString()));
    ByteArrayOutputStream log = new ByteArrayOutputStream();
    ExitCode exit =
        new K2JVMCompiler()
            .exec(
                new PrintStream(log, true, StandardCharsets.UTF_8),
                arguments.toArray(String[]::new));
    assertThat(exit).as(log.toString(StandardCharsets.UTF_8)).isEqualTo(ExitCode.OK);
  }

  private static boolean isKotlin(Path source) {
    return source.toString().endsWith(".kt");
  }

  @Override
  @TestFactory
  Stream<DynamicTest> eachGoesOnAfterALoad() throws Exception {
    List<Path> sources = sources();
    List<String> names = build(sources);
    play(names, work.resolve("classes") + File.pathSeparator + CLASS_PATH);
    for (Path source : sources) {
      check(source);
    }
    assertThat(work.resolve("schemas/forms/game.save"))
        .content()
        .contains("name: string;", "nick: string?;", "rows: map<string, list<int32?>>;")
        .contains(
            "marks: array<string>;", "maybe: list<string>?;", "late: string?;", "item: any?;");
    assertThat(work.resolve("forms.save.txt"))
        .content()
        .endsWith(", 1, 9, [10, 11], no capture, null, 5, 1]");

    Path small = AndroidBuild.shrink(work);
    // R8 turns a call of HashMap.clone into one of the protected Object.clone, which a JVM's
    // verifier refuses.
    jvmOptions.addAll(List.of("-XX:-PrintWarnings", "-Xverify:none"));
    // The shrunk program must also load what the whole one has saved.
    run("load", names, small.toString());
    for (Path source : sources) {
      check(source);
    }
    play(names, small.toString());
    return sources.stream()
        .map(source -> DynamicTest.dynamicTest(nameOf(source) + " after R8", () -> check(source)));
  }
}
