package dev.savegraph.internal.convert;

import static org.assertj.core.api.Assertions.assertThat;

import dev.savegraph.dynamic.DynamicGraph;
import dev.savegraph.dynamic.DynamicObject;
import dev.savegraph.dynamic.Migration;
import dev.savegraph.error.Loss;
import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.column.Layouts;
import dev.savegraph.internal.file.DescriptorCache;
import dev.savegraph.internal.file.Descriptors;
import dev.savegraph.internal.file.SaveFile;
import dev.savegraph.internal.file.SaveWriter;
import dev.savegraph.internal.history.DueSteps;
import dev.savegraph.internal.history.MigrationPlan;
import dev.savegraph.internal.history.Timeline;
import dev.savegraph.internal.memory.Budget;
import dev.savegraph.internal.migration.MigrationRunner;
import dev.savegraph.internal.schema.SchemaText;
import dev.savegraph.type.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each test runs once through the conversion alone, and once through a migration before it. */
class SideFieldsTest {
  private static final String OLD =
      """
      class Actor 64
      class Person 65 base=Actor
      field Person.items 2 list<int32>
      field Person.$items +0 list<any?>
      field Person.$$constant +1 string?
      """;

  private final List<Loss> losses = new ArrayList<>();

  private DynamicGraph load(String text, boolean migrates, boolean dropsUnknown) {
    DynamicGraph old = DynamicGraph.empty(SchemaText.parse("Town", 1, OLD));
    DynamicObject ann = old.create("Person").set("items", List.of(7)).set("$$constant", "ANN");
    old.roots().put("main", ann.set("$items", List.of("Vector", ann)));
    SaveFile file = new SaveFile(old.toBytes());
    Budget budget = Budget.withinHeap();
    ColumnGraph stored = file.graph(Descriptors.of(file), budget);
    Layouts now = new Layouts(SchemaText.parse("Town", 2, text));
    ColumnGraph graph =
        migrates
            ? MigrationRunner.run(
                Map.of(
                    "Town",
                    MigrationPlan.with(
                        null,
                        1,
                        (Migration) g -> g.roots().put("new", g.create("Person")),
                        now.schema())),
                List.of(new DueSteps(now.schema(), Timeline.parse("", 2), 1, List.of())),
                stored,
                file.summary(),
                now,
                dropsUnknown,
                losses,
                budget)
            : Converter.convert(stored, now, dropsUnknown, losses, budget);
    String descriptors = new DescriptorCache(now).describe(graph);
    return DynamicGraph.open(
        SaveWriter.write(graph, descriptors, file.summary(), List.of(), false, budget.room()));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aSideFieldFollowsItsFieldThroughARenameAndAMove(boolean migrates) {
    String text =
        """
        class Actor 64
        field Actor.bag 2 list<int64> was=items
        field Actor.$bag +5 list<any?>
        field Actor.$$constant +0 string?
        class Person 65 base=Actor
        """;

    DynamicObject ann = load(text, migrates, false).root();

    assertThat(ann.getList("bag")).containsExactly(7L);
    assertThat(ann.getList("$bag")).containsExactly("Vector", ann);
    assertThat(ann.getString("$$constant")).isEqualTo("ANN");
    assertThat(losses).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aSchemaWithoutSideFieldsKnowsAllOfTheSave(boolean migrates) {
    String text = "class Actor 64\nclass Person 65 base=Actor\nfield Person.items 2 list<int32>\n";

    DynamicGraph graph = load(text, migrates, false);

    assertThat(graph.root().getList("items")).containsExactly(7);
    assertThat(graph.schema().classDef("Person").fields()).noneMatch(Field::isSide);
    assertThat(losses).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aSideFieldGoesWithItsField(boolean migrates) {
    String text =
        """
        class Actor 64
        class Person 65 base=Actor
        field Person.bag 3 list<int32>
        field Person.$bag +0 list<any?>
        """;

    DynamicGraph graph = load(text, migrates, true);

    assertThat(graph.schema().classDef("Person").fields()).noneMatch(Field::isSide);
    assertThat(losses).extracting(Loss::what).containsExactly("Person.items");
  }
}
