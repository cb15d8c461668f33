package dev.savegraph.integration.history;

import dev.savegraph.dynamic.DynamicConstant;
import dev.savegraph.dynamic.DynamicGraph;
import dev.savegraph.dynamic.DynamicObject;
import dev.savegraph.dynamic.Migration;
import dev.savegraph.integration.harness.Dice;
import dev.savegraph.type.Declaration;
import dev.savegraph.type.EnumDef;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * A part of a random schema, which one branch at a time edits: a base class, other classes that may
 * come to extend it, an enum, and a holder with lists of their objects.
 */
final class Family {
  /** A class or a field. */
  private static class Item {
    String name;
    final List<String> formerNames = new ArrayList<>();
    boolean isRemoved;

    String text(String declaration) {
      String was =
          formerNames.isEmpty() ? "" : "@was(\"" + String.join("\", \"", formerNames) + "\") ";
      return was + (isRemoved ? "removed " + name + ";" : declaration);
    }
  }

  private static final class Field extends Item {
    String type = "int32";
    int value;

    /** Until a step follows a field, a save that lacks it takes whatever default is the latest. */
    boolean precedesStep;
  }

  private static final class Kind extends Item {
    boolean extendsBase;
    final List<Field> fields = new ArrayList<>();
  }

  private final String prefix;
  private final Dice dice;
  private final Kind base;
  private final List<Kind> kinds = new ArrayList<>();
  private final List<String> constants = new ArrayList<>(List.of("A", "B", "C", "D"));
  private final Map<String, String> replacements = new LinkedHashMap<>();
  private boolean hasHoard = true;
  private int names;

  Family(String prefix, Dice dice) {
    this.prefix = prefix;
    this.dice = dice;
    base = addKind();
    addKind().extendsBase = true;
    addKind();
    addKind();
  }

  String text() {
    StringBuilder out = new StringBuilder("enum %sMood { ".formatted(prefix));
    constants.forEach(name -> out.append(name).append(", "));
    replacements.forEach((name, to) -> out.append("removed %s -> %s; ".formatted(name, to)));
    out.append(
        "}\nclass %sHolder { things: list<any>; %s moods: list<%1$sMood>; log: string; }\n"
            .formatted(prefix, hasHoard ? "hoard: list<any>;" : "removed hoard;"));
    for (Kind kind : kinds) {
      String fields =
          kind.fields.stream()
              .map(it -> it.text("%s: %s = %s;".formatted(it.name, it.type, it.value)))
              .collect(Collectors.joining(" "));
      String parent = kind.extendsBase ? " : " + base.name : "";
      out.append(kind.text("class %s%s { %s }".formatted(kind.name, parent, fields))).append('\n');
    }
    return out.toString();
  }

  /** A holder with objects of every class. It goes by the graph, which may be of another branch. */
  DynamicObject populate(DynamicGraph graph) {
    DynamicObject holder = graph.create(prefix + "Holder");
    EnumDef moods = graph.schema().enumDef(prefix + "Mood");
    holder.set("moods", moods.constants().stream().map(EnumDef.Constant::name).toList());
    for (String list :
        holder.fieldNames().stream().filter(it -> it.matches("things|hoard")).toList()) {
      for (Declaration type : graph.schema().declarations()) {
        if (type.name().startsWith(prefix + "Kind")) {
          DynamicObject object = graph.create(type.name());
          object.fieldNames().forEach(field -> object.set(field, dice.below(1000)));
          holder.getList(list).add(object);
        }
      }
    }
    return holder;
  }

  /** Makes an edit that needs no step, though it may come with one. */
  void edit(boolean withStep) {
    Kind kind = dice.pick(live(kinds));
    Field field = dice.pick(live(kind.fields));
    switch (dice.below(13)) {
      case 0, 1 -> addField(kind);
      case 2, 3, 4 -> {
        for (Field each : live(kind.fields)) {
          each.value = each.precedesStep || withStep ? dice.below(1000) : each.value;
        }
      }
      case 5 -> field.isRemoved = live(kind.fields).size() > 1;
      case 6 -> rename(dice.oneIn(2) ? field : kind);
      case 7 -> field.type = "int64";
      case 8 -> kind.extendsBase = kind != base;
      case 9 -> addKind().extendsBase = dice.oneIn(2);
      case 10 -> kind.isRemoved = kind != base;
      case 11 -> hasHoard = false;
      default -> removeConstant();
    }
  }

  /** Makes some edits, and returns a migration that uses the names of just this time. */
  Migration step(int edits) {
    Kind subject = dice.pick(live(kinds));
    String oldName = subject.name;
    List<String> oldFields = fieldsOf(subject);
    for (int i = 0; i < edits; i++) {
      edit(true);
    }
    kinds.forEach(kind -> kind.fields.forEach(field -> field.precedesStep = true));
    String target = subject.isRemoved ? null : dice.pick(fieldsOf(subject));
    String baseName = base.name;
    List<String> baseFields = fieldsOf(base);
    String created = dice.pick(live(kinds)).name;
    String constant = dice.pick(constants);
    int action = dice.below(3);
    return graph -> {
      DynamicObject holder = graph.all(prefix + "Holder").get(0);
      List<DynamicObject> things = holder.getList("things");
      StringBuilder log = new StringBuilder(holder.getString("log")).append(things.size());
      holder
          .<DynamicConstant>getList("moods")
          .forEach(it -> log.append(it.is(constant) ? 'y' : 'n'));
      for (DynamicObject object : things) {
        log.append(object.is(baseName) ? object.getLong(baseFields.get(0)) + "," : "-");
      }
      log.append(graph.all(baseName).size()).append(';');
      for (DynamicObject object : graph.all(oldName)) {
        long sum = 0;
        for (String field : oldFields) {
          boolean isKnown = object.has(field);
          sum = 3 * sum + (isKnown ? object.getLong(field) : 0);
          sum += isKnown && object.get(field) instanceof Long ? 1 : 0;
        }
        if (target == null) {
          object.changeClass(baseName).set(baseFields.get(0), sum % 1000);
        } else {
          object.set(target, (sum + object.getLong(target)) % 1000);
        }
      }
      holder.set("log", log.toString());
      if (action == 0) {
        things.add(graph.create(created));
      } else if (action == 1 && !things.isEmpty()) {
        things.remove(0);
      }
    };
  }

  private Kind addKind() {
    Kind kind = new Kind();
    kind.name = prefix + "Kind" + ++names;
    addField(kind);
    kinds.add(kind);
    return kind;
  }

  private void addField(Kind kind) {
    Field field = new Field();
    field.name = "f" + ++names;
    field.value = dice.below(1000);
    kind.fields.add(field);
  }

  private void rename(Item item) {
    item.formerNames.add(item.name);
    item.name = item.name.replaceAll("[0-9]+", "") + ++names;
  }

  private void removeConstant() {
    if (constants.size() > 1) {
      String removed = constants.remove(dice.below(constants.size()));
      String replacement = dice.pick(constants);
      replacements.replaceAll((name, to) -> to.equals(removed) ? replacement : to);
      replacements.put(removed, replacement);
    }
  }

  private List<String> fieldsOf(Kind kind) {
    List<String> fields = new ArrayList<>(kind.extendsBase ? fieldsOf(base) : List.of());
    live(kind.fields).forEach(field -> fields.add(field.name));
    return fields;
  }

  private static <T extends Item> List<T> live(List<T> items) {
    return items.stream().filter(item -> !item.isRemoved).toList();
  }
}
