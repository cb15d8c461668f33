package dev.savegraph.integration.interop;

import dev.savegraph.error.DamagedSaveException;
import dev.savegraph.error.IncompatibleSaveException;
import dev.savegraph.error.InvalidGraphException;
import dev.savegraph.error.NotASaveException;
import dev.savegraph.error.SaveException;
import dev.savegraph.error.TooNewException;
import java.io.IOException;
import java.util.Map;

/** A reader and writer of saves. */
interface Implementation {
  /**
   * Reads every value of a file, asserts that they are the sample's, and writes them again. Any
   * other exception than a {@link Refusal} is a crash.
   *
   * @return the new files, by the way in which each was written
   */
  Map<String, byte[]> rewrite(Sample sample, byte[] file) throws IOException, Refusal;

  /** The reader said that a file is bad. The message is the kind, as the cases spell it. */
  final class Refusal extends Exception {
    private static final long serialVersionUID = 1;
    private static final Map<Class<?>, String> KINDS =
        Map.of(
            NotASaveException.class, "not-a-save",
            DamagedSaveException.class, "damaged",
            TooNewException.class, "too-new",
            IncompatibleSaveException.class, "incompatible",
            InvalidGraphException.class, "repeat");

    Refusal(String kind, Exception cause) {
      super(kind, cause);
    }

    Refusal(SaveException cause) {
      super(KINDS.getOrDefault(cause.getClass(), cause.toString()), cause);
    }
  }
}
