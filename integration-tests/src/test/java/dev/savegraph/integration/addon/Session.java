package dev.savegraph.integration.addon;

import static dev.savegraph.integration.addon.Running.get;
import static dev.savegraph.integration.addon.Running.list;
import static dev.savegraph.integration.addon.Running.set;
import static org.assertj.core.api.Assertions.assertThat;

import dev.savegraph.integration.addon.ModelWorld.Entity;
import dev.savegraph.integration.addon.SplitSchema.Member;
import dev.savegraph.integration.addon.SplitSchema.ModelClass;
import dev.savegraph.integration.harness.Dice;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** One run of a game with some add-ons on. It makes each edit to both its objects and the model. */
final class Session {
  private final ModelWorld model;
  private final Map<String, Running> on;
  private final boolean isUpdated;
  private final Dice dice;
  private final Object world;

  /**
   * For each reference that was loaded as null as its target is dormant, what puts that back in the
   * model.
   */
  private final List<Runnable> dormantTargets = new ArrayList<>();

  Session(ModelWorld model, Map<String, Running> on, boolean isUpdated, Dice dice, Object world) {
    this.model = model;
    this.on = on;
    this.isUpdated = isUpdated;
    this.dice = dice;
    this.world = world;
    for (Entity entity : known()) {
      entity.values.forEach(
          (member, value) -> {
            if (value instanceof Entity target && !known().contains(target)) {
              dormantTargets.add(() -> entity.values.putIfAbsent(member, target));
            }
          });
    }
  }

  /**
   * A reference that is null again at the save counts as unchanged, whatever it held in between.
   */
  void end() {
    dormantTargets.forEach(Runnable::run);
  }

  private List<Entity> known() {
    return model.all.stream().filter(entity -> on.containsKey(entity.type.part())).toList();
  }

  private List<Member> knownMembers(Entity entity) {
    return entity.values.keySet().stream().filter(member -> on.containsKey(member.part())).toList();
  }

  private Object objectOf(Entity entity) {
    return list(world, "all").stream()
        .filter(object -> get(object, "id").equals(entity.id))
        .findAny()
        .orElseThrow();
  }

  private Object holderOf(Entity entity, Member member) {
    Object object = objectOf(entity);
    return member.isAdded() ? on.get(member.part()).added(member.owner().name(), object) : object;
  }

  private Object read(Entity entity, Member member) {
    return get(holderOf(entity, member), SplitSchema.javaName(member, isUpdated));
  }

  private void write(Entity entity, Member member, Object value) {
    set(holderOf(entity, member), SplitSchema.javaName(member, isUpdated), value);
  }

  /** Compares every value that this session knows with the model's, in its order. */
  void check() {
    Function<Object, Integer> ofObject = object -> (Integer) get(object, "id");
    Function<Object, Integer> ofEntity =
        entity -> known().contains((Entity) entity) ? ((Entity) entity).id : null;
    assertThat(ModelWorld.byIds(get(world, "all"), ofObject))
        .isEqualTo(ModelWorld.byIds(model.all, ofEntity));
    for (Entity entity : known()) {
      assertThat(objectOf(entity))
          .isExactlyInstanceOf(on.get(entity.type.part()).type(entity.type.name()));
      assertThat(get(objectOf(entity), "score")).isEqualTo(entity.score);
      for (Member member : knownMembers(entity)) {
        assertThat(ModelWorld.byIds(read(entity, member), ofObject))
            .as("%s of object %s, with %s on", member, entity.id, on.keySet())
            .isEqualTo(ModelWorld.byIds(entity.values.get(member), ofEntity));
      }
    }
  }

  void edit() {
    if (known().size() < 4 || dice.oneIn(8)) {
      ModelClass type =
          dice.pick(
              model.schema.types.stream().filter(each -> on.containsKey(each.part())).toList());
      Entity entity = model.create(type);
      entity.score = dice.below(1000);
      list(world, "all")
          .add(on.get(type.part()).make(type.name(), "id", entity.id, "score", entity.score));
    } else if (dice.oneIn(20)) {
      delete(dice.pick(known()));
    } else {
      Entity entity = dice.pick(known());
      if (!knownMembers(entity).isEmpty()) {
        change(entity, dice.pick(knownMembers(entity)));
      }
    }
  }

  private void delete(Entity gone) {
    Object object = objectOf(gone);
    model.delete(gone);
    list(world, "all").remove(object);
    for (Entity entity : known()) {
      for (Member member : knownMembers(entity)) {
        if (ModelWorld.without(object, read(entity, member)) == null) {
          write(entity, member, null);
        }
      }
    }
  }

  @SuppressWarnings("unchecked")
  private void change(Entity entity, Member member) {
    List<Entity> targets = known().stream().filter(each -> each.type.isA(member.target())).toList();
    Entity target = targets.isEmpty() ? null : dice.pick(targets);
    Object modelled = entity.values.get(member);
    if (modelled instanceof Integer || modelled instanceof String) {
      Object value = modelled instanceof String ? "s" + dice.below(100) : (Object) dice.below(100);
      entity.values.put(member, value);
      write(entity, member, value);
    } else if (target == null) {
      return;
    } else if (modelled instanceof Map<?, ?> map) {
      String key = "k" + target.id;
      ((Map<Object, Object>) map).put(key, target);
      ((Map<Object, Object>) read(entity, member)).put(key, objectOf(target));
    } else if (modelled instanceof Collection<?> items) {
      // No list repeats an item, as a save could not tell which of two equal ones is the new one.
      if (!items.contains(target)) {
        ((Collection<Object>) items).add(target);
        ((Collection<Object>) read(entity, member)).add(objectOf(target));
      }
    } else {
      entity.values.put(member, target);
      write(entity, member, objectOf(target));
    }
  }
}
