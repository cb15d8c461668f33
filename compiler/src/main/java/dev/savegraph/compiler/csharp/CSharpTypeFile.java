package dev.savegraph.compiler.csharp;

import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Composite;
import dev.savegraph.type.Declaration;
import dev.savegraph.type.EnumDef;
import dev.savegraph.type.Field;
import dev.savegraph.type.Named;
import dev.savegraph.type.StructDef;
import dev.savegraph.type.Type;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The file of one class, struct, enum or interface. */
final class CSharpTypeFile {
  private static final String MARKED = "global::Savegraph.Binding.IMarked";
  private static final String EQUALITY = "global::Savegraph.Binding.Equality";

  private final CSharpNames names;
  private final CSharpTypes types;
  private final CSharpValues values;
  private final Declaration type;
  private final String name;
  private final CSharpText out;

  CSharpTypeFile(CSharpNames names, Declaration type) {
    this.names = names;
    this.type = type;
    String namespace = names.namespace(type.name());
    types = new CSharpTypes(names, namespace);
    values = new CSharpValues(names, types);
    name = names.type(type.name());
    out =
        type instanceof Composite
            ? new CSharpText(namespace, "System.Collections.Generic", "Savegraph")
            : new CSharpText(namespace);
  }

  String text() {
    out.doc(names.checked().origin(type.name()).doc());
    if (type instanceof ClassDef classDef) {
      addClass(classDef);
    } else if (type instanceof StructDef struct) {
      addStruct(struct);
    } else if (type instanceof EnumDef enumDef) {
      // The values are those that files store, so a column of them needs no translation.
      out.open("public enum " + name + " : ushort");
      for (EnumDef.Constant constant : enumDef.constants()) {
        documented(constant)
            .line(names.member(type, constant.name()) + " = " + constant.number() + ",");
      }
    } else {
      out.open("public partial interface " + name);
    }
    return out.finish();
  }

  private void addClass(ClassDef classDef) {
    String base = classDef.base();
    String parents =
        Stream.concat(
                Stream.of(base == null ? MARKED : types.declared(base)),
                classDef.interfaces().stream().map(types::declared))
            .collect(Collectors.joining(", "));
    out.open(
        "public %spartial class %s : %s"
            .formatted(classDef.isAbstract() ? "abstract " : "", name, parents));
    for (Field field : classDef.fields()) {
      String initial = values.initial(field);
      documented(field)
          .line(
              "public %s%s %s%s;"
                  .formatted(
                      types.isReadOnly(field.declaredType()) ? "readonly " : "",
                      typeOf(field),
                      member(field),
                      initial == null ? "" : " = " + initial));
    }
    if (base == null) {
      out.gap()
          .line("private int savegraphMark;")
          .line("ref int " + MARKED + ".Mark => ref savegraphMark;");
    }
  }

  private void addStruct(StructDef struct) {
    List<Field> fields = struct.fields();
    out.open("public partial struct %1$s : global::System.IEquatable<%1$s>".formatted(name));
    fields.forEach(
        field -> documented(field).line("public " + typeOf(field) + " " + member(field) + ";"));
    String parameters =
        fields.stream()
            .map(field -> typeOf(field) + " " + names.parameter(struct, field.name()))
            .collect(Collectors.joining(", "));
    // Calling this() lets the user's half of the struct have fields too.
    out.gap().open("public " + name + "(" + parameters + ") : this()");
    fields.forEach(
        field -> out.line(member(field) + " = " + names.parameter(struct, field.name()) + ";"));
    String initial =
        fields.stream()
            .map(field -> Objects.requireNonNullElse(values.initial(field), "default"))
            .collect(Collectors.joining(", "));
    out.close("").gap().doc("A value with the defaults of the schema.");
    out.line("public static " + name + " Default => new(" + initial + ");");
    addEquality(fields);
  }

  private void addEquality(List<Field> fields) {
    out.gap()
        .line(
            "public static bool operator ==(%1$s left, %1$s right) => left.Equals(right);"
                .formatted(name));
    out.gap()
        .line(
            "public static bool operator !=(%1$s left, %1$s right) => !left.Equals(right);"
                .formatted(name));
    out.gap()
        .line(
            "public override bool Equals(object? obj) => obj is "
                + name
                + " other && Equals(other);");
    out.gap().open("public bool Equals(" + name + " other)");
    for (Field field : fields) {
      String differs =
          isPlain(field) ? "%1$s != other.%1$s" : "!" + EQUALITY + ".Same(%1$s, other.%1$s)";
      out.line("if (" + String.format(differs, member(field)) + ") return false;");
    }
    out.line("return true;").close("");
    out.gap()
        .open("public override int GetHashCode()")
        .line("var hash = new global::System.HashCode();");
    for (Field field : fields) {
      String part = isPlain(field) ? member(field) : EQUALITY + ".Hash(" + member(field) + ")";
      out.line("hash.Add(" + part + ");");
    }
    out.line("return hash.ToHashCode();");
  }

  /**
   * Whether the operator and the hash of .NET suit a field. Those of 64 bits fold their halves
   * together.
   */
  private boolean isPlain(Field field) {
    Type plain = types.resolve(field.declaredType().withoutMaybe());
    return plain instanceof Type.Scalar scalar
        ? !Set.of(Type.Scalar.INT64, Type.Scalar.UINT64, Type.Scalar.FLOAT32, Type.Scalar.FLOAT64)
            .contains(scalar)
        : plain == Type.Builtin.STRING
            || plain instanceof Type.Enumeration
            || plain instanceof Type.Struct;
  }

  private CSharpText documented(Named member) {
    String doc = names.checked().origin(type.name(), member.name()).doc();
    return doc.isEmpty() ? out : out.gap().doc(doc);
  }

  private String typeOf(Field field) {
    return types.spell(CSharpTypes.nullableIfWeak(field.declaredType()));
  }

  private String member(Field field) {
    return names.member(type, field.name());
  }
}
