package dev.savegraph.integration.programs;

import static org.assertj.core.api.Assertions.assertThat;

import com.android.tools.r8.ClassFileResourceProvider;
import com.android.tools.r8.CompilationFailedException;
import com.android.tools.r8.CompilationMode;
import com.android.tools.r8.D8;
import com.android.tools.r8.D8Command;
import com.android.tools.r8.Diagnostic;
import com.android.tools.r8.DiagnosticsHandler;
import com.android.tools.r8.OutputMode;
import com.android.tools.r8.ProgramResource;
import com.android.tools.r8.R8;
import com.android.tools.r8.R8Command;
import com.android.tools.r8.origin.Origin;
import dev.savegraph.SaveFormat;
import dev.savegraph.gdx.GdxAdapters;
import dev.savegraph.integration.harness.Workspace;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.ZipFile;

/**
 * Desugars programs for Android's API 26 and shrinks them with R8, into class files that a JVM can
 * run. R8 desugars only on its way to dex code, so D8, which is the same code, does that first.
 */
final class AndroidBuild {
  private static final int API = 26;

  static {
    // Builds run R8 without the assertions of its developers, which a test's JVM would turn on.
    AndroidBuild.class.getClassLoader().setPackageAssertionStatus("com.android.tools.r8", false);
  }

  private static final List<String> FOR_THE_RUNNER =
      List.of(
          "-keep class " + ProgramRunner.class.getName() + " { public static void main(...); }",
          "-keepclassmembers class *.World { *** make(); *** play(); }",
          "-keep class *.GameSchema { *** FORMAT; }",
          "-dontwarn org.jetbrains.annotations.**,com.badlogic.**,kotlin.**",
          "-repackageclasses",
          "-allowaccessmodification");

  private static final DiagnosticsHandler QUIET =
      new DiagnosticsHandler() {
        @Override
        public void info(Diagnostic unusedRule) {}

        /** This R8 is older than the Kotlin, and warns of each class's metadata, which it drops. */
        @Override
        public void warning(Diagnostic warning) {
          if (!warning.getDiagnosticMessage().contains("otlin metadata")) {
            DiagnosticsHandler.super.warning(warning);
          }
        }
      };

  private AndroidBuild() {}

  /**
   * Makes one jar of the folder {@code classes} and the libraries, with the rules that users get.
   */
  static Path shrink(Path work) throws IOException, CompilationFailedException {
    Path desugared = work.resolve("desugared.jar");
    D8Command.Builder d8 =
        D8Command.builder(QUIET).setMinApiLevel(API).setMode(CompilationMode.RELEASE);
    List<String> rules = new ArrayList<>(FOR_THE_RUNNER);
    List<Path> inputs = new ArrayList<>(List.of(work.resolve("classes")));
    Stream.of(
            SaveFormat.class,
            com.google.flatbuffers.Table.class,
            org.objenesis.Objenesis.class,
            org.jspecify.annotations.Nullable.class,
            kotlin.Unit.class,
            GdxAdapters.class,
            com.badlogic.gdx.Gdx.class,
            com.badlogic.ashley.core.Engine.class)
        .map(ProgramLibraries::homeOf)
        .forEach(inputs::add);
    for (Path input : inputs) {
      try (FileSystem jar = Files.isDirectory(input) ? null : FileSystems.newFileSystem(input)) {
        for (Path file : Workspace.files(jar == null ? input : jar.getPath("/"))) {
          String name = file.toString().replace(File.separatorChar, '/');
          if (name.endsWith(".pro")) {
            rules.add(Files.readString(file));
          } else if (name.endsWith(".class")
              && !name.matches(".*(module-info|/gdx/(graphics|scenes|maps)/).*")) {
            d8.addClassProgramData(Files.readAllBytes(file), Origin.unknown());
          }
        }
      }
    }
    try (InputStream runner = ProgramRunner.class.getResourceAsStream("ProgramRunner.class")) {
      d8.addClassProgramData(runner.readAllBytes(), Origin.unknown());
    }
    for (Path file : Workspace.files(work.resolve("generated"))) {
      if (file.toString().endsWith(".pro")) {
        rules.add(Files.readString(file));
      }
    }
    JdkClasses jdk = new JdkClasses();
    D8.run(d8.addLibraryResourceProvider(jdk).setOutput(desugared, OutputMode.ClassFile).build());
    Path small = work.resolve("small.jar");
    R8.run(
        R8Command.builder(QUIET)
            .addProgramFiles(desugared)
            .addLibraryResourceProvider(jdk)
            .addProguardConfiguration(rules, Origin.unknown())
            .setProguardMapOutputPath(work.resolve("mapping.txt"))
            .setOutput(small, OutputMode.ClassFile)
            .build());
    try (ZipFile jar = new ZipFile(small.toFile())) {
      assertThat(jar.getEntry("dev/savegraph/SaveFormat.class"))
          .as("a class that is not renamed")
          .isNull();
      byte[] record = jar.getInputStream(jar.getEntry("records/World$Hit.class")).readAllBytes();
      assertThat(new String(record, StandardCharsets.ISO_8859_1))
          .doesNotContain("java/lang/Record");
    }
    return small;
  }

  /** The JDK in place of {@code android.jar}. */
  private static final class JdkClasses implements ClassFileResourceProvider {
    private static final byte JAVA_17 = 61;

    private final Map<String, Path> files = new HashMap<>();

    JdkClasses() throws IOException {
      for (String module : List.of("java.base", "java.prefs")) {
        Path root = FileSystems.getFileSystem(URI.create("jrt:/")).getPath("modules", module);
        for (Path file : Workspace.files(root)) {
          String name = root.relativize(file).toString();
          if (name.endsWith(".class") && !name.equals("module-info.class")) {
            files.put("L" + name.replace(".class", ";"), file);
          }
        }
      }
    }

    @Override
    public Set<String> getClassDescriptors() {
      return files.keySet();
    }

    @Override
    public ProgramResource getProgramResource(String descriptor) {
      try {
        if (!files.containsKey(descriptor)) {
          return null;
        }
        byte[] bytes = Files.readAllBytes(files.get(descriptor));
        bytes[7] = JAVA_17; // R8 refuses the classes of a JDK that is newer than itself.
        return ProgramResource.fromBytes(
            Origin.unknown(), ProgramResource.Kind.CF, bytes, Set.of(descriptor));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
