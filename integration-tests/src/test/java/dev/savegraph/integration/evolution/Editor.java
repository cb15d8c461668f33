package dev.savegraph.integration.evolution;

import dev.savegraph.integration.evolution.Draft.Shape;
import dev.savegraph.integration.evolution.Draft.Thing;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;

/**
 * Makes random edits, careful and careless alike. Which of them are safe is the compiler's call.
 */
final class Editor {
  static final List<String> NUMBERS =
      List.of("int8 int16 int32 int64 uint8 uint16 uint32 uint64 float32 float64".split(" "));

  private static final List<String> SEQUENCES = List.of("list", "queue", "array", "set");
  private static final List<String> REFERENCES =
      List.of("strong", "strong", "weak", "crossref", "link");

  private final Random random;
  private final Map<String, Runnable> edits = new LinkedHashMap<>();
  private int lastId;
  private Draft draft;

  /** The draft has nothing that this edit could change. */
  static final class NothingToPick extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  Editor(Random random) {
    this.random = random;
    edits.put("add type", this::addType);
    edits.put("add field", () -> addField(pick(draft.all("class", "class", "struct"))));
    edits.put("add constant", () -> pick(draft.all("enum")).members.add(create("constant")));
    edits.put("toggle key", () -> pick(pick(draft.all("class")).present()).isKey ^= true);
    edits.put("toggle abstract", () -> pick(draft.all("class")).isAbstract ^= true);
    edits.put("toggle interface", this::toggleInterface);
    edits.put("rename type", () -> rename(pick(draft.types)));
    edits.put("rename member", () -> rename(pick(pick(draft.types).members)));
    edits.put("forget", this::forget);
    edits.put("reorder", this::reorder);
    edits.put("change default", () -> anyField().defaultValue = random.nextInt(100));
    edits.put("retype", this::retype);
    edits.put("retype again", this::retype);
    edits.put("remove member", this::removeMember);
    edits.put("remove type", this::removeType);
    edits.put("move up", this::moveUp);
    edits.put("move down", this::moveDown);
    edits.put("insert base", this::insertBase);
    edits.put("change base", this::changeBase);
  }

  List<String> kinds() {
    return List.copyOf(edits.keySet());
  }

  /** An edited copy, which may not even be a valid schema. */
  Draft edit(Draft original, List<String> kinds) {
    draft = original.copy();
    kinds.forEach(kind -> edits.get(kind).run());
    return draft;
  }

  <T> T pick(List<T> options) {
    if (options.isEmpty()) {
      throw new NothingToPick();
    }
    return options.get(random.nextInt(options.size()));
  }

  private boolean mostly() {
    return random.nextInt(5) > 0;
  }

  private Thing create(String kind) {
    return new Thing(++lastId, kind, name(kind));
  }

  /** Mostly a new name, else one that something may have, or have had. */
  private String name(String kind) {
    String prefix = kind.equals("field") ? "f" : kind.equals("constant") ? "C" : "T";
    return prefix + (mostly() ? ++lastId : random.nextInt(lastId + 1));
  }

  private Thing anyField() {
    return pick(pick(draft.all("class", "struct")).present());
  }

  private void addType() {
    Thing type = create(pick(List.of("class", "class", "class", "struct", "enum", "interface")));
    if (type.kind.equals("class")) {
      type.other =
          draft.all("class").isEmpty() || random.nextInt(3) == 0 ? 0 : pick(draft.all("class")).id;
      if (type.other == 0 && mostly()) {
        // Keys share a name, so that only the family of classes tells them apart.
        Thing key = new Thing(++lastId, "field", "id");
        key.shape = Shape.of(pick(List.of("int16", "int32", "string")));
        key.isKey = true;
        type.members.add(key);
      }
    }
    for (int i = 0; i < 3 && !type.kind.equals("interface"); i++) {
      if (type.kind.equals("enum")) {
        type.members.add(create("constant"));
      } else if (i == 0 || random.nextBoolean()) {
        addField(type);
      }
    }
    draft.types.add(type);
  }

  private void addField(Thing owner) {
    Thing field = create("field");
    field.shape = shape(2);
    field.defaultValue = random.nextBoolean() ? 0 : random.nextInt(100);
    owner.members.add(random.nextInt(owner.members.size() + 1), field);
  }

  private Shape shape(int depth) {
    return switch (random.nextInt(depth == 0 ? 8 : 14)) {
      case 0, 1 -> Shape.of(pick(NUMBERS));
      case 2 -> Shape.of(pick(List.of("string", "string", "bool", "bytes", "any")));
      case 3, 4 -> {
        Thing type = pick(draft.all("struct", "enum"));
        yield new Shape(type.kind, type.id, List.of());
      }
      case 5, 6, 7 ->
          new Shape(pick(REFERENCES), pick(draft.all("class", "interface")).id, List.of());
      case 8, 9 -> Shape.of("?", shape(depth - 1));
      case 10 -> Shape.of("map", shape(depth - 1), shape(depth - 1));
      default -> Shape.of(pick(SEQUENCES), shape(depth - 1));
    };
  }

  private void retype() {
    Thing field = anyField();
    field.shape = vary(field.shape);
  }

  private Shape vary(Shape old) {
    if (!old.parts().isEmpty() && random.nextBoolean()) {
      List<Shape> parts = new ArrayList<>(old.parts());
      int index = random.nextInt(parts.size());
      parts.set(index, vary(parts.get(index)));
      return new Shape(old.word(), 0, parts);
    } else if (!mostly()) {
      return old.is("?") ? old.plain() : Shape.of("?", old);
    } else if (NUMBERS.contains(old.word())) {
      return Shape.of(pick(NUMBERS));
    } else if (SEQUENCES.contains(old.word())) {
      return new Shape(pick(SEQUENCES), 0, old.parts());
    } else if (old.isReference() && mostly()) {
      return random.nextBoolean()
          ? new Shape(pick(REFERENCES), old.decl(), List.of())
          : new Shape(old.word(), pick(draft.all("class", "interface")).id, List.of());
    }
    return old.isReference() ? Shape.of("any") : shape(1);
  }

  private void toggleInterface() {
    Set<Integer> listed = pick(draft.all("class")).interfaces;
    int id = pick(draft.all("interface")).id;
    if (!listed.remove(id)) {
      listed.add(id);
    }
  }

  private void rename(Thing thing) {
    String name = thing.former.isEmpty() || mostly() ? name(thing.kind) : thing.former.remove(0);
    // Without @was, a name that something else has left would make this that thing, to any reader.
    if (mostly()) {
      thing.former.add(thing.name);
      thing.name = name;
    } else {
      thing.name = thing.name.substring(0, 1) + ++lastId;
    }
  }

  /** Tidies up a former name, a {@code removed} line or a whole thing. */
  private void forget() {
    List<Thing> scope = random.nextBoolean() ? draft.types : pick(draft.types).members;
    Thing thing = pick(scope);
    if (thing.former.isEmpty()) {
      scope.remove(thing);
    } else {
      thing.former.remove(0);
    }
  }

  private void reorder() {
    Collections.shuffle(draft.types, random);
    draft.types.forEach(type -> Collections.shuffle(type.members, random));
  }

  private void removeMember() {
    Thing owner = pick(draft.all("class", "struct", "enum"));
    Thing member = pick(owner.present());
    member.isRemoved = true;
    if (owner.kind.equals("enum")) {
      member.other = pick(owner.present()).id;
      owner.members.stream()
          .filter(it -> it.other == member.id)
          .forEach(it -> it.other = member.other);
    }
  }

  private void removeType() {
    Thing type = pick(draft.all("class", "struct", "enum", "interface"));
    type.isRemoved = true;
    int heir = type.other != 0 && mostly() ? type.other : 0;
    for (Thing subclass : subclasses(type)) {
      subclass.other = type.other;
      subclass.interfaces.addAll(type.interfaces);
      for (Thing member : type.members) {
        if (subclass.member(member.id) == null) {
          Thing inherited = member.copy();
          inherited.isRemoved |= !mostly();
          subclass.members.add(inherited);
        }
      }
      heir = heir == 0 ? subclass.id : heir;
    }
    if (heir == 0 && type.kind.equals("class") && !mostly()) {
      heir = pick(draft.all("class")).id;
    }
    for (Thing owner : draft.all("class", "struct")) {
      for (Thing field : owner.present()) {
        field.isRemoved = heir == 0 && field.shape.mentions(type.id);
        field.shape = retarget(field.shape, type.id, heir);
      }
    }
    type.members.clear();
  }

  private static Shape retarget(Shape shape, int from, int to) {
    List<Shape> parts = shape.parts().stream().map(part -> retarget(part, from, to)).toList();
    return new Shape(shape.word(), shape.decl() == from ? to : shape.decl(), parts);
  }

  private List<Thing> subclasses(Thing base) {
    return draft.all("class").stream().filter(type -> type.other == base.id).toList();
  }

  private void moveUp() {
    Thing base = pick(draft.all("class"));
    Thing field = pick(pick(subclasses(base)).present());
    base.members.removeIf(member -> member.id == field.id);
    subclasses(base).forEach(type -> type.members.removeIf(member -> member.id == field.id));
    base.members.add(field);
  }

  private void moveDown() {
    Thing base = pick(draft.all("class"));
    Thing field = pick(base.present());
    Thing chosen = pick(subclasses(base));
    for (Thing subclass : subclasses(base)) {
      if (subclass.id == chosen.id || random.nextBoolean()) {
        subclass.members.add(field.copy());
      }
    }
    field.isRemoved = true;
    if (!mostly()) {
      base.members.remove(field);
    }
  }

  private void insertBase() {
    Thing type = pick(draft.all("class"));
    Thing base = create("class");
    base.isAbstract = random.nextBoolean();
    base.other = type.other;
    type.other = base.id;
    draft.types.add(base);
  }

  private void changeBase() {
    Thing type = pick(draft.all("class"));
    List<Thing> bases = draft.all("class").stream().filter(it -> !draft.isA(it, type.id)).toList();
    List<Thing> inherited =
        draft.lineage(type).stream().skip(1).flatMap(it -> it.members.stream()).toList();
    type.other = mostly() ? pick(bases).id : 0;
    List<Thing> lineage = draft.lineage(type);
    for (Thing member : inherited) {
      if (lineage.stream().allMatch(level -> level.member(member.id) == null)) {
        type.members.add(member.copy());
      }
    }
  }
}
