package dev.savegraph.internal.file;

import dev.savegraph.internal.flat.FlatReader;
import dev.savegraph.internal.flat.FlatTables;
import dev.savegraph.internal.flat.FlatWriter;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a slot list shows of a save: text entries and an image. */
public final class FileSummary {
  public static final FileSummary EMPTY = new FileSummary(Map.of(), null);

  private static final int KEYS = 0;
  private static final int VALUES = 1;
  private static final int THUMBNAIL = 2;

  private final Map<String, String> entries;
  private final byte @Nullable [] thumbnail;

  /** Copies the entries, and takes the thumbnail as its own. */
  public FileSummary(Map<String, String> entries, byte @Nullable [] thumbnail) {
    this.entries = Collections.unmodifiableMap(new LinkedHashMap<>(entries));
    this.thumbnail = thumbnail;
  }

  public Map<String, String> entries() {
    return entries;
  }

  public byte @Nullable [] thumbnail() {
    return thumbnail;
  }

  boolean isEmpty() {
    return entries.isEmpty() && thumbnail == null;
  }

  /** The nested FlatBuffer, or no bytes if there is nothing to say. */
  byte[] toBytes() {
    if (isEmpty()) {
      return new byte[0];
    }
    // Keys that differ only in half a surrogate pair would be stored alike.
    Map<String, String> stored = new LinkedHashMap<>();
    for (Map.Entry<String, String> entry : entries.entrySet()) {
      stored.put(ExactStrings.wellFormed(entry.getKey()), entry.getValue());
    }
    EncodedStrings keys = EncodedStrings.of(stored.keySet().toArray(new String[0]), null);
    EncodedStrings values = EncodedStrings.of(stored.values().toArray(new String[0]), null);
    FlatTables tables = new FlatTables();
    tables.builder.startTable(THUMBNAIL + 1);
    int imageGap = thumbnail == null ? 0 : tables.gap(THUMBNAIL);
    int valuesGap = tables.gap(VALUES);
    int keysGap = tables.gap(KEYS);
    int root = tables.builder.endTable();
    byte[] table = tables.toBytes();
    long size = values.end(keys.end(4L + table.length));
    FlatWriter out =
        new FlatWriter(
            thumbnail == null ? size : FlatWriter.afterVector(size, 1, thumbnail.length), 4);
    int end = out.append(table);
    out.link(0, end - root);
    keys.write(out, end - keysGap);
    values.write(out, end - valuesGap);
    if (thumbnail != null) {
      int at = out.vector(end - imageGap, 1, thumbnail.length);
      System.arraycopy(thumbnail, 0, out.bytes(), at, thumbnail.length);
    }
    return out.bytes();
  }

  static FileSummary read(FlatReader in) {
    int root = in.root();
    String[] keys = strings(in, in.child(root, KEYS));
    String[] values = strings(in, in.child(root, VALUES));
    Map<String, String> entries = new LinkedHashMap<>();
    for (int i = 0; i < Math.min(keys.length, values.length); i++) {
      entries.put(keys[i], values[i]);
    }
    if (entries.size() != keys.length || entries.size() != values.length) {
      throw FlatReader.damaged("the keys and values of its summary do not pair up");
    }
    int image = in.child(root, THUMBNAIL);
    return new FileSummary(
        entries,
        image == 0
            ? null
            : Arrays.copyOfRange(in.bytes(), image + 4, image + 4 + in.vectorLength(image, 1)));
  }

  private static String[] strings(FlatReader in, int vector) {
    return vector == 0 ? new String[0] : new DecodedStrings(in, vector).decodeAll();
  }
}
