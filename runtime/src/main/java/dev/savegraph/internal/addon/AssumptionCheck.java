package dev.savegraph.internal.addon;

import dev.savegraph.binding.AddOnBinding;
import dev.savegraph.binding.SchemaBinding;
import dev.savegraph.binding.TypeBinding;
import dev.savegraph.internal.schema.NameSyntax;
import dev.savegraph.internal.schema.SchemaText;
import dev.savegraph.type.Declaration;
import dev.savegraph.type.EnumDef;
import dev.savegraph.type.Field;
import dev.savegraph.type.StructDef;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Checks that the Java code of an add-on still links with its bases, which may be of another
 * release than those that it was compiled against. Otherwise that would show in the middle of a
 * load, or not at all.
 */
final class AssumptionCheck {
  private final AddOnBinding addOn;
  private final AddOnNames names;
  private final Map<String, SchemaBinding> bases;
  private final List<String> faults = new ArrayList<>();

  private AssumptionCheck(AddOnBinding addOn, AddOnNames names, Map<String, SchemaBinding> bases) {
    this.addOn = addOn;
    this.names = names;
    this.bases = bases;
  }

  /** All that does not hold, each a sentence. */
  static List<String> faults(
      AddOnBinding addOn, AddOnNames names, Map<String, SchemaBinding> bases) {
    AssumptionCheck check = new AssumptionCheck(addOn, names, bases);
    for (String line : addOn.assumptions().split("\n", -1)) {
      if (!line.isEmpty()) {
        check.check(Arrays.asList(line.split(" ", -1)));
      }
    }
    return check.faults;
  }

  private void check(List<String> words) {
    String name = words.get(0);
    String title = "the " + words.get(1) + " " + NameSyntax.unqualified(name);
    List<String> members = words.subList(2, words.size());
    Declaration type = names.find(name);
    if (type == null || !SchemaText.keyword(type).equals(words.get(1))) {
      faults.add("it uses " + title + ", which " + NameSyntax.addOnOf(name) + " does not have");
      return;
    }
    checkClass(name, type, title);
    if (type instanceof StructDef struct && !members.isEmpty() && !hasFields(struct, members)) {
      faults.add("it makes values of " + title + ", which has other fields now");
    } else if (type instanceof EnumDef enumDef) {
      Set<String> missing = new LinkedHashSet<>(members);
      for (EnumDef.Constant constant : enumDef.constants()) {
        missing.remove(constant.name());
      }
      if (!missing.isEmpty()) {
        faults.add(
            "it uses "
                + String.join(", ", missing)
                + " of "
                + title
                + ", which has no such constant");
      }
    }
  }

  private static boolean hasFields(StructDef struct, List<String> assumed) {
    boolean isSame = struct.fields().size() == assumed.size();
    for (int i = 0; isSame && i < assumed.size(); i++) {
      Field field = struct.fields().get(i);
      String[] parts = assumed.get(i).split("=", -1);
      isSame = field.answersTo(parts[0]) && SchemaText.unqualified(field.type()).equals(parts[1]);
    }
    return isSame;
  }

  private void checkClass(String name, Declaration type, String title) {
    Class<?> assumed;
    try {
      assumed = addOn.assumedClass(name);
    } catch (LinkageError e) {
      faults.add(
          "the Java class of "
              + title
              + " has been renamed or moved, or is not visible to it: "
              + e);
      return;
    }
    SchemaBinding base = Objects.requireNonNull(bases.get(NameSyntax.addOnOf(name)));
    TypeBinding now = assumed == null ? null : LinkedAddOn.generated(base, type);
    if (assumed != null && now != null && now.javaType() != assumed) {
      faults.add(
          "it has its own "
              + assumed.getName()
              + " for "
              + title
              + "; its jar must not hold the classes of its base, and its class loader must ask that of the base");
    }
  }
}
