package dev.savegraph.tools.internal.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonToken;
import dev.savegraph.error.Loss;
import dev.savegraph.internal.file.UnreportedLosses;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The losses that a save lists for a later load to report, as the lines that the file has. */
final class JsonLosses {
  static final String MEMBER = "losses";

  private JsonLosses() {}

  static void write(List<Loss> losses, JsonGenerator out) throws IOException {
    if (!losses.isEmpty()) {
      out.writeArrayFieldStart(MEMBER);
      for (Loss loss : losses) {
        out.writeString(UnreportedLosses.line(loss));
      }
      out.writeEndArray();
    }
  }

  static List<Loss> read(JsonInput in) throws IOException {
    in.expect(JsonToken.START_ARRAY, "an array of losses");
    List<Loss> losses = new ArrayList<>();
    while (in.nextItem()) {
      Loss loss = UnreportedLosses.parseLine(in.string("a loss, which is a string"));
      if (loss == null) {
        throw in.expected("a loss such as \"dropped-target 2 Wand.owner\"");
      }
      losses.add(loss);
    }
    return losses;
  }
}
