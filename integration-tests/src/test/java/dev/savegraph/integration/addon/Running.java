package dev.savegraph.integration.addon;

import dev.savegraph.AddOn;
import dev.savegraph.SaveFormat;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** A game or mod whose classes are loaded. The tests reach those by reflection. */
record Running(String name, ClassLoader loader) {
  Class<?> type(String simpleName) {
    try {
      return Class.forName(
          "made." + name.toLowerCase(Locale.ROOT) + "." + simpleName, true, loader);
    } catch (ClassNotFoundException e) {
      throw new AssertionError(e);
    }
  }

  SaveFormat format() {
    return (SaveFormat) reflect(() -> type(name + "Schema").getField("FORMAT").get(null));
  }

  AddOn addOn() {
    return (AddOn) reflect(() -> type(name + "Schema").getField("ADD_ON").get(null));
  }

  /** A new object, given names and values in turn. */
  Object make(String simpleName, Object... fields) {
    return set(reflect(() -> type(simpleName).getConstructor().newInstance()), fields);
  }

  /** The fields that this mod adds to a class, of one object. */
  Object added(String hostClass, Object host) {
    var of =
        Stream.of(type(name + hostClass).getMethods())
            .filter(m -> m.getName().equals("of"))
            .findAny()
            .orElseThrow();
    return reflect(() -> of.invoke(null, host));
  }

  static Object get(Object object, String field) {
    return reflect(() -> object.getClass().getField(field).get(object));
  }

  @SuppressWarnings("unchecked")
  static List<Object> list(Object object, String field) {
    return (List<Object>) get(object, field);
  }

  /** A list is added to the field's own. */
  static Object set(Object object, Object... fields) {
    for (int i = 0; i < fields.length; i += 2) {
      String field = (String) fields[i];
      Object value = fields[i + 1];
      if (value instanceof List<?> items) {
        list(object, field).addAll(items);
      } else {
        reflect(
            () -> {
              object.getClass().getField(field).set(object, value);
              return null;
            });
      }
    }
    return object;
  }

  private static Object reflect(java.util.concurrent.Callable<Object> call) {
    try {
      return call.call();
    } catch (Exception e) {
      throw new AssertionError(e);
    }
  }
}
