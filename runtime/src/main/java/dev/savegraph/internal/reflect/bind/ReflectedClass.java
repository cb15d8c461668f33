package dev.savegraph.internal.reflect.bind;

import dev.savegraph.binding.Block;
import dev.savegraph.binding.ClassBinding;
import dev.savegraph.binding.DirectBinding;
import dev.savegraph.internal.reflect.field.JavaMembers;
import dev.savegraph.internal.reflect.field.ReflectedBinding;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An existing class. As for a struct, {@link #load} makes the objects if it is a record. */
final class ReflectedClass extends ClassBinding implements ReflectedBinding {
  private final JavaMembers members;

  /** {@link ReflectedSchema} replaces it while it binds, if the schema names a constructor. */
  Instantiator instantiator;

  ReflectedClass(Class<?> javaType, JavaMembers members) {
    super(javaType);
    this.members = members;
    instantiator = new Instantiator(javaType, members, null, List.of());
  }

  @Override
  public JavaMembers members() {
    return members;
  }

  @Override
  public Object create() {
    return members.isRecord() ? super.create() : instantiator.create();
  }

  @Override
  public void createAll(@Nullable Object[] objects, int from, int to) {
    DirectBinding maker =
        members.isRecord() || !instantiator.arguments.isEmpty() ? null : members.maker;
    if (maker == null) {
      super.createAll(objects, from, to);
    } else {
      maker.createAll(objects, from, to);
    }
  }

  @Override
  public void save(Object[] values, Block block) {
    members.save(values, block);
  }

  @Override
  public void load(Object[] values, Block block) {
    if (members.isRecord()) {
      members.construct(values, block);
    } else {
      members.assign(values, block);
    }
  }
}
