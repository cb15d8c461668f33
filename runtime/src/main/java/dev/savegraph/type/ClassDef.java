package dev.savegraph.type;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A class: its objects have identity. {@code interfaces} are those that it lists itself. */
public record ClassDef(
    String name,
    int number,
    List<String> formerNames,
    boolean isAbstract,
    @Nullable String base,
    List<String> interfaces,
    List<Field> fields,
    List<Removed> removed)
    implements Composite {
  public ClassDef {
    formerNames = List.copyOf(formerNames);
    interfaces = List.copyOf(interfaces);
    fields = List.copyOf(fields);
    removed = List.copyOf(removed);
  }

  /** The same class with other fields. */
  public ClassDef withFields(List<Field> others) {
    return new ClassDef(name, number, formerNames, isAbstract, base, interfaces, others, removed);
  }

  /** The position of the key among {@link #fields}, or -1 if this class declares none. */
  public int keyIndex() {
    for (int i = 0; i < fields.size(); i++) {
      if (fields.get(i).isKey()) {
        return i;
      }
    }
    return -1;
  }
}
