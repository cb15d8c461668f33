package dev.savegraph.internal.io;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.savegraph.internal.concurrent.Uninterruptibly;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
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

  /**
   * Copies of this class in other class loaders get the same instance. None of them may take a lock
   * while another is closing its channel, which would drop that lock too.
   */
  private static final Object PROCESS = FILE.intern();

  private @Nullable FileChannel channel;
  private boolean isLocked;
  private int users;

  /**
   * Goes on without a lock on a drive that has none, as some network drives.
   *
   * @param forChange whether the lock file must be made and opened. To read a folder leaves nothing
   *     in it, and works where it is read-only
   */
  public synchronized void acquire(Path folder, boolean forChange) throws IOException {
    if (channel == null) {
      channel = open(folder.resolve(FILE), forChange);
    }
    long start = System.nanoTime();
    // A blocking lock would end at an interrupt, and has no time limit.
    while (channel != null && !isLocked && isHeldElsewhere(channel)) {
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
      isLocked = false;
      synchronized (PROCESS) {
        closeChannel();
      }
    }
  }

  private static @Nullable FileChannel open(Path file, boolean forChange) throws IOException {
    try {
      return forChange ? FileChannel.open(file, CREATE, WRITE) : FileChannel.open(file, WRITE);
    } catch (NoSuchFileException | UnsupportedOperationException e) {
      return null;
    } catch (AccessDeniedException e) {
      if (forChange) {
        String reason = "permission denied; to change saves here, a user must be able to write it";
        throw new AccessDeniedException(file.toString(), null, reason);
      }
      return null;
    } catch (IOException e) {
      if (forChange) {
        throw e;
      }
      return null;
    }
  }

  /** Takes the lock if it is free. */
  private boolean isHeldElsewhere(FileChannel file) {
    try {
      synchronized (PROCESS) {
        isLocked = file.tryLock() != null;
      }
      return !isLocked;
    } catch (OverlappingFileLockException e) {
      return true; // Another class loader has it, so the channel must stay open while this waits.
    } catch (IOException | UnsupportedOperationException e) {
      return false; // An open file refuses a lock only where the drive has none to give.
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
