package dev.savegraph.internal.convert;

import dev.savegraph.internal.schema.NameSyntax;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Composite;
import dev.savegraph.type.Declaration;
import dev.savegraph.type.EnumDef;
import dev.savegraph.type.Field;
import dev.savegraph.type.Named;
import dev.savegraph.type.Removed;
import dev.savegraph.type.Schema;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a stored name means in a schema: a type, field or constant, a {@link Removed} line, or
 * nothing. Not thread-safe.
 */
public final class NameResolver {
  private final Schema schema;
  private final Map<String, Named> removedTypes = new HashMap<>();
  private final Map<String, Map<String, Named>> membersByOwner = new HashMap<>();

  public NameResolver(Schema schema) {
    this.schema = schema;
    index(schema.removed(), removedTypes);
  }

  public Schema schema() {
    return schema;
  }

  public @Nullable Named type(String name) {
    Declaration declared = schema.find(name);
    return declared != null ? declared : removedTypes.get(name);
  }

  /**
   * A member of a type, or of its bases. The nearest wins, so a field that has moved down hides the
   * {@code removed} line that it left in the base.
   *
   * <p>A side field follows the field that it belongs to. It is never unknown: one that the schema
   * lacks counts as removed.
   */
  public @Nullable Named member(Declaration owner, String name) {
    if (!NameSyntax.isSide(name)) {
      return nearest(owner, name);
    }
    String subject = NameSyntax.subjectOf(name);
    String present =
        subject != null && nearest(owner, subject) instanceof Field field
            ? NameSyntax.sideOf(field.name())
            : name;
    Named found = nearest(owner, present);
    return found != null ? found : new Removed(present, List.of(), null);
  }

  /**
   * The name under which {@link #member} finds a field that a file has in the class {@code level}.
   * An add-on may have saved it before a base class of the game took the same name.
   */
  public String storedName(Declaration owner, Declaration level, String field) {
    String addOn = NameSyntax.addOnOf(level.name());
    if (addOn == null) {
      return field;
    }
    String subject = NameSyntax.subjectOf(field);
    boolean isApart =
        nearest(owner, NameSyntax.setApart(subject == null ? field : subject, addOn)) != null;
    return isApart ? NameSyntax.setApart(field, addOn) : field;
  }

  private @Nullable Named nearest(Declaration owner, String name) {
    Declaration level = owner;
    while (level != null) {
      Named found = ownMember(level, name);
      if (found != null) {
        return found;
      }
      level = level instanceof ClassDef type ? schema.baseOf(type) : null;
    }
    return null;
  }

  /** A member that a type declares itself. */
  public @Nullable Named ownMember(Declaration owner, String name) {
    Map<String, Named> members = membersByOwner.get(owner.name());
    if (members == null) {
      members = new HashMap<>();
      if (owner instanceof Composite composite) {
        index(composite.removed(), members);
        index(composite.fields(), members);
      } else if (owner instanceof EnumDef enumDef) {
        index(enumDef.removed(), members);
        index(enumDef.constants(), members);
      }
      membersByOwner.put(owner.name(), members);
    }
    return members.get(name);
  }

  /** The constant that a stored one loads as: itself or its replacement. */
  public EnumDef.@Nullable Constant constant(EnumDef owner, String name) {
    Named found = ownMember(owner, name);
    if (found instanceof Removed removed && removed.replacement() != null) {
      found = ownMember(owner, removed.replacement());
    }
    return found instanceof EnumDef.Constant constant ? constant : null;
  }

  private static void index(List<? extends Named> all, Map<String, Named> byName) {
    for (Named named : all) {
      byName.put(named.name(), named);
      for (String former : named.formerNames()) {
        byName.put(former, named);
      }
    }
  }
}
