package dev.savegraph.internal.addon;

import dev.savegraph.binding.AddOnBinding;
import dev.savegraph.binding.ClassBinding;
import dev.savegraph.binding.SchemaBinding;
import dev.savegraph.error.BindingException;
import dev.savegraph.internal.codec.ContractMismatch;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The add-ons of a format. It is immutable, and does not depend on the order in which they were
 * added: one whose base has not come yet waits for it, and all are joined in the order of their
 * names. So the same add-ons always write the same descriptors, which a load need not convert.
 */
public final class AddOnSet {
  private final SchemaBinding game;
  private final Map<String, AddOnBinding> waiting = new TreeMap<>();
  private final Map<String, LinkedAddOn> linked = new TreeMap<>();
  private SchemaBinding joined;

  /** A set without add-ons. */
  public AddOnSet(SchemaBinding game) {
    this.game = game;
    joined = game;
  }

  /** A copy with one more. It throws a {@link BindingException} for one that cannot be joined. */
  public AddOnSet with(AddOnBinding addOn) {
    String name = addOn.schema().name();
    if (waiting.containsKey(name)
        || linked.containsKey(name)
        || name.equals(game.schema().name())) {
      throw new BindingException(
          "the format already has a schema or an add-on with the name of " + addOn.schema());
    }
    for (SchemaBinding each : List.of(game, addOn)) {
      if (each.contract() != SchemaBinding.CONTRACT) {
        throw ContractMismatch.refusal(each);
      }
    }
    AddOnSet next = new AddOnSet(game);
    next.waiting.putAll(waiting);
    next.linked.putAll(linked);
    next.joined = joined;
    next.waiting.put(name, addOn);
    for (AddOnBinding ready = next.nextReady(); ready != null; ready = next.nextReady()) {
      next.link(ready);
    }
    return next;
  }

  private @Nullable AddOnBinding nextReady() {
    for (AddOnBinding addOn : waiting.values()) {
      if (linked.containsKey(addOn.base()) || addOn.base().equals(game.schema().name())) {
        return addOn;
      }
    }
    return null;
  }

  private void link(AddOnBinding addOn) {
    List<SchemaBinding> bases = new ArrayList<>(List.of(game));
    for (LinkedAddOn base = linked.get(addOn.base());
        base != null;
        base = linked.get(base.binding.base())) {
      bases.add(1, base.binding);
    }
    LinkedAddOn newest = new LinkedAddOn(addOn, bases);
    waiting.remove(addOn.schema().name());
    linked.put(addOn.schema().name(), newest);
    List<LinkedAddOn> ordered = new ArrayList<>();
    for (int depth = 0; ordered.size() < linked.size(); depth++) {
      for (LinkedAddOn each : linked.values()) {
        if (each.depth == depth) {
          ordered.add(each);
        }
      }
    }
    joined = new JoinedBinding(game, ordered);
    JoinCheck.run(joined.schema(), ordered, newest);
  }

  /** The game with all add-ons that are not waiting. */
  public SchemaBinding joined() {
    return joined;
  }

  /** Throws if an add-on is still waiting for its base. */
  public void requireComplete() {
    for (AddOnBinding addOn : waiting.values()) {
      if (!waiting.containsKey(addOn.base())) {
        throw missingBase(addOn);
      }
    }
    if (!waiting.isEmpty()) {
      throw missingBase(waiting.values().iterator().next()); // They extend each other in a circle.
    }
  }

  private BindingException missingBase(AddOnBinding addOn) {
    return new BindingException(
        "the add-on "
            + addOn.schema()
            + " extends "
            + addOn.base()
            + ", which this format of "
            + game.schema().name()
            + " does not have");
  }

  /** The binding of the fields that an add-on adds to a class. */
  public ClassBinding extension(String addOn, String host) {
    return (ClassBinding) Objects.requireNonNull(find(addOn).bindings.get(host));
  }

  /**
   * The lines of an add-on's {@link SchemaBinding#history}, with the names of the joined schema.
   */
  public String history(String addOn) {
    return find(addOn).history();
  }

  private LinkedAddOn find(String addOn) {
    return Objects.requireNonNull(linked.get(addOn), addOn);
  }
}
