package dev.savegraph.integration.harness;

import dev.savegraph.integration.harness.Shape.Builtin;
import dev.savegraph.integration.harness.TypeModel.ClassModel;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The objects of a random graph, and which of them a save is already sure to reach. */
final class Population {
  /** Keys of 8 bits run out, so a class whose keys keep colliding gets no more objects. */
  private static final int KEY_ATTEMPTS = 40;

  static final class Member {
    final ClassModel type;
    final Object object;
    boolean isReached;

    Member(ClassModel type, Object object) {
      this.type = type;
      this.object = object;
    }
  }

  private final SchemaModel schema;
  private final Program program;
  private final Dice dice;
  private final List<Member> all = new ArrayList<>();
  private final Map<String, List<Member>> byTarget = new HashMap<>();
  private final Set<List<Object>> keys = new HashSet<>();
  private final List<Member> unfilled = new ArrayList<>();
  private final List<Object> roots = new ArrayList<>();
  private int nextUnreached;

  /** Gives every concrete class a few objects, and one of them {@code most}. */
  Population(SchemaModel schema, Program program, Dice dice, int most) {
    this.schema = schema;
    this.program = program;
    this.dice = dice;
    List<ClassModel> classes =
        schema.all(ClassModel.class).stream().filter(type -> !type.isAbstract()).toList();
    classes.forEach(type -> add(type, 1 + dice.below(Math.min(most, 4))));
    add(dice.pick(classes), most - 1);
  }

  /** The next object whose fields are to be set, or null. What no field reaches becomes a root. */
  Member nextToFill() {
    while (unfilled.isEmpty() && nextUnreached < all.size()) {
      anchor(all.get(nextUnreached++));
    }
    if (unfilled.isEmpty()) {
      return null;
    }
    Collections.swap(unfilled, dice.below(unfilled.size()), unfilled.size() - 1);
    return unfilled.remove(unfilled.size() - 1);
  }

  List<Object> roots() {
    return roots;
  }

  /** A target for a reference that puts it in the save. A null {@code target} allows any class. */
  Object reach(String target) {
    Member member = dice.pick(members(target));
    markReached(member);
    return member.object;
  }

  /** A target that is in the save whether or not the reference to it is followed. */
  Object inside(String target) {
    Member member = dice.pick(members(target));
    for (int i = 0; i < 8 && !member.isReached; i++) {
      member = dice.pick(members(target));
    }
    anchor(member);
    return member.object;
  }

  /** A new object that is in no save. Its required fields are null, so saving it would fail. */
  Object outside(String target) {
    return program.create(dice.pick(schema.concrete(target)).name());
  }

  private void anchor(Member member) {
    if (!member.isReached) {
      roots.add(member.object);
      markReached(member);
    }
  }

  private void markReached(Member member) {
    if (!member.isReached) {
      member.isReached = true;
      unfilled.add(member);
    }
  }

  private List<Member> members(String target) {
    return target == null ? all : byTarget.computeIfAbsent(target, this::findMembers);
  }

  private List<Member> findMembers(String target) {
    Class<?> type = program.type(target);
    return all.stream().filter(member -> type.isInstance(member.object)).toList();
  }

  private void add(ClassModel type, int count) {
    FieldModel key = schema.key(type).orElse(null);
    for (int i = 0; i < count; i++) {
      Object object = program.create(type.name());
      if (key != null && !setUnusedKey(object, key)) {
        return;
      }
      all.add(new Member(type, object));
    }
  }

  private boolean setUnusedKey(Object object, FieldModel key) {
    for (int i = 0; i < KEY_ATTEMPTS; i++) {
      Object value = dice.value((Builtin) key.shape());
      if (keys.add(List.of(key.name(), value))) {
        Reflection.set(object, key.name(), value);
        return true;
      }
    }
    return false;
  }
}
