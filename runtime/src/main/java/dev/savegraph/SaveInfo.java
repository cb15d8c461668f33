package dev.savegraph;

import dev.savegraph.error.DamagedSaveException;
import dev.savegraph.internal.file.HeadReader;
import dev.savegraph.internal.file.SaveHead;
import dev.savegraph.internal.io.FileBytes;
import dev.savegraph.internal.memory.OutOfMemory;
import dev.savegraph.type.AddOnDef;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;

/**
 * What a save of any schema says of itself, read without its graph.
 *
 * <p>Reading it throws a {@link DamagedSaveException} if the file has the wrong length, has lost
 * its start or its end, or has a damaged summary. Only a load notices damage anywhere else.
 */
public final class SaveInfo {
  private final SaveHead head;

  private SaveInfo(SaveHead head) {
    this.head = head;
  }

  /**
   * Reads the summary, steps and add-ons and a few kilobytes more, whatever the size of the file.
   */
  public static SaveInfo read(Path file) throws IOException {
    try {
      OutOfMemory.prepare();
      try (InputStream in = FileBytes.open(file)) {
        return read(in);
      }
    } catch (RuntimeException | Error e) {
      throw OutOfMemory.translate(e);
    }
  }

  /** Passes over the graph with {@link InputStream#skip}. The stream stays open. */
  public static SaveInfo read(InputStream in) throws IOException {
    try {
      return new SaveInfo(HeadReader.read(in));
    } catch (RuntimeException | Error e) {
      throw OutOfMemory.translate(e);
    }
  }

  public String schemaName() {
    return head.schemaName();
  }

  /** The version of the schema that wrote the save. */
  public int version() {
    return head.version();
  }

  /**
   * The steps that the save has had: the name of each named step, and {@code N@ID} for the step
   * that raised the version to N, if that has an identity.
   */
  public List<String> steps() {
    return head.steps();
  }

  /** The add-ons whose data the save holds, with their versions. */
  public List<AddOnDef> addOns() {
    return head.addOns();
  }

  public boolean isPacked() {
    return head.isPacked();
  }

  /** A copy of the summary. */
  public Summary summary() {
    return new Summary(head.summary());
  }

  @Override
  public String toString() {
    return schemaName() + " version " + version();
  }
}
