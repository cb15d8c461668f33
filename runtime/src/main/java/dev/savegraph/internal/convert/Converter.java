package dev.savegraph.internal.convert;

import dev.savegraph.error.Loss;
import dev.savegraph.internal.column.Boxes;
import dev.savegraph.internal.column.CellFault;
import dev.savegraph.internal.column.ClassRange;
import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.column.Element;
import dev.savegraph.internal.column.Layout;
import dev.savegraph.internal.column.Layouts;
import dev.savegraph.internal.column.OutsideTarget;
import dev.savegraph.internal.column.ReferenceRules;
import dev.savegraph.internal.column.TableColumn;
import dev.savegraph.internal.column.VectorColumn;
import dev.savegraph.internal.memory.Budget;
import dev.savegraph.internal.note.LeavingItems;
import dev.savegraph.internal.note.Note;
import dev.savegraph.internal.path.PathFinder;
import dev.savegraph.internal.prune.Orphans;
import dev.savegraph.internal.prune.Pruning;
import dev.savegraph.internal.schema.NameSyntax;
import dev.savegraph.internal.validate.DuplicateKeyCheck;
import dev.savegraph.internal.validate.Validator;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Field;
import dev.savegraph.type.Named;
import dev.savegraph.type.Schema;
import dev.savegraph.type.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Turns the graph of an older or foreign save into one of the current schema, column by column.
 * Fields are matched for each class that has objects, so they may have moved anywhere among its
 * bases. A column that needs no change keeps its array.
 */
public final class Converter {
  private final ColumnGraph stored;
  private final Layouts current;
  private final NameResolver names;
  private final ConversionReport findings;
  private final Renumbering renumbering;
  private final SubtypeCheck kinship;
  private final ReferenceConverter targets;
  private final GrowingPool strings;
  private final ColumnConverter values;
  private final AbsentFields absent;
  private final Budget budget;

  /** For each current field, where its rows come from, in order. */
  private final IdentityHashMap<Field, List<Run>> runs = new IdentityHashMap<>();

  private boolean hasClearedReferences;

  /** Rows of a stored column, or without one a number of rows that take the default. */
  private record Run(@Nullable Column column, int from, int to) {}

  /** The entries that leave their collections because an object in them is dropped. */
  private static final class DroppedEntries extends LeavingItems {
    private final int[] newIds;

    DroppedEntries(int[] newIds) {
      this.newIds = newIds;
    }

    @Override
    protected boolean leaves(Type collection, Column parts, int row, boolean isValue) {
      int id = parts instanceof VectorColumn it && it.element() == Element.ID ? it.ints()[row] : 0;
      return id > 0
          && id < newIds.length
          && newIds[id] == 0
          && ((!isValue && ReferenceRules.hasKeys(collection))
              || !ConversionRule.admitsNull(parts.layout().type(), collection));
    }
  }

  private Converter(ColumnGraph stored, Layouts current, ConversionReport findings, Budget budget) {
    this.stored = stored;
    this.current = current;
    names = new NameResolver(current.schema());
    this.findings = findings;
    renumbering = new Renumbering(stored, names, findings);
    kinship =
        new SubtypeCheck(stored.schema(), classesInUse(stored, current.schema()), current.schema());
    targets = new ReferenceConverter(stored, names, renumbering, kinship, findings);
    int[] newIds = renumbering.newIds();
    strings =
        new GrowingPool(
            newIds == null
                ? stored.strings()
                : new DroppedEntries(newIds).renumber(stored, budget, /* keepsCopies= */ false));
    this.budget = budget;
    FieldDefaults defaults = new FieldDefaults(current.schema(), strings);
    values = new ColumnConverter(stored.schema(), names, targets, defaults, findings, budget);
    absent = new AbsentFields(strings, budget);
  }

  /**
   * Converts a valid graph, whose arrays it takes over, into a valid graph of {@code current}.
   *
   * @param dropUnknown whether to leave out, not refuse, what the schema neither has nor removes
   * @param losses gains all that was left out
   * @param budget is charged for the columns of fields that the graph lacks
   * @throws IncompatibleSaveException with all the data in the graph that cannot be converted
   */
  public static ColumnGraph convert(
      ColumnGraph stored, Layouts current, boolean dropUnknown, List<Loss> losses, Budget budget) {
    ConversionReport findings =
        new ConversionReport(current.schema(), dropUnknown, /* isMigrated= */ false);
    return new Converter(stored, current, findings, budget).run(losses);
  }

  /** As {@link #convert}, for what migrations have made of a graph. Only the advice differs. */
  public static ColumnGraph convertMigrated(
      ColumnGraph stored, Layouts current, boolean dropUnknown, List<Loss> losses, Budget budget) {
    ConversionReport findings =
        new ConversionReport(current.schema(), dropUnknown, /* isMigrated= */ true);
    return new Converter(stored, current, findings, budget).run(losses);
  }

  private ColumnGraph run(List<Loss> losses) {
    ColumnGraph graph = convertColumns();
    findings.report(losses);
    return proven(findings.mayStrandObjects() ? withoutStranded(graph, losses) : graph);
  }

  /** Leaves out the objects that only dropped data held, as no later save could keep them. */
  private ColumnGraph withoutStranded(ColumnGraph graph, List<Loss> losses) {
    int first = losses.size();
    ColumnGraph rest = Pruning.dropUnheld(graph, targets.loosened(), losses);
    for (Loss loss : losses.subList(first, losses.size())) {
      if (loss.kind() == Loss.Kind.DROPPED_TARGET) {
        findings.doubt(loss.what() + " refers to objects that only dropped data held");
        hasClearedReferences = true;
      }
    }
    return rest;
  }

  /** Only those that live on, so that the program's schema bounds their number. */
  private static List<ClassDef> classesInUse(ColumnGraph graph, Schema current) {
    Map<String, ClassDef> used = new LinkedHashMap<>();
    for (ClassRange range : graph.classes()) {
      if (range.ownCount() > 0) {
        used.put(range.type().name(), range.type());
      }
    }
    for (OutsideTarget outsider : graph.outside()) {
      used.put(outsider.type().name(), outsider.type());
    }
    List<ClassDef> surviving = new ArrayList<>();
    for (ClassDef type : used.values()) {
      if (current.find(type.name()) != null) {
        surviving.add(type);
      }
    }
    return surviving;
  }

  private ColumnGraph convertColumns() {
    Map<ClassRange, Set<String>> found = new HashMap<>();
    for (ClassRange range : renumbering.ranges()) {
      for (ClassRange source : renumbering.sourcesOf(range.type())) {
        found.put(source, plan(source, range));
      }
    }
    for (ClassRange range : renumbering.ranges()) {
      List<Layout.Child> layouts = current.of(range.type()).children();
      for (int i = 0; i < layouts.size(); i++) {
        Field field = range.type().fields().get(i);
        range.columns()[i] = assemble(range.type(), field, layouts.get(i).layout());
      }
    }
    TableColumn roots = values.convertRoots(stored.roots(), current.of(Layouts.ROOTS));
    findings.requireNoObstacles();
    for (ClassRange range : renumbering.ranges()) {
      listAbsent(range, found);
    }
    return new ColumnGraph(
        current, renumbering.ranges(), strings.toArray(), roots, targets.outside());
  }

  /**
   * Adds the own objects of a stored class to the runs of every field of its current class, and
   * returns the names of the fields for which they have columns.
   */
  private Set<String> plan(ClassRange source, ClassRange range) {
    int rows = renumbering.survivorsOf(source);
    Map<String, Run> found = new HashMap<>();
    for (ClassRange level = source; level != null; level = level.base()) {
      int from = source.firstId() - level.firstId();
      for (int i = 0; i < level.columns().length; i++) {
        Field field = level.type().fields().get(i);
        // Migrations leave every field under its present name, whichever class declares it.
        String name =
            findings.isMigrated
                ? field.name()
                : names.storedName(range.type(), level.type(), field.name());
        Named now = names.member(range.type(), name);
        if (!(now instanceof Field target)) {
          String subject = NameSyntax.subjectOf(name);
          if (subject != null
              && names.member(range.type(), subject) instanceof Field kept
              && hidesItems(level.columns()[i], from, from + rows)) {
            findings.refuse(
                Boxes.nameOf(range.type(), kept)
                    + " has items that only its side field leads to, and no longer has that field");
          }
          if (name.equals(Note.DATA_FIELD)
              && level.columns()[i] instanceof TableColumn data
              && data.layout().hasEnds()
              && data.start(from + rows) > data.start(from)) {
            findings.unread(range.type().name(), rows);
          }
          values.leaveOut(now, level.type(), field, level.columns()[i], rows);
        } else if (found.put(now.name(), new Run(level.columns()[i], from, from + rows)) != null) {
          values.refuseBoth(level.type(), field, target);
        }
      }
    }
    Run defaulted = new Run(null, 0, rows);
    for (ClassRange level = range; level != null; level = level.base()) {
      for (Field field : level.type().fields()) {
        extend(runsOf(field), found.getOrDefault(field.name(), defaulted));
      }
    }
    return found.keySet();
  }

  /** Whether some notes stand for items that the plain values beside them lack. */
  private boolean hidesItems(Column side, int from, int to) {
    if (!(side instanceof VectorColumn notes) || notes.element() != Element.STRING) {
      return false;
    }
    Set<Integer> seen = new HashSet<>();
    for (int row = from; row < to; row++) {
      if (notes.ints()[row] != 0 && seen.add(notes.ints()[row])) {
        if (Note.parseOrPlain(strings.get(notes.ints()[row]), budget).hidesItems()) {
          return true;
        }
      }
    }
    return false;
  }

  /** Adds the fields that its save lacked to those that each object has listed as absent before. */
  private void listAbsent(ClassRange range, Map<ClassRange, Set<String>> found) {
    AbsentFields.Cells cells = AbsentFields.Cells.of(range);
    if (cells == null) {
      return;
    }
    int row = 0;
    for (ClassRange source : renumbering.sourcesOf(range.type())) {
      Set<String> fields = Objects.requireNonNull(found.get(source));
      int before = -1;
      int after = 0;
      for (int end = row + renumbering.survivorsOf(source); row < end; row++) {
        if (cells.get(row) != before) {
          before = cells.get(row);
          after = absent.converted(before, range, fields);
        }
        cells.set(row, after);
      }
    }
  }

  private List<Run> runsOf(Field field) {
    List<Run> list = runs.get(field);
    if (list == null) {
      list = new ArrayList<>(1);
      runs.put(field, list);
    }
    return list;
  }

  private static void extend(List<Run> list, Run next) {
    Run last = list.isEmpty() ? null : list.get(list.size() - 1);
    if (last != null
        && last.column == next.column
        && (next.column == null || last.to == next.from)) {
      list.set(list.size() - 1, new Run(last.column, last.from, last.to + next.to - next.from));
    } else {
      list.add(next);
    }
  }

  private Column assemble(ClassDef owner, Field field, Layout layout) {
    List<Column> parts = new ArrayList<>();
    for (Run run : runsOf(field)) {
      Column rows = run.column;
      if (rows == null) {
        parts.add(values.fill(owner, field, layout, run.to));
        continue;
      } else if (run.to - run.from < rows.rows()) {
        Column whole = rows;
        rows = Column.empty(whole.layout());
        rows.appendRows(whole, run.from, run.to);
      }
      parts.add(values.convert(rows, owner, field, layout));
    }
    return Column.concat(parts);
  }

  /** Most conversions are valid by their rules alone, and take no second look at the values. */
  private ColumnGraph proven(ColumnGraph graph) {
    for (ClassDef type : kinship.withUnprovenKeys()) {
      findings.doubtKeysOf(type.name());
    }
    if (firstFault(graph) == null) {
      return graph;
    }
    // A file may have objects to which nothing ever led, and nobody will miss those.
    ColumnGraph reachable = Orphans.drop(graph);
    CellFault fault = firstFault(reachable);
    if (fault != null) {
      throw findings.invalid(PathFinder.explain(reachable, fault));
    }
    return reachable;
  }

  private @Nullable CellFault firstFault(ColumnGraph graph) {
    try {
      if (findings.hasDoubts()) {
        Validator.validateValues(graph);
      }
      if (values.mayRepeatKeys() || renumbering.mergesBoxes() || hasClearedReferences) {
        DuplicateKeyCheck.refuse(
            graph, "differed only in data that is dropped or replaced, and now equals");
      }
      return null;
    } catch (CellFault fault) {
      return fault;
    }
  }
}
