package dev.savegraph.internal.pack;

import dev.savegraph.internal.concurrent.SharedJobs;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.zip.Deflater;

/**
 * Deflates the planes of runs into one stream. Its pieces end on a byte and refer to nothing before
 * them, so each can be made on either thread, in the way that suits it.
 */
public final class RunDeflater extends SharedJobs implements AutoCloseable {
  /** From this size on, a plane repays a piece with codes of its own. */
  private static final int MIN_PIECE = 1024;

  /** Many times deflate's window, so that starting afresh costs little. */
  private static final int MAX_PIECE = 1 << 19;

  private static final int SAMPLE = 2048;
  private static final int MIN_SAMPLE = 512;

  /** The next level would take a quarter longer on text, for 6% less. */
  private static final int LEVEL = 4;

  private final byte[] buffer;
  private final List<Piece> pieces = new ArrayList<>();

  /** For each thread, one that looks for repeats and one that does not. */
  private final Deflater[] deflaters = new Deflater[4];

  /** Deflated pieces of zeros by their length. The columns of a class have many such planes. */
  private final Map<Integer, byte[]> zeros = new ConcurrentHashMap<>();

  private long inflated;

  private record Stretch(PackedRun run, int plane, int first, int count) {}

  private static final class Piece {
    final List<Stretch> stretches = new ArrayList<>();
    int length;
    byte[] deflated = {};
  }

  public RunDeflater(byte[] buffer) {
    this.buffer = buffer;
  }

  public void add(PackedRun run) {
    for (int plane = 0; plane < run.width; plane++) {
      for (int first = 0, count; first < run.count; first += count) {
        count = Math.min(MAX_PIECE, run.count - first);
        Piece last = pieces.isEmpty() ? null : pieces.get(pieces.size() - 1);
        if (last == null || !takes(last, count)) {
          last = new Piece();
          pieces.add(last);
        }
        last.stretches.add(new Stretch(run, plane, first, count));
        last.length += count;
        inflated += count;
      }
    }
  }

  /** Short stretches share a piece, and a few stray bytes join any. */
  private static boolean takes(Piece piece, int count) {
    boolean isMixed = piece.stretches.get(piece.stretches.size() - 1).count < MIN_PIECE;
    return piece.length < 64 || (count < MIN_PIECE && isMixed && piece.length < MAX_PIECE);
  }

  /** Deflates all that was added, and returns the length of the stream. */
  public long deflate() {
    runAll(pieces.size(), inflated / 4);
    long length = 0;
    for (Piece piece : pieces) {
      length += piece.deflated.length;
    }
    return length;
  }

  public void writeTo(ByteBuffer out) {
    for (Piece piece : pieces) {
      out.put(piece.deflated);
    }
  }

  @Override
  protected void run(int job, boolean onHelper) {
    Piece piece = pieces.get(job);
    byte[] input = new byte[piece.length];
    int at = 0;
    for (Stretch stretch : piece.stretches) {
      stretch.run.gather(buffer, stretch.plane, stretch.first, input, at, stretch.count);
      at += stretch.count;
    }
    boolean isLast = job == pieces.size() - 1;
    if (isLast || !isZero(input)) {
      piece.deflated = deflate(input, isLast, onHelper);
      return;
    }
    byte[] known = zeros.get(input.length);
    piece.deflated =
        known != null ? known : deflate(deflater(onHelper, true), input, 0, input.length, false);
    zeros.put(input.length, piece.deflated);
  }

  private static boolean isZero(byte[] input) {
    int at = 0;
    while (at < input.length && input[at] == 0) {
      at++;
    }
    return at == input.length;
  }

  /** Deflates a piece in the way that suits a sample of it. */
  private byte[] deflate(byte[] input, boolean isLast, boolean onHelper) {
    int sample =
        input.length <= SAMPLE
            ? input.length
            : Math.min(SAMPLE, Math.max(MIN_SAMPLE, input.length / 16));
    int from = (input.length - sample) / 2;
    Deflater matching = deflater(onHelper, true);
    Deflater counting = deflater(onHelper, false);
    byte[] matched = deflate(matching, input, from, sample, isLast);
    // In noise, the short repeats that deflate finds cost more than the bytes that they replace.
    // Without repeats, though, a byte takes at least a bit.
    byte[] counted =
        matched.length <= sample / 8 ? matched : deflate(counting, input, from, sample, isLast);
    boolean matches = matched.length <= counted.length;
    return sample == input.length
        ? (matches ? matched : counted)
        : deflate(matches ? matching : counting, input, 0, input.length, isLast);
  }

  private Deflater deflater(boolean onHelper, boolean matches) {
    int index = (onHelper ? 2 : 0) + (matches ? 1 : 0);
    if (deflaters[index] == null) {
      deflaters[index] = new Deflater(LEVEL, true);
      deflaters[index].setStrategy(matches ? Deflater.DEFAULT_STRATEGY : Deflater.HUFFMAN_ONLY);
      // The strategy takes effect in the next call, which must not be one that makes a piece.
      deflaters[index].deflate(new byte[64]);
    }
    return deflaters[index];
  }

  private static byte[] deflate(
      Deflater deflater, byte[] input, int from, int count, boolean isLast) {
    deflater.reset();
    byte[] out = new byte[count / 2 + 64];
    int used = 0;
    for (int at = from, end = from + count; at < end; at += PackedRun.CHUNK) {
      deflater.setInput(input, at, Math.min(PackedRun.CHUNK, end - at));
      boolean ends = end - at <= PackedRun.CHUNK;
      if (ends && isLast) {
        deflater.finish();
      }
      int flush = ends ? Deflater.SYNC_FLUSH : Deflater.NO_FLUSH;
      // Input is used up, and a flush complete, only once there is room left in the output.
      do {
        out = used < out.length ? out : Arrays.copyOf(out, 2 * used);
        used += deflater.deflate(out, used, out.length - used, flush);
      } while ((ends && isLast) ? !deflater.finished() : used == out.length);
    }
    return Arrays.copyOf(out, used);
  }

  @Override
  public void close() {
    for (Deflater deflater : deflaters) {
      if (deflater != null) {
        deflater.end();
      }
    }
  }
}
