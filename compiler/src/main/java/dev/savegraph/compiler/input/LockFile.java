package dev.savegraph.compiler.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.savegraph.internal.io.AtomicFile;
import dev.savegraph.schema.diagnostic.Diagnostic;
import dev.savegraph.schema.diagnostic.SchemaException;
import dev.savegraph.schema.lock.Lock;
import dev.savegraph.schema.lock.LockCache;
import dev.savegraph.schema.model.CheckedSchema;
import dev.savegraph.schema.source.Source;
import dev.savegraph.schema.syntax.SourceReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The lock on disk. It lies beside the file that has the {@code schema} line. */
public record LockFile(Path path, Lock lock) {
  /** Checks a schema against its lock, if it has one. {@code paths} are those that it came from. */
  public static LockFile read(
      CheckedSchema schema, List<Path> paths, List<Path> files, LockCache cache)
      throws IOException, SchemaException {
    Path path = Path.of(schema.schemaLine().span().source().name()).resolveSibling(Lock.FILE_NAME);
    if (Files.exists(path, LinkOption.NOFOLLOW_LINKS)) {
      return new LockFile(path, Lock.update(schema, source(path), cache));
    }
    // Starting afresh because the schema's line has moved would forget every old save.
    List<Path> elsewhere =
        Stream.concat(
                paths.stream().filter(Files::isDirectory).map(it -> it.resolve(Lock.FILE_NAME)),
                files.stream().map(file -> file.resolveSibling(Lock.FILE_NAME)))
            .distinct()
            .filter(Files::isRegularFile)
            .toList();
    for (Path other : elsewhere) {
      if (Lock.belongsTo(source(other), schema.schema().name())) {
        throw new SchemaException(
            Diagnostic.of(
                    "lock-misplaced",
                    other + " is not beside this line",
                    schema.schemaLine().span())
                .withHint("move it to " + path));
      }
    }
    return new LockFile(path, Lock.update(schema, null));
  }

  /** Refuses a lock that is missing, or does not match the schema. An older format will do. */
  public void requireCurrent() throws SchemaException {
    if (lock.isStale()) {
      String state = Files.exists(path) ? " does not match the schema" : " is missing";
      throw new SchemaException(
          Diagnostic.of("lock-stale", path + state, null)
              .withHint(
                  "compile once without --locked (in Maven and Gradle: locked), and commit the lock"));
    }
  }

  public void write() throws IOException {
    AtomicFile.write(path, lock.text().getBytes(UTF_8));
  }

  private static Source source(Path path) throws IOException, SchemaException {
    if (!Files.isRegularFile(path) || Files.size(path) > Lock.MAX_BYTES) {
      throw new SchemaException(
          Diagnostic.of("lock-damaged", path + " is not a file of at most 16 MiB", null)
              .withHint("restore it from version control"));
    }
    return SourceReader.read(path);
  }
}
