package dev.savegraph.lsp;

import dev.savegraph.schema.lock.Lock;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.stream.Stream;
import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.CompletionOptions;
import org.eclipse.lsp4j.DidChangeConfigurationParams;
import org.eclipse.lsp4j.DidChangeWatchedFilesCapabilities;
import org.eclipse.lsp4j.DidChangeWatchedFilesParams;
import org.eclipse.lsp4j.DidChangeWatchedFilesRegistrationOptions;
import org.eclipse.lsp4j.FileSystemWatcher;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.InitializeResult;
import org.eclipse.lsp4j.InitializedParams;
import org.eclipse.lsp4j.MessageParams;
import org.eclipse.lsp4j.MessageType;
import org.eclipse.lsp4j.Registration;
import org.eclipse.lsp4j.RegistrationParams;
import org.eclipse.lsp4j.RenameOptions;
import org.eclipse.lsp4j.ServerCapabilities;
import org.eclipse.lsp4j.ServerInfo;
import org.eclipse.lsp4j.TextDocumentSyncKind;
import org.eclipse.lsp4j.TextDocumentSyncOptions;
import org.eclipse.lsp4j.WorkspaceClientCapabilities;
import org.eclipse.lsp4j.jsonrpc.Launcher;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.lsp4j.launch.LSPLauncher;
import org.eclipse.lsp4j.services.LanguageClient;
import org.eclipse.lsp4j.services.LanguageServer;
import org.eclipse.lsp4j.services.TextDocumentService;
import org.eclipse.lsp4j.services.WorkspaceService;

/** Serves one editor with the Language Server Protocol. */
public final class SchemaServer implements LanguageServer {
  private final Documents documents = new Documents();
  private final SchemaFinder finder = new SchemaFinder(documents);
  private final Analyses analyses = new Analyses(documents, finder);
  private final DiagnosticPublisher publisher = new DiagnosticPublisher(documents, analyses);
  private final RequestQueue queue = new RequestQueue(this::publish, this::log);
  private final CountDownLatch ended = new CountDownLatch(1);
  private final Launcher<LanguageClient> launcher;
  private volatile boolean isShutDown;
  private boolean canWatchFiles;

  private SchemaServer(InputStream in, OutputStream out, ExecutorService reader) {
    launcher = LSPLauncher.createServerLauncher(this, in, out, reader, null);
  }

  /** Serves until the editor says {@code exit} or goes away, and returns the exit status. */
  public static int serve(InputStream in, OutputStream out) {
    ExecutorService reader = RequestQueue.newThread("savegraph-lsp-reader");
    SchemaServer server = new SchemaServer(in, out, reader);
    try {
      var unused = server.launcher.startListening();
      // The reader has one thread, so this runs once the input has ended.
      reader.execute(server::exit);
      server.ended.await();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      reader.shutdown();
      server.queue.close();
    }
    return server.isShutDown ? 0 : 1;
  }

  @Override
  public CompletableFuture<InitializeResult> initialize(InitializeParams params) {
    canWatchFiles =
        Optional.ofNullable(params.getCapabilities())
            .map(ClientCapabilities::getWorkspace)
            .map(WorkspaceClientCapabilities::getDidChangeWatchedFiles)
            .map(DidChangeWatchedFilesCapabilities::getDynamicRegistration)
            .orElse(false);
    return queue.answer(
        () -> {
          analyses.configure(ServerSettings.of(params));
          return new InitializeResult(capabilities(), new ServerInfo("savegraph"));
        });
  }

  private static ServerCapabilities capabilities() {
    TextDocumentSyncOptions sync = new TextDocumentSyncOptions();
    sync.setOpenClose(true);
    sync.setChange(TextDocumentSyncKind.Full);
    sync.setSave(true);
    ServerCapabilities can = new ServerCapabilities();
    can.setTextDocumentSync(sync);
    can.setCodeActionProvider(true);
    can.setCompletionProvider(new CompletionOptions(false, List.of("@", "<")));
    can.setHoverProvider(true);
    can.setDefinitionProvider(true);
    can.setReferencesProvider(true);
    can.setDocumentSymbolProvider(true);
    can.setDocumentFormattingProvider(true);
    can.setRenameProvider(new RenameOptions(true));
    return can;
  }

  @Override
  public void initialized(InitializedParams params) {
    if (canWatchFiles) {
      List<FileSystemWatcher> watchers =
          Stream.of("**/*.save", "**/" + Lock.FILE_NAME)
              .map(glob -> new FileSystemWatcher(Either.forLeft(glob)))
              .toList();
      Registration watch =
          new Registration(
              "files",
              "workspace/didChangeWatchedFiles",
              new DidChangeWatchedFilesRegistrationOptions(watchers));
      var unused =
          launcher.getRemoteProxy().registerCapability(new RegistrationParams(List.of(watch)));
    }
  }

  @Override
  public CompletableFuture<Object> shutdown() {
    isShutDown = true;
    return queue.answer(() -> null);
  }

  @Override
  public void exit() {
    ended.countDown();
  }

  @Override
  public TextDocumentService getTextDocumentService() {
    return new DocumentRequests(queue, documents, analyses);
  }

  @Override
  public WorkspaceService getWorkspaceService() {
    return new WorkspaceService() {
      @Override
      public void didChangeConfiguration(DidChangeConfigurationParams params) {
        // The settings come with `initialize` alone.
      }

      @Override
      public void didChangeWatchedFiles(DidChangeWatchedFilesParams params) {
        queue.change(analyses::forgetAll);
      }
    };
  }

  private void publish() {
    publisher.publish(launcher.getRemoteProxy()::publishDiagnostics);
  }

  private void log(RuntimeException failure) {
    StringWriter trace = new StringWriter();
    failure.printStackTrace(new PrintWriter(trace));
    String message = "this is a bug in Savegraph; please report it with these lines\n" + trace;
    launcher.getRemoteProxy().logMessage(new MessageParams(MessageType.Error, message));
  }
}
