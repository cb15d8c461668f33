package dev.savegraph.tools.internal.diff;

import dev.savegraph.tools.internal.index.ObjectIndex;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Finds each object's partner in the other save. Keys decide first. Then a walk through both saves
 * at once pairs what lies at the same place, and leaves doubtful pairs until nothing surer is left.
 */
final class ObjectMatcher {
  /** How many objects in a row may be inserted into a chain, or cut out, and be seen as that. */
  private static final int LOOKAHEAD = 8;

  private final ComparedSave old;
  private final ComparedSave now;
  private final ContentHashes oldPrints;
  private final ContentHashes newPrints;

  /** Old IDs of pairs, in the order in which they are walked. */
  private final int[] queue;

  private final BitSet queued = new BitSet();
  private final Deque<Candidate> doubtful = new ArrayDeque<>();
  private int head;
  private int tail;

  private record Candidate(int oldId, int newId) {}

  ObjectMatcher(ComparedSave old, ComparedSave now) {
    this.old = old;
    this.now = now;
    oldPrints = new ContentHashes(old);
    newPrints = new ContentHashes(now);
    queue = new int[old.count()];
  }

  void run() {
    matchKeys();
    visit(
        new ComparedValue(old, old.cells.graph.roots(), 0),
        new ComparedValue(now, now.cells.graph.roots(), 0),
        false);
    walk();
    for (int id = 1; id <= old.count(); id++) {
      enqueue(id);
    }
    walk();
    while (!doubtful.isEmpty()) {
      settle(doubtful.remove());
      walk();
    }
    matchMoved();
  }

  private void matchKeys() {
    Map<String, Map<Object, Integer>> byOwner = new HashMap<>();
    for (ComparedSave side : List.of(now, old)) {
      for (ObjectIndex.Kind kind : side.cells.kinds()) {
        ObjectIndex.Member key = kind.key();
        if (key == null) {
          continue;
        }
        Map<Object, Integer> ids =
            byOwner.computeIfAbsent(side.typeName(key.owner().name()), name -> new HashMap<>());
        int first = kind.range().firstId();
        for (int id = first; id < first + kind.range().ownCount(); id++) {
          if (side == now) {
            ids.put(now.cells.keyOf(id), id);
          } else {
            pair(id, ids.getOrDefault(old.cells.keyOf(id), 0));
          }
        }
      }
    }
  }

  private void pair(int oldId, int newId) {
    if (newId != 0) {
      old.partners[oldId] = newId;
      now.partners[newId] = oldId;
    }
  }

  private void enqueue(int oldId) {
    if (old.partners[oldId] != 0 && !queued.get(oldId)) {
      queued.set(oldId);
      queue[tail++] = oldId;
    }
  }

  private void walk() {
    while (head < tail) {
      int id = queue[head++];
      visitParts(old.parts(id), id, now.parts(old.partners[id]), old.partners[id], false);
    }
  }

  private void visitParts(
      Map<String, ComparedSave.Part> before,
      int oldRow,
      Map<String, ComparedSave.Part> after,
      int newRow,
      boolean isSure) {
    for (ComparedSave.Part part : after.values()) {
      ComparedSave.Part former = now.hasIds(part.column()) ? before.get(part.name()) : null;
      if (former != null) {
        visit(ComparedValue.of(old, former, oldRow), ComparedValue.of(now, part, newRow), isSure);
      }
    }
  }

  /** {@code isSure} says that the two look alike and have the same place in a collection. */
  private void visit(ComparedValue a, ComparedValue b, boolean isSure) {
    ComparedValue.Form form = a.form();
    if (form != b.form() || !now.hasIds(b.column())) {
      return;
    }
    switch (form) {
      case OBJECT -> visitReferences(a, b, isSure);
      case BOX -> visit(a.unboxed(), b.unboxed(), isSure);
      case STRUCT -> visitParts(a.parts(), a.row(), b.parts(), b.row(), isSure);
      case LIST, SET -> visitItems(a, b);
      case MAP -> visitEntries(a, b);
      default -> {}
    }
  }

  private void visitReferences(ComparedValue a, ComparedValue b, boolean isSure) {
    if (canPair(a.id(), b.id())) {
      if (isSure || (oldPrints.owns(a) && newPrints.owns(b) && lookAlike(a.id(), b.id()))) {
        pair(a.id(), b.id());
      } else {
        doubtful.add(new Candidate(a.id(), b.id()));
      }
    }
    enqueue(a.id());
  }

  private boolean canPair(int oldId, int newId) {
    if (!old.isUnmatched(oldId) || !now.isUnmatched(newId)) {
      return false;
    }
    // Keys have decided already, unless they belong to another class by now.
    return old.className(oldId).equals(now.className(newId))
        && (!old.hasKey(oldId)
            || !now.hasKey(newId)
            || Objects.equals(old.cells.keyOf(oldId), now.cells.keyOf(newId)));
  }

  private boolean lookAlike(int oldId, int newId) {
    return oldPrints.of(oldId, ContentHashes.Depth.FLAT)
        == newPrints.of(newId, ContentHashes.Depth.FLAT);
  }

  private long[] hashItems(ComparedValue collection, ContentHashes.Depth depth) {
    ComparedSave side = collection.side();
    return ContentHashes.ofItems(
        collection,
        reference -> {
          int id = reference.id();
          if (side.partners[id] == 0) {
            return (side == old ? oldPrints : newPrints).of(id, depth);
          }
          return ContentHashes.ofPair(side == old ? side.partners[id] : id);
        });
  }

  /** Pairs items, or keys, that are ever less alike, and returns the pairs. */
  private int[] visitItems(ComparedValue a, ComparedValue b) {
    int[] done = new int[a.size()];
    Arrays.fill(done, SequenceAlignment.NONE);
    int open = Math.min(a.size(), b.size());
    for (ContentHashes.Depth depth : ContentHashes.Depth.values()) {
      if (open == 0) {
        return done;
      }
      long[] before = hashItems(a, depth);
      long[] after = hashItems(b, depth);
      for (int i = 0; i < done.length; i++) {
        if (done[i] != SequenceAlignment.NONE) {
          before[i] = ContentHashes.mix(0, i);
          after[done[i]] = before[i];
        }
      }
      int[] partners =
          SequenceAlignment.addMoved(SequenceAlignment.inOrder(before, after), before, after);
      open -= visitNewPairs(a, b, partners, done, true);
    }
    if (a.form() != ComparedValue.Form.MAP || now.hasIds(b.items())) {
      visitNewPairs(a, b, SequenceAlignment.addReplaced(done.clone(), b.size()), done, false);
    }
    return done;
  }

  private int visitNewPairs(
      ComparedValue a, ComparedValue b, int[] partners, int[] done, boolean isSure) {
    int count = 0;
    for (int i = 0; i < done.length; i++) {
      if (done[i] == SequenceAlignment.NONE && partners[i] != SequenceAlignment.NONE) {
        done[i] = partners[i];
        visit(a.item(i), b.item(done[i]), isSure);
        count++;
      }
    }
    return count;
  }

  private void visitEntries(ComparedValue a, ComparedValue b) {
    int[] partners = visitItems(a, b);
    for (int i = 0; i < partners.length; i++) {
      if (partners[i] != SequenceAlignment.NONE) {
        visit(a.mapped(i), b.mapped(partners[i]), false);
      }
    }
  }

  private void settle(Candidate candidate) {
    int oldId = candidate.oldId;
    int newId = candidate.newId;
    if (!canPair(oldId, newId)) {
      return;
    }
    // An object that changed in place is still followed by the same ones.
    if (!lookAlike(oldId, newId) && followers(old, oldId) != followers(now, newId)) {
      int afterInserted = findInChain(now, newId, id -> lookAlike(candidate.oldId, id));
      int afterCut = findInChain(old, oldId, id -> lookAlike(id, candidate.newId));
      if (afterInserted != 0) {
        newId = afterInserted;
      } else if (afterCut != 0) {
        oldId = afterCut;
      }
    }
    pair(oldId, newId);
    enqueue(oldId);
  }

  private long followers(ComparedSave side, int id) {
    ContentHashes prints = side == old ? oldPrints : newPrints;
    long sum = 0;
    for (int next : nextInChain(side, id)) {
      sum += prints.of(next, ContentHashes.Depth.FLAT);
    }
    return sum;
  }

  /** The first few unmatched objects of an object's own class to which it refers. */
  private static List<Integer> nextInChain(ComparedSave side, int id) {
    List<Integer> next = new ArrayList<>();
    ContentHashes.ofObject(
        side,
        id,
        reference -> {
          if (next.size() < LOOKAHEAD
              && side.isUnmatched(reference.id())
              && side.cells.kindIndex(reference.id()) == side.cells.kindIndex(id)) {
            next.add(reference.id());
          }
          return 0;
        });
    return next;
  }

  private static int findInChain(ComparedSave side, int start, IntPredicate isWanted) {
    List<Integer> found = nextInChain(side, start);
    for (int i = 0; i < Math.min(LOOKAHEAD, found.size()); i++) {
      if (isWanted.test(found.get(i))) {
        return found.get(i);
      }
      found.addAll(nextInChain(side, found.get(i)));
    }
    return 0;
  }

  /** Pairs what is left by content alone: objects that changed hands, or that no root leads to. */
  private void matchMoved() {
    int[] before = IntStream.rangeClosed(1, old.count()).filter(old::isUnmatched).toArray();
    int[] after = IntStream.rangeClosed(1, now.count()).filter(now::isUnmatched).toArray();
    if (before.length == 0 || after.length == 0) {
      return;
    }
    int[] partners = new int[before.length];
    Arrays.fill(partners, SequenceAlignment.NONE);
    SequenceAlignment.addMoved(partners, owned(before, oldPrints), owned(after, newPrints));
    for (int i = 0; i < before.length; i++) {
      if (partners[i] != SequenceAlignment.NONE && canPair(before[i], after[partners[i]])) {
        pair(before[i], after[partners[i]]);
        enqueue(before[i]);
        walk();
      }
    }
  }

  private static long[] owned(int[] ids, ContentHashes prints) {
    return Arrays.stream(ids).mapToLong(id -> prints.of(id, ContentHashes.Depth.OWNED)).toArray();
  }
}
