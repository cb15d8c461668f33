package dev.savegraph.integration.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.savegraph.schema.diagnostic.SchemaException;
import dev.savegraph.schema.lock.Lock;
import dev.savegraph.schema.model.CheckedSchema;
import dev.savegraph.schema.source.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A lock, against which one schema is checked and numbered. */
final class LockTarget implements Target {
  private static final Path FOLDER = Path.of("src/test/save/fuzzed");

  private final CheckedSchema schema;

  LockTarget() {
    try {
      schema = SchemaTarget.read(Files.readString(FOLDER.resolve("fuzzed.save")));
    } catch (IOException | SchemaException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public List<byte[]> seeds() throws IOException, SchemaException {
    List<String> locks = new ArrayList<>(List.of(Files.readString(FOLDER.resolve(Lock.FILE_NAME))));
    for (int version = 0; version <= 2; version++) {
      locks.add(Lock.update(SchemaTarget.read(Samples.EARLIER.formatted(version)), null).text());
    }
    locks.add(Lock.update(schema, new Source(Lock.FILE_NAME, locks.get(1))).text());
    // Merges: a slot and a number that two branches took, and a conflict.
    locks.add(locks.get(0).replace("field Point.y 1", "field Point.y 0").replace(" 66", " 65"));
    locks.add("<<<<<<< ours\n" + locks.get(0) + "=======\n" + locks.get(3) + ">>>>>>> theirs\n");
    return locks.stream().map(lock -> lock.getBytes(UTF_8)).toList();
  }

  @Override
  public boolean accepts(byte[] input) throws SchemaException {
    Lock lock;
    try {
      lock = Lock.update(schema, new Source(Lock.FILE_NAME, new String(input, UTF_8)));
    } catch (SchemaException e) {
      return SchemaTarget.refused(e);
    }
    SchemaTarget.assertUsable(schema, lock);
    return true;
  }
}
