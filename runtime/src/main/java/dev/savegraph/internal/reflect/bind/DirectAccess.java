package dev.savegraph.internal.reflect.bind;

import dev.savegraph.binding.DirectBinding;
import dev.savegraph.internal.reflect.classes.Reflection;
import dev.savegraph.type.Composite;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Modifier;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What {@code @direct} claims of one type. Javac refuses most stale claims. This finds those that
 * compile to another meaning, and those of a binding that is older than its class.
 */
final class DirectAccess {
  /** Null without {@code @direct}, and while a schema is derived. */
  final @Nullable DirectBinding binding;

  private final ReflectedSchema types;
  private final Composite type;
  private final Class<?> javaClass;
  private final List<String> claims;

  DirectAccess(ReflectedSchema types, Composite type, Class<?> javaClass) {
    this.types = types;
    this.type = type;
    this.javaClass = javaClass;
    claims = types.annotations.direct(type);
    binding = claims.isEmpty() ? null : link();
  }

  private @Nullable DirectBinding link() {
    try {
      return types.generated.bind(type.number()) instanceof DirectBinding own ? own : null;
    } catch (LinkageError e) {
      types.fault(type, javaClass, "is out of its binding's reach (" + e + "); remove `@direct`");
      return null;
    }
  }

  /** Whether the binding passes all fields to a constructor, in the schema's order. */
  boolean callsFullConstructor() {
    return claims.contains(DirectBinding.FULL_CONSTRUCTOR);
  }

  /** Whether the binding moves this field. */
  boolean covers(Field field) {
    if (!claims.contains(field.getName())) {
      return false;
    }
    boolean isFinal = Modifier.isFinal(field.getModifiers());
    boolean isHidden = Reflection.isHidden(field, javaClass);
    check(field.getName(), field, isFinal ? "is final" : isHidden ? "is hidden" : null);
    return binding != null;
  }

  /** Whether the binding calls this constructor, which takes the fields at these positions. */
  boolean covers(@Nullable Constructor<?> constructor, int[] positions) {
    boolean isFull = callsFullConstructor();
    if (!isFull && !claims.contains(DirectBinding.EMPTY_CONSTRUCTOR)) {
      return false;
    }
    String claim = isFull ? DirectBinding.FULL_CONSTRUCTOR : DirectBinding.EMPTY_CONSTRUCTOR;
    int fieldCount = 0;
    for (dev.savegraph.type.Field field : type.fields()) {
      fieldCount += field.isSide() ? 0 : 1;
    }
    boolean fits = positions.length == (isFull ? fieldCount : 0);
    for (int i = 0; i < positions.length; i++) {
      fits &= positions[i] == i;
    }
    if (constructor == null || !fits) {
      String parameters = isFull ? "just the fields, in the schema's order" : "nothing";
      refuse(claim, "needs a load to call a constructor that takes " + parameters);
    } else {
      check(claim, constructor, Reflection.isOverloaded(constructor) ? "is overloaded" : null);
    }
    return binding != null;
  }

  private void check(String claim, Member member, @Nullable String objection) {
    Class<?> owner = member.getDeclaringClass();
    if (objection != null) {
      refuse(claim, objection);
    } else if (binding != null) {
      // A package is one only within one class loader.
      Class<?> user = binding.getClass();
      String from =
          user.getClassLoader() == owner.getClassLoader() ? Reflection.packageOf(user) : null;
      if (!Reflection.isVisible(member.getModifiers(), owner, from)) {
        refuse(claim, "is not visible to " + user.getName());
      }
    }
  }

  private void refuse(String claim, String reason) {
    String problem = "has a stale `@direct`: `" + claim + "` " + reason;
    types.fault(type, javaClass, problem + "; list only the other members, or remove `@direct`");
  }
}
