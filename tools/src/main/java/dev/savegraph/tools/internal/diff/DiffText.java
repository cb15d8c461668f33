package dev.savegraph.tools.internal.diff;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.savegraph.internal.path.PathFinder;
import dev.savegraph.tools.internal.json.JsonOutput;
import dev.savegraph.tools.internal.json.JsonValueWriter;
import java.util.BitSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes the paths and the values of one save as a diff shows them. */
final class DiffText {
  /** An object that lies deeper below a root or a key goes by its ID in JSON. */
  private static final int MAX_STEPS = 8;

  private static final Pattern PLAIN_ROOT = Pattern.compile("^\\[\"([A-Za-z_]\\w*)\"]");

  private final ComparedSave save;
  private final BitSet shown = new BitSet();
  private @Nullable PathFinder paths;

  DiffText(ComparedSave save) {
    this.save = save;
  }

  /** A path from the steps that follow the map of roots. */
  static String fromRoots(String steps) {
    Matcher plain = PLAIN_ROOT.matcher(steps);
    return plain.find() ? plain.replaceFirst("$1") : "$roots" + steps;
  }

  String pathOf(int id) {
    StringBuilder steps = new StringBuilder();
    int at = id;
    for (int count = 0; at != 0 && !save.hasKey(at); count++) {
      paths = paths == null ? PathFinder.of(save.objects.graph) : paths;
      PathFinder.LastStep last = count < MAX_STEPS ? paths.lastStepTo(at) : null;
      if (last == null) {
        return save.objects.nameOf(id);
      }
      steps.insert(0, last.text());
      at = last.holder();
    }
    if (at == 0) {
      return fromRoots(steps.toString());
    }
    boolean isQuoted = save.objects.keyOf(at) instanceof String;
    String name =
        isQuoted ? save.objects.kindOf(at).name() + ":" + key(at) : save.objects.nameOf(at);
    return name + steps;
  }

  private String key(int id) {
    return JsonOutput.quote(String.valueOf(save.objects.keyOf(id)));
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

  /** Some items of a sequence as an array; null if there are none. */
  @Nullable String spellItems(ComparedValue sequence, int from, int to) {
    return from == to
        ? null
        : JsonOutput.text(
            out -> {
              out.writeStartArray();
              for (int i = from; i < to; i++) {
                ComparedValue item = sequence.item(i);
                writer(out).write(item.column(), item.row());
              }
              out.writeEndArray();
            });
  }

  boolean isUnreported(int id) {
    return save.isUnmatched(id) && !shown.get(id);
  }

  String showObject(int id) {
    shown.set(id);
    return JsonOutput.text(out -> writer(out).writeObject(id));
  }

  private JsonValueWriter writer(JsonGenerator out) {
    return new JsonValueWriter(
        save.objects, id -> save.hasKey(id) ? save.objects.nameOf(id) : pathOf(id), out);
  }
}
