package dev.savegraph.store;

import dev.savegraph.SaveFormat;
import dev.savegraph.error.DamagedSaveException;
import dev.savegraph.error.LimitException;
import dev.savegraph.error.Loss;
import dev.savegraph.error.NotASaveException;
import dev.savegraph.error.SaveException;
import dev.savegraph.error.TooNewException;
import dev.savegraph.internal.file.Descriptors;
import dev.savegraph.internal.file.Fingerprint;
import dev.savegraph.internal.file.SaveFile;
import dev.savegraph.internal.io.FileBytes;
import dev.savegraph.internal.memory.Budget;
import dev.savegraph.store.StoredFile.State;
import java.io.IOException;
import java.io.InputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds out what a file is before a store erases it. A store understands a save that its format
 * loads without dropping anything. It remembers the saves that it has written or checked, so an
 * ordinary write decodes no old one.
 */
final class SaveInspector {
  private static final int REMEMBERED = 1 << 14;

  private enum Verdict {
    WRITTEN,
    LOADABLE,
    REFUSED
  }

  private final Storage storage;
  private final SaveFormat format;

  /** By fingerprint, with the one that was last used at the end. */
  private final Map<Long, Verdict> verdicts = new LinkedHashMap<>(16, 0.75f, true);

  SaveInspector(Storage storage, SaveFormat format) {
    this.storage = storage;
    this.format = format;
    // A class whose initializer runs out of memory is lost for good, so these are initialized now.
    remember(Fingerprint.NONE, Verdict.REFUSED);
    State unused = State.MISSING;
  }

  /** Reads a file and compares it with its seal. Every failure is one of the states. */
  StoredFile inspect(String name) {
    byte[] bytes = null;
    try (InputStream in = storage.open(name)) {
      if (in == null) {
        return new StoredFile(name, State.MISSING);
      }
      bytes = FileBytes.read(in, in.available(), Budget.withinHeap());
      SaveFile file = new SaveFile(bytes);
      if (!file.isSealed()) {
        file.graph(Descriptors.of(file), Budget.withinHeap());
      }
      return new StoredFile(name, State.WHOLE, bytes);
    } catch (DamagedSaveException e) {
      return new StoredFile(name, State.DAMAGED);
    } catch (NotASaveException e) {
      return new StoredFile(
          name, bytes == null || bytes.length > 0 ? State.UNKNOWN : State.DAMAGED);
    } catch (TooNewException e) {
      return bytes == null
          ? new StoredFile(name, State.UNKNOWN)
          : new StoredFile(name, State.WHOLE, bytes);
    } catch (IOException | SaveException | OutOfMemoryError e) {
      return new StoredFile(name, State.UNKNOWN);
    }
  }

  /** Reads only the start of a file. {@link Fingerprint#NONE} if it is missing or unreadable. */
  long fingerprintOf(String name) {
    try (InputStream in = storage.open(name)) {
      return in == null ? Fingerprint.NONE : Fingerprint.of(in);
    } catch (IOException | LimitException e) {
      return Fingerprint.NONE;
    }
  }

  boolean understands(StoredFile file) {
    if (!file.is(State.WHOLE)) {
      return false;
    }
    Verdict known = recall(file.fingerprint());
    if (known != null) {
      return known != Verdict.REFUSED;
    }
    try {
      boolean lossless = isAllIntended(format.check(file.bytes));
      remember(file.fingerprint(), lossless ? Verdict.LOADABLE : Verdict.REFUSED);
      return lossless;
    } catch (SaveException | OutOfMemoryError e) {
      return false;
    }
  }

  /** What the schema or a migration drops on purpose is no reason to keep a file. */
  private static boolean isAllIntended(List<Loss> losses) {
    for (Loss loss : losses) {
      if (loss.kind() != Loss.Kind.REMOVED_DATA && loss.kind() != Loss.Kind.DROPPED_OBJECT) {
        return false;
      }
    }
    return true;
  }

  boolean wasWritten(long fingerprint) {
    return recall(fingerprint) == Verdict.WRITTEN;
  }

  /** A save that the store writes is understood, unless the opposite is known of those bytes. */
  synchronized void noteWritten(long fingerprint) {
    if (recall(fingerprint) == null) {
      remember(fingerprint, Verdict.WRITTEN);
    }
  }

  /** Notes a save that does not load, or only with losses. */
  void noteRefusal(byte[] save) {
    remember(Fingerprint.of(save), Verdict.REFUSED);
  }

  /** A save has loaded after all, so its next check starts afresh. */
  synchronized void forgetRefusal(byte[] save) {
    try {
      verdicts.remove(Fingerprint.of(save), Verdict.REFUSED);
    } catch (OutOfMemoryError e) {
      // The load has succeeded, and must not fail now. The save is merely kept longer.
    }
  }

  /** A text that is equal for saves of one schema, version and set of types. Null if unknown. */
  static @Nullable String originOf(StoredFile file) {
    if (!file.is(State.WHOLE)) {
      return null;
    }
    try {
      SaveFile save = new SaveFile(file.bytes);
      return save.schemaName() + " " + save.version() + "\n" + save.descriptorText();
    } catch (TooNewException e) {
      // All that can be known of it is the number of its file format, which the message has.
      return e.getMessage();
    }
  }

  private synchronized @Nullable Verdict recall(long fingerprint) {
    return verdicts.get(fingerprint);
  }

  private synchronized void remember(long fingerprint, Verdict verdict) {
    verdicts.put(fingerprint, verdict);
    if (verdicts.size() > REMEMBERED) {
      verdicts.remove(verdicts.keySet().iterator().next());
    }
  }
}
