package dev.savegraph.internal.reflect.bind;

import dev.savegraph.binding.Block;
import dev.savegraph.binding.StructBinding;
import dev.savegraph.internal.reflect.field.JavaMembers;
import dev.savegraph.internal.reflect.field.ReflectedBinding;

/** An existing record or value class. */
final class ReflectedStruct extends StructBinding implements ReflectedBinding {
  private final JavaMembers members;

  ReflectedStruct(Class<?> javaType, JavaMembers members) {
    super(javaType);
    this.members = members;
  }

  @Override
  public JavaMembers members() {
    return members;
  }

  @Override
  public void save(Object[] values, Block block) {
    members.save(values, block);
  }

  @Override
  public void load(Object[] values, Block block) {
    members.construct(values, block);
  }
}
