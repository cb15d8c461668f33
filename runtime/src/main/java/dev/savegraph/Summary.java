package dev.savegraph;

import dev.savegraph.internal.file.FileSummary;
import dev.savegraph.internal.text.Quoting;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** What a list of saves shows of one: text entries and a thumbnail, stored apart from the graph. */
public final class Summary {
  private final Map<String, String> entries = new LinkedHashMap<>();
  private byte @Nullable [] thumbnail;

  Summary() {}

  Summary(FileSummary stored) {
    entries.putAll(stored.entries());
    thumbnail = stored.thumbnail();
  }

  public Summary put(String key, String value) {
    entries.put(Objects.requireNonNull(key, "key"), Objects.requireNonNull(value, "value"));
    return this;
  }

  public @Nullable String get(String key) {
    return entries.get(key);
  }

  /** The entries, in the order in which they were first put. */
  public Map<String, String> entries() {
    return Collections.unmodifiableMap(entries);
  }

  /** Sets the image, in any encoding; null removes it. */
  public Summary setThumbnail(byte @Nullable [] image) {
    thumbnail = image == null ? null : image.clone();
    return this;
  }

  public byte @Nullable [] thumbnail() {
    return thumbnail == null ? null : thumbnail.clone();
  }

  @Override
  public String toString() {
    StringJoiner text = new StringJoiner(", ", "Summary[", "]");
    for (Map.Entry<String, String> entry : entries.entrySet()) {
      text.add(Quoting.value(entry.getKey()) + ": " + Quoting.value(entry.getValue()));
    }
    if (thumbnail != null) {
      text.add("a thumbnail of " + thumbnail.length + " bytes");
    }
    return text.toString();
  }

  FileSummary freeze() {
    return entries.isEmpty() && thumbnail == null
        ? FileSummary.EMPTY
        : new FileSummary(entries, thumbnail);
  }
}
