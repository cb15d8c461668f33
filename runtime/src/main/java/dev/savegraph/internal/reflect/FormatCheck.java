package dev.savegraph.internal.reflect;

import dev.savegraph.internal.codec.FormatCallbacks;
import dev.savegraph.internal.extern.StandardAdapter;
import dev.savegraph.binding.ClassBinding;
import dev.savegraph.binding.SchemaBinding;
import dev.savegraph.error.BindingException;
import dev.savegraph.internal.schema.TypeParts;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Declaration;
import dev.savegraph.type.Schema;
import dev.savegraph.type.Type;
import java.util.LinkedHashSet;
import java.util.Set;

/** The check of a format's existing types, adapters and factories, made before its first use. */
final class FormatCheck {
  private FormatCheck() {}

  static ReflectedSchema check(SchemaBinding generated, FormatCallbacks host) {
    ReflectedSchema bound = new ReflectedSchema(generated, host.linkClass());
    Set<String> faults = new LinkedHashSet<>(bound.faults());
    for (Type.Extern extern : bound.externs()) {
      Class<?> javaClass = bound.externClass(extern.name());
      FormatCallbacks.Conversion conversion = host.conversion(javaClass, extern.storedAs());
      String subject = "the extern " + extern.name() + " (" + javaClass.getName() + ")";
      if (conversion == null) {
        faults.add(subject + " has no adapter; give the format one with `withAdapter`");
      } else if (conversion != StandardAdapter.OPTIONAL // It does not look into its item.
          && !conversion.isFilled()
          && isLoadedLate(bound.schema(), extern.stored())) {
        faults.add(
            subject
                + " is stored as an object, or with objects as keys, which are not loaded yet when"
                + " `Adapter.of` is asked; use `Adapter.filled`");
      }
    }
    for (Declaration type : bound.schema().declarations()) {
      if (type instanceof ClassDef classDef
          && !classDef.isAbstract()
          && bound.existing(type) instanceof ClassBinding binding
          && !((ReflectedBinding) binding).members().canCreate()
          && !host.hasFactory(binding.javaType())) {
        faults.add(
            type.name()
                + " ("
                + binding.javaType().getName()
                + ") "
                + (Reflection.isRecord(binding.javaType())
                        || Reflection.hidesConstructor(binding.javaType())
                    ? Reflection.CLOSED_CONSTRUCTOR
                    : "has no constructor without arguments, so it could not be loaded; add one,"
                        + " which may be private, or give the format a factory with `withFactory`"));
      }
    }
    if (!faults.isEmpty()) {
      throw new BindingException(
          "the Java types do not fit the schema "
              + bound.schema().name()
              + ":\n  "
              + String.join("\n  ", faults));
    }
    return bound;
  }

  private static boolean isLoadedLate(Schema schema, Type stored) {
    return (stored instanceof Type.Reference && TypeParts.isObject(stored))
        || !TypeParts.objectKeys(schema, stored).isEmpty();
  }
}
