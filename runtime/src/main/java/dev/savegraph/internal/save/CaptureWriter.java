package dev.savegraph.internal.save;

import dev.savegraph.internal.codec.LoopWriter;
import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.walk.IdTable;
import java.util.Objects;

/** Gives generated loops the IDs and strings of a {@link Capture}. */
final class CaptureWriter extends LoopWriter {
  private final Capture capture;
  private final IdTable ids;
  private final StringPool strings;

  /** Stands for the place of a fault. Nobody reads it, since the codecs find the fault again. */
  private final Column anywhere;

  CaptureWriter(Capture capture) {
    super(capture);
    this.capture = capture;
    ids = capture.ids;
    strings = capture.strings;
    anywhere = capture.workspace.roots;
  }

  @Override
  public int string(String text) {
    return strings.add(text);
  }

  @Override
  public int id(Object object) {
    int id = ids.find(object);
    return id != 0 ? id : capture.add(object, anywhere, 0);
  }

  @Override
  public int any(Object value) {
    return capture.internAny(value, anywhere, 0);
  }

  @Override
  public int looseId(int column, int row, Object target) {
    int id = ids.find(target);
    return id != 0 ? id : link(column, row, target);
  }

  @Override
  public int link(int column, int row, Object link) {
    return capture.pending.add(Objects.requireNonNull(link), vector(column), row);
  }
}
