package dev.savegraph.compiler.backend;

import dev.savegraph.schema.diagnostic.Diagnostic;
import dev.savegraph.schema.extension.TargetLanguage;
import dev.savegraph.schema.model.CheckedSchema;
import java.util.List;
import java.util.Map;

/**
 * One kind of output: its annotations, its checks and its files. The annotations of every back end
 * are always accepted, so that one schema serves all. The checks run only for a back end that is
 * asked for.
 */
public interface Backend extends TargetLanguage {
  /**
   * A kind of generated file.
   *
   * @param extension the end of its name, with the dot
   * @param commentMark what starts a line comment in it, such as {@code //} or {@code #}
   * @param commentEnd what ends that comment, if the end of the line does not
   */
  record FileType(String extension, String commentMark, String commentEnd) {
    public FileType(String extension, String commentMark) {
      this(extension, commentMark, "");
    }
  }

  /** Its name in lower case. The command line has the option {@code --NAME DIR} for it. */
  String name();

  /** What its folder is for, as a sentence in the help of the command line. */
  String folderDescription();

  /**
   * Every kind of file that it may generate. A compile deletes those of its own that are no longer
   * needed.
   */
  List<FileType> fileTypes();

  /** Whether it can generate an add-on. If not, it is never given one. */
  default boolean takesAddOns() {
    return false;
  }

  /** What is valid in the schema, but cannot be said in this language or is over its limits. */
  List<Diagnostic> check(CheckedSchema schema);

  /**
   * Generates the files of a schema in which {@link #check} has found no error.
   *
   * @return the text of each file by its path in the output folder, with {@code /} between its
   *     parts
   */
  Map<String, String> generate(CheckedSchema schema);
}
