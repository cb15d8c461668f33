package dev.savegraph.conformance.adapters;

import dev.savegraph.SaveData;
import dev.savegraph.SaveFormat;
import dev.savegraph.compiler.SchemaCompiler;
import dev.savegraph.conformance.protocol.Answer;
import dev.savegraph.conformance.protocol.Feature;
import dev.savegraph.conformance.protocol.Greeting;
import dev.savegraph.conformance.protocol.Request;
import dev.savegraph.error.Loss;
import dev.savegraph.error.SaveException;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/** The Java runtime with generated classes. */
public final class JavaAdapter extends AdapterServer {
  /** By the folder of the schema. */
  private final Map<Path, SaveFormat> formats = new HashMap<>();

  private JavaAdapter() {}

  public static void main(String[] args) throws IOException {
    String reason = "generated classes have no JSON form, so only the saves show their values";
    new JavaAdapter()
        .serve(
            new Greeting(
                "Java",
                Map.of(
                    Feature.VALUES,
                    reason,
                    Feature.SIDE_FIELDS,
                    "generated classes drop side fields",
                    Feature.KEEPING,
                    "generated classes hold only what their schema declares")));
  }

  /** One run of javac compiles the code of all schemas, as starting it takes most of the time. */
  @Override
  void prepare(List<Path> schemas) throws Exception {
    if (schemas.isEmpty()) {
      return;
    }
    Path classes = Files.createTempDirectory(schemas.get(0).getParent(), "classes");
    List<String> arguments =
        new ArrayList<>(
            List.of("-Xlint:all,-path", "-Werror", "-proc:none", "-d", classes.toString()));
    Map<Path, String> classNames = new HashMap<>();
    for (Path folder : schemas) {
      Path java = classes.resolve("source-" + folder.getFileName());
      var request = new SchemaCompiler.Request(List.of(folder), java, null).withLocked(true);
      String name = SchemaCompiler.compile(request).schema().schema().name();
      classNames.put(folder, folder.getFileName() + "." + name + "Schema");
      try (Stream<Path> files = Files.walk(java)) {
        files.map(Path::toString).filter(file -> file.endsWith(".java")).forEach(arguments::add);
      }
    }
    String[] javacArguments = arguments.toArray(String[]::new);
    if (ToolProvider.getSystemJavaCompiler().run(null, System.err, null, javacArguments) != 0) {
      throw new IOException("javac failed");
    }
    ClassLoader loader = new URLClassLoader(new URL[] {classes.toUri().toURL()});
    for (Path folder : schemas) {
      Class<?> type = loader.loadClass(classNames.get(folder));
      formats.put(folder, (SaveFormat) type.getField("FORMAT").get(null));
    }
  }

  @Override
  Answer load(Request.LoadSave request) throws IOException {
    SaveFormat format = Objects.requireNonNull(formats.get(Path.of(request.schema())));
    if (request.dropUnknown()) {
      format = format.withUnknownDataDropped();
    }
    for (Object step : request.emptySteps()) {
      format =
          step instanceof Integer version
              ? format.withMigration(version, graph -> {})
              : format.withMigration((String) step, graph -> {});
    }
    List<byte[]> files = new ArrayList<>(List.of(passedOn(request)));
    for (String neighbour : request.neighbours()) {
      files.add(Files.readAllBytes(Path.of(neighbour)));
    }
    SaveData data = format.readTogether(files.toArray(byte[][]::new)).get(0);
    // The targets in the neighbours are not saved along.
    format = format.withOutsideTargets();
    try {
      Files.write(Path.of(request.out(), "plain.sav"), format.toBytes(data));
      Files.write(Path.of(request.out(), "packed.sav"), format.withPacking().toBytes(data));
    } catch (SaveException e) {
      // The file has loaded, so this must not pass for its refusal.
      return new Answer.Crashed("what was loaded cannot be saved: " + e);
    }
    return new Answer.Ok(data.losses().stream().map(JavaAdapter::spell).toList());
  }

  /** The file, once each of the keepers has loaded and saved it. */
  private byte[] passedOn(Request.LoadSave request) throws IOException {
    byte[] file = Files.readAllBytes(Path.of(request.file()));
    for (String keeper : request.keepers()) {
      SaveFormat format = Objects.requireNonNull(formats.get(Path.of(keeper)));
      file = format.toBytes(format.withUnknownDataKept().read(file));
    }
    return file;
  }

  private static String spell(Loss loss) {
    String kind = loss.kind().name().toLowerCase(Locale.ROOT).replace('_', '-');
    return kind + " " + loss.count() + " " + loss.what();
  }
}
