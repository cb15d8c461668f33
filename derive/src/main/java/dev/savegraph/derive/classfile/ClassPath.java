package dev.savegraph.derive.classfile;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.jar.JarFile;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;

/** The class files in folders and jars, by internal name. The first of a name hides the others. */
public final class ClassPath implements Closeable {
  private static final String SUFFIX = ".class";

  private interface Content {
    InputStream open() throws IOException;
  }

  /** Where a jar offers adapters for the classes of other libraries. */
  private static final String ADAPTERS = "META-INF/savegraph/adapters";

  private record ClassFile(Path entry, Content content) {}

  private final Map<String, ClassFile> files = new HashMap<>();
  private final List<ClassFile> resources = new ArrayList<>();
  private final List<JarFile> jars = new ArrayList<>();
  private final Set<Path> folders = new HashSet<>();

  /** The direct subtypes of each type among the classes of some entries, read when first needed. */
  private final Map<Set<Path>, Map<String, List<String>>> children = new HashMap<>();

  /** The jars that {@code folder/*} stands for, in the order of their names. */
  public static List<Path> jarsIn(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.filter(file -> file.toString().matches("(?i).*\\.jar")).sorted().toList();
    }
  }

  /** Adds a folder, a jar, or for {@code lib/*} every jar in a folder. */
  public void add(Path entry) throws IOException {
    if (String.valueOf(entry.getFileName()).equals("*")) {
      for (Path jar : jarsIn(entry.resolveSibling(""))) {
        addJar(jar);
      }
    } else if (Files.isDirectory(entry)) {
      folders.add(entry);
      String separator = entry.getFileSystem().getSeparator();
      try (Stream<Path> all = Files.walk(entry, FileVisitOption.FOLLOW_LINKS)) {
        all.forEach(
            file -> {
              String name = entry.relativize(file).toString().replace(separator, "/");
              add(name, entry, () -> Files.newInputStream(file));
            });
      }
    } else {
      addJar(entry);
    }
  }

  private void addJar(Path path) throws IOException {
    try {
      JarFile jar = new JarFile(path.toFile(), false, JarFile.OPEN_READ, Runtime.version());
      jars.add(jar);
      jar.versionedStream().forEach(e -> add(e.getName(), path, () -> jar.getInputStream(e)));
    } catch (ZipException e) {
      throw new IOException(path + " is neither a folder nor a jar: " + e.getMessage(), e);
    }
  }

  private void add(String file, Path entry, Content content) {
    if (file.equals(ADAPTERS)) {
      resources.add(new ClassFile(entry, content));
    }
    // macOS leaves files like `._Node.class` beside the real ones.
    if (file.endsWith(SUFFIX) && !file.startsWith("META-INF/") && !("/" + file).contains("/.")) {
      String name = file.substring(0, file.length() - SUFFIX.length());
      files.putIfAbsent(name, new ClassFile(entry, content));
    }
  }

  public static String internalName(Class<?> type) {
    return type.getName().replace('.', '/');
  }

  /** The lines of every entry's list of adapters. */
  public List<String> adapterLines() {
    List<String> lines = new ArrayList<>();
    for (ClassFile file : resources) {
      try (InputStream in = file.content().open()) {
        new String(in.readAllBytes(), StandardCharsets.UTF_8).lines().forEach(lines::add);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return lines;
  }

  public Set<Path> folders() {
    return folders;
  }

  public Set<String> names() {
    return files.keySet();
  }

  /** The folder or jar that has this class. */
  public @Nullable Path entryOf(String name) {
    ClassFile file = files.get(name);
    return file == null ? null : file.entry();
  }

  public ClassReader read(String name) {
    ClassFile file = Objects.requireNonNull(files.get(name), name);
    try (InputStream in = file.content().open()) {
      return new ClassReader(in.readAllBytes());
    } catch (IOException | IllegalArgumentException | IndexOutOfBoundsException e) {
      String message = "cannot read %s%s in %s: %s";
      throw new UncheckedIOException(
          new IOException(message.formatted(name, SUFFIX, file.entry(), e.getMessage()), e));
    }
  }

  /** The superclass and the interfaces that a class lists. */
  List<String> parents(String name) {
    ClassReader reader = read(name);
    return Stream.concat(
            Stream.ofNullable(reader.getSuperName()), Stream.of(reader.getInterfaces()))
        .toList();
  }

  /** The classes in these entries that list {@code name} as a parent. */
  public List<String> children(String name, Set<Path> entries) {
    return children.computeIfAbsent(entries, this::index).getOrDefault(name, List.of());
  }

  private Map<String, List<String>> index(Set<Path> entries) {
    return files.keySet().parallelStream()
        .filter(name -> entries.contains(entryOf(name)))
        .flatMap(name -> parents(name).stream().map(parent -> Map.entry(parent, name)))
        .collect(
            Collectors.groupingBy(
                Map.Entry::getKey, Collectors.mapping(Map.Entry::getValue, Collectors.toList())));
  }

  @Override
  public void close() throws IOException {
    for (JarFile jar : jars) {
      jar.close();
    }
  }
}
