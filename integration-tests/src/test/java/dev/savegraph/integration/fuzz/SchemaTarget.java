package dev.savegraph.integration.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.savegraph.compiler.Backends;
import dev.savegraph.compiler.SchemaCompiler;
import dev.savegraph.compiler.backend.Backend;
import dev.savegraph.internal.schema.SchemaInvariants;
import dev.savegraph.internal.schema.SchemaText;
import dev.savegraph.schema.diagnostic.DiagnosticRenderer;
import dev.savegraph.schema.diagnostic.SchemaException;
import dev.savegraph.schema.lock.Lock;
import dev.savegraph.schema.model.CheckedSchema;
import dev.savegraph.schema.source.Source;
import dev.savegraph.type.Schema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A schema's text, through to its lock and the generated code. */
final class SchemaTarget implements Target {
  @Override
  public List<byte[]> seeds() throws IOException {
    List<byte[]> seeds = new ArrayList<>();
    for (String folder :
        List.of("src/test/save", "../compiler/src/test/schemas", "../schema/src/test/resources")) {
      try (Stream<Path> files = Files.walk(Path.of(folder))) {
        for (Path file : files.filter(it -> it.toString().endsWith(".save")).sorted().toList()) {
          seeds.add(Files.readAllBytes(file));
        }
      }
    }
    return seeds;
  }

  @Override
  public boolean accepts(byte[] input) throws SchemaException {
    CheckedSchema checked;
    Lock lock;
    try {
      checked = read(new String(input, UTF_8));
      lock = Lock.update(checked, null);
      for (Backend backend : Backends.ALL) {
        SchemaException.throwIfErrors(backend.check(lock.schema()));
        backend.generate(lock.schema());
      }
    } catch (SchemaException e) {
      return refused(e);
    }
    assertUsable(checked, lock);
    return true;
  }

  static CheckedSchema read(String text) throws SchemaException {
    return SchemaCompiler.analyze(List.of(new Source("fuzzed.save", text))).checked();
  }

  static boolean refused(SchemaException refusal) {
    assertThat(DiagnosticRenderer.render(refusal.diagnostics())).contains("error[");
    return false;
  }

  /** The runtime must accept what the compiler does, and the compiler the lock that it writes. */
  static void assertUsable(CheckedSchema checked, Lock lock) throws SchemaException {
    Schema schema = lock.schema().schema();
    SchemaInvariants.check(
        SchemaText.parse(schema.name(), schema.version(), SchemaText.print(schema)));
    assertThat(Lock.update(checked, new Source(Lock.FILE_NAME, lock.text())).text())
        .isEqualTo(lock.text());
  }
}
