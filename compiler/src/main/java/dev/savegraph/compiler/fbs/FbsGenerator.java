package dev.savegraph.compiler.fbs;

import dev.savegraph.internal.column.Boxes;
import dev.savegraph.internal.column.Element;
import dev.savegraph.internal.column.Layout;
import dev.savegraph.internal.column.Layouts;
import dev.savegraph.internal.schema.NameSyntax;
import dev.savegraph.internal.schema.SchemaLimits;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Declaration;
import dev.savegraph.type.EnumDef;
import dev.savegraph.type.InterfaceDef;
import dev.savegraph.type.Schema;
import dev.savegraph.type.StructDef;
import dev.savegraph.type.Type;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Writes the FlatBuffers schema of the saves of a schema, for stock {@code flatc}. */
public final class FbsGenerator {
  private static final int GROUP_SIZE = 64;
  private static final int FIRST_GROUP_SLOT = 4;
  private static final int ANNEXES_SLOT = 63;

  private static final String FRAME =
      """
      table Save {
        format: ushort (id: 0);
        schema: string (id: 1);
        version: uint (id: 2);
        descriptors: string (id: 3);
        summary: [ubyte] (id: 4, nested_flatbuffer: "Summary");
        summary_crc: uint (id: 5);
        graph: Graph (id: 6);
        packed: Packed (id: 7);
        steps: [string] (id: 8);
        add_ons: [%1$s] (id: 9);
      }

      table %1$s {
        name: string (id: 0);
        version: uint (id: 1);
        steps: [string] (id: 2);
        base: string (id: 3);
      }

      table Summary {
        keys: [string] (id: 0);
        values: [string] (id: 1);
        thumbnail: [ubyte] (id: 2);
      }

      table Packed {
        length: uint (id: 0);
        runs: [uint] (id: 1);
        data: [ubyte] (id: 2);
      }

      table ExactStrings {
        indices: [uint] (id: 0);
        ends: [uint] (id: 1);
        units: [ushort] (id: 2);
      }

      table Outside {
        classes: [ushort] (id: 0);
        integer_keys: [long] (id: 1);
        string_keys: [uint] (id: 2);
      }

      root_type Save;
      file_identifier "SAVG";
      file_extension "sav";
      """;

  private final Schema schema;
  private final Layouts layouts;
  private final FbsNames typeNames = FbsNames.forTypes();
  private final Map<String, String> declared = new HashMap<>();

  /** The tables of collections and optionals, by shape. All columns of one shape share one. */
  private final Map<String, String> shapes = new HashMap<>();

  private final Map<Integer, FbsTable> groups = new TreeMap<>();
  private final Map<Integer, FbsTable> annexGroups = new TreeMap<>();
  private final StringBuilder out = new StringBuilder();

  private FbsGenerator(Schema schema) {
    this.schema = schema;
    this.layouts = new Layouts(schema);
  }

  /** The text of the {@code .fbs} file, for a whole schema or the part that a save describes. */
  public static String generate(Schema schema) {
    return new FbsGenerator(schema).write();
  }

  private String write() {
    List<Declaration> types = new ArrayList<>(schema.declarations());
    types.removeIf(InterfaceDef.class::isInstance);
    types.sort(Comparator.comparingInt(Declaration::number));
    for (Declaration type : types) {
      declared.put(type.name(), typeNames.take(type.name(), type.number()));
    }
    out.append("// The layout of the saves of ").append(schema).append(".\n\n");
    out.append("namespace ").append(FbsNames.namespace(schema.name())).append(";\n\n");
    // flatc wants an enum before its first use.
    for (Declaration type : types) {
      if (type instanceof EnumDef enumDef) {
        writeEnum(enumDef);
      }
    }
    for (Declaration type : types) {
      if (type instanceof StructDef struct) {
        write(new FbsTable(nameOf(type.name())), layouts.of(struct));
      }
      writeClass(Objects.requireNonNull(Boxes.classFor(type)));
    }
    Boxes.BUILT_IN.forEach(this::writeClass);
    write(new FbsTable("Roots"), (Layout.Table) layouts.of(Layouts.ROOTS));
    writeAnnexes();
    writeGraph();
    // It is named last, so that a type of the schema with the same name keeps its own.
    return out.append(FRAME.formatted(typeNames.take("AddOn", 0))).toString();
  }

  private void writeEnum(EnumDef type) {
    FbsNames names = FbsNames.forConstants(nameOf(type.name()));
    out.append("enum ").append(nameOf(type.name())).append(" : ").append(Element.ENUM.flatType());
    out.append(
        type.constants().stream()
            .sorted(Comparator.comparingInt(EnumDef.Constant::number))
            .map(one -> "  " + names.take(one.name(), one.number()) + " = " + one.number())
            .collect(Collectors.joining(",\n", " {\n", "\n}\n\n")));
  }

  private void writeClass(ClassDef type) {
    boolean isBox = Boxes.isBox(type);
    String title = isBox ? type.name().substring(1) + "Box" : type.name();
    String name = isBox ? typeNames.take(title, type.number()) : nameOf(type.name());
    FbsTable table = new FbsTable(name).add(0, "first_id", "uint", "").add(1, "count", "uint", "");
    Layout.Table layout = layouts.of(type);
    List<Layout.Child> own = new ArrayList<>();
    List<Layout.Child> annexed = new ArrayList<>();
    for (Layout.Child child : layout.children()) {
      int slot = child.slot() - SchemaLimits.FIRST_ANNEX_SLOT;
      if (slot < 0) {
        own.add(child);
      } else {
        annexed.add(new Layout.Child(child.name(), slot, child.layout()));
      }
    }
    write(table, new Layout.Table(layout.type(), own));
    if (!annexed.isEmpty()) {
      writeAnnex(type, new Layout.Table(layout.type(), annexed));
    }
    groups
        .computeIfAbsent(type.number() / GROUP_SIZE, group -> new FbsTable(groupName(group)))
        .add(type.number() % GROUP_SIZE, title, name, "");
  }

  private void writeAnnex(ClassDef owner, Layout.Table columns) {
    String name = typeNames.take(owner.name() + "Annex", owner.number());
    write(new FbsTable(name), columns);
    annexGroups
        .computeIfAbsent(
            owner.number() / GROUP_SIZE,
            group -> new FbsTable(typeNames.take("Annexes" + group, 0)))
        .add(owner.number() % GROUP_SIZE, owner.name(), name, "");
  }

  private void writeAnnexes() {
    if (annexGroups.isEmpty()) {
      return;
    }
    FbsTable annexes = new FbsTable(typeNames.take("Annexes", 0));
    annexGroups.forEach(
        (group, table) -> {
          out.append(table.text());
          annexes.add(group, "annexes" + group, table.name, "");
        });
    out.append(annexes.text());
    Objects.requireNonNull(groups.get(0)).add(ANNEXES_SLOT, "annexes", annexes.name, "");
  }

  private void writeGraph() {
    FbsTable graph =
        new FbsTable("Graph")
            .add(0, "strings", "[string]", "")
            .add(1, "exact", "ExactStrings", "")
            .add(2, "roots", "Roots", "")
            .add(3, "outside", "Outside", "");
    groups.forEach(
        (group, table) -> {
          out.append(table.text());
          graph.add(FIRST_GROUP_SLOT + group, groupName(group), groupName(group), "");
        });
    out.append(graph.text());
  }

  private static String groupName(int group) {
    return group == 0 ? "Boxes" : "Types" + group;
  }

  private void write(FbsTable table, Layout.Table layout) {
    for (Layout.Child child : layout.children()) {
      String note = layout.hasEnds() ? "" : child.name() + ": " + child.layout().type();
      String name = NameSyntax.isSide(child.name()) ? child.name() + "_side" : child.name();
      table.add(child.slot(), name, typeOf(child.layout()), note);
    }
    out.append(table.text());
  }

  /** The FlatBuffers type of a column. Writes its table if this is the first use. */
  private String typeOf(Layout layout) {
    if (layout instanceof Layout.Vector vector) {
      return vector.type() instanceof Type.Enumeration enumeration
          ? "[" + nameOf(enumeration.name()) + "]"
          : "[" + vector.element().flatType() + "]";
    } else if (layout.type() instanceof Type.Struct struct) {
      return nameOf(struct.name());
    }
    String shape = shapeOf(layout);
    String name = shapes.get(shape);
    if (name == null) {
      name = typeNames.take(shape.replaceAll("\\W", ""), shapes.size());
      shapes.put(shape, name);
      write(new FbsTable(name), (Layout.Table) layout);
    }
    return name;
  }

  /** Like {@code ListOf(Id)}: the same for two columns exactly if they can share their tables. */
  private String shapeOf(Layout layout) {
    if (layout instanceof Layout.Vector vector) {
      return vector.type() instanceof Type.Enumeration enumeration
          ? "'" + nameOf(enumeration.name())
          : FbsNames.titleCase(vector.element().name());
    } else if (layout.type() instanceof Type.Struct struct) {
      return "'" + nameOf(struct.name());
    }
    List<Layout.Child> children = ((Layout.Table) layout).children();
    return children.stream()
        .skip(1)
        .map(child -> shapeOf(child.layout()))
        .collect(Collectors.joining(")To(", children.size() == 2 ? "ListOf(" : "MapOf(", ")"));
  }

  private String nameOf(String type) {
    return Objects.requireNonNull(declared.get(type), type);
  }
}
