package dev.savegraph.internal.convert;

import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.column.OutsideTarget;
import dev.savegraph.internal.column.ReferenceRules;
import dev.savegraph.internal.column.VectorColumn;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Named;
import dev.savegraph.type.Removed;
import dev.savegraph.type.Type;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Converts columns of IDs, and the outside objects that they name. */
final class ReferenceConverter {
  private final ColumnGraph stored;
  private final NameResolver names;
  private final Renumbering renumbering;
  private final SubtypeCheck kinship;
  private final ConversionReport findings;
  private final List<OutsideTarget> outside = new ArrayList<>();

  private final BitSet loosened = new BitSet(0);

  /** For each stored outside object, its latest position in {@link #outside} plus 1, or 0. */
  private final int[] positions;

  ReferenceConverter(
      ColumnGraph stored,
      NameResolver names,
      Renumbering renumbering,
      SubtypeCheck kinship,
      ConversionReport findings) {
    this.stored = stored;
    this.names = names;
    this.renumbering = renumbering;
    this.kinship = kinship;
    this.findings = findings;
    positions = new int[stored.outside().size()];
  }

  /** The outside objects that the converted columns name. */
  List<OutsideTarget> outside() {
    return outside;
  }

  /** The new IDs of the targets of references that were plain, and are now weak or cross ones. */
  BitSet loosened() {
    return loosened;
  }

  /** Converts IDs in place. Those whose targets are dropped become 0 and are noted in lost. */
  void convert(VectorColumn column, Type to, String field, BitSet lost) {
    int[] ids = column.ints();
    int rows = column.rows();
    int[] newIds = renumbering.newIds();
    if (column.layout().type().withoutMaybe() instanceof Type.Reference old
        && to.withoutMaybe() instanceof Type.Reference now) {
      ClassDef misfit = kinship.misfit(old, now);
      if (misfit != null) {
        findings.doubt(
            field
                + " could hold objects of "
                + misfit.name()
                + ", and now refers to "
                + now.target());
      }
      if (now.kind() == Type.Reference.Kind.CROSSREF) {
        findings.noteCrossReferences();
      }
      boolean mayLeave =
          old.kind() == Type.Reference.Kind.CROSSREF || old.kind() == Type.Reference.Kind.LINK;
      if (mayLeave && positions.length > 0) {
        convertWithOutside(ids, rows, now, field, lost);
        return;
      }
    }
    for (int row = 0; newIds != null && row < rows; row++) {
      int id = ids[row];
      int newId = newIds[id];
      ids[row] = newId;
      // Only a positive ID that became 0 makes this negative. Nulls come at random: no branch.
      if ((newId - 1 & -id) < 0) {
        lost.set(row);
      }
    }
    if (ReferenceRules.isStrong(column.layout().type()) && !ReferenceRules.isStrong(to)) {
      for (int row = 0; row < rows; row++) {
        loosened.set(ids[row]);
      }
    }
  }

  private void convertWithOutside(
      int[] ids, int rows, Type.Reference to, String field, BitSet lost) {
    int[] newIds = renumbering.newIds();
    int objects = stored.objectCount();
    for (int row = 0; row < rows; row++) {
      int id = ids[row];
      if (id > objects) {
        ids[row] = outsideId(id - objects - 1, to, field);
      } else if (newIds != null) {
        ids[row] = newIds[id];
      }
      if (id != 0 && ids[row] == 0) {
        lost.set(row);
      }
    }
  }

  private int outsideId(int index, Type.Reference to, String field) {
    OutsideTarget old = stored.outside().get(index);
    // A link states its field's class, not its target's, so it outlives a base that is removed.
    boolean isLink = to.kind() == Type.Reference.Kind.LINK;
    Named found = names.type(isLink ? to.target() : old.type().name());
    if (found == null) {
      findings.unknown(old.type().name(), 1);
      return 0;
    } else if (found instanceof Removed) {
      findings.removed(old.type().name(), 1);
      return 0;
    }
    int position = positions[index];
    if (position == 0 || !outside.get(position - 1).type().name().equals(found.name())) {
      if (!(found instanceof ClassDef type) || !namesTheSame(old.type(), type)) {
        findings.refuse(field + " holds keys of " + old.type().name() + ", whose key has changed");
        return 0;
      }
      outside.add(new OutsideTarget(type, old.key()));
      positions[index] = outside.size();
    }
    return renumbering.objectCount() + positions[index];
  }

  private boolean namesTheSame(ClassDef old, ClassDef now) {
    ClassDef successor = old.isAbstract() ? null : kinship.successor(old);
    return kinship.keepsKey(old, now)
        && (successor == null || names.schema().isA(successor, now.name()));
  }
}
