package dev.savegraph.internal.convert;

import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Field;
import dev.savegraph.type.Schema;
import dev.savegraph.type.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Whether stored objects still fit their references and keep their keys. Not thread-safe. */
public final class SubtypeCheck {
  private final Schema stored;
  private final Schema current;
  private final List<ClassDef> classes;
  private final Map<String, List<ClassDef>> byTarget = new HashMap<>();
  private final Map<String, Optional<ClassDef>> misfits = new HashMap<>();

  /** {@code classes} are those of the stored schema that have objects, or may have. */
  public SubtypeCheck(Schema stored, List<ClassDef> classes, Schema current) {
    this.stored = stored;
    this.current = current;
    this.classes = classes;
    for (ClassDef type : classes) {
      for (ClassDef level = type; level != null; level = stored.baseOf(level)) {
        list(type, level.name());
        for (String name : level.interfaces()) {
          list(type, name);
        }
      }
    }
  }

  private void list(ClassDef type, String target) {
    List<ClassDef> held = byTarget.get(target);
    if (held == null) {
      held = new ArrayList<>();
      byTarget.put(target, held);
    }
    held.add(type);
  }

  /** The stored classes that a stored reference can hold. */
  public List<ClassDef> heldBy(Type.Reference reference) {
    return byTarget.getOrDefault(reference.target(), List.of());
  }

  /** The current class of a stored one, if it still is a class. */
  public @Nullable ClassDef successor(ClassDef type) {
    return current.find(type.name()) instanceof ClassDef now ? now : null;
  }

  /** A stored class that {@code from} can hold and that lives on, but that {@code to} cannot. */
  public @Nullable ClassDef misfit(Type.Reference from, Type.Reference to) {
    String pair = from.target() + " " + to.target();
    Optional<ClassDef> known = misfits.get(pair);
    if (known == null) {
      known = Optional.empty();
      for (ClassDef type : heldBy(from)) {
        ClassDef now = successor(type);
        if (now != null && !current.isA(now, to.target())) {
          known = Optional.of(type);
          break;
        }
      }
      misfits.put(pair, known);
    }
    return known.orElse(null);
  }

  /** Whether both classes have a key, and a stored key is still the key of the same object. */
  public boolean keepsKey(ClassDef from, ClassDef to) {
    Field old = stored.key(from);
    Field now = current.key(to);
    return old != null
        && now != null
        && now.answersTo(old.name())
        && ConversionRule.between(old.type(), null, now.type(), null, current)
            != ConversionRule.REFUSE;
  }

  /**
   * The stored classes whose objects may repeat a key: it is new to them, or they now share it with
   * a class that had a key of its own.
   */
  public List<ClassDef> withUnprovenKeys() {
    List<ClassDef> unproven = new ArrayList<>();
    Map<String, String> formerOwners = new HashMap<>();
    for (ClassDef type : classes) {
      ClassDef now = successor(type);
      ClassDef owner = now == null ? null : current.keyOwner(now);
      if (now == null || owner == null) {
        continue;
      }
      ClassDef formerOwner = stored.keyOwner(type);
      if (formerOwner == null || !keepsKey(type, now)) {
        unproven.add(type);
        continue;
      }
      String first = formerOwners.putIfAbsent(owner.name(), formerOwner.name());
      if (first != null && !first.equals(formerOwner.name())) {
        unproven.add(type);
      }
    }
    return unproven;
  }
}
