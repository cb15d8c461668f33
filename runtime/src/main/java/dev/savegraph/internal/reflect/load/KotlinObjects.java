package dev.savegraph.internal.reflect.load;

import dev.savegraph.internal.reflect.bind.ExistingClass;
import dev.savegraph.internal.reflect.classes.Reflection;
import java.lang.annotation.Annotation;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import org.jspecify.annotations.Nullable;

/** Finds the one instance of a Kotlin {@code object}, of which a tool may have made another. */
final class KotlinObjects {
  private KotlinObjects() {}

  /** Null unless the class is such, and has no fields that the other instance would overwrite. */
  static @Nullable Object instanceOf(ExistingClass type) {
    if (!type.fields.isEmpty() || type.isCopied || type.hasFactory || !type.isFixed) {
      return null;
    }
    Field instance = Reflection.findAmong(Reflection.staticFields(type.javaClass), "INSTANCE");
    // A class whose companion makes an INSTANCE has a second constructor, or one that is open.
    Constructor<?>[] constructors = type.javaClass.getDeclaredConstructors();
    return instance != null
            && instance.getType() == type.javaClass
            && constructors.length == 1
            && Modifier.isPrivate(constructors[0].getModifiers())
            && isKotlin(type.javaClass)
            && Reflection.open(instance)
        ? Reflection.valueOf(instance)
        : null;
  }

  private static boolean isKotlin(Class<?> type) {
    for (Annotation annotation : type.getAnnotations()) {
      if (annotation.annotationType().getName().equals("kotlin.Metadata")) {
        return true;
      }
    }
    return false;
  }
}
