package dev.savegraph.compiler.fbs;

import java.util.NavigableMap;
import java.util.TreeMap;

/** One table of a {@code .fbs} file. */
final class FbsTable {
  private record Member(String name, String type, String note) {}

  final String name;
  private final NavigableMap<Integer, Member> members = new TreeMap<>();

  FbsTable(String name) {
    this.name = name;
  }

  /** Adds a field under the nearest name that works, with a comment unless the note is empty. */
  FbsTable add(int slot, String wantedName, String type, String note) {
    members.put(slot, new Member(wantedName, type, note));
    return this;
  }

  String text() {
    FbsNames names = FbsNames.forFields();
    StringBuilder out = new StringBuilder("table ").append(name).append(" {\n");
    for (int slot = 0; slot <= members.lastKey(); slot++) {
      Member member = members.get(slot);
      if (member == null) {
        // flatc allows no gap in the ids.
        out.append("  ").append(FbsNames.FILLER).append(slot);
        out.append(": ubyte (id: ").append(slot).append(", deprecated);\n");
      } else {
        out.append("  ").append(names.take(member.name(), slot)).append(": ").append(member.type());
        out.append(" (id: ").append(slot).append(");");
        out.append(member.note().isEmpty() ? "" : "  // " + member.note()).append('\n');
      }
    }
    return out.append("}\n\n").toString();
  }
}
