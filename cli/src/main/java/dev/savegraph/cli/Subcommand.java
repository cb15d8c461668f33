package dev.savegraph.cli;

import dev.savegraph.schema.diagnostic.SchemaException;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.concurrent.Callable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** A subcommand. It throws on bad input, and {@link Failures} words the error. */
abstract class Subcommand implements Callable<Integer> {
  static final int OK = 0;

  /** Bad input, or a difference. Picocli gives bad usage the status 2. */
  static final int FAILED = 1;

  static final String SCHEMA_PATHS = "A .save file or a folder of them. All form one schema.";

  @SuppressWarnings("NullAway.Init") // Picocli sets it.
  @Spec
  private CommandSpec spec;

  /** Does the work, and returns the exit status. */
  @Override
  public abstract Integer call() throws IOException, SchemaException;

  final CommandSpec spec() {
    return spec;
  }

  final PrintWriter out() {
    return spec.commandLine().getOut();
  }

  final PrintWriter err() {
    return spec.commandLine().getErr();
  }

  /** An exception that prints the message and the usage, with status 2. */
  final ParameterException badUsage(String message) {
    return new ParameterException(spec.commandLine(), message);
  }
}
