package dev.savegraph.internal.addon;

import dev.savegraph.binding.ExtensionBinding;
import dev.savegraph.binding.TypeBinding;
import dev.savegraph.error.BindingException;
import dev.savegraph.internal.schema.HistoryCheck;
import dev.savegraph.internal.schema.NameSyntax;
import dev.savegraph.internal.schema.SchemaInvariants;
import dev.savegraph.internal.schema.TypeParts;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Declaration;
import dev.savegraph.type.Field;
import dev.savegraph.type.Named;
import dev.savegraph.type.Schema;
import dev.savegraph.type.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Checks what can only be wrong with a game and its add-ons together. */
final class JoinCheck {
  private final Schema schema;
  private final Map<Class<?>, String> typesByClass = new HashMap<>();

  private JoinCheck(Schema schema) {
    this.schema = schema;
  }

  /** Throws a {@link BindingException} that names the add-on. {@code newest} was joined last. */
  static void run(Schema joined, List<LinkedAddOn> addOns, LinkedAddOn newest) {
    try {
      HistoryCheck.check(joined.name(), joined.version(), joined.steps(), joined.addOns());
      SchemaInvariants.check(joined);
    } catch (IllegalArgumentException e) {
      throw newest.misfit(joined, List.of(String.valueOf(e.getMessage())));
    }
    JoinCheck check = new JoinCheck(joined);
    for (LinkedAddOn addOn : addOns) {
      for (Declaration type : addOn.declarations) {
        check.checkLinks(addOn, type);
        TypeBinding binding = addOn.bindings.get(type.name());
        if (binding != null) {
          check.checkBinding(addOn, type, binding);
        }
      }
    }
  }

  private void checkLinks(LinkedAddOn addOn, Declaration type) {
    for (Named member : TypeParts.members(type)) {
      for (Type leaf :
          member instanceof Field field ? TypeParts.leaves(field.type()) : List.<Type>of()) {
        if (leaf instanceof Type.Reference link
            && link.kind() == Type.Reference.Kind.LINK
            && schema.key(schema.classDef(link.target())) == null) {
          throw addOn.misfit(
              schema, List.of("it links to " + link.target() + ", which has no key now"));
        }
      }
    }
  }

  private void checkBinding(LinkedAddOn addOn, Declaration type, TypeBinding binding) {
    String name = addOn.definition.name() + ":" + NameSyntax.unqualified(type.name());
    String other = typesByClass.put(binding.javaType(), name);
    if (other != null) {
      throw new BindingException(
          other
              + " and "
              + name
              + " are both the Java class "
              + binding.javaType().getName()
              + "; give the add-ons different packages, or class loaders of their own");
    }
    if (binding instanceof ExtensionBinding extension && !extension.attachments().areInHosts()) {
      for (Field field : ((ClassDef) type).fields()) {
        if (mayLeadTo(field, type.name())) {
          throw new BindingException(
              "the add-on "
                  + addOn.definition
                  + " adds the field "
                  + NameSyntax.unqualified(field.name())
                  + " to "
                  + type.name()
                  + ", and that may lead back to its "
                  + type.name()
                  + ", which could then never be collected. Give the Java class of "
                  + type.name()
                  + " the field `transient Object addOnFields;`, or let the add-on use a `link` or a root of its own");
        }
      }
    }
  }

  /** Whether Java references may lead from a field to an object of a class, by saved fields. */
  private boolean mayLeadTo(Field start, String host) {
    List<Field> fields = new ArrayList<>(List.of(start));
    Set<String> targets = new HashSet<>();
    Set<String> classes = new HashSet<>();
    for (int i = 0; i < fields.size(); i++) {
      for (Type part : TypeParts.all(schema, fields.get(i).type())) {
        if (part == Type.Builtin.ANY) {
          return true;
        } else if (!(part instanceof Type.Reference to)
            || !TypeParts.isObject(to)
            || !targets.add(to.target())) {
          continue;
        }
        for (Declaration type : schema.declarations()) {
          if (type instanceof ClassDef held && schema.isA(held, ((Type.Reference) part).target())) {
            for (ClassDef level : schema.lineage(held)) {
              if (classes.add(level.name())) {
                fields.addAll(level.fields());
              }
            }
          }
        }
      }
    }
    return classes.contains(host);
  }
}
