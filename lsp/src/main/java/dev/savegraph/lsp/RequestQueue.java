package dev.savegraph.lsp;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.eclipse.lsp4j.jsonrpc.ResponseErrorException;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseError;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.jspecify.annotations.Nullable;

/**
 * Does all the work of the server on one thread, in the order of the editor's messages. So no state
 * needs a lock, and a request sees exactly the edits that came before it.
 */
final class RequestQueue {
  private final ExecutorService worker = newThread("savegraph-lsp");
  private final AtomicInteger waitingChanges = new AtomicInteger();
  private final Runnable afterChanges;
  private final Consumer<RuntimeException> log;

  /** {@code afterChanges} runs after a change, unless the next one has arrived already. */
  RequestQueue(Runnable afterChanges, Consumer<RuntimeException> log) {
    this.afterChanges = afterChanges;
    this.log = log;
  }

  /** A thread that does not keep the process alive, as one that waits for input would. */
  static ExecutorService newThread(String name) {
    return Executors.newSingleThreadExecutor(
        work -> {
          Thread thread = new Thread(work, name);
          thread.setDaemon(true);
          return thread;
        });
  }

  /** The error for a request that cannot be met. The editor shows its message. */
  static ResponseErrorException refusal(String message) {
    return new ResponseErrorException(
        new ResponseError(ResponseErrorCode.RequestFailed, message, null));
  }

  /** The work is skipped if the editor cancels the request before its turn. */
  <T> CompletableFuture<T> answer(Supplier<@Nullable T> work) {
    return CompletableFuture.supplyAsync(work, worker);
  }

  void change(Runnable change) {
    waitingChanges.incrementAndGet();
    worker.execute(
        () -> {
          boolean isLatest = waitingChanges.decrementAndGet() == 0;
          try {
            change.run();
            if (isLatest) {
              afterChanges.run();
            }
          } catch (RuntimeException e) {
            log.accept(e);
          }
        });
  }

  void close() {
    worker.shutdownNow();
  }
}
