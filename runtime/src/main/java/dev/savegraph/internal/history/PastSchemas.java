package dev.savegraph.internal.history;

import dev.savegraph.internal.access.SchemaAccess;
import dev.savegraph.internal.schema.SchemaLimits;
import dev.savegraph.internal.schema.SchemaText;
import dev.savegraph.internal.schema.TypeParts;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Declaration;
import dev.savegraph.type.EnumDef;
import dev.savegraph.type.Field;
import dev.savegraph.type.Literal;
import dev.savegraph.type.Schema;
import dev.savegraph.type.StructDef;
import dev.savegraph.type.Type;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Rebuilds a schema as it was, by taking back the edits that came later or on other branches.
 * Whatever still exists has its present name there. Not thread-safe.
 */
public final class PastSchemas {
  private final Schema present;
  private final Timeline timeline;

  /** By the positions of the differences that are taken back. */
  private final Map<BitSet, Schema> built = new HashMap<>();

  /** By their subjects. */
  private final Map<String, String> presentLines = new LinkedHashMap<>();

  public PastSchemas(Schema present, Timeline timeline) {
    this.present = present;
    this.timeline = timeline;
    built.put(new BitSet(), present);
  }

  /** The schema as the lock first knew it. */
  public Schema oldest() {
    BitSet all = new BitSet();
    all.set(0, timeline.differences().size());
    return without(all);
  }

  /** The schema just before a step, with the edits of some other steps and of their branches. */
  public Schema before(Step step, Collection<Step> others) {
    return around(step, others, false);
  }

  /** As {@link #before}, with the edits that the step itself made. */
  public Schema after(Step step, Collection<Step> others) {
    return around(step, others, true);
  }

  private Schema around(Step step, Collection<Step> others, boolean withItsEdits) {
    List<Step> reached = new ArrayList<>(others);
    reached.add(step);
    Set<String> passed = timeline.ancestors(reached);
    Set<String> made = new HashSet<>(passed);
    others.forEach(other -> made.add(other.name()));
    if (withItsEdits) {
      made.add(step.lastOfItsCompile());
    }
    BitSet later = new BitSet();
    List<StepDifference> differences = timeline.differences();
    for (int i = 0; i < differences.size(); i++) {
      Set<String> done = differences.get(i).isBefore() ? made : passed;
      for (String name : differences.get(i).steps()) {
        if (timeline.isRecorded(name) && !done.contains(timeline.presentName(name))) {
          later.set(i);
        }
      }
    }
    return without(later);
  }

  private Schema without(BitSet edits) {
    return built.computeIfAbsent(edits, this::build);
  }

  private Schema build(BitSet edits) {
    if (presentLines.isEmpty()) {
      for (String line : SchemaText.print(LockedForm.of(present)).split("\n", -1)) {
        if (!line.isEmpty()) {
          presentLines.put(line.split(" ", 3)[1], line);
        }
      }
    }
    Map<String, String> lines = new LinkedHashMap<>(presentLines);
    // Backwards, so that the oldest edit of each subject has the last word.
    for (int i = edits.length() - 1; i >= 0; i = edits.previousSetBit(i - 1)) {
      StepDifference difference = timeline.differences().get(i);
      if (difference.line() == null) {
        lines.remove(difference.subject());
      } else {
        lines.put(difference.subject(), difference.line());
      }
    }
    StringBuilder text = new StringBuilder();
    lines.forEach(
        (subject, line) -> {
          int dot = subject.indexOf('.');
          if (dot < 0 || mayHave(lines.get(subject.substring(0, dot)), line)) {
            text.append(line).append('\n');
          }
        });
    return unlocked(SchemaText.parse(present.name(), present.version(), text.toString()));
  }

  /** The members of a type that did not exist, or was of another kind, have no differences. */
  private static boolean mayHave(@Nullable String type, String member) {
    if (type == null) {
      return false;
    } else if (type.startsWith("enum ")) {
      return !member.startsWith("field ");
    }
    return (type.startsWith("class ") || type.startsWith("struct "))
        && !member.startsWith("constant ");
  }

  private Schema unlocked(Schema locked) {
    List<Declaration> types = new ArrayList<>();
    for (Declaration type : locked.declarations()) {
      if (type instanceof ClassDef it) {
        types.add(
            new ClassDef(
                it.name(),
                it.number(),
                it.formerNames(),
                it.isAbstract(),
                baseOf(it, locked),
                it.interfaces(),
                unlocked(it.fields(), locked),
                it.removed()));
      } else if (type instanceof StructDef it) {
        List<Field> fields = unlocked(it.fields(), locked);
        types.add(new StructDef(it.name(), it.number(), it.formerNames(), fields, it.removed()));
      } else {
        types.add(type);
      }
    }
    return SchemaAccess.create(locked.name(), locked.version(), types, locked.removed());
  }

  private List<Field> unlocked(List<Field> fields, Schema locked) {
    List<Field> result = new ArrayList<>();
    for (Field f : fields) {
      if (predatesItsType(f, locked)) {
        continue;
      }
      Literal stated = f.defaultValue();
      Literal value = stated == null ? null : LockedForm.unlocked(stated, f.type(), locked);
      result.add(new Field(f.name(), f.slot(), f.formerNames(), f.type(), f.isKey(), value));
    }
    return result;
  }

  /**
   * Whether a field of an add-on uses a struct or enum that its base did not have yet. Such a name
   * reads as a reference, and no save of that time has the field.
   */
  private boolean predatesItsType(Field field, Schema past) {
    for (Type leaf : TypeParts.leaves(field.type())) {
      Declaration now = leaf instanceof Type.Reference to ? present.find(to.target()) : null;
      if ((now instanceof StructDef || now instanceof EnumDef) && past.find(now.name()) == null) {
        return true;
      }
    }
    return false;
  }

  /** The edits of two branches together may leave a base that is gone, or a circle of bases. */
  private static @Nullable String baseOf(ClassDef type, Schema schema) {
    ClassDef level = type;
    for (int depth = 0; depth < SchemaLimits.MAX_LINEAGE; depth++) {
      if (level.base() == null || !(schema.find(level.base()) instanceof ClassDef base)) {
        return depth == 0 ? null : type.base();
      }
      level = base;
    }
    return null;
  }
}
