package dev.savegraph.compiler;

import dev.savegraph.compiler.backend.Backend;
import dev.savegraph.compiler.csharp.CSharpBackend;
import dev.savegraph.compiler.fbs.FbsBackend;
import dev.savegraph.compiler.java.JavaBackend;
import dev.savegraph.compiler.typescript.TypeScriptBackend;
import java.util.List;
import java.util.Optional;

/** The back ends that the compiler has. A new one needs only its line in {@link #ALL}. */
public final class Backends {
  public static final Backend JAVA = new JavaBackend();
  public static final Backend FBS = new FbsBackend();
  public static final Backend TYPESCRIPT = new TypeScriptBackend();
  public static final Backend CSHARP = new CSharpBackend();

  public static final List<Backend> ALL = List.of(JAVA, FBS, TYPESCRIPT, CSHARP);

  private Backends() {}

  /** The back end of this name, if there is one. */
  public static Optional<Backend> named(String name) {
    return ALL.stream().filter(backend -> backend.name().equals(name)).findFirst();
  }

  /** All names with commas between them, for a message. */
  public static String names() {
    return String.join(", ", ALL.stream().map(Backend::name).toList());
  }
}
