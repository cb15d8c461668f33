package dev.savegraph.internal.io;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;

/**
 * The file that a write fills before it takes the target's name. Its writer holds a lock on it,
 * which the system drops when the process dies, so one without a lock is litter. No name is used
 * twice: a writer that loses its file can never rename another's in its place.
 */
final class TempFile implements Closeable {
  // The target's name is no part of this one, since it may be as long as a name can be.
  private static final String PREFIX = ".savegraph-";
  private static final String SUFFIX = ".tmp";

  /** Where locks do not work, a file that has not changed for this long is litter. */
  private static final long ABANDONED_MILLIS = 60 * 60 * 1000L;

  /** A larger folder is swept less often, so that filling it takes linear time. */
  private static final int ENTRIES_PER_WRITE = 512;

  private static final int MAX_LARGE_FOLDERS = 1024;

  /** This process's own files. To open and close one would drop its POSIX lock. */
  private static final Set<String> LIVE = ConcurrentHashMap.newKeySet();

  /** For each large folder, the writes to let pass before its next sweep. */
  private static final Map<String, Integer> RESTS = new ConcurrentHashMap<>();

  final Path path;
  private final String name;
  private boolean owned;

  TempFile(Path folder) {
    name = PREFIX + Long.toHexString(ThreadLocalRandom.current().nextLong()) + SUFFIX;
    path = folder.resolve(name);
    LIVE.add(name);
  }

  FileChannel create(FileAttribute<?>[] attributes) throws IOException {
    FileChannel channel = FileChannel.open(path, Set.of(CREATE_NEW, WRITE), attributes);
    owned = true;
    return locked(channel);
  }

  /** Makes it empty, with the extended attributes of another file. If that fails, there is none. */
  FileChannel createAsCopyOf(Path model) throws IOException {
    Files.copy(model, path, StandardCopyOption.COPY_ATTRIBUTES);
    owned = true;
    try {
      if (!Files.isWritable(path)) {
        Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rw-------"));
      }
      return locked(FileChannel.open(path, WRITE, StandardOpenOption.TRUNCATE_EXISTING));
    } catch (IOException e) {
      Files.deleteIfExists(path);
      throw e;
    }
  }

  private static FileChannel locked(FileChannel channel) {
    try {
      channel.tryLock();
    } catch (IOException | UnsupportedOperationException | OverlappingFileLockException e) {
      // Not every file system has locks, and a write is safe without one.
    }
    return channel;
  }

  /** Notes that the file has been renamed. */
  void keep() {
    owned = false;
  }

  @Override
  public void close() throws IOException {
    try {
      if (owned) {
        Files.deleteIfExists(path);
      }
    } finally {
      LIVE.remove(name);
    }
  }

  /** Deletes what killed writers have left in a folder. Never fails. */
  static void sweep(Path folder) {
    String key = folder.toString();
    Integer left = RESTS.remove(key);
    int rest = left == null ? sweepNow(folder) / ENTRIES_PER_WRITE : left - 1;
    if (rest > 0) {
      if (RESTS.size() >= MAX_LARGE_FOLDERS) {
        RESTS.clear();
      }
      RESTS.put(key, rest);
    }
  }

  private static int sweepNow(Path folder) {
    int count = 0;
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
      for (Path entry : entries) {
        count++;
        String name = String.valueOf(entry.getFileName());
        if (name.startsWith(PREFIX) && name.endsWith(SUFFIX) && !LIVE.contains(name)) {
          deleteIfAbandoned(entry);
        }
      }
    } catch (IOException | DirectoryIteratorException e) {
      // A folder may allow writing and forbid listing.
    }
    return count;
  }

  private static void deleteIfAbandoned(Path file) {
    try {
      BasicFileAttributes attributes =
          Files.readAttributes(file, BasicFileAttributes.class, NOFOLLOW_LINKS);
      if (attributes.isRegularFile() && isAbandoned(file, attributes)) {
        Files.delete(file);
      }
    } catch (IOException | OverlappingFileLockException e) {
      // It is gone already, another user's, or in the hands of another thread.
    }
  }

  private static boolean isAbandoned(Path file, BasicFileAttributes attributes) {
    try (FileChannel channel = FileChannel.open(file, READ)) {
      return channel.tryLock(0, Long.MAX_VALUE, true) != null;
    } catch (IOException | UnsupportedOperationException e) {
      long age = System.currentTimeMillis() - attributes.lastModifiedTime().toMillis();
      return age > ABANDONED_MILLIS;
    }
  }
}
