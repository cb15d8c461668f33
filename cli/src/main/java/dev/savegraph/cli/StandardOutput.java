package dev.savegraph.cli;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import org.jspecify.annotations.Nullable;

/** Standard output. It remembers its first failure, which a {@code PrintWriter} would hide. */
final class StandardOutput extends OutputStream {
  private final OutputStream target;
  private @Nullable IOException failure;

  StandardOutput(OutputStream target) {
    this.target = target;
  }

  @Override
  public void write(int b) throws IOException {
    write(new byte[] {(byte) b}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int from, int length) throws IOException {
    if (failure != null) {
      throw new IOException(failure.getMessage(), failure);
    }
    try {
      target.write(bytes, from, length);
      target.flush();
    } catch (IOException e) {
      failure = e;
      throw e;
    }
  }

  @Nullable IOException failure() {
    return failure;
  }

  /**
   * Whether a write failed because the reader had seen enough, as {@code head} does. Java has no
   * error numbers, so this asks the output itself: unlike a file on a full disk, a pipe has no
   * position, and a channel throws if that pipe is closed, but not if it is only full.
   */
  boolean isClosedPipe() {
    if (failure == null || !(target instanceof FileOutputStream file)) {
      return false;
    }
    FileChannel channel = file.getChannel();
    // The output is cut short already, so one more line end does it no harm.
    return fails(channel::position)
        && fails(() -> channel.write(ByteBuffer.wrap(new byte[] {'\n'})));
  }

  private interface Probe {
    long run() throws IOException;
  }

  private static boolean fails(Probe probe) {
    try {
      probe.run();
      return false;
    } catch (IOException e) {
      return true;
    }
  }
}
