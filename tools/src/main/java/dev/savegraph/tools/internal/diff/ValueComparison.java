package dev.savegraph.tools.internal.diff;

import dev.savegraph.internal.column.Element;
import dev.savegraph.internal.column.VectorColumn;
import dev.savegraph.tools.internal.index.ObjectIndex;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Compares the values of two saves whose objects {@link ObjectMatcher} has paired, and reports each
 * difference.
 */
final class ValueComparison {
  private final ComparedSave old;
  private final ComparedSave now;
  private final DiffText oldText;
  private final DiffText newText;
  private final DifferenceListener out;

  /** A path, which is worked out only for a difference. */
  private interface Where {
    String path();
  }

  ValueComparison(ComparedSave old, ComparedSave now, DifferenceListener out) {
    this.old = old;
    this.now = now;
    this.out = out;
    oldText = new DiffText(old);
    newText = new DiffText(now);
  }

  void run() {
    compare(
        new ComparedValue(old, old.objects.graph.roots(), 0),
        new ComparedValue(now, now.objects.graph.roots(), 0),
        () -> "");
    for (int id = 1; id <= now.count(); id++) {
      if (now.partners[id] != 0) {
        compareObjects(now.partners[id], id);
      }
    }
    for (int id = 1; id <= old.count(); id++) {
      if (oldText.isUnreported(id)) {
        report(oldText.pathOf(id), oldText.showObject(id), null);
      }
    }
    for (int id = 1; id <= now.count(); id++) {
      if (newText.isUnreported(id)) {
        report(newText.pathOf(id), null, newText.showObject(id));
      }
    }
  }

  private void report(String path, @Nullable String before, @Nullable String after) {
    boolean isRoot = path.isEmpty() || path.startsWith("[");
    out.found(isRoot ? DiffText.fromRoots(path) : path, before, after);
  }

  private void compareObjects(int oldId, int newId) {
    Where where = () -> newText.pathOf(newId);
    if (old.className(oldId).equals(now.className(newId))) {
      compareParts(old.parts(oldId), oldId, now.parts(newId), newId, where);
      reportLoneSides(old, oldId, where);
      reportLoneSides(now, newId, where);
    } else {
      report(where.path(), oldText.showObject(oldId), newText.showObject(newId));
    }
  }

  private void reportLoneSides(ComparedSave save, int id, Where where) {
    for (ComparedSave.Part side : save.loneSides(id)) {
      if (!ObjectIndex.isEmpty(side.column(), id - side.firstId())) {
        String value = (save == old ? oldText : newText).show(ComparedValue.of(save, side, id));
        report(
            where.path() + "." + side.name(),
            save == old ? value : null,
            save == old ? null : value);
      }
    }
  }

  private void compareParts(
      Map<String, ComparedSave.Part> before,
      int oldRow,
      Map<String, ComparedSave.Part> after,
      int newRow,
      Where where) {
    for (ComparedSave.Part part : after.values()) {
      ComparedSave.Part former = before.get(part.name());
      if (former != null) {
        compare(
            ComparedValue.of(old, former, oldRow),
            ComparedValue.of(now, part, newRow),
            () -> where.path() + "." + part.name());
      }
    }
  }

  private void compare(ComparedValue a, ComparedValue b, Where where) {
    ComparedValue.Form form = a.form();
    if (form != b.form() || !agree(form, a, b)) {
      report(where.path(), oldText.show(a), newText.show(b));
      return;
    }
    switch (form) {
      case BOX -> compare(a.unboxed(), b.unboxed(), where);
      case STRUCT -> compareParts(a.parts(), a.row(), b.parts(), b.row(), where);
      case LIST -> compareLists(a, b, where);
      case SET, MAP -> compareByKey(a, b, where);
      default -> {}
    }
  }

  /** Whether two values of one form are equal, or else can be compared part by part. */
  private boolean agree(ComparedValue.Form form, ComparedValue a, ComparedValue b) {
    return switch (form) {
      case ATOM -> a.atom().equals(b.atom());
      case BYTES -> a.bytes().equals(b.bytes());
      case OBJECT -> old.partners[a.id()] == b.id();
      case BOX -> old.className(a.id()).equals(now.className(b.id()));
      case STRUCT ->
          old.typeName(a.column().layout().type().toString())
              .equals(b.column().layout().type().toString());
      default -> true;
    };
  }

  private long[] hashItems(ComparedValue collection) {
    return ContentHashes.ofItems(
        collection,
        reference -> {
          int id = reference.id();
          boolean isOld = reference.save() == old;
          return ContentHashes.ofPair(!isOld ? id : old.partners[id] == 0 ? -id : old.partners[id]);
        });
  }

  private void compareLists(ComparedValue a, ComparedValue b, Where where) {
    long[] before = hashItems(a);
    long[] after = hashItems(b);
    int[] partners = SequenceAlignment.forReport(before, after);
    int i = 0;
    int j = 0;
    if (holdsNoObjects(a) && holdsNoObjects(b)) {
      for (ChangedRun run : ChangedRun.find(before, after, partners)) {
        compareItems(a, b, partners, new ChangedRun(i, run.oldFrom(), j, run.from()), where);
        i = run.oldTo();
        j = run.to();
        report(
            where.path() + "[" + run.indices() + "]",
            oldText.spellItems(a, run.oldFrom(), i),
            newText.spellItems(b, run.from(), j));
      }
    }
    compareItems(a, b, partners, new ChangedRun(i, before.length, j, after.length), where);
  }

  /** An object that was added or removed needs a line of its own, which shows its fields. */
  private static boolean holdsNoObjects(ComparedValue sequence) {
    List<VectorColumn> references = new ArrayList<>();
    sequence.items().collect(Element.ID, references);
    return references.isEmpty();
  }

  private void compareItems(
      ComparedValue a, ComparedValue b, int[] partners, ChangedRun part, Where where) {
    int next = part.from();
    for (int i = part.oldFrom(); i <= part.oldTo(); i++) {
      int j = i == part.oldTo() ? part.to() : partners[i];
      for (; next < j; next++) {
        report(where.path() + "[" + next + "]", null, newText.show(b.item(next)));
      }
      if (j == SequenceAlignment.NONE) {
        report(where.path() + "[" + i + "]", oldText.show(a.item(i)), null);
      } else if (i < part.oldTo()) {
        compare(a.item(i), b.item(j), () -> where.path() + "[" + j + "]");
        next++;
      }
    }
  }

  private void compareByKey(ComparedValue a, ComparedValue b, Where where) {
    long[] before = hashItems(a);
    long[] after = hashItems(b);
    int[] partners =
        SequenceAlignment.addMoved(SequenceAlignment.inOrder(before, after), before, after);
    boolean isMap = a.form() == ComparedValue.Form.MAP;
    boolean isReordered = false;
    int last = SequenceAlignment.NONE;
    for (int i = 0; i < partners.length; i++) {
      int j = partners[i];
      if (j == SequenceAlignment.NONE) {
        report(entry(a, i, where), oldText.show(isMap ? a.mapped(i) : a.item(i)), null);
        continue;
      }
      isReordered |= j < last;
      last = j;
      Where entry = () -> entry(b, j, where);
      compare(a.item(i), b.item(j), entry);
      if (isMap) {
        compare(a.mapped(i), b.mapped(j), entry);
      }
    }
    BitSet taken = SequenceAlignment.taken(partners);
    for (int j = taken.nextClearBit(0); j < after.length; j = taken.nextClearBit(j + 1)) {
      report(entry(b, j, where), null, newText.show(isMap ? b.mapped(j) : b.item(j)));
    }
    if (isReordered) {
      String path = where.path().isEmpty() ? "$roots" : where.path();
      report(path + ".$order", keys(a), keys(b));
    }
  }

  private String entry(ComparedValue collection, int index, Where where) {
    boolean isMap = collection.form() == ComparedValue.Form.MAP;
    return where.path() + "[" + (isMap ? key(collection, index) : String.valueOf(index)) + "]";
  }

  private String key(ComparedValue collection, int index) {
    return (collection.save() == old ? oldText : newText).spell(collection.item(index));
  }

  private String keys(ComparedValue collection) {
    return IntStream.range(0, collection.size())
        .mapToObj(index -> key(collection, index))
        .collect(Collectors.joining(", ", "[", "]"));
  }
}
