package dev.savegraph.compiler;

import dev.savegraph.compiler.backend.Backend;
import dev.savegraph.compiler.csharp.CSharpBackend;
import dev.savegraph.compiler.fbs.FbsBackend;
import dev.savegraph.compiler.java.JavaBackend;
import dev.savegraph.compiler.typescript.TypeScriptBackend;
import java.util.List;

/** The back ends that the compiler has. A new one needs only its line in {@link #ALL}. */
public final class Backends {
  public static final Backend JAVA = new JavaBackend();
  public static final Backend FBS = new FbsBackend();
  public static final Backend TYPESCRIPT = new TypeScriptBackend();
  public static final Backend CSHARP = new CSharpBackend();

  public static final List<Backend> ALL = List.of(JAVA, FBS, TYPESCRIPT, CSHARP);

  private Backends() {}
}
