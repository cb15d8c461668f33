package dev.savegraph.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The option of the commands that read a schema which may be an add-on. */
final class BaseOption {
  @Option(
      names = "--base",
      paramLabel = "PATH",
      description =
          "For an add-on: the folder of a schema that it extends, or a jar or class folder that was built with it.")
  List<Path> paths = new ArrayList<>();
}
