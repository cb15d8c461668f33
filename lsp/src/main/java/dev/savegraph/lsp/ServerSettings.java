package dev.savegraph.lsp;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.savegraph.compiler.Backends;
import dev.savegraph.compiler.backend.Backend;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.WorkspaceFolder;

/**
 * What the editor says when it starts the server.
 *
 * @param folders those of the workspace
 * @param bases jars and folders with the schemas that add-ons extend
 * @param targets the back ends whose limits apply
 */
record ServerSettings(List<Path> folders, List<Path> bases, List<Backend> targets) {
  static final ServerSettings DEFAULT =
      new ServerSettings(List.of(), List.of(), List.of(Backends.JAVA));

  @SuppressWarnings("deprecation") // Some editors send only the root.
  static ServerSettings of(InitializeParams params) {
    Stream<String> uris =
        params.getWorkspaceFolders() == null
            ? Stream.ofNullable(params.getRootUri())
            : params.getWorkspaceFolders().stream().map(WorkspaceFolder::getUri);
    List<Path> folders = uris.flatMap(uri -> Stream.ofNullable(Documents.pathOf(uri))).toList();
    Path root = folders.isEmpty() ? Path.of("").toAbsolutePath() : folders.get(0);
    List<Path> bases =
        option(params, "bases").stream().map(base -> root.resolve(base).normalize()).toList();
    List<Backend> targets =
        option(params, "targets").stream().map(ServerSettings::backend).toList();
    return new ServerSettings(folders, bases, targets.isEmpty() ? DEFAULT.targets : targets);
  }

  private static List<String> option(InitializeParams params, String name) {
    if (!(params.getInitializationOptions() instanceof JsonObject options) || !options.has(name)) {
      return List.of();
    }
    if (options.get(name) instanceof JsonArray items
        && items.asList().stream().allMatch(JsonElement::isJsonPrimitive)) {
      return items.asList().stream().map(JsonElement::getAsString).distinct().toList();
    }
    throw RequestQueue.refusal("the setting `" + name + "` must be a list of strings");
  }

  private static Backend backend(String name) {
    return Backends.named(name)
        .orElseThrow(() -> RequestQueue.refusal("the setting `targets` takes " + Backends.names()));
  }
}
