package dev.savegraph.gdx;

import com.badlogic.ashley.core.Component;
import com.badlogic.ashley.core.ComponentType;
import com.badlogic.ashley.core.Entity;
import com.badlogic.ashley.core.Family;
import com.badlogic.ashley.utils.Bag;
import com.badlogic.gdx.utils.Bits;
import com.badlogic.gdx.utils.ObjectMap;
import dev.savegraph.Adapter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * What {@code @adapter} names for Ashley. It numbers component classes and families as a run first
 * meets them, so a save holds the classes, and a load asks for this run's numbers.
 */
public final class AshleyAdapters {
  public static final Adapter<ComponentType, ?> COMPONENT_TYPE =
      Adapter.<ComponentType, Class<?>>of(
          type -> classAt(type.getIndex()),
          type -> ComponentType.getFor(type.asSubclass(Component.class)));

  public static final Adapter<Family, ?> FAMILY =
      Adapter.of(AshleyAdapters::classesOf, AshleyAdapters::familyOf);

  /** Stands for the three fields of an entity that go by those numbers. */
  public static final Adapter<Entity, ?> ENTITY =
      Adapter.filled(AshleyAdapters::membersOf, Entity::new, AshleyAdapters::index);

  private static final HiddenMember TYPES =
      new HiddenMember(ComponentType.class, "assignedComponentTypes");
  private static final HiddenMember FAMILIES = new HiddenMember(Family.class, "families");
  private static final HiddenMember ALL = new HiddenMember(Family.class, "all");
  private static final HiddenMember ONE = new HiddenMember(Family.class, "one");
  private static final HiddenMember EXCLUDE = new HiddenMember(Family.class, "exclude");
  private static final HiddenMember COMPONENTS = new HiddenMember(Entity.class, "components");
  private static final HiddenMember COMPONENT_BITS =
      new HiddenMember(Entity.class, "componentBits");
  private static final HiddenMember FAMILY_BITS = new HiddenMember(Entity.class, "familyBits");

  private AshleyAdapters() {}

  private static Class<?> classAt(int index) {
    for (ObjectMap.Entry<?, ?> entry : new ObjectMap.Entries<>((ObjectMap<?, ?>) TYPES.get(null))) {
      if (((ComponentType) entry.value).getIndex() == index) {
        return (Class<?>) entry.key;
      }
    }
    throw new IllegalArgumentException("no component class has the number " + index);
  }

  /** The classes of which a member needs all, one and none. */
  private static List<List<Class<?>>> classesOf(Family family) {
    List<List<Class<?>>> groups = new ArrayList<>();
    for (HiddenMember member : Arrays.asList(ALL, ONE, EXCLUDE)) {
      Bits bits = (Bits) member.get(family);
      List<Class<?>> classes = new ArrayList<>();
      for (int i = bits.nextSetBit(0); i >= 0; i = bits.nextSetBit(i + 1)) {
        classes.add(classAt(i));
      }
      groups.add(classes);
    }
    return groups;
  }

  private static Family familyOf(List<List<Class<?>>> groups) {
    return Family.all(toArray(groups.get(0)))
        .one(toArray(groups.get(1)))
        .exclude(toArray(groups.get(2)))
        .get();
  }

  @SuppressWarnings("unchecked") // Each class is checked.
  private static Class<? extends Component>[] toArray(List<Class<?>> classes) {

    return (Class<? extends Component>[])
        classes.stream().map(type -> type.asSubclass(Component.class)).toArray(Class<?>[]::new);
  }

  /** Its components, and the families that it is in. */
  private static List<Object> membersOf(Entity entity) {
    List<Object> members = new ArrayList<>();
    for (int i = 0; i < entity.getComponents().size(); i++) {
      members.add(entity.getComponents().get(i));
    }
    Bits bits = (Bits) FAMILY_BITS.get(entity);
    for (Object family : new ObjectMap.Values<>((ObjectMap<?, ?>) FAMILIES.get(null))) {
      if (bits.get(((Family) family).getIndex())) {
        members.add(family);
      }
    }
    return members;
  }

  private static void index(Entity entity, List<Object> members) {
    Bag<Component> components = new Bag<>();
    Bits componentBits = new Bits();
    Bits familyBits = new Bits();
    for (Object member : members) {
      if (member instanceof Family family) {
        familyBits.set(family.getIndex());
      } else if (member == null) {
        throw new IllegalArgumentException(
            "one of its components was dropped, as happens when its class is removed");
      } else {
        Component component = (Component) member;
        int index = ComponentType.getIndexFor(component.getClass());
        components.set(index, component);
        componentBits.set(index);
      }
    }
    COMPONENTS.set(entity, components);
    COMPONENT_BITS.set(entity, componentBits);
    FAMILY_BITS.set(entity, familyBits);
  }
}
