package dev.savegraph.internal.addon;

import dev.savegraph.binding.SchemaBinding;
import dev.savegraph.binding.TypeBinding;
import dev.savegraph.internal.access.SchemaAccess;
import dev.savegraph.internal.schema.NameSyntax;
import dev.savegraph.internal.schema.SchemaLimits;
import dev.savegraph.internal.schema.TypeCopies;
import dev.savegraph.type.AddOnDef;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Composite;
import dev.savegraph.type.Declaration;
import dev.savegraph.type.Field;
import dev.savegraph.type.Removed;
import dev.savegraph.type.Schema;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The schema of a game with those of its add-ons, and the Java types of all of them. */
final class JoinedBinding extends SchemaBinding {
  /** Where the numbers of add-ons' types start, far from those that a lock gives out. */
  private static final int FIRST_NUMBER = 49_152;

  private final SchemaBinding game;
  private final Map<String, LinkedAddOn> addOns = new LinkedHashMap<>();

  /**
   * The order of {@code addOns} decides the numbers, and each must follow the one that it extends.
   */
  JoinedBinding(SchemaBinding game, List<LinkedAddOn> addOns) {
    super(join(game.schema(), addOns));
    this.game = game;
    for (LinkedAddOn addOn : addOns) {
      this.addOns.put(addOn.definition.name(), addOn);
    }
  }

  private static Schema join(Schema game, List<LinkedAddOn> addOns) {
    Map<String, Declaration> types = new LinkedHashMap<>();
    for (Declaration type : game.declarations()) {
      types.put(type.name(), type);
    }
    List<Removed> removed = new ArrayList<>(game.removed());
    List<AddOnDef> definitions = new ArrayList<>();
    int number = FIRST_NUMBER;
    for (LinkedAddOn addOn : addOns) {
      definitions.add(addOn.definition);
      removed.addAll(addOn.removed);
      for (Declaration type : addOn.declarations) {
        if (addOn.declares(type)) {
          while (game.find(number) != null) {
            number++;
          }
          types.put(type.name(), TypeCopies.withNumber(type, number++));
        } else {
          ClassDef host = (ClassDef) Objects.requireNonNull(types.get(type.name()));
          types.put(type.name(), extended(host, (ClassDef) type));
        }
      }
    }
    return SchemaAccess.create(
        game.name(),
        game.version(),
        new ArrayList<>(types.values()),
        removed,
        game.steps(),
        definitions);
  }

  /** Added fields follow the class's own, which so keep the positions that its binding knows. */
  private static Composite extended(ClassDef host, ClassDef added) {
    List<Field> fields = new ArrayList<>(host.fields());
    int slot = SchemaLimits.FIRST_ANNEX_SLOT;
    for (Field field : fields) {
      slot = Math.max(slot, field.slot() + 1);
    }
    for (Field field : added.fields()) {
      fields.add(TypeCopies.withSlot(field, slot++));
    }
    List<Removed> removed = new ArrayList<>(host.removed());
    removed.addAll(added.removed());
    return TypeCopies.withMembers(host, fields, removed);
  }

  private @Nullable LinkedAddOn ownerOf(String name) {
    return addOns.get(NameSyntax.addOnOf(name));
  }

  @Override
  public int contract() {
    return game.contract();
  }

  @Override
  public TypeBinding bind(int number) {
    String name = Objects.requireNonNull(schema().find(number)).name();
    LinkedAddOn owner = ownerOf(name);
    return owner == null
        ? game.bind(number)
        : Objects.requireNonNull(owner.bindings.get(name), name);
  }

  @Override
  public Class<?> externClass(String name) {
    LinkedAddOn owner = ownerOf(name);
    return owner == null
        ? game.externClass(name)
        : owner.binding.externClass(owner.externs.getOrDefault(name, name));
  }

  @Override
  public @Nullable ClassLoader loaderOf(String type) {
    LinkedAddOn owner = ownerOf(type);
    return (owner == null ? game : owner.binding).loaderOf(type);
  }

  @Override
  public String annotations() {
    StringBuilder all = new StringBuilder(game.annotations());
    for (LinkedAddOn addOn : addOns.values()) {
      all.append(addOn.annotations);
    }
    return all.toString();
  }

  @Override
  public String history() {
    return game.history();
  }
}
