package dev.savegraph.internal.addon;

import dev.savegraph.binding.AddOnBinding;
import dev.savegraph.binding.SchemaBinding;
import dev.savegraph.binding.TypeBinding;
import dev.savegraph.error.BindingException;
import dev.savegraph.internal.schema.NameSyntax;
import dev.savegraph.internal.schema.SchemaText;
import dev.savegraph.internal.schema.TypeParts;
import dev.savegraph.type.AddOnDef;
import dev.savegraph.type.Declaration;
import dev.savegraph.type.Named;
import dev.savegraph.type.Removed;
import dev.savegraph.type.Schema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An add-on that has been checked against its bases, with its declarations under their joined
 * names.
 */
final class LinkedAddOn {
  final AddOnBinding binding;
  final AddOnDef definition;

  /** How many add-ons lie between it and the game. */
  final int depth;

  /** Its types, and under the name of each class that it extends, the members that it adds. */
  final List<Declaration> declarations = new ArrayList<>();

  final List<Removed> removed;

  /** By their joined names, the bindings of its generated types and of its extensions. */
  final Map<String, TypeBinding> bindings = new HashMap<>();

  /** By their joined names, what it calls its externs. */
  final Map<String, String> externs = new HashMap<>();

  final String annotations;
  private final AddOnNames names;

  /** {@code bases} are the game and the add-ons that this one extends, the game first. */
  LinkedAddOn(AddOnBinding binding, List<SchemaBinding> bases) {
    this.binding = binding;
    Schema own = binding.schema();
    definition = new AddOnDef(own.name(), own.version(), own.steps(), binding.base());
    depth = bases.size() - 1;
    Map<String, SchemaBinding> byName = new HashMap<>();
    Map<String, Schema> schemas = new HashMap<>();
    for (SchemaBinding base : bases) {
      byName.put(base.schema().name(), base);
      schemas.put(base.schema().name(), base.schema());
    }
    names = new AddOnNames(own, bases.get(0).schema().name(), schemas);
    List<String> faults = AssumptionCheck.faults(binding, names, byName);
    if (!faults.isEmpty()) {
      throw misfit(bases.get(depth).schema(), faults);
    }
    Schema translated =
        SchemaText.parse(own.name(), 0, valueTypesOfBases() + names.lines(SchemaText.print(own)));
    removed = translated.removed();
    for (Declaration type : own.declarations()) {
      String name = names.type(type.name());
      declarations.add(Objects.requireNonNull(translated.find(name)));
      bind(type, name);
    }
    for (String extern : names.externs()) {
      externs.put(names.type(extern), extern);
    }
    annotations = annotations();
  }

  /** A line of a field does not say whether it names a struct, an enum or a class, so these do. */
  private String valueTypesOfBases() {
    StringBuilder lines = new StringBuilder();
    for (String line : binding.assumptions().split("\n", -1)) {
      String[] words = line.split(" ", -1);
      if (words.length > 1 && (words[1].equals("struct") || words[1].equals("enum"))) {
        lines.append(words[1]).append(' ').append(names.type(words[0])).append(" 0\n");
      }
    }
    return lines.toString();
  }

  /**
   * Unlike a game's, the classes of an add-on are loaded at once, while it can still be left out.
   */
  private void bind(Declaration type, String name) {
    try {
      TypeBinding generated = generated(binding, type);
      if (generated != null) {
        bindings.put(name, generated);
      }
    } catch (LinkageError | BindingException e) {
      throw new BindingException(
          "the add-on " + definition + " cannot use its class for " + type.name() + ": " + e, e);
    }
  }

  /** The generated binding of a type; null for an existing type without one. */
  static @Nullable TypeBinding generated(SchemaBinding schema, Declaration type) {
    try {
      return schema.bind(type.number());
    } catch (IndexOutOfBoundsException e) {
      return null;
    }
  }

  private String annotations() {
    StringBuilder out = new StringBuilder();
    // A field that is set apart is still that of its plain name in Java, unless a later line
    // differs.
    for (Declaration type : binding.schema().declarations()) {
      for (Named member : TypeParts.members(type)) {
        boolean isApart =
            names
                .member(type.name(), member.name())
                .equals(NameSyntax.setApart(member.name(), definition.name()));
        if (isApart && !binding.annotations().isEmpty()) {
          out.append(names.subject(type.name() + "." + member.name()))
              .append(" java ")
              .append(member.name())
              .append('\n');
        }
      }
    }
    for (String line : binding.annotations().split("\n", -1)) {
      int end = line.indexOf(' ');
      if (end > 0) {
        out.append(names.subject(line.substring(0, end)))
            .append(line, end, line.length())
            .append('\n');
      }
    }
    return out.toString();
  }

  boolean declares(Declaration type) {
    return definition.name().equals(NameSyntax.addOnOf(type.name()));
  }

  /** Its history, under the joined names. */
  String history() {
    return names.lines(binding.history());
  }

  BindingException misfit(Schema base, List<String> faults) {
    return new BindingException(
        "the add-on "
            + definition
            + " does not fit "
            + base
            + ":\n  "
            + String.join("\n  ", faults)
            + "\nIt needs the release of "
            + base.name()
            + " that it was built against, or must be built again.");
  }
}
