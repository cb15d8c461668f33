package dev.savegraph.internal.addon;

import dev.savegraph.internal.history.Timeline;
import dev.savegraph.internal.schema.NameSyntax;
import dev.savegraph.internal.schema.SchemaInvariants;
import dev.savegraph.internal.schema.SchemaLimits;
import dev.savegraph.internal.schema.TypeParts;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Composite;
import dev.savegraph.type.Declaration;
import dev.savegraph.type.Field;
import dev.savegraph.type.Named;
import dev.savegraph.type.Schema;
import dev.savegraph.type.Type;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Translates the texts of an {@link AddOnBinding}, which name things as the add-on's compiler saw
 * them, into the names of the joined schema. The bases may have changed since then.
 */
final class AddOnNames {
  private static final Pattern NAME = Pattern.compile("[\\w:]+");

  private final String addOn;
  private final String game;

  /** The add-on's own schema and those of its bases, each as its own compiler wrote it. */
  private final Map<String, Schema> schemas;

  /** An extern may be renamed at will, so the add-on has its own copy of each that it uses. */
  private final Set<String> externs = new HashSet<>();

  private final Map<String, Set<String>> inheritedNames = new HashMap<>();

  AddOnNames(Schema own, String game, Map<String, Schema> bases) {
    this.game = game;
    addOn = own.name();
    schemas = new HashMap<>(bases);
    schemas.put(addOn, own);
    for (Declaration type : own.declarations()) {
      if (type instanceof Composite composite) {
        for (Field field : composite.fields()) {
          addExterns(field.declaredType());
        }
      }
    }
  }

  private void addExterns(Type type) {
    if (type instanceof Type.Extern extern) {
      externs.add(extern.name());
      for (Type argument : extern.arguments()) {
        addExterns(argument);
      }
    }
    for (Type part : TypeParts.of(type)) {
      addExterns(part);
    }
  }

  Set<String> externs() {
    return externs;
  }

  /** What a qualified name means today, in the schema that declares it. */
  @Nullable Declaration find(String qualified) {
    Schema schema = schemas.get(NameSyntax.addOnOf(qualified));
    return schema == null ? null : schema.find(NameSyntax.unqualified(qualified));
  }

  /** The name of a type or extern in the joined schema. */
  String type(String name) {
    String owner = NameSyntax.addOnOf(name);
    if (owner == null || externs.contains(name)) {
      return SchemaInvariants.isReserved(name) ? name : addOn + ":" + name.replace(':', '_');
    }
    Declaration now = find(name);
    String present = now == null ? NameSyntax.unqualified(name) : now.name();
    return owner.equals(game) ? present : owner + ":" + present;
  }

  /** The name of a member in the joined schema. */
  String member(String type, String name) {
    if (NameSyntax.addOnOf(type) != null) {
      return addOn + ":" + name;
    }
    return inheritedNames(type).contains(name) ? NameSyntax.setApart(name, addOn) : name;
  }

  /** All names that the fields of other schemas have or had in the bases of one of its classes. */
  private Set<String> inheritedNames(String type) {
    Set<String> names = inheritedNames.get(type);
    if (names == null) {
      names = new HashSet<>();
      String name = addOn + ":" + type;
      for (int depth = 0;
          depth < SchemaLimits.MAX_LINEAGE && find(name) instanceof ClassDef level;
          depth++) {
        String owner = NameSyntax.addOnOf(name);
        if (!addOn.equals(owner)) {
          addNames(level.fields(), names);
          addNames(level.removed(), names);
        }
        String base = level.base() == null ? "" : level.base();
        name = NameSyntax.addOnOf(base) == null ? owner + ":" + base : base;
      }
      inheritedNames.put(type, names);
    }
    return names;
  }

  private static void addNames(List<? extends Named> members, Set<String> names) {
    for (Named member : members) {
      names.add(member.name());
      names.addAll(member.formerNames());
    }
  }

  /** The same for {@code Type} or {@code Type.member}. */
  String subject(String subject) {
    int dot = subject.indexOf('.');
    if (dot < 0) {
      return type(subject);
    }
    String owner = subject.substring(0, dot);
    return type(owner) + "." + member(owner, subject.substring(dot + 1));
  }

  /** Translates lines of {@link SchemaText}, and those of a history, which quote such lines. */
  String lines(String text) {
    StringBuilder out = new StringBuilder();
    for (String line : text.split("\n", -1)) {
      String[] words = line.split(" ", -1);
      if (words[0].equals("before") || words[0].equals("after")) {
        translate(words, 2);
      } else if (words.length > 1 && !words[0].equals("step") && !line.startsWith(Timeline.SINCE)) {
        translate(words, 0);
      }
      out.append(String.join(" ", words)).append(line.isEmpty() ? "" : "\n");
    }
    return out.toString();
  }

  private void translate(String[] words, int keyword) {
    String subject = words[keyword + 1];
    int dot = subject.indexOf('.');
    words[keyword + 1] = subject(subject);
    for (int i = keyword + 2; i < words.length; i++) {
      String word = words[i];
      int start = word.indexOf('=') + 1;
      boolean isType = words[keyword].equals("field") && i == keyword + 3;
      if (isType || word.startsWith("base=") || word.startsWith("is=") || word.startsWith("was=")) {
        String owner = isType || dot < 0 ? null : subject.substring(0, dot);
        words[i] = word.substring(0, start) + names(word.substring(start), owner);
      }
    }
  }

  /** Translates each name in a word: as a member of {@code owner}, or without one as a type. */
  String names(String word, @Nullable String owner) {
    StringBuilder out = new StringBuilder();
    int end = 0;
    for (Matcher name = NAME.matcher(word); name.find(); end = name.end()) {
      out.append(word, end, name.start());
      out.append(owner == null ? type(name.group()) : member(owner, name.group()));
    }
    return out.append(word, end, word.length()).toString();
  }
}
