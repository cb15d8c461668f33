package dev.savegraph.tools.internal.diff;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.savegraph.internal.column.Paths;
import dev.savegraph.tools.internal.json.JsonOutput;
import dev.savegraph.tools.internal.json.JsonValueWriter;
import java.util.BitSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Words the objects and values of one side for a report. */
final class DiffText {
  /** An object that lies deeper below a root or a key goes by its ID in JSON. */
  private static final int MAX_STEPS = 8;

  private static final Pattern PLAIN_ROOT = Pattern.compile("^\\[\"([A-Za-z_]\\w*)\"]");

  private final ComparedSave side;
  private final BitSet shown = new BitSet();
  private @Nullable Paths paths;

  DiffText(ComparedSave side) {
    this.side = side;
  }

  /** A path from the steps that follow the map of roots. */
  static String fromRoots(String steps) {
    Matcher plain = PLAIN_ROOT.matcher(steps);
    return plain.find() ? plain.replaceFirst("$1") : "$roots" + steps;
  }

  String pathOf(int id) {
    StringBuilder steps = new StringBuilder();
    int at = id;
    for (int count = 0; at != 0 && !side.hasKey(at); count++) {
      paths = paths == null ? Paths.of(side.cells.graph) : paths;
      Paths.LastStep last = count < MAX_STEPS ? paths.lastStepTo(at) : null;
      if (last == null) {
        return side.cells.nameOf(id);
      }
      steps.insert(0, last.text());
      at = last.holder();
    }
    if (at == 0) {
      return fromRoots(steps.toString());
    }
    boolean isQuoted = side.cells.keyOf(at) instanceof String;
    String name = isQuoted ? side.cells.kindOf(at).name() + ":" + key(at) : side.cells.nameOf(at);
    return name + steps;
  }

  private String key(int id) {
    return JsonOutput.quote(String.valueOf(side.cells.keyOf(id)));
  }

  /** A value as JSON; for the first reference to an added or removed object, that object. */
  String show(ComparedValue value) {
    return value.form() == ComparedValue.Form.OBJECT && isUnreported(value.id())
        ? showObject(value.id())
        : spell(value);
  }

  String spell(ComparedValue value) {
    return JsonOutput.text(out -> writer(out).write(value.column(), value.row()));
  }

  boolean isUnreported(int id) {
    return side.isUnmatched(id) && !shown.get(id);
  }

  String showObject(int id) {
    shown.set(id);
    return JsonOutput.text(out -> writer(out).writeObject(id));
  }

  private JsonValueWriter writer(JsonGenerator out) {
    return new JsonValueWriter(
        side.cells, id -> side.hasKey(id) ? side.cells.nameOf(id) : pathOf(id), out);
  }
}
