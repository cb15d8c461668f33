package dev.savegraph.cli;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.CodeActionContext;
import org.eclipse.lsp4j.CodeActionParams;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionParams;
import org.eclipse.lsp4j.DefinitionParams;
import org.eclipse.lsp4j.DidChangeTextDocumentParams;
import org.eclipse.lsp4j.DidCloseTextDocumentParams;
import org.eclipse.lsp4j.DidOpenTextDocumentParams;
import org.eclipse.lsp4j.DocumentFormattingParams;
import org.eclipse.lsp4j.DocumentSymbol;
import org.eclipse.lsp4j.DocumentSymbolParams;
import org.eclipse.lsp4j.FormattingOptions;
import org.eclipse.lsp4j.Hover;
import org.eclipse.lsp4j.HoverParams;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.InitializedParams;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.MessageActionItem;
import org.eclipse.lsp4j.MessageParams;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.PublishDiagnosticsParams;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.ReferenceContext;
import org.eclipse.lsp4j.ReferenceParams;
import org.eclipse.lsp4j.RenameParams;
import org.eclipse.lsp4j.ShowMessageRequestParams;
import org.eclipse.lsp4j.TextDocumentContentChangeEvent;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.eclipse.lsp4j.TextDocumentItem;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.VersionedTextDocumentIdentifier;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.eclipse.lsp4j.WorkspaceFolder;
import org.eclipse.lsp4j.jsonrpc.Launcher;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.lsp4j.launch.LSPLauncher;
import org.eclipse.lsp4j.services.LanguageClient;
import org.eclipse.lsp4j.services.LanguageServer;
import org.eclipse.lsp4j.services.TextDocumentService;

/**
 * An editor that runs {@code savegraph lsp} in another process. In its texts {@code ^} marks the
 * cursor, and {@code ~} stands for a comment with characters outside the BMP.
 */
final class EditorClient implements LanguageClient {
  static final String WIDE = "/*🙂𝄞*/";

  final List<String> logged = new CopyOnWriteArrayList<>();
  final Process process;
  final LanguageServer server;
  final TextDocumentService requests;

  private final Map<String, String> texts = new HashMap<>();
  private final Map<String, List<org.eclipse.lsp4j.Diagnostic>> problems =
      new ConcurrentHashMap<>();
  private Path current;
  private Position cursor = new Position();

  EditorClient(Path workspace, Map<String, Object> options) throws IOException {
    process = new ProcessBuilder(command()).redirectError(ProcessBuilder.Redirect.INHERIT).start();
    Launcher<LanguageServer> launcher =
        LSPLauncher.createClientLauncher(this, process.getInputStream(), process.getOutputStream());
    var unused = launcher.startListening();
    server = launcher.getRemoteProxy();
    requests = server.getTextDocumentService();
    InitializeParams params = new InitializeParams();
    params.setCapabilities(new ClientCapabilities());
    params.setWorkspaceFolders(List.of(new WorkspaceFolder(uri(workspace), "game")));
    params.setInitializationOptions(options);
    server.initialize(params).join();
    server.initialized(new InitializedParams());
  }

  static List<String> command() {
    return Run.inNewJvm("lsp");
  }

  static String uri(Path file) {
    return file.toUri().toString();
  }

  /** Opens the file with this text, or changes it to that, without saving. */
  void type(Path file, String marked) {
    String text = marked.replace("~", WIDE);
    String before = text.substring(0, Math.max(0, text.indexOf('^')));
    int line = (int) before.chars().filter(c -> c == '\n').count();
    cursor = new Position(line, before.length() - before.lastIndexOf('\n') - 1);
    current = file;
    send(uri(file), text.replace("^", ""));
  }

  private void send(String uri, String text) {
    if (texts.put(uri, text) == null) {
      requests.didOpen(
          new DidOpenTextDocumentParams(new TextDocumentItem(uri, "savegraph", 1, text)));
    } else {
      requests.didChange(
          new DidChangeTextDocumentParams(
              new VersionedTextDocumentIdentifier(uri, 2),
              List.of(new TextDocumentContentChangeEvent(text))));
    }
  }

  void closeAll() {
    texts
        .keySet()
        .forEach(
            uri ->
                requests.didClose(new DidCloseTextDocumentParams(new TextDocumentIdentifier(uri))));
    texts.clear();
  }

  TextDocumentIdentifier document() {
    return new TextDocumentIdentifier(uri(current));
  }

  Position cursor() {
    return cursor;
  }

  /** The code and the text of each diagnostic of a file. */
  List<String> problems(Path file) {
    // The server works in order, so any answer comes after the diagnostics of earlier edits.
    requests
        .definition(new DefinitionParams(document(), cursor))
        .exceptionally(closed -> null)
        .join();
    return problems.getOrDefault(uri(file), List.of()).stream()
        .map(it -> it.getCode().getLeft() + " " + textAt(uri(file), it.getRange()))
        .toList();
  }

  List<String> completions() {
    return requests.completion(new CompletionParams(document(), cursor)).join().getLeft().stream()
        .map(CompletionItem::getLabel)
        .toList();
  }

  Hover hover() {
    return requests.hover(new HoverParams(document(), cursor)).join();
  }

  List<String> definition() {
    return places(requests.definition(new DefinitionParams(document(), cursor)).join().getLeft());
  }

  List<String> references() {
    return places(
        requests
            .references(new ReferenceParams(document(), cursor, new ReferenceContext(true)))
            .join());
  }

  List<DocumentSymbol> outline() {
    return requests.documentSymbol(new DocumentSymbolParams(document())).join().stream()
        .map(Either::getRight)
        .toList();
  }

  List<CodeAction> fixes() {
    CodeActionParams params =
        new CodeActionParams(
            document(), new Range(cursor, cursor), new CodeActionContext(List.of()));
    return requests.codeAction(params).join().stream().map(Either::getRight).toList();
  }

  void rename(String name) {
    apply(requests.rename(new RenameParams(document(), cursor, name)).join());
  }

  void format() {
    var params = new DocumentFormattingParams(document(), new FormattingOptions(8, false));
    apply(uri(current), requests.formatting(params).join());
  }

  void apply(WorkspaceEdit edit) {
    edit.getChanges().forEach(this::apply);
  }

  private void apply(String uri, List<? extends TextEdit> edits) {
    String before = content(uri);
    StringBuilder text = new StringBuilder(before);
    for (int i = edits.size() - 1; i >= 0; i--) {
      Range range = edits.get(i).getRange();
      text.replace(
          index(before, range.getStart()),
          index(before, range.getEnd()),
          edits.get(i).getNewText());
    }
    send(uri, text.toString());
  }

  String text(Path file) {
    return content(uri(file)).replace(WIDE, "~");
  }

  String textAt(String uri, Range range) {
    String text = content(uri);
    return text.substring(index(text, range.getStart()), index(text, range.getEnd()));
  }

  private List<String> places(List<? extends Location> locations) {
    return locations.stream()
        .map(
            it ->
                "%s:%s %s"
                    .formatted(
                        Path.of(URI.create(it.getUri())).getFileName(),
                        it.getRange().getStart().getLine() + 1,
                        textAt(it.getUri(), it.getRange())))
        .toList();
  }

  private String content(String uri) {
    try {
      return texts.containsKey(uri) ? texts.get(uri) : Files.readString(Path.of(URI.create(uri)));
    } catch (IOException e) {
      throw new AssertionError(e);
    }
  }

  private static int index(String text, Position position) {
    int start = 0;
    for (int line = 0; line < position.getLine(); line++) {
      start = text.indexOf('\n', start) + 1;
    }
    return start + position.getCharacter();
  }

  @Override
  public void publishDiagnostics(PublishDiagnosticsParams params) {
    problems.put(params.getUri(), params.getDiagnostics());
  }

  @Override
  public void logMessage(MessageParams message) {
    logged.add(message.getMessage());
  }

  @Override
  public void showMessage(MessageParams message) {
    logMessage(message);
  }

  @Override
  public CompletableFuture<MessageActionItem> showMessageRequest(ShowMessageRequestParams params) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void telemetryEvent(Object event) {
    throw new UnsupportedOperationException();
  }
}
