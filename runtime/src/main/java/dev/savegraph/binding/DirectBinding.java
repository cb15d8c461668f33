package dev.savegraph.binding;

/**
 * The members of an existing class or struct that the schema calls {@code @direct}. The runtime
 * reaches the others by reflection. {@link #load} assigns its fields, collections too.
 */
public abstract class DirectBinding extends ClassBinding {
  /** What {@code @direct} calls the constructor without arguments. */
  public static final String EMPTY_CONSTRUCTOR = "new";

  /** What {@code @direct} calls the constructor that takes all fields in the schema's order. */
  public static final String FULL_CONSTRUCTOR = "new(...)";

  protected DirectBinding(Class<?> javaType) {
    super(javaType);
  }

  /** Stores a new value for each row in the array, made by the {@link #FULL_CONSTRUCTOR}. */
  public void construct(Object[] values, Block block) {
    throw new UnsupportedOperationException();
  }

  /** Lets javac insert the cast to a member's type, which the schema compiler does not know. */
  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
  protected static <T> T cast(Object value) {
    return (T) value;
  }
}
