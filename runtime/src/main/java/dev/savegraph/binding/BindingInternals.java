package dev.savegraph.binding;

import dev.savegraph.internal.access.BindingAccess;

/** Opens the package-private members of this package to the runtime. */
final class BindingInternals extends BindingAccess {
  /** No static initialiser does this, as one that runs out of memory ruins its class for good. */
  static void install() {
    if (!isProvided()) {
      provide(new BindingInternals());
    }
  }

  @Override
  public Block newBlock(Object[] arrays, int firstRow, int count) {
    return new Block(arrays, firstRow, count);
  }

  @Override
  public Object[] arrays(Block block) {
    return block.arrays;
  }

  @Override
  public int markOf(SavedObject object) {
    return SavedObject.markOf(object);
  }

  @Override
  public void mark(SavedObject object, int mark) {
    SavedObject.mark(object, mark);
  }
}
