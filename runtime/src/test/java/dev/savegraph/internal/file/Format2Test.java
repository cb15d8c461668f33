package dev.savegraph.internal.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.savegraph.SaveInfo;
import dev.savegraph.dynamic.DynamicGraph;
import dev.savegraph.dynamic.DynamicObject;
import dev.savegraph.error.DamagedSaveException;
import dev.savegraph.error.IncompatibleSaveException;
import dev.savegraph.error.LimitException;
import dev.savegraph.error.TooNewException;
import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.column.Layouts;
import dev.savegraph.internal.flat.FlatReader;
import dev.savegraph.internal.memory.Budget;
import dev.savegraph.internal.schema.SchemaLimits;
import dev.savegraph.internal.schema.SchemaText;
import dev.savegraph.type.AddOnDef;
import dev.savegraph.type.Schema;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class Format2Test {
  private static final String PERSON =
      """
      class Person 64
      field Person.name 2 string
      field Person.items 3 list<any>
      """;
  private static final String SIDES =
      """
      field Person.$items +0 list<any?>
      field Person.$$constant +16000 string?
      """;
  private static final String MAGIC =
      """
      field Person.Magic:mana +2 int32 default="10"
      class Magic:Wand 49152 is=Magic:Focus
      field Magic:Wand.owner 2 Person?
      field Magic:Wand.Runes:rune +0 Magic:Focus?
      """;
  private static final List<AddOnDef> ADD_ONS =
      List.of(
          new AddOnDef("Magic", 3, List.of("2@0123abcd", "Recharge"), "Town"),
          new AddOnDef("Runes", 0, List.of(), "Magic"));

  private static Schema schema(List<String> steps, List<AddOnDef> addOns, String text) {
    return SchemaText.parse("Town", 2, steps, addOns, text);
  }

  private static Schema schema(String text) {
    return schema(List.of(), List.of(), text);
  }

  private static DynamicGraph withAnn(Schema schema) {
    DynamicGraph graph = DynamicGraph.empty(schema);
    graph.roots().put("main", graph.create("Person").set("name", "Ann"));
    return graph;
  }

  private static byte[] stating(int format, byte[] save) {
    FlatReader in = new FlatReader(save, 0, save.length);
    save[in.field(in.root(), TableFields.SAVE_FORMAT)] = (byte) format;
    Seal.apply(save, in.root());
    return save;
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void anEditKeepsStepsAddOnsAndSideFields(boolean packed) {
    DynamicGraph graph = withAnn(schema(List.of("Age"), ADD_ONS, PERSON + SIDES + MAGIC));
    DynamicObject wand = graph.create("Magic:Wand").set("owner", graph.root());
    graph.root().set("items", List.of(wand.set("Runes:rune", wand)));
    graph.root().set("$items", List.of("Vector", 4)).set("$$constant", "ANN");
    graph.setPacked(packed);

    DynamicGraph edited = DynamicGraph.open(graph.toBytes());
    edited.roots().put("Magic:pupil", edited.create("Person"));
    byte[] save = edited.toBytes();
    DynamicGraph loaded = DynamicGraph.open(save);

    assertThat(new SaveFile(save).format()).isEqualTo(2);
    assertThat(loaded.schema().steps()).containsExactly("Age");
    assertThat(loaded.schema().addOns()).isEqualTo(ADD_ONS);
    assertThat(loaded.root().getList("$items")).containsExactly("Vector", 4);
    assertThat(loaded.root().getString("$$constant")).isEqualTo("ANN");
    DynamicObject loadedWand = loaded.all("Magic:Focus").get(0);
    assertThat(loadedWand.getObject("Runes:rune")).isSameAs(loadedWand);
    assertThat(loadedWand.getObject("owner")).isSameAs(loaded.root());
    DynamicObject pupil = loaded.root("Magic:pupil");
    assertThat(pupil.getInt("Magic:mana")).isEqualTo(10);
    assertThat(pupil.getList("$items")).isEmpty();
    assertThat(pupil.getString("$$constant")).isNull();
  }

  @Test
  void sideFieldsAreNotListed() {
    DynamicObject ann = withAnn(schema(PERSON + SIDES)).root().set("$$constant", "ANN");

    assertThat(ann.fieldNames()).containsExactly("name", "items");
    assertThat(ann.toString()).doesNotContain("$");
    assertThatThrownBy(() -> ann.set("$name", "x"))
        .isInstanceOf(IncompatibleSaveException.class)
        .hasMessage("Person has no field \"$name\"; it has items, name");
  }

  @Test
  void emptySideFieldsLeaveNoTrace() {
    byte[] save = withAnn(schema(PERSON + SIDES)).toBytes();

    assertThat(save).isEqualTo(withAnn(schema(PERSON)).toBytes());
    assertThat(new SaveFile(save).format()).isEqualTo(1);
  }

  @Test
  void onlyWhatFormat1CannotSayRaisesTheFormat() {
    DynamicGraph side = withAnn(schema(PERSON + SIDES));
    side.root().set("$$constant", "");
    List<byte[]> newer =
        List.of(
            side.toBytes(),
            withAnn(schema(List.of("2@0123abcd", "Age"), List.of(), PERSON)).toBytes(),
            withAnn(schema(List.of(), ADD_ONS, PERSON)).toBytes());

    SaveFile numbered =
        new SaveFile(withAnn(schema(List.of("2@0123abcd"), List.of(), PERSON)).toBytes());
    assertThat(numbered.format()).isEqualTo(1);
    assertThat(numbered.steps()).containsExactly("2@0123abcd");
    for (byte[] save : newer) {
      assertThat(new SaveFile(save).format()).isEqualTo(2);
      assertThatThrownBy(() -> DynamicGraph.open(stating(1, save)))
          .isInstanceOf(DamagedSaveException.class)
          .hasMessageEndingWith("but states format 1");
      assertThatThrownBy(() -> DynamicGraph.open(stating(3, save)))
          .isInstanceOf(TooNewException.class);
    }
  }

  @Test
  void aSaveThatOmitsSideFieldsNeedsNoConversion() {
    Layouts current = new Layouts(schema(PERSON + SIDES));
    DescriptorCache catalog = new DescriptorCache(current);
    DynamicGraph source = withAnn(current.schema());
    for (String constant : new String[] {null, "ANN", null}) {
      source.root().set("$$constant", constant);
      byte[] save = source.toBytes();
      SaveFile file = new SaveFile(save);

      ColumnGraph graph = file.graph(catalog.descriptorsOf(file), Budget.withinHeap());

      assertThat(graph.layouts()).isSameAs(current);
      assertThat(graph.range("Person").columns()).hasSize(4).allMatch(c -> c.rows() == 1);
      String text = catalog.describe(graph);
      assertThat(
              SaveWriter.write(
                  graph, text, file.summary(), List.of(), false, Budget.withinHeap().room()))
          .isEqualTo(save);
    }
  }

  @Test
  void aSaveThatLacksAStepIsNotCurrent() {
    Layouts current = new Layouts(schema(List.of("Age"), List.of(), PERSON));
    DescriptorCache catalog = new DescriptorCache(current);
    SaveFile now = new SaveFile(withAnn(current.schema()).toBytes());
    SaveFile before = new SaveFile(withAnn(schema(PERSON)).toBytes());

    assertThat(catalog.descriptorsOf(now).layouts()).isSameAs(current);
    assertThat(catalog.descriptorsOf(before).layouts().schema().steps()).isEmpty();
  }

  @Test
  void omittedSideFieldsCountAgainstTheBudget() {
    StringBuilder text = new StringBuilder(PERSON);
    IntStream.range(0, 500)
        .forEach(i -> text.append("field Person.$$s" + i + " +" + i + " any?\n"));
    DynamicGraph crowd = withAnn(schema(PERSON));
    IntStream.range(0, 1000).forEach(i -> crowd.roots().put("p" + i, crowd.create("Person")));
    SaveFile file = new SaveFile(crowd.toBytes());
    Descriptors descriptors =
        new DescriptorCache(new Layouts(schema(text.toString()))).descriptorsOf(file);

    assertThatThrownBy(() -> file.graph(descriptors, new Budget(1 << 20)))
        .isInstanceOf(LimitException.class)
        .hasMessageStartingWith("the empty side fields of the save");
  }

  @Test
  void aSlotListReadsStepsAndAddOnsWithoutTheGraph() throws IOException {
    DynamicGraph graph = withAnn(schema(List.of("Age"), ADD_ONS, PERSON + MAGIC));
    graph.root().set("name", "x".repeat(1 << 20));
    int[] read = {0};
    ByteArrayInputStream in =
        new ByteArrayInputStream(graph.toBytes()) {
          @Override
          public synchronized int read(byte[] bytes, int from, int length) {
            read[0] += length;
            return super.read(bytes, from, length);
          }
        };

    SaveInfo info = SaveInfo.read(in);

    assertThat(info.steps()).containsExactly("Age");
    assertThat(info.addOns()).isEqualTo(ADD_ONS);
    assertThat(read[0]).isLessThan(4096);
  }

  @Test
  void theMostStepsAndAddOnsAreReadAndOneMoreIsNotWritten() throws IOException {
    List<AddOnDef> addOns =
        IntStream.range(0, SchemaLimits.MAX_ADD_ONS)
            .mapToObj(i -> new AddOnDef("A" + i, i, List.of("S"), "Town"))
            .toList();
    List<String> steps = new ArrayList<>();
    IntStream.range(addOns.size(), SchemaLimits.MAX_STEPS).forEach(i -> steps.add("S" + i));

    byte[] save = withAnn(schema(steps, addOns, PERSON)).toBytes();
    SaveInfo info = SaveInfo.read(new ByteArrayInputStream(save));

    assertThat(info.steps()).isEqualTo(steps);
    assertThat(info.addOns()).isEqualTo(addOns);
    steps.add("OneMore");
    assertThatThrownBy(() -> withAnn(schema(steps, addOns, PERSON)).toBytes())
        .hasMessage("there are too many steps");
  }
}
