package dev.savegraph.internal.io;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.AtomicMoveNotSupportedException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFileAttributes;
import org.jspecify.annotations.Nullable;

/**
 * Changes files so that each holds its old or its new content, whole, at every moment. An interrupt
 * does not stop a change, as programs save while they shut down; it stays pending.
 */
public final class AtomicFile {
  private static final int MAX_LINKS = 40;

  /** A write starts again after an interrupt, or if another process swept its file away. */
  private static final int MAX_ATTEMPTS = 16;

  /** The pauses double from 1 ms up to this, which makes two seconds in all. */
  private static final int LONGEST_PAUSE_MILLIS = 1024;

  private boolean interrupted;

  /** What follows the bytes of the content, if anything does. */
  private @Nullable Source source;

  /** Content that is too large to hold in memory. It may be asked for more than once. */
  public interface Source {
    void writeTo(OutputStream out) throws IOException;
  }

  private AtomicFile() {}

  /** Replaces a file, or the one that a link leads to, and returns once it is on the disk. */
  public static void write(Path file, byte[] content) throws IOException {
    write(file, content, file, true);
  }

  /** As {@link #write}, with the owner and the permissions of {@code model} if that exists. */
  public static void write(Path file, byte[] content, Path model) throws IOException {
    write(file, content, model, true);
  }

  /** As {@link #write}, for a file that can be made again and need not survive a power cut. */
  public static void writeUnsynced(Path file, byte[] content) throws IOException {
    write(file, content, file, false);
  }

  /** As {@link #write}, with content that is made while it is written. */
  public static void writeFrom(Path file, Source source) throws IOException {
    AtomicFile change = new AtomicFile();
    change.source = source;
    try {
      change.replace(file, new byte[0], file, true);
    } finally {
      change.end();
    }
  }

  /** Renames a file within its folder, over any file of that name. */
  public static void rename(Path from, Path to) throws IOException {
    AtomicFile change = new AtomicFile();
    try {
      change.move(from, to);
    } finally {
      change.end();
    }
  }

  /** Returns once a file that was made or renamed has its name on the disk. */
  public static void syncName(Path file) throws IOException {
    AtomicFile change = new AtomicFile();
    try {
      if (!change.syncFolderOf(file)) {
        change.syncRenamed(file);
      }
    } finally {
      change.end();
    }
  }

  /** Deletes a file, if there is one, and returns once that is on the disk. */
  public static void delete(Path file) throws IOException {
    AtomicFile change = new AtomicFile();
    try {
      if (change.unlink(file)) {
        change.syncFolderOf(file);
      }
    } finally {
      change.end();
    }
  }

  /** Creates a folder and those around it, and returns once they are on the disk. */
  public static void createFolders(Path folder) throws IOException {
    Path absolute = folder.toAbsolutePath();
    Path parent = absolute.getParent();
    // In older JDKs, createDirectories refuses a link to a folder (JDK-8294193).
    if (parent != null && !Files.isDirectory(absolute)) {
      createFolders(parent);
      Files.createDirectories(absolute);
      AtomicFile change = new AtomicFile();
      try {
        change.syncFolderOf(absolute);
      } finally {
        change.end();
      }
    }
  }

  private static void write(Path file, byte[] content, Path model, boolean durable)
      throws IOException {
    AtomicFile change = new AtomicFile();
    try {
      change.replace(file, content, model, durable);
    } finally {
      change.end();
    }
  }

  private void replace(Path file, byte[] content, Path model, boolean durable) throws IOException {
    BasicFileAttributes old = FilePermissions.attributesOf(file);
    if (old != null && old.isDirectory()) {
      throw new FileSystemException(file.toString(), null, "it is a folder");
    }
    // A device or a pipe. On Windows, "other" also means a plain file that a cloud drive keeps.
    if (old instanceof PosixFileAttributes && old.isOther()) {
      try (OutputStream out = Files.newOutputStream(file, StandardOpenOption.WRITE)) {
        FileBytes.write(content, out);
        if (source != null) {
          source.writeTo(out);
        }
      }
      return;
    }
    Path target = followLinks(file);
    FilePermissions access =
        new FilePermissions(model, model.equals(file) ? old : FilePermissions.attributesOf(model));
    if (durable) {
      // First, since what it frees may be the room that this write needs.
      TempFile.sweep(folderOf(target));
    }
    for (int attempt = 1; ; attempt++) {
      interrupted |= Thread.interrupted();
      try (TempFile temp = new TempFile(folderOf(target))) {
        fill(temp, access, content, durable);
        move(temp.path, target);
        temp.keep();
        break;
      } catch (NoSuchFileException | ClosedChannelException e) {
        if (!Files.isDirectory(folderOf(target))) {
          throw because(new NoSuchFileException(file.toString(), null, "no such folder"), e);
        } else if (attempt == MAX_ATTEMPTS) {
          throw e;
        }
      } catch (AccessDeniedException e) {
        throw because(new AccessDeniedException(file.toString(), null, "permission denied"), e);
      } catch (IOException e) {
        String reason = e instanceof FileSystemException named ? named.getReason() : e.getMessage();
        throw because(new FileSystemException(file.toString(), null, reason), e);
      }
    }
    if (durable && !syncFolderOf(target)) {
      syncRenamed(target);
    }
  }

  private void fill(TempFile temp, FilePermissions access, byte[] content, boolean durable)
      throws IOException {
    try (FileChannel channel = access.create(temp)) {
      access.copyTo(temp.path);
      for (int at = 0; at < content.length; ) {
        int count = Math.min(FileBytes.CHUNK, content.length - at);
        at += channel.write(ByteBuffer.wrap(content, at, count));
      }
      if (source != null) {
        source.writeTo(Channels.newOutputStream(channel));
      }
      if (durable) {
        channel.force(true);
      }
    }
  }

  /** Windows refuses a rename while a virus scanner or an indexer has either file open. */
  private void move(Path from, Path to) throws IOException {
    for (int pause = 1; ; pause *= 2) {
      try {
        // Whether ATOMIC_MOVE alone replaces a file is up to the file system.
        Files.move(from, to, ATOMIC_MOVE, REPLACE_EXISTING);
        return;
      } catch (NoSuchFileException | AtomicMoveNotSupportedException e) {
        throw e;
      } catch (FileSystemException e) {
        pauseOrThrow(pause, e);
      }
    }
  }

  /** Windows refuses to delete such a file too. */
  private boolean unlink(Path file) throws IOException {
    for (int pause = 1; ; pause *= 2) {
      try {
        return Files.deleteIfExists(file);
      } catch (DirectoryNotEmptyException e) {
        throw e;
      } catch (FileSystemException e) {
        pauseOrThrow(pause, e);
      }
    }
  }

  private void pauseOrThrow(int millis, IOException refusal) throws IOException {
    if (millis > LONGEST_PAUSE_MILLIS) {
      throw refusal;
    }
    try {
      interrupted |= Thread.interrupted();
      Thread.sleep(millis);
    } catch (InterruptedException e) {
      interrupted = true;
    }
  }

  /**
   * Returns false where folders cannot be synced. Windows and archives open none, and some network
   * and FUSE drives refuse the sync. Java tells that refusal from a failed write only in the user's
   * language, but a drive that refuses does so every time, while a failed write is reported once.
   */
  private boolean syncFolderOf(Path file) throws IOException {
    try {
      return sync(folderOf(file), StandardOpenOption.READ);
    } catch (IOException first) {
      try {
        sync(folderOf(file), StandardOpenOption.READ);
      } catch (IOException again) {
        return false;
      }
      throw notSynced(file, first);
    }
  }

  /**
   * Stands in for the sync of the folder. The JDK does not ask Windows to write a rename through,
   * but a sync of the file under its new name writes its metadata. It also finds a broken drive.
   */
  private void syncRenamed(Path file) throws IOException {
    try {
      sync(file, StandardOpenOption.WRITE);
    } catch (IOException e) {
      throw notSynced(file, e);
    }
  }

  /** Returns false if the path cannot be opened. */
  private boolean sync(Path path, StandardOpenOption mode) throws IOException {
    for (int attempt = 1; ; attempt++) {
      interrupted |= Thread.interrupted();
      FileChannel channel;
      try {
        channel = FileChannel.open(path, mode);
      } catch (IOException | UnsupportedOperationException e) {
        return false;
      }
      try (channel) {
        channel.force(true);
        return true;
      } catch (ClosedChannelException e) {
        if (attempt == MAX_ATTEMPTS) {
          throw e;
        }
      }
    }
  }

  private static IOException notSynced(Path file, IOException cause) {
    String reason = "changed, but it could not be synced: " + cause.getMessage();
    return because(new FileSystemException(file.toString(), null, reason), cause);
  }

  private void end() {
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  /** Unlike {@code toRealPath}, this also follows a link to a file that is yet to be made. */
  private static Path followLinks(Path file) throws IOException {
    Path target = file;
    for (int links = 0; Files.isSymbolicLink(target); links++) {
      if (links == MAX_LINKS) {
        throw new FileSystemException(file.toString(), null, "too many symbolic links");
      }
      target = target.resolveSibling(Files.readSymbolicLink(target));
    }
    return target;
  }

  private static Path folderOf(Path file) {
    Path absolute = file.toAbsolutePath();
    Path parent = absolute.getParent();
    return parent == null ? absolute : parent;
  }

  /** The caller knows the target's name, and not the temporary one that {@code cause} has. */
  private static IOException because(IOException failure, IOException cause) {
    failure.initCause(cause);
    return failure;
  }
}
