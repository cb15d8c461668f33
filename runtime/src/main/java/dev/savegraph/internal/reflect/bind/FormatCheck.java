package dev.savegraph.internal.reflect.bind;

import dev.savegraph.error.BindingException;
import dev.savegraph.internal.codec.FormatCallbacks;
import dev.savegraph.internal.extern.ExternAdapter;
import dev.savegraph.internal.extern.JdkValues;
import dev.savegraph.internal.reflect.classes.Reflection;
import dev.savegraph.internal.reflect.jdk.CollectionKind;
import dev.savegraph.internal.reflect.jdk.SuperCalls;
import dev.savegraph.internal.schema.TypeParts;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Composite;
import dev.savegraph.type.Declaration;
import dev.savegraph.type.Field;
import dev.savegraph.type.Schema;
import dev.savegraph.type.Type;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Checks, before the first use of a format, that its existing classes fit the schema, that each
 * extern type has an adapter, and that each class can be made. One exception lists all that is
 * wrong.
 */
public final class FormatCheck {
  private FormatCheck() {}

  public static void run(ReflectedSchema bound, Externs externs, FormatCallbacks callbacks) {
    Set<String> faults = new LinkedHashSet<>(bound.faults());
    for (Type.Extern extern : bound.externs()) {
      Class<?> javaClass = bound.externClass(extern.name());
      ExternAdapter adapter = externs.adapter(extern);
      String subject = "the extern " + extern.name() + " (" + javaClass.getName() + ")";
      if (adapter == null && Iterator.class.isAssignableFrom(javaClass)) {
        faults.add(
            usesOf(extern, bound.schema())
                + " holds an iterator, whose position no save can read; hold the collection and an"
                + " index");
      } else if (adapter == null) {
        faults.add(
            subject
                + " has no adapter; give the format one with `withAdapter`,"
                + " or `@ignore` the fields that need not be saved");
      } else if (!JdkValues.isStandard(adapter)
          && !adapter.isBuilt()
          && !adapter.isFilled()
          && isLoadedLate(bound.schema(), extern.stored())) {
        faults.add(
            subject
                + " is stored as an object, or with objects as keys, which are not loaded yet when"
                + " `Adapter.of` is asked; use `Adapter.built` or `Adapter.filled`");
      }
    }
    for (String name : bound.typeNames()) {
      if (bound.annotations.has(name, "adapter") && bound.adapterField(name) == null) {
        faults.add(
            name
                + " has "
                + bound.annotations.list(name, "adapter")
                + " in `@adapter`, but there is no such static field; add its library to the class path");
      }
      if (bound.schema().find(name) instanceof ClassDef type
          && !type.isAbstract()
          && bound.existing(type) instanceof ReflectedClass binding
          && !binding.members().isRecord()
          && !binding.instantiator.runsConstructor()
          && !callbacks.hasFactory(binding.javaType())) {
        String obstacle = obstacle(bound, type, binding);
        if (obstacle != null) {
          faults.add(name + " (" + binding.javaType().getName() + ") " + obstacle);
        }
      }
    }
    if (!faults.isEmpty()) {
      throw new BindingException(
          "the Java types do not fit the schema "
              + bound.schema().name()
              + ":\n  "
              + String.join("\n  ", faults));
    }
  }

  /** The fields that hold an extern, as in {@code Guard.route}. */
  private static String usesOf(Type.Extern extern, Schema schema) {
    StringJoiner uses = new StringJoiner(", ");
    for (Declaration type : schema.declarations()) {
      for (Field field : type instanceof Composite owner ? owner.fields() : List.<Field>of()) {
        if (TypeParts.all(schema, field.declaredType()).contains(extern)) {
          uses.add(type.name() + "." + field.name());
        }
      }
    }
    return uses.toString();
  }

  private static boolean isLoadedLate(Schema schema, Type stored) {
    return (stored instanceof Type.Reference && TypeParts.isObject(stored))
        || !TypeParts.objectKeys(schema, stored).isEmpty();
  }

  /** Why a load cannot do without a constructor of this class. */
  private static @Nullable String obstacle(
      ReflectedSchema bound, ClassDef type, ReflectedClass binding) {
    List<String> unset = bound.annotations.list(type.name(), "initializes");
    String fix =
        "; add a constructor without arguments, which may be private, or give the format a factory with `withFactory`";
    if (binding.members().hasClosedConstructor) {
      return Reflection.CLOSED_CONSTRUCTOR;
    } else if (!unset.isEmpty()) {
      return "has no constructor that a load can call, and only a constructor sets "
          + String.join(", ", unset)
          + fix;
    } else if ((CollectionKind.extendedBy(binding.javaType()) != null
            || Random.class.isAssignableFrom(binding.javaType()))
        && !SuperCalls.canConstruct()) {
      return "extends a class of the JDK, and this platform cannot make it without a constructor"
          + fix;
    }
    return null;
  }
}
