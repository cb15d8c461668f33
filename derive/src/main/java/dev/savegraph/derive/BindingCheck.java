package dev.savegraph.derive;

import dev.savegraph.Link;
import dev.savegraph.binding.SchemaBinding;
import dev.savegraph.binding.TypeBinding;
import dev.savegraph.compiler.java.JavaGenerator;
import dev.savegraph.derive.classfile.ClassSkeleton;
import dev.savegraph.derive.classfile.SkeletonLoader;
import dev.savegraph.internal.bound.BoundSchema;
import dev.savegraph.internal.bound.Reflected;
import dev.savegraph.internal.graph.StandardConversion;
import dev.savegraph.schema.model.CheckedSchema;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Declaration;
import dev.savegraph.type.Type;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Runs on the skeletons the check that a format runs at its first use. */
final class BindingCheck extends SchemaBinding {
  private final CheckedSchema checked;
  private final SkeletonLoader loader;
  private final UnaryOperator<String> classNames;
  private final List<DerivedType> drafts;

  BindingCheck(CheckedSchema checked, SkeletonLoader loader, List<DerivedType> drafts) {
    super(checked.schema());
    this.checked = checked;
    this.loader = loader;
    this.drafts = drafts;
    classNames = JavaGenerator.classNames(checked);
  }

  void report(DeriveReport report) {
    Class<?> link = Objects.requireNonNull(loader.find(Link.class.getName()));
    BoundSchema bound = new BoundSchema(this, link, loader);
    for (String fault : bound.faults()) {
      // Members has already said what to do about a member that is gone.
      if (!fault.contains(") has no instance field `") && !fault.contains(") has no constant `")) {
        report.problem(fault);
      }
    }
    Set<String> adapted = new HashSet<>();
    for (Type.Extern extern : bound.externs()) {
      Class<?> type = bound.externClass(extern.name());
      if (StandardConversion.find(type, extern.storedAs()) == null && adapted.add(extern.name())) {
        String message = "%s needs `withAdapter(%s.class, ...)`; check what its `extern` stores";
        report.note(message.formatted(extern.name(), type.getSimpleName()));
      }
    }
    List<String> unconstructed = new ArrayList<>();
    for (DerivedType draft : drafts) {
      Declaration type = schema().find(draft.name);
      if (type instanceof ClassDef classDef && bound.existing(type) instanceof Reflected binding) {
        if (!classDef.isAbstract() && !binding.members().canCreate()) {
          unconstructed.add(draft.java.getSimpleName());
        }
        ClassSkeleton skeleton = loader.skeleton(draft.java);
        if (skeleton != null && skeleton.hasSerializer) {
          report.note(
              draft.name
                  + " has serialization methods, which are not called; move their work to"
                  + " `BeforeSave` and `AfterLoad`, or make it an extern");
        }
      }
    }
    if (!unconstructed.isEmpty()) {
      String message =
          "give each of these a constructor without arguments, which may be private, or a factory"
              + " such as `withFactory(%s.class, stored -> new %1$s(...))`: %2$s";
      report.note(message.formatted(unconstructed.get(0), String.join(", ", unconstructed)));
    }
  }

  /** Members that are already reported count as ignored, as a later line replaces an earlier. */
  @Override
  public String annotations() {
    StringBuilder text = new StringBuilder(JavaGenerator.annotations(checked));
    for (DerivedType draft : drafts) {
      if (!draft.undecided.isEmpty()) {
        List<String> names = new ArrayList<>(MemberDeriver.ignoredBy(checked, draft.name));
        names.addAll(draft.undecided);
        text.append(draft.name).append(" ignore ").append(String.join(" ", names)).append('\n');
      }
    }
    return text.toString();
  }

  @Override
  public TypeBinding bind(int number) {
    return new TypeBinding(externClass(Objects.requireNonNull(schema().find(number)).name()));
  }

  /** A class that is generated may not have been compiled yet. */
  @Override
  public Class<?> externClass(String name) {
    Class<?> found = loader.find(classNames.apply(name));
    return found == null ? Object.class : found;
  }
}
