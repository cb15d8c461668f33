package dev.savegraph.internal.file;

import dev.savegraph.internal.access.SchemaAccess;
import dev.savegraph.internal.column.Boxes;
import dev.savegraph.internal.column.ClassRange;
import dev.savegraph.internal.column.Layouts;
import dev.savegraph.internal.flat.FlatReader;
import dev.savegraph.internal.memory.Budget;
import dev.savegraph.internal.memory.OutOfMemory;
import dev.savegraph.internal.schema.SchemaInvariants;
import dev.savegraph.internal.schema.SchemaText;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Declaration;
import dev.savegraph.type.InterfaceDef;
import dev.savegraph.type.Schema;
import java.util.ArrayList;
import java.util.List;

/**
 * What a file says of its types, made ready for reading its graph.
 *
 * @param described the types that the file declares
 * @param layouts those of {@code described}, or of a whole schema that agrees with it
 * @param classes every class or box that may have a table, in the order of IDs
 * @param sides the side fields of {@code described} that the file has
 */
public record Descriptors(
    Schema described, Layouts layouts, List<ClassDef> classes, UsedSideFields sides) {
  static final int MAX_BYTES = 16 << 20;

  private static final int ALWAYS_FITTING = 1 << 16;
  private static final int WORD_BYTES = 64;

  /** Refuses a text whose parsing would take more memory than there is. */
  public static void requireRoom(String text, Budget budget) {
    if (text.length() > ALWAYS_FITTING) {
      long words = 0;
      for (int i = 0; i < text.length(); i++) {
        words += " \n,<".indexOf(text.charAt(i)) < 0 ? 0 : 1;
      }
      budget.requireRoom(text.length() + words * WORD_BYTES, "the descriptors of the save");
    }
  }

  /** Reads and checks the descriptors of a file, for use without any other schema. */
  public static Descriptors of(SaveFile file) {
    requireRoom(file.descriptorText(), Budget.withinHeap());
    try {
      Schema schema =
          SchemaText.parse(
              file.schemaName(),
              file.version(),
              file.steps(),
              file.addOns(),
              file.descriptorText());
      boolean plain = schema.removed().isEmpty();
      for (Declaration type : schema.declarations()) {
        Schema alone = SchemaAccess.create("", 0, List.of(type), List.of());
        plain &= !(type instanceof InterfaceDef);
        plain &= SchemaText.print(alone).equals(SchemaText.describe(type));
      }
      if (!plain) {
        throw new IllegalArgumentException("they have words that only a schema may have");
      }
      SchemaInvariants.check(schema);
      return of(
          schema,
          new Layouts(schema),
          UsedSideFields.describedIn(file.descriptorText(), schema.declarations()));
    } catch (IllegalArgumentException e) {
      throw FlatReader.damaged("its descriptors are wrong: " + e.getMessage());
    } catch (OutOfMemoryError e) {
      throw OutOfMemory.translate(e);
    }
  }

  /** Whether a field has a slot in an annex. No other word starts with a plus sign. */
  static boolean hasAnnex(String text) {
    return text.indexOf('+') >= 0 && text.contains(" +");
  }

  static Descriptors of(Schema described, Layouts layouts, UsedSideFields sides) {
    List<ClassDef> classes = new ArrayList<>(Boxes.BUILT_IN);
    for (Declaration type : described.declarations()) {
      ClassDef withTable = Boxes.classFor(type);
      if (withTable != null) {
        classes.add(withTable);
      }
    }
    return new Descriptors(described, layouts, ClassRange.inIdOrder(described, classes), sides);
  }
}
