package dev.savegraph.internal.reflect;

import dev.savegraph.binding.ClassBinding;
import dev.savegraph.error.BindingException;
import dev.savegraph.internal.codec.FormatCallbacks;
import dev.savegraph.internal.extern.ExternAdapter;
import dev.savegraph.internal.extern.StandardAdapter;
import dev.savegraph.internal.schema.TypeParts;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Declaration;
import dev.savegraph.type.Schema;
import dev.savegraph.type.Type;
import java.util.LinkedHashSet;
import java.util.Set;

/**
 * Checks, before the first use of a format, that its existing classes fit the schema, that each
 * extern type has an adapter, and that each class can be made. One exception lists all that is
 * wrong.
 */
final class FormatCheck {
  private FormatCheck() {}

  static void run(ReflectedSchema bound, ReflectiveCodecFactory codecs, FormatCallbacks callbacks) {
    Set<String> faults = new LinkedHashSet<>(bound.faults());
    for (Type.Extern extern : bound.externs()) {
      Class<?> javaClass = bound.externClass(extern.name());
      ExternAdapter adapter = codecs.adapter(extern);
      String subject = "the extern " + extern.name() + " (" + javaClass.getName() + ")";
      if (adapter == null) {
        faults.add(subject + " has no adapter; give the format one with `withAdapter`");
      } else if (adapter != StandardAdapter.OPTIONAL // It does not look into its item.
          && !adapter.isFilled()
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
          && !callbacks.hasFactory(binding.javaType())) {
        faults.add(
            type.name()
                + " ("
                + binding.javaType().getName()
                + ") "
                + (((ReflectedBinding) binding).members().hasClosedConstructor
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
  }

  private static boolean isLoadedLate(Schema schema, Type stored) {
    return (stored instanceof Type.Reference && TypeParts.isObject(stored))
        || !TypeParts.objectKeys(schema, stored).isEmpty();
  }
}
