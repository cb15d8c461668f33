package dev.savegraph.compiler.java;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Composite;
import dev.savegraph.type.Field;
import dev.savegraph.type.Literal;
import dev.savegraph.type.StructDef;
import dev.savegraph.type.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Modifier;
import org.jspecify.annotations.Nullable;

/**
 * The expressions that the fields of one class or struct start with.
 *
 * <p>Most are written in place. One that needs statements, is large, or names a type that a field
 * hides ({@code Job: Job}) comes from a helper method of the binding. That is reached through
 * {@code new}, after which a name always means a type.
 */
final class InitialValues {
  /** The values in the defaults of one class share the 65,535 constants of a class file. */
  static final int MAX_STATED_VALUES = 12_000;

  /** The most values that one expression holds. */
  private static final int MAX_WEIGHT = 24;

  /** Keeps a helper below the 8,000 bytes that the JIT compiles. */
  private static final int STATEMENTS_PER_METHOD = 16;

  private static final Value NULL = new Value(CodeBlock.of("null"), 1);

  /** An expression, and how many values it is made of. */
  record Value(CodeBlock code, int weight) {}

  private final JavaNames names;
  private final Composite owner;
  private final JavaTypes types;
  private final ClassName binding;
  private final String local;
  private final Set<String> fieldsInScope = new HashSet<>();
  private final List<MethodSpec> helpers = new ArrayList<>();
  private final Map<Type, Value> plainStructs = new HashMap<>();

  InitialValues(JavaNames names, Composite owner) {
    this.owner = owner;
    this.names = names;
    this.types = new JavaTypes(names);
    this.binding = names.binding(owner);
    this.local = names.variable("value");
    List<? extends Composite> levels =
        owner instanceof ClassDef type ? names.schema().lineage(type) : List.of(owner);
    for (Composite level : levels) {
      level.fields().forEach(field -> fieldsInScope.add(JavaNames.field(level, field)));
    }
  }

  /** What a field starts as, or null if that is what Java gives every field. */
  @Nullable Value of(Field field) {
    Type type = field.declaredType();
    Value value = value(type, field.defaultValue());
    boolean isZero = type instanceof Type.Scalar && field.defaultValue() == null;
    return isZero || value.equals(NULL) ? null : value;
  }

  /** The value of a struct in which every field has its default. */
  Value ofStruct(StructDef type) {
    return struct(new Type.Struct(type.name()), List.of());
  }

  /** How many values count towards {@link #MAX_STATED_VALUES}. */
  int countStated() {
    return countDefaults(owner, new HashSet<>());
  }

  /** The values in the stated defaults of a type, and of the structs that it starts with. */
  private int countDefaults(Composite type, Set<String> seen) {
    int count = 0;
    for (Field field : type.fields()) {
      if (field.defaultValue() != null) {
        count += count(field.defaultValue());
      } else if (field.declaredType() instanceof Type.Struct struct && seen.add(struct.name())) {
        count += countDefaults(names.schema().structDef(struct.name()), seen);
      }
    }
    return count;
  }

  private static int count(Literal literal) {
    if (literal instanceof Literal.Atom atom) {
      // Long bytes are filled in by many methods, which take constants too.
      return 1 + atom.text().length() / 32;
    }
    return literal instanceof Literal.Items all
        ? 1 + all.items().stream().mapToInt(InitialValues::count).sum()
        : 1;
  }

  /** The same value, from a call. */
  Value outline(Type type, Value value) {
    return helper(types.present(type), CodeBlock.of("return $L;\n", value.code()));
  }

  /** The methods that the binding needs for the values so far. */
  List<MethodSpec> helpers() {
    return helpers;
  }

  private Value value(Type type, @Nullable Literal literal) {
    if (literal == Literal.Null.NULL || (literal == null && type.isNullable())) {
      return NULL;
    }
    String text = literal instanceof Literal.Atom atom ? atom.text() : null;
    List<Literal> items = literal instanceof Literal.Items all ? all.items() : List.of();
    if (type instanceof Type.Maybe maybe) {
      return value(maybe.value(), literal);
    } else if (type instanceof Type.Scalar scalar) {
      return scalar(scalar, text);
    } else if (type == Type.Builtin.STRING) {
      return atom(JavaText.string(text == null ? "" : text));
    } else if (type == Type.Builtin.BYTES) {
      return bytes(text == null ? "" : text);
    } else if (type instanceof Type.Enumeration enumeration) {
      String first = names.schema().enumDef(enumeration.name()).constants().get(0).name();
      String constant = names.constant(enumeration.name(), text == null ? first : text);
      return constant(type, names.type(enumeration.name()), constant);
    } else if (type instanceof Type.Struct struct) {
      return names.isExisting(struct.name()) ? NULL : struct(struct, items);
    } else if (JavaTypes.isCollection(type)) {
      return collection(type, items);
    } else if (type instanceof Type.Sequence array) {
      return array(type, items.stream().map(item -> value(array.item(), item)).toList());
    }
    return NULL;
  }

  private Value scalar(Type.Scalar type, @Nullable String stated) {
    boolean isFloat = type == Type.Scalar.FLOAT32 || type == Type.Scalar.FLOAT64;
    String zero = type == Type.Scalar.BOOL ? "false" : isFloat ? "0.0" : "0";
    String text = stated == null ? zero : stated;
    ClassName box = ClassName.get(type == Type.Scalar.FLOAT32 ? Float.class : Double.class);
    return switch (text) {
      case "NaN" -> constant(type, box, "NaN");
      case "Infinity" -> constant(type, box, "POSITIVE_INFINITY");
      case "-Infinity" -> constant(type, box, "NEGATIVE_INFINITY");
      default -> atom(JavaText.scalar(type, text));
    };
  }

  private Value constant(Type type, ClassName owner, String name) {
    Value value = new Value(CodeBlock.of("$T.$L", owner, name), 1);
    return isHidden(owner) ? outline(type, value) : value;
  }

  /** Whether a field has the name that this type may start with in an expression. */
  private boolean isHidden(ClassName type) {
    return fieldsInScope.contains(type.simpleName())
        || (fieldsInScope.contains(JavaNames.root(type.packageName())) && names.isContested(type));
  }

  private Value bytes(String hex) {
    List<Value> items = new ArrayList<>();
    for (byte item : HexFormat.of().parseHex(hex)) {
      items.add(atom(Byte.toString(item)));
    }
    return array(Type.Builtin.BYTES, items);
  }

  private Value struct(Type.Struct type, List<Literal> stated) {
    Value value = stated.isEmpty() ? plainStructs.get(type) : null;
    if (value != null) {
      return value;
    }
    List<Field> fields = names.schema().structDef(type.name()).fields();
    List<Value> arguments = new ArrayList<>();
    for (int i = 0; i < fields.size(); i++) {
      Field field = fields.get(i);
      Value argument =
          value(field.declaredType(), stated.isEmpty() ? field.defaultValue() : stated.get(i));
      boolean isCrowded = argument.weight() > 1 && fields.size() > MAX_WEIGHT;
      arguments.add(isCrowded ? outline(field.declaredType(), argument) : argument);
    }
    CodeBlock code = CodeBlock.of("new $T($L)", names.type(type.name()), join(arguments));
    value = new Value(code, weight(arguments));
    value = value.weight() > MAX_WEIGHT ? outline(type, value) : value;
    if (stated.isEmpty()) {
      plainStructs.put(type, value);
    }
    return value;
  }

  private Value collection(Type type, List<Literal> items) {
    Class<?> implementation = JavaTypes.implementation(type);
    // Most objects' queues, sets and maps stay small, and the JDK's room for 16 would be much of
    // the memory that a save reads and a load fills. An ArrayList makes no room until it is used.
    CodeBlock empty =
        CodeBlock.of(
            implementation == ArrayList.class ? "new $T<>()" : "new $T<>(4)", implementation);
    if (items.isEmpty()) {
      return new Value(empty, 1);
    }
    List<Type> parts = JavaTypes.parts(type);
    List<Value> values = new ArrayList<>();
    for (int i = 0; i < items.size(); i++) {
      values.add(value(parts.get(i % parts.size()), items.get(i)));
    }
    // Varargs would take a lone null or array for the list of items.
    if (type instanceof Type.Sequence sequence
        && !(types.present(sequence.item()) instanceof ArrayTypeName)
        && items.stream().allMatch(Literal.Atom.class::isInstance)
        && weight(values) <= MAX_WEIGHT
        && !isHidden(ClassName.get(Arrays.class))) {
      return new Value(
          CodeBlock.of("new $T<>($T.asList($L))", implementation, Arrays.class, join(values)),
          weight(values));
    }
    List<CodeBlock> steps = new ArrayList<>();
    for (int i = 0; i < values.size(); i += parts.size()) {
      CodeBlock entry = join(values.subList(i, i + parts.size()));
      steps.add(CodeBlock.of("$L.$L($L);\n", local, parts.size() == 1 ? "add" : "put", entry));
    }
    return filled(type, empty, steps);
  }

  private Value array(Type type, List<Value> items) {
    TypeName arrayType = types.present(type);
    TypeName leaf = arrayType;
    int dimensions = 0;
    for (; leaf instanceof ArrayTypeName array; dimensions++) {
      leaf = array.componentType();
    }
    leaf = leaf.withoutAnnotations();
    String inner = "[]".repeat(dimensions - 1);
    if (leaf instanceof ParameterizedTypeName generic) {
      // Java makes no arrays of a generic type, only of its wildcard form.
      String wildcards = "?" + ", ?".repeat(generic.typeArguments().size() - 1);
      CodeBlock created =
          CodeBlock.of(
              "($T) new $T<$L>[$L]$L",
              arrayType,
              generic.rawType(),
              wildcards,
              items.size(),
              inner);
      return filled(type, created, stores(items));
    }
    CodeBlock created = CodeBlock.of("new $T[$L]$L", leaf, items.size(), inner);
    if (items.isEmpty()) {
      return new Value(created, 1);
    }
    return weight(items) > MAX_WEIGHT
        ? filled(type, created, stores(items))
        : new Value(CodeBlock.of("new $T[]$L {$L}", leaf, inner, join(items)), weight(items));
  }

  private List<CodeBlock> stores(List<Value> items) {
    List<CodeBlock> steps = new ArrayList<>();
    for (Value item : items) {
      steps.add(CodeBlock.of("$L[$L] = $L;\n", local, steps.size(), item.code()));
    }
    return steps;
  }

  /** A call of a helper that makes a container and takes these steps on it. */
  private Value filled(Type type, CodeBlock created, List<CodeBlock> steps) {
    TypeName container = types.present(type);
    CodeBlock.Builder body = CodeBlock.builder().add("$T $L = $L;\n", container, local, created);
    if (steps.size() <= STATEMENTS_PER_METHOD) {
      steps.forEach(body::add);
    } else {
      for (List<CodeBlock> some : Chunks.of(steps, STATEMENTS_PER_METHOD)) {
        MethodSpec.Builder part =
            MethodSpec.methodBuilder("fill" + (helpers.size() + 1))
                .addModifiers(Modifier.PRIVATE)
                .addParameter(container, local);
        some.forEach(part::addCode);
        helpers.add(part.build());
        body.add("fill$L($L);\n", helpers.size(), local);
      }
    }
    return helper(container, body.add("return $L;\n", local).build());
  }

  private Value helper(TypeName type, CodeBlock body) {
    String name = "initialValue" + (helpers.size() + 1);
    MethodSpec.Builder method = MethodSpec.methodBuilder(name).returns(type).addCode(body);
    if (type instanceof ArrayTypeName && JavaTypes.isGeneric(type)) {
      method.addAnnotation(JavaTypes.UNCHECKED);
    }
    helpers.add(method.build());
    return new Value(CodeBlock.of("new $T().$L()", binding, name), 1);
  }

  private static Value atom(String code) {
    return new Value(CodeBlock.of("$L", code), 1);
  }

  private static CodeBlock join(List<Value> values) {
    return values.stream().map(Value::code).collect(CodeBlock.joining(", "));
  }

  private static int weight(List<Value> parts) {
    return 1 + parts.stream().mapToInt(Value::weight).sum();
  }
}
