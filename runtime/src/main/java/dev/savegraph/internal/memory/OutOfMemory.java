package dev.savegraph.internal.memory;

import dev.savegraph.error.LimitException;

/** Makes a full heap an ordinary failure, even when there is no room left for an exception. */
@SuppressWarnings("StaticAssignmentOfThrowable") // That is what the spare is for.
public final class OutOfMemory {
  private static final String MESSAGE = "the save does not fit in this JVM's heap";

  /** Bounds the search for a cause, as causes may form a cycle. */
  private static final int MAX_CAUSES = 16;

  private static volatile LimitException spare = inAdvance(MESSAGE);

  /** Whether a caller has had the spare, and may have added to its message. */
  private static volatile boolean isSpent;

  private OutOfMemory() {}

  /** Call this before work that may fill the heap: by then even loading this class would fail. */
  public static void prepare() {
    if (isSpent) {
      spare = inAdvance(MESSAGE);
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

  /** An exception for later. It has no stack trace, which would tell only where it was made. */
  public static LimitException inAdvance(String message) {
    OutOfMemoryError cause = new OutOfMemoryError();
    LimitException made = new LimitException(message, cause);
    cause.setStackTrace(new StackTraceElement[0]);
    made.setStackTrace(new StackTraceElement[0]);
    return made;
  }
}
