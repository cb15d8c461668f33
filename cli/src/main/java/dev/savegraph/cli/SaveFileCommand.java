package dev.savegraph.cli;

import dev.savegraph.error.SaveException;
import dev.savegraph.internal.io.AtomicFile;
import dev.savegraph.internal.io.FileBytes;
import dev.savegraph.internal.memory.Budget;
import dev.savegraph.schema.diagnostic.DiagnosticRenderer;
import dev.savegraph.tools.CheckedSave;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine.ParentCommand;

/** A subcommand that reads or writes saves. The file {@code -} is standard input or output. */
abstract class SaveFileCommand extends Subcommand {
  static final String SAVE = "A save, or - for standard input.";
  static final String OUTPUT = "The file to replace, or - for standard output.";
  static final Path PIPE = Path.of("-");

  @SuppressWarnings("NullAway.Init") // Picocli sets it.
  @ParentCommand
  private Main main;

  final InputStream stdin() {
    return main.stdin;
  }

  final OutputStream stdout() {
    return main.stdout;
  }

  /** What messages call an input. */
  static String nameOf(Path file) {
    return file.equals(PIPE) ? "standard input" : DiagnosticRenderer.printable(file.toString());
  }

  final CheckedSave read(Path file) throws IOException {
    try {
      return CheckedSave.of(readBytes(file));
    } catch (SaveException e) {
      throw e.within(nameOf(file));
    }
  }

  final byte[] readBytes(Path file) throws IOException {
    Budget budget = Budget.withinHeap();
    return file.equals(PIPE)
        ? FileBytes.read(stdin(), budget)
        : FileBytes.read(notFolder(file), budget);
  }

  /** The JDK's own complaint about reading a folder does not name it. */
  static Path notFolder(Path file) throws FileSystemException {
    if (Files.isDirectory(file)) {
      throw new FileSystemException(file.toString(), null, "it is a folder");
    }
    return file;
  }

  final void write(byte[] save, Path file) throws IOException {
    if (file.equals(PIPE)) {
      FileBytes.write(save, stdout());
    } else {
      AtomicFile.write(file, save);
    }
  }

  /** Keeps a slip of the hand from replacing a file with one of another kind. */
  final void refuseToReplace(Path input, Path output) throws IOException {
    if (!input.equals(PIPE)
        && !output.equals(PIPE)
        && Files.exists(output)
        && Files.isSameFile(input, output)) {
      throw badUsage("the output would replace the input, " + nameOf(input));
    }
  }
}
