package dev.savegraph.integration.addon;

import dev.savegraph.integration.harness.Dice;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A random schema whose classes and fields are dealt out to a game and two add-ons. */
final class SplitSchema {
  static final String GAME = "Town";
  static final List<String> PARTS = List.of(GAME, "Magic", "Runes");

  /** The type of a field, with {@code T} for its target. */
  enum FieldType {
    NUMBER("int32"),
    TEXT("string"),
    OPTIONAL("T?"),
    WEAK("weak<T>"),
    LIST("list<T>"),
    SET("set<T>"),
    MAP("map<string, T>");

    final String text;

    FieldType(String text) {
      this.text = text;
    }
  }

  /** A class, and the part that declares it. */
  record ModelClass(String part, String name, ModelClass base) {
    boolean isA(ModelClass other) {
      return equals(other) || (base != null && base.isA(other));
    }
  }

  /** A field. If its part is not that of its class, it is an added one. */
  record Member(String part, ModelClass owner, String name, FieldType type, ModelClass target) {
    boolean isAdded() {
      return !part.equals(owner.part());
    }

    @Override
    public String toString() {
      return part + ":" + name;
    }
  }

  /** Every class descends from this one, which has an {@code id} and a {@code score}. */
  final ModelClass node = new ModelClass(GAME, "Node", null);

  final List<ModelClass> types = new ArrayList<>(List.of(node));
  final List<Member> members = new ArrayList<>();
  final Map<String, String> bases;

  SplitSchema(Dice dice) {
    bases = Map.of("Magic", GAME, "Runes", dice.oneIn(2) ? GAME : "Magic");
    for (String part : PARTS) {
      // Parts that do not see each other use the same names.
      int first = visibleTo(part).size();
      for (int i = 0, count = 2 + dice.below(2); i < count; i++) {
        types.add(new ModelClass(part, "C" + (first + i), dice.pick(visibleTo(part))));
      }
      for (int i = 0, count = 6 + dice.below(5); i < count; i++) {
        ModelClass owner = dice.pick(visibleTo(part));
        String name = owner.part().equals(part) ? "f" + members.size() : "added" + i;
        members.add(
            new Member(
                part,
                owner,
                name,
                dice.pick(List.of(FieldType.values())),
                dice.pick(visibleTo(part))));
      }
    }
  }

  private List<ModelClass> visibleTo(String part) {
    return types.stream()
        .filter(type -> List.of(GAME, part, bases.getOrDefault(part, GAME)).contains(type.part()))
        .toList();
  }

  /** The update of the game renames all its fields, and has a step for {@code score}. */
  String text(String part, boolean isUpdate) {
    StringBuilder out = new StringBuilder("schema " + part + " version 1");
    out.append(
        part.equals(GAME)
            ? "; class World { all: list<Node>; }\n"
            : " extends " + bases.get(part) + ";\n");
    out.append(isUpdate ? "migration Negate;\n" : "");
    for (ModelClass type : visibleTo(part)) {
      if (!type.part().equals(part)) {
        out.append("extend " + type.name() + " {");
      } else if (type.base() == null) {
        out.append("class Node { key id: int32; score: int32;");
      } else {
        out.append("class " + type.name() + " : " + type.base().name() + " {");
      }
      for (Member member : members) {
        if (member.part().equals(part) && member.owner().equals(type)) {
          out.append(isUpdate ? " @was(\"" + member.name() + "\") " : " ")
              .append(javaName(member, isUpdate));
          out.append(": " + member.type().text.replace("T", member.target().name()) + ";");
        }
      }
      out.append(" }\n");
    }
    return out.toString();
  }

  static String javaName(Member member, boolean isUpdated) {
    return member.name() + (isUpdated && member.part().equals(GAME) ? "Renamed" : "");
  }
}
