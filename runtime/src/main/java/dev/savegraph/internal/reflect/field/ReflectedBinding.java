package dev.savegraph.internal.reflect.field;

/** The binding of an existing class or struct. */
public interface ReflectedBinding {
  public JavaMembers members();
}
