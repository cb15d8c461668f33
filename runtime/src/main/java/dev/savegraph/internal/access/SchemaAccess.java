package dev.savegraph.internal.access;

import dev.savegraph.type.AddOnDef;
import dev.savegraph.type.Declaration;
import dev.savegraph.type.Removed;
import dev.savegraph.type.Schema;
import dev.savegraph.type.Type;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Makes a {@link Schema}, whose constructor checks nothing and is therefore not public. */
public abstract class SchemaAccess {
  private static volatile @Nullable SchemaAccess instance;

  /** Called when {@link Type.Builtin} is initialised. */
  public static void provide(SchemaAccess access) {
    instance = access;
  }

  /** A schema without steps or add-ons. */
  public static Schema create(
      String name, int version, List<Declaration> declarations, List<Removed> removed) {
    return create(name, version, declarations, removed, List.of(), List.of());
  }

  public static Schema create(
      String name,
      int version,
      List<Declaration> declarations,
      List<Removed> removed,
      List<String> steps,
      List<AddOnDef> addOns) {
    if (instance == null) {
      // A shrinker can follow this way of initialising a class, unlike Class.forName.
      var unused = Type.Builtin.values();
    }
    return Objects.requireNonNull(instance)
        .newSchema(name, version, declarations, removed, steps, addOns);
  }

  protected abstract Schema newSchema(
      String name,
      int version,
      List<Declaration> declarations,
      List<Removed> removed,
      List<String> steps,
      List<AddOnDef> addOns);
}
