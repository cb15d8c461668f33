package dev.savegraph.integration.harness;

import dev.savegraph.SaveFormat;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** The classes of one build, in a class loader of their own. */
public final class Program {
  private final String schemaName;
  private final Path classes;
  private final Path fbs;
  private final Map<String, String> qualifiedNames = new HashMap<>();
  private final Set<String> loaded = new TreeSet<>();
  private final ClassLoader loader;

  Program(String schemaName, Path classes, Path fbs) throws IOException {
    this.schemaName = schemaName;
    this.classes = classes;
    this.fbs = fbs;
    for (Path file : Workspace.files(classes)) {
      String path = classes.relativize(file).toString().replace(File.separatorChar, '.');
      String name = path.substring(0, path.length() - ".class".length());
      qualifiedNames.put(name.substring(name.lastIndexOf('.') + 1), name);
    }
    URL[] urls = {classes.toUri().toURL()};
    loader =
        new URLClassLoader(urls, Program.class.getClassLoader()) {
          @Override
          protected Class<?> findClass(String name) throws ClassNotFoundException {
            Class<?> found = super.findClass(name);
            loaded.add(name);
            return found;
          }
        };
  }

  /** The same classes, with none of them loaded yet. */
  public Program restarted() throws IOException {
    return new Program(schemaName, classes, fbs);
  }

  public SaveFormat format() {
    try {
      return (SaveFormat) type(schemaName + "Schema").getField("FORMAT").get(null);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }

  /** A class by its simple name. */
  public Class<?> type(String name) {
    try {
      return Class.forName(qualifiedNames.getOrDefault(name, name), false, loader);
    } catch (ClassNotFoundException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }

  /** A new object of the class with this simple name. */
  public Object create(String name) {
    return Reflection.create(type(name));
  }

  /** The qualified names of the classes that have been loaded so far. */
  public Set<String> loadedClasses() {
    return new TreeSet<>(loaded);
  }

  public Path classesFolder() {
    return classes;
  }

  public Path fbsFile() {
    return fbs;
  }
}
