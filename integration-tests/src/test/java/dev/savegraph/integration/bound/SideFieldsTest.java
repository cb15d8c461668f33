package dev.savegraph.integration.bound;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.savegraph.SaveFormat;
import dev.savegraph.dynamic.DynamicGraph;
import dev.savegraph.dynamic.DynamicObject;
import dev.savegraph.error.SaveException;
import dev.savegraph.integration.harness.Workspace;
import dev.savegraph.schema.diagnostic.SchemaException;
import dev.savegraph.tools.CheckedSave;
import dev.savegraph.tools.Diff;
import dev.savegraph.tools.JsonExport;
import dev.savegraph.tools.JsonImport;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.Vector;
import java.util.function.Consumer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What existing classes keep in side fields, through other tools, edits and new schemas. */
@SuppressWarnings({"JdkObsolete", "UnusedVariable"})
class SideFieldsTest {
  private static final String SCHEMA =
      "#class Camp { tents: list<Tent>; @was(\"stores\") supplies: list<int32>?; }"
          + " #class Tent { supplies: list<int32>?; notes: map<string, any?>?; rows: list<set<int32>>?; }";

  @AutoClose private final Formats formats = new Formats(SideFieldsTest.class);

  private static final class Camp {
    List<Tent> tents = new ArrayList<>();
    List<Integer> supplies;
  }

  private static final class Tent {
    List<Integer> supplies;
    Map<String, Object> notes;
    List<Set<Integer>> rows;
  }

  /** The camp and all its tents share one list. */
  private static Camp camp(int tents, int supplies) {
    Camp camp = new Camp();
    camp.supplies = new Vector<>(Collections.nCopies(supplies, 7));
    for (int i = 0; i < tents; i++) {
      camp.tents.add(new Tent());
      camp.tents.get(i).supplies = camp.supplies;
    }
    return camp;
  }

  private static Camp varied() {
    Camp camp = camp(2, 2);
    camp.tents.get(0).notes = new LinkedHashMap<>(Map.of("seen", new TreeSet<>(Set.of("fox"))));
    camp.tents.get(0).rows =
        new ArrayList<>(List.of(new LinkedHashSet<>(), new TreeSet<>(Set.of(1))));
    return camp;
  }

  private static DynamicObject tent(DynamicGraph graph, int position) {
    return (DynamicObject) ((List<?>) graph.root().get("tents")).get(position);
  }

  private static byte[] edited(byte[] bytes, Consumer<DynamicGraph> edit) {
    DynamicGraph graph = DynamicGraph.open(bytes);
    edit.accept(graph);
    return graph.toBytes();
  }

  /** What Kotlin makes of {@code object Idle}. */
  @kotlin.Metadata
  private static final class Idle {
    static final Idle INSTANCE = new Idle();

    private Idle() {}
  }

  private static final class Guard {
    Idle order;
    List<String> titles = kotlin.collections.CollectionsKt.emptyList();
  }

  private static final String GUARD =
      "#class Guard { order: Idle?; titles: list<string>; } @fixed #class Idle {}"
          + " @java(\"kotlin.collections.EmptyList\") @fixed @serialized class EmptyList {}";

  @Test
  void aKotlinObjectThatAToolHasMadeIsTheOneInstance() throws SchemaException {
    SaveFormat format = formats.of(GUARD);
    Guard guard = new Guard();
    guard.order = Idle.INSTANCE;

    byte[] bytes =
        edited(format.toBytes(guard), graph -> graph.root().set("order", graph.create("Idle")));

    assertThat(format.fromBytes(bytes, Guard.class).order).isSameAs(Idle.INSTANCE);
  }

  @Test
  void aToolMayAddToAListThatWasAnEmptyConstant() throws SchemaException {
    SaveFormat format = formats.of(GUARD);
    byte[] empty = format.toBytes(new Guard());

    byte[] bytes = edited(empty, graph -> graph.root().set("titles", List.of("bold")));

    assertThat(format.fromBytes(bytes, Guard.class).titles).containsExactly("bold");
    assertThat(format.fromBytes(empty, Guard.class).titles).isSameAs(new Guard().titles);
  }

  private static final class Pack {
    final List<Integer> items = new ArrayList<>();
    ArrayList<Integer> spares = new ArrayList<>();
    int[] weights = {1};
  }

  @Test
  void theUsualCollectionsNeedNone() throws SchemaException {
    SaveFormat format =
        formats.of(
            "#class Pack { items: list<int32>; spares: list<int32>; weights: array<int32>; }");

    assertThat(new String(format.toBytes(new Pack()), StandardCharsets.ISO_8859_1))
        .doesNotContain("field Pack.$");
  }

  @Test
  void listsThatFormat1WouldTakeFromTheConstructorNeedOneNoteTogether() throws SchemaException {
    Camp camp = camp(50, 0);
    camp.supplies = new ArrayList<>(List.of(1));
    camp.tents.forEach(tent -> tent.supplies = new ArrayList<>());

    assertThat(new String(formats.of(SCHEMA).toBytes(camp), StandardCharsets.ISO_8859_1))
        .containsOnlyOnce(".$");
  }

  @Test
  void aLargeSharedListTakesLinearRoomAndOutlivesItsFirstHolders() throws SchemaException {
    SaveFormat format = formats.of(SCHEMA);
    byte[] bytes = format.toBytes(camp(5_000, 50_000));
    assertThat(bytes.length).isLessThan(2_000_000);

    byte[] without =
        edited(
            bytes,
            graph -> {
              ((List<?>) graph.root().get("tents")).subList(0, 4_000).clear();
            });
    SaveFormat later =
        formats.of(
            SCHEMA
                .replace("#class Camp", "@ignore(\"supplies\") #class Camp")
                .replace("@was(\"stores\") supplies: list<int32>?;", "removed supplies;"));
    List<Tent> tents = later.fromBytes(without, Camp.class).tents;

    assertThat(tents.get(999).supplies)
        .isInstanceOf(Vector.class)
        .hasSize(50_000)
        .isSameAs(tents.get(0).supplies);
  }

  @Test
  @SuppressWarnings("unchecked")
  void anEditedValueLoadsAsItIsOrIsRefused() throws SchemaException {
    SaveFormat format = formats.of(SCHEMA);
    byte[] bytes = format.toBytes(varied());

    Camp loaded =
        format.fromBytes(
            edited(
                bytes,
                graph -> {
                  tent(graph, 1).set("supplies", List.of(8));
                  ((Map<String, Object>) tent(graph, 0).get("notes")).put("added", 1);
                }),
            Camp.class);
    byte[] shifted = edited(bytes, graph -> ((List<?>) tent(graph, 0).get("rows")).remove(0));

    assertThat(loaded.tents.get(0).supplies).isSameAs(loaded.supplies).containsExactly(7, 7);
    assertThat(loaded.tents.get(1).supplies).isInstanceOf(Vector.class).containsExactly(8);
    assertThat(loaded.tents.get(0).notes.get("seen")).isInstanceOf(TreeSet.class);
    assertThatThrownBy(() -> format.read(shifted))
        .hasMessageContainingAll("Camp.tents[0].rows", "edited", "empty that side field");
    assertThat(
            format
                .fromBytes(edited(shifted, graph -> tent(graph, 0).set("$rows", null)), Camp.class)
                .tents
                .get(0)
                .rows)
        .containsExactly(Set.of(1));
  }

  @Test
  void aCraftedNoteIsRefused() throws SchemaException {
    SaveFormat format = formats.of(SCHEMA).withMemoryLimit(1 << 24);
    byte[] bytes = format.toBytes(varied());

    for (String note :
        List.of(
            "java.lang.Runtime",
            "array('java.lang.Runtime')",
            "HashSet(1073741824)",
            "HashSet(1,'1e9')",
            "ArrayBlockingQueue(2000000000)",
            "TreeSet(constant('System.out'))",
            "TreeSet(own)",
            "EnumSet('Tent')",
            "unmodifiableList(".repeat(9_999),
            "shared(5,keySet(5))x",
            "at(plain,1,7,Vector)")) {
      // An `any` can hold a collection of every class.
      String under = "under(plain,'seen'," + note + ")";
      byte[] crafted = edited(bytes, graph -> tent(graph, 0).set("$notes", under));

      assertThatThrownBy(() -> format.read(crafted)).as(note).isInstanceOf(SaveException.class);
    }
  }

  @Test
  void aMigrationKeepsThem() throws Exception {
    try (Workspace workspace = new Workspace()) {
      String types =
          SCHEMA.replaceAll("#class (\\w+)", "@java(\"" + getClass().getName() + ".$1\") class $1");
      String before = types.replace("@was(\"stores\") supplies", "@java(\"supplies\") stores");
      byte[] bytes =
          workspace
              .build("schema Game version 1; package game;" + before)
              .format()
              .toBytes(varied());
      SaveFormat next =
          workspace
              .build("schema Game version 2; package game;" + types)
              .format()
              .withMigration(1, graph -> {});

      assertThat(next.toBytes(next.fromBytes(bytes, Camp.class))).isEqualTo(next.toBytes(varied()));
    }
  }

  @Test
  void jsonAndDiffShowThem() throws Exception {
    SaveFormat format = formats.of(SCHEMA);
    Camp camp = varied();
    byte[] bytes = format.toBytes(camp);
    camp.tents.get(1).supplies = new Vector<>(camp.supplies);

    ByteArrayOutputStream json = new ByteArrayOutputStream();
    JsonExport.write(CheckedSave.of(bytes), json);
    byte[] back =
        JsonImport.read(new ByteArrayInputStream(json.toByteArray()), "camp.json", format.schema())
            .toBytes();
    List<String> differences = new ArrayList<>();
    Diff.compare(
        CheckedSave.of(bytes),
        CheckedSave.of(format.toBytes(camp)),
        it -> differences.add(it.toString()));

    assertThat(json.toString(StandardCharsets.UTF_8))
        .contains("shared(1,Vector)", "under(plain,'seen',TreeSet)");
    assertThat(format.toBytes(format.fromBytes(back, Camp.class))).isEqualTo(bytes);
    assertThat(differences).singleElement().asString().contains("$supplies", "shared(1,Vector)");
  }

  @Test
  @Tag("external")
  void pythonKeepsThem(@TempDir Path folder) throws Exception {
    SaveFormat format = formats.of(SCHEMA);
    Path file = folder.resolve("camp.sav");
    format.save(varied(), file);
    String script =
        "import savegraph, sys; s = savegraph.load(sys.argv[1]); s.root.tents[0].notes['day'] = 'two'; s.write(sys.argv[1])";

    assertThat(
            new ProcessBuilder("python", "-c", script, file.toString())
                .inheritIO()
                .start()
                .waitFor())
        .isZero();

    Camp loaded = format.load(file, Camp.class);
    assertThat(loaded.tents.get(1).supplies).isInstanceOf(Vector.class).isSameAs(loaded.supplies);
    assertThat(loaded.tents.get(0).notes)
        .containsEntry("day", "two")
        .extractingByKey("seen")
        .isInstanceOf(TreeSet.class);
  }
}
