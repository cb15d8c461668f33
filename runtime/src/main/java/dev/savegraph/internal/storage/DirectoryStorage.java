package dev.savegraph.internal.storage;

import dev.savegraph.internal.io.AtomicFile;
import dev.savegraph.internal.io.FileBytes;
import dev.savegraph.internal.io.FolderLock;
import dev.savegraph.internal.slotname.SlotNames;
import dev.savegraph.internal.text.Quoting;
import dev.savegraph.store.Storage;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The files of a folder. Each is replaced atomically, and synced to the disk. */
public final class DirectoryStorage implements Storage {
  private final Path folder;

  public DirectoryStorage(Path folder) {
    this.folder = folder.toAbsolutePath();
  }

  @Override
  public Collection<String> names() throws IOException {
    List<String> names = new ArrayList<>();
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
      for (Path entry : entries) {
        names.add(String.valueOf(entry.getFileName()));
      }
      names.remove(FolderLock.FILE);
    } catch (NoSuchFileException e) {
      return List.of();
    } catch (DirectoryIteratorException e) {
      throw e.getCause();
    }
    return names;
  }

  @Override
  public @Nullable InputStream open(String name) throws IOException {
    Path file = file(name);
    try {
      // To open a pipe would wait for ever. What is empty and "other" is a pipe or a device.
      BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
      if (attributes.isDirectory() || (attributes.isOther() && attributes.size() == 0)) {
        throw new FileSystemException(file.toString(), null, "it is not a file");
      }
      return namesakeOf(file) == null ? FileBytes.open(file) : null;
    } catch (NoSuchFileException e) {
      return null;
    }
  }

  @Override
  public void write(String name, byte[] content) throws IOException {
    Path file = file(name);
    AtomicFile.createFolders(folder);
    moveNamesakeAway(file);
    // A backup is no more open than the slot that it is a copy of.
    Path original = file(SlotNames.originalOf(name));
    refuseFolder(original);
    AtomicFile.write(file, content, original);
  }

  @Override
  public void delete(String name) throws IOException {
    Path file = file(name);
    if (namesakeOf(file) == null) {
      AtomicFile.delete(file);
    }
  }

  @Override
  public void rename(String from, String to) throws IOException {
    refuseFolder(file(from));
    moveNamesakeAway(file(to));
    AtomicFile.rename(file(from), file(to));
    if (SlotNames.originalOf(to).equals(to)) {
      AtomicFile.syncName(file(to)); // This rename ends a write.
    }
  }

  public Path folder() {
    return folder;
  }

  /** A text that is the same for every path to this folder, also before it exists. */
  public String identity() {
    Path real = folder.normalize();
    for (Path known = folder; known != null; known = known.getParent()) {
      try {
        real = known.toRealPath().resolve(known.relativize(folder)).normalize();
        break;
      } catch (IOException e) {
        // The folder around it may exist.
      }
    }
    // The URI of a folder ends with a slash only once that exists.
    return real.resolve(FolderLock.FILE).toUri().toString();
  }

  /** Whether the system says that this many bytes do not fit. It may not know of a quota. */
  public boolean lacksRoomFor(int bytes) {
    try {
      return Files.getFileStore(folder).getUsableSpace() < bytes;
    } catch (IOException | SecurityException | UnsupportedOperationException e) {
      return false;
    }
  }

  @Override
  public String toString() {
    return folder.toString();
  }

  /**
   * Where a file system ignores case, {@code town.sav} also leads to a {@code TOWN.SAV} that a
   * person has put there, which is another slot. Returns the true name of such a file, or null.
   */
  private static @Nullable String namesakeOf(Path file) throws IOException {
    if (!Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
      return null;
    }
    String name = String.valueOf(file.getFileName());
    String actual;
    try {
      actual = String.valueOf(file.toRealPath().getFileName());
    } catch (FileSystemException e) {
      return null; // Some virtual drives on Windows tell no real paths.
    }
    return actual.equalsIgnoreCase(name) && !actual.equals(name) ? actual : null;
  }

  /** The namesake of a file that is about to be made keeps its slot's name if that is free. */
  private void moveNamesakeAway(Path file) throws IOException {
    String namesake = namesakeOf(file);
    if (namesake == null) {
      return;
    }
    String stem = SlotNames.stemOfCopy(namesake);
    Path target = stem != null && SlotNames.fits(stem) ? file(SlotNames.fileOf(stem)) : file;
    for (int number = 2; Files.exists(target, LinkOption.NOFOLLOW_LINKS); number++) {
      target = file((stem == null ? namesake : stem) + " (" + number + ").sav");
    }
    AtomicFile.rename(file, target);
  }

  private static void refuseFolder(Path file) throws IOException {
    if (Files.isDirectory(file)) {
      throw new FileSystemException(file.toString(), null, "it is a folder");
    }
  }

  private Path file(String name) throws IOException {
    Path file;
    try {
      file = folder.resolve(name);
    } catch (IllegalArgumentException e) {
      // A name that the folder has, but that this JVM's encoding of file names cannot express.
      throw new IOException(Quoting.value(name) + " is not a file name here", e);
    }
    if (!folder.equals(file.getParent()) || name.equals(".") || name.equals("..")) {
      throw new IllegalArgumentException(Quoting.value(name) + " is not a plain file name");
    }
    return file;
  }
}
