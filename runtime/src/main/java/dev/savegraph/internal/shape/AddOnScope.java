package dev.savegraph.internal.shape;

import dev.savegraph.internal.convert.NameResolver;
import dev.savegraph.internal.schema.NameSyntax;
import dev.savegraph.type.AddOnDef;
import dev.savegraph.type.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * What the plain names in an add-on's migration mean. As in its schema, its own types and fields
 * hide those of its bases. {@code Town:name} is always the game's.
 */
public final class AddOnScope {
  /** Outside the steps of add-ons, every name is that of the joined schema. */
  public static final AddOnScope NONE = new AddOnScope();

  /** The add-on whose step is running, and then the add-ons that it extends. */
  private final List<String> addOns = new ArrayList<>();

  private final String gamePrefix;

  private AddOnScope() {
    gamePrefix = "";
  }

  public AddOnScope(String owner, Schema joined) {
    String next = owner;
    // Each add-on is listed after its base.
    for (int i = joined.addOns().size() - 1; i >= 0; i--) {
      AddOnDef addOn = joined.addOns().get(i);
      if (addOn.name().equals(next)) {
        addOns.add(addOn.name());
        next = addOn.base();
      }
    }
    gamePrefix = addOns.isEmpty() ? "" : joined.name() + ":";
  }

  /** The joined name of a type. */
  String type(String name, NameResolver names) {
    for (int i = 0; i < addOns.size(); i++) {
      if (names.type(addOns.get(i) + ":" + name) != null) {
        return addOns.get(i) + ":" + name;
      }
    }
    return withoutGame(name);
  }

  /** The joined name of a field. {@code isField} tells the names that its class has or had. */
  String field(String name, Predicate<String> isField) {
    for (int i = 0; i < addOns.size(); i++) {
      for (String own :
          List.of(addOns.get(i) + ":" + name, NameSyntax.setApart(name, addOns.get(i)))) {
        if (isField.test(own)) {
          return own;
        }
      }
    }
    return withoutGame(name);
  }

  /** How to write a joined name so that it is not taken for one of the add-on's own. */
  public String escape(String joined) {
    return gamePrefix + joined;
  }

  private String withoutGame(String name) {
    return name.startsWith(gamePrefix) ? name.substring(gamePrefix.length()) : name;
  }
}
