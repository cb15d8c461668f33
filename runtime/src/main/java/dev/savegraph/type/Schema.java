package dev.savegraph.type;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A whole schema, or the part of one that a file describes. In such a part, a reference may name a
 * class that is not declared, because the file has no object of it.
 */
public final class Schema {
  private final String name;
  private final int version;
  private final List<Declaration> declarations;
  private final List<Removed> removed;
  private final List<String> steps;
  private final List<AddOnDef> addOns;
  private final Map<String, Declaration> byName = new HashMap<>();
  private final Map<Integer, Declaration> byNumber = new HashMap<>();

  // By the name of a class. A file can ask for these once for each of its cells.
  private final Map<String, Field> ownKeys = new HashMap<>();
  private final Map<String, Set<String>> ownInterfaces = new HashMap<>();

  Schema(
      String name,
      int version,
      List<Declaration> declarations,
      List<Removed> removed,
      List<String> steps,
      List<AddOnDef> addOns) {
    this.steps = List.copyOf(steps);
    this.addOns = List.copyOf(addOns);
    this.name = name;
    this.version = version;
    this.declarations = List.copyOf(declarations);
    this.removed = List.copyOf(removed);
    for (Declaration declaration : declarations) {
      byName.put(declaration.name(), declaration);
      byNumber.put(declaration.number(), declaration);
      for (String former : declaration.formerNames()) {
        byName.putIfAbsent(former, declaration);
      }
      if (declaration instanceof ClassDef type) {
        index(type);
      }
    }
  }

  private void index(ClassDef type) {
    int key = type.keyIndex();
    if (key >= 0) {
      ownKeys.put(type.name(), type.fields().get(key));
    }
    if (!type.interfaces().isEmpty()) {
      ownInterfaces.put(type.name(), new HashSet<>(type.interfaces()));
    }
  }

  public String name() {
    return name;
  }

  public int version() {
    return version;
  }

  /**
   * The steps of its history: the name of each named step, and {@code N@ID} for the step that
   * raised the version to N, if that has an identity.
   */
  public List<String> steps() {
    return steps;
  }

  /** The add-ons that are joined to it, each after the one that it extends. */
  public List<AddOnDef> addOns() {
    return addOns;
  }

  public List<Declaration> declarations() {
    return declarations;
  }

  /** The types whose stored data is dropped on purpose. */
  public List<Removed> removed() {
    return removed;
  }

  /** The type that has this name now or had it once. */
  public @Nullable Declaration find(String name) {
    return byName.get(name);
  }

  public @Nullable Declaration find(int number) {
    return byNumber.get(number);
  }

  /** The class of this name, which must exist. */
  public ClassDef classDef(String name) {
    return require(name, ClassDef.class, "class");
  }

  /** The struct of this name, which must exist. */
  public StructDef structDef(String name) {
    return require(name, StructDef.class, "struct");
  }

  /** The enum of this name, which must exist. */
  public EnumDef enumDef(String name) {
    return require(name, EnumDef.class, "enum");
  }

  public @Nullable ClassDef baseOf(ClassDef type) {
    return type.base() == null ? null : classDef(type.base());
  }

  /** The class and its bases, the topmost first. */
  public List<ClassDef> lineage(ClassDef type) {
    List<ClassDef> lineage = new ArrayList<>();
    for (ClassDef level = type; level != null; level = baseOf(level)) {
      lineage.add(level);
    }
    Collections.reverse(lineage);
    return lineage;
  }

  /** Whether a reference to the class or interface {@code target} can hold an object of a type. */
  public boolean isA(ClassDef type, String target) {
    for (ClassDef level = type; level != null; level = baseOf(level)) {
      Set<String> listed = ownInterfaces.get(level.name());
      if (level.name().equals(target) || (listed != null && listed.contains(target))) {
        return true;
      }
    }
    return false;
  }

  /** The class, this one or a base, that declares the key. Keys are unique within it. */
  public @Nullable ClassDef keyOwner(ClassDef type) {
    for (ClassDef level = type; level != null; level = baseOf(level)) {
      if (ownKeys.containsKey(level.name())) {
        return level;
      }
    }
    return null;
  }

  /** The key field of a class, its own or inherited. */
  public @Nullable Field key(ClassDef type) {
    ClassDef owner = keyOwner(type);
    return owner == null ? null : ownKeys.get(owner.name());
  }

  @Override
  public String toString() {
    return name + " version " + version;
  }

  private <T> T require(String name, Class<T> kind, String word) {
    Declaration found = byName.get(name);
    if (!kind.isInstance(found)) {
      throw new IllegalArgumentException("schema " + this.name + " has no " + word + " " + name);
    }
    return kind.cast(found);
  }
}
