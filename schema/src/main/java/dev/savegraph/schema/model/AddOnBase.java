package dev.savegraph.schema.model;

import dev.savegraph.internal.access.SchemaAccess;
import dev.savegraph.internal.schema.NameSyntax;
import dev.savegraph.internal.schema.TypeCopies;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Declaration;
import dev.savegraph.type.EnumDef;
import dev.savegraph.type.Field;
import dev.savegraph.type.Named;
import dev.savegraph.type.Removed;
import dev.savegraph.type.Schema;
import dev.savegraph.type.StructDef;
import dev.savegraph.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What an add-on extends, as the add-on sees it: its own names are plain, and all others have their
 * schema in front, as in {@code Town:Person}. So nothing that a later release of the game declares
 * can take a name from the add-on.
 *
 * <p>The add-on's own schema has a <i>stub</i> for each class of the base that it extends or
 * subclasses. A stub has that class's name, and only the members that the add-on adds.
 *
 * @param lineage the names of the schemas, the game first and the direct base last
 * @param types what those schemas declare
 * @param extensions the {@code extend} blocks, by the name of their class
 */
public record AddOnBase(List<String> lineage, Schema types, Map<String, Origin> extensions) {
  public AddOnBase {
    lineage = List.copyOf(lineage);
    extensions = Map.copyOf(extensions);
  }

  /** Whether a type, an extern or a field of a class is the base's, and not the add-on's own. */
  public static boolean declares(String name) {
    return NameSyntax.addOnOf(name) != null;
  }

  /** Takes these schemas' names out of a message, as a schema's text never has them. */
  public static UnaryOperator<String> asWritten(List<String> lineage) {
    Pattern qualifier = Pattern.compile("\\b(" + String.join("|", lineage) + "):(?=\\w)");
    return text -> lineage.isEmpty() ? text : qualifier.matcher(text).replaceAll("");
  }

  /** The schema that the {@code extends} names. */
  public String name() {
    return lineage.get(lineage.size() - 1);
  }

  /** The base's part of a whole schema. */
  public static Schema basePart(Schema whole) {
    List<Declaration> types = new ArrayList<>();
    for (Declaration type : whole.declarations()) {
      if (declares(type.name())) {
        types.add(
            type instanceof ClassDef it
                ? TypeCopies.withMembers(it, select(it.fields(), true), select(it.removed(), true))
                : type);
      }
    }
    return SchemaAccess.create(whole.name(), whole.version(), types, select(whole.removed(), true));
  }

  /** The add-on's part of a whole schema, with its stubs. */
  public Schema ownPart(Schema whole) {
    List<Declaration> types = select(whole.declarations(), false);
    Set<String> stubs = new TreeSet<>(extensions.keySet());
    for (Declaration type : types) {
      if (type instanceof ClassDef it && it.base() != null && declares(it.base())) {
        stubs.add(it.base());
      }
    }
    for (String name : stubs) {
      ClassDef host = whole.classDef(name);
      List<Field> fields = select(host.fields(), false);
      List<Removed> removed = select(host.removed(), false);
      types.add(
          new ClassDef(name, host.number(), List.of(), false, null, List.of(), fields, removed));
    }
    return SchemaAccess.create(
        whole.name(), whole.version(), types, select(whole.removed(), false));
  }

  /** The base together with a schema of the add-on. Its numbers mean nothing. */
  public Schema merge(Schema own) {
    List<Declaration> all = new ArrayList<>();
    for (Declaration type : types.declarations()) {
      all.add(
          type instanceof ClassDef host && own.find(host.name()) instanceof ClassDef stub
              ? TypeCopies.withMembers(
                  host,
                  concat(host.fields(), stub.fields()),
                  concat(host.removed(), stub.removed()))
              : type);
    }
    all.addAll(select(own.declarations(), false));
    return SchemaAccess.create(
        own.name(), own.version(), all, concat(types.removed(), own.removed()));
  }

  /**
   * A schema from the add-on's lock as it reads with the base of today, which may have renamed or
   * removed types. The lock also does not say which of the base's types are structs and enums.
   */
  public Schema follow(Schema locked) {
    List<Declaration> followed = new ArrayList<>();
    for (Declaration type : locked.declarations()) {
      if (type instanceof StructDef it) {
        followed.add(TypeCopies.withMembers(it, follow(it.fields()), it.removed()));
      } else if (!(type instanceof ClassDef it)) {
        followed.add(type);
      } else if (hasClass(it.name())) {
        followed.add(
            new ClassDef(
                present(it.name()),
                it.number(),
                it.formerNames(),
                it.isAbstract(),
                it.base() != null && hasClass(it.base()) ? present(it.base()) : null,
                it.interfaces().stream().map(this::present).toList(),
                follow(it.fields()),
                it.removed()));
      }
    }
    return SchemaAccess.create(locked.name(), locked.version(), followed, locked.removed());
  }

  private List<Field> follow(List<Field> fields) {
    return fields.stream()
        .map(f -> TypeCopies.withType(f, TypeCopies.withLeaves(f.type(), this::followLeaf)))
        .toList();
  }

  private Type followLeaf(Type type) {
    if (type instanceof Type.Reference reference) {
      Declaration target = types.find(reference.target());
      if (target instanceof StructDef) {
        return new Type.Struct(target.name());
      }
      return target instanceof EnumDef
          ? new Type.Enumeration(target.name())
          : new Type.Reference(reference.kind(), present(reference.target()));
    }
    return type;
  }

  private boolean hasClass(String name) {
    return !declares(name) || types.find(name) instanceof ClassDef;
  }

  private String present(String name) {
    Declaration type = types.find(name);
    return type == null ? name : type.name();
  }

  private static <T extends Named> List<T> select(List<T> all, boolean ofBase) {
    List<T> some = new ArrayList<>(all);
    some.removeIf(each -> declares(each.name()) != ofBase);
    return some;
  }

  private static <T> List<T> concat(List<T> first, List<T> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
