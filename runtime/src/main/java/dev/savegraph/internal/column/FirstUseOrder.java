package dev.savegraph.internal.column;

import dev.savegraph.type.Type;

/**
 * The lists of a save whose order is that in which a walk first meets their entries. The order in
 * which columns are written shows in the file only where two of them add to the same list.
 */
public final class FirstUseOrder {
  private static final int STRINGS = 1;
  private static final int OBJECTS = 2;
  private static final int OUTSIDE_OBJECTS = 4;

  private FirstUseOrder() {}

  /** A bit for each list that the columns of this layout add to. */
  public static int lists(Layout layout) {
    if (layout instanceof Layout.Table table) {
      int lists = 0;
      for (Layout.Child child : table.children()) {
        lists |= lists(child.layout());
      }
      return lists;
    }
    Element element = ((Layout.Vector) layout).element();
    if (element != Element.ID) {
      return element == Element.STRING ? STRINGS : 0;
    }
    boolean isWeak =
        layout.type().withoutMaybe() instanceof Type.Reference reference
            && reference.kind() == Type.Reference.Kind.WEAK;
    return isWeak ? 0 : ReferenceRules.isStrong(layout.type()) ? OBJECTS : OUTSIDE_OBJECTS;
  }

  /** Whether two columns add to one list, so that only the codecs write them in the right order. */
  public static boolean isShared(Layout layout) {
    if (layout instanceof Layout.Table table) {
      int lists = 0;
      for (Layout.Child child : table.children()) {
        int own = lists(child.layout());
        if ((lists & own) != 0 || isShared(child.layout())) {
          return true;
        }
        lists |= own;
      }
    }
    return false;
  }
}
