package dev.savegraph.internal.file;

import com.google.flatbuffers.FlatBufferBuilder;
import dev.savegraph.internal.flat.FlatReader;
import dev.savegraph.internal.schema.HistoryCheck;
import dev.savegraph.internal.schema.SchemaLimits;
import dev.savegraph.type.AddOnDef;
import dev.savegraph.type.Schema;
import java.util.ArrayList;
import java.util.List;

/** The fields {@code steps} and {@code add_ons} of the root table. */
final class SavedHistory {
  private static final int NAME = 0;
  private static final int VERSION = 1;
  private static final int STEPS = 2;
  private static final int BASE = 3;

  final List<String> steps;
  final List<AddOnDef> addOns;

  private SavedHistory(List<String> steps, List<AddOnDef> addOns) {
    this.steps = steps;
    this.addOns = addOns;
  }

  /** That of a schema, which is checked so that no reader will refuse it. */
  static SavedHistory of(Schema schema) {
    HistoryCheck.check(schema.name(), schema.version(), schema.steps(), schema.addOns());
    return new SavedHistory(schema.steps(), schema.addOns());
  }

  /** Reads and checks that of a file. */
  static SavedHistory read(FlatReader in, int root, String schema, int version) {
    List<String> steps =
        readSteps(in, in.child(root, TableFields.SAVE_STEPS), SchemaLimits.MAX_STEPS);
    int vector = in.child(root, TableFields.SAVE_ADD_ONS);
    int count = length(in, vector, SchemaLimits.MAX_ADD_ONS, "add-ons");
    int stepsLeft = SchemaLimits.MAX_STEPS - steps.size();
    List<AddOnDef> addOns = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      int table = in.follow(vector + 4 + 4 * i);
      int base = in.child(table, BASE);
      AddOnDef addOn =
          new AddOnDef(
              readName(in, in.requiredChild(table, NAME, "the name of an add-on")),
              in.int32Field(table, VERSION),
              readSteps(in, in.child(table, STEPS), stepsLeft),
              base == 0 ? null : readName(in, base));
      stepsLeft -= addOn.steps().size();
      addOns.add(addOn);
    }
    try {
      HistoryCheck.check(schema, version, steps, addOns);
    } catch (IllegalArgumentException e) {
      throw FlatReader.damaged("its steps or add-ons are wrong: " + e.getMessage());
    }
    return new SavedHistory(steps, List.copyOf(addOns));
  }

  private static List<String> readSteps(FlatReader in, int vector, int most) {
    String[] steps = new String[length(in, vector, most, "steps")];
    for (int i = 0; i < steps.length; i++) {
      steps[i] = readName(in, in.follow(vector + 4 + 4 * i));
    }
    return List.of(steps);
  }

  private static int length(FlatReader in, int vector, int most, String what) {
    int length = vector == 0 ? 0 : in.vectorLength(vector, 4);
    if (length > most) {
      throw FlatReader.damaged("it has too many " + what);
    }
    return length;
  }

  /** Many entries may point at one string, so its length is checked before it is copied. */
  private static String readName(FlatReader in, int position) {
    if (in.vectorLength(position, 1) > SchemaLimits.MAX_NAME_LENGTH) {
      throw FlatReader.damaged("the name of a step or an add-on is too long");
    }
    return in.string(position);
  }

  /** Whether a reader of format 1, which sees neither field, would be misled. */
  boolean needsFormat2() {
    for (String step : steps) {
      if (HistoryCheck.isNamed(step)) {
        return true;
      }
    }
    return !addOns.isEmpty();
  }

  /** The offset of the vector of steps, or 0 if there are none. */
  int writeSteps(FlatBufferBuilder builder) {
    return write(builder, steps);
  }

  /** The offset of the vector of add-ons, or 0 if there are none. */
  int writeAddOns(FlatBufferBuilder builder) {
    int[] tables = new int[addOns.size()];
    for (int i = tables.length - 1; i >= 0; i--) {
      AddOnDef addOn = addOns.get(i);
      int base = addOn.base() == null ? 0 : HeadTables.string(builder, addOn.base());
      int itsSteps = write(builder, addOn.steps());
      int name = HeadTables.string(builder, addOn.name());
      builder.startTable(BASE + 1);
      builder.addOffset(BASE, base, 0);
      builder.addOffset(STEPS, itsSteps, 0);
      builder.addInt(VERSION, addOn.version(), 0);
      builder.addOffset(NAME, name, 0);
      tables[i] = builder.endTable();
    }
    return vector(builder, tables);
  }

  private static int write(FlatBufferBuilder builder, List<String> steps) {
    int[] strings = new int[steps.size()];
    for (int i = strings.length - 1; i >= 0; i--) {
      strings[i] = HeadTables.string(builder, steps.get(i));
    }
    return vector(builder, strings);
  }

  private static int vector(FlatBufferBuilder builder, int[] offsets) {
    return offsets.length == 0 ? 0 : builder.createVectorOfTables(offsets);
  }
}
