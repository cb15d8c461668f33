package dev.savegraph.tools.internal.diff;

import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.ReferenceRules;
import dev.savegraph.internal.column.VectorColumn;
import dev.savegraph.internal.reach.ReferenceGraph;
import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/**
 * Hashes of the content of one save's objects. The same content has the same hash in the other
 * save. They only suggest which values to compare, and never prove that two are equal.
 */
final class ContentHashes {
  private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;

  /** How much of the objects that an object refers to counts. Keys always do. */
  enum Depth {
    /** All that only it holds, and the flat content of what it shares. */
    WIDE,
    /** All that only it holds. */
    OWNED,
    FLAT
  }

  /** The hash of a reference to an object; 0 leaves it out. */
  interface Targets {
    long hash(ComparedValue reference);
  }

  private final ComparedSave save;
  private final BitSet shared = new BitSet();
  private final Map<Depth, long[]> byDepth = new EnumMap<>(Depth.class);

  ContentHashes(ComparedSave save) {
    this.save = save;
    BitSet held = new BitSet();
    for (Column column : save.objects.graph.columns()) {
      for (VectorColumn vector : ComparedSave.idVectors(column)) {
        int rows = ReferenceRules.isStrong(vector.layout().type()) ? vector.rows() : 0;
        for (int row = 0; row < rows; row++) {
          int id = vector.ints()[row];
          (held.get(id) ? shared : held).set(id);
        }
      }
    }
  }

  /** Whether this reference alone puts its target in the save. */
  boolean owns(ComparedValue reference) {
    return ReferenceRules.isStrong(reference.column().layout().type())
        && !shared.get(reference.id());
  }

  long of(int id, Depth depth) {
    long[] hashes = byDepth.get(depth);
    if (hashes == null) {
      hashes = compute(depth);
      byDepth.put(depth, hashes);
    }
    return hashes[id];
  }

  private long[] compute(Depth depth) {
    long[] hashes = new long[save.count() + 1];
    for (int id = 1; id < hashes.length; id++) {
      Object key = save.objects.keyOf(id);
      hashes[id] = key == null ? 0 : ofAtom(key);
    }
    Targets targets =
        reference -> {
          int id = reference.id();
          if (save.hasKey(id) || (depth != Depth.FLAT && owns(reference))) {
            return hashes[id];
          }
          return depth == Depth.WIDE ? of(id, Depth.FLAT) : 0;
        };
    int[] order = depth == Depth.FLAT ? null : new ReferenceGraph(save.objects.graph).heldFirst();
    for (int i = 0; i < hashes.length; i++) {
      int id = order == null ? i : order[i];
      if (save.objects.isObject(id) && !save.hasKey(id)) {
        hashes[id] = ofObject(save, id, targets);
      }
    }
    return hashes;
  }

  static long ofObject(ComparedSave save, int id, Targets targets) {
    return mix(save.className(id).hashCode(), ofParts(save, save.parts(id), id, targets));
  }

  /** Adds up the hashes of the fields, so that their order does not matter. */
  private static long ofParts(
      ComparedSave save, Map<String, ComparedSave.Part> parts, int id, Targets targets) {
    long sum = 0;
    for (ComparedSave.Part part : parts.values()) {
      sum += mix(part.name().hashCode(), ofValue(ComparedValue.of(save, part, id), targets));
    }
    return sum;
  }

  static long ofValue(ComparedValue value, Targets targets) {
    ComparedValue.Form form = value.form();
    return switch (form) {
      case NULL -> 0;
      case ATOM -> ofAtom(value.atom());
      case OBJECT -> targets.hash(value);
      case BOX -> ofObject(value.save(), value.id(), targets);
      case STRUCT -> ofParts(value.save(), value.parts(), value.row(), targets);
      case BYTES -> {
        long hash = 1;
        for (ByteBuffer bytes = value.bytes(); bytes.hasRemaining(); ) {
          hash = mix(hash, bytes.get());
        }
        yield hash;
      }
      case LIST, SET, MAP -> {
        long hash = 1;
        for (int i = 0, size = value.size(); i < size; i++) {
          long item = ofValue(value.item(i), targets);
          item =
              form == ComparedValue.Form.MAP ? mix(item, ofValue(value.mapped(i), targets)) : item;
          hash = item == 0 ? hash : mix(hash, item);
        }
        yield hash;
      }
    };
  }

  static long[] ofItems(ComparedValue collection, Targets targets) {
    long[] hashes = new long[collection.size()];
    for (int i = 0; i < hashes.length; i++) {
      hashes[i] = ofValue(collection.item(i), targets);
    }
    return hashes;
  }

  private static long ofAtom(Object atom) {
    if (atom instanceof String text) {
      long hash = 1;
      for (int i = 0; i < text.length(); i++) {
        hash = mix(hash, text.charAt(i));
      }
      return hash;
    } else if (atom instanceof List<?> outsider) {
      return mix(ofAtom(outsider.get(0)), ofAtom(outsider.get(1)));
    } else if (atom instanceof ComparedSave.Bits bits) {
      return mix(2, bits.bits());
    }
    return atom instanceof Number number ? mix(3, number.longValue()) : mix(4, atom.hashCode());
  }

  /** The hash of a matched object, from its ID in the newer save. */
  static long ofPair(int newId) {
    return mix(5, newId);
  }

  static long mix(long hash, long value) {
    long mixed = ((hash + 1) * MULTIPLIER ^ value) * MULTIPLIER;
    mixed = (mixed ^ mixed >>> 32) * MULTIPLIER;
    return mixed ^ mixed >>> 29;
  }
}
