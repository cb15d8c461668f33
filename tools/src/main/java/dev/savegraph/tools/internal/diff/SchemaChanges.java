package dev.savegraph.tools.internal.diff;

import dev.savegraph.internal.schema.NameSyntax;
import dev.savegraph.internal.schema.TypeParts;
import dev.savegraph.type.Composite;
import dev.savegraph.type.Declaration;
import dev.savegraph.type.EnumDef;
import dev.savegraph.type.Field;
import dev.savegraph.type.Named;
import dev.savegraph.type.Schema;
import dev.savegraph.type.Type;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * How the types of two saves differ. A file knows no former names, but a type, field or constant
 * keeps its number when it is renamed. A type that only one file describes is no difference: the
 * other may just have no object of it. Two branches of a schema may have given one number to
 * different things, so a rename must also look like one.
 */
final class SchemaChanges {
  private static final Pattern WORD = Pattern.compile("[\\w:]+");

  private final Schema old;
  private final Schema now;
  private final DifferenceListener out;

  /** An inherited field is compared once for each subclass, but is reported only once. */
  private final Set<List<@Nullable String>> reportedFields = new HashSet<>();

  private final Map<String, String> renames = new HashMap<>();
  private final Set<String> onOneSide = new HashSet<>();

  /** Compares the schemas, and reports their differences to {@code out}. */
  SchemaChanges(Schema old, Schema now, DifferenceListener out) {
    this.out = out;
    this.old = old;
    this.now = now;
    if (!old.toString().equals(now.toString())) {
      out.foundTexts("$schema", old.toString(), now.toString());
    }
    noteRenames("", "", old.declarations(), now.declarations(), Declaration::number);
    for (Declaration before : old.declarations()) {
      Declaration after = successor(before);
      String from = before.name() + ".";
      if (before instanceof Composite a && after instanceof Composite b) {
        noteRenames(from, b.name() + ".", a.fields(), b.fields(), Field::slot);
      } else if (before instanceof EnumDef a && after instanceof EnumDef b) {
        noteRenames(from, b.name() + ".", a.constants(), b.constants(), EnumDef.Constant::number);
      }
    }

    for (Declaration before : old.declarations()) {
      if (before instanceof Composite a && successor(before) instanceof Composite b) {
        compareFields(a, b);
      }
    }
  }

  private void reportField(String path, @Nullable String before, @Nullable String after) {
    if (reportedFields.add(Arrays.asList(path, before, after))) {
      out.foundTexts(path, before, after);
    }
  }

  /** New names by the old {@code Type} or {@code Type.member}. */
  Map<String, String> renames() {
    return renames;
  }

  /** Each {@code Type.field}, inherited or not and by its new name, that only one file has. */
  Set<String> onOneSide() {
    return onOneSide;
  }

  private @Nullable Declaration successor(Declaration before) {
    return now.find(renames.getOrDefault(before.name(), before.name()));
  }

  private <T extends Named> void noteRenames(
      String oldOwner, String newOwner, List<T> before, List<T> after, ToIntFunction<T> number) {
    if (!old.name().equals(now.name())) {
      return;
    }
    Set<String> oldNames = before.stream().map(Named::name).collect(Collectors.toSet());
    Set<String> newNames = after.stream().map(Named::name).collect(Collectors.toSet());
    Map<Integer, T> fresh = new HashMap<>();
    for (T named : after) {
      if (!oldNames.contains(named.name()) && keepsNumber(named)) {
        fresh.put(number.applyAsInt(named), named);
      }
    }
    for (T named : before) {
      T heir = fresh.get(number.applyAsInt(named));
      if (heir != null
          && keepsNumber(named)
          && !newNames.contains(named.name())
          && areAlike(named, heir)) {
        String name = heir.name();
        renames.put(oldOwner + named.name(), name);
        if (named instanceof Field) {
          renames.put(oldOwner + NameSyntax.sideOf(named.name()), NameSyntax.sideOf(name));
        }
        out.foundTexts("$schema." + newOwner + name + ".$name", named.name(), name);
      }
    }
  }

  /** The numbers of side fields, and of what an add-on brings, hold for one file only. */
  private static boolean keepsNumber(Named named) {
    return !NameSyntax.isSide(named.name()) && NameSyntax.addOnOf(named.name()) == null;
  }

  private static boolean areAlike(Named before, Named after) {
    if (before instanceof Field a && after instanceof Field b) {
      return outline(a.type()).equals(outline(b.type()));
    } else if (before instanceof Composite a && after instanceof Composite b) {
      Set<String> names = a.fields().stream().map(Field::name).collect(Collectors.toSet());
      return b.fields().stream().map(Field::name).anyMatch(names::contains)
          || a.fields().isEmpty()
          || outline(a).equals(outline(b));
    }
    return before.getClass() == after.getClass();
  }

  private static Map<Integer, List<Object>> outline(Composite type) {
    return type.fields().stream().collect(Collectors.toMap(Field::slot, it -> outline(it.type())));
  }

  /** What stays the same while a field keeps its slot: all but names and the kinds of sequences. */
  private static List<Object> outline(Type type) {
    boolean isBuiltIn = type instanceof Type.Scalar || type instanceof Type.Builtin;
    return List.of(
        isBuiltIn ? type : type.getClass(),
        TypeParts.of(type).stream().map(SchemaChanges::outline).toList());
  }

  private String withNewNames(String type) {
    return WORD.matcher(type)
        .replaceAll(
            word -> Matcher.quoteReplacement(renames.getOrDefault(word.group(), word.group())));
  }

  /** A field, and the type that declares it. */
  private record Declared(String path, String type) {}

  private void compareFields(Composite before, Composite after) {
    Map<String, Declared> oldFields = fields(old, before, renames);
    Map<String, Declared> newFields = fields(now, after, Map.of());
    oldFields.forEach(
        (name, field) -> {
          Declared next = newFields.remove(name);
          if (next == null) {
            noteOnOneSide(after, name, field.path, field.type, null);
          } else if (!withNewNames(field.type).equals(next.type)) {
            reportField(next.path, field.type, next.type);
          }
        });
    newFields.forEach((name, field) -> noteOnOneSide(after, name, field.path, null, field.type));
  }

  private void noteOnOneSide(
      Composite owner, String field, String path, @Nullable String before, @Nullable String after) {
    onOneSide.add(owner.name() + "." + field);
    // A file lacks a side field whenever it is empty, so only the values tell a difference.
    if (!NameSyntax.isSide(field)) {
      reportField(path, before, after);
    }
  }

  private static Map<String, Declared> fields(
      Schema schema, Composite type, Map<String, String> renames) {
    Map<String, Declared> fields = new LinkedHashMap<>();
    for (Composite level : TypeParts.levels(schema, type)) {
      for (Field field : level.fields()) {
        String name = level.name() + "." + field.name();
        fields.put(
            renames.getOrDefault(name, field.name()),
            new Declared("$schema." + name, field.type().toString()));
      }
    }
    return fields;
  }
}
