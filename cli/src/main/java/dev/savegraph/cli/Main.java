package dev.savegraph.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ScopeType;

/** The {@code savegraph} command. Each subcommand extends {@link Subcommand} and is listed here. */
@Command(
    name = "savegraph",
    description = "Compiles schemas and works with saves.",
    mixinStandardHelpOptions = true,
    versionProvider = Main.Version.class,
    scope = ScopeType.INHERIT,
    subcommands = {
      CompileCommand.class,
      CheckCommand.class,
      FmtCommand.class,
      LspCommand.class,
      DeriveCommand.class,
      DescribeCommand.class,
      InspectCommand.class,
      VerifyCommand.class,
      ToJsonCommand.class,
      FromJsonCommand.class,
      FbsCommand.class,
      DiffCommand.class,
      ConvertCommand.class,
      UpgradeCommand.class,
      SalvageCommand.class,
    })
public final class Main {
  final InputStream stdin;
  final StandardOutput stdout;

  private Main(InputStream stdin, StandardOutput stdout) {
    this.stdin = stdin;
    this.stdout = stdout;
  }

  public static void main(String[] args) {
    // System.out would hide a full disk, and write in the encoding of the locale.
    System.exit(
        run(
            new FileOutputStream(FileDescriptor.out),
            new FileOutputStream(FileDescriptor.err),
            args));
  }

  /** Runs a command line, writing UTF-8, and returns its exit status. */
  public static int run(OutputStream stdout, OutputStream stderr, String... args) {
    return run(System.in, stdout, stderr, args);
  }

  static int run(InputStream stdin, OutputStream stdout, OutputStream stderr, String... args) {
    StandardOutput output = new StandardOutput(stdout);
    PrintWriter out = new PrintWriter(output, false, UTF_8);
    PrintWriter err = new PrintWriter(stderr, true, UTF_8);
    int status;
    try {
      status =
          new CommandLine(new Main(stdin, output))
              .setOut(out)
              .setErr(err)
              .setExpandAtFiles(false)
              .setExecutionExceptionHandler(
                  (failure, line, parsed) ->
                      failure instanceof IOException && output.failure() != null
                          ? Subcommand.OK
                          : Failures.report(failure, err))
              .execute(args);
    } catch (OutOfMemoryError e) {
      status = Failures.report(e, err);
    }
    out.flush();
    IOException failure = output.failure();
    if (failure != null && !output.isClosedPipe()) {
      err.println("error: cannot write to standard output: " + failure.getMessage());
      status = Subcommand.FAILED;
    }
    err.flush();
    return status;
  }

  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"savegraph " + Main.class.getPackage().getImplementationVersion()};
    }
  }
}
