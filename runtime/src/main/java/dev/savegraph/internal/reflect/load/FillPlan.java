package dev.savegraph.internal.reflect.load;

import dev.savegraph.internal.codec.BlockPool;
import dev.savegraph.internal.codec.DeferredWork;
import dev.savegraph.internal.codec.ReadContext;
import dev.savegraph.internal.column.ColumnCell;
import dev.savegraph.internal.reach.ReferenceGraph;
import dev.savegraph.internal.reflect.bind.CustomSerialization;
import dev.savegraph.internal.reflect.field.JavaField;
import dev.savegraph.internal.reflect.field.ReflectedFieldsCodec;
import dev.savegraph.internal.reflect.field.ValueType;
import dev.savegraph.internal.reflect.jdk.FixedCollection;
import dev.savegraph.internal.text.Quoting;
import java.io.IOException;
import java.io.ObjectInputValidation;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Gives the objects of a load their fields. Most are loaded a block at a time. A field that needs a
 * record, a box or an object that may be resolved waits for it. Constructors of records and a
 * class's own serialization come last, each after the objects that it holds, as far as circles
 * allow.
 */
final class FillPlan {
  private static final int MAX_ROUNDS = 100;

  private final ReflectiveLoad load;
  private final ReadContext context;
  private final TaskGraph tasks = new TaskGraph();
  private final LateReferences late;

  /** The task that makes or finishes an object, for those that need one. */
  private final Map<Integer, Finish> finishes = new LinkedHashMap<>();

  /** By their owner, the tasks that run the application's code on what they hold. */
  private final Map<Integer, List<TaskGraph.Task>> inTurn = new HashMap<>();

  private final List<TaskGraph.Task> atOnce = new ArrayList<>();

  /** The tasks that wait for what a field with a shared value needs. */
  private final Map<LoadSite, TaskGraph.Task> gates = new LinkedHashMap<>();

  private final List<ObjectInputValidation> validations = new ArrayList<>();
  private boolean readsCollections;
  private int filled;

  FillPlan(ReflectiveLoad load) {
    this.load = load;
    context = load.context;
    late = new LateReferences(load);
  }

  void run() {
    for (LoadedClass owners : load.classes) {
      planFinishes(owners);
    }
    PlainFill plain = new PlainFill(load);
    for (LoadedClass owners : load.classes) {
      for (int id = owners.firstId, count;
          id < owners.endId && !late.isInPlace(owners);
          id += count) {
        count = runFrom(owners, id);
        if (!isGiven(owners, id) && !plain.add(owners, id, count, late)) {
          for (LoadedClass.Level level : owners.levels) {
            plan(owners, level, id, count);
          }
        }
      }
    }
    plain.fill();
    linkSharers();
    for (TaskGraph.Task task : atOnce) {
      tasks.start(task);
    }
    for (int id : inTurn.isEmpty() ? new int[0] : new ReferenceGraph(load.graph).heldFirst()) {
      for (TaskGraph.Task task : inTurn.getOrDefault(id, List.of())) {
        tasks.start(task);
      }
    }
    untangle();
    planLastChecks();
  }

  private void planFinishes(LoadedClass owners) {
    CustomSerialization custom = owners.serialization();
    readsCollections |= custom != null && owners.endId > owners.firstId;
    if (custom == null && (!owners.model.isConstructed || late.isInPlace(owners))) {
      return;
    }
    for (int id = owners.firstId; id < owners.endId; id++) {
      boolean isConstant = owners.constantName(id) != null;
      if (late.isReadByField(id) || (isConstant && Objects.requireNonNull(owners.type).isFixed)) {
        continue;
      }
      Finish finish = tasks.add(new Finish(owners, id));
      finishes.put(id, finish);
      load.unmade.set(
          id,
          !isConstant
              && (owners.model.isConstructed
                  || (custom != null && (custom.resolves() || owners.isReplaced(id)))));
      start(
          finish,
          id,
          owners.type != null
              || late.isSettled(owners.range.type().fields().get(0).declaredType()));
    }
  }

  private void start(TaskGraph.Task task, int id, boolean isInTurn) {
    if (isInTurn) {
      inTurn.putIfAbsent(id, new ArrayList<>(1));
      inTurn.get(id).add(task);
    } else {
      atOnce.add(task);
    }
  }

  /**
   * Whether an object has nothing to load: a constant by name alone, or a box that a field reads.
   */
  private boolean isGiven(LoadedClass owners, int id) {
    return late.isReadByField(id)
        || (owners.type != null && owners.type.isFixed && owners.constantName(id) != null);
  }

  /** How many objects from this one on are loaded alike. */
  private int runFrom(LoadedClass owners, int id) {
    int most =
        owners.model.isConstructed
                || owners.serialization() != null
                || owners.constantName(id) != null
            ? 1
            : Math.min(BlockPool.BLOCK, owners.endId - id);
    int count = owners.hasOnlyFields() ? most : 1;
    while (count < most
        && (owners.type == null
            || (owners.constantName(id + count) == null
                && owners.absentIndex(id + count) == owners.absentIndex(id)
                && (owners.absentIndex(id) == 0 || keepsOwn(id + count) == keepsOwn(id))))) {
      count++;
    }
    return count;
  }

  private boolean keepsOwn(int id) {
    return load.constructed.get(id);
  }

  private void plan(LoadedClass owners, LoadedClass.Level level, int id, int count) {
    ReflectedFieldsCodec own = level.existing();
    boolean isWhole = own == null || owners.model.isConstructed;
    boolean[] now = new boolean[own == null ? level.columns.length : own.members.size()];
    List<Integer> waiting = new ArrayList<>(0);
    for (int field = 0; field < now.length; field++) {
      boolean isLoaded =
          own == null
              || isWhole
              || (!owners.isReplaced(id) && !isKept(owners, own.members.field(field), id));
      if (isLoaded && late.mayWait(level, field)) {
        waiting.add(field);
      } else {
        now[field] = isLoaded;
      }
    }
    if (own != null && own.data >= 0 && finishes.containsKey(id)) {
      tasks.order(gate(owners, level, own.data, id), finishes.get(id));
    }
    if (!owners.model.isConstructed && (!isWhole || waiting.isEmpty())) {
      loadBlock(owners, level, now, id, count);
    }
    for (int each = id; each < id + count && !waiting.isEmpty(); each++) {
      TaskGraph.Task whole =
          owners.model.isConstructed
              ? finishes.get(each)
              : isWhole ? tasks.add(new Fields(owners, level, -1, each)) : null;
      boolean isAnySettled = false;
      for (int field : waiting) {
        boolean isSettled = late.isSettled(level.codec.type.fields().get(field).declaredType());
        isAnySettled |= isSettled;
        TaskGraph.Task task =
            whole != null ? whole : tasks.add(new Fields(owners, level, field, each));
        tasks.order(gate(owners, level, field, each), task);
        if (whole == null) {
          finishAfter(task, each, isSettled);
        }
      }
      if (whole != null && !owners.model.isConstructed) {
        finishAfter(whole, each, isAnySettled);
      }
    }
  }

  private void finishAfter(TaskGraph.Task task, int id, boolean isSettled) {
    readsCollections |= isSettled;
    start(task, id, isSettled);
    if (finishes.containsKey(id)) {
      tasks.order(task, finishes.get(id));
    }
  }

  /** A task that waits for all that one field of an object needs. */
  private TaskGraph.Task gate(LoadedClass owners, LoadedClass.Level level, int field, int id) {
    TaskGraph.Task gate = new TaskGraph.Task();
    atOnce.add(tasks.add(gate));
    for (int needed : late.neededBy(owners, level, field, id)) {
      tasks.order(Objects.requireNonNull(finishes.get(needed)), gate);
    }
    LoadSite site =
        load.shared.sites.getOrDefault(level.columns[field], Map.of()).get(id - level.firstId);
    if (site != null) {
      gates.put(site, gate);
    }
    return gate;
  }

  private void linkSharers() {
    for (Map.Entry<LoadSite, TaskGraph.Task> gate : gates.entrySet()) {
      for (int number : Objects.requireNonNull(gate.getKey().shared)) {
        SharedValues.Group group = load.shared.group(number);
        TaskGraph.Task first = group == null ? null : gates.get(group.site);
        if (first != null) {
          tasks.orderIfPossible(first, gate.getValue());
        }
      }
    }
  }

  /**
   * Whether a field keeps what it has: the save lacks it, or it is a constant's and cannot change.
   */
  private boolean isKept(LoadedClass owners, JavaField field, int id) {
    if (field.isFinal() && !field.isSuper() && owners.constantName(id) != null) {
      Object value = field.get(Objects.requireNonNull(context.objects.get(id)));
      return field.valueType.kind == ValueType.Kind.LEAF
          || value == null
          || value.getClass().isSynthetic()
          || FixedCollection.of(value) != null;
    }
    int absent = keepsOwn(id) ? owners.absentIndex(id) : 0;
    return absent != 0
        && late.namesIn(absent).contains(field.name)
        && (field.valueType.isOptional
            || field.get(Objects.requireNonNull(context.objects.get(id))) != null);
  }

  private void loadBlock(
      LoadedClass owners, LoadedClass.Level level, boolean @Nullable [] wanted, int id, int count) {
    @Nullable Object[] block = context.scratch.borrow(count);
    context.objects.read(id, count, block);
    late.load(level, wanted, id, count, block);
    if (owners.model.isConstructed) {
      context.objects.write(id, count, block);
    }
    context.scratch.release(1);
  }

  /** Fills the sets and maps so far, as the application's code is about to look at them. */
  private void fillCollections() {
    if (readsCollections) {
      load.filler.fillIfPossible(filled);
      filled = context.waiting.size();
    }
  }

  /** Deals with the tasks that wait for each other. */
  private void untangle() {
    for (int round = 0; round < MAX_ROUNDS && !gates.isEmpty() && tasks.breakCircles(); round++) {}
    BitSet replacements = new BitSet();
    for (Finish finish : finishes.values()) {
      if (!finish.isDone() && finish.owners.isReplaced(finish.id)) {
        LoadSite data = Objects.requireNonNull(finish.owners.data(finish.id));
        replacements.set(new ColumnCell(load.graph, data.column, data.row).part(1).id);
      }
    }
    for (Finish finish : finishes.values()) {
      // As in Java's own serialization, a circle sees an object before its readResolve has run.
      if (!finish.isDone()
          && !finish.owners.model.isConstructed
          && !finish.owners.isReplaced(finish.id)
          && !replacements.get(finish.id)) {
        load.unmade.clear(finish.id);
        tasks.skipWaitingFor(finish);
      }
    }
    for (Finish finish : finishes.values()) {
      if (!finish.isDone()) {
        throw load.failure(
            finish.id,
            "needs itself, through records or replaced objects, so it cannot be made",
            null);
      }
    }
    for (Map.Entry<LoadSite, TaskGraph.Task> gate : gates.entrySet()) {
      if (!gate.getValue().isDone()) {
        throw load.failure(gate.getKey().ownerId, "shares values in too long a circle", null);
      }
    }
  }

  private void planLastChecks() {
    load.filler.planRehashes(load.classes);
    if (!validations.isEmpty()) {
      context
          .deferred()
          .add(DeferredWork.Stage.LAST, new CollectionFiller.Validations(validations));
    }
  }

  /** Loads one field of an object, or for -1 all that one class declares. */
  private final class Fields extends TaskGraph.Task {
    private final LoadedClass owners;
    private final LoadedClass.Level level;
    private final int field;
    private final int id;

    Fields(LoadedClass owners, LoadedClass.Level level, int field, int id) {
      this.owners = owners;
      this.level = level;
      this.field = field;
      this.id = id;
    }

    @Override
    void run() {
      boolean[] wanted = field < 0 ? null : new boolean[level.columns.length];
      if (wanted != null) {
        wanted[field] = true;
      }
      if (field < 0 || late.isSettled(level.codec.type.fields().get(field).declaredType())) {
        fillCollections();
      }
      loadBlock(owners, level, wanted, id, 1);
    }
  }

  /** Makes a record or a box, and lets an object read what it has written itself. */
  private final class Finish extends TaskGraph.Task {
    private final LoadedClass owners;
    private final int id;

    Finish(LoadedClass owners, int id) {
      this.owners = owners;
      this.id = id;
    }

    @Override
    void run() {
      CustomSerialization custom = owners.serialization();
      if (owners.model.isConstructed && !owners.isReplaced(id)) {
        loadBlock(owners, owners.levels.get(0), null, id, 1);
      }
      if (custom != null) {
        Object data = load.reader.read(Objects.requireNonNull(owners.data(id)));
        fillCollections();
        Object object = context.objects.get(id);
        try {
          Object resolved =
              custom.read(
                  object == null ? this : object,
                  (Map<?, ?>) Objects.requireNonNull(data),
                  validations);
          context.objects.set(
              id,
              owners.constantName(id) == null
                  ? Objects.requireNonNull(resolved, "it resolves to null")
                  : object);
        } catch (IOException | ClassNotFoundException | RuntimeException e) {
          throw load.failure(id, "could not read itself: " + Quoting.line(e.toString()), e);
        }
        load.chargeUnsaved(Objects.requireNonNull(context.objects.get(id)));
      }
      load.unmade.clear(id);
    }
  }
}
