package dev.savegraph.internal.file;

import dev.savegraph.internal.access.SchemaAccess;
import dev.savegraph.internal.column.ClassRange;
import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.column.Layouts;
import dev.savegraph.internal.column.OutsideTarget;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Composite;
import dev.savegraph.type.Declaration;
import dev.savegraph.type.Field;
import dev.savegraph.type.InterfaceDef;
import dev.savegraph.type.Schema;
import dev.savegraph.type.Type;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Writes and reads the descriptors, the part of a file that describes its types, for one schema. It
 * remembers the latest, as most saves of a program have the same. Thread-safe.
 */
public final class DescriptorCache {
  private static final int REMEMBERED = 32;

  /** For the texts in each cache together. Parsed, they take some tens of times as much. */
  private static final int REMEMBERED_CHARS = 1 << 18;

  private final Layouts layouts;
  private final Schema schema;

  /** By the numbers of the types that a save uses, and its side fields. */
  private final Map<List<Object>, String> written = new ConcurrentHashMap<>();

  private final Map<String, Descriptors> read = new ConcurrentHashMap<>();

  private volatile @Nullable Latest latest;

  /** That of the file that was written last. */
  volatile SaveWriter.@Nullable Template template;

  private record Latest(String text, Descriptors descriptors) {}

  public DescriptorCache(Layouts layouts) {
    this.layouts = layouts;
    this.schema = layouts.schema();
  }

  void remember(SaveWriter.Template latest) {
    template = latest.descriptors().length() > REMEMBERED_CHARS ? null : latest;
  }

  /** The descriptors of the types that a graph of this schema uses. */
  public String describe(ColumnGraph graph) {
    BitSet used = new BitSet();
    for (ClassRange range : graph.classes()) {
      used.set(range.type().number());
    }
    for (OutsideTarget outsider : graph.outside()) {
      used.set(outsider.type().number());
    }
    UsedSideFields sides = UsedSideFields.of(graph);
    List<Object> key = List.of(used, sides);
    String text = written.get(key);
    if (text == null) {
      text = sides.describe(closure(used));
      remember(written, key, text, text, written.values());
    }
    return text;
  }

  /**
   * The descriptors of a file. If they are just what this schema would write, they have this
   * schema's own layouts, and the graph needs no conversion.
   */
  public Descriptors descriptorsOf(SaveFile file) {
    String text = file.descriptorText();
    Latest last = latest;
    // Comparing a text is many times faster than hashing it.
    Descriptors known = last != null && last.text.equals(text) ? last.descriptors : read.get(text);
    if (known == null || !hasHeadOf(known.described(), file)) {
      known = asCurrent(file);
      known = known == null ? Descriptors.of(file) : known;
      remember(read, text, known, text, read.keySet());
      latest = text.length() > REMEMBERED_CHARS ? null : new Latest(text, known);
    }
    return known;
  }

  private static boolean hasHeadOf(Schema schema, SaveFile file) {
    return file.version() == schema.version()
        && file.schemaName().equals(schema.name())
        && file.steps().equals(schema.steps())
        && file.addOns().equals(schema.addOns());
  }

  private @Nullable Descriptors asCurrent(SaveFile file) {
    if (!hasHeadOf(schema, file)) {
      return null;
    }
    String text = file.descriptorText();
    BitSet used = new BitSet();
    for (int line = 0; line < text.length(); ) {
      int end = text.indexOf('\n', line);
      int name = text.indexOf(' ', line) + 1;
      int nameEnd = text.indexOf(' ', name);
      if (name == 0 || nameEnd < 0 || nameEnd > end) {
        return null;
      }
      Declaration type = schema.find(text.substring(name, nameEnd));
      if (type != null) {
        used.set(type.number());
      }
      line = end + 1;
    }
    List<Declaration> types = closure(used);
    UsedSideFields sides = UsedSideFields.describedIn(text, types);
    return sides.describe(types).equals(text)
        ? Descriptors.of(
            SchemaAccess.create(
                schema.name(), schema.version(), types, List.of(), schema.steps(), schema.addOns()),
            layouts,
            sides)
        : null;
  }

  /** These types, their bases and the structs and enums in their fields, ordered by number. */
  private List<Declaration> closure(BitSet numbers) {
    Deque<Declaration> pending = new ArrayDeque<>();
    // The copying constructor uses a lambda, and the first of those is slow in a new JVM.
    for (Declaration type : declarations(numbers)) {
      pending.add(type);
    }
    BitSet found = new BitSet();
    while (!pending.isEmpty()) {
      Declaration type = pending.remove();
      if (found.get(type.number()) || type instanceof InterfaceDef) {
        continue;
      }
      found.set(type.number());
      if (type instanceof ClassDef subclass && subclass.base() != null) {
        pending.add(schema.classDef(subclass.base()));
      }
      if (type instanceof Composite composite) {
        for (Field field : composite.fields()) {
          addValueTypes(field.type(), pending);
        }
      }
    }
    return declarations(found);
  }

  private List<Declaration> declarations(BitSet numbers) {
    List<Declaration> types = new ArrayList<>();
    for (int n = numbers.nextSetBit(0); n >= 0; n = numbers.nextSetBit(n + 1)) {
      Declaration type = schema.find(n);
      if (type != null) {
        types.add(type);
      }
    }
    return types;
  }

  private void addValueTypes(Type type, Deque<Declaration> found) {
    if (type instanceof Type.Struct struct) {
      found.add(schema.structDef(struct.name()));
    } else if (type instanceof Type.Enumeration enumeration) {
      found.add(schema.enumDef(enumeration.name()));
    } else if (type instanceof Type.Maybe maybe) {
      addValueTypes(maybe.value(), found);
    } else if (type instanceof Type.Sequence sequence) {
      addValueTypes(sequence.item(), found);
    } else if (type instanceof Type.Mapping map) {
      addValueTypes(map.key(), found);
      addValueTypes(map.value(), found);
    }
  }

  private static <K, V> void remember(
      Map<K, V> cache, K key, V value, String text, Collection<String> texts) {
    if (text.length() > REMEMBERED_CHARS) {
      return;
    }
    long total = text.length();
    for (String other : texts) {
      total += other.length();
    }
    if (cache.size() >= REMEMBERED || total > REMEMBERED_CHARS) {
      cache.clear();
    }
    cache.put(key, value);
  }
}
