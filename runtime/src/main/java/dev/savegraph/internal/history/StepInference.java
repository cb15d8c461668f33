package dev.savegraph.internal.history;

import dev.savegraph.internal.convert.NameResolver;
import dev.savegraph.internal.schema.TypeParts;
import dev.savegraph.type.Composite;
import dev.savegraph.type.Declaration;
import dev.savegraph.type.EnumDef;
import dev.savegraph.type.Field;
import dev.savegraph.type.Named;
import dev.savegraph.type.Schema;
import dev.savegraph.type.Type;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the descriptors of a save say about a step. Each type and member that the step changed is a
 * witness, if the save describes it as it was on one side of the step.
 */
final class StepInference {
  private final NameResolver names;

  /** Something that the save has as it was before the step, or lacks though the step added it. */
  @Nullable String against;

  /** Something that the save has as the step made it. */
  @Nullable String inFavour;

  StepInference(Schema stored, Schema before, Schema after, NameResolver names) {
    this.names = names;
    for (Declaration type : stored.declarations()) {
      Map<String, String> saved = parts(stored, type.name());
      Map<String, String> old = parts(before, type.name());
      Map<String, String> made = parts(after, type.name());
      Set<String> subjects = new HashSet<>(old.keySet());
      subjects.addAll(made.keySet());
      for (String subject : subjects) {
        weigh(subject, saved.get(subject), old.get(subject), made.get(subject));
      }
    }
  }

  /** The lack of something that the step removed says nothing: the save may be older than that. */
  private void weigh(
      String subject, @Nullable String saved, @Nullable String old, @Nullable String made) {
    if (Objects.equals(old, made)) {
      return;
    } else if (saved == null ? made != null : saved.equals(old)) {
      against = subject;
    } else if (saved != null && saved.equals(made)) {
      inFavour = subject;
    }
  }

  /** The kind of a type and the types of all its members, by their present names. */
  private Map<String, String> parts(Schema schema, String name) {
    Map<String, String> parts = new HashMap<>();
    String owner = present(name);
    Declaration type = schema.find(name) != null ? schema.find(name) : schema.find(owner);
    if (type == null) {
      return parts;
    }
    parts.put(owner, type.getClass().getName());
    if (type instanceof EnumDef it) {
      it.constants().forEach(each -> parts.put(subject(owner, each), "constant"));
    } else if (type instanceof Composite it) {
      for (Composite level : TypeParts.levels(schema, it)) {
        for (Field field : level.fields()) {
          parts.put(subject(owner, field), spell(field.type()));
        }
      }
    }
    return parts;
  }

  private String subject(String owner, Named member) {
    Named now =
        names.type(owner) instanceof Declaration it ? names.member(it, member.name()) : null;
    return owner + "." + (now != null ? now : member).name();
  }

  private String spell(Type type) {
    StringBuilder out = new StringBuilder();
    for (String word : type.toString().split("(?=[<>,?])|(?<=[<>,?])", -1)) {
      out.append(present(word));
    }
    return out.toString();
  }

  private String present(String typeName) {
    Named now = names.type(typeName);
    return now == null ? typeName : now.name();
  }
}
