package dev.savegraph.internal.io;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.savegraph.internal.concurrent.Uninterruptibly;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Keeps other processes out of a folder while any thread of this one uses it. The system drops the
 * lock when the process dies. A process needs one instance for each folder, because on POSIX to
 * close any channel to the lock file drops all of the process's locks on it.
 */
public final class FolderLock {
  public static final String FILE = ".savegraph.lock";

  private static final int PATIENCE_SECONDS = 120;

  private @Nullable FileChannel channel;
  private int users;

  /**
   * Goes on without a lock where there can be none, as on a read-only or a network drive.
   *
   * @param create whether to make the lock file; to read a folder leaves nothing in it
   */
  public synchronized void acquire(Path folder, boolean create) throws IOException {
    Path file = folder.resolve(FILE);
    long start = System.nanoTime();
    // A blocking lock would end at an interrupt, and has no time limit.
    while (channel == null && isHeldElsewhere(file, create)) {
      if (System.nanoTime() - start > PATIENCE_SECONDS * 1_000_000_000L) {
        throw new FileSystemException(
            folder.toString(), null, "another process has held it for two minutes");
      }
      Uninterruptibly.pause(1);
    }
    users++;
  }

  public synchronized void release() {
    if (--users == 0) {
      closeChannel();
    }
  }

  /** Takes the lock if it is free. */
  private boolean isHeldElsewhere(Path file, boolean create) {
    boolean isLocked = false;
    try {
      channel = create ? FileChannel.open(file, CREATE, WRITE) : FileChannel.open(file, WRITE);
      isLocked = channel.tryLock() != null;
      return !isLocked;
    } catch (IOException | UnsupportedOperationException | OverlappingFileLockException e) {
      return false;
    } finally {
      if (!isLocked) {
        closeChannel();
      }
    }
  }

  private void closeChannel() {
    FileChannel open = channel;
    channel = null;
    try {
      if (open != null) {
        open.close();
      }
    } catch (IOException | OutOfMemoryError e) {
      // Nothing was written to it, and the collector closes a channel that is left open.
    }
  }
}
