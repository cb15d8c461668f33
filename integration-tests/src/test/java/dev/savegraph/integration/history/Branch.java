package dev.savegraph.integration.history;

import dev.savegraph.SaveFormat;
import dev.savegraph.dynamic.DynamicGraph;
import dev.savegraph.dynamic.DynamicObject;
import dev.savegraph.integration.harness.Workspace;
import dev.savegraph.schema.diagnostic.SchemaException;
import dev.savegraph.schema.lock.Lock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** One branch of a game's repository: it has a lock, and each release moves that on. */
final class Branch {
  private final Workspace workspace;

  /** Null before the first release. */
  String lock;

  /** Whether the last merge needed the lines of both sides to be kept. */
  boolean hadConflict;

  Branch(Workspace workspace) {
    this.workspace = workspace;
  }

  Branch fork() {
    Branch fork = new Branch(workspace);
    fork.lock = lock;
    return fork;
  }

  /** Compiles the schema {@code Game} and its generated classes. */
  SaveFormat release(int version, String declarations) throws IOException, SchemaException {
    Path file = Files.createDirectories(workspace.schemaFolder()).resolve(Lock.FILE_NAME);
    Files.deleteIfExists(file);
    if (lock != null) {
      Files.writeString(file, lock);
    }
    String head = "schema Game version " + version + "; package game;\n";
    SaveFormat format = workspace.build(head + declarations).format();
    lock = Files.readString(file);
    return format;
  }

  /** Merges the lock of another branch with git, and keeps both sides of any conflict. */
  void merge(Branch other, String baseLock) throws IOException, InterruptedException {
    hadConflict = !mergeFile(other, baseLock);
    if (hadConflict && !mergeFile(other, baseLock, "--union")) {
      throw new IOException("git merge-file --union failed");
    }
  }

  private boolean mergeFile(Branch other, String baseLock, String... options)
      throws IOException, InterruptedException {
    Path folder = workspace.schemaFolder().getParent();
    Path ours = Files.writeString(folder.resolve("ours"), lock);
    List<String> command = new ArrayList<>(List.of("git", "merge-file", "--quiet"));
    command.addAll(List.of(options));
    command.add(ours.toString());
    command.add(Files.writeString(folder.resolve("base"), baseLock).toString());
    command.add(Files.writeString(folder.resolve("theirs"), other.lock).toString());
    boolean isClean = new ProcessBuilder(command).start().waitFor() == 0;
    lock = isClean ? Files.readString(ours) : lock;
    return isClean;
  }

  /** A save whose root is a {@code World}. */
  static byte[] save(SaveFormat format, Consumer<DynamicGraph> fill) {
    DynamicGraph graph = DynamicGraph.empty(format.schema());
    graph.roots().put("main", graph.create("World"));
    fill.accept(graph);
    return graph.toBytes();
  }

  /** Loads a save into a release's classes, and saves it again. */
  static byte[] resave(SaveFormat format, byte[] save) {
    return format.toBytes(format.read(save));
  }

  /** The root as a release has it once it has loaded a save. */
  static DynamicObject load(SaveFormat format, byte[] save) {
    return DynamicGraph.open(resave(format, save)).root();
  }
}
