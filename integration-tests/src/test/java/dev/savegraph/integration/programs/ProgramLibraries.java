package dev.savegraph.integration.programs;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Finds the jars that a program's imports come from. */
final class ProgramLibraries {
  private static final Pattern IMPORT =
      Pattern.compile("(?m)^import (?!java\\.|static )([a-z0-9.]+)\\.[A-Z*]");

  private ProgramLibraries() {}

  static Set<Path> usedBy(String source) throws IOException {
    List<String> folders =
        IMPORT.matcher(source).results().map(it -> it.group(1).replace('.', '/') + "/").toList();
    Set<Path> found = new LinkedHashSet<>();
    for (String entry :
        folders.isEmpty()
            ? new String[0]
            : System.getProperty("java.class.path").split(File.pathSeparator)) {
      if (entry.endsWith(".jar") && !entry.contains("savegraph-runtime")) {
        try (java.util.zip.ZipFile jar = new java.util.zip.ZipFile(entry)) {
          if (jar.stream()
              .anyMatch(file -> folders.stream().anyMatch(file.getName()::startsWith))) {
            found.add(Path.of(entry));
          }
        }
      }
    }
    if (source.contains("import com.badlogic.")) {
      found.add(homeOf(dev.savegraph.gdx.GdxAdapters.class));
    } else if (source.contains("@JvmStatic")) {
      found.add(homeOf(kotlin.Unit.class));
    }
    return found;
  }

  /** The jar or folder that a class is loaded from. */
  static Path homeOf(Class<?> type) {
    return Path.of(URI.create(type.getProtectionDomain().getCodeSource().getLocation().toString()));
  }
}
