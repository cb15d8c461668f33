package dev.savegraph.internal.reflect;

/** The binding of an existing class or struct. */
public interface ReflectedBinding {
  JavaMembers members();
}
