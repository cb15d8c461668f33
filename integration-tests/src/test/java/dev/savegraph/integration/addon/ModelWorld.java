package dev.savegraph.integration.addon;

import dev.savegraph.integration.addon.SplitSchema.Member;
import dev.savegraph.integration.addon.SplitSchema.ModelClass;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/** What a world holds if nothing is ever lost, in plain collections. It knows nothing of saves. */
final class ModelWorld {
  final SplitSchema schema;
  final List<Entity> all = new ArrayList<>();
  private int lastId;

  /**
   * An object. A reference is its target's entity, and a collection a list, set or map of those.
   */
  static final class Entity {
    final int id;
    final ModelClass type;
    final Map<Member, Object> values = new LinkedHashMap<>();
    int score;

    Entity(int id, ModelClass type) {
      this.id = id;
      this.type = type;
    }
  }

  ModelWorld(SplitSchema schema) {
    this.schema = schema;
  }

  Entity create(ModelClass type) {
    Entity entity = new Entity(++lastId, type);
    for (Member member : schema.members) {
      if (type.isA(member.owner())) {
        entity.values.put(
            member,
            switch (member.type()) {
              case NUMBER -> 0;
              case TEXT -> "";
              case OPTIONAL, WEAK -> null;
              case LIST -> new ArrayList<>();
              case SET -> new LinkedHashSet<>();
              case MAP -> new LinkedHashMap<>();
            });
      }
    }
    all.add(entity);
    return entity;
  }

  /** Takes an object out of the world, and out of every field, whichever add-ons are on. */
  void delete(Entity gone) {
    all.remove(gone);
    for (Entity entity : all) {
      entity.values.replaceAll((member, value) -> without(gone, value));
    }
  }

  /** A value of a field that no longer refers to an object. A collection is changed in place. */
  static Object without(Object gone, Object value) {
    if (value instanceof Collection<?> items) {
      items.removeIf(item -> item == gone);
    } else if (value instanceof Map<?, ?> map) {
      map.values().removeIf(item -> item == gone);
    }
    return value == gone ? null : value;
  }

  /**
   * A value with each object replaced, and collections as lists. Where {@code id} gives null, a
   * collection is without that entry.
   */
  static Object byIds(Object value, Function<Object, Integer> id) {
    if (value instanceof Collection<?> items) {
      return items.stream().map(id).filter(Objects::nonNull).toList();
    } else if (value instanceof Map<?, ?> map) {
      return map.entrySet().stream()
          .filter(entry -> id.apply(entry.getValue()) != null)
          .map(entry -> entry.getKey() + "=" + id.apply(entry.getValue()))
          .toList();
    }
    return value == null || value instanceof Integer || value instanceof String
        ? value
        : id.apply(value);
  }
}
