package dev.savegraph.conformance.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * A running adapter. If it dies, hangs or breaks the protocol, that counts as a crash on the
 * present request, and the next request gets a new process.
 */
public final class AdapterProcess implements AutoCloseable {
  /** Starting and preparing may include a build. */
  private static final Duration BUILD_TIME = Duration.ofMinutes(10);

  private static final Duration ANSWER_TIME = Duration.ofMinutes(2);
  private static final int MAX_LOG_TAIL = 4000;

  private final ProcessBuilder builder;
  private final Path log;
  private final Request.Prepare preparation;
  private final Greeting greeting;
  private volatile @Nullable Connection connection;

  private record Connection(Process process, JsonLines lines) {}

  /**
   * Starts a command, and has it prepare the schemas.
   *
   * @param work a folder for the file that takes the adapter's standard error
   */
  public AdapterProcess(List<String> command, List<Path> schemas, Path work) throws IOException {
    log = Files.createTempFile(work, "adapter", ".log");
    builder = new ProcessBuilder(command).redirectError(log.toFile());
    preparation = new Request.Prepare(schemas.stream().map(Path::toString).toList());
    greeting = start();
  }

  public Greeting greeting() {
    return greeting;
  }

  /** Sends a request and waits for the answer. It throws only if the adapter cannot be started. */
  public Answer ask(Request request) throws IOException {
    if (connection == null) {
      start();
    }
    try {
      return exchange(request, Answer.class, ANSWER_TIME);
    } catch (IOException e) {
      return new Answer.Crashed(String.valueOf(e.getMessage()));
    }
  }

  private Greeting start() throws IOException {
    Process process = builder.start();
    connection =
        new Connection(
            process, new JsonLines(process.inputReader(UTF_8), process.outputWriter(UTF_8)));
    Greeting first = exchange(null, Greeting.class, BUILD_TIME);
    Answer answer = exchange(preparation, Answer.class, BUILD_TIME);
    if (!(answer instanceof Answer.Ok)) {
      throw failure(first.name() + " could not prepare the schemas: " + answer);
    }
    return first;
  }

  private <T> T exchange(@Nullable Request request, Class<T> type, Duration patience)
      throws IOException {
    JsonLines lines = Objects.requireNonNull(connection).lines();
    // A read from a pipe has no timeout, so it gets a thread, which ends with the process.
    FutureTask<@Nullable T> reply =
        new FutureTask<@Nullable T>(
            () -> {
              if (request != null) {
                lines.send(request);
              }
              return lines.receive(type);
            });
    Thread reader = new Thread(reply, "adapter");
    reader.setDaemon(true);
    reader.start();
    try {
      T message = reply.get(patience.toSeconds(), TimeUnit.SECONDS);
      if (message == null) {
        throw failure("the adapter ended");
      }
      return message;
    } catch (ExecutionException e) {
      throw failure("the adapter broke the protocol: " + e.getCause());
    } catch (TimeoutException e) {
      throw failure("the adapter gave no answer in " + patience.toMinutes() + " minutes");
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw failure("the run was interrupted");
    }
  }

  private IOException failure(String what) throws IOException {
    close();
    String printed = new String(Files.readAllBytes(log), UTF_8);
    String tail = printed.substring(Math.max(0, printed.length() - MAX_LOG_TAIL));
    return new IOException((what + "\n" + tail).strip());
  }

  @Override
  public void close() {
    Connection open = connection;
    if (open != null) {
      Process process = open.process();
      // A command such as `dotnet run` does its work in a child.
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly().onExit().join();
      connection = null;
    }
  }
}
