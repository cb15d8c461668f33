package dev.savegraph.schema.lock;

import dev.savegraph.internal.access.SchemaAccess;
import dev.savegraph.internal.schema.SchemaText;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Declaration;
import dev.savegraph.type.EnumDef;
import dev.savegraph.type.Field;
import dev.savegraph.type.InterfaceDef;
import dev.savegraph.type.Removed;
import dev.savegraph.type.Schema;
import dev.savegraph.type.StructDef;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * Prints a lock. Lines are sorted by name and types are set apart, so that branches which edit
 * different things touch different lines. Whatever cannot harm a save is left out: order, defaults
 * and externs.
 */
final class LockWriter {
  static final String LAST_LINE = "end";

  private static final String HEADER =
      """
      # Savegraph writes this file and checks every edit of the schema against it.
      # Commit it. Do not edit it, except to resolve a merge.
      """;

  private LockWriter() {}

  static String print(LockContents history) {
    Schema schema = history.schema();
    List<Declaration> declarations =
        schema.declarations().stream().map(LockWriter::lockedPart).toList();
    Schema lockedPart =
        SchemaAccess.create(schema.name(), 0, declarations, sortedRemoved(schema.removed()));
    Stream<String> retired =
        history.retired().stream()
            .map(
                each ->
                    "retired %s%s %s"
                        .formatted(
                            each.owner().isEmpty() ? "" : each.owner() + ".",
                            each.name(),
                            each.number()));
    List<LockLine> lines =
        Stream.concat(SchemaText.print(lockedPart).lines(), retired)
            .distinct()
            .map(text -> new LockLine(0, text))
            .sorted(
                Comparator.comparing(LockLine::type)
                    .thenComparing(LockLine::member)
                    .thenComparing(LockLine::text))
            .toList();
    StringBuilder out = new StringBuilder(HEADER);
    out.append("schema %s version %s\n".formatted(schema.name(), schema.version()));
    String type = "";
    for (LockLine line : lines) {
      out.append(line.type().equals(type) ? "" : "\n").append(line.text()).append('\n');
      type = line.type();
    }
    return out.append('\n').append(LAST_LINE).append('\n').toString();
  }

  private static Declaration lockedPart(Declaration type) {
    List<String> former = sorted(type.formerNames());
    if (type instanceof ClassDef it) {
      return new ClassDef(
          it.name(),
          it.number(),
          former,
          it.isAbstract(),
          it.base(),
          sorted(it.interfaces()),
          lockedPart(it.fields()),
          sortedRemoved(it.removed()));
    } else if (type instanceof StructDef it) {
      return new StructDef(
          it.name(), it.number(), former, lockedPart(it.fields()), sortedRemoved(it.removed()));
    } else if (type instanceof EnumDef it) {
      List<EnumDef.Constant> constants =
          it.constants().stream()
              .map(c -> new EnumDef.Constant(c.name(), c.number(), sorted(c.formerNames())))
              .toList();
      return new EnumDef(it.name(), it.number(), former, constants, sortedRemoved(it.removed()));
    }
    return new InterfaceDef(type.name(), type.number(), former);
  }

  private static List<Field> lockedPart(List<Field> fields) {
    return fields.stream()
        .map(f -> new Field(f.name(), f.slot(), sorted(f.formerNames()), f.type(), f.isKey(), null))
        .toList();
  }

  private static List<Removed> sortedRemoved(List<Removed> removed) {
    return removed.stream()
        .map(each -> new Removed(each.name(), sorted(each.formerNames()), each.replacement()))
        .toList();
  }

  private static List<String> sorted(List<String> names) {
    return names.stream().sorted().toList();
  }
}
