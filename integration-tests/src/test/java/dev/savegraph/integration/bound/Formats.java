package dev.savegraph.integration.bound;

import dev.savegraph.SaveFormat;
import dev.savegraph.integration.harness.Program;
import dev.savegraph.integration.harness.Workspace;
import dev.savegraph.schema.diagnostic.SchemaException;

/** Compiles schemas over the classes that are nested in a test. */
final class Formats implements AutoCloseable {
  private final Workspace workspace = new Workspace();
  private final Class<?> test;

  Formats(Class<?> test) {
    this.test = test;
  }

  /** A {@code #} before a declaration binds it to the test's class of the same name. */
  Program build(String declarations) throws SchemaException {
    String bound =
        declarations.replaceAll(
            "#((?:abstract )?\\w+ (\\w+))", "@java(\"" + test.getName() + ".$2\") $1");
    return workspace.build("schema Game version 0; package game;\n" + bound);
  }

  SaveFormat of(String declarations) throws SchemaException {
    return build(declarations).format();
  }

  @SuppressWarnings("unchecked")
  static <T> T copy(SaveFormat format, T root) {
    return (T) format.fromBytes(format.toBytes(root), root.getClass());
  }

  @Override
  public void close() {
    workspace.close();
  }
}
