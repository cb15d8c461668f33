package dev.savegraph.conformance;

import dev.savegraph.conformance.cases.CaseFolders;
import dev.savegraph.conformance.cases.Check;
import dev.savegraph.conformance.cases.Check.IsRefused;
import dev.savegraph.conformance.cases.Check.Loads;
import dev.savegraph.conformance.cases.SchemaFolder;
import dev.savegraph.conformance.protocol.AdapterProcess;
import dev.savegraph.conformance.protocol.Answer;
import dev.savegraph.conformance.protocol.Feature;
import dev.savegraph.conformance.protocol.Request;
import dev.savegraph.error.SaveException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;

/**
 * Gives each check to each adapter. Where no conversion is involved, every adapter then also reads
 * what any of them wrote.
 */
public final class Runner {
  private static final int MAX_QUOTE = 300;

  private final Path work;
  private final Map<AdapterProcess, Report> reports = new LinkedHashMap<>();

  /**
   * The outputs that hold the graph of the present check. Most come again, and are costly to read.
   */
  private final Set<ByteBuffer> proven = new HashSet<>();

  /** The adapters are processes of their own, so all of them work on a check at once. */
  private final ExecutorService threads = Executors.newCachedThreadPool();

  private record Question(
      AdapterProcess adapter, Report report, Request request, Path out, Future<Answer> answer) {}

  private Runner(Path work) {
    this.work = work.toAbsolutePath();
  }

  /** Returns a report for each command. The files of the run stay in {@code work}. */
  public static List<Report> run(List<List<String>> commands, List<Check> checks, Path work)
      throws IOException {
    Runner runner = new Runner(work);
    List<Path> schemas =
        checks.stream()
            .flatMap(it -> Stream.concat(it.keepers().stream(), Stream.of(it.schema())))
            .map(SchemaFolder::path)
            .distinct()
            .toList();
    try {
      for (List<String> command : commands) {
        AdapterProcess adapter = new AdapterProcess(command, schemas, work);
        runner.reports.put(adapter, new Report(adapter.greeting()));
      }
      for (Check check : checks) {
        runner.run(check);
      }
    } finally {
      runner.threads.shutdownNow();
      runner.reports.keySet().forEach(AdapterProcess::close);
    }
    return List.copyOf(runner.reports.values());
  }

  /** The command that runs the main method of a class with this JVM's class path. */
  public static List<String> javaCommand(Class<?> main) {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    String classPath = System.getProperty("java.class.path");
    // Most of an adapter's time goes to javac, for which the second JIT costs more than it gains.
    return List.of(
        java, "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-cp", classPath, main.getName());
  }

  private void run(Check check) throws IOException {
    proven.clear();
    Map<String, Path> written = new LinkedHashMap<>();
    for (Report report : reports.values()) {
      report.start(check);
    }
    giveToAll(check, check.file(), check.name(), written);
    if (Set.of(Feature.KEEPING, Feature.SIDE_FIELDS).containsAll(check.needs())) {
      Set<ByteBuffer> seen = new HashSet<>();
      seen.add(ByteBuffer.wrap(Files.readAllBytes(check.file())));
      for (Map.Entry<String, Path> save : written.entrySet()) {
        if (seen.add(ByteBuffer.wrap(Files.readAllBytes(save.getValue())))) {
          String name = check.name() + ", as " + save.getKey();
          giveToAll(check, save.getValue(), name, new LinkedHashMap<>());
        }
      }
    }
  }

  /** Adds the saves of the adapters that pass to {@code written}, by a description of each. */
  private void giveToAll(Check check, Path file, String name, Map<String, Path> written)
      throws IOException {
    List<Question> questions = new ArrayList<>();
    for (Map.Entry<AdapterProcess, Report> entry : reports.entrySet()) {
      AdapterProcess adapter = entry.getKey();
      if (entry.getValue().firstLack(check).isPresent()) {
        continue;
      }
      Path out = Files.createTempDirectory(work, "out");
      Request request =
          new Request.LoadSave(
              check.schema().path().toString(),
              file.toString(),
              check.neighbours().stream().map(Path::toString).toList(),
              check.needs().contains(Feature.DROPPING),
              check.emptySteps(),
              check.keepers().stream().map(it -> it.path().toString()).toList(),
              out.toString());
      questions.add(
          new Question(
              adapter, entry.getValue(), request, out, threads.submit(() -> adapter.ask(request))));
    }
    for (Question question : questions) {
      AdapterProcess adapter = question.adapter();
      Optional<String> fault = judge(check, adapter, await(question.answer()), question.out());
      if (fault.isPresent()) {
        question.report().fail(check, name + "\n" + fault.get() + "\n" + question.request());
      } else if (check.expected() instanceof Loads) {
        for (Path save : CaseFolders.list(question.out(), "*.sav")) {
          written.put(save.getFileName() + " from " + adapter.greeting().name(), save);
        }
      }
    }
  }

  private static Answer await(Future<Answer> answer) throws IOException {
    try {
      return answer.get();
    } catch (ExecutionException e) {
      throw new IOException(String.valueOf(e.getCause()), e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IOException("the run was interrupted", e);
    }
  }

  /** What is wrong with an answer, if anything. */
  private Optional<String> judge(Check check, AdapterProcess adapter, Answer answer, Path out)
      throws IOException {
    if (answer instanceof Answer.Crashed crash) {
      return Optional.of("crashed: " + crash.message());
    } else if (check.expected() instanceof IsRefused expected) {
      if (!(answer instanceof Answer.Refused refusal) || !refusal.kind().equals(expected.kind())) {
        return Optional.of("should be refused as " + expected.kind() + ", but got " + answer);
      }
      return expected.names().stream()
          .filter(name -> !refusal.message().contains(name))
          .findFirst()
          .map(name -> "the refusal should name " + name + ", but says: " + refusal.message());
    }
    Loads expected = (Loads) check.expected();
    if (!(answer instanceof Answer.Ok ok)) {
      return Optional.of("should load, but got " + answer);
    } else if (!sorted(ok.losses()).equals(sorted(expected.losses()))) {
      return Optional.of("the losses should be " + expected.losses() + ", not " + ok.losses());
    }
    Set<Feature> lacks = adapter.greeting().lacks().keySet();
    List<Path> files = new ArrayList<>(CaseFolders.list(out, "*.sav"));
    if (files.isEmpty() && (!lacks.contains(Feature.WRITING) || lacks.contains(Feature.VALUES))) {
      return Optional.of("no save was written");
    } else if (!lacks.contains(Feature.VALUES)) {
      files.add(0, out.resolve("values.json"));
    }
    return files.stream()
        .flatMap(file -> compare(file, check.schema(), expected.graph()).stream())
        .findFirst();
  }

  private Optional<String> compare(Path file, SchemaFolder schema, String expected) {
    String actual;
    try {
      byte[] bytes = Files.readAllBytes(file);
      if (proven.contains(ByteBuffer.wrap(bytes))) {
        return Optional.empty();
      }
      actual =
          file.toString().endsWith(".sav")
              ? schema.canonical(bytes)
              : schema.canonical(Files.readString(file));
      if (actual.equals(expected)) {
        proven.add(ByteBuffer.wrap(bytes));
        return Optional.empty();
      }
    } catch (IOException | SaveException e) {
      return Optional.of(file.getFileName() + " cannot be used: " + e);
    }
    int same = Arrays.mismatch(actual.toCharArray(), expected.toCharArray());
    int from = Math.max(expected.lastIndexOf('\n', same - 1) + 1, same - MAX_QUOTE / 2);
    return Optional.of(
        "%s holds another graph\nexpected: %s\nbut has:  %s"
            .formatted(file.getFileName(), quote(expected, from), quote(actual, from)));
  }

  private static String quote(String text, int from) {
    String rest = text.substring(from, Math.min(text.length(), from + MAX_QUOTE));
    return rest.lines().findFirst().orElse("").strip();
  }

  private static List<String> sorted(List<String> lines) {
    return lines.stream().sorted().toList();
  }
}
