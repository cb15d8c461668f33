package dev.savegraph.conformance;

import dev.savegraph.conformance.cases.CaseFolders;
import dev.savegraph.conformance.cases.Check;
import dev.savegraph.schema.diagnostic.SchemaException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command behind {@code conformance-tests/run}. */
@Command(name = "conformance-tests/run", description = "Puts an adapter to the conformance cases.")
public final class RunCommand implements Callable<Integer> {
  @Option(names = "--cases", hidden = true)
  Path cases = Path.of("conformance-tests");

  @Option(names = "--only", paramLabel = "TEXT", description = "Only checks with this in the name.")
  String only = "";

  @Option(names = "--help", usageHelp = true, description = "Shows this help.")
  boolean help;

  @Parameters(paramLabel = "COMMAND", arity = "1..*", description = "The adapter, with arguments.")
  List<String> command = new ArrayList<>();

  private RunCommand() {}

  public static void main(String[] args) {
    CommandLine line = new CommandLine(new RunCommand());
    System.exit(line.setStopAtPositional(true).setExpandAtFiles(false).execute(args));
  }

  @Override
  public Integer call() {
    try {
      Path runs = Files.createDirectories(cases.resolve("runner/target"));
      Path work = Files.createTempDirectory(runs, "run");
      List<Check> checks =
          CaseFolders.read(cases, work).stream().filter(it -> it.name().contains(only)).toList();
      if (checks.isEmpty()) {
        System.err.println("error: no check has `" + only + "` in its name");
        return CommandLine.ExitCode.USAGE;
      }
      Report report = Runner.run(List.of(command), checks, work).get(0);
      System.out.println(report);
      System.out.println("The files of this run are in " + work);
      return report.failures().isEmpty() ? 0 : 1;
    } catch (IOException | SchemaException e) {
      System.err.println("error: " + e.getMessage());
      return 1;
    }
  }
}
