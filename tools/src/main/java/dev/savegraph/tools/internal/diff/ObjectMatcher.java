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
  private final ContentHashes oldHashes;
  private final ContentHashes newHashes;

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
    oldHashes = new ContentHashes(old);
    newHashes = new ContentHashes(now);
    queue = new int[old.count()];
  }

  void run() {
    matchKeys();
    visit(
        new ComparedValue(old, old.objects.graph.roots(), 0),
        new ComparedValue(now, now.objects.graph.roots(), 0),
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
    for (ComparedSave save : List.of(now, old)) {
      for (ObjectIndex.Kind kind : save.objects.kinds()) {
        ObjectIndex.Member key = kind.key();
        if (key == null) {
          continue;
        }
        Map<Object, Integer> ids =
            byOwner.computeIfAbsent(save.typeName(key.owner().name()), name -> new HashMap<>());
        int first = kind.range().firstId();
        for (int id = first; id < first + kind.range().ownCount(); id++) {
          if (save == now) {
            ids.put(now.objects.keyOf(id), id);
          } else {
            pair(id, ids.getOrDefault(old.objects.keyOf(id), 0));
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
      if (isSure || (oldHashes.owns(a) && newHashes.owns(b) && lookAlike(a.id(), b.id()))) {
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
            || Objects.equals(old.objects.keyOf(oldId), now.objects.keyOf(newId)));
  }

  private boolean lookAlike(int oldId, int newId) {
    return oldHashes.of(oldId, ContentHashes.Depth.FLAT)
        == newHashes.of(newId, ContentHashes.Depth.FLAT);
  }

  private long[] hashItems(ComparedValue collection, ContentHashes.Depth depth) {
    ComparedSave save = collection.save();
    return ContentHashes.ofItems(
        collection,
        reference -> {
          int id = reference.id();
          if (save.partners[id] == 0) {
            return (save == old ? oldHashes : newHashes).of(id, depth);
          }
          return ContentHashes.ofPair(save == old ? save.partners[id] : id);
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

  private long followers(ComparedSave save, int id) {
    ContentHashes hashes = save == old ? oldHashes : newHashes;
    long sum = 0;
    for (int next : nextInChain(save, id)) {
      sum += hashes.of(next, ContentHashes.Depth.FLAT);
    }
    return sum;
  }

  /** The first few unmatched objects of an object's own class to which it refers. */
  private static List<Integer> nextInChain(ComparedSave save, int id) {
    List<Integer> next = new ArrayList<>();
    ContentHashes.ofObject(
        save,
        id,
        reference -> {
          if (next.size() < LOOKAHEAD
              && save.isUnmatched(reference.id())
              && save.objects.kindIndex(reference.id()) == save.objects.kindIndex(id)) {
            next.add(reference.id());
          }
          return 0;
        });
    return next;
  }

  private static int findInChain(ComparedSave save, int start, IntPredicate isWanted) {
    List<Integer> found = nextInChain(save, start);
    for (int i = 0; i < Math.min(LOOKAHEAD, found.size()); i++) {
      if (isWanted.test(found.get(i))) {
        return found.get(i);
      }
      found.addAll(nextInChain(save, found.get(i)));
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
    SequenceAlignment.addMoved(partners, owned(before, oldHashes), owned(after, newHashes));
    for (int i = 0; i < before.length; i++) {
      if (partners[i] != SequenceAlignment.NONE && canPair(before[i], after[partners[i]])) {
        pair(before[i], after[partners[i]]);
        enqueue(before[i]);
        walk();
      }
    }
  }

  private static long[] owned(int[] ids, ContentHashes hashes) {
    return Arrays.stream(ids).mapToLong(id -> hashes.of(id, ContentHashes.Depth.OWNED)).toArray();
  }
}
