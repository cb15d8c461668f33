package dev.savegraph.internal.validate;

import dev.savegraph.internal.column.CellFault;
import dev.savegraph.internal.column.ClassRange;
import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.column.Element;
import dev.savegraph.internal.column.Layout;
import dev.savegraph.internal.column.PrimitiveArrays;
import dev.savegraph.internal.column.ReferenceRules;
import dev.savegraph.internal.column.TableColumn;
import dev.savegraph.internal.column.VectorColumn;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Schema;
import dev.savegraph.type.Type;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Checks every value of a graph against its type. Saving and loading both run it, so whatever saves
 * also loads. The columns must already have the right numbers of rows.
 */
public final class Validator {
  /**
   * In the keys of how many maps a value may lie. Java's maps may compare a key twice, so the time
   * to compare two maps doubles with each level.
   */
  static final int MAX_KEY_DEPTH = 8;

  private final ColumnGraph graph;

  /**
   * The sets and maps whose keys may be equal in content, though a load would find them distinct.
   */
  private final List<TableColumn> doubtful = new ArrayList<>();

  private Validator(ColumnGraph graph) {
    this.graph = graph;
  }

  /** Throws a {@link CellFault} for the first value that breaks a rule. */
  public static void validate(ColumnGraph graph) {
    validate(graph, graph.columns());
  }

  /** The same where only these columns can hold a value that does not fit its type. */
  public static void validate(ColumnGraph graph, List<Column> unproved) {
    List<TableColumn> doubtful = checkValues(graph, unproved).doubtful;
    if (!doubtful.isEmpty()) {
      DuplicateKeyCheck.refuseAmong(graph, doubtful);
    }
  }

  /** Whether every value that fits the generated Java type of such a column is valid. */
  public static boolean isProvedByJava(Layout layout, Schema schema) {
    if (layout instanceof Layout.Table table) {
      boolean isProved =
          !ReferenceRules.hasKeys(table.type()) || isSimpleKey(table.children().get(1).layout());
      for (Layout.Child child : table.children()) {
        isProved &= isProvedByJava(child.layout(), schema);
      }
      return isProved;
    }
    Element element = ((Layout.Vector) layout).element();
    // The application's half of a partial class may implement any interface.
    return !isNarrowerThanJava(element)
        && !(layout.type().withoutMaybe() instanceof Type.Reference reference
            && !(schema.find(reference.target()) instanceof ClassDef));
  }

  private static boolean isSimpleKey(Layout key) {
    boolean isSimple = !isDoubtful(key, false);
    if (key instanceof Layout.Table table) {
      isSimple &= !table.hasEnds();
      for (Layout.Child child : table.children()) {
        isSimple &= isSimpleKey(child.layout());
      }
    }
    return isSimple;
  }

  /** The same without a search for {@link DuplicateKeyCheck}. */
  public static void validateValues(ColumnGraph graph) {
    var unused = checkValues(graph, graph.columns());
  }

  private static Validator checkValues(ColumnGraph graph, List<Column> columns) {
    Validator validator = new Validator(graph);
    for (Column column : columns) {
      validator.check(column, false, 0);
    }
    validator.checkRootNames();
    for (ClassRange range : graph.classes()) {
      int key = range.type().keyIndex();
      if (key >= 0) {
        KeyFieldCheck.check((VectorColumn) range.columns()[key], graph.strings());
      }
    }
    if (graph.hasBoxes()) {
      BoxDepths.of(graph);
    }
    return validator;
  }

  private void check(Column column, boolean isEntry, int keyDepth) {
    if (keyDepth > MAX_KEY_DEPTH && column.rows() > 0) {
      throw tooDeepInKeys(column, 0);
    }
    if (column instanceof TableColumn table) {
      Type around = table.layout().type();
      if (ReferenceRules.hasKeys(around) && isDoubtful(table.keys().layout(), false)) {
        doubtful.add(table);
      }
      for (int i = 0; i < table.children().length; i++) {
        int depth = keyDepth + (i == 1 && around instanceof Type.Mapping ? 1 : 0);
        check(table.children()[i], ReferenceRules.losesEntries(around), depth);
      }
      return;
    }
    VectorColumn vector = (VectorColumn) column;
    Type type = vector.layout().type();
    Element element = vector.element();
    if (element == Element.ID) {
      checkIds(vector, type instanceof Type.Maybe || (type.isNullable() && !isEntry));
    } else if (element == Element.STRING) {
      checkStrings(vector, type.isNullable());
    } else if (element == Element.ENUM) {
      checkConstants(vector, ((Type.Enumeration) type).name());
    } else if (isNarrowerThanJava(element)) {
      checkUnsigned(vector);
    }
  }

  private static boolean isNarrowerThanJava(Element element) {
    return element == Element.UINT8 || element == Element.UINT16 || element == Element.UINT32;
  }

  private static boolean isDoubtful(Layout key, boolean isPart) {
    Type type = key.type().withoutMaybe();
    // A key that is itself weak takes its entry with it.
    boolean found =
        type == Type.Builtin.ANY
            || (ReferenceRules.isUnfitInKey(type) && (isPart || key instanceof Layout.Table));
    if (key instanceof Layout.Table table) {
      for (Layout.Child child : table.children()) {
        found |= isDoubtful(child.layout(), true);
      }
    }
    return found;
  }

  private static void checkUnsigned(VectorColumn vector) {
    int bits = 8 * vector.element().width();
    Object array = vector.array();
    for (int row = 0, rows = vector.rows(); row < rows; row++) {
      long value = PrimitiveArrays.getLong(array, row);
      if (value >>> bits != 0) {
        throw new CellFault(vector, row, "is " + value + ", which is no " + vector.layout().type());
      }
    }
  }

  private void checkConstants(VectorColumn vector, String enumName) {
    BitSet known = graph.layouts().numbersOf(enumName);
    int firstGap = known.nextClearBit(0);
    char[] numbers = (char[]) vector.array();
    for (int row = 0, rows = vector.rows(); row < rows; row++) {
      if (numbers[row] >= firstGap && !known.get(numbers[row])) {
        throw new CellFault(
            vector, row, "is " + (int) numbers[row] + ", no constant of " + enumName);
      }
    }
  }

  private void checkStrings(VectorColumn vector, boolean nullable) {
    if (nullable && vector.isBlank()) {
      return;
    }
    int least = nullable ? 0 : 1;
    int row = nextOutside(vector, 0, least, graph.strings().length - least, false);
    if (row >= 0) {
      throw vector.ints()[row] == 0
          ? unexpectedNull(vector, row)
          : new CellFault(vector, row, "names a string that the file does not have");
    }
  }

  private void checkIds(VectorColumn vector, boolean nullable) {
    Type type = vector.layout().type();
    if (!(type.withoutMaybe() instanceof Type.Reference reference)) {
      int row = nextOutside(vector, 0, 1, graph.objectCount(), nullable);
      if (row >= 0) {
        throw noObject(vector, row);
      }
      return;
    }
    // Most IDs lie in the range of the stated class; only the rest need a look at their own class.
    boolean isLink = reference.kind() == Type.Reference.Kind.LINK;
    ClassRange range = isLink ? null : graph.range(reference.target());
    int first = range == null ? 1 : range.firstId();
    int count = range == null ? 0 : range.count();
    int row = nextOutside(vector, 0, first, count, nullable);
    BitSet accepted = row < 0 ? null : new BitSet();
    for (;
        accepted != null && row >= 0;
        row = nextOutside(vector, row + 1, first, count, nullable)) {
      ClassDef target = targetClass(vector, row, reference.kind());
      if (!accepted.get(target.number())) {
        if (!graph.schema().isA(target, reference.target())) {
          throw new CellFault(
              vector, row, "is a " + target.name() + ", not a " + reference.target());
        }
        if (isLink && !target.answersTo(reference.target())) {
          throw new CellFault(
              vector, row, "states the class " + target.name() + ", not " + reference.target());
        }
        accepted.set(target.number());
      }
    }
  }

  private ClassDef targetClass(VectorColumn vector, int row, Type.Reference.Kind kind) {
    int id = vector.ints()[row];
    int outside = id - graph.objectCount() - 1;
    if (id > 0 && outside < 0 && kind != Type.Reference.Kind.LINK) {
      return graph.classes().get(graph.classIndexes()[id]).type();
    }
    boolean mayLeave = kind == Type.Reference.Kind.CROSSREF || kind == Type.Reference.Kind.LINK;
    if (id > 0 && mayLeave && outside >= 0 && outside < graph.outside().size()) {
      return graph.outside().get(outside).type();
    }
    throw noObject(vector, row);
  }

  /** The first row from {@code from} whose value is not among {@code count} from {@code first}. */
  private static int nextOutside(
      VectorColumn vector, int from, int first, int count, boolean skipZero) {
    int[] values = vector.ints();
    int rows = vector.rows();
    int zeroMask = skipZero ? 0 : -1;
    int last = first + count - 1;
    if (from == 0 && areInside(values, rows, first, last, zeroMask)) {
      return -1;
    }
    for (int row = from; row < rows; row++) {
      if (miss(values[row], first, last, zeroMask) < 0) {
        return row;
      }
    }
    return -1;
  }

  /** A loop without an exit is several times faster, and most columns have no row outside. */
  private static boolean areInside(int[] values, int rows, int first, int last, int zeroMask) {
    int misses = 0;
    for (int row = 0; row < rows; row++) {
      misses |= miss(values[row], first, last, zeroMask);
    }
    return misses >= 0;
  }

  /** Negative for a value outside the range. It has no branch on zero, as nulls come at random. */
  private static int miss(int value, int first, int last, int zeroMask) {
    return (value - first | last - value) & (value | -value | zeroMask);
  }

  private void checkRootNames() {
    VectorColumn names = (VectorColumn) graph.roots().keys();
    if (names.rows() < 2) {
      return;
    }
    Set<String> seen = new HashSet<>();
    for (int row = 0; row < names.rows(); row++) {
      if (!seen.add(graph.strings()[names.ints()[row]])) {
        throw new CellFault(names, row, "repeats the name of another root");
      }
    }
  }

  static CellFault tooDeepInKeys(Column column, int row) {
    return CellFault.overLimit(
        column, row, "nests more than " + MAX_KEY_DEPTH + " maps in each other's keys");
  }

  private static CellFault noObject(VectorColumn vector, int row) {
    int id = vector.ints()[row];
    return id == 0
        ? unexpectedNull(vector, row)
        : new CellFault(vector, row, "has the ID " + (id & 0xFFFFFFFFL) + ", which it cannot name");
  }

  /** The fault of a null where the type has no {@code ?}. */
  public static CellFault unexpectedNull(Column column, int row) {
    return new CellFault(
        column, row, "is null, but its type " + column.layout().type() + " is not optional");
  }
}
