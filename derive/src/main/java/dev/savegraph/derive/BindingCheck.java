package dev.savegraph.derive;

import dev.savegraph.Link;
import dev.savegraph.binding.SchemaBinding;
import dev.savegraph.binding.TypeBinding;
import dev.savegraph.compiler.java.JavaGenerator;
import dev.savegraph.derive.classfile.SkeletonLoader;
import dev.savegraph.internal.access.SchemaAccess;
import dev.savegraph.internal.extern.JdkValues;
import dev.savegraph.internal.extern.KotlinLazy;
import dev.savegraph.internal.reflect.bind.ReflectedSchema;
import dev.savegraph.schema.model.CheckedSchema;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Declaration;
import dev.savegraph.type.EnumDef;
import dev.savegraph.type.Named;
import dev.savegraph.type.Schema;
import dev.savegraph.type.StructDef;
import dev.savegraph.type.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * Finds where the derived schema and its classes do not fit. It poses as the generated binding, so
 * that the runtime runs on the class skeletons the check that it would run at the first save.
 */
final class BindingCheck extends SchemaBinding {
  private final Schema schema;
  private final CheckedSchema checked;
  private final SkeletonLoader loader;
  private final UnaryOperator<String> classNames;
  private final List<DerivedType> derivedTypes;

  BindingCheck(CheckedSchema checked, SkeletonLoader loader, List<DerivedType> derivedTypes) {
    super(checked.schema().name(), checked.schema().version());
    schema = withoutGoneMembers(checked.schema(), derivedTypes);
    this.checked = checked;
    this.loader = loader;
    this.derivedTypes = derivedTypes;
    classNames = JavaGenerator.classNames(checked);
  }

  /**
   * Members that are gone from Java have been reported already, with a better fix than the runtime
   * knows.
   */
  private static Schema withoutGoneMembers(Schema schema, List<DerivedType> derivedTypes) {
    Map<String, Set<String>> gone = new HashMap<>();
    derivedTypes.forEach(derived -> gone.put(derived.name, derived.gone));
    List<Declaration> types =
        schema.declarations().stream()
            .map(type -> without(type, gone.getOrDefault(type.name(), Set.of())))
            .toList();
    return SchemaAccess.create(schema.name(), schema.version(), types, schema.removed());
  }

  private static Declaration without(Declaration type, Set<String> members) {
    if (type instanceof ClassDef it) {
      return new ClassDef(
          it.name(),
          it.number(),
          it.formerNames(),
          it.isAbstract(),
          it.base(),
          it.interfaces(),
          without(it.fields(), members),
          it.removed());
    } else if (type instanceof StructDef it) {
      return new StructDef(
          it.name(), it.number(), it.formerNames(), without(it.fields(), members), it.removed());
    } else if (type instanceof EnumDef it) {
      return new EnumDef(
          it.name(), it.number(), it.formerNames(), without(it.constants(), members), it.removed());
    }
    return type;
  }

  private static <T extends Named> List<T> without(List<T> members, Set<String> names) {
    return members.stream().filter(member -> !names.contains(member.name())).toList();
  }

  void report(DeriveReport report) {
    Class<?> link = Objects.requireNonNull(loader.find(Link.class.getName()));
    ReflectedSchema bound = new ReflectedSchema(schema, this, link, loader);
    bound.faults().forEach(report::problem);
    Set<String> adapted = new HashSet<>();
    for (Type.Extern extern : bound.externs()) {
      Class<?> type = bound.externClass(extern.name());
      if (JdkValues.find(type, extern.storedAs()) == null
          && type != Class.class
          && !type.getName().equals(KotlinLazy.CLASS_NAME)
          && !checked.origin(extern.name()).annotations().containsKey("adapter")
          && adapted.add(extern.name())) {
        String message = "%s needs `withAdapter(%s.class, ...)`; check what its `extern` stores";
        report.note(message.formatted(extern.name(), type.getSimpleName()));
      }
    }
    for (DerivedType derived : derivedTypes) {
      if (derived.isNew && TypeClassifier.hasInterfaceNamed(derived.java, "KryoSerializable")) {
        report.note(
            derived.name
                + " has Kryo's methods, which are not called; move their work to `BeforeSave` and `AfterLoad`");
      }
    }
  }

  /**
   * Lists the Java members that are already reported as ignored, so that they are not reported
   * twice. The runtime uses the last {@code ignore} line of a type.
   */
  @Override
  public String annotations() {
    StringBuilder text = new StringBuilder(JavaGenerator.annotations(checked));
    for (DerivedType derived : derivedTypes) {
      if (!derived.undecided.isEmpty()) {
        List<String> names = new ArrayList<>(MemberDeriver.ignoredBy(checked, derived.name));
        names.addAll(derived.undecided);
        text.append(derived.name).append(" ignore ").append(String.join(" ", names)).append('\n');
      }
    }
    return text.toString();
  }

  @Override
  public TypeBinding bind(int number) {
    return new TypeBinding(externClass(Objects.requireNonNull(schema.find(number)).name()));
  }

  /** A class that is generated may not have been compiled yet. */
  @Override
  public Class<?> externClass(String name) {
    Class<?> found = loader.find(classNames.apply(name));
    return found == null ? Object.class : found;
  }

  @Override
  public int contract() {
    return CONTRACT;
  }
}
