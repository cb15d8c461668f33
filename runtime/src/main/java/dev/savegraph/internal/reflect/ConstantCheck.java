package dev.savegraph.internal.reflect;

import dev.savegraph.internal.codec.ClassModel;
import dev.savegraph.internal.codec.WriteContext;
import java.lang.reflect.Field;
import java.util.Collection;
import java.util.List;

/**
 * Refuses a save that holds the object of a {@code static final} field, as {@code ==} would fail on
 * the copy that a load makes. A root may be one: its caller asks for a new object.
 */
final class ConstantCheck {
  private ConstantCheck() {}

  static void run(StaticConstants constants, WriteContext context, Collection<?> roots) {
    for (ClassModel used : context.models()) {
      List<Field> fields = constants.near(used.type);
      for (int i = 0; i < fields.size(); i++) {
        Object value = Reflection.valueOf(fields.get(i));
        int id = value == null ? 0 : context.find(value);
        ClassModel model = id == 0 ? null : context.modelOfId(id);
        if (model != null && constants.isGuarded(model.type) && !isAmong(roots, id, context)) {
          throw context.refusal(id, problem(fields.get(i), model.type.name()));
        }
      }
    }
  }

  private static boolean isAmong(Collection<?> roots, int id, WriteContext context) {
    for (Object root : roots) {
      if (root != null && context.find(root) == id) {
        return true;
      }
    }
    return false;
  }

  private static String problem(Field constant, String type) {
    return "is the constant "
        + constant.getDeclaringClass().getSimpleName()
        + "."
        + constant.getName()
        + ", and a load would make a copy of it. If that is fine, write `@copied class "
        + type
        + "`; if not, make "
        + type
        + " an extern whose adapter looks its constants up";
  }
}
