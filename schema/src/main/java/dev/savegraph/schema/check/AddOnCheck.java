package dev.savegraph.schema.check;

import dev.savegraph.internal.convert.FieldDefaults;
import dev.savegraph.internal.schema.NameSyntax;
import dev.savegraph.schema.diagnostic.DiagnosticCode;
import dev.savegraph.schema.diagnostic.DiagnosticCollector;
import dev.savegraph.schema.model.AddOnBase;
import dev.savegraph.schema.model.CheckedSchema;
import dev.savegraph.schema.model.Origin;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Declaration;
import dev.savegraph.type.Field;
import dev.savegraph.type.Schema;
import java.util.List;

/** The rules for an add-on that need the types of all its fields. */
final class AddOnCheck {
  private final CheckedSchema checked;
  private final AddOnBase base;
  private final Schema whole;
  private final DiagnosticCollector problems;

  private AddOnCheck(CheckedSchema checked, AddOnBase base, DiagnosticCollector problems) {
    this.checked = checked;
    this.base = base;
    this.problems = problems;
    whole = base.merge(checked.schema());
  }

  static void check(CheckedSchema checked, AddOnBase base, DiagnosticCollector problems) {
    AddOnCheck check = new AddOnCheck(checked, base, problems);
    for (Declaration type : checked.schema().declarations()) {
      if (AddOnBase.declares(type.name())) {
        check.requireDefaults((ClassDef) type);
      } else {
        check.warnOfHiding(type);
      }
    }
  }

  /** The game makes objects without asking the add-on, and so their added fields too. */
  private void requireDefaults(ClassDef stub) {
    for (Field field : stub.fields()) {
      if (FieldDefaults.of(field, whole) == null) {
        problems.add(
            DiagnosticCode.INVALID_EXTENSION,
            checked.origin(stub.name(), field.name()).span(),
            "`%s` needs a target, and a `%s` that %s makes has none for it"
                .formatted(field.name(), stub.name(), base.name()),
            "make its type `%s?`".formatted(field.declaredType()));
      }
    }
  }

  /** These are no errors, as the base may have taken the name after the add-on was released. */
  private void warnOfHiding(Declaration type) {
    for (String schema : base.lineage()) {
      String name = schema + ":" + type.name();
      Declaration hidden = base.types().find(name);
      if (hidden != null && hidden.name().equals(name)) {
        warn(
            checked.origin(type.name()),
            checked.origin(name),
            "`%s` hides a type of %s".formatted(type.name(), schema),
            "they are two types; to add fields to a class, write `extend %s { ... }`"
                .formatted(type.name()));
      }
    }
    if (!(type instanceof ClassDef own)) {
      return;
    }
    for (ClassDef level : whole.lineage(own)) {
      String schema = NameSyntax.addOnOf(level.name());
      for (Field field : schema == null ? List.<Field>of() : own.fields()) {
        String name = schema + ":" + field.name();
        if (level.fields().stream().anyMatch(other -> other.name().equals(name))) {
          warn(
              checked.origin(own.name(), field.name()),
              checked.origin(level.name(), name),
              "`%s` hides a field of `%s`".formatted(field.name(), level.name()),
              "they are two fields; delete this one to use the inherited one, or rename it");
        }
      }
    }
  }

  private void warn(Origin own, Origin hidden, String message, String hint) {
    problems.add(
        DiagnosticCode.NAME_CLASH
            .at(own.span(), message)
            .withHint(hint)
            .withRelated(hidden.span(), "the other is declared here")
            .asWarning());
  }
}
