package dev.savegraph.internal.column;

import dev.savegraph.error.LimitException;

/** Makes a full heap an ordinary failure, even when there is no room left for an exception. */
public final class OutOfMemory {
  private static final String MESSAGE = "the save does not fit in this JVM's heap";

  /** Bounds the search for a cause, as causes may form a cycle. */
  private static final int MAX_CAUSES = 16;

  private static volatile LimitException spare = newSpare();

  /** Whether a caller has had the spare, and may have added to its message. */
  private static volatile boolean isSpent;

  private OutOfMemory() {}

  /** Call this before work that may fill the heap: by then even loading this class would fail. */
  public static void prepare() {
    if (isSpent) {
      spare = newSpare();
      isSpent = false;
    }
  }

  /**
   * What a public method throws in place of {@code failure}: a {@link LimitException} if memory ran
   * out, and else the failure itself. The error may come wrapped, by the application's code or by
   * the JVM while it links a call.
   *
   * @param failure a {@link RuntimeException} or an {@link Error}
   */
  public static RuntimeException translate(Throwable failure) {
    Throwable cause = failure instanceof LimitException ? null : failure;
    for (int i = 0; cause != null && i < MAX_CAUSES; i++, cause = cause.getCause()) {
      if (cause instanceof OutOfMemoryError) {
        return exception(failure);
      }
    }
    if (failure instanceof Error error) {
      throw error;
    }
    return (RuntimeException) failure;
  }

  private static LimitException exception(Throwable cause) {
    try {
      return new LimitException(MESSAGE, cause);
    } catch (OutOfMemoryError e) {
      isSpent = true;
      return spare;
    }
  }

  private static LimitException newSpare() {
    LimitException made = new LimitException(MESSAGE, new OutOfMemoryError());
    // The place where it is made has nothing to do with the place where it will be thrown.
    made.setStackTrace(new StackTraceElement[0]);
    made.getCause().setStackTrace(new StackTraceElement[0]);
    return made;
  }
}
