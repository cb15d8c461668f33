package dev.savegraph.internal.column;

import dev.savegraph.internal.text.Quoting;
import dev.savegraph.type.ClassDef;

/**
 * An object that a save names but does not hold.
 *
 * @param type a class that has a key: the object's own for a crossref, the stated one for a link
 * @param key a {@link Long} or a {@link String}
 */
public record OutsideTarget(ClassDef type, Object key) {
  @Override
  public String toString() {
    return type.name() + " " + Quoting.value(key);
  }
}
